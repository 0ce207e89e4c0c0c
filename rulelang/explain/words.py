"""A game's sites, pieces, rules and moves, as a player speaks of them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import reduce
from itertools import groupby

from rulelang import limits
from rulelang.errors import Span
from rulelang.explain.directions import name_direction
from rulelang.explain.reasons import Reason
from rulelang.explain.translation import gloss, quote_name
from rulelang.interpreter.turns import finish_move
from rulelang.interpreter.ways import Way
from rulelang.model import nodes as n
from rulelang.model.board import COMPASS
from rulelang.model.dice import Roll
from rulelang.model.phrases import _, game_name, join, join_list, verbatim, with_english
from rulelang.model.players import Player
from rulelang.model.position import Position, Stack
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Heading, Kind, Site, Sites, members
from rulelang.notation import move_writer
from rulelang.notation.move_list import MoveList

_PLURAL_VERBS = {"is": "are", "has": "have"}
_IRREGULAR_PLURALS = {"Goose": "Geese", "Man": "Men", "Mouse": "Mice", "Sheep": "Sheep"}
_MOST_LAYERS = 3  # of a stack that is described
_MOST_MEMBERS = 8  # of a set whose value is given


def join_few(words: Iterable[str], conjunction: str = "and", most: int = 6) -> str:
    """Words as a phrase of at most `most` parts, of which "3 more" may be the last."""
    parts = list(words)
    if len(parts) > most:
        parts[most - 1 :] = [_count_others(len(parts) - most + 1)]
    return join_list(parts, conjunction)


def list_moves(moves: MoveList, indices: Sequence[int], conjunction: str, most: int) -> str:
    """The texts of the first moves, and how many more there are."""
    texts = [verbatim(moves.text(index)) for index in indices[:most]]
    if len(indices) > most:
        texts.append(_count_others(len(indices) - most))
    return join_list(texts, conjunction)


def _count_others(count: int) -> str:
    return _.ngettext("{count} more", "{count} more", count)


def add_article(noun: str) -> str:
    if noun.partition(" ")[0] == "One":
        return f"a {noun}"
    is_letter = len(noun.partition(" ")[0]) == 1  # it is said by its name, as in "an X"
    return f"{'an' if noun[:1].lower() in ('aefhilmnorsx' if is_letter else 'aeiou') else 'a'} {noun}"


def _count(noun: str, number: int) -> str:
    """As "a White Man" or "3 White Men"."""
    if number == 1:
        return with_english(add_article(noun), noun)
    return with_english(
        _count_in_english(noun, number), _.pgettext("piece", "{count} {piece}", count=number, piece=noun)
    )


def _count_in_english(noun: str, number: int) -> str:
    for singular, plural in _IRREGULAR_PLURALS.items():
        if noun.endswith(singular):
            return f"{number} {noun.removesuffix(singular)}{plural}"
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{number} {noun[:-1]}ies"
    return f"{number} {noun}{'es' if noun.endswith(('s', 'x', 'ch', 'sh')) else 's'}"


def conjugate(player: str, verb: str) -> str:
    """A player's name and a singular verb, which a plural name changes: "Goats have"."""
    if not (_is_plural(player) or player in _IRREGULAR_PLURALS.values()):
        return f"{player} {verb}"
    return f"{player} {_PLURAL_VERBS.get(verb, verb.removesuffix('s'))}"


def agree(player: str, phrase: str) -> str:
    """A phrase that starts with a player's name and a singular verb, with that verb conjugated."""
    verb, rest = phrase.removeprefix(f"{player} ").split(" ", 1)
    return with_english(f"{conjugate(player, verb)} {rest}", phrase)


def name_owned(player: str, thing: str) -> str:
    """As "North's `houses`"."""
    phrase = _.pgettext("rule text", "{player}'s {thing}", player=game_name(player), thing=thing)
    return with_english(f"{possessive(player)} {thing}", phrase)


def possessive(player: str) -> str:
    return f"{player}'" if _is_plural(player) else f"{player}'s"


def _is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith(("ss", "us", "is"))


def is_call(node: n.Let | n.ByKind) -> bool:
    return node.span is not None and node.span.text.endswith(")")


def _name_sites(rules: Rules) -> dict[Site, str]:
    return {site: verbatim(name) for site, name in rules.board.names.items()}


