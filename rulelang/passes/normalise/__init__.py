"""Rewrites a game's nodes into the one form from which code is generated. The game stays the same.

So do its moves' texts, the named moves that each runs, its packed positions and its traits. The form is for speed:
a rewrite is left undone where it would make a tree too large or too deep, or would drop the last node of a class
that a trait asks about, and rewriting stops after a fixed amount of work. So code must be right for any tree without
`Let`, and need be fast only for this form.

Everywhere:

- There is no `Let`, and no `With` or `SaveIt` whose value could be written in place of its variable.
- Subtrees that say the same in this form are one node, so `is` compares them. A node keeps the span of the first
  text from which it was made.
- `Then`, `Either`, `Else`, `Join`, `EitherPath`, `ElsePath`, `Union`, `And` and `Or` have no part of their own
  class, and at least two parts. Only `Then(())` has fewer. `Named` stays.
- Operands that commute are in one order, the cheap ones first, and none is there twice.

Values:

- A constant is a `SiteSet`, a `DirectionSet`, an `Integer`, `0 = 0` or `0 != 0`, or a `PerPlayer` of those.
- A row of `in`, `except`, `where` and `can` is built up from the left: cheap sets, one constant, what is cheap to
  leave out, costly sets, what is costly to leave out, and then each `where` and `can`. But `it` or `mover` is the
  left operand of the whole, as in `Intersection(Mover, rest)`.
- A `where` has one condition, which is no `And`. What a set can say is a set: `X where it in Y` is `X in Y`, and
  `X where (PATH from it)` is `X can PATH`. A comparison that reads only where `it` or the mover is, such as
  `rank(mover) = 8`, asks whether that is in a constant.
- `Not` is never round `Not`, `And`, `Or` or `Compare`. An `Integer` is on the right of a comparison, which is then
  no `<` or `>`. `count(X) > 0` is `Some(X)`, and `max(N over X) >= 3` is `Some(X where N >= 3)`.
- With two players, `Their` is only round what has no other spelling: a counter, `stuck`, an attribute, and a `can`
  or `from` that tries an action or flips. `their (own can any -> own)` is `enemy can any -> enemy`.

Paths:

- Alternatives share what they begin and end with, and those that only turn, or only step, are one `Face` or `Step`.
- Rounds that follow each other are one `RepeatPath`: `empty -> empty*` is `empty+`. A few rounds that are certain
  are written out: `own{3}` is three steps, and `own{2..}` is `own -> own+`.
- A `Face` before a step has only headings that some link has.
- `EndsIn` is round the last part alone, and a last step is narrowed in its stead.

Actions:

- A `Require` has no `And`, and guards that all alternatives share stand before them. `Require(0 != 0)` has no way.
- Travels that are alternatives are merged as paths are, and no `Travel` has an `EitherPath` as its whole path.
  Nor do two alternatives differ only in the sites of a `Place`, `Go` or `OnOne`, or in the action of a `By`.
- A travel along `p else q` is an `Else` of travels, if it can land wherever `p` ends.
- A travel's count or direction `if(c, 2, 1)` is two guarded travels, and `mover.range` in a piece's move is a number.
- A turn's `a by own Man` is a `ByKind`, and two of those are one. If all its versions repeat captures alike, the
  `Chain` or `Repeat` is round it.
- A travel that may end `onto` some sites does so on the empty ones too: `empty | onto own` is `onto (empty | own)`.
- `most taken of a`, where no way captures twice, is the captures of `a`, or else its other ways.
- `a then a*` is `a+`. A repeated quiet travel is one travel, in a game in which its landings cannot show.
- A `with` or a `choose` is round only the steps that need it. A `choose` is gone if its cases are fixed, and merge,
  need no loop or begin with a travel. So it is if a step can choose in its stead: `choose s in X: place Man on s` is
  `place Man on X`.
- A turn's placement that an `every` or a `can` of the new piece follows is only on sites from which that has a match.
- No `forbid` is an `Or`, and the cheap ones come first.
"""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from rulelang.model import nodes as n
from rulelang.model.rules import Forbid, Rules
from rulelang.passes.normalise import actions, openings, paths, values, variables
from rulelang.passes.normalise.form import Form, flatten

_Node = TypeVar("_Node", n.Value, n.Path, n.Action)


def normalise(rules: Rules) -> Rules:
    """The same game, with every node that bears on play in normal form."""
    return rules if rules.as_written else rules.derive(_normalise_rules)


def normalise_but_choices(rules: Rules) -> Rules:
    """As `normalise`, but each `choose` stays as it is, so that code can tell what it gave."""
    if not (rules.uses(n.Choose) or rules.uses(n.ChooseNumber)):
        return normalise(rules)
    form = Form(rules, _simplify_but_choices)
    return _rewrite_rules(rules, form, form.of(rules.turn))


def normalise_node(rules: Rules, node: _Node) -> _Node:
    """The normal form of a new node. It is one of the normalised game's own nodes if that says the same."""
    return (rules.as_written or rules).derive(_start_form).of(node)


def substitute(rules: Rules, body: n.Action, slot: n.Slot, constant: n.Value) -> n.Action | None:
    """The normal form of a body with a constant in place of a variable, unless a change of view forbids that."""
    form = (rules.as_written or rules).derive(_start_form)
    return variables.substitute(form, body, slot, form.of(constant))


def _start_form(rules: Rules) -> Form:
    return Form(rules, _simplify)


def _simplify(form: Form, node: n.Node) -> n.Node:
    if isinstance(node, n.Value):
        return values.simplify(form, node)
    return paths.simplify(form, node) if isinstance(node, n.Path) else actions.simplify(form, node)


def _simplify_but_choices(form: Form, node: n.Node) -> n.Node:
    return node if isinstance(node, n.Choose | n.ChooseNumber) else _simplify(form, node)


def _normalise_rules(rules: Rules) -> Rules:
    form = rules.derive(_start_form)
    return _rewrite_rules(rules, form, openings.simplify_turn(form, form.of(rules.turn)))


def _rewrite_rules(rules: Rules, form: Form, turn: n.Action) -> Rules:
    return replace(
        rules,
        turn=turn,
        rules=tuple(map(form.of, rules.rules)),
        forbids=_split_forbids(form, rules.forbids),
        history_forbids=tuple(replace(each, condition=form.of(each.condition)) for each in rules.history_forbids),
        facts=tuple(map(form.of, rules.facts)),
        endings=tuple(replace(each, condition=form.of(each.condition)) for each in rules.endings),
        dice=tuple(replace(each, condition=each.condition and form.of(each.condition)) for each in rules.dice),
        as_written=rules,
    )


def _split_forbids(form: Form, forbids: tuple[Forbid, ...]) -> tuple[Forbid, ...]:
    """It does not matter which of them strikes a way out."""
    parts = {part: each for each in reversed(forbids) for part in flatten(n.Or, [form.of(each.condition)])}
    return tuple(replace(parts[part], condition=part) for part in form.in_order(parts) if form.known(part) != 0)
