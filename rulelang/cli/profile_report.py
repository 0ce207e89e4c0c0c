"""What `bench --profile` prints: the shares of the time, and in a designer's terms why a line has a large one."""

from __future__ import annotations

import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import PurePath
from typing import NamedTuple

from rulelang.cli.terminal import say, say_table
from rulelang.game.profiles import LineCost, Profile
from rulelang.native.costs import Chore, SlowRoute

_LEAST_SHOWN = 0.01
_LEAST_EXPLAINED = 0.1
_MANY_ATTEMPTS = 3
_ENOUGH_SAMPLES = 100
_WIDEST_TEXT = 70
_WIDEST_NOTE = 110

_CHORES = {
    Chore.PLAYING: "drawing and making moves, and starting games",
    Chore.THROWING: "throwing the dice",
    Chore.REPETITIONS: "counting how often positions occur",
    Chore.MERGING: "finding the ways that are the same move",
}
_ROUTES = {
    SlowRoute.WHERE_SITE_BY_SITE: (
        "`where` judges its condition for one site or group after another. It may help to give it fewer sites, "
        "or to say the same with `in`, `except` and `can`, which work on whole sets."
    ),
    SlowRoute.TOTAL_SITE_BY_SITE: (
        "A number is worked out for one site or group after another. It may help to give it fewer sites."
    ),
    SlowRoute.TRIED_SITE_BY_SITE: (
        "`can` or `from` is tried from one site after another. It may help to give it fewer sites, "
        "or a plain path that captures nothing."
    ),
    SlowRoute.FLOOD: (
        "A group or a repeated step is spread until it grows no more, which takes longer on a larger board. "
        "In a condition, a cheap test that is joined to it with `and` may often spare it."
    ),
    SlowRoute.FLOOD_FOR_EACH_SITE: (
        "A group or a repeated step is spread afresh for each site. It may help to spread it once from all "
        "the sites, as `group(own can any -> empty, own)` does for the stones that have a liberty."
    ),
    SlowRoute.STEP_BY_STEP: (
        "A path is followed one step at a time, in each way that it can go. A path is quicker if its steps test "
        "plain sets such as `empty` and `enemy`, and do not depend on the steps before, as they do with `visited`."
    ),
    SlowRoute.ALL_WAYS_COMPARED: "`most` makes every way of its action, to find the best ones.",
    SlowRoute.ALL_WAYS_LISTED: (
        "Every way to do this is made before one is drawn. It may help to make each choice a move of its own, "
        "with `again`, though that changes the odds of random play."
    ),
    SlowRoute.ALL_MOVES_LISTED: (
        "Every move of a position is made, with all the rules and forbids, before one is drawn."
    ),
    SlowRoute.TWINS_COUNTED: (
        "Two ways may have the same result, and so be one move. To keep the odds even, the other ways are searched "
        "for each move that is drawn. That is so with alternatives that overlap, and with steps in either order."
    ),
}
_REJECTIONS = (
    "A move is drawn first and checked afterwards, and only one in {:,.0f} is played. The others break a `forbid` or a "
    "`require`, have no way to go on, or repeat another move. It may help to give the first choice fewer sites."
)


class _Note(NamedTuple):
    share: float | None
    text: str


def describe(profile: Profile) -> dict[str, object]:
    """The keys that a profile adds to the JSON."""
    lines = [
        {
            "file": cost.span.file,
            "line": cost.span.line,
            "share": cost.share,
            "total": cost.total,
            "notes": [note._asdict() for note in _explain(cost.routes)],
        }
        for cost in profile.lines
    ]
    other = {chore.name.lower(): share for chore, share in profile.chores.items()}
    notes = [note._asdict() for note in _explain_whole(profile)]
    return {"lines": lines, "other": other, "notes": notes, "samples": profile.samples, "slowdown": profile.slowdown}


def show(profile: Profile) -> None:
    say()
    if not profile.samples:
        say("The time ran out before the first sample was taken. Give more --seconds.")
        return
    rows = [(cost.share, _make_row(cost)) for cost in profile.lines if cost.total >= _LEAST_SHOWN]
    rows += [
        (share, [f"{share:.0%}", "", "no line", _CHORES[chore]])
        for chore, share in profile.chores.items()
        if share >= _LEAST_SHOWN
    ]
    rows.sort(key=lambda row: -row[0])
    say_table([["share", "total", "line", ""], *(cells for _, cells in rows)], right={0, 1})
    for text, places in _gather_notes(profile).items():
        say()
        say((f"{', '.join(places)}:", "bold"))
        say(textwrap.fill(text, _WIDEST_NOTE, initial_indent="  ", subsequent_indent="  "))
    say()
    say("A line's total counts the lines whose names it uses too.")
    say(" ".join(_describe_method(profile)))


def _gather_notes(profile: Profile) -> dict[str, list[str]]:
    """Each text, with the places of which it is true."""
    notes = [("The whole turn", note) for note in _explain_whole(profile)]
    notes += [(_locate(cost), note) for cost in profile.lines for note in _explain(cost.routes)]
    places = defaultdict(list)
    for place, (share, text) in notes:
        places[text].append(place if share is None else f"{place} ({share:.0%} of the time)")
    return places


def _describe_method(profile: Profile) -> Iterator[str]:
    yield f"The shares are from {profile.samples:,} sample{'s' * (profile.samples > 1)}."
    if profile.samples < _ENOUGH_SAMPLES:
        yield "That is too few to rely on; give more --seconds."
    if profile.slowdown:
        yield f"While it was sampled, a ply took {profile.slowdown:.2f} times as long."


def _explain(routes: Mapping[SlowRoute, float]) -> list[_Note]:
    return [_Note(share, _ROUTES[route]) for route, share in routes.items() if share >= _LEAST_EXPLAINED]


def _explain_whole(profile: Profile) -> list[_Note]:
    notes = _explain(profile.routes)
    if profile.attempts and profile.attempts >= _MANY_ATTEMPTS:
        notes.append(_Note(None, _REJECTIONS.format(profile.attempts)))
    return notes


def _locate(cost: LineCost) -> str:
    return f"{PurePath(cost.span.file).name}:{cost.span.line}"


def _make_row(cost: LineCost) -> list[str]:
    text = " ".join(cost.span.line_text.split())
    text = text if len(text) <= _WIDEST_TEXT else text[: _WIDEST_TEXT - 1] + "…"
    return [f"{cost.share:.0%}", f"{cost.total:.0%}", _locate(cost), text]