class GameWords:
    """Its words are phrases, so a sentence that is made of them by `_` can be translated."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.sites = rules.derive(_name_sites)

    def cite(self, message: str, *places: n.Node | Span | None, is_dated: bool = False) -> Reason:
        """A message with its places in the rules. The first that has any text decides."""
        spans = [place.span if isinstance(place, n.BaseNode) else place for place in places]
        return Reason(str(message), tuple(filter(None, spans)) or (self.rules.turn_span,), is_dated, message)

    def name(self, node: n.Node | None) -> str:
        """A part of the rules, by its name if it has one. Any other is called by its text."""
        if isinstance(node, n.Named):
            return quote_name(node.call.text if node.call else self.rules.moves[node.move].name)
        if isinstance(node, n.Let | n.ByKind):
            return quote_name(node.span.text if node.span and is_call(node) else node.name)
        if node is None or node.span is None:
            return with_english("`turn`", _.pgettext("rule text", "the turn"))
        if isinstance(node, n.Choose | n.ChooseNumber | n.While):
            return quote_name(node.span.text.partition(":")[0])
        let = None if isinstance(node, n.Value) else self.rules.index.lets_by_body.get(node.span)
        return quote_name(let.name) if let and not let.parameters else gloss(node, node.span.text, self.name)

    def name_heading(self, heading: Heading) -> str:
        if heading < len(COMPASS):
            return name_direction(heading)
        for (across, along), leap in self.rules.board.leaps.items():
            if leap == heading:
                lengths = (along, "north" if along > 0 else "south"), (across, "east" if across > 0 else "west")
                return "a leap " + " ".join(f"{abs(length)} {way}" for length, way in lengths if length)
        tracks = {direction: game_name(name) for name, direction in self.rules.look.tracks.items()}
        if heading in tracks:
            return _.pgettext("route", "along {tracks}", tracks=tracks[heading])
        return (
            _.pgettext("route", "back along {tracks}", tracks=tracks[heading ^ 1])
            if heading ^ 1 in tracks
            else _.pgettext("route", "along a track")
        )

    def write_value(self, sort: n.Sort, value: int) -> str:
        """A number, a truth, or a set as "a1 | b2"."""
        if sort == "number":
            return verbatim(str(value))
        if sort == "condition":
            return _.pgettext("value", "true") if value else _.pgettext("value", "false")
        name = self.sites.__getitem__ if sort == "sites" else self.name_heading
        names = list(dict.fromkeys(map(name, members(value))))
        if len(names) > _MOST_MEMBERS:
            names[_MOST_MEMBERS - 1 :] = [_count_others(len(names) - _MOST_MEMBERS + 1)]
        return join(" | ", *names) or _.pgettext("value", "nothing")

    def describe_endless(self, loop: n.While) -> str:
        return f"{self.name(loop)} is still going after {limits.ROUNDS:,} rounds"

    def describe_roll(self, roll: Roll) -> str:
        numbers = [verbatim(str(number)) for number in roll if number != NONE]
        return _.ngettext(
            "the die shows {numbers}", "the dice show {numbers}", len(numbers), numbers=join_list(numbers)
        )

    def describe_overflow(self, site: Site, height: int) -> str:
        return _(
            "{site} would hold {height} pieces, and a stack holds at most {most}",
            site=self.sites[site],
            height=height,
            most=limits.STACK,
        )

    def list_sites(self, sites: Sites, conjunction: str = "and") -> str:
        return join_few(map(verbatim, self.rules.board.named(sites)), conjunction)

    def list_kinds(self, kinds: Iterable[Kind], conjunction: str = "and") -> str:
        """As "a Rook or an Elephant"."""
        return join_few(map(self.name_kind, kinds), conjunction)

    def name_kind(self, kind: Kind) -> str:
        """As "a Rook"."""
        return self.count_kind(kind, 1)

    def count_kind(self, kind: Kind, number: int) -> str:
        return _count(game_name(self.rules.kinds[kind].name), number)

    def name_stack(self, stack: Stack) -> str:
        """From the top down, as "4 Seeds" or "a White Man on 2 Black Men"."""
        layers = [(piece, len(list(alike))) for piece, alike in groupby(reversed(stack))]
        shown = layers if len(layers) <= _MOST_LAYERS else layers[: _MOST_LAYERS - 1]
        names = [_count(self.name_piece(*piece), number) for piece, number in shown]
        if rest := sum(number for _, number in layers[len(shown) :]):
            names.append(_.ngettext("{count} more piece", "{count} more pieces", rest))
        return reduce(lambda upper, lower: _("{upper} on {lower}", upper=upper, lower=lower), names) if names else ""

    def name_piece(self, owner: Player, kind: Kind) -> str:
        """A piece as "White Man" or "Attackers' Man", or as "Goat" for the player Goats."""
        name = self.rules.kinds[kind].name
        player = self.rules.owner_name(owner)
        plurals = {f"{name}s", f"{name}es", f"{name[:-1]}ies", f"{name[:-1]}ves", name.replace("oo", "ee")}
        if player is None or plurals.intersection(self.rules.players) == {player}:
            return game_name(name)
        phrase = _.pgettext("piece", "{player} {kind}", player=game_name(player), kind=game_name(name))
        return with_english(f"{possessive(player)} {name}", phrase) if _is_plural(player) else phrase

    def name_piece_on(self, site: Site, position: Position) -> str:
        return self.name_piece(position.owner_at(site), position.kind_at(site))

    def name_occupant(self, site: Site, position: Position) -> str:
        """The piece on a site together with its place, or the site alone."""
        name = self.sites[site]
        if not position.pieces >> site & 1:
            return name
        return _("the {piece} on {site}", piece=self.name_piece_on(site, position), site=name)

    def describe_content(self, site: Site, way: Way) -> str:
        """What is on a site, to follow its name."""
        if way.blocked >> site & 1:
            return _("holds a piece that this move has captured, which stays there until the move ends")
        if way.position.pieces >> site & 1:
            return _.pgettext("site", "holds {pieces}", pieces=self.name_stack(way.position.stack_at(site)))
        return _.pgettext("site", "is empty")

    def write_move(self, way: Way) -> str:
        """The text of a move, or of as much of one as the way has done."""
        return verbatim(move_writer.write_script(self.rules, finish_move(way).script))
