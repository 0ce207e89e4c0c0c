"""The Pygments lexer and the TextMate grammar know the language's words."""

import json
import re
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import pytest
from pygments.token import Comment, Error, Keyword, Name, String

from rulelang import check
from rulelang.adapters import pygments
from rulelang.adapters.pygments import DECLARING, JOINING, RulesLexer
from rulelang.check.typecheck.predefined import FUNCTIONS, NAMES
from rulelang.syntax.grammar import RESERVED, grammar

ROOT = Path(__file__).parents[2]
GRAMMAR = json.loads((ROOT / "editors/syntaxes/rulelang.tmLanguage.json").read_text(encoding="utf-8"))
TEXTMATE = GRAMMAR["repository"]


def tokens(text):
    return {word: token for token, word in RulesLexer().get_tokens(text)}


def textmate_words(rule):
    return set(re.search(r"\\b\(([a-z|]+)\)\\b", TEXTMATE[rule]["match"])[1].split("|"))


def textmate_scope(line, word):
    """The scope of a word's first occurrence. As in an editor, the earliest match wins, and then the first rule."""
    included = [TEXTMATE[entry["include"][1:]] for entry in GRAMMAR["patterns"]]
    rules = [rule for group in included for rule in group.get("patterns", [group])]
    wanted = re.search(rf"\b{word}\b", line).start()
    at = 0
    while found := [(match, rule) for rule in rules if (match := re.compile(rule["match"]).search(line, at))]:
        match, rule = min(found, key=lambda each: each[0].start())
        for group, capture in rule.get("captures", {"0": rule}).items():
            if match.start(int(group)) <= wanted < match.end(int(group)):
                return capture["name"].partition(".")[0]
        at = match.end()
    return None


def colours(line, word):
    """What the lexer and the TextMate grammar each take a word for."""
    wanted = re.search(rf"\b{word}\b", line).start()
    token = [token for at, token, _ in RulesLexer().get_tokens_unprocessed(line) if at <= wanted][-1]
    by_lexer = "keyword" if token in Keyword else "predefined" if token is Name.Builtin else "name"
    scopes = {"keyword": "keyword", "storage": "keyword", "support": "predefined"}
    return by_lexer, scopes.get(textmate_scope(line, word), "name")


KEYWORDS_IN_CONTEXT = {
    "always": 'always "some": own',
    "never": 'replace never "none": no own',
    "sometimes": 'sometimes "all": no empty',
    "words": 'words pt { Man "peça" }',
    "notation": "notation { style: san }",
    "about": 'words { about "no move" "A player is stuck." }',
    "hexagon": "board { hexagon size }",
    "triangle": "board { triangle 9 }",
    "star": "board { star (size - 1) }",
    "rotated": "board { grid 3 x 3; line rotated: a1 b2 }",
    "kept": "piece Tokin { kept as Pawn }",
    "as": "piece Tokin { kept as Pawn }",
    "choose": "turn: choose d in any: step",
    "each": "turn: each Spot in own: step",
    "with": "turn: with n = 2: step",
    "while": "turn: while no empty: step",
    "mod": "let odd: count(own) mod 2 = 1",
    "over": "let high: max(rank(it) over own)",
    "reserve": "setup White: 9 Man in reserve, King e1",
    "keep": "rule pocket: keep captured",
    "dice": "replace dice high, low: 1..6",
    "weights": "dice throw: 0..2 weights 1 2 1",
    "facing": "players Solo facing northeast",
    "onto": "turn: place Man from reserve onto own",
    "top": "turn: remove one top (enemy in a1)",
    "carry": "turn: carry 2 then step",
    "raise": "turn: raise own on a1",
    "put": "rule home: put captured onto a1",
    "under": "rule keep: put captured under mover",
}
PREDEFINED_IN_CONTEXT = {name: function.example for name, function in FUNCTIONS.items()} | {
    "slight": "any -> slight left",
    "sharp": "any -> sharp right",
    "pieces": "occurrences(pieces) > 1",
    "all": "turn: carry all then step",
}


def test_the_lexer_has_exactly_the_grammars_keywords():
    plain = {*DECLARING, *JOINING, *RESERVED}
    assert plain | KEYWORDS_IN_CONTEXT.keys() == {*grammar().keywords, "about", "keep"}
    assert all(tokens(word)[word] in Keyword for word in plain)


@pytest.mark.parametrize("word", sorted(KEYWORDS_IN_CONTEXT | PREDEFINED_IN_CONTEXT))
def test_a_later_word_is_coloured_only_where_it_has_its_meaning(word):
    if word in KEYWORDS_IN_CONTEXT:
        assert colours(KEYWORDS_IN_CONTEXT[word], word) == ("keyword", "keyword")
    if word in PREDEFINED_IN_CONTEXT:
        assert colours(PREDEFINED_IN_CONTEXT[word], word) == ("predefined", "predefined")
    if word not in {*pygments.PREDEFINED, "if"}:
        for line in f"let a: own | {word} in empty", f"  {word} then step", f"let a: own {word}", f"let a: {word}{{2}}":
            assert colours(line, word) == ("name", "name"), line


def test_a_player_may_be_called_each():
    assert colours("let a: each Man in home", "each") == ("name", "name")


def test_the_textmate_grammar_has_the_same_words():
    assert textmate_words("declaration") | textmate_words("keyword") == {*DECLARING, *JOINING, *RESERVED}
    assert textmate_words("predefined") == pygments.PREDEFINED
    assert {*pygments.PREDEFINED, *PREDEFINED_IN_CONTEXT, "keep"} == NAMES
    for sort, patterns in {
        "declaration": pygments.DECLARING_IN_CONTEXT,
        "keyword": pygments.JOINING_IN_CONTEXT,
        "predefined": pygments.PREDEFINED_IN_CONTEXT,
    }.items():
        for pattern, rule in zip(patterns, TEXTMATE[f"{sort}-in-context"]["patterns"], strict=True):
            assert pattern in rule["match"]
    assert re.search(TEXTMATE["definition"]["match"], "piece Man { }").groups() == ("", "piece", "Man")


def test_a_free_keyword_is_a_name_where_no_declaration_starts():
    found = tokens('replace let spare: line | own in b2 # a "note"\nwin "a # b" when stuck')
    assert (found["let"], found["spare"], found["line"]) == (Keyword.Declaration, Name.Function, Name)
    assert (found["own"], found["b2"]) == (Name.Builtin, Name.Constant)
    assert (found['# a "note"'], found['"a # b"']) == (Comment.Single, String.Double)


@pytest.mark.parametrize("game", check.bundled_games())
def test_colouring_loses_no_character(game):
    text = check.bundled_games()[game].read_text(encoding="utf-8") + '"unclosed \x00 → §'
    found = list(RulesLexer().get_tokens_unprocessed(text))
    assert "".join(word for _, _, word in found) == text
    assert Error not in {token for _, token, _ in found}


def test_the_lexer_is_registered():
    points = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["entry-points"]
    assert resolve_name(points["pygments.lexers"]["rulelang"]) is RulesLexer
