"""What is known of a node in any position. Each answer is the cautious one for a node that its module does not name."""
