"""How the health-pool rules are shown."""
