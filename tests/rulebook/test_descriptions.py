"""An `about` shows while it can be trusted, and no longer."""

import pytest

from rulelang.check import build, read_text
from rulelang.check.resolve.sources import bundled_games
from rulelang.model.words import Subject
from tests.check.fragments import rules, variant
from tests.rulebook.books import FIRST_GAMES, LANGUAGES, extend, load_rules, read, write

BASE = """
option pace: slow, fast
option hops: many, single
option limit: 3
option size: 5
board { grid size x size }
let goal: a5
piece Man { let ways: north; move step: ways -> empty; move jump: any -> take enemy -> empty }
piece King like Man { move fly: go to empty }
setup White: Man a1, King b1
move jumps: jump+
turn: step | jumps | fly
win "home" when own in goal
draw "again" when occurrences >= limit
if pace = fast { piece Man { let ways: any } }
if hops = single { move jumps: jump }
words {
  about game "#game"; about Man "#Man"; about King "#King"; about goal "#goal"; about White "#White"
  about step "#step"; about jump "#jump"; about jumps "#jumps"; about fly "#fly"
  about "home" "#home"; about "again" "#again"; about pace "#pace"
}
"""
PIECES = {"Man", "King", "goal"}
MOVES = {"step", "jump", "jumps", "fly"} | PIECES
EVERYTHING = MOVES | {"game", "White", "home", "again", "pace"}


def find_lost(game):
    words = read(game).split()
    return {name for name in EVERYTHING if f"#{name}" not in words}


def test_a_description_takes_the_place_of_the_generated_sentence():
    lines = read(rules(BASE)).splitlines()
    assert find_lost(rules(BASE)) == set()
    assert {"step: #step", "home: #home", "goal: #goal a5."} <= set(lines)


@pytest.mark.parametrize(
    ("options", "lost"),
    [
        ({"pace": "fast"}, {"step"} | PIECES),
        ({"hops": "single"}, {"jump", "jumps"} | PIECES),
        ({"limit": 4}, {"again"}),
        ({"size": 6}, EVERYTHING - {"pace"}),
    ],
)
def test_an_option_outdates_what_it_bears_on(options, lost):
    assert find_lost(rules(BASE, **options)) == lost | {"game"}


@pytest.mark.parametrize(
    ("change", "lost"),
    [
        ('lose "tired" when moves > 9', set()),
        ("replace option hops: single, many", {"jump", "jumps"} | PIECES),
        ("replace option limit: 4", {"again"}),
        ("replace let goal: b5", {"goal", "home"}),
        ("board { grid 6 x 6 }", EVERYTHING - {"pace"}),
        ("turn: jumps else (step | fly)", MOVES),
        ("replace move jumps: chain jump", {"jump", "jumps"} | PIECES),
        ("piece Man { replace let ways: east }", {"step", "pace"} | PIECES),
        ("piece King { replace move fly: go to dark }", {"fly", "King", "goal"}),
        ("piece Pawn like King\nsetup Black: Pawn c3", MOVES | {"White"}),
        ('forbid "edge" when mover in edge(any)', MOVES),
        ("rule pinch: every any -> remove enemy -> own", MOVES),
        ("setup White: Man a2, King b2", {"Man", "King", "White"}),
    ],
)
def test_a_variant_outdates_what_it_bears_on(change, lost):
    assert find_lost(variant(change, BASE)) == lost | {"game"}


def test_a_description_under_if_is_for_those_options():
    text = BASE + 'if pace = fast { words { about step "#quick" } }'
    assert "step: #quick" in read(rules(text, pace="fast"))
    assert "#quick" not in read(rules(text, pace="fast", size=6))


def test_a_variants_own_description_is_for_its_own_defaults():
    change = 'replace option pace: fast, slow\nwords { about step "#mine" }'
    assert "#mine" in read(variant(change, BASE))
    assert "#mine" not in read(variant(change, BASE, pace="slow"))


def test_other_loops_outdate_only_the_move_that_uses_them():
    words = load_rules("suradama", loops="inner").words.translate("pt")
    assert [bool(words.about("name", name)) for name in ("swoop", "loop", "jump", "crown")] == [
        False,
        False,
        True,
        True,
    ]


def test_drawing_lots_keeps_the_description_of_the_game():
    assert write(load_rules("suradama", first="Black")).about == write(load_rules("suradama")).about != ""


def test_an_option_that_a_variant_overrules_says_so():
    lines = read(extend("suradama", "turn: (jumps | swoop) else step")).splitlines()
    flagged = [line.partition(":")[0] for line in lines if "This variant has its own" in line]
    assert flagged == ["capture", "chain"]


def test_a_bundled_games_translations_give_way_to_a_variants_own_words():
    own = extend("felli", 'words { Man "Soldado"; about crown "Vira dama no fim." }').words
    for words in own.in_language("pt"), own.translate("pt"):
        assert (words.name("Man"), words.name("step")) == ("Soldado", "passo")
        assert words.about("name", "crown") == "Vira dama no fim."
    renamed = extend("felli", "players Red, Blue").words
    assert (renamed.in_language("pt").name("Red"), renamed.translate("pt").name("Red")) == ("Red", "Vermelhas")


def test_an_edited_copy_of_a_bundled_game_loses_its_descriptions():
    text = bundled_games()["suradama"].read_text(encoding="utf-8")
    described = "Follow a row or column"
    assert described in read(build(read_text(f"# My copy.\n{text}")))
    edited = read(build(read_text(text.replace("move swoop: orthogonal", "move swoop: north"))))
    assert described not in edited
    assert "swoop: Move northwards over any number" in edited


@pytest.mark.parametrize(
    ("about", "is_shown"),
    [("The piece goes to any empty neighbour.", False), ("A peça anda para uma casa vizinha.", True)],
)
def test_the_default_block_shows_in_another_language_unless_it_is_english(about, is_shown):
    game = rules(f'words {{ about step "{about}" }}')
    assert about in read(game)
    assert (about in read(game, "pt-BR")) == is_shown
    assert about in read(game, "de")  # which has no catalogue


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_the_first_games_have_the_same_words_in_each_language(game):
    checked = load_rules(game)
    english, spanish, portuguese = (set(checked.words.languages[tag or ""]) for tag in LANGUAGES)
    assert spanish == portuguese
    assert english == {subject for subject in spanish if subject.is_about}
    names = [*checked.players, *(each.name for each in (*checked.kinds, *checked.moves, *checked.options))]
    names += [value for option in checked.options if isinstance(option.default, str) for value in option.values]
    assert {Subject("name", name) for name in names} <= spanish
    assert {Subject("reason", ending.reason) for ending in checked.endings} <= spanish
