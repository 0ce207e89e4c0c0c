"""Directions, as words that say how a piece goes: `diagonally`, `straight forward`."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulelang.catalogues import N_
from rulelang.model import nodes as n
from rulelang.model.board import COMPASS, Place
from rulelang.model.rules import Rules
from rulelang.model.sites import Heading, Headings, members, set_of
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.scope import Definition, Note, Scope

COMPASS_WORDS = (
    N_("northwards"), N_("north-eastwards"), N_("eastwards"), N_("south-eastwards"),
    N_("southwards"), N_("south-westwards"), N_("westwards"), N_("north-westwards"),
)  # fmt: skip
FACINGS = {2: (0, 4), 4: (0, 2, 4, 6)}  # what the rulebook calls forward, by the number of players
ORTHOGONAL = set_of((0, 2, 4, 6))
DIAGONAL = set_of((1, 3, 5, 7))

_TURNS = (
    N_("straight on"),
    N_("after a slight turn to the right"),
    N_("after a right-angled turn to the right"),
    N_("after a sharp turn to the right"),
    N_("back the way it came"),
    N_("after a sharp turn to the left"),
    N_("after a right-angled turn to the left"),
    N_("after a slight turn to the left"),
)
_TURNS_TO_EITHER_SIDE = {
    (1, 7): N_("after a slight turn to either side"),
    (2, 6): N_("after a right-angled turn to either side"),
    (3, 5): N_("after a sharp turn to either side"),
}
_FROM_FORWARD = {  # by eighths of a turn. Of two that mean the same on a board, the earlier is said
    (0,): N_("straight forward"),
    (4,): N_("straight backward"),
    (1, 7): N_("diagonally forward"),
    (3, 5): N_("diagonally backward"),
    (2, 6): N_("sideways"),
    (0, 1, 7): N_("forward (straight or diagonally)"),
    (3, 4, 5): N_("backward (straight or diagonally)"),
}


class _Word(NamedTuple):
    text: str
    views: tuple[Headings, ...]
    note: Note | None = None


def describe_directions(node: n.Value, scope: Scope, is_for_step: bool) -> str:
    _ = scope.catalogue
    if views := scope.evaluate(node):
        return _name_personal(node, scope) or _describe_fixed(views, scope, is_for_step)

    def describe(part: n.Value) -> str:
        text = describe_directions(part, scope, is_for_step)
        is_plain = isinstance(n.unwrap_lets(part), n.Relative | n.Variable) or scope.evaluate(part)
        return text if is_plain else f"({text})"

    match node:
        case n.Let():
            return describe_directions(node.body, scope, is_for_step)
        case n.DirectionSet():
            return _describe_fixed((node.headings,) * len(scope.rules.players), scope, is_for_step)
        case n.Relative():
            return _(_TURNS[node.eighths])
        case n.Variable():
            return _("in direction {letter}", letter=scope.letter(node.slot))
        case n.Union():
            turns = tuple(sorted(part.eighths if isinstance(part, n.Relative) else -1 for part in node.parts))
            if turns in _TURNS_TO_EITHER_SIDE:
                return _(_TURNS_TO_EITHER_SIDE[turns[0], turns[1]])
            return _.join_any(map(describe, node.parts))
        case n.Intersection():
            return _("{first} and at the same time {second}", first=describe(node.left), second=describe(node.right))
        case n.Difference():
            return _("{first} (but not {second})", first=describe(node.left), second=describe(node.right))
        case n.If():
            test = scope.condition(node.condition).flatten()
            return _(
                "({then} if {test}; otherwise {other})",
                then=describe(node.then),
                test=test,
                other=describe(node.otherwise),
            )
        case n.PerPlayer():
            return scope.say_by_player([describe(value) for value in scope.split_by_player(node)])
        case n.Their() if scope.is_duel:
            return describe_directions(node.value, scope.turn_round(), is_for_step)
        case n.Their():
            return _("({value}, for any opponent in your place)", value=describe(node.value))
    raise AssertionError(f"{type(node).__name__} is no set of directions")


def find_linked_headings(rules: Rules) -> Headings:
    """Those in which some site has a link."""
    return set_of(heading for links in rules.board.links.values() for heading in links)


def describe_leaps(node: n.Value, scope: Scope) -> str | None:
    """How far the leaps go, if all these directions are leaps."""
    views = scope.evaluate(node)
    if not views or not all(views) or any(headings & scope.rules.board.any for headings in views):
        return None
    return scope.say_by_player([_describe_offsets(headings, scope) for headings in views])


def _name_personal(node: n.Value, scope: Scope) -> str | None:
    """A `let` that gives each player directions of their own is defined once, if they have no short name."""
    _ = scope.catalogue
    if not isinstance(node, n.Let) or not isinstance(node.body, n.PerPlayer):
        return None
    if scope.is_theirs or scope.draft.lets.get(node.name) is not False:
        return None
    views = scope.evaluate(node) or ()
    if len(set(views)) < 2 or not any(_cover(views, list(_list_words(scope)), -1)[1]):
        return None
    pairs = zip(scope.rules.players, views, strict=True)
    cases = (f"{scope.name(player)}: {_describe_fixed((each,) * len(views), scope, False)}" for player, each in pairs)
    label = scope.draft.define(Definition("term", node.name, scope.name(node.name), Clause("; ".join(cases))))
    return _("in your direction {name}", name=scope.quote(label))


def _cover(views: Sequence[Headings], words: list[_Word], mask: Headings) -> tuple[list[_Word], list[Headings]]:
    """The widest words that the directions include, and what is left in each view."""
    left = [headings & mask for headings in views]
    used = []
    for word in sorted(words, key=lambda word: -(word.views[0] & mask).bit_count()):
        parts = [headings & mask for headings in word.views]
        if all(part and not part & ~whole for part, whole in zip(parts, left, strict=True)):
            left = [whole & ~part for part, whole in zip(parts, left, strict=True)]
            used.append(word)
    return used, left


def _describe_fixed(views: tuple[Headings, ...], scope: Scope, is_for_step: bool) -> str:
    _ = scope.catalogue
    board = scope.rules.board
    mask = board.any & (scope.rules.derive(find_linked_headings) if is_for_step else -1)
    words = list(_list_words(scope))
    used, left = _cover(views, words, mask)
    if any(left):
        used, left = _cover(views, [word for word in words if word.note is None], mask)
    scope.draft.notes.update(word.note for word in used if word.note)
    # Those with `forward` in them come first, so that it is not read as part of the others too.
    texts = [word.text for word in sorted(used, key=lambda word: word.note is None)]
    if any(left):
        texts.append(scope.say_by_player([_list_headings(headings, scope) for headings in left]))
    leaps = [headings & ~board.any for headings in views]
    if any(leaps):
        scope.note(Note.LEAP)
        offsets = scope.say_by_player([_describe_offsets(headings, scope) for headings in leaps])
        texts.append(_("by a leap ({offsets})", offsets=offsets))
    if len(texts) > 1:
        return _("{first}, or {last}", first=", ".join(texts[:-1]), last=texts[-1])
    return texts[0] if texts else _("in no direction")


def _list_words(scope: Scope) -> Iterator[_Word]:
    _ = scope.catalogue
    rules = scope.rules
    count = len(rules.players)
    if not rules.board.hexagon_headings:
        yield _Word(_("horizontally or vertically"), (ORTHOGONAL,) * count)
        yield _Word(_("diagonally"), (DIAGONAL,) * count)
        yield _Word(_("vertically"), (set_of((0, 4)),) * count)
        for turns, text in _FROM_FORWARD.items() if count in FACINGS else ():
            views = tuple(set_of((facing + turn) % len(COMPASS) for turn in turns) for facing in FACINGS[count])
            yield _Word(_(text), views, Note.FORWARD)
    for heading in rules.look.tracks.values():
        yield _Word(say_heading(heading, scope), (1 << heading,) * count)
    yield _Word(_("in any direction"), (rules.board.any,) * count)


def _list_headings(headings: Headings, scope: Scope) -> str:
    _ = scope.catalogue
    if headings & (ORTHOGONAL | DIAGONAL):
        scope.note(Note.COMPASS)
    return _.join_any(say_heading(heading, scope) for heading in members(headings)) or _("in no direction")


def name_track(heading: Heading, scope: Scope) -> str:
    """A track has two headings, of which the even one follows the order of its sites."""
    names = [name for name, each in scope.rules.look.tracks.items() if each == heading & ~1]
    return scope.quote_name(names[0]) if names else str((heading - len(COMPASS)) // 2 + 1)


def say_heading(heading: Heading, scope: Scope) -> str:
    _ = scope.catalogue
    if heading < len(COMPASS):
        return _(COMPASS_WORDS[heading])
    name = name_track(heading, scope)
    return _("backwards along track {name}", name=name) if heading & 1 else _("along track {name}", name=name)


def _describe_offsets(headings: Headings, scope: Scope) -> str:
    _ = scope.catalogue
    offsets = {offset for offset, heading in scope.rules.board.leaps.items() if headings >> heading & 1}
    texts = []
    while offsets:
        across, along = offset = max(offsets)
        images = {(x, y) for a, b in (offset, offset[::-1]) for x in (a, -a) for y in (b, -b)}
        if images <= offsets and not scope.rules.board.hexagon_headings:
            texts.append(_describe_symmetric(sorted((abs(across), abs(along))), scope))
            offsets -= images
        else:
            texts.append(_describe_offset(offset, scope))
            offsets.remove(offset)
    return _.join_any(texts) or _("in no direction")


def _describe_symmetric(lengths: Sequence[int], scope: Scope) -> str:
    _ = scope.catalogue
    aside, ahead = lengths
    spaces = _.ngettext("{count} space", "{count} spaces", ahead)
    if aside == ahead:
        return _("{spaces} diagonally", spaces=spaces)
    if not aside:
        return _("{spaces} horizontally or vertically", spaces=spaces)
    return _("{spaces} along a row or column and {aside} to either side", spaces=spaces, aside=aside)


def _describe_offset(offset: Place, scope: Scope) -> str:
    _ = scope.catalogue
    scope.note(Note.COMPASS)
    across, along = offset
    parts = [(along, 0 if along > 0 else 4), (across, 2 if across > 0 else 6)]
    return " + ".join(f"{abs(length)} {_(COMPASS_WORDS[heading])}" for length, heading in parts if length)
