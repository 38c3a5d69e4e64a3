# Sources of src/opt/scalar.
