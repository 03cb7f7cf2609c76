"""One module for each group of commands. Each is loaded only when one of its commands runs."""
