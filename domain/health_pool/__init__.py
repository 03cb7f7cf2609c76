"""The `health-pool` ruleset (P1-P11): one pool, with superficial and aggravated damage."""
