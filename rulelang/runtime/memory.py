"""Memory for kernels. It lasts for as long as any pointer to it does."""

from __future__ import annotations

import mmap
import sys
from array import array
from collections.abc import Iterable
from contextlib import suppress

from rulelang.runtime.subset import Words, zeros

_SMALL = 1 << 12  # words


def allocate(words: int, *, dense: bool = False) -> Words:
    """Zeros, which take up memory only once they are written. Raises MemoryError if the system refuses.

    `dense` promises that most of them will be written, and so large pages are worth having.
    """
    return zeros(words) if words <= _SMALL else Words(map_memory(words, dense=dense))


def map_memory(words: int, *, dense: bool = False) -> mmap.mmap:
    """As `allocate`, as bytes."""
    try:
        if sys.platform == "win32":
            memory = mmap.mmap(-1, 8 * words)
        else:
            memory = mmap.mmap(-1, 8 * words, flags=mmap.MAP_PRIVATE)
    except (OSError, OverflowError) as fault:
        raise MemoryError(f"the system will not give {8 * words:,} more bytes") from fault
    if dense and sys.platform == "linux":
        with suppress(OSError):
            memory.madvise(mmap.MADV_HUGEPAGE)
    return memory


def allocate_up_to(words: int, *, dense: bool = False) -> tuple[Words, int]:
    """As many of these words as the system will give, and their number."""
    while words > _SMALL:
        with suppress(MemoryError):
            return allocate(words, dense=dense), words
        words //= 4
    return allocate(words), words


def words_of(content: bytes | Iterable[int]) -> Words:
    """A copy of packed positions or of numbers."""
    return Words(array("q", _swap_if_big_endian(content) if isinstance(content, bytes) else content))


def read_packed(words: Words, count: int) -> bytes:
    """Words as the bytes of packed positions, which are little-endian on every machine."""
    return _swap_if_big_endian(bytes(words.view(count)))


def write_packed(words: Words, packed: bytes) -> None:
    """Copy packed positions into memory."""
    words.view(len(packed) // 8)[:] = _swap_if_big_endian(packed)


def _swap_if_big_endian(data: bytes) -> bytes:
    """Little-endian words in this machine's order, or the other way round."""
    if sys.byteorder == "little":
        return data
    swapped = array("q", data)
    swapped.byteswap()
    return swapped.tobytes()
