"""A game as a kit to print."""
