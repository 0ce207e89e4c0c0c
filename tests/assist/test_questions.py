"""Hover, the focus, definitions, references, the outline and signatures."""

import pytest

from rulelang.assist import Block, abandon_when
from tests.assist.marked import GAME, VARIANT, mark, open_marked, open_text


def hover(text, **bases):
    document, offset = open_marked(text, **bases)
    found = document.hover(offset)
    return list(found.blocks) if found else []


def show(document, places):
    """Each place as its file and its line, with the word in brackets."""
    shown = []
    for place in places:
        text = document.text_of(place.path)
        before = text[: place.start].rpartition("\n")[2]
        shown.append(f"{place.path.stem}: {before}[{text[place.start : place.end]}]")
    return shown


def test_a_region_has_its_declaration_its_comment_and_its_board():
    assert hover(mark(GAME, "not in la¦ke")) == [
        Block("code", "let lake: b2"),
        Block("text", "Nobody may stand here."),
        Block("text", "1 site:"),
        Block("board", "3 . . .\n2 . # .\n1 . . .\n  a b c"),
    ]


def test_a_region_is_drawn_for_each_view_while_another_line_is_broken():
    blocks = hover(mark(GAME, "let ¦home") + "move hop: any ->")
    assert [block.text for block in blocks if block.sort == "text"] == ["3 sites for White:", "3 sites for Black:"]
    assert blocks[-1].text.startswith("3 # # #\n2 . . .")


@pytest.mark.parametrize(
    "text",
    [
        GAME + "let free: empty in lake\nlet wet: fr¦ee",
        GAME + "move hop(lake): go to la¦ke",
        GAME + "if pace = fast { let lake: a2; let wet: la¦ke }",
        GAME.replace("3 x 3 }", "3 x 3; line c3 ) }") + "let wet: anyw¦here",
    ],
)
def test_no_board_is_drawn_where_it_might_be_wrong(text):
    sorts = [block.sort for block in hover(text)]
    assert sorts
    assert "board" not in sorts


@pytest.mark.parametrize(
    ("typed", "start"),
    [
        ("move hop: ch¦ain step", "`chain A`"),
        ("move hop: place Man o¦n empty", "`place Disc on SITES`"),
        ("move hop: raise own o¦n a1", "`raise own on SITES`"),
        ("move hop: remove ev¦ery enemy", "`remove every SITES`"),
        ("move hop: ev¦ery any -> take enemy", "`every PATH`"),
        ("let n: i¦f(own, 1, 2)", "`if(CONDITION, A, B)`"),
        ("i¦f pace = slow { }", "`if capture = optional"),
        ("let rank: 3\nlet n: ra¦nk(own)", "`file(SITES)`, `rank(SITES)`"),
        ("let rank: 3\nlet n: ra¦nk", "let rank: 3"),
        ("move hop: any -> take ene¦my ->", "`own`, `enemy`"),
        ("move hop: any -> la¦ke ->", "let lake: b2"),
        ('look { sym¦bol Man "M" }', '`symbol NAME "~"`'),
    ],
)
def test_a_word_has_the_meaning_of_its_place(typed, start):
    assert hover(GAME + typed)[0].text.startswith(start)


@pytest.mark.parametrize("typed", ["# the cha¦in", "let n: li¦ne", "let n: unkn¦own"])
def test_a_word_without_a_meaning_has_no_hover(typed):
    assert hover(GAME + typed) == []


def test_a_question_that_is_no_longer_wanted_spoils_no_later_answer():
    document, offset = open_marked(mark(GAME, "not in la¦ke"))
    document.hover(0)
    with abandon_when(lambda: True):
        document.hover(offset)
    assert document.hover(offset).blocks[-1].sort == "board"


