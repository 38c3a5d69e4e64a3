# Sources of src/analysis.
