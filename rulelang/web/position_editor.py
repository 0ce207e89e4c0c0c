"""The position editor: the tools that it offers, and what each does to a position.

The page names a player or an owner by its place in `Rules.owners`, and the field of a counter or
of a kind in reserve by its place in `list_counter_fields`. A position that is being edited is a
*draft*: no ending puts a player out of it, since the next click may bring back their pieces.
"""

from __future__ import annotations

from itertools import product

from rulelang import limits
from rulelang.errors import UsageError
from rulelang.game.claims import describe_broken_claim, list_broken_claims
from rulelang.game.game import Game
from rulelang.game.inner import compiled, history_of, position_of, read_position, read_state, rules_of
from rulelang.game.state import State
from rulelang.model.phrases import _, game_name, game_reason, join, with_english
from rulelang.model.players import Player, Players
from rulelang.model.position import Position, Stack
from rulelang.model.rules import Claim, Rules
from rulelang.model.sites import NONE, Kind, Site, members
from rulelang.view.legend import list_kinds

_NO_SUCH_CHANGE = _("the position cannot be changed in that way")


def list_piece_tools(rules: Rules) -> list[tuple[int, Kind]]:
    """The owner's place and the kind of each piece that may be put on the board."""
    owners = enumerate(rules.owners)
    return [(place, kind) for place, owner in owners for kind in list_kinds(rules, owner)]


def list_counter_fields(rules: Rules) -> list[tuple[int, Player]]:
    return list(product(range(len(rules.counters)), rules.seats))


def find_reserve(rules: Rules, player: object, kind: object) -> tuple[Player, Kind] | None:
    """The place in a reserve that a picture names so, if there is one."""
    for seat, place in product(rules.seats, rules.reserves):
        if (rules.players[seat], rules.kinds[place].name) == (player, kind):
            return seat, place
    return None


def warn_of_claims(state: State) -> str:
    """A sentence for each of the game's own claims that the position breaks."""
    broken = list_broken_claims(compiled(state.game), position_of(state))
    return join(" ", *map(_warn_of_claim, broken))


def _warn_of_claim(claim: Claim) -> str:
    phrase = _("Warning: this position breaks a claim of the rules: “{claim}”.", claim=game_reason(claim.text))
    if claim.sort == "never":
        phrase = _("Warning: the rules claim that this never happens: “{claim}”.", claim=game_reason(claim.text))
    return with_english(f"Warning: {describe_broken_claim(claim)}.", phrase)


def read_draft(game: Game, text: str) -> State:
    """It keeps a FEN's counts until the next change."""
    packed = compiled(game).layout.pack(read_position(game, text))
    return State(game, packed, history_of(read_state(game, text)))


def _make_draft(game: Game, position: Position) -> State:
    return State(game, compiled(game).layout.pack(position), compiled(game).historian.empty)


def find_due_dice(game: Game, position: Position) -> dict[int, tuple[int, ...]]:
    """The values of each die that is thrown before a position's move, by its place in `Rules.die_names`."""
    rules = rules_of(game)
    due = [rules.dice[index] for index in members(compiled(game).interpreter.find_dice(position))]
    return {rules.die_names.index(name): dice.values for dice in due for name in dice.names}


def apply_change(state: State, change: object) -> State:
    """The state after one change that the page has asked for."""
    rules = rules_of(state.game)
    position = position_of(state)
    fields = list_counter_fields(rules)
    match change:
        case {"text": str(text)}:
            return read_draft(state.game, text)
        case "start":
            return state.game.start()
        case "clear":
            position = position.without(rules.board.sites, 0)
            for counter, player in product(rules.reserves.values(), rules.seats):
                position = position.with_counter(counter, player, 0)
        case {"turn": int(place)} if 0 <= place < len(rules.seats):
            if position.out >> place & 1:
                name = game_name(rules.players[place])
                raise UsageError(_("{player} is out, and so cannot be the player to move", player=name))
            position = position.with_turn(rules.seats[place])
        case {"player": int(place), "out": bool(is_out)} if rules.players_go_out and 0 <= place < len(rules.seats):
            position = _set_out(rules, position, position.out & ~(1 << place) | is_out << place)
        case {"die": int(), "value": None}:
            position = position.with_roll(())
        case {"die": int(die), "value": int(value)} if value in find_due_dice(state.game, position).get(die, ()):
            position = _set_die(rules, _fit_roll(state.game, position), die, value)
        case {"site": str(name), "tool": tool, **others} if name in rules.board.numbers:
            position = _use_tool(rules, position, rules.board.numbers[name], tool, others.get("count", 1))
        case {"counter": int(field), "value": int(value)} if 0 <= field < len(fields):
            position = _set_number(rules, position, *fields[field], value)
        case {"player": name, "kind": kind, "tool": tool} if found := find_reserve(rules, name, kind):
            owner = found[0]
            counter = rules.reserves[found[1]]
            value = position.counter(counter, owner) + (-1 if tool == "erase" else 1)
            position = _set_number(rules, position, counter, owner, max(value, 0))
        case _:
            raise UsageError(_NO_SUCH_CHANGE)
    return _make_draft(state.game, _fit_roll(state.game, position) if position.roll else position)


