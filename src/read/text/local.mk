# Sources of src/read/text.
