"""How the hit-locations rules are shown."""
