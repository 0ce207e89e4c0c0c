"""The table of `engines.py` that sets the profile's share of a planted line against the time that the line adds."""

from functools import partial

from measuring import Rows, Variant, Workbench, time_playouts

from rulelang.game.profiles import profile

PLANTED = {  # none of them ever holds
    "felli": 'lose "x" when sum(distance(it, enemy) over own) = 600',
    "chess": 'draw "x" when sum(distance(it, enemy King) * rank(it) over own) = 6000',
    "kalah": 'draw "x" when sum(height(it) * height(it) mod 7 over anywhere) = 600',
    "go": 'draw "x" when groups(own) = 70',
    "breakthrough": 'forbid "x" when count(group(mover, occupied)) = 40',
}
SECONDS = 1


def planted(bench: Workbench) -> Rows:
    yield ["game", "line", "its share in the profile", "saved by removing it", "slowdown"]
    for name, line in PLANTED.items():
        if bench.wants(Variant(name)):
            yield [name, f"`{line}`", *bench.capped(partial(_compare, bench, name, line))]


def _compare(bench: Workbench, name: str, line: str) -> list[str]:
    path = bench.folder / "planted.rules"
    path.write_text(f'rulelang 1\ngame "Planted" extends "{name}"\n{line}\n')
    plain, changed = Variant(name).compile(), Variant(str(path)).compile()
    without, with_line = bench.best(partial(time_playouts, plain), partial(time_playouts, changed))
    found = profile(changed, SECONDS, seed=1)
    share = sum(cost.share for cost in found.lines if cost.span.file.endswith(path.name))
    return [f"{share:.0%}", f"{1 - with_line / without:.0%}", f"{found.slowdown:.2f}"]
