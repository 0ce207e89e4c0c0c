"""A position's text, in both directions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby

from rulelang import limits
from rulelang.errors import LimitError, PositionError
from rulelang.interpreter import Interpreter
from rulelang.model.layout import layout_of
from rulelang.model.players import Player
from rulelang.model.position import Group, Position
from rulelang.model.rules import Counter, OwnedKind, Rules
from rulelang.model.sites import NONE, members, set_of
from rulelang.notation import throws
from rulelang.notation.position_reader import OUT, RESERVE, PositionReader


def start(interpreter: Interpreter) -> Position:
    return set_up(interpreter, interpreter.rules.first, interpreter.rules.setup)


def set_up(interpreter: Interpreter, turn: Player, groups: Iterable[Group]) -> Position:
    """The position of these pieces in which each mark and counter has its initial value."""
    position = unmarked = Position.of(interpreter.rules, turn, groups)
    for mark in range(len(interpreter.rules.marks)):
        position = position.with_mark(mark, interpreter.initial_mark(mark, unmarked))
    return position


def write(interpreter: Interpreter, position: Position) -> str:
    rules = interpreter.rules
    parts = [[rules.players[position.turn], "to move"]]
    for (owner, kind), sites in _list_layers(rules, position):
        parts.append([rules.owner_name(owner) or "", rules.kinds[kind].name, *sites])
    initial = set_up(interpreter, position.turn, position.stacked_groups()) if rules.marks else position
    by_name: dict[str, list[list[str]]] = defaultdict(list)  # the marks and counters that are not as they start
    for index, mark in enumerate(rules.marks):
        if position.marked(index) != initial.marked(index):
            by_name[mark.name].append([mark.name, *rules.board.named(position.marked(index))])
    for index, counter in enumerate(_list_declared(rules)):
        for player in rules.seats[:1] if counter.shared else rules.seats:
            if (value := position.counter(index, player)) != counter.initial[player]:
                by_name[counter.name].append(
                    ["" if counter.shared else rules.players[player], counter.name, str(value)]
                )
    parts += [part for name in rules.declared or by_name for part in by_name[name]]
    parts += _write_reserves(rules, position)
    parts += [[rules.players[player], OUT] for player in members(position.out)]
    if position.roll:
        parts.append([throws.ROLL, *(str(number) for number in position.roll if number != NONE)])
    return "; ".join(" ".join(filter(None, part)) for part in parts)


def _list_layers(rules: Rules, position: Position) -> list[tuple[OwnedKind, list[str]]]:
    """The pieces with their sites: first each site's lowest run of like pieces, then each second run, and so on."""
    if not rules.has_stacks:
        return [((owner, kind), list(rules.board.named(sites))) for owner, kind, sites in position.groups()]
    runs: dict[tuple[int, OwnedKind], list[str]] = defaultdict(list)
    for site in members(position.pieces):
        name = rules.board.names[site]
        for layer, (piece, run) in enumerate(groupby(position.stack_at(site))):
            count = len(list(run))
            runs[layer, piece].append(f"{count}*{name}" if count > 1 else name)
    return [(piece, sites) for (_, piece), sites in sorted(runs.items())]


def _list_declared(rules: Rules) -> list[Counter]:
    return [counter for counter in rules.counters if counter.reserve is None]


def _write_reserves(rules: Rules, position: Position) -> Iterator[list[str]]:
    """Each reserve that is not as it starts."""
    reserves = rules.reserves
    for player in rules.seats:
        if any(position.counter(index, player) != rules.counters[index].initial[player] for index in reserves.values()):
            counts = {rules.kinds[kind].name: position.counter(index, player) for kind, index in reserves.items()}
            yield [rules.players[player], RESERVE, *(f"{count} {name}" for name, count in counts.items() if count)]


def read(interpreter: Interpreter, text: str | None) -> Position:
    if not isinstance(text, str):
        advice = "; give data by name, as in `pieces=...`" if text is None or isinstance(text, Mapping) else ""
        raise PositionError(f"a position is a text, not {type(text).__name__}{advice}")
    if len(text) > limits.POSITION_LENGTH:
        raise PositionError(f"the position is longer than the limit of {limits.POSITION_LENGTH:,} characters")
    reader = PositionReader(interpreter.rules, text)
    reader.read()
    position = _put_out(reader, _assemble(reader, interpreter))
    try:
        layout_of(interpreter.rules).pack(position)
    except LimitError as error:
        reader.fail(None, str(error))
    return _throw_dice(reader, interpreter, position)


def _assemble(reader: PositionReader, interpreter: Interpreter) -> Position:
    if reader.turn is None:
        starts = " or ".join(f"`{player} to move`" for player in reader.rules.players)
        reader.fail(None, "the position does not say who is to move", f"start it with {starts}")
    position = set_up(interpreter, reader.turn, reader.pieces)
    for index, sites in reader.marks.items():
        mark = reader.rules.marks[index]
        for site, token in sites.items():
            if not (mark.on_sites or position.pieces >> site & 1):
                reader.fail(token, f"`{mark.name}` marks pieces, and there is none on {token[0]}")
        position = position.with_mark(index, set_of(sites))
    for (index, player), value in reader.counters.items():
        position = position.with_counter(index, player, value)
    for player, counts in reader.reserves.items():
        for kind, index in reader.rules.reserves.items():
            position = position.with_counter(index, player, counts.get(kind, 0))
    return position


def _put_out(reader: PositionReader, position: Position) -> Position:
    players = reader.rules.players
    if position.turn in reader.out:
        reader.fail(reader.out[position.turn], f"{players[position.turn]} is to move, and so cannot be out")
    if reader.out and len(players) - len(reader.out) < 2:
        *_, last = reader.out.values()
        reader.fail(last, "at least two players must be in", "the last `lose` ends the game, and puts nobody out")
    return position.with_out(set_of(reader.out))


def _throw_dice(reader: PositionReader, interpreter: Interpreter, position: Position) -> Position:
    if reader.roll is None:
        return position
    word, numbers = reader.roll
    try:
        return position.with_roll(throws.make_roll(reader.rules, interpreter.find_dice(position), numbers))
    except throws.ImpossibleThrow as error:
        reader.fail(word, str(error))