def test_an_inherited_name_says_where_it_is_from():
    blocks = hover(VARIANT + "piece Cat like Man { let more: wor¦th + 1 }", base=GAME)
    assert blocks == [
        Block("code", "let worth: 1"),
        Block("text", "Declared in the piece Man, in base.rules, line 15."),
    ]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("not in la¦ke", ("region", "lake", {"White": ("b2",), "Black": ("b2",)}, None)),
        (
            "b2\nlet home: a1..c1 f¦or",
            ("region", "home", {"White": ("a1", "b1", "c1"), "Black": ("a3", "b3", "c3")}, None),
        ),
        ("King a¦1", ("region", "a1", {"White": ("a1",), "Black": ("a1",)}, None)),
        ("take ene¦my", ("move", "step", {}, "Man")),
        ("turn: st¦ep", ("move", "step", {}, None)),
        ("counter fu¦el", None),
    ],
)
def test_the_focus(marked, expected):
    document, offset = open_marked(mark(GAME, marked))
    found = document.sites_at(offset)
    assert (found and (found.sort, found.name, found.sites, found.piece)) == expected


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("let wet: la¦ke", ["base: let [lake]"]),
        ("replace let lake: a2\nlet wet: la¦ke", ["mine: replace let [lake]", "base: let [lake]"]),
        ("replace let la¦ke: a2", ["base: let [lake]"]),
        ("replace let lake: us¦ual | a2", ["base: []"]),
        ('draw "x" when since(Man.st¦ep) > 9', ["base:   move [step]"]),
        ("move hop(lake): go to la¦ke", ["mine: move hop([lake]"]),
        ("if pace = fa¦st { }", ["base: option pace: slow, [fast]"]),
        ('drop "block¦ed"', ['base: lose ["blocked"]']),
        ("let wet: o¦wn", []),
    ],
)
def test_definitions(typed, expected):
    document, offset = open_marked(VARIANT + typed, base=GAME.replace("\n", "\r\n"))
    assert show(document, document.definition(offset)) == expected


def test_extends_leads_to_the_base_and_names_lead_into_a_bundled_game():
    document, offset = open_marked('rulelang 1\ngame "Mine" extends "che¦ss"\nlet army: King\nlet own_row: pawn_row')
    assert show(document, document.definition(offset)) == ['chess: game ["Chess"]']
    assert show(document, document.definition(len(document.text))) == ["chess: let [pawn_row]"]


def test_references_pass_over_other_things_of_the_same_name():
    text = VARIANT + "option lake: wet, dry\nif lake = dry { move hop(lake): go to lake }\nlet wet: la¦ke"
    document, offset = open_marked(text, base=GAME)
    assert show(document, document.references(offset, declarations=False)) == [
        "mine: let wet: [lake]",
        "base:   move step: ways -> (empty | take enemy) not in [lake]",
        "base: look { colour [lake]",
    ]


def test_the_outline_has_what_can_be_read():
    outline = open_text(GAME + "move hop: any ->").outline
    assert [(each.sort, each.name) for each in (outline[0], outline[-1])] == [("game", "Test"), ("move", "hop")]
    children = {each.name: [child.name for child in each.children] for each in outline if each.children}
    assert children == {"Man": ["worth", "step"], "King": ["step"], "if pace = fast": ["turn"]}
    assert all(each.start <= each.name_start <= each.name_end <= each.end for each in outline)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("move hop: ride(¦", ("ride(way, steps)", 0)),
        ("move hop: ride(any, min(1, 2) + (1¦", ("ride(way, steps)", 1)),
        ("move hop: ride(any, min(1, 2, ¦))", ("min(number, other)", 1)),
        ("move hop: ride(any, 1, ¦", ("ride(way, steps)", None)),
        ("move hop: ride(any, 1)¦", None),
        ("move hop: ride(any\nlet n: ¦", None),
        ("let count(¦", None),
    ],
)
def test_signatures(typed, expected):
    document, offset = open_marked(GAME + typed)
    found = document.signature(offset)
    assert (found and (found.label, found.active)) == expected
