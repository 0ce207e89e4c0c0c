"""Files of games as people publish them: PGN, PDN, SGF and plain lists of moves."""
