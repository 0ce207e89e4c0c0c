"""The words under the pictures of a rule sheet. They say what a picture of the board cannot."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice

from rulelang.kit.artist import Artist
from rulelang.kit.examples import Example
from rulelang.kit.puzzles import Puzzle
from rulelang.kit.slots import write_slot
from rulelang.model.position import Position
from rulelang.model.sites import NONE
from rulelang.model.words import Wording

_WORD = re.compile(r"[^\W\d]\w*")
_MOST_LINES = 3  # of a puzzle's answer
_MOST_COMPARED = 40  # of its lines, to see whether all end alike
_MOST_SITES = 6  # that a caption lists


def write_move(text: str, words: Wording) -> str:
    """A move's text, with the names in it as players read them."""
    return _WORD.sub(lambda found: found[0] if re.match(r"x?[a-z]\d", found[0]) else words.name(found[0]), text)


def describe_example(artist: Artist, example: Example) -> str:
    _ = artist.words.catalogue
    rules = artist.rules
    before = example.before
    move = example.move
    who = artist.name_player(before.turn)
    if move.origin != NONE and before.height_at(move.origin) == 1 and before.owner_at(move.origin) == before.turn:
        who = artist.name_piece(before.turn, before.kind_at(move.origin))
    parts = [*_describe_dice(artist, before), f"{who}: {write_move(example.text, artist.words)}"]
    captures_on_arrival = move.destination != NONE and move.captured == 1 << move.destination  # its text says so
    if move.captured and move.captured.bit_count() <= _MOST_SITES and not captures_on_arrival:
        parts.append(_("Captures on {sites}", sites=_.join_all(rules.board.named(move.captured))))
    for name, old, new in _list_counters(artist, before, move.position):
        if old != new:
            parts.append(_("{counter}: from {old} to {new}", counter=name, old=old, new=new))
    if move.position.turn == before.turn and len(rules.players) > 1:
        parts.append(_("The same player moves again"))
    return _join_sentences(parts)


def _join_sentences(parts: list[str]) -> str:
    return " ".join(f"{part[:1].upper()}{part[1:]}." for part in parts)


def _describe_dice(artist: Artist, position: Position) -> Iterator[str]:
    _ = artist.words.catalogue
    if numbers := [str(number) for number in position.roll if number != NONE]:
        yield _("Throw: {numbers}", numbers=_.join_all(numbers))


def _list_counters(artist: Artist, before: Position, after: Position) -> Iterator[tuple[str, int, int]]:
    """Each counter and reserve by name, with its two values."""
    _ = artist.words.catalogue
    rules = artist.rules
    for index, counter in enumerate(rules.counters):
        for player in rules.seats[:1] if counter.shared else rules.seats:
            if counter.reserve is not None:
                name = _("{piece} in reserve", piece=artist.name_piece(player, counter.reserve))
            elif counter.shared:
                name = artist.words.name(counter.name)
            else:
                name = f"{artist.words.name(counter.name)} ({artist.name_player(player)})"
            yield name, before.counter(index, player), after.counter(index, player)


def describe_puzzle(artist: Artist, position: Position) -> str:
    """Who moves, and each counter and reserve that is not 0."""
    _ = artist.words.catalogue
    parts = [_("To move: {player}", player=artist.name_player(position.turn))]
    parts += [f"{name}: {value}" for name, value, _same in _list_counters(artist, position, position) if value]
    return _join_sentences(parts)


def describe_answer(puzzle: Puzzle, words: Wording) -> str:
    _ = words.catalogue
    lines = [[write_move(move, words) for move in line] for line in islice(puzzle.write_lines(), _MOST_COMPARED)]
    finishes = {finish for _reply, finish in lines}
    key = f"{write_move(write_slot(puzzle.state, puzzle.key), words)}."
    if len(lines) == len(puzzle.lines) > 1 and len(finishes) == 1:
        return " ".join([key, _("After any reply, {finish} wins.", finish=finishes.pop())])
    shown = [_("After {reply}, {finish} wins.", reply=reply, finish=finish) for reply, finish in lines[:_MOST_LINES]]
    rest = [_("Every other reply loses as quickly.")] if len(lines) > _MOST_LINES else []
    return " ".join([key, *shown, *rest])
