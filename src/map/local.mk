# Sources of src/map.
