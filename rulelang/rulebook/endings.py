"""The forbidden moves and the endings."""

from __future__ import annotations

from collections.abc import Iterator

from rulelang.catalogues import N_
from rulelang.model import nodes as n
from rulelang.rulebook.book import Entry
from rulelang.rulebook.clauses import Clause, introduce
from rulelang.rulebook.scope import Scope

_RESULTS = {
    "win": N_("you win if {test}"),
    "lose": N_("you lose if {test}"),
    "draw": N_("the game is a draw if {test}"),
}
_NO_MOVE = "no move"


def describe_forbids(scope: Scope) -> Iterator[Entry]:
    _ = scope.catalogue
    rules = scope.rules
    forbids = rules.forbids + rules.history_forbids
    for forbid in forbids:
        test = scope.condition(forbid.condition)
        yield _make_entry(
            forbid.reason, test._replace(text=_("you may not make a move after which {test}", test=test.text)), scope
        )
    has_duty = any(isinstance(node, n.Else | n.Most | n.Chain) for node in n.descendants(rules.turn))
    if forbids and has_duty:
        yield scope.draft.make_entry(
            "", Clause(_("a forbidden move still counts as possible when the rules say what you must do if you can"))
        )


def describe_endings(scope: Scope) -> Iterator[Entry]:
    _ = scope.catalogue
    rules = scope.rules
    for ending in rules.endings:
        test = scope.condition(ending.condition)
        clause = test._replace(text=_(_RESULTS[ending.result], test=test.text))
        if ending.player is not None:
            clause = introduce(_("only for {player}", player=scope.name(rules.players[ending.player])), clause)
        yield _make_entry(ending.reason, clause, scope)
    if not any(ending.player is None and isinstance(ending.condition, n.Stuck) for ending in rules.endings):
        clause = Clause(_("in any other case, the game is a draw if the player whose turn it is has no legal move"))
        yield scope.draft.make_entry(scope.draft.words.reason(_NO_MOVE), clause)
    for clause in _explain_endings(scope):
        yield scope.draft.make_entry("", clause)


def _make_entry(reason: str, clause: Clause, scope: Scope) -> Entry:
    words = scope.draft.words
    about = words.about("reason", reason)
    return Entry(words.reason(reason), about) if about else scope.draft.make_entry(words.reason(reason), clause)


def _explain_endings(scope: Scope) -> Iterator[Clause]:
    _ = scope.catalogue
    rules = scope.rules
    if len(rules.endings) > 1:
        yield Clause(_("check these in order after every move: the first that is true decides"))
    if rules.endings and scope.is_duel:
        yield Clause(_("if one is true for both players, it counts for the player who is not about to move"))
    if rules.endings and len(rules.players) > 2:
        yield Clause(_("if one is true for several players, it counts for the one whose next turn is furthest off"))
    if rules.players_go_out:
        yield Clause(
            _(
                "while more than two are playing, one who loses is out and the others go on. "
                "That player's pieces stay on the board"
            )
        )
    if rules.uses(n.Quiet) or rules.uses(n.Since) or rules.uses(n.MoveCount):
        yield Clause(_("where moves are counted, each turn of each player is one move"))
    has_state = rules.marks or rules.counters
    if rules.uses(n.Occurrences) and has_state:
        yield Clause(_("two positions are the same only if their marks, counters and reserves are the same too"))
