"""`make bench`: docs/operator/performance.md has the method and the figures."""
