"""Code that answers a question for a whole set of sites at once: floods, groups and `where`."""
