"""A piece, as users see it."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Piece:
    """`owner` is None for a neutral piece."""

    owner: str | None
    kind: str

    def __str__(self) -> str:
        return f"{self.owner} {self.kind}" if self.owner else self.kind
