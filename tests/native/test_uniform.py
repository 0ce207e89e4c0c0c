"""Native code draws all moves alike, and the test of that would notice if it did not.

Each trap is a small game in which a plausible short cut gives wrong odds. The real code must pass, and must fail once
that short cut is planted in it.
"""

import random
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import pytest

import rulelang
from rulelang.native.codegen.one_site import origins
from rulelang.native.llvm import compiler
from rulelang.native.llvm.values import FALSE
from rulelang.native.movegen import drawing, endings, parts, tier_plans
from tests.native import uniform

HEAD = 'rulelang 1\ngame "Trap"\nplayers White, Black\nboard { grid 4 x 4 }\nsetup White: Man a1..d2\n'


def draw_part_by_part(patch):
    """A later choice is drawn among its own members, however few they are."""

    def nth(self, out, scope, draw, way, sink):
        members = self.find_members(out, scope, way)
        with out.code.when(members.size.is_nonzero()):
            _, index = parts.divide(draw.number, members.size)
            self.nth_among(out, scope, members, draw._replace(number=index), way, sink)

    patch.setattr(parts.Chosen, "nth", nth)


def shrink_the_bounds(patch):
    emit = parts.Limit.emit
    patch.setattr(parts.Limit, "emit", lambda self, out: (emit(self, out) > 1).select(emit(self, out) - 1, 1))


def count_no_twins(patch):
    patch.setattr(drawing, "meet_twins", lambda *_: None)


def assume_branches_apart(patch):
    patch.setattr(tier_plans, "are_apart", lambda *_: True)


def forget_the_names_of_twins(patch):
    count = drawing.meet_twins
    patch.setattr(drawing, "meet_twins", lambda out, *rest: count(out, *rest[:-1], out.code.variable(rest[-1].get())))


def count_the_drawn_way(patch):
    """A move captures if the way that was drawn does, whichever way it is written by."""
    draw = drawing._draw_lots
    patch.setattr(drawing, "_draw_lots", lambda *given: (draw(*given)[0], FALSE))


def give_up_after_rejections(patch):
    """Once as many draws have been rejected as there are indices, the position is taken to have no move."""
    patch.setattr(drawing, "_HAS_MOVE", 1 << 40)


def fall_through_forbidden_tiers(patch):
    emit = drawing._emit_attempts
    patch.setattr(drawing, "_emit_attempts", lambda *given, **named: emit(*given, **named) & FALSE)


def drop_quiet_routes(patch):
    """A site is looked at only if it has a piece, as if every move to it had to be a capture."""
    emit = origins.Origins.emit_to

    def emit_to(self, out, site, starts, way, scope):
        return out.position.pieces(way).bit(site).select(emit(self, out, site, starts, way, scope), 0)

    patch.setattr(origins.Origins, "emit_to", emit_to)


def trust_the_first_position(patch):
    """No ending is taken to hold where a playout starts, as none did before any position that play reaches."""
    emit = endings.EndingWatch.emit_any_holds

    def emit_any_holds(self, way):
        is_first = self._is_fresh.get()
        holds = emit(self, way)
        self._is_fresh.set(FALSE)
        return holds & ~is_first

    patch.setattr(endings.EndingWatch, "emit_any_holds", emit_any_holds)


class Trap(NamedTuple):
    plant: Callable
    symptom: str
    rules: str
    position: str


