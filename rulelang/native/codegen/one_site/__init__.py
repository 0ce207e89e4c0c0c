"""Code that follows a path from one site, or back from one, by masks and without a loop."""
