"""Each command is the function `command` in its own module, which is imported only when needed."""

# In the order of `rulelang --help`.
NAMES = (
    "games",
    "new",
    "play",
    "moves",
    "perft",
    "show",
    "check",
    "why",
    "test",
    "diff",
    "bench",
    "analyse",
    "balance",
    "solve",
    "replay",
    "serve",
    "share",
    "print",
    "lsp",
)
