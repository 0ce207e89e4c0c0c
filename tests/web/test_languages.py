"""The workbench in another language, and its Share and Print buttons."""

import asyncio
import json
import re
import warnings

import httpx

import rulelang
from rulelang.catalogues import ENGLISH, Catalogue, Translation
from rulelang.errors import RulelangWarning
from rulelang.processes import ChildProcess
from rulelang.records.record import Record
from rulelang.web import exports, page
from rulelang.web.appraisal import appraise
from rulelang.web.commands import execute
from rulelang.web.static_files import list_static_files
from rulelang.web.workbench import Workbench

ENGLISH_WORD = re.compile(r"\b(the|is|it|and|to|of|not|move|moves|game|piece|person|White|Black|Man|Undo|Close)\b")
SMALL = """rulelang 1
game "Duel"
players White, Black
board { grid 1 x 4 }
piece Man { move step: forward -> (empty | take enemy) }
setup White: Man a1
setup Black: Man a4
turn: step | pass
win "captured all" when no enemy
option far: no, yes
if far = yes { piece Man { move step: forward -> empty -> empty } }
words pt { game "Duelo" }
"""


def open_workbench(game, language, position=None):
    game = rulelang.load(game, engine="interpreter") if isinstance(game, str) else game
    return Workbench(Record(game.position(position) if position else game.start()).transcribe(), {}, 1, language)


def do(workbench, name, /, **fields):
    execute(workbench, {"do": name, "ask": True, **fields})
    return page.describe_workbench(workbench)


def test_a_game_is_played_refused_and_ended_in_portuguese():
    workbench = open_workbench("felli", "pt", "White to move; White Man a1; Black Man b2 d4")
    view = do(workbench, "move", text="a1-c1")
    assert (view["status"], view["prompt"]) == ("Vez de: Brancas", "Escolha uma peça.")
    assert view["refusal"]["heading"] == "a1-c1 não é uma jogada válida"
    assert view["refusal"]["reasons"][0]["message"] == "a captura tem prioridade: a1xc3xe5"
    assert view["refusal"]["reasons"][0]["quote"] == "turn: capture else step"
    assert "(Brancas) a1" in view["picture"] and "White" not in view["picture"]
    assert do(workbench, "move", text="what?")["complaint"].endswith("Uma jogada se escreve assim: a1xc3xe5")
    assert do(workbench, "move", text="a1xc3xe5")["status"].startswith("Vitória de Brancas: ")


def test_a_question_is_asked_and_answered_in_the_language():
    workbench = open_workbench("felli", "es")
    do(workbench, "move", text="c2-c3")
    do(workbench, "undo")
    question = do(workbench, "move", text="b2-c3")["confirm"]
    assert question == "Jugar b2-c3 aquí descarta la jugada siguiente. ¿Continuar?"
    assert [move["text"] for move in do(workbench, "confirm", question=question)["moves"]] == ["b2-c3"]


def test_passes_throws_and_hidden_moves_are_translated():
    workbench = open_workbench(rulelang.loads(SMALL, engine="interpreter"), "pt")
    view = do(workbench, "move", text="pass")
    assert view["moves"] == [{"text": "passar", "by": "Brancas"}]
    do(workbench, "move", text="a4-a3")
    complaint = do(workbench, "option", name="far", value="yes")["complaint"]
    assert complaint.endswith("A partida para antes de a4-a3, que não se pode jogar com estas regras.")
    assert not ENGLISH_WORD.search(complaint)
    assert page.describe_workbench(open_workbench("ur", "es"))["moves"][0]["text"].startswith("tirada:")


def test_the_editor_and_its_errors_are_translated():
    workbench = open_workbench("doushouqi", "pt")
    view = do(workbench, "edit")
    labels = [tool["label"] for tool in view["editor"]["tools"]]
    assert (labels[0], labels[-1]) == ("Rato (Brancas)", "Apagar")
    assert re.search(r">G</text><text[^>]*>Gato<", view["picture"])
    assert do(workbench, "edit", change={"text": "?"})["complaint"].startswith("Não é possível ler essa posição.\n")


