# Sources of src/inspect.
