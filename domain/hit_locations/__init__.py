"""The `hit-locations` ruleset (L1-L17): a body of locations, each with its own hit points."""
