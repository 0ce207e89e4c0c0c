"""A row of keys of equal width, which tells in constant time how often its latest key has occurred.

Keys that have the same hash are a *chain*, each linked to the one before. The row grows and
shrinks only at its end, so a search can go back without hashing anything again. It has room for
the longest game, but uses only as many buckets as it has needed, so that they stay in the cache.
"""

from __future__ import annotations

from collections.abc import Sequence

from rulelang.runtime.common import clear, hash_quickly, same
from rulelang.runtime.memory import allocate, write_packed
from rulelang.runtime.subset import Struct, Words

_FEWEST_BUCKETS = 1 << 11


class Line(Struct):
    keys: Words
    links: Words  # a `ChainLink` for each place
    length: int  # how many places are chained
    buckets: Words  # by hash, 1 more than the latest place, or 0
    last_bucket: int  # of those in use


class ChainLink(Struct):
    bucket: int
    previous: int  # what the bucket held before
    occurrences: int  # of the key, up to here


def new_line(keys: Sequence[bytes], more: int) -> Line:
    """A line that starts with these keys, which are not chained yet, and has room for more."""
    places = len(keys) + more
    buckets = max(_FEWEST_BUCKETS, 1 << places.bit_length())
    line = Line.new(
        keys=allocate(places * len(keys[0]) // 8),
        links=allocate(places * ChainLink.words),
        buckets=allocate(buckets),
        last_bucket=_FEWEST_BUCKETS - 1,
    )
    write_packed(line.keys, b"".join(keys))
    return line


def key_at(line: Line, width: int, place: int) -> Words:
    return line.keys + place * width


def _link_at(line: Line, place: int) -> ChainLink:
    return ChainLink(line.links + place * ChainLink.words)


def cut_line(line: Line, length: int) -> None:
    while line.length > length:
        line.length -= 1
        link = _link_at(line, line.length)
        line.buckets[link.bucket] = link.previous


def _chain(line: Line, width: int, place: int) -> None:
    link = _link_at(line, place)
    link.bucket = hash_quickly(key_at(line, width, place), width) & line.last_bucket
    link.previous = line.buckets[link.bucket]
    line.buckets[link.bucket] = place + 1


def _double_buckets(line: Line, width: int) -> None:
    clear(line.buckets, line.last_bucket + 1)
    line.last_bucket = 2 * line.last_bucket + 1
    for place in range(line.length):
        _chain(line, width, place)


def chain_next(line: Line, width: int, first: int) -> int:
    """Chain the key that is written at the line's end. Return how often it has occurred from the place `first` on."""
    if line.length > line.last_bucket:
        _double_buckets(line, width)
    key = key_at(line, width, line.length)
    link = _link_at(line, line.length)
    _chain(line, width, line.length)
    line.length += 1
    earlier = link.previous - 1
    while earlier >= first and not same(key_at(line, width, earlier), key, width):
        earlier = _link_at(line, earlier).previous - 1
    link.occurrences = 1 if earlier < first else _link_at(line, earlier).occurrences + 1
    return link.occurrences
