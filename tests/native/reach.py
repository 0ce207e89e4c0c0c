"""CI's sample of generated games, and how much of the model and of the code generator it reaches.

    python -m tests.native.reach --games 300

tries so many more games, and prints the seeds that would add most to `SAMPLE` for their cost, and then what would still
be missed. `--seed` says in which range to look. A change to a writer of rule files changes the games of its seeds.
"""

import argparse
import ast
import inspect
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple, get_args

import coverage

import rulelang
from rulelang.game.inner import rules_of
from rulelang.model import nodes
from rulelang.native import machine
from rulelang.native.listing import list_moves
from rulelang.native.llvm.compiler import emit_ir
from rulelang.native.llvm.target import Target
from rulelang.native.movegen.choices import Choice
from rulelang.native.movegen.generators import MoveGenerator
from rulelang.native.movegen.parts import Part
from rulelang.search.perft import count_sequences
from rulelang.search.playouts import play_games
from tests.native import uniform, uniform_kernel
from tests.native.agreement import list_records, weigh_and_draw, with_claims_as_facts
from tests.native.compare import conditions_for, extra_for, has_weights_checked, is_detailed, is_generic
from tests.native.generated_rules import FIRST_MIXED, FIRST_PROOFS, rule_file

SEEDS = [2, 27, 35, 37, 45, 82, 105, 110, 112, 150, 196, 198, 220, 253]
SEEDS += [1002, 1007, 1011, 1020, 1022, 1026, 1027, 1028, 1039, 1042, 1050, 1098, 1183, 1259]
SEEDS += [FIRST_MIXED + number for number in (19, 22, 30, 29, 3, 25, 398, 41, 1266)]
SEEDS += [FIRST_PROOFS + number for number in (2, 20, 52, 53, 54, 65, 71, 72, 86, 88, 89, 91, 94, 100, 106, 115)]
SEEDS += [FIRST_PROOFS + number for number in (123, 124, 134, 136, 138, 149, 392)]
# These add next to nothing to what the others reach, and the others have their styles. They are among the slow tests.
SPARE = {105, 112, 220, 253, 1007, 1022, 1259, FIRST_PROOFS + 2}
SAMPLE = [seed for seed in SEEDS if seed not in SPARE]

FOLDER = Path(machine.__file__).parent
FILES = sorted([FOLDER / "machine.py", *FOLDER.glob("codegen/**/*.py"), *FOLDER.glob("movegen/**/*.py")])
DECORATORS = ["cache_per_game"]  # they run on import
KERNELS = [list_moves, play_games, list_records]
LOADING = 2_000  # a game's cost before any code is written, in instructions of IR


class Reach(NamedTuple):
    """What a game reaches: the names of its nodes' classes, and places such as `codegen/paths.py:12`."""

    places: set[str]
    drawn_from: set[str]  # the classes of move generator, part and choice that meet the test of uniformity
    cost: int


def name_of(file):
    return file.relative_to(FOLDER).as_posix()


def list_statements():
    """For each module of the code generator, its places, but for those that raise an error or run on import."""
    found = defaultdict(set)
    for file in FILES:
        for function in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if not isinstance(function, ast.FunctionDef) or function.name in DECORATORS:
                continue
            for line in ast.walk(function):
                if isinstance(line, ast.Assign | ast.AugAssign | ast.Return | ast.Expr) and not never_runs(line):
                    found[name_of(file)].add(f"{name_of(file)}:{line.lineno}")
    return found


def never_runs(line):
    """A docstring, or an `assert_never`, which only raises an error."""
    is_docstring = isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)
    return is_docstring or ast.unparse(line).startswith("assert_never(")


def list_nodes():
    return {node.__name__ for node in get_args(nodes.Node)}


def list_samplers():
    """Each class of move generator, part and choice, with the places of its method that makes the nth way."""
    found = {}
    for base, method in (MoveGenerator, "index_moves"), (Part, "nth"), (Choice, "make"):
        classes = base.__subclasses__()
        for each in classes:
            classes += each.__subclasses__()
            if function := vars(each).get(method):
                lines, first = inspect.getsourcelines(function)
                name = name_of(Path(inspect.getfile(function)))
                found[each.__name__] = {f"{name}:{line}" for line in range(first, first + len(lines))}
    return found


def list_kernels(rules, seed):
    """The class of the machine with which a seed's game is tested, and the kernels."""
    if seed >= FIRST_PROOFS:
        return uniform.DetailedMachine if is_detailed(seed) else uniform.PlainMachine, [uniform_kernel.answer]
    extras = [count_sequences] * (extra_for(seed) == "perft")
    extras += [weigh_and_draw] * has_weights_checked(rules, extra_for(seed))
    return machine.GeneratedMachine, KERNELS + extras


def reached_by(seed, samplers):
    """The lines are those that run when the game's code is written."""
    with conditions_for(seed):
        try:
            game = rulelang.loads(rule_file(seed), engine="interpreter")
        except rulelang.RulesError:
            return Reach(set(), set(), LOADING)
        watcher = coverage.Coverage(data_file=None, config_file=False, include=[f"{FOLDER}/*"])
        with watcher.collect():
            rules = with_claims_as_facts(rules_of(game))  # a copy, for which nothing has been worked out yet
            target = Target("x86_64-unknown-linux-gnu", features="" if is_generic(seed) else "+bmi2,+avx512cd")
            machine_class, kernels = list_kernels(rules, seed)
            modules = [emit_ir(kernel, partial(machine_class, rules), target) for kernel in kernels]
    lines = {f"{name_of(file)}:{line}" for file in FILES for line in watcher.get_data().lines(str(file)) or ()}
    drawn_from = {name for name, places in samplers.items() if places & lines and seed >= FIRST_PROOFS}
    cost = LOADING + sum(function.size for module in modules for function in module.functions)
    return Reach(lines | {type(node).__name__ for node in rules.nodes}, drawn_from, cost)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=300, help="how many to try")
    parser.add_argument("--seed", type=int, default=FIRST_PROOFS, help="of the first game")
    parser.add_argument("--most", type=int, default=10, help="how many seeds to choose")
    arguments = parser.parse_args()
    samplers = list_samplers()
    left = list_nodes().union(samplers, *list_statements().values())
    for seed in SAMPLE:
        reach = reached_by(seed, samplers)
        left -= reach.places | reach.drawn_from
    reached = {seed: reached_by(seed, samplers) for seed in range(arguments.seed, arguments.seed + arguments.games)}

    def find_gain(seed):
        return left & (reached[seed].places | reached[seed].drawn_from)

    for _ in range(arguments.most):
        seed = max(reached, key=lambda seed: len(find_gain(seed)) / reached[seed].cost)
        if gain := find_gain(seed):
            print(f"Seed {seed} adds {len(gain)}")
            left -= gain
    print("Not reached:", *sorted(left) or ["nothing"])


if __name__ == "__main__":
    main()
