"""Every limit on input and on work. Each is well above real use; `docs/limits.md` lists them."""

from rulelang.errors import LimitError

RULE_FILE_BYTES = 250_000
RULE_FILE_WORDS = 50_000  # and signs, outside comments
NESTING = 100  # levels of an expression, once its names are inlined
INLINED_SIZE = 20_000  # parts of all the rules together, once their names are inlined
EXTENDS_DEPTH = 16
DIAGNOSTICS = 30  # errors in one run, and warnings
CHECKING_EFFORT = 150_000  # declarations, sites and parts that `rulelang check` builds, for all `if` blocks together
GRIDS = 32  # in one board
SITES = 1024
PLAYERS = 6
KINDS = 64
LINEAGE = 64  # pieces that are `like` one another in a row
MARKS = 32
COUNTERS = 32
HEADINGS = 62  # the eight of the compass, and two for each pair of leaps and each of the tracks that meet
WATCHES = 24  # different uses of `since`
NUMBER = 65_535  # a written number, an option and a counter
GREATEST = 2**31 - 1  # at which a sum or a product stops
RESERVE = 255  # pieces of one kind in one player's reserve
STACK = 255  # pieces on one site
MIXED_PIECES = 1024  # covered pieces in stacks of unlike pieces, all together; `stack_layout.py` gives most games less
DICE = 8
THROWS = 10_000  # of all the dice together
THROW_WEIGHT = 2**53  # of all those throws together, so that a float holds it exactly
REPETITION = 1024  # a written repetition count
ROUNDS = 1024  # of one `while`
MOVES = 1_000_000  # in one position
WORK = 20_000_000  # ways tried and sites examined in one position
SCRATCH_BYTES = 1 << 29  # of native code's memory for the ways of one position
NATIVE_SIZE = 400_000  # operations on 64-bit words that are written for one kernel of native code
POSITION_LENGTH = 250_000  # characters
MOVE_LENGTH = 20_000  # characters; a route over every site of the largest board is far shorter
YAML_FILE_BYTES = 10_000_000  # of a scenario file or a record
YAML_VALUES = 500_000  # in one file, with its aliases written out; a long text counts as one for every 32 characters
YAML_DEPTH = 16
RECORD_MOVES = 200_000
PUBLISHED_WORD = 4000  # characters of one move, or of moves that are run together, in a file of games
PUBLISHED_TEXT = 2_000_000  # characters of one game's tags and moves together, and of one SGF value
VARIATION_DEPTH = 10_000  # SGF opens a level at each move that has a variation
ENTRY_MOVES = 50_000  # of one piece, or without one, for a move that is entered step by step
LISTED_GAMES = 10_000  # of one file, that the workbench offers
PERFT_DEPTH = 100_000
PLAYOUT = 100_000  # moves, after which a random game is cut off
GAMES = 10**12  # in one analysis
BATCH = 1 << 24  # games that are stepped together
EFFORT = 1_000_000  # times the usual work on claims
WORKERS = 4096  # on one machine
SWEEP = 64  # variants of one game that `--sweep` compares


def too_mixed(room: int) -> LimitError:
    """The error of both engines for a position whose stacks do not fit its game's layout."""
    return LimitError(
        f"the stacks of this position are too tall: where the covered pieces of a stack are not all alike, "
        f"this game has room for {room:,} of them on the whole board"
    )


def too_complex() -> LimitError:
    """The error of both engines for a position that is past `MOVES`, `WORK` or `SCRATCH_BYTES`."""
    return LimitError(
        f"this position is too complex: it has more than {MOVES:,} moves, or finding them takes more than "
        f"{WORK:,} steps or {SCRATCH_BYTES >> 20} MiB; narrow the rules' choices, for example with `most` or a "
        "shorter repetition"
    )