def test_the_values_and_the_review_are_translated():
    workbench = open_workbench(rulelang.loads(SMALL, engine="interpreter"), "es")
    for move in "a1-a2", "a4-a3", "a2xa3":
        do(workbench, "move", text=move)
    do(workbench, "go", to=1)
    do(workbench, "values", on=True)
    do(workbench, "review", on=True)
    while request := workbench.follow_appraiser().request:
        workbench.appraiser.answer(request, appraise(request.state, request.search and "mcts:20", 1))
    values = page.describe_workbench(workbench)["values"]
    assert values["position"]["heading"] == "Valores para Negras"
    assert [move["label"] for move in values["position"]["moves"]] == ["Empata", "Pierde"]
    assert values["review"]["remarks"][0]["text"] == (
        "La derrota de Negras se decidió en la jugada 2, a4-a3, que convirtió una posición empatada en una perdida. "
        "pasar habría mantenido el empate."
    )


def test_a_language_without_a_catalogue_has_the_games_words():
    game = rulelang.loads(SMALL + 'words fr { White "Blancs" }', engine="interpreter")
    view = do(open_workbench(game, "fr"), "move", text="a1-a4")
    assert (view["status"], view["refusal"]["heading"]) == ("Blancs to move", "a1-a4 is not legal")


def find_page(catalogue):
    return next(file.content.decode() for file in list_static_files(catalogue) if file.address == "/")


def test_a_translation_stays_text_in_the_page():
    text = '</script><!--"><img src=x>'
    html = find_page(Catalogue("fr", {("", message): Translation((text,), "0") for message in ("Undo", "Undo (U)")}))
    assert "<img" not in html and '<html lang="fr">' in html
    assert json.loads(re.search('type="application/json">(.*?)</script>', html)[1])["Undo"] == text
    assert '<html lang="en">' in find_page(ENGLISH) and "_{" not in find_page(ENGLISH)


# ---- Share and Print


def test_a_file_that_cannot_be_made_gets_its_reason(serve):
    with httpx.Client(base_url=serve("felli"), trust_env=False, timeout=120) as http:
        answer = http.get("/api/kit", params={"paper": "napkin"})
        assert answer.status_code == 422 and "napkin" in answer.text
        for route in "kit", "share":
            assert http.get(f"/api/{route}", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403


def test_only_rulelangs_warnings_are_passed_on():
    def write():
        for category in RulelangWarning, RulelangWarning, UserWarning:
            warnings.warn(category.__name__, category, stacklevel=1)
        return b"file"

    assert exports._gather_warnings(write) == (b"file", ["RulelangWarning"])


def test_the_process_stops_when_the_work_is_cancelled(monkeypatch):
    children = []
    monkeypatch.setattr(exports, "ChildProcess", lambda **how: children.append(ChildProcess(**how)) or children[0])

    async def cancel():
        work = asyncio.create_task(exports.export_kit(rulelang.load("felli"), None, "a4"))
        await asyncio.sleep(0)
        work.cancel()
        await asyncio.wait([work])

    asyncio.run(cancel())
    assert children[0]._process.returncode not in (None, 0)


def test_a_phone_shows_no_english_and_downloads_the_page_and_the_kit(workbench, tmp_path):
    from playwright.sync_api import expect

    (tmp_path / "duel.rules").write_text(SMALL.replace('"Duelo"', '"Duelo \U00013000"'), encoding="utf-8")
    tab = workbench(tmp_path / "duel.rules", language="pt", screen={"viewport": {"width": 390, "height": 800}})
    tab['select[name="far"]'].select_option("yes")
    with tab.page.expect_download(timeout=120_000) as shared:
        tab.press("Compartilhar")
        expect(tab["#export"]).to_contain_text("Criando a página…")
        tab.click("a1 a3")
        assert tab.moves == ["a1-a3"]
    assert shared.value.suggested_filename.endswith(".html")
    assert '<html lang="pt"' in shared.value.path().read_text(encoding="utf-8")

    tab.press("Imprimir")
    tab["#paper"].select_option("letter")
    with tab.page.expect_download(timeout=120_000) as printed:
        tab.press("Baixar")
    assert re.search(rb"/MediaBox \[ ?0 0 612 792", printed.value.path().read_bytes())
    expect(tab["#export p"]).to_contain_text("Aviso: ")
    tab.press("Fechar")

    shown = tab["header, #play, #game"].all_inner_texts()
    labels = tab[":is([title], [aria-label]):not(#rules *)"].evaluate_all(
        "all => all.map(one => `${one.title} ${one.ariaLabel}`)"
    )
    assert [text for text in shown + labels if ENGLISH_WORD.search(text)] == []
    assert tab.page.evaluate("[document.documentElement.lang, document.documentElement.scrollWidth]") == ["pt", 390]
