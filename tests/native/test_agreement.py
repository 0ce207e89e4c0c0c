"""The native engine gives what the interpreter gives, on games that nobody wrote."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulelang.native.llvm import compiler
from tests.native import reach
from tests.native.compare import compare, compare_draws
from tests.native.generated_rules import FIRST_PROOFS, rule_file, rule_files

# The shares of the code generator's statements that the sample must run. Each module's own tests go to the rest.
SHARE_OF_ALL = 0.9
SHARE_OF_EACH_MODULE = 0.5
# These run only for `bench --profile`, for `rulelang.arrays` and for a shared page, which have tests of their own.
FOR_TOOLS = ["codegen/attribution.py", "codegen/spellings.py", "codegen/trails.py"]


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed in reach.SPARE)) for seed in reach.SEEDS]
)
def test_the_engines_agree_on_a_generated_game(seed, monkeypatch):
    """Optimising is most of the time, so only every third game gets it."""
    if reach.SEEDS.index(seed) % 3:
        monkeypatch.setattr(compiler, "_WORTH_OPTIMISING", 0)
    if seed >= FIRST_PROOFS:
        assert compare_draws(rule_file(seed), seed)["playouts replayed"] > 0
    else:
        assert compare(rule_file(seed), seed)["move lists"] > 0


@pytest.mark.slow
def test_the_sample_reaches_every_node_every_sampler_and_every_module_of_the_code_generator():
    advice = "widen the generator, and run `python -m tests.native.reach`"
    samplers = reach.list_samplers()
    reached = [reach.reached_by(seed, samplers) for seed in reach.SAMPLE]
    places = set().union(*(each.places for each in reached))
    assert not reach.list_nodes() - places, advice
    assert not set(samplers).difference(*(each.drawn_from for each in reached)), advice
    modules = reach.list_statements()
    thin = [name for name, own in modules.items() if len(own & places) < SHARE_OF_EACH_MODULE * len(own)]
    assert sorted(thin) == FOR_TOOLS, advice
    statements = set().union(*modules.values())
    assert len(statements & places) >= SHARE_OF_ALL * len(statements), advice


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(FIRST_PROOFS, FIRST_PROOFS + 230))
def test_the_draws_are_uniform_in_many_generated_games(seed):
    compare_draws(rule_file(seed), seed)


@pytest.mark.slow
@settings(max_examples=500, derandomize=False, suppress_health_check=list(HealthCheck))
@given(rule_files(), st.integers(0, 1000))
def test_the_engines_agree_on_many_generated_games_that_shrink(text, seed):
    compare(text, seed)
