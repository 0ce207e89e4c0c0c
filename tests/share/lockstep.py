"""Plays a game in a page's own script, in Chromium, and in the library and the workbench. They must agree.

`python -m tests.share.lockstep GAME ...` tries any rule files, and `--generated N` so many generated ones.
"""

import argparse
import json
import math
import random
import re
import time
import traceback
import warnings
from xml.etree.ElementTree import fromstring

import rulelang
from rulelang import limits
from rulelang.game.chance import draw_move
from rulelang.game.inner import describe_outcome, position_of, rules_of
from rulelang.game.kernels import root_of, runner_for
from rulelang.records.record import Record
from rulelang.runtime.common import mix
from rulelang.runtime.verdicts import win_for
from rulelang.search.playouts import playouts
from rulelang.share.bundle import bundle
from rulelang.share.facts import describe_game
from rulelang.view import svg
from rulelang.web.commands import execute
from rulelang.web.offers import describe_offers
from rulelang.web.preview import preview
from rulelang.web.workbench import Workbench
from tests.native.compare import conditions_for
from tests.native.generated_rules import rule_file
from tests.web.conftest import launch_chromium

LOAD = """async ([facts, script]) => {
  globalThis.FACTS = facts;
  globalThis.parts = new Function(`${script}\\nreturn modules;`)();
  const program = await parts["program.js"].loadProgram(JSON.parse(facts).program);
  globalThis.session = new parts["session.js"].Session(program);
  globalThis.open = (moves) => {
    const seats = JSON.parse(facts).players.map(() => "person");
    return session.answer({ do: "open", game: { moves, cursor: moves.length, seats, seed: 1 } });
  };
}"""
# The session throws the dice by itself, so positions are reached on its program alone.
FOLLOW = """(texts) => {
  const { program } = session;
  program.restart();
  const seen = [];
  for (const text of [...texts, null]) {
    const state = new parts["state.js"].State(program);
    const moves = state.moves.slice(0, 3000).map((move) => state.write(move)).sort();
    const weights = state.isChance ? state.listWeights() : [];
    seen.push({ position: String(state.position), moves, weights, outcome: state.outcome?.text ?? null });
    const move = text && state.findMove(text);
    if (!move) break;
    program.makeMove(move.record);
  }
  return seen;
}"""
SHOW = """(command) => {
  const view = command.do === "open" ? open(command.moves) : session.answer(command);
  const stacks = Object.fromEntries(view.scene.stacks);
  const prompt = parts["prompts.js"].writePrompt(view);
  const picture = command.isDrawn && parts["painting.js"].paint(view.scene);
  return JSON.stringify({ ...view, stacks, prompt, picture });
}"""


class Script:
    """A page's script without the page."""

    def __init__(self, page, game):
        self.page = page
        self.game = game
        self.rules = rules_of(game)
        self.words = self.rules.words.in_language()
        script = bundle("session.js", "searches.js", "painting.js", "prompts.js", "record.js")
        page.evaluate(LOAD, [json.dumps(describe_game(game, self.words)), script])

    def show(self, command):
        return json.loads(self.page.evaluate(SHOW, command))


def play_at_random(game, seed, longest):
    chance = random.Random(seed)
    states = [game.start()]
    while states[-1].legal_moves() and (len(states) <= longest or states[-1].is_chance):
        states.append(states[-1].play(draw_move(states[-1], chance)))
    return states


def compare_game(script, seed, longest=60):
    """Each position has the same text, moves, throws and outcome."""
    states = play_at_random(script.game, seed, longest)
    seen = script.page.evaluate(FOLLOW, list(map(str, states[-1].history)))
    for state, theirs in zip(states, seen, strict=False):
        moves = state.legal_moves()
        assert theirs["position"] == str(state)
        assert theirs["outcome"] == (state.outcome and describe_outcome(state.outcome, script.words)), str(state)
        if len(moves) <= 3000:
            ours = sorted(map(str, moves))
            assert theirs["moves"] == ours, (str(state), sorted(set(theirs["moves"]) ^ set(ours))[:8])
        if state.is_chance:
            total = sum(theirs["weights"])
            assert all(math.isclose(w / total, m.probability) for w, m in zip(theirs["weights"], moves, strict=True))
    assert len(seen) == len(states)


def compare_playouts(script, seed, games=20, longest=2000):
    ours = playouts(
        runner_for(script.game), root_of(script.game.start(), longest), seed=seed, games=games, longest=longest
    )
    job = {"seed": str(mix(seed)), "games": games, "longest": longest}
    theirs = script.page.evaluate('(job) => parts["searches.js"].playOut(job)', job)
    wins = tuple(theirs["outcomes"][win_for(player)] for player in script.rules.seats)
    assert (theirs["plies"], wins, theirs["outcomes"][0]) == (ours.plies, ours.wins, ours.unfinished)


def compare_search(script, level="easy"):
    """The computer's answer is a legal move, and not the stand-in for a search that failed."""
    script.show({"do": "open", "moves": []})
    found = script.page.evaluate(
        """async (level) => {
          const { request } = session.answer({ do: "seat", player: session.state.position.turn, who: level });
          if (!request?.level) return true;
          const record = await parts["searches.js"].search(request, 1, () => true);
          return session.state.moves.some((move) => move.identity === parts["ways.js"].identify(record));
        }""",
        level,
    )
    assert found