def _set_out(rules: Rules, position: Position, out: Players) -> Position:
    if len(rules.players) - out.bit_count() < 2:
        raise UsageError(_("at least two players must stay in"))
    return position.with_out(out)


def _fit_roll(game: Game, position: Position) -> Position:
    """The position in which just the dice that are due are thrown. One that was not thrown shows its least number."""
    roll = [NONE] * len(rules_of(game).die_names)
    due = find_due_dice(game, position)
    for die, values in due.items():
        roll[die] = max(position.die(die), values[0])
    return position.with_roll(tuple(roll) if due else ())


def _set_die(rules: Rules, position: Position, die: int, value: int) -> Position:
    """Dice that are alike give way, so that the greatest stays first."""
    name = rules.die_names[die]
    alike = next(dice.names for dice in rules.dice if name in dice.names)
    roll = list(position.roll)
    for other in map(rules.die_names.index, alike):
        roll[other] = max(roll[other], value) if other < die else min(roll[other], value)
    roll[die] = value
    return position.with_roll(tuple(roll))


def _set_number(rules: Rules, position: Position, index: int, owner: Player, value: int) -> Position:
    counter = rules.counters[index]
    if not 0 <= value <= counter.most:
        if counter.reserve is None:
            raise UsageError(_("a counter is a number from 0 to {most}", most=counter.most))
        raise UsageError(_("a reserve holds 0 to {most} pieces of a kind", most=counter.most))
    for player in rules.seats if counter.shared else [owner]:
        position = position.with_counter(index, player, value)
    return position


def _use_tool(rules: Rules, position: Position, site: Site, tool: object, count: object) -> Position:
    """A piece or a mark that is there already is taken away. But with stacks, `count` pieces go on top or come off."""
    if not (isinstance(count, int) and 1 <= count <= limits.STACK):
        raise UsageError(_("a click adds or takes 1 to {most} pieces", most=limits.STACK))
    erased = position.without(1 << site, rules.site_marks)
    match tool:
        case "erase":
            return erased
        case "take" if rules.has_stacks:
            return position.with_stack(site, position.stack_at(site)[:-count], rules.site_marks)
        case {"owner": int(place), "kind": int(kind)} if (place, kind) in list_piece_tools(rules):
            piece = rules.owners[place], kind
            if rules.has_stacks:
                return _pile_on(rules, position, site, (piece,) * count)
            was_there = (position.owner_at(site), position.kind_at(site)) == piece
            return erased if was_there else erased.with_piece(site, *piece)
        case {"mark": int(index)} if 0 <= index < len(rules.marks):
            mark = rules.marks[index]
            if not (mark.on_sites or position.pieces >> site & 1):
                fields = {"mark": game_name(mark.name), "site": rules.board.names[site]}
                raise UsageError(_("{mark} marks pieces, and there is none on {site}", **fields))
            return position.with_mark(index, position.marked(index) ^ 1 << site)
    raise UsageError(_NO_SUCH_CHANGE)


def _pile_on(rules: Rules, position: Position, site: Site, pieces: Stack) -> Position:
    stack = position.stack_at(site) + pieces
    if len(stack) > limits.STACK:
        name = rules.board.names[site]
        raise UsageError(
            _("a stack holds at most {most} pieces, and {site} has no more room", most=limits.STACK, site=name)
        )
    return position.with_stack(site, stack, rules.site_marks)
