"""The FEN of draughts, in both directions: `W:W31-50:BK1,2`."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulelang.errors import UsageError
from rulelang.model.players import NEUTRAL, Player
from rulelang.model.position import Group
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Kind, Site
from rulelang.notation import positions
from rulelang.notation.move_list import ListedGame
from rulelang.notation.standard.fields import Counted, Field
from rulelang.notation.standard.names import notation_of
from rulelang.notation.standard.numbering import Numbering
from rulelang.text import join_words, quote

FORM = re.compile(r"[^\s:]?\s*:")
_SQUARE = "[A-Za-z]?[0-9]+"
_ENTRY = re.compile(rf"(?P<letter>[^\W\d_]~?)??\s*(?P<first>{_SQUARE})(?:\s*-\s*(?P<last>{_SQUARE}))?")
_COUNTS = {"H": "halfmove clock", "F": "move number"}


def write(game: ListedGame, counted: Counted, *, with_counts: bool = False) -> str:
    """The counts are no part of the standard, but some servers add them."""
    rules = game.rules
    notation = notation_of(rules)
    numbering = rules.derive(Numbering)
    position = counted.position
    if position.pieces_of(NEUTRAL):
        raise UsageError("a draughts FEN has no place for a neutral piece; `str` writes any position")
    fields = ["W" if position.turn == notation.white else "B"]
    for colour, player in ("W", notation.white), ("B", notation.black):
        kinds = {site: position.kind_at(site) for site in numbering.sites if position.pieces_of(player) >> site & 1}
        letters = {site: "" if kind == notation.plain else notation.letters[kind] for site, kind in kinds.items()}
        fields.append(colour + ",".join(letter + numbering.write(site) for site, letter in letters.items()))
    if with_counts:
        fields += [f"H{counted.clock}", f"F{counted.number}"]
    return ":".join(fields)


def read(game: ListedGame, whole: Field) -> Counted:
    rules = game.rules
    notation = notation_of(rules)
    players = {"W": notation.white, "B": notation.black}
    whole = whole._replace(end=whole.start + len(whole.text.rstrip(". ")))
    turn, *others = _split(whole, ":")
    if turn.text.upper() not in players:
        turn._replace(name="side to move").fail(f"{quote(turn.text)} is neither `W` nor `B`")
    pieces: dict[Site, Group] = {}
    counts = {"H": 0, "F": 1}
    seen = set()
    for field in (field for field in others if field.text):
        key = field.text[0].upper()
        if key not in (*players, *_COUNTS):
            field.fail("a list of pieces starts with `W` or `B`", "the form is `W:W31,32,K5:B1-10`")
        if key in seen:
            field.fail(f"two fields start with {quote(key)}", "join them")
        seen.add(key)
        rest = field._replace(start=field.start + 1)
        if key in _COUNTS:
            counts[key] = rest._replace(name=_COUNTS[key]).read_number()
        else:
            _read_pieces(
                rules, rest._replace(name=f"{'white' if key == 'W' else 'black'} pieces"), players[key], pieces
            )
    if seen.isdisjoint(players):
        whole.fail("no pieces are listed", "the form is `W:W31,32,K5:B1-10`")
    position = positions.set_up(game.interpreter, players[turn.text.upper()], pieces.values())
    return Counted(position, counts["H"], max(counts["F"], 1))


def _split(field: Field, separator: str) -> Iterator[Field]:
    """The parts, without the spaces round them."""
    start = field.start
    for text in field.text.split(separator):
        indent = len(text) - len(text.lstrip())
        yield field._replace(start=start + indent, end=start + indent + len(text.strip()))
        start += len(text) + 1


def _read_pieces(rules: Rules, field: Field, player: Player, pieces: dict[Site, Group]) -> None:
    for entry in (entry for entry in _split(field, ",") if entry.text):
        kind, sites = _read_entry(rules, entry)
        for site in sites:
            if site in pieces:
                entry.fail(f"{rules.derive(Numbering).write(site)} is given two pieces")
            pieces[site] = player, kind, 1 << site


def _read_entry(rules: Rules, entry: Field) -> tuple[Kind, list[Site]]:
    found = _ENTRY.fullmatch(entry.text) if len(entry.text) < 40 else None
    if not found:
        entry.fail(f"{quote(entry.text)} is no square", "write a square, a range or a king: `5`, `31-50` or `K5`")
    numbering = rules.derive(Numbering)
    kinds = {letter: kind for kind, letter in notation_of(rules).letters.items() if not rules.kinds[kind].neutral}
    letter, first = (found["letter"] or "").upper(), found["first"]
    is_king_on_a_number = first[0] in kinds or (first[0].upper() in kinds and numbering.read(first) is None)
    if not letter and is_king_on_a_number:
        letter, first = first[0].upper(), first[1:]
    kind = kinds.get(letter, NONE) if letter else notation_of(rules).plain
    if kind == NONE or rules.kinds[kind].neutral:
        known = join_words(f"{own} ({rules.kinds[each].name})" for own, each in kinds.items())
        cause = f"no piece has the letter {quote(letter)}" if letter else f"{quote(entry.text)} needs a piece's letter"
        entry.fail(cause, f"the letters are {known}")
    ends = []
    for word in first, found["last"] or first:
        if (site := numbering.read(word)) is None:
            entry.fail(numbering.describe_lack(word))
        ends.append(numbering.numbers[site])
    if ends[0] > ends[1]:
        entry.fail("this range runs backwards", "write its lower number first")
    return kind, numbering.sites[ends[0] - 1 : ends[1]]
