"""What generated code may be spending its time on, beside a node of the rules. A profile reports these."""

from __future__ import annotations

from enum import Enum, auto


class Chore(Enum):
    """Work that no line of the rules asks for by itself."""

    PLAYING = auto()  # all that has no other name: drawing an index, turning the position round, starting a game
    THROWING = auto()
    REPETITIONS = auto()  # keeping the positions so far, and finding the present one among them
    MERGING = auto()  # storing and comparing ways, to find the twins among them


class SlowRoute(Enum):
    """A slow route, which the code that takes it names with `Function.remark`."""

    WHERE_SITE_BY_SITE = auto()
    TOTAL_SITE_BY_SITE = auto()
    TRIED_SITE_BY_SITE = auto()  # `can` or `from`
    FLOOD = auto()
    FLOOD_FOR_EACH_SITE = auto()  # never remarked, but found from a flood within a route that goes site by site
    STEP_BY_STEP = auto()
    ALL_WAYS_COMPARED = auto()  # `most`
    ALL_WAYS_LISTED = auto()  # of a part of the turn, before one is drawn
    ALL_MOVES_LISTED = auto()
    TWINS_COUNTED = auto()


class Event(Enum):
    """What a profile counts with `Function.tally`."""

    REJECTION = auto()  # of an index
    SUCCESS = auto()  # a move is played whose index might have been rejected
