"""Small phrases that many sentences share. A *claim* is one that follows its subject, such as "is not in `lake`"."""

from __future__ import annotations

from rulelang.model.phrases import _, join, or_plainer


def say_is(name: str, *, holds: bool) -> str:
    return _.pgettext("site", "is {name}", name=name) if holds else _.pgettext("site", "is not {name}", name=name)


def say_in(name: str, *, holds: bool) -> str:
    return _.pgettext("site", "is in {name}", name=name) if holds else _.pgettext("site", "is not in {name}", name=name)


def relate(operator: str, holds: bool, bound: str | int) -> str:
    """The claim that a comparison makes of a number, when it holds or when it fails."""
    match operator, holds:
        case ("=", True) | ("!=", False):
            return _.pgettext("number", "is {bound}", bound=bound)
        case ("=", False) | ("!=", True):
            return _.pgettext("number", "is not {bound}", bound=bound)
        case ("<", True) | (">=", False):
            return _.pgettext("number", "is below {bound}", bound=bound)
        case (">", True) | ("<=", False):
            return _.pgettext("number", "is above {bound}", bound=bound)
        case "<", False:
            return _.pgettext("number", "is not below {bound}", bound=bound)
        case ">", False:
            return _.pgettext("number", "is not above {bound}", bound=bound)
        case "<=", True:
            return _.pgettext("number", "is at most {bound}", bound=bound)
    return _.pgettext("number", "is at least {bound}", bound=bound)


def add_which(fact: str, claim: str) -> str:
    return _("{fact}, which {claim}", fact=fact, claim=claim)


def add_detail(fact: str, detail: str) -> str:
    """The fact is true without its detail, which is left out where it cannot be translated."""
    return or_plainer(join(": ", fact, detail), fact) if detail else fact


def add_cause(fact: str, cause: str) -> str:
    """The same for a cause."""
    return or_plainer(_("{fact}, as {cause}", fact=fact, cause=cause), fact)
