"""A position from data, in the shapes in which a `State` gives its parts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, SupportsIndex, TypeAlias

from rulelang import limits
from rulelang.arguments import to_integer
from rulelang.errors import LimitError, PositionError
from rulelang.game.pieces import Piece
from rulelang.interpreter import Interpreter
from rulelang.model.layout import layout_of
from rulelang.model.players import NEUTRAL, Player
from rulelang.model.position import Group, Position
from rulelang.model.rules import OwnedKind, Rules
from rulelang.model.sites import NONE, Site, members, set_of
from rulelang.notation import positions, throws
from rulelang.text import did_you_mean, listed, quote

PieceLike: TypeAlias = Piece | tuple[str | None, str] | str
Pieces: TypeAlias = Mapping[str, PieceLike | Sequence[PieceLike] | None]
Numbers: TypeAlias = Mapping[str, SupportsIndex]


class PositionData(NamedTuple):
    """What is None is as at the start."""

    pieces: Pieces | None
    turn: str | None
    marks: Mapping[str, Iterable[str]] | None
    counters: Mapping[str, SupportsIndex | Numbers] | None
    reserves: Mapping[str, Numbers] | None
    dice: Numbers | None
    out: Iterable[str] | None


def make_position(interpreter: Interpreter, data: PositionData) -> Position:
    rules = interpreter.rules
    turn = rules.first if data.turn is None else _find_player(rules, data.turn, "turn")
    groups = rules.setup if data.pieces is None else list(_list_groups(rules, data.pieces))
    position = positions.set_up(interpreter, turn, groups)
    for name, sites in _list_entries(data.marks, "marks"):
        position = _set_mark(rules, position, name, sites)
    for name, values in _list_entries(data.counters, "counters"):
        position = _set_counter(rules, position, name, values)
    for name, counts in _list_entries(data.reserves, "reserves"):
        position = _set_reserve(rules, position, _find_player(rules, name, "reserves"), counts)
    position = _put_out(rules, position, _list_names(() if data.out is None else data.out, "out"))
    try:
        layout_of(rules).pack(position)
    except LimitError as error:
        raise PositionError(f"pieces: {error}") from None
    return _throw(interpreter, position, _list_entries(data.dice, "dice"))


# ---- Pieces


def _list_groups(rules: Rules, pieces: Pieces) -> Iterator[Group]:
    seen: set[Site] = set()
    for name, value in _list_entries(pieces, "pieces"):
        site = _find_site(rules, name, "pieces")
        where = f"pieces[{name!r}]"
        if site in seen:
            raise PositionError(f"{where}: {rules.board.names[site]} is given twice")
        seen.add(site)
        is_stack = isinstance(value, list | tuple) and not _is_pair(rules, value)
        stack = value if is_stack else [] if value is None else [value]
        owned = [_read_piece(rules, piece, where) for piece in stack[: limits.STACK + 1]]
        if len(stack) > 1 and not rules.has_stacks:
            raise PositionError(f"{where}: there are {len(stack)} pieces, and this game has no stacks")
        if len(stack) > limits.STACK:
            raise PositionError(f"{where}: a stack holds at most {limits.STACK} pieces")
        yield from ((owner, kind, 1 << site) for owner, kind in owned)


def _is_pair(rules: Rules, value: Sequence[object]) -> bool:
    """Is it an owner and a kind? Two texts may also be a stack of two pieces."""
    if len(value) != 2 or not isinstance(value[1], str):
        return False
    owner = value[0]
    kinds = [kind.name.casefold() for kind in rules.kinds]
    return owner is None or (isinstance(owner, str) and len(owner.split()) == 1 and owner.casefold() not in kinds)


def _read_piece(rules: Rules, piece: object, where: str) -> OwnedKind:
    match piece.split() if isinstance(piece, str) else piece:
        case Piece(owner=owner, kind=name) | [owner, name]:
            pass
        case [name]:
            owner = None
        case _:
            advice = f'write a Piece, ("{rules.players[0]}", "Kind") or "{rules.players[0]} Kind"'
            raise PositionError(f"{where}: {quote(repr(piece))} is not a piece; {advice}")
    player = NEUTRAL if owner is None else _find_player(rules, owner, where)
    kind = _find(name, [each.name for each in rules.kinds], "kind of piece", where)
    name = rules.kinds[kind].name
    if rules.kinds[kind].neutral and player != NEUTRAL:
        raise PositionError(f"{where}: `{name}` is neutral, and so has no owner")
    if player == NEUTRAL and not rules.kinds[kind].neutral:
        raise PositionError(f'{where}: whose `{name}` is this? Write "{rules.players[0]} {name}", for example')
    return player, kind


# ---- The other parts


def _set_mark(rules: Rules, position: Position, name: object, sites: object) -> Position:
    index = _find(name, [mark.name for mark in rules.marks], "mark", "marks")
    where = f"marks[{name!r}]"
    marked = set_of(_find_site(rules, site, where) for site in _list_names(sites, where))
    if not rules.marks[index].on_sites and (bare := marked & ~position.pieces):
        raise PositionError(f"{where}: it marks pieces, and there is none on {rules.board.named(bare)[0]}")
    return position.with_mark(index, marked)


def _set_counter(rules: Rules, position: Position, name: object, values: object) -> Position:
    """One number is for all the players."""
    index = _find(name, [counter.name for counter in rules.counters if counter.reserve is None], "counter", "counters")
    where = f"counters[{name!r}]"
    entries = values.items() if isinstance(values, Mapping) else [(player, values) for player in rules.players]
    numbers = {
        _find_player(rules, player, where): _read_count(value, limits.NUMBER, where) for player, value in entries
    }
    if rules.counters[index].shared and numbers:
        if len(set(numbers.values())) > 1:
            raise PositionError(f"{where}: the players share this counter, so it has one value")
        numbers = dict.fromkeys(rules.seats, max(numbers.values()))
    for player, number in numbers.items():
        position = position.with_counter(index, player, number)
    return position


def _set_reserve(rules: Rules, position: Position, player: Player, counts: object) -> Position:
    """The player has none of a kind that is left out."""
    where = f"reserves[{rules.players[player]!r}]"
    counters = list(rules.reserves.values())
    for counter in counters:
        position = position.with_counter(counter, player, 0)
    for name, count in _list_entries(counts, where):
        place = _find(name, [rules.kinds[kind].name for kind in rules.reserves], "kind that can be in reserve", where)
        position = position.with_counter(counters[place], player, _read_count(count, limits.RESERVE, where))
    return position


def _put_out(rules: Rules, position: Position, names: Sequence[object]) -> Position:
    out = set_of(_find_player(rules, name, "out") for name in names)
    if out and not rules.players_go_out:
        raise PositionError("out: no player can be out in this game")
    if position.turn in members(out):
        raise PositionError(f"out: {rules.players[position.turn]} is to move, and so cannot be out")
    if out and len(rules.players) - out.bit_count() < 2:
        raise PositionError("out: at least two players must be in")
    return position.with_out(out)


def _throw(interpreter: Interpreter, position: Position, dice: list[tuple[object, object]]) -> Position:
    if not dice:
        return position
    rules = interpreter.rules
    numbers = {
        _find(name, rules.die_names, "die", "dice"): _read_count(value, limits.NUMBER, "dice") for name, value in dice
    }
    try:
        roll = throws.make_roll(rules, interpreter.find_dice(position), [numbers[die] for die in sorted(numbers)])
    except throws.ImpossibleThrow as error:
        raise PositionError(f"dice: {error}") from None
    thrown = [die for die, number in enumerate(roll) if number != NONE]
    if thrown != sorted(numbers):
        raise PositionError(f"dice: this position's are {listed((rules.die_names[die] for die in thrown), 'and')}")
    return position.with_roll(roll)


# ---- Names and numbers


def _list_entries(mapping: object, where: str) -> list[tuple[Any, Any]]:
    if mapping is not None and not isinstance(mapping, Mapping):
        raise PositionError(f"{where} is a mapping, such as a dict, not {type(mapping).__name__}")
    return list(mapping.items()) if mapping else []


def _list_names(names: object, where: str) -> list[object]:
    if not isinstance(names, Iterable):
        raise PositionError(f"{where} is a collection of names, not {type(names).__name__}")
    return list(names.split() if isinstance(names, str) else names)


def _find(name: object, names: Sequence[str], sort: str, where: str) -> int:
    """Letter case does not count, as in a position's text."""
    if not isinstance(name, str):
        raise PositionError(f"{where}: a {sort} is given by its name, not as {type(name).__name__}")
    if name in names:
        return names.index(name)
    folded = [each.casefold() for each in names]
    if name.casefold() not in folded:
        advice = did_you_mean(name, names) or (f"write {listed(names)}" if names else "it has none")
        raise PositionError(f"{where}: {quote(name)} is no {sort} of this game; {advice}")
    return folded.index(name.casefold())


def _find_player(rules: Rules, name: object, where: str) -> Player:
    return rules.seats[_find(name, rules.players, "player", where)]


def _find_site(rules: Rules, name: object, where: str) -> Site:
    if not isinstance(name, str):
        example = next(iter(rules.board.numbers))
        raise PositionError(f'{where}: a site is given by its name, such as "{example}", not as {type(name).__name__}')
    if name.lower() not in rules.board.numbers:
        raise PositionError(f"{where}: the board has no site {quote(name)}")
    return rules.board.numbers[name.lower()]


def _read_count(value: object, most: int, where: str) -> int:
    number = to_integer(value)
    if number is None or not 0 <= number <= most:
        raise PositionError(f"{where}: a whole number from 0 to {most} is needed")
    return number
