"""Cuts an SGF collection into games. Of each tree it keeps the main line, which is the first branch at every fork."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulelang import limits
from rulelang.records.published.entries import TOO_DEEP, Entry, Word
from rulelang.records.published.window import Window
from rulelang.text import quote

MOVES = "B", "W"
SETUP = "AB", "AW", "AE", "PL"
# The properties that describe a whole game. Any other is a tag only in the first node.
_GAME_INFO = re.compile("AN|B[RT]|CP|DT|EV|G[CN]|HA|KM|O[NT]|P[BCW]|R[EOU]|SO|TM|US|W[RT]")
_MARKUP = re.compile("AR|CR|DD|LB|LN|MA|SL|SQ|T[BRW]|VW")

_TREE = re.compile(r"\(\s{0,99}(?:;|[A-Z]{2}\[)")
_NEXT_GAME = re.compile(r"\(\s{0,99};\s{0,99}(?:GM|FF|CA|AP|SZ)\s{0,9}\[")
_GAME_AT_END = re.compile(rf"(?<=[\n)]){_NEXT_GAME.pattern}[^\[\]]*\]\Z")
_TOKEN = re.compile(r"[\s\ufeff\x1a]*+(?:([A-Za-z][A-Za-z0-9]*)|(.))?", re.DOTALL)
_VALUE = re.compile(r"((?:[^\\\]]|\\.)*+)\]", re.DOTALL)
_ESCAPE = re.compile(r"\\(?:\n|(.))", re.DOTALL)
_SMALL_LETTER = re.compile("[a-z]")


def parse_sgf(window: Window) -> Iterator[Entry]:
    while window.skip_to(_TREE):
        entry = Entry(window.find_line())
        window.at += 1
        if not _Tree(window, entry).read():
            window.skip_to(_NEXT_GAME)
        yield entry


class _Tree:
    def __init__(self, window: Window, entry: Entry) -> None:
        self._window = window
        self._entry = entry
        self._nodes = 0

    def read(self) -> bool:
        """Read on from the first `(`, and tell whether the next game may start where this stops."""
        window = self._window
        depth = 1
        is_main_line = True
        name = ""
        while depth and (token := window.take(_TOKEN)) and token[0]:
            word, sign = token.groups()
            if word:
                name = _SMALL_LETTER.sub("", word) or word.upper()  # old files spell out `AddBlack`
            elif sign == "[" and name:
                if not self._read_value(name, is_main_line):
                    return False
            elif sign == ";":
                self._nodes += 1
                name = ""
            elif sign == ")":
                depth -= 1
                is_main_line = False
            elif sign == "(":
                if self._starts_game(token.end() - 1):
                    break
                depth += 1
                if depth > limits.VARIATION_DEPTH:
                    return self._fail(TOO_DEEP)
            elif sign:
                return self._fail(f"{quote(sign)} stands outside any property's `[` and `]`")
        if depth:
            self._entry.fail(self._entry.line, "the game that starts here has no closing `)`")
        return True

    def _starts_game(self, place: int) -> bool:
        """If the next game starts at this place of the window, go back to it."""
        found = _NEXT_GAME.match(self._window.text, place)
        if found:
            self._window.at = place
        return bool(found)

    def _read_value(self, name: str, is_main_line: bool) -> bool:
        window = self._window
        line = window.find_line()
        found = window.take_long(_VALUE)
        if not found:
            self._fail(f"the value of {quote(name)} has no `]` within {limits.PUBLISHED_TEXT:,} characters")
            window.at = min(window.at + limits.PUBLISHED_TEXT, len(window.text))
            return False
        if "[" in found[1] and (place := _find_swallowed_game(found)) is not None:
            window.at = place
            self._entry.fail(line, f"the value of {quote(name)} has no `]`")
            return False
        if is_main_line:
            self._take(name, _ESCAPE.sub(r"\1", found[1]) if "\\" in found[1] else found[1], line)
        return True

    def _take(self, name: str, value: str, line: int) -> None:
        entry = self._entry
        if name in MOVES:
            entry.add_move(Word(value.strip(), line, name))
        elif name in SETUP and not entry.moves:
            entry.add_point(Word(value.strip(), line, name))
        elif name in SETUP:
            if name != "PL" and value.strip():
                entry.fail(
                    line, f"`{name}` changes the board in the middle of the game, which no move of the rules does"
                )
        elif _GAME_INFO.fullmatch(name) or (self._nodes <= 1 and not _MARKUP.fullmatch(name)):
            entry.add_tag(name, value, line)

    def _fail(self, cause: str) -> bool:
        self._entry.fail(self._window.find_line(), cause)
        return False


def _find_swallowed_game(value: re.Match[str]) -> int | None:
    """Where the next game starts, if the `]` that seems to close a value is that of the game's first property."""
    found = _GAME_AT_END.search(value.string, max(value.start(), value.end() - 400), value.end())
    return found.start() if found else None
