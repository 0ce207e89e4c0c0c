"""Small games for the tests, with a `¦` at the cursor."""

from pathlib import Path

from rulelang.assist import Document
from rulelang.check import bundled_games

HEAD = 'rulelang 1\ngame "Test"\nplayers White, Black\nboard { grid 3 x 3 }\n'
GAME = (
    HEAD
    + """\
option pace: slow, fast
option reach: 2 in 1..3
# Nobody may stand here.
let lake: b2
let home: a1..c1 for White, a3..c3 for Black
let ways: forward | sideways
let ride(way, steps): way -> empty{1..steps}   # as far as it likes
counter fuel: 3
mark tired
piece Man {
  let worth: 1
  move step: ways -> (empty | take enemy) not in lake
}
piece King like Man { move step: usual | ride(any, reach) }
setup White: Man home except a1, King a1
setup Black: Man home
turn: step then set tired to mover then try set fuel to fuel - mover.worth
if pace = fast { turn: usual then try step }
win "crossed" when own in their home
lose "blocked" when stuck
look { colour lake "skyblue"; symbol King "K" }
words pt { Man "peça"; about step "Um passo."; fast "rápido"; "crossed" "atravessou" }
"""
)
VARIANT = 'rulelang 1\ngame "Variant" extends "base.rules"\n'
BUNDLED = list(bundled_games().values())
OTHERS = sorted((Path(__file__).parents[2] / "benchmarks/games").glob("*.rules"))


def open_text(text, **bases):
    """A document whose bases, by their stems, are these texts or else files."""
    return Document(text, Path("mine.rules"), lambda path: bases.get(path.stem) or path.read_text(encoding="utf-8"))


def open_marked(text, **bases):
    return open_text(text.replace("¦", ""), **bases), text.index("¦")


def mark(text, marked):
    """The text with a cursor, at the first place that reads as `marked` does."""
    assert marked.replace("¦", "") in text
    return text.replace(marked.replace("¦", ""), marked, 1)
