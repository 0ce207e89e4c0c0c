"""A game as one page that plays offline."""
