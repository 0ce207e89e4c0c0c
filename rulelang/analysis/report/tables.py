"""The tables and sentences that the terminal and the page both show."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from rulelang.analysis.report.balance import measure_rotation
from rulelang.analysis.report.figures import Figures, ThinkingStep, is_for_one, list_sides
from rulelang.analysis.report.shares import Share, write_count
from rulelang.game.inner import rules_of
from rulelang.model import nodes as n
from rulelang.text import join_words

Row: TypeAlias = tuple[str | Share, ...]
_SITES_NAMED = 6


class FigureTable(NamedTuple):
    """The first cell of a row names it, and the others are figures."""

    header: tuple[str, ...]
    rows: Sequence[Row]


def describe_setting(report: Figures) -> str:
    """All that it takes to get the same report again."""
    game = report.start.game
    seats = [f"{name} ({who})" for name, who in report.players.items()]
    sides = join_words(seats, "against" if len(seats) == 2 else "and")
    sides += ", with the seats rotated" if report.rotation else ""
    start = "" if report.start == game.start() else f", from `{report.start}`"
    opening = f", after {write_count(report.opening, 'random move')}" if report.opening else ""
    return f"{write_count(report.games, 'game')} of {sides}{start}{opening}; seed {report.seed}, {game.engine} engine"


def measure_outcomes(report: Figures) -> dict[str, Share]:
    counts = {f"{name} wins": wins for name, wins in report.wins.items()}
    if is_for_one(report):
        counts |= {f"{name} loses": report.losses for name in report.wins}
    counts["Drawn"] = report.draws
    if report.unfinished:
        counts["Cut off"] = report.unfinished
    return {name: Share(count, report.games) for name, count in counts.items()}


def tabulate_results(report: Figures) -> FigureTable:
    rows = [(name, f"{share.part:,}", share, share.range) for name, share in measure_outcomes(report).items()]
    return FigureTable(("Result", "games", "share", "95% interval"), rows)


def tabulate_rotation(report: Figures) -> FigureTable:
    rows = [
        (who, seats, f"{share.part:,}", share, share.range) for who, (share, seats) in measure_rotation(report).items()
    ]
    return FigureTable(("Player", "of seats", "wins", "of decided", "95% interval"), rows)


def tabulate_endings(report: Figures) -> FigureTable:
    rows: list[Row] = []
    for reason, use in report.endings.items():
        counts = *use.wins.values(), *([use.losses] if is_for_one(report) else []), use.draws
        rows.append((reason, Share(use.games, report.games), *(f"{games:,}" for games in counts)))
    results = ("won", "lost") if is_for_one(report) else report.wins
    return FigureTable(("Ending", "share", *results, "drawn"), rows)


def describe_outs(report: Figures) -> str:
    """It is empty if nobody was put out."""
    if not any(report.out[side] for side in list_sides(report)):
        return ""
    shares = join_words(f"{side} in {Share(report.out[side], report.games)}" for side in list_sides(report))
    return f"Put out while others played on: {shares} of games. An ending counts only where it finished a game."


def tabulate_rules(report: Figures) -> FigureTable:
    rows = [
        (name, f"{use.moves:,}", Share(use.moves, report.moves), Share(use.games, report.games))
        for name, use in report.rules.items()
    ]
    return FigureTable(("Rule", "moves", "of moves", "in games"), rows)


def tabulate_pieces(report: Figures) -> FigureTable:
    rows = [
        (name, Share(moves, report.moves), f"{captures:,}", Share(games, report.games), Share(present, report.games))
        for name, (moves, captures, games, present) in report.pieces.items()
    ]
    return FigureTable(("Piece", "of moves", "capturing moves", "moves in games", "seen in games"), rows)


def tabulate_thinking(report: Figures) -> FigureTable:
    rows = [
        (name_step(step), *(f"{games:,}" for games in (step.wins, step.losses, step.draws, step.unfinished)))
        for step in report.thinking or ()
    ]
    return FigureTable(("Thinking", "won", "lost", "drawn", "cut off"), rows)


def name_step(step: ThinkingStep) -> str:
    return f"{step.player} against {step.opponent}" if step.opponent else step.player


def describe_lengths(report: Figures) -> str:
    found = report.lengths
    throws = (
        f" Beside its moves, a game had {report.throws / report.games:,.1f} throws on average." if report.throws else ""
    )
    if not found:
        return "No game ended."
    return (
        f"{'The games that ended' if report.unfinished else 'Games'} lasted {found.mean:,.1f} moves on average: "
        f"from {found.shortest:,} to {found.longest:,}, and four in five from {found.tenth:,} to {found.ninetieth:,}."
        f"{throws}"
    )


def describe_branching(report: Figures) -> str:
    found = report.branching
    if not report.moves:
        return "Every game ended before any player had made a move."
    sample = f" These figures are from a sample of {write_count(report.counted_games, 'game')}."
    return (
        f"A player had {found.mean:,.1f} moves to choose from on average, and {found.most:,} at most; "
        f"{Share(found.forced, report.moves)} of moves were forced."
        f"{sample if report.counted_games < report.games else ''}"
        f"{' A throw is no choice, and is not counted.' if report.throws else ''}"
    )


def describe_busiest_sites(report: Figures) -> str:
    """After `release` pieces move and no mover does, which would otherwise pass for idle pieces and sites."""
    moverless = report.moves - sum(report.heat.values())
    if not (moverless and rules_of(report.start.game).uses(n.Release)):
        return _describe_arrivals(report, "Moves")
    if moverless == report.moves:
        return "No move had a single mover, so none counts for a site or for a piece."
    others = _describe_arrivals(report, "The others")
    return f"{Share(moverless, report.moves)} of moves had no single mover, and count for no site or piece. {others}"


def _describe_arrivals(report: Figures, subject: str) -> str:
    sites = sorted((site for site, moves in report.heat.items() if moves), key=lambda site: -report.heat[site])
    if not sites:
        return "No move ended on a site."
    most = ", ".join(f"{site} ({Share(report.heat[site], report.moves)})" for site in sites[:3])
    unused = [site for site, moves in report.heat.items() if not moves]
    which = join_words(unused, "or") if len(unused) <= _SITES_NAMED else f"{len(unused)} of the sites"
    never = f", and never on {which}" if unused else ""
    return f"{subject} ended most often on {most}{never}."
