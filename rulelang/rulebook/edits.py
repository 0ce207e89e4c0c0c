"""Instructions that place, sow, mark and count. Some of them the checker has rewritten as several nodes."""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.model import nodes as n
from rulelang.rulebook.clauses import Clause
from rulelang.rulebook.nouns import EMPTY, intersect, say_every, say_one
from rulelang.rulebook.numbers import name_counter
from rulelang.rulebook.scope import Scope
from rulelang.rulebook.sets import describe_pieces


def is_idiom(node: n.Action, scope: Scope) -> bool:
    """Is this row of actions said as one?"""
    return bool(_find_reserve_placing(node, scope) or _find_sowing(node))


def describe_idiom(node: n.Action, scope: Scope) -> Clause | None:
    """A sowing, or a placing with a choice of kinds or from the reserve."""
    choices = node.parts if isinstance(node, n.Either) else (node,)
    plain = [choice for choice in choices if isinstance(choice, n.Place)]
    reserved = [place for choice in choices if (place := _find_reserve_placing(choice, scope))]
    for places in plain, reserved:
        if len(places) == len(choices) and len({(place.sites, place.onto) for place in places}) == 1:
            return describe_placing(places, scope, is_from_reserve=places is reserved)
    return describe_sowing(node, scope)


# ---- Placing


def _find_reserve_placing(node: n.Action, scope: Scope) -> n.Place | None:
    """No rule file can set a reserve's counter, so only `place ... from reserve` has this form."""
    match node:
        case n.Then(parts=(n.Require(), n.Place() as place, n.SetCounter(counter))):
            return None if scope.rules.counters[counter].reserve is None else place
    return None


def describe_placing(places: Sequence[n.Place], scope: Scope, *, is_from_reserve: bool) -> Clause:
    _ = scope.catalogue
    kinds = tuple(place.kind for place in places)
    target = say_landing(places[0], scope)
    if is_from_reserve:
        is_any = len(kinds) > 1 and set(kinds) == set(scope.rules.reserves)
        piece = say_one(describe_pieces("any", None if is_any else kinds, scope), _)
        return Clause(_("place {piece} from your reserve on {target}", piece=piece, target=target))
    is_owned = not any(scope.rules.kinds[kind].neutral for kind in kinds)
    piece = say_one(describe_pieces("own" if is_owned else "any", kinds, scope), _)
    return Clause(_("place {piece} on {target}", piece=piece, target=target))


def say_landing(node: n.Place | n.Go, scope: Scope) -> str:
    _ = scope.catalogue
    noun = scope.noun(node.sites)
    if node.onto:
        return _("{target} (on top of anything that is there)", target=say_one(noun, _))
    if noun.single:
        return _("{space} (which must be empty)", space=noun.single.space)
    return say_one(intersect(noun, EMPTY, _), _)


def describe_put(node: n.Put, scope: Scope) -> Clause:
    _ = scope.catalogue
    views = scope.evaluate(node.sites)
    noun = scope.noun(node.sites)
    is_one = noun.single or (views and all(sites.bit_count() == 1 for sites in views))
    space = say_one(noun if is_one else scope.noun(n.Extreme("first", node.sites)), _)
    text = _("put the pieces just captured (at least one) on {space}", space=space)
    is_all_neutral = all(kind.neutral for kind in scope.rules.kinds)
    if n.Reads.VIEW in scope.draft.effects.reads(node.sites) and not is_all_neutral:
        text = _("{action}, read as if you were each piece's owner", action=text)
    return Clause(text)


# ---- Sowing


def _find_sowing(node: n.Action) -> tuple[n.Path, n.Value] | None:
    """The way and the holes of a `sow`. Its nodes all have the span of the call, as no written ones do."""
    match node:
        case n.Then(parts=(n.Carry() as carry, n.Travel(n.Join(parts=(way, _, n.Onto(holes)))), n.While() as rest)):
            return (way, holes) if carry.span == rest.span else None
    return None


def describe_sowing(node: n.Action, scope: Scope) -> Clause | None:
    _ = scope.catalogue
    found = _find_sowing(node.body if isinstance(node, n.With) else node)
    if found is None:
        return None
    way, holes = found
    if isinstance(node, n.With):
        is_named_for_holes = isinstance(holes, n.Variable) and holes.slot == node.slot
        if not is_named_for_holes or node.slot in scope.draft.effects.variables(way):
            return None
        holes = node.value
    if isinstance(way, n.Face):
        heading = scope.directions(way.directions, is_for_step=True)
    else:
        heading = _("(before each step: {route})", route=scope.route(way).flatten())
    return Clause(
        _(
            "pick up the moving piece's whole stack and sow it {way}, bottom piece first, dropping one on {holes} "
            "in turn (the moving piece is the last to be dropped)",
            way=heading,
            holes=say_every(scope.noun(holes), _),
        )
    )


# ---- Marks and counters


def describe_marking(node: n.SetMark, scope: Scope) -> Clause:
    _ = scope.catalogue
    mark = scope.rules.marks[node.mark]
    name = scope.quote_name(mark.name)

    def say(sites: n.Value) -> str:
        noun = scope.noun(sites)
        return say_every(noun if mark.on_sites else noun.as_pieces(), _)

    match node.sites:
        case n.SiteSet(0):
            return Clause(_("clear all the marks {name}", name=name))
        case n.Union(parts=(n.Marked(node.mark), added)):
            return Clause(_("put the mark {name} on {things}", name=name, things=say(added)))
        case n.Difference(n.Marked(node.mark), cleared):
            return Clause(_("take the mark {name} off {things}", name=name, things=say(cleared)))
    return Clause(_("put the mark {name} on {things}, and on nothing else", name=name, things=say(node.sites)))


def describe_counting(node: n.SetCounter, scope: Scope) -> Clause:
    _ = scope.catalogue
    counter = name_counter(node.counter, scope)
    match node.number:
        case n.Arithmetic("+", n.Counter(node.counter), amount):
            return Clause(_("add {number} to {counter}", number=scope.number(amount).enclose(), counter=counter))
        case n.Arithmetic("-", n.Counter(node.counter), amount):
            return Clause(_("subtract {number} from {counter}", number=scope.number(amount).enclose(), counter=counter))
    return Clause(_("set {counter} to {number}", counter=counter, number=scope.number(node.number).enclose()))
