"""The editor's three checks: the claims and scenarios, what an edit has changed, and whether the game is fair."""
