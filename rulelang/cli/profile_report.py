"""What `bench --profile` prints."""

from __future__ import annotations

from pathlib import PurePath

from rulelang.cli.terminal import say, say_table
from rulelang.game.profiles import LineCost, Profile
from rulelang.native.costs import Chore

_LEAST_SHOWN = 0.01
_WIDEST_TEXT = 70

_CHORES = {
    Chore.PLAYING: "drawing moves, handing the turn over and starting games",
    Chore.THROWING: "throwing the dice",
    Chore.REPETITIONS: "counting how often positions occur",
    Chore.LISTING: "storing every move of a position, and merging equal ones",
}


def describe(profile: Profile) -> dict[str, object]:
    """The keys that a profile adds to the JSON."""
    return {
        "lines": [
            {"file": cost.span.file, "line": cost.span.line, "share": cost.share, "total": cost.total}
            for cost in profile.lines
        ],
        "other": {chore.name.lower(): share for chore, share in profile.chores.items()},
        "samples": profile.samples,
        "slowdown": profile.slowdown,
    }


def show(profile: Profile) -> None:
    say()
    rows = [(cost.share, _make_row(cost)) for cost in profile.lines if cost.total >= _LEAST_SHOWN]
    rows += [
        (share, [f"{share:.0%}", "", "no line", _CHORES[chore]])
        for chore, share in profile.chores.items()
        if share >= _LEAST_SHOWN
    ]
    rows.sort(key=lambda row: -row[0])
    say_table([["share", "total", "line", ""], *(cells for _, cells in rows)], right={0, 1})
    say(f"From {profile.samples:,} samples; {profile.slowdown}")


def _make_row(cost: LineCost) -> list[str]:
    text = cost.span.line_text.strip()
    text = text if len(text) <= _WIDEST_TEXT else text[: _WIDEST_TEXT - 1] + "…"
    return [f"{cost.share:.0%}", f"{cost.total:.0%}", f"{PurePath(cost.span.file).name}:{cost.span.line}", text]
