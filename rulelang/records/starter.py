"""The game that `rulelang new` writes when there is no base, and its scenarios."""

RULES = """\
# A small, complete game to change into your own: race a Token to the far side.

players White, Black              # the first one starts

board { grid 4 x 5 }              # files a to d, and ranks 1 to 5

# A move is a path: a direction, and then what must be on each site along it.
piece Token {
  move step: (forward orthogonal | sideways) -> empty
  move leap: forward diagonal -> take enemy -> empty
}

setup White: Token a1..d1
setup Black: Token a5..d5

# `|` is a free choice. With `leap else step`, a player who can capture would have to.
turn: leap | step

# An ending is written once, for both players. Its text is the reason that is shown.
win  "reached the far side" when own in edge(forward)
lose "cannot move"          when stuck
draw "repetition"           when occurrences >= 3
"""

SCENARIOS = """\
scenarios:
- name: at the start, every Token can step ahead
  moves: [a1-a2, b1-b2, c1-c2, d1-d2]
- name: a Token captures by a diagonal leap, and never retreats
  position: White to move; White Token b2; Black Token b3 c3
  legal: [b2xd4]
  illegal: [b2xb4, b2-b1]
- name: the far side wins
  position: White to move; White Token a4; Black Token d4
  play: [a4-a5]
  result: White
  reason: reached the far side
"""
