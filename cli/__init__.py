"""The terminal: commands and their rendering."""
