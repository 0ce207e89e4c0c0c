"""The warnings of every load: names that are never used, or that hide a predefined one."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import count

from rulelang import limits
from rulelang.check.fixes import rename_declaration
from rulelang.check.report import Reporter
from rulelang.check.typecheck import predefined
from rulelang.check.usage import Usage
from rulelang.errors import Advice
from rulelang.model.symbols import Symbol
from rulelang.syntax import tree as t
from rulelang.text import did_you_mean, quote

_HOW_TO_USE = {
    "move": "offer it in `turn`, or delete it",
    "piece": "put it in a `setup`, or delete it",
    "arc": "a named arc is open only under `via`: use it so, or take away its name",
    "track": "use it as a direction, or take away its name",
    "die": "use it as a number, as in `way -> anywhere{die - 1} -> empty`, or delete it",
    "word option": "test it with `if`, or delete it",
}


def warn_of_unused_names(files: Sequence[t.File], usage: Usage, report: Reporter) -> None:
    """Only the game's own file is warned of."""
    symbols = usage.index.symbols
    own = [symbol for symbol in symbols if symbol.span.source == files[0].source]
    inherited = dict.fromkeys(symbol.name for symbol in symbols[len(own) :])
    declared = inherited | dict.fromkeys(symbol.name for symbol in own)
    # A name that is mentioned but never declared is the likeliest to have been meant.
    undeclared = sorted(usage.mentioned.keys() - predefined.NAMES - declared.keys() - usage.bound)
    used = [name for name in declared if name in usage.mentioned]
    is_whole = all(file.whole for file in files)
    rules_compared = count()
    for symbol in own:
        if report.has_enough_warnings:
            return
        name = symbol.name
        sort = "name" if symbol.sort == "let" else symbol.sort
        if name in predefined.FIRST_NAMES and sort not in ("word option", "arc"):
            report.warn(
                "hides-predefined-name",
                symbol.name_span,
                f"this {sort} hides the predefined name {quote(name)}",
                "choose another name, unless that is meant",
            )
        if name in inherited or symbol.replaces or symbol.uses or not is_whole:
            continue
        if sort == "rule" and next(rules_compared) > limits.DIAGNOSTICS:
            continue  # comparing all with all would take too long
        meant = did_you_mean(name, undeclared + sorted(usage.tested) if "option" in sort else undeclared)
        if not meant and sort != "player":
            meant = _advise_replacing(symbol, inherited)
        subject = f"the {sort} {quote(name)}"
        if sort not in ("player", "rule"):  # these need no use, and can only be suspected of a slip
            advice = meant or did_you_mean(name, used) or _HOW_TO_USE.get(sort, "use it, or delete it")
            if name == "players" and sort == "option":
                advice = "an option sets the players only through blocks such as `if players < 4 { drop Yellow }`"
            report.warn("unused-name", symbol.name_span, f"{subject} is never used", advice)
        elif meant:
            report.warn("maybe-misspelt", symbol.name_span, f"{subject} may be misspelt", meant)


def _advise_replacing(symbol: Symbol, inherited: Iterable[str]) -> Advice:
    meant = did_you_mean(symbol.name, inherited)
    remark = " To replace it, write `replace` first" if meant and symbol.sort not in ("piece", "rule") else ""
    ways = (False,) if symbol.sort in ("piece", "arc", "track") else (False, True)  # a new piece's member needs no word
    remedies = [rename_declaration(symbol.span, symbol.name_span, word, way) for word in meant.words for way in ways]
    return Advice(meant + remark, remedies=remedies)
