"""Reads the line table of object code: the program that section 6.2 of DWARF 4 describes, for one sequence."""

from __future__ import annotations

import struct
from bisect import bisect_right
from collections.abc import Iterator

from rulelang.native.llvm.compiler import import_llvm

_HEADER = struct.Struct("<IHIBBBbBB")
_BEFORE_HEADER = 10  # bytes, which the header's length does not count
_EXTENDED, _COPY, _ADVANCE_PC, _ADVANCE_LINE = range(4)
_CONST_ADD_PC = 8
_END_SEQUENCE = 1


class LineTable:
    """Addresses count from the first function."""

    def __init__(self, object_code: bytes) -> None:
        sections = import_llvm().ObjectFileRef.from_data(object_code).sections()
        data = next(section.data() for section in sections if section.name() == b".debug_line")
        *rows, (self._end, _) = _run_program(data)
        # Code without a line, which the optimiser has merged or moved, goes with the code before it.
        self._rows = [(address, line) for address, line in rows if line]

    def find_line(self, address: int) -> int | None:
        """None for an address outside the code."""
        if not 0 <= address < self._end:
            return None
        return self._rows[bisect_right(self._rows, address, key=lambda row: row[0]) - 1][1]


def _run_program(data: bytes) -> Iterator[tuple[int, int]]:
    """The address and the line of each row. The last has the address at which the code ends."""
    _, _, header_length, unit, _, _, line_base, line_range, first_special = _HEADER.unpack_from(data)
    operand_counts = data[_HEADER.size - 1 :]  # by opcode
    program = iter(data[_BEFORE_HEADER + header_length :])
    address = 0
    line = 1
    for opcode in program:
        if opcode >= first_special:
            steps, lines = divmod(opcode - first_special, line_range)
            address += unit * steps
            line += line_base + lines
            yield address, line
        elif opcode == _EXTENDED:
            extended, *_ = [next(program) for _ in range(_read_number(program))]
            if extended == _END_SEQUENCE:
                yield address, line
                return
        elif opcode == _COPY:
            yield address, line
        elif opcode == _ADVANCE_PC:
            address += unit * _read_number(program)
        elif opcode == _ADVANCE_LINE:
            line += _read_number(program, signed=True)
        elif opcode == _CONST_ADD_PC:
            address += unit * ((255 - first_special) // line_range)
        else:
            for _ in range(operand_counts[opcode]):
                _read_number(program)


def _read_number(program: Iterator[int], *, signed: bool = False) -> int:
    """A number in LEB128."""
    number = bits = 0
    for byte in program:
        number |= (byte & 0x7F) << bits
        bits += 7
        if byte < 0x80:
            return number - (1 << bits) if signed and byte & 0x40 else number
    raise ValueError("the line table ends within a number")
