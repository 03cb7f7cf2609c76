"""Reading the files people hand over: journals, and characters from other tools."""
