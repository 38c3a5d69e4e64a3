# Sources of src/compile.
