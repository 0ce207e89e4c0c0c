"""A Pygments lexer for rule files. Installing rulelang registers it as `rules` and `rulelang`."""

from __future__ import annotations

from pygments.lexer import RegexLexer, bygroups, words
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text, Whitespace

from rulelang.check.typecheck.predefined import FIRST_NAMES, FUNCTIONS, VALUES
from rulelang.syntax.grammar import RESERVED
from rulelang.syntax.keywords import START_NO_OPERAND

__all__ = ["RulesLexer"]

# These are keywords only at the start of a declaration, and names elsewhere.
DECLARING = (
    *("arc", "board", "counter", "draw", "drop", "forbid", "game", "grid", "if", "let", "line", "look", "lose", "mark"),
    *("move", "neutral", "option", "piece", "players", "random", "replace", "ring", "rule", "rulelang", "setup"),
    *("shared", "site", "track", "turn", "win"),
)
JOINING = ("along", "at", "extends", "for", "like", "mirrored", "of", "on", "to", "usual", "when", "x")
PREDEFINED = FIRST_NAMES.union(VALUES, ["usual"])

# Later words are common as names too, so each is known by what stands beside it. The TextMate grammar has the same
# patterns.
_OPERAND = rf"[ \t]*(?!({'|'.join(sorted(START_NO_OPERAND))}|not[ \t]+in)\b)[\w(]"
_COLON = r"[^#;\n]{0,500}:"
_STRING = r'["“][^"“”\n]*["”]'
DECLARING_IN_CONTEXT = (
    r'(always|never|sometimes)(?=[ \t]*["“])',
    r"words(?=([ \t]+\w+)?[ \t]*\{[ \t]*($|[#}\"“]|[\w \t]+[\"“]))",
    r"notation(?=[ \t]*\{[ \t]*($|[#}]|\w+[ \t]*:))",
    rf"about(?=[ \t]+(\w+|{_STRING})[ \t]*{_STRING})",
    rf"(hexagon|star|triangle)\b(?={_OPERAND})",
    r"kept[ \t]+as\b",
    r"dice(?=[ \t]+\w+[ \t]*([:,]|when\b))",
)
JOINING_IN_CONTEXT = (
    rf"(choose|each)(?=[ \t]+([a-z]\w*[ \t]+in\b|\w+[ \t]+in\b{_COLON}))",
    r"with(?=[ \t]+\w+[ \t]*=)",
    rf"while\b(?={_OPERAND}{_COLON})",
    rf"(?<=[\w)}}][ \t])(mod|over)\b(?={_OPERAND})",
    r"(?<=line |ring |rack )rotated(?=[ \t]*:)",
    r"(?<=from )reserve(?=[ \t]+on(to)?\b)",
    r"(?<=\bin )reserve(?=[ \t]*($|[,;#}]))",
    r"keep(?=[ \t]+captured\b)",
    r"put(?=[ \t]+captured\b)",
    r"(?<=captured )under\b",
    rf"(carry|onto|raise)\b(?={_OPERAND})",
    rf"((?<=take |flip )|(?<=remove )|(?<=one )|(?<=every ))top\b(?={_OPERAND})",
    r"facing(?=[ \t]+(north|east|south|west))",
    r"(?<=[\w)][ \t])weights(?=[ \t]+[0-9(])",
)
PREDEFINED_IN_CONTEXT = (
    rf"({'|'.join(sorted(FUNCTIONS.keys() - PREDEFINED))})(?=[ \t]*\()",
    r"(sharp|slight)(?=[ \t]+(left|right)\b)",
    r"(?<=occurrences\()pieces\b",
    r"(?<=carry )all\b",
)
_NAMING = "counter|let|mark|move|option|piece|rule"
_PREFIXES = "drop|neutral|random|replace|shared|site"
_NAMED = bygroups(Keyword.Declaration, Whitespace, Name.Function)  # type: ignore[no-untyped-call]


class RulesLexer(RegexLexer):
    """Colours a rule file, even one with errors.

    >>> from rulelang.adapters.pygments import RulesLexer
    >>> next(RulesLexer().get_tokens("players Red, Blue"))
    (Token.Keyword.Declaration, 'players')
    """

    name = "rulelang"
    aliases = ["rules", "rulelang"]  # noqa: RUF012
    filenames = ["*.rules"]  # noqa: RUF012

    tokens = {  # noqa: RUF012
        "root": [  # where a declaration may start
            (r"\s+", Whitespace),
            (rf"({_PREFIXES})\b", Keyword.Declaration),
            (rf"({_NAMING})([ \t]+)([^\W\d]\w*)", _NAMED, "rest"),
            (r"if(?=[ \t]*\()", Name.Builtin, "rest"),
            *((pattern, Keyword.Declaration, "rest") for pattern in DECLARING_IN_CONTEXT),
            (words(DECLARING, suffix=r"\b"), Keyword.Declaration, "rest"),
            (r"", Text, "rest"),
        ],
        "rest": [
            (r"\n", Whitespace, "#pop"),
            (r"[{;]", Punctuation, "#pop"),
            (r"[^\S\n]+", Whitespace),
            (r"#[^\n]*", Comment.Single),
            (r'["“][^"“”\n]*["”]?', String.Double),
            (r"[A-Za-z]{1,2}[0-9]+\b", Name.Constant),
            (r"[0-9]+(\.[0-9]+)?", Number),
            (r"to[ \t]+move\b", Keyword),
            (words(sorted([*RESERVED, *JOINING]), suffix=r"\b"), Keyword),
            *((pattern, Keyword) for pattern in JOINING_IN_CONTEXT),
            (words(sorted(PREDEFINED), suffix=r"\b"), Name.Builtin),
            *((pattern, Name.Builtin) for pattern in PREDEFINED_IN_CONTEXT),
            (r"[A-Z]\w*", Name.Class),
            (r"\w+", Name),
            (r"->|\.\.|[<>!]=|[-+*/?|=<>]", Operator),
            (r".", Punctuation),
        ],
    }
