"""The constants of a `Machine`, which follow from the rules alone."""

from __future__ import annotations

from rulelang.model import nodes as n
from rulelang.model.layout import layout_of
from rulelang.model.rules import Rules
from rulelang.model.traits import traits_of
from rulelang.runtime.machine import SINCE


class Sizes:
    """A base for machines and runners. `Machine` says what each attribute means."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.traits = traits_of(rules)
        self.layout = layout_of(rules)
        self.kind_count = len(rules.kinds)
        self.position_words = self.layout.words
        self.record_words = self.layout.words + 1
        self.named_count = len(rules.moves) + len(rules.facts)
        self.raised_count = self.kind_count if self.kind_count > 1 and rules.uses(n.Raise) else 0
        self.used_words = max(1, -(-(self.named_count + self.raised_count) // 64))
        self.detailed_words = self.record_words + self.used_words
        self.described_words = self.detailed_words + self.layout.set_words + 1  # with its captures and its script
        self.history_words = SINCE + len(rules.watches)
        traits = self.traits
        self.has_playout = not (traits.has_history_forbids or traits.uses_piece_occurrences or traits.history_puts_out)
        self.turn_word = self.layout.turn_word
