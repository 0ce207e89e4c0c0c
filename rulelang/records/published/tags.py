"""What the tags of each format say: the players, the result, and the rules of a variant."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from rulelang.game.game import Game
from rulelang.game.inner import rules_of


class TagNames(NamedTuple):
    white: str
    black: str
    result: str
    # The others are rulelang's own.
    rule_file: str
    rule_text: str
    options: str
    start: str


_MOVETEXT = TagNames("White", "Black", "Result", "RuleFile", "RuleText", "RuleOptions", "RuleStart")
_SGF = TagNames("PW", "PB", "RE", "RULEFILE", "RULETEXT", "RULEOPTS", "RULEPOS")

_SCORE = re.compile(r"([0-9]{1,3})[-–:]([0-9]{1,3})")
_DRAWN = re.compile(r"(1/2|½|0[.,]5|=)([-–:]\1)?|draw|jigo|0|d")
_FORFEITS = {"+/-": "1-0", "+-": "1-0", "+:-": "1-0", "-/+": "0-1", "-+": "0-1", "-:+": "0-1"}
_SGF_WIN = re.compile(r"(b|w)(?:lack|hite)?(?:\+.*|wins.*)?")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")
_RESIGNATION = re.compile(r"^[BW]\+R|resign", re.IGNORECASE)


def name_tags(format_name: str) -> TagNames:
    return _SGF if format_name == "sgf" else _MOVETEXT


def is_blank(value: str | None) -> bool:
    """Does a tag say nothing, as `?` and `????.??.??` do?"""
    return not (value and value.strip("?.-* "))


def make_plain(text: str) -> str:
    """The text with a space for each control character, such as a line end."""
    return _CONTROL.sub(" ", text)


def find_sides(game: Game, format_name: str) -> tuple[str, str]:
    """The players whom files call White and Black. In SGF, Black is whoever moves first."""
    notation = rules_of(game).notation
    if notation and format_name != "sgf":
        return game.players[notation.white], game.players[notation.black]
    first, second = _order_players(game)
    return (second, first) if format_name == "sgf" else (first, second)


def _order_players(game: Game) -> tuple[str, str]:
    """As a result has them. White is first with SAN, and otherwise whoever moves first from the usual start."""
    rules = rules_of(game)
    first = game.players[rules.notation.white if rules.notation and rules.notation.style == "san" else rules.first]
    return first, next((player for player in game.players if player != first), first)


def read_players(game: Game, tags: Mapping[str, str], format_name: str) -> dict[str, str]:
    names = name_tags(format_name)
    sides = zip(find_sides(game, format_name), (tags.get(names.white, ""), tags.get(names.black, "")), strict=True)
    return {side: " ".join(who.split()) for side, who in sides if not is_blank(who)}


def pair_players(tags: Mapping[str, str], format_name: str) -> str:
    """Both names on one short line, in the order of their tags, or '' if neither is given."""
    names = name_tags(format_name)
    players = [who for name, who in tags.items() if name in (names.white, names.black)]
    if all(map(is_blank, players)):
        return ""
    return " - ".join(shorten(who) or "?" for who in players)


def shorten(value: str) -> str:
    text = " ".join(value[:200].split())
    return text if len(text) <= 40 else f"{text[:37]}..."


def read_result(game: Game, tags: Mapping[str, str], format_name: str) -> str | None:
    """The winner or `draw`, if the tags give either."""
    text = "".join(tags.get(name_tags(format_name).result, "").split()).lower()
    if _DRAWN.fullmatch(text):
        return "draw"
    if win := _SGF_WIN.fullmatch(text):
        white, black = find_sides(game, format_name)
        return white if win[1] == "w" else black
    score = _SCORE.fullmatch(_FORFEITS.get(text, text))
    if not score or int(score[1]) == int(score[2]) == 0:
        return None
    first, second = _order_players(game)
    lead = int(score[1]) - int(score[2])
    return first if lead > 0 else second if lead < 0 else "draw"


def drop_ending(tags: Mapping[str, str]) -> dict[str, str]:
    """The tags that still hold of a game whose moves have changed."""
    stale = _MOVETEXT.result, _SGF.result, "PlyCount", "Termination"
    return {name: value for name, value in tags.items() if name not in stale}


def tells_of_resignation(tags: Mapping[str, str]) -> bool:
    return any(_RESIGNATION.search(tags.get(name, "")) for name in ("RE", "Termination"))


def write_result(game: Game, result: str | None, format_name: str, *, by_resignation: bool = False) -> str:
    """The text for a winner or a `draw`. A game with neither has `*`, or in SGF no text."""
    if format_name == "sgf":
        white, black = find_sides(game, format_name)
        how = "R" if by_resignation else ""
        return {white: f"W+{how}", black: f"B+{how}", "draw": "0"}.get(result or "", "")
    first, second = _order_players(game)
    return {first: "1-0", second: "0-1", "draw": "1/2-1/2"}.get(result or "", "*")


def read_options(text: str) -> dict[str, str]:
    return {name: value for name, _, value in (part.partition("=") for part in text.split())}


def write_options(options: Mapping[str, str | int]) -> str:
    return " ".join(f"{name}={value}" for name, value in options.items())
