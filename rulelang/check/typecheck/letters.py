"""Gives a letter to each kind of piece that has none."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from string import ascii_uppercase

# There are more of these than a game may have kinds. Each has a small form of its own, and none looks Latin.
_SPARE = ascii_uppercase + "ΓΔΘΛΞΠΣΦΨΩ" + "БДЖЗИЙЛЦЧШЩЪЫЬЭЮЯ" + "ÁÉÍÓÚÀÈÌÒÙÂÊÎÔÛ"


def complete_letters(kinds: Sequence[str], declared: Mapping[str, str]) -> dict[str, str]:
    """A kind gets its initial if that is free, or else a later letter of its name, or else any."""
    letters = dict(declared)
    taken = {letter[0] for letter in letters.values()}
    initials = [(kind, _spell(kind)[:1]) for kind in kinds]
    others = [(kind, _spell(kind) + _SPARE) for kind in kinds]
    for kind, wishes in initials + others:
        free = [letter for letter in wishes if letter not in taken]
        if free and kind not in letters:
            letters[kind] = free[0]
            taken.add(free[0])
    return letters


def _spell(name: str) -> str:
    """The name's Latin letters, as capitals without accents."""
    return "".join(letter for letter in unicodedata.normalize("NFD", name).upper() if letter in ascii_uppercase)
