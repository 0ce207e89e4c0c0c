"""The programs of a shared page. Each is a WebAssembly module with the image of its memory.

`rules` finds the moves and the results. `mcts`, and in some games `alphabeta`, are the computer.
"""

from __future__ import annotations

import gzip
import warnings
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from typing import TypeAlias

from rulelang.cache import digest
from rulelang.errors import EngineError, LimitError, RulelangWarning
from rulelang.game import kernels as game_kernels
from rulelang.game.game import Game
from rulelang.game.goals import goals_for, is_a_fight
from rulelang.game.inner import compiled, history_of, packed_of, position_of, rules_of
from rulelang.model.rules import Rules
from rulelang.model.sites import NONE, Sites, members
from rulelang.native.llvm.lowering import Kernel
from rulelang.native.machine import GeneratedMachine
from rulelang.native.targets.wasm import WasmModule, compile_module
from rulelang.native.tracing import TracingMachine, UntracedMachine
from rulelang.runtime.history import LONGEST_LINE, LineHistory, new_root
from rulelang.runtime.memory import allocate, words_of
from rulelang.runtime.sizes import Sizes
from rulelang.runtime.subset import Struct
from rulelang.runtime.verdicts import OUTCOMES
from rulelang.search import goals, playouts
from rulelang.search.alphabeta import search as alphabeta
from rulelang.search.mcts import search as mcts
from rulelang.share import kernels
from rulelang.share.images import MemoryImage

JsonObject: TypeAlias = dict[str, object]

LONGEST_GAME = 20_000  # moves and throws
_CALL_STACK = 4 << 20  # bytes. Nothing checks it, but no function calls itself, and `limits.NATIVE_SIZE` bounds all
_TREE = 2 << 20  # words, which a phone can spare
_TRANSPOSITIONS = 1 << 17
_RULES_KERNELS = (
    kernels.make_move,
    kernels.trace_moves,
    kernels.weigh_throws,
    kernels.find_forbid,
    kernels.find_verdict,
    kernels.find_initial_marks,
    kernels.list_pieces,
)


def build_rules(game: Game) -> JsonObject:
    """Rules that are nearly too large for native code do without trails."""
    try:
        module = _compile(game, _RULES_KERNELS, TracingMachine)
    except EngineError:
        module = _compile(game, _RULES_KERNELS, UntracedMachine)
    return _describe(module, _start_game(game))


def build_searches(game: Game) -> JsonObject:
    """Where pieces move and capture, `alphabeta` is the stronger. With no search, the computer plays at random."""
    rules = rules_of(game)
    try:
        searches: JsonObject = {"mcts": _build_mcts(game)}
    except EngineError:
        message = "these rules are too large to search in a page, so its computer moves at random"
        warnings.warn(message, RulelangWarning, stacklevel=2)
        return {}
    if is_a_fight(rules) and rules.placed_kinds <= set(rules.reserves):
        with suppress(EngineError, LimitError):  # its evaluation is fitted to random games, which may be too complex
            searches["alphabeta"] = _build_alphabeta(game)
    return searches


def _build_mcts(game: Game) -> JsonObject:
    module = _compile(game, (kernels.make_move, mcts.grow_tree, playouts.play_games))
    rules = rules_of(game)
    sizes = Sizes(rules)
    page_game = _start_game(game)
    race = None
    with suppress(LimitError):
        race = goals_for(game)
    costs = goals.tabulate_costs(sizes, race, position_of(game.start())) if race else None
    search = mcts.new_search(sizes, page_game.root, seed=0, simulations=None, costs=costs, words=_TREE)
    job = playouts.PlayoutJob.new(root=page_game.root, outcomes=allocate(OUTCOMES))
    program = _describe(module, page_game, search=search, playouts=job)
    return program | {"goals": [_describe_goal(rules, goal) for goal in race or ()]}


def _describe_goal(rules: Rules, goal: Sites) -> dict[int, list[float]]:
    """For each site of a goal, what a piece costs on any site while only that one is to be filled."""
    tables = {site: goals.find_costs_to(rules.board, goal, 1 << site) for site in members(goal)}
    sites = range(rules.board.sites.bit_length())
    return {unfilled: [round(costs.get(site, 0), 2) for site in sites] for unfilled, costs in tables.items()}


def _build_alphabeta(game: Game) -> JsonObject:
    module = _compile(game, (kernels.make_move, alphabeta.deepen))
    page_game = _start_game(game)
    evaluation = game_kernels.evaluation_for(game)
    search = alphabeta.new_search(Sizes(rules_of(game)), page_game.root, evaluation, 0, _TRANSPOSITIONS, None)
    return _describe(module, page_game, search=search)


def _compile(game: Game, exported: Sequence[Kernel], machine: type[GeneratedMachine] = GeneratedMachine) -> WasmModule:
    key = digest(compiled(game).digest, machine.__name__)
    return compile_module(exported, partial(machine, rules_of(game)), key)


def _start_game(game: Game) -> kernels.PageGame:
    rules = rules_of(game)
    sizes = Sizes(rules)
    start = game.start()
    codes = {piece: code for code, piece in enumerate(rules.owned_kinds)}
    return kernels.PageGame.new(
        root=new_root(sizes, packed_of(start), history_of(start), LONGEST_GAME + LONGEST_LINE),
        history=allocate(LineHistory.words + sizes.history_words),
        record=allocate(sizes.record_words),
        codes=words_of(codes.get((owner, kind), NONE) for owner in rules.owners for kind in range(len(rules.kinds))),
    )


def _describe(module: WasmModule, game: kernels.PageGame, **others: Struct) -> JsonObject:
    """The call stack lies between the tables and the image, and grows downwards."""
    image = MemoryImage(module.tables_end + _CALL_STACK)
    placed = {name: image.place(struct) for name, struct in {"game": game, "root": game.root, **others}.items()}
    return {
        "code": b64encode(gzip.compress(module.code, mtime=0)).decode(),
        "start": image.start,
        "end": image.end,
        "segments": image.segments,
        "structs": {name: {"address": each.address, **each.fields} for name, each in placed.items()},
    }
