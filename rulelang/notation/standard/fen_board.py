"""The first field of a chess FEN, in both directions: the ranks, and the pockets in brackets."""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby

from rulelang import limits
from rulelang.model.notation import PROMOTED
from rulelang.model.players import NEUTRAL
from rulelang.model.position import Group, Position
from rulelang.model.rules import OwnedKind, Rules
from rulelang.model.sites import NONE, Site
from rulelang.notation.standard.fields import Field
from rulelang.notation.standard.names import notation_of
from rulelang.text import counted, join_words, quote

_ITEM = re.compile(rf"[0-9]+|.{PROMOTED}?")


class BoardField:
    """Ranks and files span the board. Where it has no site, there is an empty square."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        notation = notation_of(rules)
        sites = {place: site for site, place in rules.board.places.items()}
        files, ranks = (range(min(each), max(each) + 1) for each in zip(*sites, strict=True))
        self._rows = {rank + 1: [sites.get((file, rank), NONE) for file in files] for rank in reversed(ranks)}
        self._letters: dict[OwnedKind, str] = {}  # in the order of a pocket
        for owner in notation.white, notation.black, NEUTRAL:
            for kind, letter in notation.letters.items():
                if (owner, kind) in rules.owned_kinds:
                    self._letters[owner, kind] = letter.lower() if owner == notation.black else letter
        self._pieces = {letter: piece for piece, letter in self._letters.items()}

    def write(self, position: Position) -> str:
        text = "/".join(self._write_row(position, row) for row in self._rows.values())
        reserves = self._rules.reserves
        if not reserves:
            return text
        pockets = ""
        for (owner, kind), letter in self._letters.items():
            if owner != NEUTRAL and kind in reserves:
                pockets += letter * position.counter(reserves[kind], owner)
        return f"{text}[{pockets}]"

    def _write_row(self, position: Position, row: list[Site]) -> str:
        text = ""
        for is_occupied, sites in groupby(row, key=lambda site: site != NONE and bool(position.pieces >> site & 1)):
            if is_occupied:
                text += "".join(self._letters[position.owner_at(site), position.kind_at(site)] for site in sites)
            else:
                text += str(len(list(sites)))
        return text

    def read(self, field: Field) -> tuple[list[Group], Counter[OwnedKind] | None]:
        """The pieces on the board, and those in the pockets if they are given. Those may be one more rank, too."""
        pocket = None
        if found := re.search(r"(?<=\[)[^\[\]]*(?=\]$)", field.text):
            pocket = field.part(found)
            field = field._replace(end=pocket.start - 1)
        rows = [field.part(found) for found in re.finditer("(?:^|(?<=/))[^/]*", field.text)]
        if pocket is None and self._rules.reserves and len(rows) == len(self._rows) + 1:
            pocket = rows.pop()
        if len(rows) != len(self._rows):
            cause = f"the text has {counted(len(rows), 'rank')}, and the game has {len(self._rows)}"
            field.fail(cause, "put a `/` between the ranks, from the top one down")
        groups = [group for rank, row in zip(self._rows, rows, strict=True) for group in self._read_row(row, rank)]
        return groups, self._read_pocket(pocket._replace(name="pockets")) if pocket else None

    def _read_row(self, row: Field, rank: int) -> list[Group]:
        sites = self._rows[rank]
        groups = []
        width = 0
        for found in _ITEM.finditer(row.text):
            if found[0][0] in "0123456789":
                width += int(found[0][:9])
                continue
            piece = self._read_piece(row.part(found))
            if width < len(sites):
                if sites[width] == NONE:
                    row.part(found).fail("this piece stands where the board has no site")
                groups.append((*piece, 1 << sites[width]))
            width += 1
        if width != len(sites):
            advice = "a letter is one square, and a number that many empty ones"
            row.fail(f"rank {rank} has {counted(width, 'square')}, and needs {len(sites)}", advice)
        return groups

    def _read_piece(self, letter: Field) -> OwnedKind:
        """A game that does not tell promoted pieces apart passes over their sign."""
        piece = self._pieces.get(letter.text) or self._pieces.get(letter.text[0])
        if piece is None:
            kinds = self._rules.kinds
            known = join_words(f"{own} ({kinds[kind].name})" for kind, own in notation_of(self._rules).letters.items())
            letter.fail(f"no piece has the letter {quote(letter.text)}", f"the letters are {known}; Black's are small")
        return piece

    def _read_pocket(self, pocket: Field) -> Counter[OwnedKind]:
        held: Counter[OwnedKind] = Counter()
        for found in _ITEM.finditer("" if pocket.text == "-" else pocket.text):
            owner, kind = piece = self._read_piece(pocket.part(found))
            name = self._rules.kinds[kind].name
            if owner == NEUTRAL or kind not in self._rules.reserves:
                pocket.part(found).fail(f"there is a {name}, which this game never has in reserve")
            held[piece] += 1
            if held[piece] > limits.RESERVE:
                pocket.fail(f"there are more than {limits.RESERVE} of the kind {name}")
        return held
