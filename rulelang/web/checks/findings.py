"""What a check has found so far."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

Tone: TypeAlias = Literal["good", "bad", "plain"]


class FoundGame(NamedTuple):
    start: str | None  # a position, unless it is the usual one
    moves: tuple[str, ...]
    shown: int  # how many of the moves lead to what was found


class Finding(NamedTuple):
    tone: Tone
    text: str
    detail: str = ""
    file: str | None = None  # the rule file that it is about, if any
    line: int | None = None
    game: FoundGame | None = None


@dataclass
class Progress:
    """`total` is 0 while it is not known."""

    doing: str = ""
    done: int = 0
    total: int = 0
    findings: list[Finding] = field(default_factory=list)
    is_over: bool = False

    def begin(self, doing: str, total: int = 0) -> None:
        self.doing = doing
        self.count(0, total)

    def count(self, done: int, total: int) -> None:
        self.done = done
        self.total = total
