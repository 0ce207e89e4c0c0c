"""Lays out the structs that kernels take in a WebAssembly module's memory. Addresses are in bytes."""

from __future__ import annotations

from base64 import b64encode
from typing import Any, NamedTuple

from rulelang.runtime.subset import Pointer, Struct

_LEAST_GAP = bytes(64)  # so many zeros are not worth sending


class Placed(NamedTuple):
    address: int
    fields: dict[str, int]  # the address of each field of a struct; for a pointer, the address to which it points


class MemoryImage:
    """What the memory holds at first, from `start` up to `end`. All that no segment covers is zeros."""

    def __init__(self, start: int) -> None:
        self.start = self.end = start
        self.segments: list[tuple[int, str]] = []  # each with its address, in Base64
        self._placed: dict[int, Placed] = {}  # by the address in this process

    def place(self, struct: Struct) -> Placed:
        """Add a struct, and all that it points to."""
        if struct.address not in self._placed:
            words = [struct.memory[index] for index in range(struct.words)]
            for index, pointee in struct.pointees.items():
                words[index] = self.place(pointee).address if isinstance(pointee, Struct) else self._copy(pointee)
            address = self._add(b"".join(word.to_bytes(8, "little", signed=True) for word in words))
            places = [words[index] if index in struct.pointees else address + 8 * index for index in range(len(words))]
            self._placed[struct.address] = Placed(address, dict(zip(struct.fields, places, strict=True)))
        return self._placed[struct.address]

    def _copy(self, block: Pointer[Any]) -> int:
        return self._add(block.items[block.index :].tobytes())

    def _add(self, content: bytes) -> int:
        address = self.end
        self.end += len(content) + -len(content) % 8
        at = address
        for part in content.rstrip(b"\0").split(_LEAST_GAP):
            if filled := part.lstrip(b"\0"):
                self.segments.append((at + len(part) - len(filled), b64encode(filled).decode()))
            at += len(part) + len(_LEAST_GAP)
        return address
