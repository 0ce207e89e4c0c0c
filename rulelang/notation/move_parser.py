"""Reading a move as people type it. `move_finder.py` finds the legal move that they mean."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from rulelang import limits
from rulelang.errors import UnreadableMoveError
from rulelang.model import nodes as n
from rulelang.model.board import COMPASS
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Site, Sites, set_of
from rulelang.notation import throws
from rulelang.notation.chosen import has_picks
from rulelang.text import join_words, suggest

_PLAIN = str.maketrans({"×": "x", "✕": "x", "*": "x", "\ufeff": "", "\u200b": ""} | dict.fromkeys("‐‑‒–—−→", "-"))
_PLAIN |= {code + 0xFEE0: chr(code).translate(_PLAIN) for code in range(ord("!"), ord("~") + 1)}  # full-width forms
_QUOTES = " \"'`“”‘’"
_SITE = "[a-z][0-9]{1,3}"
_KIND = r"(?<![^\s/])(?P<kind>[^\s/@]+)\s*@"  # tried before a site, since a kind's name may start like one
_HOP = re.compile(rf"\s*(?P<part>/)?\s*(?:{_KIND}|(?P<sign>->|[-x:])??)\s*(?P<site>{_SITE})")
_PICK = re.compile(rf"\s*/\s*(?P<text>{_SITE}|-?[0-9]{{1,10}}|(?:{'|'.join(COMPASS)})\b)")
_FIRST_PICK = re.compile(rf"(?:-?[0-9]{{1,10}}|{'|'.join(COMPASS)})(?=\s*(?:[/=:]|$))")
_SUFFIXES = re.compile(
    rf"\s*(?:=\s*(?P<kind>[^\s:~]+))?\s*(?::\s*(?P<victims>{_SITE}(?:\s*,\s*{_SITE})*))?\s*(?:~(?P<number>[0-9]+))?"
)


class TypedSite(NamedTuple):
    """A site as it was typed, with what came before it."""

    site: Site
    sign: str  # `-`, `x`, `:` or nothing
    new_part: bool
    kind: Kind  # of `Gold@c3`


@dataclass(frozen=True)
class ParsedMove:
    """A move as it was typed, whether it is legal or not. It has `hops`, a `name`, a `roll`, or only `picks`."""

    text: str  # as an engine would write it, but in lower case
    hops: tuple[TypedSite, ...] = ()
    name: str = ""
    kinds: frozenset[Kind] = frozenset()  # the mover's final kind is one of these, if there are any
    victims: Sites = 0
    numbered: bool = False
    picks: tuple[str, ...] = ()  # what `choose` gave. Sites that come first among them are read as hops
    roll: tuple[int, ...] = ()  # the numbers of a throw

    @property
    def sites(self) -> tuple[Site, ...]:
        return tuple(hop.site for hop in self.hops)

    def list_readings(self, rules: Rules) -> Iterator[ParsedMove]:
        """The move itself, and then with more and more of its last parts taken as sites that `choose` gave."""
        reading = self
        yield reading
        while rules.uses(n.Choose) and len(reading.hops) > 1:
            last = reading.hops[-1]
            if not last.new_part or last.sign or last.kind != NONE:
                return
            reading = replace(reading, hops=reading.hops[:-1], picks=(rules.board.names[last.site], *reading.picks))
            yield reading

    def read_as_picks(self, rules: Rules) -> ParsedMove | None:
        """The whole text taken as what `choose` gave, if it starts with a site and can be so taken."""
        *_, reading = self.list_readings(rules)
        if not rules.uses(n.Choose) or len(reading.hops) != 1:
            return None
        (first,) = reading.hops
        if first.sign or first.kind != NONE:
            return None
        return replace(reading, hops=(), picks=(rules.board.names[first.site], *reading.picks))


def parse(rules: Rules, typed: str) -> ParsedMove:
    shown = repr(typed if len(typed) <= 60 else f"{typed[:60]}...")
    if len(typed) > limits.MOVE_LENGTH:
        raise UnreadableMoveError(f"cannot read the move {shown}: it is too long")
    text = fold(typed).strip().strip(_QUOTES).rstrip("+#!? ")  # a commentator's marks say nothing
    if rules.dice and (roll := throws.parse(text, bare=not rules.uses(n.ChooseNumber))):
        return ParsedMove(throws.write(roll), roll=roll)
    names = ["pass", *(move.name for move in rules.moves if move.kind is None)]
    after_name = r"\s*([:~/].*)?" if has_picks(rules) else r"\s*([:~].*)?"
    name = next((name for name in names if re.fullmatch(re.escape(fold(name)) + after_name, text)), "")
    at = len(fold(name))
    hops: list[TypedSite] = []
    while not name and (found := _HOP.match(text, at)):
        if found["sign"] == ":" and hops and re.compile(r"\s*[,~]").match(text, found.end()):
            break  # a list of victims
        kind = _parse_placed_kind(rules, found["kind"], shown) if found["kind"] else NONE
        hops.append(
            TypedSite(_parse_site(rules, found["site"], shown), (found["sign"] or "")[:1], bool(found["part"]), kind)
        )
        at = found.end()
    picks = []
    if not (name or hops) and (found := _FIRST_PICK.match(text)) and _is_ever_chosen(rules, found[0]):
        picks.append(found[0])
        at = found.end()
    while has_picks(rules) and (found := _PICK.match(text, at)):
        if found["text"][0].isalpha() and found["text"] not in COMPASS:
            _parse_site(rules, found["text"], shown)
        picks.append(found["text"])
        at = found.end()
    suffixes = _SUFFIXES.fullmatch(text, at)
    if not (suffixes and (name or hops or picks)) or (hops and (hops[0].sign in ("-", ":") or hops[0].new_part)):
        near = suggest(text, names)
        advice = f"did you mean {near}?" if near else "write its sites, as in c2-c3 or c4xc2xa2"
        if text.startswith(throws.ROLL) and not (name or near):
            advice = _advise_on_throw(rules)
        if is_at_pick := has_picks(rules) and (name or hops or picks) and text[at:].lstrip().startswith("/"):
            advice = "after `/` comes a site, a number, or a direction such as north"
        place = at + 1 if hops or is_at_pick else 1
        raise UnreadableMoveError(f"cannot read the move {shown} at character {place}: {advice}")
    return ParsedMove(
        "".join(text.split()).replace("->", "-"),
        tuple(hops),
        name,
        frozenset(_parse_kinds(rules, suffixes["kind"], shown, range(len(rules.kinds))) if suffixes["kind"] else ()),
        set_of(_parse_site(rules, site, shown) for site in re.findall(_SITE, suffixes["victims"] or "")),
        bool(suffixes["number"]),
        tuple(picks),
    )


def _advise_on_throw(rules: Rules) -> str:
    if not rules.dice:
        return "this game has no dice"
    return f"write a throw with its numbers, as in {throws.write(rules.dice[0].throws[-1].roll)}"


def _is_ever_chosen(rules: Rules, pick: str) -> bool:
    """Has the game a `choose` of directions, or of numbers, as this is one or the other?"""
    if pick in COMPASS:
        return any(isinstance(node, n.Choose) and node.sort != "sites" for node in rules.nodes)
    return rules.uses(n.ChooseNumber)


def may_parse(rules: Rules, typed: str) -> bool:
    """A quick test, which is false of most standard moves that `parse` cannot read and of none that it can."""
    text = fold(typed[: limits.MOVE_LENGTH]).strip().strip(_QUOTES)
    return starts_with_a_site(text) or text.startswith(rules.derive(_list_folded_names)) or has_picks(rules)


def _list_folded_names(rules: Rules) -> tuple[str, ...]:
    """How a text may start if it has no site there. That of a throw may start in any way."""
    return ("",) if rules.dice else ("pass", *(fold(move.name) for move in rules.moves if move.kind is None))


def tidy(typed: str) -> str:
    """The text with plain signs for their look-alikes, and without quotes or a commentator's marks."""
    text = unicodedata.normalize("NFC", typed).translate(_PLAIN).strip().strip(_QUOTES)
    return " ".join(text.split()).rstrip("+#!? ")


