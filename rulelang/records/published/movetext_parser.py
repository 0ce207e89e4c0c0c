"""Cuts PGN, PDN or a plain list of moves into games. The three share one syntax: tags, and then moves."""

from __future__ import annotations

import re
from collections.abc import Iterator

from rulelang import limits
from rulelang.records.published.entries import TOO_DEEP, Entry, Word
from rulelang.records.published.window import Window
from rulelang.text import quote

_SPACES = r"\s\0\x1a\x85\xa0\u2000-\u200b\u2028\u2029\u202f\u3000\ufeff"
_LETTER = rf"""[^{_SPACES}{{}}()\[\];$!?*"]"""
_GAP_IN_MOVE = r"(?: (?<=\d[-x:]) \s{1,3} | (?<=\d) [ ]{1,3} [-x:] [ ]{0,3} ) (?= [a-z]? \d{1,2} (?![\d.]) )"
_TOKEN = re.compile(
    rf"""(?P<space> [{_SPACES}]*+ )
    (?: (?P<result> \* | (?: 1/2 | ½ | 0[.,]5 ) (?: [ ]?[-–:][ ]? (?: 1/2 | ½ | 0[.,]5 ) )? (?!\d) )
      | (?P<remark> [;%] | (?<=\n) \# )
      | (?P<ignored> \$\d* | [!?"\]]+ | [.…]+ )
      | (?: (?P<number> \d{{1,6}} ) [ ]? (?P<dots> [.…]+ ) [ ]? )?
        (?: (?P<word> (?![%.…]) (?!\d+[ ]?[.…]) {_LETTER}++ (?: {_GAP_IN_MOVE} {_LETTER}++ )* ) \*? | (?(number)|(?!)) )
      | (?P<sign> . )
    )?""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_TAG = re.compile(r'\s*([^\s"\[\]]{1,255})\s*"((?:[^"\\\n]|\\.)*+)"\s*\]')
_SLOPPY_TAG = re.compile(r'\s*(\w{1,255})(?:\s*"([^\n]{0,999}?|[^"]{0,999})"[ \t]*|[ \t]+([^"\[\]\n]{0,999}))\]')
_REST_OF_TAG = re.compile(r"[^\[\]\n]*\]?")
_ESCAPE = re.compile(r'\\(["\\])')
_LINE_END = re.compile(r"\n")
_BRACE = re.compile(r"[{}]")
_END_OF_COMMENT = re.compile(r'\}|\n\[\w{1,40} "|\[Event "')
_SCORE = re.compile(r"(\d{1,3})[-:](\d{1,3})")
_NUMBERED_MOVE = re.compile(r"\d+[-x:]\d")
_LIKE_A_MOVE = re.compile(r"[A-Za-z]\d|\d[-x:]\d")
_SEVERAL_SITES = re.compile(r"(?:[A-Za-z]\d{1,2},?){2}")
_APPRAISAL = re.compile(r"(?:e\.p\.?|[+=-]/?[+=-]|[^\w+#~♔-♟])+$")
_NO_MOVES = "N", "TN", "D", "ep"
_NULL_MOVE = "--"
_CONTRADICTIONS = {"1-0", "0-1"}, {"1-0", "1/2-1/2"}, {"0-1", "1/2-1/2"}, {"2-0", "0-2"}, {"2-0", "1-1"}, {"0-2", "1-1"}
_PLAIN_SIGNS = str.maketrans("–—−‑×", "----x", " \t\n")


def parse_movetext(window: Window, format_name: str) -> Iterator[Entry]:
    return _Parser(window, format_name).parse()


class _Parser:
    def __init__(self, window: Window, format_name: str) -> None:
        self._window = window
        self._format = format_name
        self._finished: list[Entry] = []
        self._begin()

    def _begin(self) -> None:
        self._entry = Entry(0)
        self._has_body = False
        self._depth = 0
        self._opened = 0  # the line of the outermost variation
        self._number = ""
        self._plies = 0  # since White's move of that number
        self._words_in_line = 0

    def _finish(self, *, at_result: bool = False) -> None:
        """Text between games, such as a title, is no game."""
        entry = self._entry
        if self._depth:
            entry.fail(self._opened, "the variation that starts here has no `)`")
        if not at_result and entry.moves and entry.moves[-1].text == entry.tags.get("Result") == "0-0":
            entry.moves.pop()  # both have lost, and nobody castles
        if entry.tags or (entry.fault and not entry.moves) or self._has_moves():
            self._finished.append(entry)
        self._begin()

    def _has_moves(self) -> bool:
        """Do the first words look like moves, and not like prose?"""
        likely = [bool(_LIKE_A_MOVE.search(move.text)) for move in self._entry.moves[:10]]
        return any(likely) and bool(self._number or likely[0] or 2 * sum(likely) > len(likely))

    def parse(self) -> Iterator[Entry]:
        window = self._window
        is_first = True
        while (token := window.take(_TOKEN)) and token[0]:
            space, result, remark, _, number, dots, word, sign = token.groups()
            if self._format == "txt" and "\n" in space:
                self._end_line(space)
            if number and not self._depth:
                self._take_number(number, dots, space)
            if word:
                if not self._depth:
                    self._take_word(word)
            elif sign:
                self._take_sign(sign, space)
            elif remark:
                window.skip_to(_LINE_END)
            elif result and not self._depth:
                self._take_result("*" if result == "*" else "1/2-1/2")
            if self._finished:
                yield from self._finished
                self._finished.clear()
                is_first = False
        # A file that is cut out of a longer one may end with the first tags of the next game.
        if is_first or self._has_body or self._entry.fault or self._entry.tags.keys() & {"FEN", "Result"}:
            self._finish()
        yield from self._finished

    def _end_line(self, space: str) -> None:
        """In a list, a line with several moves and no move numbers is a whole game. An empty line ends one too."""
        moves = self._entry.moves
        if moves and not self._number and not self._depth:
            last = moves[-self._words_in_line :] if self._words_in_line else []
            is_whole = len(last) > 2 or _SEVERAL_SITES.match("".join(move.text for move in last))
            if is_whole or space.count("\n") > 1 or not self._has_moves():
                self._finish()
        self._words_in_line = 0

    def _take_number(self, number: str, dots: str, space: str) -> None:
        if number == "1" and dots == "." and self._entry.moves:
            is_next_game = "\n" in space and len(self._entry.moves) > 1
            if is_next_game or not (self._number or self._entry.tags or self._has_moves()):
                self._finish()
        self._number = number
        self._plies = int(dots != ".")
        self._has_body = True

    def _take_word(self, word: str) -> None:
        line = self._window.find_line()
        if len(word) > limits.PUBLISHED_WORD:
            self._fail(f"{quote(word)} is longer than the limit of {limits.PUBLISHED_WORD:,} characters")
            return
        if not word.isalnum():
            word = _tidy(word)
            if self._is_result(word):
                self._take_result(word.replace(":", "-"))
                return
        if word.isdecimal() and len(word) < 4:
            self._number = word
            self._plies = 0
        elif word and word not in _NO_MOVES:
            self._entry.line = self._entry.line or line
            self._entry.add_move(Word(word, line, self._number and str(int(self._number) + self._plies // 2)))
            self._plies += 1
            self._has_body = True
            self._words_in_line += 1

    def _is_result(self, word: str) -> bool:
        """`0-0` may be castling, and `21-43` a move between numbered squares."""
        if not (score := _SCORE.fullmatch(word)):
            return False
        moves = self._entry.moves
        is_pdn = self._format == "pdn" or bool(moves and _NUMBERED_MOVE.match(moves[0].text))
        if word == "0-0":
            return is_pdn or (not moves and self._entry.tags.get("Result") == word)
        if "0" in score.groups() or word == "1-1":
            return True
        return not is_pdn and (bool(moves) or self._entry.tags.get("Result") == word)

    def _take_result(self, result: str) -> None:
        tags = self._entry.tags
        if result != "*" and (tags or self._has_moves()) and tags.get("Result", "") in ("", "*", "?"):
            tags["Result"] = result
        elif {result, tags.get("Result")} in _CONTRADICTIONS:
            self._entry.notes.append(f"Its Result is {tags['Result']}, but its moves end with {result}.")
        self._finish(at_result=True)

    def _take_sign(self, sign: str, space: str) -> None:
        if sign == "{":
            self._skip_comment()
        elif sign == "[":
            self._take_tag(follows_gap=space.count("\n") > 1)
        elif sign == "(":
            self._opened = self._opened if self._depth else self._window.find_line()
            self._depth += 1
            if self._depth == limits.VARIATION_DEPTH + 1:
                self._fail(TOO_DEEP)
        elif sign == ")" and self._depth:
            self._depth -= 1
        elif self._entry.tags or self._entry.moves:
            self._fail(f"there is a stray {quote(sign)}")

    def _skip_comment(self) -> None:
        """A comment may quote tags. But if another opens before it closes, they were those of the next game."""
        window = self._window
        line = window.find_line()
        end = window.skip_to(_END_OF_COMMENT)
        if end == "}" or (end and window.peek(_BRACE, limits.PUBLISHED_TEXT) == "}"):
            window.skip_to(_BRACE)
            window.at += 1
        else:
            self._entry.line = self._entry.line or line
            self._entry.fail(line, "the comment that starts here has no `}`")
            self._finish()

    def _take_tag(self, follows_gap: bool) -> None:
        window = self._window
        line = window.find_line()
        found = window.take_long(_TAG) or window.take(_SLOPPY_TAG)
        rest = None if found else window.take(_REST_OF_TAG)
        if rest and rest[0].endswith("]") and not rest[0][0].isalpha():  # such as a clock's time, or a diagram's `[#]`
            return
        tags = self._entry.tags
        is_repeated = found and found[1] in tags and (follows_gap or found[1] == next(iter(tags)))
        if self._has_body or self._depth or is_repeated:
            self._finish()
        self._entry.line = self._entry.line or line
        if found:
            value = found[2] if found[2] is not None else found[3].strip("“” ")
            self._entry.add_tag(found[1], _ESCAPE.sub(r"\1", value), line)
        else:
            self._fail(f'{quote("[" + (rest[0] if rest else ""))} is not a tag, which is written as `[Name "value"]`')

    def _fail(self, cause: str) -> None:
        line = self._window.find_line()
        self._entry.line = self._entry.line or line
        self._entry.fail(line, cause)


def _tidy(word: str) -> str:
    """The word with plain signs, and without a commentator's. Nothing is left of one such as `+-`."""
    word = word.translate(_PLAIN_SIGNS)
    if word == _NULL_MOVE or word[-1].isalnum():
        return word
    word = word[:-12] + _APPRAISAL.sub("", word[-12:])
    return word if any(map(str.isalnum, word)) else ""
