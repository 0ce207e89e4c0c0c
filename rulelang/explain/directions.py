"""The points of the compass, as phrases."""

from __future__ import annotations

from rulelang.model.board import COMPASS
from rulelang.model.phrases import _
from rulelang.model.sites import Heading

_NAMES = (
    _("north"),
    _("northeast"),
    _("east"),
    _("southeast"),
    _("south"),
    _("southwest"),
    _("west"),
    _("northwest"),
)


def name_direction(heading: Heading) -> str:
    return _NAMES[_NAMES.index(COMPASS[heading])]
