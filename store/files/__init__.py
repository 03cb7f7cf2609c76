"""Files that people hand over or are given: journals, and other tools' creatures and calendars."""
