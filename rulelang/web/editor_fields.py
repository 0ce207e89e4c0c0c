"""The tools and the fields of the position editor, as data for the page."""

from __future__ import annotations

from typing import TypeAlias

from rulelang import limits
from rulelang.catalogues import Catalogue
from rulelang.game.inner import position_of, rules_of
from rulelang.game.state import State
from rulelang.model.players import Player
from rulelang.model.rules import Rules
from rulelang.model.words import Wording
from rulelang.view import legend, svg
from rulelang.web import position_editor

JsonObject: TypeAlias = dict[str, object]


def describe_editor(state: State, words: Wording) -> JsonObject:
    _: Catalogue = words.catalogue
    rules = rules_of(state.game)
    tools: list[JsonObject] = [
        {
            "tool": {"owner": place, "kind": kind},
            "label": legend.name_piece(rules, rules.owners[place], kind, words),
            "picture": svg.draw_piece(rules, rules.owners[place], kind, words),
        }
        for place, kind in position_editor.list_piece_tools(rules)
    ]
    tools += [{"tool": {"mark": index}, "label": words.name(mark.name)} for index, mark in enumerate(rules.marks)]
    fields = sorted(
        enumerate(position_editor.list_counter_fields(rules)),
        key=lambda field: -1 if rules.counters[field[1][0]].reserve is None else field[1][1],  # each reserve together
    )
    counters = [
        {"counter": field, "value": position_of(state).counter(index, player)}
        | _label_field(rules, index, player, words)
        for field, (index, player) in fields
        if player == rules.seats[0] or not rules.counters[index].shared
    ]
    if rules.has_stacks:
        tools.append({"tool": "take", "label": _("Take off")})
    return {
        "tools": [*tools, {"tool": "erase", "label": _("Erase")}],
        "counters": counters,
        "dice": _describe_dice(state, words),
        "most_at_once": limits.STACK if rules.has_stacks else None,
        "may_be_out": rules.players_go_out,
    }


def _label_field(rules: Rules, index: int, player: Player, words: Wording) -> JsonObject:
    _: Catalogue = words.catalogue
    counter = rules.counters[index]
    owner = words.name(rules.players[player])
    if counter.reserve is None:
        name = words.name(counter.name)
        label = name if counter.shared else _("{player} {counter}", player=owner, counter=name)
        return {"label": label, "most": counter.most}
    kind = words.name(rules.kinds[counter.reserve].name)
    label = _("{player} {kind} in reserve", player=owner, kind=kind)
    return {"label": label, "most": counter.most, "heading": _("{player} reserve", player=owner), "short": kind}


def _describe_dice(state: State, words: Wording) -> list[JsonObject]:
    rules = rules_of(state.game)
    names = rules.die_names
    return [
        {"die": die, "label": words.name(names[die]), "values": values, "value": state.dice.get(names[die])}
        for die, values in position_editor.find_due_dice(state.game, position_of(state)).items()
    ]
