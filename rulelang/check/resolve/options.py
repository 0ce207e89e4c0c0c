"""Options: their declarations, the user's choices, and the tests of `if`."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence

from rulelang import limits
from rulelang.arguments import to_integer
from rulelang.check.fixes import advise_replacing
from rulelang.check.report import Reporter
from rulelang.errors import OptionError, Span
from rulelang.model.nodes import OPERATORS
from rulelang.model.rules import Option
from rulelang.syntax import tree as t
from rulelang.text import clean, did_you_mean, listed, offer, quote, suggest

_TESTS_OF_AN_OPTION = 16  # in one `if`; any more only cost time

Settings = dict[str, str | int]


class Options:
    """The options of a game and its bases. Each has its default value until `choose` is called."""

    def __init__(self, files: Sequence[t.File], report: Reporter) -> None:
        self._report = report
        self.declarations: dict[str, t.Option] = {}
        self.declared: dict[str, Option] = {}
        self._fixed: dict[str, Span] = {}
        self._words: dict[str, dict[str, t.Word]] = {}  # also those of a replaced option, which its file may test
        for file in reversed(files):
            for declaration in file.declarations:
                if isinstance(declaration, t.Option):
                    self._declare(declaration)
                elif isinstance(declaration, t.DropOption):
                    self._fix(declaration)
        self.values = {name: option.default for name, option in self.declared.items()}
        self._tested = {
            (test.option.text, test.value.span.text)
            for file in files
            for block in file.declarations
            if isinstance(block, t.If)
            for test in block.tests
        }

    @property
    def open(self) -> dict[str, Option]:
        """Those that a user may set."""
        return {name: option for name, option in self.declared.items() if name not in self._fixed}

    def _declare(self, declaration: t.Option) -> None:
        name = declaration.name.text
        span = declaration.name.span
        earlier = self.declarations.get(name)
        if earlier is None:
            if declaration.replaces:
                self._report.error(
                    "nothing-to-replace",
                    span,
                    f"there is no option {quote(name)} to replace",
                    did_you_mean(name, self.declared) or "delete `replace`",
                )
        elif earlier.span.source == span.source:
            self._report.error(
                "duplicate-declaration",
                span,
                f"the option {quote(name)} is declared twice",
                "delete one",
                ("it is first declared here", earlier.name.span),
            )
        elif not declaration.replaces:
            self._report.error(
                "missing-replace",
                span,
                f"the option {quote(name)} is inherited",
                advise_replacing("write `replace` first, or choose another name", declaration),
                ("it is declared here", earlier.name.span),
            )
        self._fixed.pop(name, None)
        self.declarations[name] = declaration
        self.declared[name] = (self._read_number if declaration.default else self._read_words)(declaration)

    def _read_words(self, declaration: t.Option) -> Option:
        words: dict[str, t.Word] = {}
        for word in declaration.words:
            if words.setdefault(word.text, word) is not word:
                self._refuse_repeat(quote(word.text), word.span)
        self._words.setdefault(declaration.name.text, {}).update(words)
        return Option(declaration.name.text, tuple(words), next(iter(words)), declaration.random)

    def _read_number(self, declaration: t.Option) -> Option:
        assert declaration.default is not None
        if declaration.numbers:
            return self._read_listed(declaration)
        low, high = (bound.value for bound in declaration.bounds) if declaration.bounds else (0, limits.NUMBER)
        if not low <= (default := declaration.default.value) <= high:
            self._report.error(
                "out-of-range",
                declaration.default.span,
                f"the default {default} is not in the range {low}..{high}",
                "the form is `option size: 8 in 2..19`",
            )
        return Option(declaration.name.text, range(low, high + 1), default, declaration.random)

    def _read_listed(self, declaration: t.Option) -> Option:
        numbers: dict[int, t.Number] = {}
        for number in declaration.numbers:
            if numbers.setdefault(number.value, number) is not number:
                self._refuse_repeat(str(number.value), number.span)
        return Option(declaration.name.text, tuple(numbers), next(iter(numbers)), declaration.random)

    def _refuse_repeat(self, value: str, span: Span) -> None:
        self._report.error("duplicate-declaration", span, f"the value {value} is listed twice", "delete one")

    def _fix(self, declaration: t.DropOption) -> None:
        for name in declaration.names:
            if name.text in self.declared:
                self._fixed[name.text] = name.span
            else:
                self._report_unknown(name)

    def _report_unknown(self, name: t.Word) -> None:
        advice = did_you_mean(name.text, self.declared) or f"declare it: `option {name.text[:40]}: first, second`"
        self._report.error("unknown-option", name.span, f"there is no option {quote(name.text)}", advice)

    # ---- The user's choices

    def choose(self, choices: Mapping[str, object], title: str) -> None:
        """Set the values. An OptionError names the valid options or values."""
        chosen: set[str] = set()
        for written, value in choices.items():
            name = written if written in self.declared else _match_word(str(written), list(self.declared))
            if name is None:
                valid = f"its options are {listed(self.open, 'and', 40)}" if self.open else "it has no options"
                advice = did_you_mean(str(written), self.open)
                raise OptionError(f"{title} has no option {quote(str(written))}; {valid}{advice and '; ' + advice}")
            if name in self._fixed:
                raise OptionError(
                    f"{title} has no option {quote(name)}: {self._fixed[name]} drops it, "
                    f"which fixes it at {quote(str(self.values[name]))}"
                )
            if name in chosen:
                raise OptionError(f"the option {quote(name)} is given twice")
            chosen.add(name)
            self.values[name] = _read_value(self.declared[name], value)

    # ---- Tests

    def holds(self, test: t.Test) -> bool:
        """A faulty test is reported, and does not hold."""
        if not self._is_valid(test):
            self._report_bad_test(test)
            return False
        return self._passes(test, self.values[test.option.text])

    def _passes(self, test: t.Test, value: str | int) -> bool:
        if isinstance(value, str):
            return (value == test.value.span.text) == (test.operator == "=")
        return bool(OPERATORS[test.operator](value, self._bound(test)))

    def _bound(self, test: t.Test) -> int:
        return test.value.value if isinstance(test.value, t.Number) else int(self.values[test.value.text])

    def changes_for(self, tests: Sequence[t.Test], outcome: bool = True) -> Settings | None:
        """Changes of the open options that give all the tests this outcome, if any are found."""
        if not all(map(self._is_valid, tests)):
            return None
        changes: Settings = {}
        for name in dict.fromkeys(test.option.text for test in tests):
            own = [test for test in tests if test.option.text == name]
            present = self.values[name]
            candidates = (present, *self._candidate_values(name, own[:_TESTS_OF_AN_OPTION]))
            fitting = (value for value in candidates if all(self._passes(test, value) == outcome for test in own))
            if (value := next(fitting, None)) is None:
                return None
            if value != present:
                changes[name] = value
        return changes

    def never_pass(self, tests: Sequence[t.Test]) -> bool:
        """Whether the tests are valid, yet no values pass them all.

        A test that compares two options is taken to pass.
        """
        simple = [test for test in tests if not self._compares_options(test)]
        return all(map(self._is_valid, tests)) and self.changes_for(simple) is None

    def _compares_options(self, test: t.Test) -> bool:
        return isinstance(self.values.get(test.option.text), int) and not isinstance(test.value, t.Number)

    def _candidate_values(self, name: str, tests: Sequence[t.Test]) -> Sequence[str | int]:
        """A few values of an option, among which one passes the tests if any does."""
        values = () if name in self._fixed else self.declared[name].values
        if isinstance(values, range):
            near_bounds = [self._bound(test) + step for test in tests for step in (0, 1, -1)]
            return [*(value for value in near_bounds if value in values), values.start]
        if isinstance(self.values[name], int):
            return values
        tested = [test.value.span.text for test in tests if test.value.span.text in values]
        return [*tested, *values[: len(tests) + 1]]

    def _is_valid(self, test: t.Test) -> bool:
        value = self.values.get(test.option.text)
        written = test.value.span.text
        if isinstance(value, str):
            return test.operator in ("=", "!=") and written in self._words[test.option.text]
        return value is not None and (isinstance(test.value, t.Number) or isinstance(self.values.get(written), int))

    def _report_bad_test(self, test: t.Test) -> None:
        name = test.option.text
        written = test.value.span.text
        if name not in self.values:
            self._report_unknown(test.option)
        elif isinstance(self.values[name], int):
            self._report.error(
                "bad-option-test",
                test.value.span,
                f"{quote(name)} is a number, so it cannot be compared with {quote(written)}",
                "compare it with a number",
            )
        elif test.operator not in ("=", "!="):
            self._report.error(
                "bad-option-test",
                test.span,
                f"the values of {quote(name)} are words, with no order",
                "use `=` or `!=`",
            )
        else:
            words = self._words[name]
            self._report.error(
                "unknown-option-value",
                test.value.span,
                f"{quote(written)} is not a value of the option {quote(name)}",
                did_you_mean(written, words) or f"its values are {listed(words, 'and')}",
            )
            # The slip may as well be in the declaration.
            if untested := suggest(written, (word for word in words if (name, word) not in self._tested)):
                self._report.warn(
                    "maybe-misspelt",
                    words[untested].span,
                    f"no `if` tests the value {quote(untested)}",
                    offer(written),
                )


def _match_word(written: str, words: Sequence[str]) -> str | None:
    """The word that is meant: the same, or the only one that differs in letter case alone."""
    written = clean(written).strip()
    alike = [word for word in words if word.casefold() == written.casefold()]
    if len(alike) == 1:
        return alike[0]
    return written if written in alike else None


def _read_value(option: Option, given: object) -> str | int:
    if isinstance(option.default, int):
        if isinstance(given, str) and re.fullmatch(r"\+?[0-9]{1,9}", given.strip()):
            given = int(given)
        if (number := to_integer(given)) is not None and number in option.values:
            return number
        if isinstance(option.values, range):
            valid = f"a whole number from {option.values.start} to {option.values.stop - 1}"
        else:
            valid = listed(map(str, option.values), most=40)
    else:
        words = list(map(str, option.values))
        if isinstance(given, str) and (word := _match_word(given, words)):
            return word
        advice = did_you_mean(given, words) if isinstance(given, str) else ""
        valid = listed(words, most=40) + (advice and f"; {advice}")
    shown = "so large a number" if isinstance(given, int) and given.bit_length() > 64 else quote(str(given))
    raise OptionError(f"the option {quote(option.name)} cannot be {shown}: it must be {valid}")
