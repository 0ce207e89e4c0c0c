"""What may not be read in each role, with a complaint and a remedy."""

from __future__ import annotations

from rulelang.model.nodes import Reads

_STRAY_IT = {
    Reads.IT: (
        "means nothing outside `where`",
        "it is the site being tested in `enemy where it.rank < 3`",
    )
}
_OUTSIDE_CLAIMS = _STRAY_IT | {
    Reads.BEFORE: (
        "can be used only in a claim",
        "within a move, `with` keeps a value as it is now",
    ),
}
IN_FORBID = _OUTSIDE_CLAIMS | {
    Reads.STUCK: (
        "can be used only in an ending or a claim",
        "to offer a move only when there is no other, use `else`",
    ),
}
_IS_HISTORY = "is history, which only an ending or a `forbid` can use"
_KEEP_HISTORY = "keep what you need in a `counter` or a `mark`"
IN_PLAY = IN_FORBID | {
    Reads.HISTORY: (
        _IS_HISTORY,
        'offer the moves, and strike them out with a `forbid`: `forbid "..." when moves = 1 and ...` '
        f"judges the first move, since it counts after the move; or {_KEEP_HISTORY}",
    ),
}
IN_CLAIM = _STRAY_IT | {Reads.HISTORY: (_IS_HISTORY, _KEEP_HISTORY)}
IN_ENDING = _OUTSIDE_CLAIMS | dict.fromkeys(
    (Reads.MOVER, Reads.CAPTURES),
    (
        "cannot be used in an ending",
        "an ending depends on the position alone: let a `rule` set a mark or a counter, and test that",
    ),
)
IN_DICE = IN_FORBID | {
    Reads.HISTORY: (_IS_HISTORY, _KEEP_HISTORY),
    Reads.DICE: (
        "cannot decide whether dice are thrown, since all are thrown at once",
        "for a second throw, keep the first in a `counter`, and end the move with `again`",
    ),
    **dict.fromkeys(
        (Reads.MOVER, Reads.CAPTURES),
        (
            "cannot decide whether dice are thrown, since that comes before the move",
            "let a `rule` set a mark or a counter, and test that",
        ),
    ),
}
IN_NOTATION = _OUTSIDE_CLAIMS | dict.fromkeys(
    (Reads.HISTORY, Reads.STUCK, Reads.MOVER, Reads.CAPTURES),
    (
        "cannot tell whether a player is in check",
        "name a `let` that depends on the position alone, such as `own King in their (play from own)`",
    ),
)
IN_MARK = {
    **dict.fromkeys(
        set(Reads) - {Reads.PIECES, Reads.HEADING, Reads.OUT},
        ("cannot be used in a mark's first value", "use the pieces"),
    ),
    Reads.VIEW: (
        "differs by player, but a mark is the same for all",
        "name the players: `White in a1 | Black in a8`",
    ),
    **_STRAY_IT,
}