def starts_with_a_site(text: str) -> bool:
    return bool(_HOP.match(text))


def fold(text: str) -> str:
    """The text in lower case, and with plain signs for their look-alikes."""
    return unicodedata.normalize("NFC", text).translate(_PLAIN).casefold()


def _parse_site(rules: Rules, name: str, shown: str) -> Site:
    if name not in rules.board.numbers:
        raise UnreadableMoveError(f"cannot read the move {shown}: the board has no site {name}")
    return rules.board.numbers[name]


def _parse_placed_kind(rules: Rules, word: str, shown: str) -> Kind:
    kinds = _parse_kinds(rules, word, shown, rules.placed_kinds)
    if len(kinds) > 1:
        meant = join_words([rules.kinds[kind].name for kind in sorted(kinds)], "or")
        raise UnreadableMoveError(f"cannot read the move {shown}: {word!r} could be {meant}")
    return kinds.pop()


def _parse_kinds(rules: Rules, word: str, shown: str, likely: Iterable[Kind]) -> set[Kind]:
    """The kind with this name, or else those of the likely ones that start with it."""
    names = [fold(kind.name) for kind in rules.kinds]
    if word in names:
        return {names.index(word)}
    if kinds := {kind for kind in likely if names[kind].startswith(word)}:
        return kinds
    known = ", ".join(kind.name for kind in rules.kinds)
    raise UnreadableMoveError(f"cannot read the move {shown}: there is no piece {word!r}; the pieces are {known}")
