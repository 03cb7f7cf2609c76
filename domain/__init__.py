"""The rules: entries in, events out. No I/O and no randomness."""
