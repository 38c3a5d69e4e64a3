# Sources of src/opt/flow.
