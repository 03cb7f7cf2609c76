"""Each route is one call to the store."""