TRAPS = {
    "part by part": Trap(
        draw_part_by_part,
        "uneven",
        """piece Man { move step: any -> empty }; neutral piece Wall
        turn: step then place Wall on (any -> empty from mover)""",
        "White to move; White Man a2; Black Man d4",
    ),
    "a victim drawn afterwards": Trap(
        draw_part_by_part,
        "uneven",
        """piece Man; turn: place Man on empty
        rule mill when in_a_row(3): remove one (enemy in (any -> anywhere from mover))""",
        "White to move; White Man a1 b1 b2; Black Man c2 d2 a4 d4",
    ),
    "twins of which only one captures": Trap(
        count_the_drawn_way,
        "illegal draw",
        """piece Man { move step: any -> empty }; draw "quiet" when quiet >= 3
        turn: step | (step then place Man on empty then remove one (own except mover))""",
        "White to move; White Man a1 a2 b1; Black Man d4",
    ),
    "a bound that is too small": Trap(
        shrink_the_bounds,
        "never drawn",
        "piece Man; turn: place Man on empty; rule mill when in_a_row(3): remove one enemy",
        "White to move; White Man a1 b1; Black Man a4 b4 c4",
    ),
    "twins of one piece": Trap(
        count_no_twins,
        "uneven",
        "piece Man { move step: orthogonal -> empty }; turn: step then step",
        "White to move; White Man a1",
    ),
    "twins of two alternatives": Trap(
        assume_branches_apart,
        "wrong list|uneven",
        """piece Man { move step: north -> empty; move fly: go to (a2 d4) then set fuel to 0 }
        counter fuel; turn: step | fly""",
        "White to move; White Man a1",
    ),
    "twins of different pieces": Trap(
        count_no_twins,
        "uneven",
        "piece Man { move step: north -> empty }; turn: step then release then step",
        "White to move; White Man a1 c1",
    ),
    "twins of placements": Trap(
        count_no_twins,
        "uneven",
        "piece Man; turn: place Man on a1..d1 then place Man on a1..b2",
        "White to move",
    ),
    "twins that a rule makes": Trap(
        count_no_twins,
        "uneven",
        "piece Man; turn: place Man on empty; rule sink: remove every (mover in edge(any))",
        "White to move",
    ),
    "the facts of twins": Trap(
        forget_the_names_of_twins,
        "illegal draw",
        """piece Man { move step: north -> empty; move fly: go to (a2 d4) then set fuel to 0 }
        counter fuel; turn: step | fly; draw "idle" when since(step) > 9""",
        "White to move; White Man a1",
    ),
    "no move after many rejections": Trap(
        give_up_after_rejections,
        "wrongly no move",
        'piece Man; turn: place Man on empty; forbid "apart" when groups(own) > 1',
        "White to move; White Man a1",
    ),
    "a tier whose moves are all forbidden": Trap(
        fall_through_forbidden_tiers,
        "illegal draw",
        """piece Man { move jump: any -> take enemy -> empty; move step: any -> empty }
        turn: jump else step; forbid "last" when no enemy""",
        "White to move; White Man a1; Black Man b2",
    ),
    "a loaded position that is over": Trap(
        trust_the_first_position,
        "wrong playout",
        """piece Man; turn: place Man on empty
        win "joined" when (own in edge(south)) can (any -> own)+ in edge(north)""",
        "White to move; Black Man a1 a2 a3 a4",
    ),
    "a quiet route to an empty site": Trap(
        drop_quiet_routes,
        "wrong list",
        """piece Man { move play: orthogonal -> empty* -> (empty | take enemy) }
        turn: play; forbid "open gate" when b1 in their (play from own)""",
        "White to move; White Man a2; Black Man b4 c4 d4 d3",
    ),
}


@pytest.fixture(autouse=True)
def unoptimised(monkeypatch):
    monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)


def try_trap(trap):
    game = rulelang.loads(HEAD + trap.rules, engine="interpreter")
    trial = uniform.Trial(game)
    state = game.position(trap.position)
    trial.assert_position(state)
    trial.assert_pooled()
    trial.assert_playouts(state, games=100, longest=10)


@pytest.mark.parametrize("name", TRAPS)
def test_the_real_code_avoids_a_trap(name):
    try_trap(TRAPS[name])


@pytest.mark.parametrize("name", TRAPS)
def test_a_planted_bias_is_caught(name, monkeypatch):
    TRAPS[name].plant(monkeypatch)
    with pytest.raises(AssertionError, match=TRAPS[name].symptom):
        try_trap(TRAPS[name])


def judge_counts(chances, positions, seed):
    """Give a trial draws that have these relative chances, in place of those of native code."""
    trial = uniform.Trial(rulelang.loads(HEAD + "piece Man; turn: pass", engine="interpreter"))
    chance = random.Random(seed)
    trial.describe = str
    trial.draw = lambda _, draws, moves: (Counter(chance.choices(range(moves), chances, k=draws)), draws)
    for _ in range(positions):
        trial.assert_draws("a position", Counter(range(len(chances))))
    trial.assert_pooled()


@pytest.mark.parametrize("seed", range(3))
def test_the_statistics_have_the_power_that_they_claim(seed):
    judge_counts([1] * 10, 20, seed)
    for chances in [1.7] + [1] * 9, [0.47] + [1] * 9:
        with pytest.raises(AssertionError, match="uneven: 0 came"):
            judge_counts(chances, 1, seed)
    with pytest.raises(AssertionError, match="chi-square"):
        judge_counts([1.05, 0.95] * 5, 20, seed)


def test_playouts_of_other_odds_are_caught():
    even, longer = [(1, 10), (2, 12)] * 500, [(1, 10), (2, 13)] * 500
    uniform.assert_same_odds(even, even[:200], "a position")
    for other in longer, [(1, 10), (1, 12)] * 500:
        with pytest.raises(AssertionError, match="wrong odds"):
            uniform.assert_same_odds(even, other[:200], "a position")


def test_a_position_with_many_indices_and_no_way_is_not_too_complex():
    text = HEAD.replace("4 x 4", "19 x 19") + "piece Man; site mark spot\n"
    text += "turn: place Man on empty then choose a in spot: choose b in spot: set spot to (a | b)"
    game = rulelang.loads(text, engine="interpreter")
    assert not game.start().legal_moves()
    uniform.Trial(game).assert_position(game.start())
