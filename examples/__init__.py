"""Example campaigns, served by `scarbook serve --demo`."""
