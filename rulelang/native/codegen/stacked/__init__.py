"""Code for the covered pieces of a game with stacks."""
