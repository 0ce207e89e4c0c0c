"""Several sets of sites side by side in the lanes of vectors, on a board of any width."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_, or_, xor

from rulelang.model.sites import Sites
from rulelang.native.llvm.builder import Function
from rulelang.native.llvm.values import INT, IrType, Value, constant, vector


@dataclass(frozen=True)
class Abreast:
    """It has a vector for each word of a set, with that word of each of the sets."""

    code: Function
    words: list[Value]

    @classmethod
    def of(cls, code: Function, sets: Sequence[Value]) -> Abreast:
        words = []
        for place in range(sets[0].type.bits // 64):
            word = vector([(sites.known or 0) >> 64 * place & INT.ones for sites in sets], code=code)
            for sites in {sites.text: sites for sites in sets if sites.known is None}.values():
                lanes = vector([-(other.text == sites.text) for other in sets], code=code)
                word |= sites.word(place).splat(len(sets)) & lanes
            words.append(word)
        return cls(code, words)

    @classmethod
    def look_up(cls, code: Function, columns: Sequence[Sequence[Sites]], row: Value, words: int) -> Abreast:
        """A row of a table that has a column for each lane."""
        entries = [
            sites >> 64 * place for each in zip(*columns, strict=True) for place in range(words) for sites in each
        ]
        address = code.offset(code.module.table(entries), row, 8 * words * len(columns))
        return cls(code, [code.load(address, place * len(columns), IrType(64, len(columns))) for place in range(words)])

    def __and__(self, other: Abreast) -> Abreast:
        return Abreast(self.code, list(map(and_, self.words, other.words)))

    def __or__(self, other: Abreast) -> Abreast:
        return Abreast(self.code, list(map(or_, self.words, other.words)))

    def __xor__(self, other: Abreast) -> Abreast:
        return Abreast(self.code, list(map(xor, self.words, other.words)))

    def __invert__(self) -> Abreast:
        return Abreast(self.code, [~word for word in self.words])

    def rotate(self, offsets: Sequence[int]) -> Abreast:
        """Each lane with its offset added to its sites' numbers. What leaves at one end comes back at the other."""
        count = len(self.words)
        distances, bits = zip(*(divmod(offset % (64 * count), 64) for offset in offsets), strict=True)
        moved = [self._pick([self.words[place - distance] for distance in distances]) for place in range(count)]
        if not any(bits) or all(word.known == 0 for word in moved):
            return Abreast(self.code, moved)
        amounts = Value(self.words[0].type, vector(bits).text, self.code)
        return Abreast(self.code, [word.intrinsic("fshl", moved[at - 1], amounts) for at, word in enumerate(moved)])

    def until_stops(self, rises: Sequence[bool]) -> Abreast:
        """In each lane, `up_to_lowest` if it rises and otherwise `down_to_highest`."""
        words = []
        nothing = constant(0, self.words[0].type)
        for place, stops in enumerate(self.words):
            up = reduce(or_, self.words[:place], nothing).is_zero().select(stops.up_to_lowest(), 0)
            down = reduce(or_, self.words[place + 1 :], nothing).is_zero().select(stops.down_to_highest(), 0)
            words.append(self._pick([up if each else down for each in rises]))
        return Abreast(self.code, words)

    def keep_if_any(self, other: Abreast) -> Abreast:
        """The lanes in which the other has a site. The rest are emptied."""
        is_kept = reduce(or_, other.words).is_nonzero()
        return Abreast(self.code, [is_kept.select(word, 0) for word in self.words])

    def unite(self) -> Value:
        """The sites of all the lanes, as one set."""
        bits = 64 * len(self.words)
        return reduce(or_, (word.reduce("or").resize(bits) << 64 * place for place, word in enumerate(self.words)))

    def _pick(self, sources: Sequence[Value]) -> Value:
        """A vector that has each lane from the vector that is given for it."""
        found, *others = {source.text: source for source in sources}.values()
        for other in others:
            is_from_other = vector([source.text == other.text for source in sources], 1, self.code)
            found = is_from_other.select(other, found)
        return found
