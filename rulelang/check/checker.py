"""Checks each declaration in its role, and puts the `Rules` together."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Literal

from rulelang import limits
from rulelang.check import roles
from rulelang.check.positions import check_position_words, check_room
from rulelang.check.report import AlreadyReported, Reporter, keep_valid
from rulelang.check.resolve.merging import BOARD, PLAYERS, TURN, Declarations
from rulelang.check.resolve.options import Options
from rulelang.check.symbols import Defined, SymbolTable
from rulelang.check.typecheck import expressions, history
from rulelang.check.typecheck.actions import translate_marked_sites
from rulelang.check.typecheck.board import make_board
from rulelang.check.typecheck.conversions import Type
from rulelang.check.typecheck.dice import make_dice
from rulelang.check.typecheck.look import make_look
from rulelang.check.typecheck.notation import make_notation
from rulelang.check.typecheck.setup import Setup, make_setup
from rulelang.check.typecheck.stacks import makes_stacks
from rulelang.check.typecheck.translator import LexicalScope, Objections, Translator
from rulelang.check.typecheck.uncalled import check_names
from rulelang.check.unused import warn_of_unused_names
from rulelang.check.usage import usage_of
from rulelang.check.words import make_words
from rulelang.errors import Span
from rulelang.model import nodes as n
from rulelang.model.nodes import Reads
from rulelang.model.rules import Claim, Counter, Ending, Forbid, Mark, PieceKind, Rules
from rulelang.syntax import tree as t
from rulelang.text import quote

_RESULTS: dict[str, Literal["win", "lose", "draw"]] = {"win": "win", "lose": "lose", "draw": "draw"}
_CLAIMS: dict[str, Literal["always", "never", "sometimes"]] = {
    "always": "always",
    "never": "never",
    "sometimes": "sometimes",
}
_ESSENTIALS = {PLAYERS: "players White, Black", BOARD: "board { grid 8 x 8 }", TURN: "turn: step"}


class Checker:
    """One run of the checker, under one choice of options.

    Making it resolves the names and builds the board, and `rules` checks the rest. Both end with a
    RulesError if the game cannot be played, which `driver.analyse` turns into a result.
    """

    def __init__(self, files: tuple[t.File, ...], choices: Mapping[str, str | int], report: Reporter) -> None:
        self.files = files
        self.report = report
        for error in chain.from_iterable(file.errors for file in files):
            report.add(error)
        game = files[0].game
        if game is None or not all(file.game for file in files):
            raise report.refusal()
        self.game = game
        self.usage = usage_of(files)
        warn_of_unused_names(files, self.usage, report)
        self.options = Options(files, report)
        if not report.errors:
            self.options.choose(choices, game.title.text)
        self.declarations = Declarations(files, self.options, report)
        self._check_essentials()
        self.symbols = SymbolTable(self.declarations, self.options, self.usage, report)
        self.translator = Translator(self.symbols, expressions.translate, expressions.convert)
        self.scope = LexicalScope(self.translator)
        self.board, geometry = make_board(self.declarations.require(BOARD, t.Board), self.scope)
        self.translator.use_geometry(geometry)
        self._facts: list[n.Value] = []
        self._size = 0

    def _check_essentials(self) -> None:
        missing = [key for key in _ESSENTIALS if not self.declarations.get(key, t.Declaration)]
        for key in missing:
            advice = f"add a line such as `{_ESSENTIALS[key]}`"
            if key in self.declarations.dormant:
                advice = "declare one outside the `if` blocks, which then replace it"
            message = f"the game has no {quote(str(key))}"
            self.report.error("missing-declaration", self.game.title.span, message, advice)
        if set(missing) - {TURN}:
            raise self.report.refusal()

    def rules(self) -> Rules:
        symbols = self.symbols
        declarations = self.declarations
        turn = keep_valid(self._check_turn, filter(None, [declarations.get(TURN, t.Definition)]))
        acting = keep_valid(self._check_rule, self._rules_in_order())
        judgements = [
            each for each in declarations.every(t.Judgement) if not symbols.is_absent(each.declaration.player)
        ]
        forbids = keep_valid(
            self._check_forbid,
            (each.declaration for each in judgements if each.declaration.keyword == "forbid"),
        )
        judgements.sort(key=lambda each: -each.order.level)  # a variant's new endings come first
        endings = keep_valid(
            self._check_ending,
            (each.declaration for each in judgements if each.declaration.keyword != "forbid"),
        )
        marks = keep_valid(self._check_mark, symbols.marks)
        counters = keep_valid(self._check_counter, symbols.counters)
        setup = make_setup(self.board, self.scope)
        starters = (each.declaration.player for each in declarations.every(t.First))
        first = keep_valid(symbols.player, (name for name in starters if not symbols.is_absent(name)))
        dice = make_dice(self.scope, self._check_dice_condition)
        # The moves and watches of definitions that play does not reach are left out.
        moves = tuple(self.translator.moves)
        watches = history.number_watches(self.translator.watches, len(moves))
        claims = self._check_claims()
        counters += self._make_reserves(setup)
        check_position_words(self.translator, self.usage)
        self._check_unreached()
        look = make_look(self.translator, self.files[0].source)
        notation = make_notation(self.scope, self.files[0].source, moves)
        words = make_words(self.game.title.text, self.files, symbols, self.usage)
        if self.report.errors:
            raise self.report.refusal()
        pieces = [symbols.pieces[name] for name in symbols.kinds]
        rules = Rules(
            title=self.game.title.text,
            sources=tuple(file.source for file in self.files),
            options=tuple(self.options.open.values()),
            settings={name: self.options.values[name] for name in self.options.open},
            players=symbols.players,
            board=self.board,
            kinds=tuple(PieceKind(piece.name.text, piece.neutral, piece.name.span) for piece in pieces),
            marks=marks,
            counters=counters,
            first=(first or symbols.seats)[0],
            setup=setup.groups,
            moves=moves,
            watches=watches,
            turn=turn[0],
            rules=acting,
            forbids=tuple(forbid for forbid in forbids if not self._uses_history(forbid.condition)),
            history_forbids=tuple(forbid for forbid in forbids if self._uses_history(forbid.condition)),
            facts=tuple(self._facts),
            endings=tuple(sorted(endings, key=lambda ending: ending.uses_history)),
            claims=claims,
            look=look,
            words=words,
            warnings=tuple(self.report.diagnostics()),
            declared=tuple(name for name in symbols.definitions if name in symbols.marks + symbols.counters),
            players_span=declarations.require(PLAYERS, t.Players).declaration.span,
            board_span=declarations.require(BOARD, t.Board).declaration.span,
            turn_span=declarations.require(TURN, t.Definition).declaration.span,
            blocks=tuple(block.span for block in declarations.applying),
            index=self.usage.index,
            dice=dice,
            notation=notation,
        )
        if setup.counted or any(map(makes_stacks, rules.nodes)):
            rules = replace(rules, has_stacks=True)
            check_room(rules, setup, self.report)
        return rules

    def _check_root(self, node: n.Node, use: Span, objections: Objections) -> None:
        """Check the size of a tree that the engines will run, and what it reads."""
        self._size += self.translator.budget.check_size(node, use)
        if self._size > limits.INLINED_SIZE:
            raise self.translator.budget.report_too_large(use)
        self.scope.check_reads(node, use, objections)

    # ---- Play

    def _check_turn(self, binding: Defined) -> n.Action:
        span = binding.declaration.span
        turn = self.translator.translate_body(binding, None, span).node
        assert isinstance(turn, n.Action)
        self._check_root(turn, span, roles.IN_PLAY)
        if part := self.translator.flows[turn].too_early:
            advice = "declare the move inside a piece, which chooses the mover; or write `(...) by own`"
            if isinstance(part, n.Carry):
                advice = (
                    "say which stack is lifted, as in `sow(round, holes) by houses`; or declare the move in a piece"
                )
            raise self.scope.error_within("missing-mover", part, span, "may run before any piece is the mover", advice)
        if part := self.translator.flows[turn].too_late:
            raise self.scope.error_within(
                "missing-mover",
                part,
                span,
                "may run after a `release`, when no piece is the mover",
                "choose another mover first, with a piece's move or `(...) by own`",
            )
        return turn

    def _rules_in_order(self) -> list[Defined]:
        """A binding for each name of a rule, in the order in which those first appear."""
        members = (member for piece in self.symbols.pieces.values() for member in piece.members.values())
        firsts: dict[str, Defined] = {}
        for binding in sorted([*self.symbols.definitions.values(), *members], key=lambda each: each.order):
            if binding.declaration.keyword == "rule":
                firsts.setdefault(binding.key.name, binding)
        return list(firsts.values())

    def _check_rule(self, binding: Defined) -> n.Action:
        span = binding.declaration.span
        if binding.key.piece:
            rule: n.Action = self.translator.translate_by_kind(binding.key.name, span, as_rule=True)
        else:
            rule = self.translator.translate_named(binding, None, span)
        self._check_root(rule, span, roles.IN_PLAY)
        return rule

    def _check_forbid(self, forbid: t.Judgement) -> Forbid:
        condition = self.scope.condition(forbid.when)
        self._check_root(condition, forbid.span, roles.IN_FORBID)
        if self._uses_history(condition):
            condition = history.split_off_facts(condition, self._facts, forbid.span, self.scope)
        return Forbid(forbid.reason.text, condition, forbid.span)

    def _uses_history(self, condition: n.Value) -> bool:
        return Reads.HISTORY in self.translator.effects.reads(condition)

    def _check_ending(self, ending: t.Judgement) -> Ending:
        condition = self.scope.condition(ending.when)
        self._check_root(condition, ending.span, roles.IN_ENDING)
        player = self.symbols.player(ending.player) if ending.player else None
        return Ending(_RESULTS[ending.keyword], ending.reason.text, player, condition, ending.span)

    def _check_dice_condition(self, when: t.Expr) -> n.Value:
        condition = self.scope.condition(when)
        self._check_root(condition, when.span, roles.IN_DICE)
        return condition

    def _check_unreached(self) -> None:
        """Check the definitions of the game's own file that play does not reach."""
        symbols = self.symbols
        outside = ((binding, None) for binding in symbols.definitions.values())
        members = ((binding, kind) for kind in symbols.kinds for binding in symbols.members_of(kind))
        for binding, kind in chain(outside, members):
            declaration = binding.declaration
            if not (binding.must_check and declaration.keyword in ("let", "move", "rule")):
                continue
            with suppress(AlreadyReported):
                if not declaration.parameters:
                    self.translator.translate_body(binding, kind, declaration.span)
                elif declaration not in self.translator.called:
                    check_names(declaration, self.scope)

    # ---- Claims

    def _check_claims(self) -> tuple[Claim, ...]:
        """An inherited claim that no longer makes sense is left out, so that it can never break a variant."""

        def check(claim: t.Claim) -> Claim | None:
            if claim.span.source == self.files[0].source:
                return self._check_claim(claim)
            return self.translator.translate_apart(partial(self._check_claim, claim))

        return tuple(filter(None, keep_valid(check, (each.declaration for each in self.declarations.every(t.Claim)))))

    def _check_claim(self, claim: t.Claim) -> Claim:
        condition = self.scope.condition(claim.condition)
        self.scope.check_reads(condition, claim.span, roles.IN_CLAIM)
        reads = self.translator.effects.reads(condition)
        after_move = not reads.keys().isdisjoint((Reads.MOVER, Reads.CAPTURES, Reads.BEFORE))
        inherited = claim.span.source != self.files[0].source
        return Claim(_CLAIMS[claim.keyword], claim.reason.text, condition, after_move, inherited, claim.span)

    # ---- Marks and counters

    def _check_mark(self, name: str) -> Mark:
        mark = self.symbols.definitions[name].declaration
        initial = translate_marked_sites(name, mark.body, self.scope) if mark.body else n.SiteSet(0)
        self._check_root(initial, mark.span, roles.IN_MARK)
        return Mark(name, initial, on_sites=mark.keyword == "site mark")

    def _check_counter(self, name: str) -> Counter:
        counter = self.symbols.definitions[name].declaration
        is_shared = counter.keyword == "shared counter"
        if counter.body is None:
            return Counter(name, (0,) * len(self.symbols.seats), is_shared)
        initial = self.scope.constant(counter.body, Type.NUMBER, "a counter's first value")
        if is_shared and len(set(initial)) > 1:
            raise self.report.error(
                "differs-by-player",
                counter.body.span,
                "a shared counter has one value for all the players",
                "delete `shared`",
            )
        if outside := [value for value in initial if not 0 <= value <= limits.NUMBER]:
            raise self.report.error(
                "out-of-range",
                counter.body.span,
                f"a counter holds 0 to {limits.NUMBER}, not {outside[0]}",
                "start it in that range",
            )
        return Counter(name, initial, is_shared)

    def _make_reserves(self, setup: Setup) -> tuple[Counter, ...]:
        """The counters of the reserves, if the game has used any so far."""
        symbols = self.symbols
        if not self.translator.uses_reserves:
            return ()
        return tuple(
            Counter(
                f"{symbols.kinds[kind]} in reserve",
                tuple(setup.reserves[player, kind] for player in symbols.seats),
                shared=False,
                reserve=kind,
            )
            for kind in symbols.reserve_kinds
        )
