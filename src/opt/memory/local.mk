# Sources of src/opt/memory.
