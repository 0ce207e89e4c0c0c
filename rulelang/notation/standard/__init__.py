"""The notations that the world uses for a game, as its `notation` block describes them.

`moves` and `positions` are the entries. They choose between a standard notation and the *usual* texts, which every game
has. A standard move's text is parsed into a `Request`, which needs no position and then looks for its moves in one.
"""
