# Sources of src/assemble.
