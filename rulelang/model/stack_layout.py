"""How the covered pieces of a game with stacks are packed. The top pieces are packed as in any other game.

Each number of a site has a byte that counts its covered pieces. If the game has only one of `Rules.owned_kinds`,
as a mancala has, that is all. Otherwise a piece's *code* is its place among those, and there are:

- for each binary digit of a code, the set of the sites whose covered pieces are all alike and have that digit;
- the set of the *mixed* sites, whose covered pieces are not all alike;
- for each digit, a row of bits: that digit of the covered pieces of the mixed sites, by site and from the bottom up.

So only mixed stacks use up the room in those rows.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulelang import limits
from rulelang.model import nodes as n
from rulelang.model.position import Stack
from rulelang.model.rewritten import find_drop
from rulelang.model.rules import Rules


class StackLayout:
    def __init__(self, rules: Rules) -> None:
        self._owned_kinds = rules.owned_kinds
        self._codes = {piece: code for code, piece in enumerate(rules.owned_kinds)}
        self._site_count = rules.board.sites.bit_length()  # the numbers of the sites may have gaps
        self.set_words = rules.board.words
        self.count_words = -(-self._site_count // 8)
        self.digits = max(len(rules.owned_kinds) - 1, 0).bit_length()
        self.row_words = -(-_find_room(rules) // 64) if self.digits else 0
        self.room = 64 * self.row_words  # how many covered pieces the mixed stacks may have together
        self.mixed_word = self.count_words + self.digits * self.set_words  # where the set of the mixed sites starts
        self.rows_word = self.mixed_word + self.set_words
        self.words = self.rows_word + self.digits * self.row_words if self.digits else self.count_words

    def pack(self, covered: Sequence[Stack]) -> bytes:
        counts = bytes(map(len, covered)).ljust(8 * self.count_words, b"\0")
        if not self.digits:
            return counts
        alike = [0] * self.digits
        rows = [0] * self.digits
        mixed = length = 0
        for site, stack in enumerate(covered):
            if stack and stack.count(stack[0]) == len(stack):
                _write_digits(alike, site, self._codes[stack[0]])
            elif stack:
                mixed |= 1 << site
                for piece in stack:
                    _write_digits(rows, length, self._codes[piece])
                    length += 1
        if length > self.room:
            raise limits.too_mixed(self.room)
        sets = [sites.to_bytes(8 * self.set_words, "little") for sites in (*alike, mixed)]
        return b"".join([counts, *sets, *(row.to_bytes(8 * self.row_words, "little") for row in rows)])

    def unpack(self, packed: bytes) -> tuple[Stack, ...]:
        """`packed` starts with what `pack` gave."""
        counts = packed[: self._site_count]
        if not self.digits:
            return tuple([self._owned_kinds * count for count in counts])
        *alike, mixed = _read_numbers(packed, 8 * self.count_words, self.set_words, self.digits + 1)
        rows = _read_numbers(packed, 8 * self.rows_word, self.row_words, self.digits)
        covered: list[Stack] = []
        length = 0
        for site, count in enumerate(counts):
            if mixed >> site & 1:
                places = range(length, length + count)
                covered.append(tuple([self._owned_kinds[_read_digits(rows, place)] for place in places]))
                length += count
            else:
                covered.append((self._owned_kinds[_read_digits(alike, site)],) * count if count else ())
        return tuple(covered)


def _find_room(rules: Rules) -> int:
    """Enough for all the pieces that the game starts with, and for one full stack."""
    from_reserve = {find_drop(rules, node) for node in rules.nodes}
    is_endless = any(isinstance(node, n.Place) and node not in from_reserve for node in rules.nodes)
    at_start = sum(sites.bit_count() for _, _, sites in rules.setup)
    at_start += sum(sum(rules.counters[counter].initial) for counter in rules.reserves.values())
    wanted = max(at_start, limits.MIXED_PIECES if is_endless else limits.STACK)
    return min(wanted, limits.MIXED_PIECES, len(rules.board.names) * limits.STACK)


def _write_digits(rows: list[int], place: int, code: int) -> None:
    for digit in range(code.bit_length()):
        rows[digit] |= (code >> digit & 1) << place


def _read_digits(rows: Sequence[int], place: int) -> int:
    return sum([(row >> place & 1) << digit for digit, row in enumerate(rows)])


def _read_numbers(packed: bytes, start: int, words: int, count: int) -> list[int]:
    size = 8 * words
    return [int.from_bytes(packed[at : at + size], "little") for at in range(start, start + size * count, size)]
