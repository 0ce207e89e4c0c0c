"""The shared page as a pupil uses it: offline, on a phone."""

import random
import re

import pytest

import rulelang
from tests.share.conftest import page_of

FIRST_GAMES = ["felli", "doushouqi", "suradama"]
DESK = {"viewport": {"width": 1200, "height": 760}, "offline": True}
RACE = """rulelang 1
game "Race"
players White, Black
board { grid 3 x 4 }
piece Pawn { move step: forward orthogonal -> empty | forward diagonal -> take enemy }
setup White: Pawn a1..c1
setup Black: Pawn a4..c4
turn: step
win  "broke through" when own in edge(forward)
lose "blocked"       when stuck
"""
SIDEWAYS = RACE.replace("forward orthogonal", "orthogonal")
DIAGONAL = RACE.replace("forward orthogonal", "forward diagonal")


def after(game, moves):
    state = (rulelang.loads(game) if "\n" in game else rulelang.load(game)).start()
    for move in moves.split():
        state = state.play(move)
    return str(state)


def tap_to_the_end(page, seed):
    """Tap what is lit, and press what is offered, until the game is over."""
    chance = random.Random(seed)
    while True:
        page.wait_for_person()
        if page["#bar.over"].count():
            return
        choices = page[".spot:is(.land, .jump, .take, .place, .choose), #actions button, #chooser button"]
        choices = choices if choices.count() else page[".spot.pick"]
        choices.nth(chance.randrange(choices.count())).tap()
        page.settle()


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_a_first_games_page_is_small(game):
    assert len(page_of(game, "pt").encode()) < 500_000


def test_a_whole_game_is_tapped_against_the_computer_and_saved_as_a_record(phone):
    page = phone("felli", "pt")
    assert page.position == after("felli", "")
    tap_to_the_end(page, seed=1)
    state = rulelang.load_record(page.save())
    assert page.position == str(state)
    assert state.outcome.winner in ("White", "Black", None)
    assert page["#status"].text_content() != ""
    assert page.page.evaluate("document.documentElement.scrollWidth") == 390


@pytest.mark.slow
@pytest.mark.parametrize("game", [*FIRST_GAMES, "chess", "oware", "ur", "quarto", "morris", "minishogi", "solitaire"])
def test_whole_games_are_tapped(phone, game):
    page = phone(game)
    tap_to_the_end(page, seed=2)
    state = rulelang.load_record(page.save())
    assert (page.position, page["#status"].text_content()) == (str(state), str(state.outcome))


def test_two_people_play_on_one_device_and_the_result_has_its_reason(phone):
    page = phone(RACE)
    page.seat("person", "person")
    page.tap("a1")
    assert page.lit("land") == ["a2"]
    page.tap("a2 c4 c3 a2 a3 c3 c2 a3 b4")
    assert page["#status"].text_content() == "White wins: broke through"
    record = page.save()
    assert str(rulelang.load_record(record).outcome) == "White wins: broke through"
    page.tap("b1")
    assert page["#refusal"].text_content() == "The game is over."


def test_a_piece_is_dragged_or_moved_by_keys(phone):
    page = phone(RACE, screen=DESK)
    page.seat("person", "person")
    page.drag("a1", "a2")
    page.spot("b4").focus()
    for key in "Enter", "ArrowDown", "Enter":
        page.page.keyboard.press(key)
        page.settle()
    assert page.position == after(RACE, "a1-a2 b4-b3")
    page.page.keyboard.press("u")
    page.settle()
    assert page.position == after(RACE, "a1-a2")


def test_a_refused_move_says_what_is_known(phone):
    page = phone("felli")
    page.seat("person", "person")
    page.tap("c4 c3")
    assert page["#refusal"].text_content() == "That piece belongs to Black."
    page.tap("c2 c3 c4 a1")
    assert page["#refusal"].text_content() == "That piece cannot go from c4 to a1 now. Every legal move is a capture."


def test_undo_goes_back_to_the_persons_turn_even_while_the_computer_thinks(phone):
    page = phone("doushouqi")
    page.tap("a3 a4")
    page.wait_for_person()
    answered = page.position
    page.seat("person", "hard")
    page.tap("a4 a5")
    assert page["#bar.busy"].count()
    page.press("Undo")
    assert page.position == answered
    page.press("Undo")
    assert page.position == after("doushouqi", "")
    page.press("Redo")
    assert page.position == answered


def test_the_computer_opens_if_the_person_takes_the_second_side(phone):
    page = phone(RACE)
    page.seat("easy", "person")
    page.wait_for_person()
    assert page.position.startswith("Black to move")
    assert page["#undo"].is_disabled()


def test_no_undo_changes_a_throw(phone):
    page = phone("einstein")
    page.seat("person", "person")
    seen = []
    for _ in range(2):
        page[".spot.pick"].first.tap()
        page.settle()
        page[".spot:is(.land, .jump)"].first.tap()
        page.settle()
        seen.append(page.position)
        page.press("Undo")
    assert seen[0] == seen[1] and "roll" in seen[0]
    assert page["#dice svg"].count() == 1


def test_a_game_survives_a_reload_and_goes_on_from_the_bare_address(phone):
    page = phone(RACE)
    page.seat("person", "person")
    page.tap("a1 a2 c4 c3")
    page.press("Undo")
    page.reload()
    assert (page.position, page.notice) == (after(RACE, "a1-a2"), "")
    page.go(page.file.as_uri())
    page.press("Redo")
    assert page.position == after(RACE, "a1-a2 c4-c3")


