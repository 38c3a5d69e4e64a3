# Sources of src/schedule.
