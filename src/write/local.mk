# Sources of src/write.
