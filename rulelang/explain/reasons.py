"""What `State.why` answers."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rulelang.errors import Span


@dataclass(frozen=True, slots=True)
class Reason:
    """One thing that the rules say of a move, and the place in a rule file that says it.

    >>> reason = rulelang.load("felli").start().why("c4-c3").reasons[0]
    >>> reason.message
    'c4 holds a Black Man, and White is to move'
    """

    message: str
    _spans: tuple[Span, ...]  # the deciding place, and then others that bear on it
    _is_dated: bool = False  # does it speak of a point within the move, at which the board may show something else?
    _phrase: str = field(default="", compare=False)  # the message as it was made, which may be translatable

    @property
    def file(self) -> str:
        return self._spans[0].file

    @property
    def line(self) -> int:
        return self._spans[0].line

    @property
    def column(self) -> int:
        return self._spans[0].column

    def __str__(self) -> str:
        quoted: dict[tuple[str, int], str] = {}
        for span in self._spans:
            quoted.setdefault((span.file, span.line), f"  {span}: {span.line_text.strip()}")
        return "\n".join([self.message, *quoted.values()])

    def __repr__(self) -> str:
        return f"<Reason {self._spans[0]}: {self.message}>"


def cite_also(reason: Reason, spans: Iterable[Span | None]) -> Reason:
    """The reason with further places that bear on it."""
    return replace(reason, _spans=(*reason._spans, *filter(None, spans)))  # noqa: SLF001


def phrase_of(reason: Reason) -> str:
    """The message, as a phrase if it was made as one."""
    return reason._phrase if reason._phrase == reason.message else reason.message  # noqa: SLF001


def reword(reason: Reason, message: str) -> Reason:
    return replace(reason, message=str(message), _phrase=message)


def is_dated(reason: Reason) -> bool:
    """Does the reason say "by then"?"""
    return reason._is_dated  # noqa: SLF001


@dataclass(frozen=True, slots=True)
class Explanation:
    """Whether `State.play` takes a move, and why.

    There is at least one reason, and the nearest miss comes first.

    >>> answer = rulelang.load("felli").start().why("c2-c3")
    >>> answer.legal, len(answer.reasons)
    (True, 1)
    """

    legal: bool
    reasons: tuple[Reason, ...]
    _headline: str

    def __str__(self) -> str:
        return "\n".join([self._headline, *(f"- {reason}".replace("\n", "\n  ") for reason in self.reasons)])

    def __repr__(self) -> str:
        return f"<Explanation {self._headline} {self.reasons[0].message}>"
