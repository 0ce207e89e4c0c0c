"""How a claim fared, and the words for that."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from typing import Literal, TypeAlias

from rulelang.diff.report import draw_state
from rulelang.game.state import State
from rulelang.model.rules import Claim
from rulelang.testing.claims.witnesses import Witness
from rulelang.text import counted

Status: TypeAlias = Literal["proved", "held", "refuted", "shown", "not shown"]

_WIDTH = 100


@dataclass(frozen=True)
class ClaimResult:
    """How one claim fared. `str()` has its line, its status, the game that was found and what was searched."""

    _claim: Claim
    _witness: Witness | None
    _is_certain: bool  # the witness is a shortest one, or there is none
    searched: str

    @property
    def text(self) -> str:
        return self._claim.text

    @property
    def file(self) -> str:
        return self._claim.span.file

    @property
    def line(self) -> int:
        return self._claim.span.line

    @property
    def column(self) -> int:
        return self._claim.span.column

    @property
    def inherited(self) -> bool:
        return self._claim.inherited

    @property
    def status(self) -> Status:
        if self._claim.sort == "sometimes":
            return "shown" if self._witness else "not shown"
        return "refuted" if self._witness else "proved" if self._is_certain else "held"

    @property
    def passed(self) -> bool:
        """False only if the claim is refuted, and is the game's own."""
        return self.status != "refuted" or self.inherited

    @property
    def state(self) -> State | None:
        """The last state of the game that was found."""
        return self._witness.state if self._witness else None

    @property
    def play(self) -> tuple[str, ...] | None:
        """The moves and throws of that game, from the start."""
        return tuple(map(str, self._witness.state.history)) if self._witness else None

    def __str__(self) -> str:
        claim = self._claim
        heading = f'{self.file}:{self.line}: {claim.sort} "{claim.text}": {self.summary}'
        details = "\n".join([*self._describe_game(), self.searched])
        return f"{heading}\n{textwrap.indent(details, '  ')}"

    @property
    def summary(self) -> str:
        """The status, with how long the game that was found is."""
        if self.play is None:
            remarks = {
                "proved": "",
                "held": ", which is no proof",
                "not shown": ", and it never happens" if self._is_certain else "",
            }
            return self.status + remarks[self.status]
        if not self.play:
            return f"{self.status} at the start"
        fewest = ", and no game is shorter" if self._is_certain else ""
        return f"{self.status} in {self._count_plies()}{fewest}"

    def _count_plies(self) -> str:
        plies = self.state.history if self.state else ()
        throws = sum(move.probability is not None for move in plies)
        counts = (len(plies) - throws, "move"), (throws, "throw")
        return " and ".join(counted(count, noun) for count, noun in counts if count)

    def _describe_game(self) -> list[str]:
        if not self._witness:
            return []
        state, view, way = self._witness
        lines = textwrap.wrap(" ".join(self.play or ()), _WIDTH, break_long_words=False, break_on_hyphens=False)
        if way:
            lines.append(f"The last move has several ways, and this is so of {way}.")
        if self.status == "refuted":
            lines += [draw_state(state, ascii=True), f"It fails in {view}'s view."]
        return [*lines, str(state)]
