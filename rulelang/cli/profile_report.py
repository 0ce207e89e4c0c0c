"""What `bench --profile` prints: the shares of the time, and in a designer's terms why a line has a large one."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from pathlib import PurePath

from rulelang.cli.terminal import say, say_table
from rulelang.game.profiles import LineCost, Profile
from rulelang.native.costs import Chore, Route

_LEAST_SHOWN = 0.01
_LEAST_EXPLAINED = 0.1
_ENOUGH_SAMPLES = 100
_WIDEST_TEXT = 70
_WIDEST_NOTE = 110

_CHORES = {
    Chore.PLAYING: "drawing moves, handing the turn over and starting games",
    Chore.THROWING: "throwing the dice",
    Chore.REPETITIONS: "counting how often positions occur",
    Chore.LISTING: "storing every move of a position, and merging equal ones",
}
_ROUTES = {
    Route.WHERE_SITE_BY_SITE: (
        "`where` judges its condition for one site after another. It may help to give it fewer sites, "
        "or to say the same with `in`, `except` and `can`, which work on whole sets."
    ),
    Route.TOTAL_SITE_BY_SITE: "A number is worked out for one site after another. It may help to give it fewer sites.",
    Route.TRIED_SITE_BY_SITE: (
        "`can` or `from` is tried from one site after another. It may help to give it fewer sites, "
        "or a plain path that captures nothing."
    ),
    Route.FLOOD: (
        "A group or a repeated step is spread until it grows no more, which takes longer on a larger board. "
        "It may help to put a cheap test before it with `and`, so that it is seldom needed."
    ),
    Route.FLOOD_FOR_EACH_SITE: (
        "A group or a repeated step is spread afresh for each site. It may help to spread it once from all "
        "the sites, as `group(own can any -> empty, own)` does for the stones that have a liberty."
    ),
    Route.STEP_BY_STEP: (
        "A path is followed one step at a time, in each way that it can go. That is the rule for a path whose "
        "steps depend on the ones before, as with `visited`, or that has very many routes."
    ),
    Route.ALL_WAYS_COMPARED: "`most` makes every way of its action, to find the best ones.",
}


def describe(profile: Profile) -> dict[str, object]:
    """The keys that a profile adds to the JSON."""
    lines = [
        {
            "file": cost.span.file,
            "line": cost.span.line,
            "share": cost.share,
            "total": cost.total,
            "notes": [{"share": share, "text": text} for share, text in _explain(cost)],
        }
        for cost in profile.lines
    ]
    other = {chore.name.lower(): share for chore, share in profile.chores.items()}
    return {"lines": lines, "other": other, "samples": profile.samples, "slowdown": profile.slowdown}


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
    notes = [(share, _locate(cost), text) for cost in profile.lines for share, text in _explain(cost)]
    for share, place, text in sorted(notes, reverse=True):
        say()
        say((place, "bold"), f", {share:.0%} of the time:")
        say(textwrap.fill(text, _WIDEST_NOTE, initial_indent="  ", subsequent_indent="  "))
    say()
    say("A line's total counts the lines whose names it uses too.")
    say(" ".join(_describe_method(profile)))


def _describe_method(profile: Profile) -> Iterator[str]:
    yield f"The shares are from {profile.samples:,} sample{'s' * (profile.samples > 1)}."
    if profile.samples < _ENOUGH_SAMPLES:
        yield "That is too few to rely on; give more --seconds."
    if profile.slowdown:
        yield f"While it was sampled, a ply took {profile.slowdown:.2f} times as long."


def _explain(cost: LineCost) -> list[tuple[float, str]]:
    return [(share, _ROUTES[route]) for route, share in cost.routes.items() if share >= _LEAST_EXPLAINED]


def _locate(cost: LineCost) -> str:
    return f"{PurePath(cost.span.file).name}:{cost.span.line}"


def _make_row(cost: LineCost) -> list[str]:
    text = " ".join(cost.span.line_text.split())
    text = text if len(text) <= _WIDEST_TEXT else text[: _WIDEST_TEXT - 1] + "…"
    return [f"{cost.share:.0%}", f"{cost.total:.0%}", _locate(cost), text]
