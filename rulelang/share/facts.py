"""What a page's script must know of a game beside its programs, as data for JSON.

A `name` is as the rule file has it, and a `label` as people are shown it. `static/facts.js` reads all this.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from rulelang.cache import digest
from rulelang.check.resolve.sources import bundled_games
from rulelang.explain.directions import name_direction
from rulelang.game.game import Game
from rulelang.game.inner import describe_outcome, rules_of
from rulelang.game.outcome import make_outcome
from rulelang.model import nodes as n
from rulelang.model.board import COMPASS
from rulelang.model.layout import Role
from rulelang.model.move import Sign
from rulelang.model.phrases import translate
from rulelang.model.players import NEUTRAL, Players
from rulelang.model.result import Verdict
from rulelang.model.rules import Counter, Rules
from rulelang.model.words import Wording
from rulelang.native.codegen.trails import Event, list_pick_names
from rulelang.notation import entering
from rulelang.records.documents.fields import name_result
from rulelang.records.documents.writing import dump_mapping
from rulelang.records.rule_words import fingerprint
from rulelang.records.transcript import Transcript
from rulelang.runtime import machine, verdicts
from rulelang.runtime.sizes import Sizes
from rulelang.share import kernels, programs, scenery
from rulelang.share.programs import JsonObject
from rulelang.view import arrows, legend

_MACHINE = {
    "SIZE": machine.SIZE,
    "BUDGET": machine.BUDGET,
    "TOP": machine.TOP,
    "NOTHING": machine.NOTHING,
    "ALL_WAYS": machine.ALL_WAYS,
    "PAUSED_PLAYOUT": machine.PAUSED_PLAYOUT,
    "PAUSED": machine.PAUSED,
    "NO_ROOM": machine.NO_ROOM,
    "MIN_WORK": machine.MIN_WORK,
    "ANSWER": kernels.ANSWER,
    "OUTCOMES": verdicts.OUTCOMES,
}


def describe_game(game: Game, words: Wording) -> JsonObject:
    rules = rules_of(game)
    return {
        "name": game.title,
        "stamp": digest(fingerprint(rules.sources), repr(sorted(game.options.items()))).hex()[:10],
        "machine": _MACHINE,
        "signs": {sign.name: sign.value for sign in Sign},
        "events": {event.name: event.value for event in Event},
        "layout": _describe_layout(Sizes(rules)),
        **_describe_names(rules, words),
        **_describe_entering(rules, words),
        "first": rules.players.index(game.start().turn),
        "outcomes": dict(_list_outcomes(rules, words)),
        "record": _describe_record(game),
        "longestGame": programs.LONGEST_GAME,
        "scenery": scenery.describe_scenery(rules, words),
        "program": programs.build_rules(game),
        "searches": programs.build_searches(game),
    }


def _describe_layout(sizes: Sizes) -> JsonObject:
    layout = sizes.layout
    return {
        "positionWords": layout.words,
        "usedWords": sizes.used_words,
        "setWords": layout.set_words,
        "turn": layout.turn_word,
        "counters": [counter.word for counter in layout.select(Role.COUNTER)],
        "marks": [mark.word for mark in layout.select(Role.MARK)],
        "dice": [die.word for die in layout.select(Role.DIE)],
        "out": next((out.word for out in layout.select(Role.OUT)), None),
    }


def _describe_names(rules: Rules, words: Wording) -> JsonObject:
    def name(text: str, **more: object) -> JsonObject:
        return {"name": text, "label": words.name(text), **more}

    def describe_counter(counter: Counter) -> JsonObject:
        return name(counter.name, initial=counter.initial, isShared=counter.shared, reserve=counter.reserve)

    seat_of = {owner: len(rules.players) if owner == NEUTRAL else owner for owner in rules.owners}
    return {
        "sites": [rules.board.names.get(site) for site in range(rules.board.sites.bit_length())],
        "players": list(map(name, rules.players)),
        "kinds": [name(kind.name, isNeutral=kind.neutral) for kind in rules.kinds],
        "pieces": [
            {"owner": seat_of[owner], "kind": kind, "label": legend.name_piece(rules, owner, kind, words)}
            for owner, kind in rules.owned_kinds
        ],
        "moves": [
            name(move.name, about=words.about("name", move.name), place=entering.find_place_in_file(rules, move.name))
            for move in rules.moves
        ],
        "marks": [name(mark.name, isOnSites=mark.on_sites) for mark in rules.marks],
        "counters": list(map(describe_counter, rules.counters)),
        "declared": rules.declared or [mark.name for mark in rules.marks] + [each.name for each in rules.counters],
        "reserves": [{"kind": kind, "counter": counter} for kind, counter in rules.reserves.items()],
        "dice": [name(die, faces=scenery.draw_faces(dice.values)) for dice in rules.dice for die in dice.names],
        "forbids": [words.reason(forbid.reason) for forbid in rules.history_forbids],
    }


def _describe_entering(rules: Rules, words: Wording) -> JsonObject:
    compass = [
        {
            "name": name,
            "label": translate(name_direction(heading), words),
            "angle": arrows.measure_angle(rules, heading),
        }
        for heading, name in enumerate(COMPASS)
    ]
    return {
        "hasBoard": not legend.has_idle_board(rules),
        "hasStacks": rules.has_stacks,
        "placedKinds": len(rules.placed_kinds),
        "sows": entering.sows(rules),
        "releasesEach": entering.releases_each(rules),
        "hasManyParts": rules.uses(n.Each) or rules.uses(n.Release),
        "movesByEachDie": bool(rules.dice) and rules.uses(n.Release),
        "pickNames": list(map(words.name, list_pick_names(rules))),
        "compass": compass,
        "arrows": arrows.follow_lines(rules),
    }


def _list_outcomes(rules: Rules, words: Wording) -> Iterator[tuple[str, JsonObject]]:
    """Each way in which the game can end, by its verdict and the set of the players who are out."""
    count = len(rules.players)
    for out in _list_sets_out(rules):
        found = [Verdict.drawn(count, out=out)]
        for place, ending in enumerate(rules.endings):
            viewers = (each for each in rules.seats if ending.player in (None, each) and not out >> each & 1)
            found += [Verdict.of(place, ending.result, player, count, out) for player in viewers]
        for verdict in (verdict for verdict in found if not verdict.goes_on):
            outcome = make_outcome(rules, verdict, out)
            record = dump_mapping({"result": name_result(outcome), "reason": outcome.reason})
            described: JsonObject = {"text": describe_outcome(outcome, words), "record": record}
            yield f"{verdicts.encode_verdict(verdict)} {out}", described


def _list_sets_out(rules: Rules) -> list[Players]:
    count = len(rules.players)
    return [out for out in range(1 << count) if out.bit_count() <= count - 2] if rules.players_go_out else [0]


def _describe_record(game: Game) -> JsonObject:
    """A record's text before its moves, and after its result. It has no path, which would be this machine's."""
    file = Path(rules_of(game).sources[0].name)
    is_bundled = bundled_games().get(file.stem) == file
    start = game.start()
    text = Transcript(game).update(start, (), start, None).dump(embeds_rules=not is_bundled)
    head, tail = re.split(r"^moves: \[\]\nresult: .*\n(?:reason: .*\n)?", text, maxsplit=1, flags=re.MULTILINE)
    stem = re.sub(r"\W+", "-", game.title.casefold()).strip("-")[:60] or "game"
    return {"name": f"{stem}.yaml", "head": head, "tail": tail}
