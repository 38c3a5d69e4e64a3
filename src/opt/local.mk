# Sources of src/opt.