def test_a_link_opens_on_another_device_and_keeps_the_game_that_was_there(phone):
    sender = phone(RACE)
    sender.seat("person", "person")
    sender.tap("a1 a2 c4 c3")
    sender.press("Link")
    link = sender["#address"].input_value()
    assert link == sender.page.url
    receiver = phone(RACE)
    receiver.seat("person", "person")
    receiver.tap("b1 b2")
    receiver.go(link)
    assert receiver.position == sender.position
    receiver["#earlier summary"].click()
    receiver["#shelf"].get_by_role("button", name="Open").click()
    receiver.settle()
    assert receiver.position == after(RACE, "b1-b2")
    receiver.press("Link")
    receiver["#pasted"].fill(link)
    receiver["#pasted"].press("Enter")
    receiver.settle()
    assert receiver.position == sender.position


@pytest.mark.parametrize(
    "damage",
    [lambda link: link[:-12], lambda link: link.replace("a2", "a3"), lambda link: link.split("#")[0] + "#%E0%A4"],
)
def test_a_damaged_link_gets_a_message_and_loses_nothing(phone, damage):
    page = phone(RACE)
    page.seat("person", "person")
    page.tap("a1 a2 c4 c3")
    damaged = damage(page.page.url)
    page.go(damaged)
    assert "link is damaged" in page.notice
    assert (page.position, page.page.url) == (after(RACE, "a1-a2 c4-c3"), damaged)


def test_a_game_under_changed_rules_goes_on_if_it_can_and_is_kept_if_not(phone):
    page = phone(RACE)
    page.seat("person", "person")
    page.tap("a1 a2")
    page.file.write_text(page_of(DIAGONAL), encoding="utf-8")
    page.go(page.file.as_uri())
    assert "no longer fits" in page.notice
    assert page.position == after(DIAGONAL, "")
    page["#earlier summary"].click()
    assert str(rulelang.load_record(page.save("#shelf button:text('Save')"))) == after(RACE, "a1-a2")
    page.file.write_text(page_of(SIDEWAYS), encoding="utf-8")
    page.go(page.file.as_uri())
    assert "still legal" in page.notice
    assert page.position == after(SIDEWAYS, "a1-a2")


def test_a_damaged_saved_game_gets_a_message_and_is_not_overwritten(phone):
    page = phone(RACE)
    page.seat("person", "person")
    page.tap("a1 a2")
    page.page.evaluate("for (const key of Object.keys(localStorage)) localStorage[key] = '{\"game\": 7'")
    page.go(page.file.as_uri())
    assert "damaged" in page.notice
    page.tap("b1 b2")
    assert '{"game": 7' in page.page.evaluate("Object.values(localStorage)")


def test_two_tabs_keep_both_their_games(phone):
    first = phone(RACE)
    first.seat("person", "person")
    first.tap("a1 a2")
    second = type(first)(first.page.context.new_page())
    second.go(first.file.as_uri())
    second.tap("c4 c3")
    first.tap("b4 b3")
    kept = first.page.evaluate("Object.values(localStorage).map((text) => JSON.parse(text).game.moves.join(' '))")
    assert sorted(kept) == ["a1-a2 b4-b3", "a1-a2 c4-c3"]


def test_without_storage_the_page_says_so_and_the_address_keeps_the_game(phone):
    page = phone(RACE, script="Object.defineProperty(window, 'localStorage', { get() { throw new Error(); } })")
    page.seat("person", "person")
    page.tap("a1 a2")
    assert "cannot keep" in page["#unsaved"].text_content()
    page.reload()
    assert page.position == after(RACE, "a1-a2")


def test_titles_and_words_stay_text(phone):
    odd = "</script><!--<img src=x onerror=alert(1)> $rules ${x} _{Save} {player} &amp; ]]>"
    words = f'words {{ White "{odd}"; Pawn "{odd}"; "broke through" "{odd}"; about game "{odd}"; about step "{odd}" }}'
    rules = RACE.replace('"Race"', f'"{odd}"') + words + '\nlook { symbol Pawn "<b>" }\n'
    page = phone(rules)
    assert page["h1"].text_content() == page.page.title() == odd
    assert page["#status"].text_content() == f"{odd} to move"
    page.seat("person", "person")
    page.tap("a1 a2 c4 c3 a2 a3 c3 c2 a3 b4")
    assert page["#status"].text_content() == f"{odd} wins: {odd}"
    assert odd in page["#rules"].text_content()
    assert page["img"].count() == 0
    assert rulelang.load_record(page.save()).game.title == odd


def list_texts(page):
    """All that is shown or read out, in the dialog too."""
    texts = page.page.evaluate(
        """() => [...document.querySelectorAll("body *:not(script, noscript, textarea)")].flatMap((node) => [
          ...[...node.childNodes].filter((child) => child.nodeType === Node.TEXT_NODE).map((child) => child.data),
          ...["aria-label", "title", "placeholder"].map((name) => node.getAttribute(name) ?? ""),
        ])"""
    )
    return {word for text in texts for word in re.findall(r"[^\W\d]{3,}", text.lower())}


@pytest.mark.parametrize("game", FIRST_GAMES)
def test_no_english_shows_in_portuguese(phone, game):
    words = {}
    for language in None, "pt":
        page = phone(game, language)
        words[language] = list_texts(page)
        page.seat("person", "person")
        for _ in range(2):
            page[".spot.pick"].first.tap()
            page.settle()
            words[language] |= list_texts(page)
            page[".spot:is(.land, .jump)"].first.tap()
            page.settle()
    names = {"felli", "dou", "shou", "suradama", "dama", "ulisses", "marçal", "carvalho", "surakarta"}
    portuguese_too = {"animal", "capture", "diagonal", "for"}
    assert words[None] & words["pt"] <= names | portuguese_too
    assert page["html"].get_attribute("lang") == "pt"
