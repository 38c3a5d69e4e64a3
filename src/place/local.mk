# Sources of src/place.