def compare_touches(script, seed, longest=40, tries=3):
    """The same touches, wise or not, light the same sites and make the same move, where the workbench lights any."""
    chance = random.Random(seed)
    states = play_at_random(script.game, seed, longest)
    states = [state for state in states if 0 < len(state.legal_moves()) <= limits.ENTRY_MOVES and not state.is_chance]
    for state in chance.sample(states, min(len(states), 8)):
        for _ in range(tries):
            _compare_one_move(script, state, chance)


def _compare_one_move(script, state, chance):
    bench = Workbench(Record(state).transcribe(), seed=1)
    texts = list(map(str, state.history))
    view = script.show({"do": "open", "moves": texts})
    given = []
    for _ in range(40):
        selection = bench.selection
        ours = describe_offers(selection, script.words, is_open=True)
        place = str(state), given
        assert view["targets"] == ours["targets"], (place, view["targets"], ours["targets"])
        assert _list_steps(view) == _list_steps(ours), (place, _list_steps(view), _list_steps(ours))
        assert sorted(map(str, view["drops"])) == sorted(map(str, ours["drops"])), place
        assert view["prompt"]
        if selection.has_acted:
            assert view["stacks"] == _list_stacks(script.rules, preview(selection.builder)[0].position), place
        given.append(_choose_touch(ours, script.rules, chance))
        execute(bench, given[-1])
        view = script.show(given[-1])
        made = [ply.label for ply in bench.undo_stack.plies[len(texts) :]][:1]
        theirs = view["game"]["moves"][len(texts) :][:1]
        assert list(map(state.move, theirs)) == list(map(state.move, made)), (place, theirs, made)
        if made:
            return


def _list_steps(view):
    return sorted((button["type"], button["value"]) for button in view["buttons"])


def _list_stacks(rules, position):
    stacks = {str(site): position.stack_at(site) for site in rules.board.names}
    return {site: list(map(rules.owned_kinds.index, stack)) for site, stack in stacks.items() if stack}


def _choose_touch(offers, rules, chance):
    if chance.random() < 0.15:
        return {"do": "touch", "site": chance.choice(list(rules.board.numbers))}
    touches = [{"do": "touch", "site": site} for site in offers["targets"]]
    touches += [{"do": "step", "type": button["type"], "value": button["value"]} for button in offers["buttons"]]
    touches += [{"do": "reserve", **drop} for drop in offers["drops"]]
    return chance.choice(touches or [{"do": "release"}])


def compare_picture(script, seed, longest=50):
    """Each site's pieces are drawn with the same shapes, to within rounding."""
    state = play_at_random(script.game, seed, longest)[-1]
    view = script.show({"do": "open", "moves": list(map(str, state.history)), "isDrawn": True})
    ours = _list_pieces(svg.draw(script.rules, position_of(state)), "data-site")
    theirs = _list_pieces(view["picture"], "data-at")
    assert theirs.keys() == ours.keys()
    for site, (words, numbers) in ours.items():
        assert theirs[site][0] == words, (site, theirs[site][0], words)
        assert all(abs(one - other) < 0.11 for one, other in zip(theirs[site][1], numbers, strict=True)), site


def _list_pieces(picture, attribute):
    number = r"-?\d+\.?\d*(?:e-?\d+)?"
    pieces = {}
    for piece in fromstring(picture).iterfind("*[@class='piece']"):
        shapes = [shape for shape in piece.iter() if not shape.tag.endswith("title")]
        text = str([(shape.tag, shape.text or "", sorted(shape.attrib.items())) for shape in shapes[1:]])
        text += piece.get("transform")
        pieces[piece.get(attribute)] = re.sub(number, "0", text), list(map(float, re.findall(number, text)))
    return pieces


def compare(page, game, seed=1):
    script = Script(page, game)
    compare_game(script, seed)
    compare_playouts(script, seed)
    compare_search(script)
    compare_picture(script, seed)
    compare_touches(script, seed)


def compare_generated(page, seed):
    with conditions_for(seed):
        compare(page, rulelang.loads(rule_file(seed), engine="native"), seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("games", nargs="*")
    parser.add_argument("--generated", type=int, default=0, metavar="N")
    parser.add_argument("--seed", type=int, default=1, help="of the moves, and of the first generated game")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", rulelang.RulelangWarning)
    seeds = range(arguments.seed, arguments.seed + arguments.generated)
    failed = 0
    with launch_chromium() as browser:
        for name in [*arguments.games, *seeds]:
            began = time.monotonic()
            page = browser.new_page()
            try:
                if name in seeds:
                    compare_generated(page, name)
                else:
                    compare(page, rulelang.load(name), arguments.seed)
                print(f"{name}: agrees ({time.monotonic() - began:.1f} s)", flush=True)
            except (rulelang.RulesError, rulelang.LimitError) as error:
                print(f"{name}: left out: {str(error)[:100]!r}", flush=True)
            except Exception as error:
                failed += 1
                place = [frame.name for frame in traceback.extract_tb(error.__traceback__) if "compare" in frame.name]
                print(f"{name}: DIFFERS in {place[1:]}: {error!r:.900}", flush=True)
            page.close()
    raise SystemExit(bool(failed))


if __name__ == "__main__":
    main()
