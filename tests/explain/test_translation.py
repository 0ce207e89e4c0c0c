"""The reasons for a refused move in other languages."""

import pickle
import random
import re
from dataclasses import replace

import pytest

import rulelang
from rulelang.catalogues import Catalogue
from rulelang.explain.translation import tell_reason, translate_reason
from rulelang.game.inner import rules_of

pytestmark = pytest.mark.filterwarnings("ignore::rulelang.RulelangWarning")

ENGLISH_WORD = re.compile(r"`|\b(the|is|it|and|or|to|of|not|from|holds|more|White|Black|Man|Rat|step|jump)\b")
CHAIN = "White to move; White Man a1; Black Man b2 d4 a5"


def tell(game, position, move, language, **options):
    game = rulelang.load(game, options, engine="interpreter")
    state = game.position(position) if position else game.start()
    return tell_reason(state.why(move).reasons[0], rules_of(game).words.translate(language))


@pytest.mark.parametrize(
    ("game", "position", "move", "language", "text"),
    [
        ("felli", None, "c4-c3", "pt", r"c4 está ocupada por \w+ \(Pretas\), e a vez é de Brancas"),
        ("felli", CHAIN, "a1xc3", "es", "desde c3 se puede seguir hasta e5, y hay que completar la cadena de «salto»"),
        ("felli", CHAIN, "a1-c1", "pt", "a captura tem prioridade: a1xc3xe5"),
        ("felli", "Black to move; White Man a1", "a1-b2", "es", r"la partida ha terminado \(Victoria de Blancas: .*"),
        (
            "doushouqi",
            "White to move; White Cat a3; Black Dog a4",
            "a3-a4",
            "pt",
            r".*Cão \(Pretas\).* 4 é maior que 2",
        ),
        ("doushouqi", "White to move; White Elephant a3; Black Rat a4", "a3-a4", "es", ".* excepción de «Rata»"),
        ("doushouqi", "White to move; White Rat b4; Black Elephant a4", "b4-a4", "es", ".*: b4 está en «lago»"),
        ("kalah", None, "c1-d1", "pt", "a última peça de c1 cai em g1, não em d1"),
        ("ur", None, "e1-d1", "es", "primero hay que lanzar el dado, como en roll:0"),
    ],
)
def test_a_reason_comes_in_the_games_own_words(game, position, move, language, text):
    told = tell(game, position, move, language)
    assert re.fullmatch(text, told) and not ENGLISH_WORD.search(told)


@pytest.mark.parametrize("name", ["felli", "doushouqi", "suradama"])
def test_the_three_first_games_have_no_english_left(name):
    game = rulelang.load(name, engine="interpreter")
    wordings = [rules_of(game).words.translate(language) for language in ("es", "pt")]
    chance = random.Random(1)
    sites = list(game.board)
    state = game.start()
    reasons = []
    for _ in range(8):
        state = state.play(chance.choice(list(state.legal_moves())))
        origin = chance.choice([site for site, piece in state.pieces.items() if piece.owner == state.turn])
        for end in sorted({*list(game.board[origin])[:2], *chance.sample(sites, 2)} - {origin}):
            answer = state.why(f"{origin}-{end}")
            reasons += () if answer.legal else answer.reasons
    texts = {translate_reason(reason, words) for reason in reasons for words in wordings}
    assert len(texts) > 20
    assert [text for text in texts if text is None or ENGLISH_WORD.search(text)] == []


def test_a_sentence_that_has_no_translation_is_replaced_whole():
    state = rulelang.load("felli", engine="interpreter").position("White to move; White Dama a1; Black Man a5")
    reason = state.why("a1-b2=Man").reasons[0]
    assert "no rule makes it a Man" in reason.message
    assert (
        tell_reason(reason, rules_of(state.game).words.translate("pt")) == "esta linha das regras não permite a jogada"
    )


def test_a_catalogue_that_lacks_one_part_never_gives_a_mixture():
    state = rulelang.load("felli", engine="interpreter").start()
    reason = state.why("a1-b2").reasons[0]
    words = rules_of(state.game).words.translate("es")
    messages = {key: found for key, found in words.catalogue.messages.items() if key[1] != "holds {pieces}"}
    lacking = replace(words, catalogue=Catalogue("es", messages))
    assert tell_reason(reason, lacking) == "esta línea de las reglas no permite la jugada"
    for language in None, "en", "fr":
        assert tell_reason(reason, rules_of(state.game).words.translate(language)) == reason.message


def test_a_designers_words_stay_text():
    words = 'words pt { White "{site}"; Man "{0} <b>"; step "{move}" }'
    game = rulelang.loads(f'rulelang 1\ngame "Mine" extends "felli"\n{words}', engine="interpreter")
    told = tell_reason(game.start().why("a1-b2").reasons[0], rules_of(game).words.translate("pt"))
    assert told == "b2 não está livre: está ocupada por {0} <b> ({site})"


def test_a_program_gets_plain_strings():
    state = rulelang.load("felli", engine="interpreter").position("Black to move; White Man a1")
    answer = state.why("a1-b2")
    assert type(answer.reasons[0].message) is type(str(state.outcome)) is str
    assert pickle.loads(pickle.dumps(answer)) == answer
