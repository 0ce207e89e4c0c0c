"""What a kernel may ask of a game.

A kernel takes a `Machine` as its first argument. The compiler knows that object while it compiles,
so its sizes are constants and its methods are generated code. Under CPython the same kernel runs on
any object of this shape.
"""

from __future__ import annotations

from typing import Protocol

from rulelang.model.layout import Layout
from rulelang.model.traits import Traits
from rulelang.runtime.subset import Words

# A method may give one of these negative results, which a kernel returns to its caller at once.
NO_ROOM = -1  # the scratch memory or the list is full: the caller makes the call again with more
TOO_COMPLEX = -2  # past `limits.MOVES` or `limits.WORK`
TOO_MIXED = -4  # past `StackLayout.room`
PAUSED = -3  # the budget is spent: the caller may make the call again, with the same memory

# The first words of `work`, the memory that belongs to one thread. Scratch memory follows them.
SIZE = 0  # how many words `work` has in all
BUDGET = 1  # how many more steps this slice may take. Kernels and the machine both count it down
SEED = 2  # the state of the random numbers; any value will do
PLIES = 3  # how many moves the latest playout has made
PAUSED_PLAYOUT = 4  # not 0 while a playout waits to be resumed
STAMP = 5  # this and the next three are for generated code alone
TOP = 6  # the first free word of the scratch memory
NOTHING = 7  # always 0, and so the empty sequence
LIST = 8  # the first entry of the latest list of moves
ALL_WAYS = 9  # 1 if a list with trails is to have each way of a move, and otherwise 0
GUIDE = 10  # for a list with spellings: the place of the sequence of the sites that have been entered
HEADER = 16  # new `work` is all zeros but for SIZE, and has at least MIN_WORK words
MIN_WORK = 1 << 16

STACK_START = SIZE + 1  # the first free word of a kernel's `stack`, which has its SIZE too

# The words of `history_counts`, which are what the history endings and forbids may ask.
OCCURRENCES = 0
QUIET = 1
MOVES = 2
PIECE_OCCURRENCES = 3
SINCE = 4  # the first of one for each of `Rules.watches`


class Machine(Protocol):
    """A position is packed as `layout` says, and equal positions have equal words.

    `records.py` says what a record of a move holds, and `verdicts.py` what a verdict does.

    The moves of a *chance position* are its throws, which every method lists from the least. A kernel
    that does not ask for their `weights` would play wrongly, so the `Needs` of each such kernel
    refuse a game that has `Traits.has_chance`.

    In the position of a record, each player whom a `lose` without history puts out is out already.
    """

    layout: Layout
    traits: Traits
    kind_count: int
    position_words: int
    turn_word: int  # where a position keeps the player to move
    record_words: int
    named_count: int  # of `Rules.moves` and `Rules.facts` together
    raised_count: int  # of the kinds, if a mover may be raised from under another kind; otherwise 0
    used_words: int  # how many words hold a set of those moves, then those facts, and then those kinds
    detailed_words: int  # of a record with such a set after it
    history_words: int  # the length of `history_counts`
    has_playout: bool  # may `playout` be called? `Sizes` says which uses of the history it does not know

    def successors(self, work: Words, position: Words, out: Words, room: int) -> int:
        """Write a record for each move, in a fixed order, and return how many. Endings are not considered.

        Nor are history forbids, here or in the next three methods: `legal_moves.py` applies them.

        `room` is the number of records that `out` holds. Of a move with several ways, the record
        may have any way's destination if there is no origin, and may say whether any way captures
        if no rule asks for `quiet`.
        """

    def detailed_successors(self, work: Words, position: Words, out: Words, room: int) -> int:
        """As `successors`, but each record is *detailed*: it is followed by the set of the named moves that it ran.

        It is slower and in another order, since it uses no move generator. So those can be tested against it.
        """

    def count(self, work: Words, position: Words) -> int:
        """How many records `successors` would write."""

    def sample(self, work: Words, position: Words, record: Words) -> int:
        """Write one of those records, drawn by `work[SEED]`, and return 1. With none, return 0.

        Choices are equally likely, and a throw is drawn by its weight.
        """

    def detailed_sample(self, work: Words, position: Words, record: Words) -> int:
        """As `sample`, for a detailed record.

        In generated code its set also has the kind of a mover that was raised, if `raised_count` is not 0.
        """

    def is_chance(self, work: Words, position: Words) -> int:
        """1 if the position's moves are throws, and otherwise 0."""

    def weights(self, work: Words, position: Words, out: Words, room: int) -> int:
        """Write the weight of each throw, and return how many. It is 0 if a player chooses. `room` is in words."""

    def put_out(self, work: Words, position: Words, verdict: int) -> int:
        """Carry out a verdict that `goes_on`, and then each `lose` without history that holds. Return 0."""

    def history_forbid(self, work: Words, position: Words, maker: int, history_counts: Words) -> int:
        """1 more than the first of `Rules.history_forbids` to hold after a move that a player has made, or 0."""

    def ending(self, work: Words, position: Words, moves: int) -> int:
        """The verdict, history endings ignored, on a position that has this many moves. With none, the game is over."""

    def verdict(self, work: Words, position: Words, moves: int, history_counts: Words) -> int:
        """As `ending`, with the history endings."""

    def playout(
        self, work: Words, position: Words, history_counts: Words, past: Words, known: int, longest: int
    ) -> int:
        """Play at most `longest` moves as `sample` draws them. Return the verdict; `work[PLIES]` counts them.

        `past` holds the `known` earlier positions that may still occur again, without the present
        one.

        This is the only method that can give PAUSED. The same call then resumes the game, provided
        that no other method has been called in between, and `work[SEED]` has been left alone.
        """

    def logged_playout(
        self, work: Words, position: Words, history_counts: Words, past: Words, known: int, longest: int, log: Words
    ) -> int:
        """As `playout`. It writes the position into the log, and then a detailed record for each ply.

        Each takes `detailed_words`, and the log must have room for `longest` plies.
        """
