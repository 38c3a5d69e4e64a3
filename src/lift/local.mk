# Sources of src/lift.
