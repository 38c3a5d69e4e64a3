# Sources of src/solc.
