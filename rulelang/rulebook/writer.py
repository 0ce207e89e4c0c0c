"""Puts the rulebook together.

The sentences come from the checked rules, in which the options and the variant's changes are already folded. A
description from `words` takes the place of one only while it can be trusted.
"""

from __future__ import annotations

from rulelang.model.rules import Rules
from rulelang.model.words import Wording
from rulelang.rulebook.actions import describe_action
from rulelang.rulebook.board import describe_board, explain_directions
from rulelang.rulebook.book import Rulebook, Section
from rulelang.rulebook.conditions import describe_condition
from rulelang.rulebook.copies import drop_copied_descriptions
from rulelang.rulebook.directions import describe_directions
from rulelang.rulebook.endings import describe_endings, describe_forbids
from rulelang.rulebook.numbers import describe_number
from rulelang.rulebook.options import describe_options
from rulelang.rulebook.paths import describe_route
from rulelang.rulebook.scope import Describers, Draft, Scope
from rulelang.rulebook.sets import describe_set
from rulelang.rulebook.setup import describe_setup, describe_state
from rulelang.rulebook.terms import describe_pieces, list_attributes, list_definitions
from rulelang.rulebook.turns import describe_turn, explain_moves

_DESCRIBERS = Describers(
    describe_set, describe_number, describe_condition, describe_directions, describe_route, describe_action
)


def write_rulebook(rules: Rules, words: Wording) -> Rulebook:
    """The whole of the rules, in the language of `words`, which comes from `rules.words.translate`."""
    _ = words.catalogue
    words = drop_copied_descriptions(rules, words)
    draft = Draft(rules, words, _DESCRIBERS)
    scope = Scope(draft)

    board = describe_board(scope)
    setup = list(describe_setup(scope))
    turn = list(describe_turn(scope))
    forbids = list(describe_forbids(scope))
    endings = list(describe_endings(scope))
    state = list(describe_state(scope))
    attributes = list_attributes(scope)

    # By now all the names and the manners of speaking that need explaining are known.
    board += list_definitions(scope, "region")
    board += (draft.make_entry("", clause) for clause in explain_directions(scope))
    turn += (draft.make_entry("", clause) for clause in explain_moves(scope))
    sections = (
        Section("board", _.pgettext("rulebook", "The board"), tuple(board)),
        Section("setup", _.pgettext("rulebook", "The start"), tuple(setup)),
        Section("turn", _.pgettext("rulebook", "Your turn"), tuple(turn)),
        Section("pieces", _.pgettext("rulebook", "The pieces"), tuple(describe_pieces(attributes, scope))),
        Section("moves", _.pgettext("rulebook", "Moves and rules"), tuple(list_definitions(scope, "move", "rule"))),
        Section("terms", _.pgettext("rulebook", "Terms"), (*list_definitions(scope, "term"), *state)),
        Section("forbids", _.pgettext("rulebook", "Forbidden moves"), tuple(forbids)),
        Section("endings", _.pgettext("rulebook", "The end"), tuple(endings)),
        Section("options", _.pgettext("rulebook", "Options in force"), tuple(describe_options(scope))),
    )
    return Rulebook(words.title, words.about("game") or "", tuple(section for section in sections if section.entries))
