"""HTTP: routes, tokens, live feeds and the page."""
