"""Code without branches for actions that have one way or none. A promotion, say, costs a few instructions."""

from __future__ import annotations

from typing import TypeAlias, assert_never, get_args

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.sites import NONE
from rulelang.native.codegen import verbs
from rulelang.native.codegen.attribution import attributed
from rulelang.native.codegen.emitter import Emitter
from rulelang.native.codegen.proofs.bounds import most_ways
from rulelang.native.codegen.proofs.predicates import COSTLY
from rulelang.native.codegen.stacked import stacks
from rulelang.native.codegen.way import ABSENT, ZERO, IrScope, IrWay
from rulelang.native.llvm.values import FALSE, TRUE, Value, constant

_Looping: TypeAlias = n.Chain | n.Repeat | n.Each | n.While | n.Every
_Choosing: TypeAlias = n.Either | n.Most | n.Choose | n.ChooseNumber | n.OnOne | n.Raise
_Branching: TypeAlias = _Looping | _Choosing | n.By | n.Release | n.Travel | n.Go | n.Place


def is_branch_free(out: Emitter, node: n.Action, way: IrWay) -> bool:
    """Does `emit_change` suit this action? It does the parts whether they apply or not, so they must be cheap."""
    branching = (*get_args(_Branching), *[n.OnEvery, n.Put, n.PutUnder] * out.rules.has_stacks)
    return not out.effects.contains(node, *COSTLY, *branching) and never_forks(out, node, way)


def never_forks(out: Emitter, node: n.Action, way: IrWay) -> bool:
    """Does the action lead from this way to at most one?"""
    return most_ways(out.rules, node, has_mover=_has_mover(way)) <= 1


def _has_mover(way: IrWay) -> bool:
    return way.state.known not in (None, ABSENT)


@attributed
def emit_change(out: Emitter, node: n.Action, way: IrWay, scope: IrScope) -> tuple[Value, IrWay]:
    """Whether an `Edit` or a branch-free action has a way, and that way."""
    match node:
        case n.Named():
            return emit_change(out, node.body, enter_named(out, node, way, scope), scope)
        case n.ByKind():
            possible = FALSE
            result = way
            for kind, version in enumerate(node.versions):
                applies = way.alive & way.kind.equals(kind)
                if version and applies.known != 0:
                    done, after = emit_change(out, version, way._replace(kind=constant(kind)), scope)
                    result = after if possible.known == 0 else after.if_else(applies, result)
                    possible |= applies & done
            return possible, result
        case n.Then():
            possible = TRUE
            for part in node.parts:
                done, way = emit_change(out, part, way, scope)
                possible &= done
            return possible, way
        case n.Else():
            possible, result = emit_change(out, node.parts[-1], way, scope)
            for part in reversed(node.parts[:-1]):
                done, after = emit_change(out, part, way, scope)
                possible |= done
                result = after.if_else(done, result)
            return possible, result
        case n.With():
            return emit_change(out, node.body, way, scope.bind(node.slot, out.value(node.value, way, scope)))
        case n.TheirAction():
            (other,) = out.seating.others(scope.view)
            return emit_change(out, node.action, way, scope._replace(view=other))
        case n.Require():
            return out.value(node.condition, way, scope), way
        case n.OnEvery():
            sites = verbs.keep_targets(out, node.verb, out.value(node.sites, way, scope), way, top=node.top)
            return sites.is_nonzero(), verbs.act(out, node.verb, sites, way, scope, node, top=node.top)
        case n.Become():
            (kind,) = node.kinds
            is_neutral = way.owner.equals(out.position.neutral_owner)
            fits = is_neutral if out.rules.kinds[kind].neutral else ~is_neutral
            return way.alive & fits, out.position.change_kind(way, kind)
        case n.SetMark():
            return TRUE, out.position.set_mark(way, node.mark, out.value(node.sites, way, scope))
        case n.SetCounter():
            number = out.value(node.number, way, scope)
            in_range = (number >= 0) & (number <= limits.NUMBER)
            return in_range, out.position.set_counter(way, node.counter, scope.view, number)
        case n.Keep():
            return out.position.keep_victims(way, scope.view)
        case n.Put():
            return stacks.emit_put(out, node, way, scope)
        case n.PutUnder():
            return stacks.emit_put_under(out, way)
        case n.Carry():
            return stacks.emit_carry(out, node, way, scope)
        case n.Pass():
            return TRUE, way._replace(label=ZERO) if out.keeps_script(scope) else way
        case n.Again():
            return TRUE, way._replace(again=TRUE)
        case _ if isinstance(node, _Branching):
            raise AssertionError(f"{node} needs branches")
    assert_never(node)


def enter_named(out: Emitter, node: n.Named, way: IrWay, scope: IrScope) -> IrWay:
    """The way once it has begun a named move."""
    if scope.trying:
        return way
    if node.labels and out.keeps_script(scope):
        is_first = way.state.equals(ABSENT) & way.label.equals(NONE)
        way = way._replace(label=is_first.select(constant(node.move + 1), way.label))
    return way._replace(used=way.used | 1 << node.move & out.detail.named)
