"""Translates a name, two names in a row (`own King`), and a name after a dot (`it.rank`)."""

from __future__ import annotations

from rulelang.check.fixes import rename_declaration
from rulelang.check.report import AlreadyReported, check_all
from rulelang.check.resolve.merging import DeclarationKey
from rulelang.check.symbols import Defined
from rulelang.check.typecheck import facing, predefined
from rulelang.check.typecheck.arguments import pass_arguments_on, translate_local
from rulelang.check.typecheck.board_functions import require_outline
from rulelang.check.typecheck.conversions import Type, Typed
from rulelang.check.typecheck.literals import make_literal, unite
from rulelang.check.typecheck.naming import report_stray_variable
from rulelang.check.typecheck.reserves import translate_keep
from rulelang.check.typecheck.translator import Arguments, LexicalScope
from rulelang.errors import Advice, Span
from rulelang.model import nodes as n
from rulelang.syntax import tree as t
from rulelang.syntax.grammar import RESERVED
from rulelang.syntax.mistakes import OPENERS
from rulelang.text import did_you_mean, listed, quote

# A misspelt keyword next to a name reads as two names in a row.
_PREFIXES = ("take", "remove", "flip", "chain", "try", "their", "no", "not", "require", "every", "become")
_FORMS = {
    "if": "`if(CONDITION, A, B)` for a number or a set; for an action, use `when` on a named move, `require` or `try`",
    **{word: f"`{form}`" for word, form in OPENERS.items()},
    "keep": "`keep captured`",
    "top": "`top` after a verb, as in `take top enemy` or `remove one top SITES`; every set sees the top piece already",
    "onto": "`onto SITES` as a step of a path, as in `any -> onto own`; or `go onto SITES`, or `place Man onto SITES`",
    "carry": "`carry NUMBER` or `carry all` as an action, as in `carry all then any -> empty`",
    "raise": "`raise own on SITES`",
    "put": "`put captured onto SITES` or `put captured under mover`",
    "release": "`release` alone, which lets go of the mover",
    "slight": "`slight left` or `slight right`",
    "sharp": "`sharp left` or `sharp right`",
}


def translate_name(name: t.Name, scope: LexicalScope) -> Typed:
    text = name.text
    span = name.span
    if text in scope.locals:
        return translate_local(name, scope)
    if not scope.in_prelude and (typed := _translate_own_name(name, scope)):
        return typed
    if text == "corners":
        require_outline(span, scope)
    if text in predefined.FACING:
        return make_literal(Type.DIRECTIONS, facing.list_views(text, span, scope), span)
    if text == "neutral":
        kinds = [kind for kind, piece in enumerate(scope.symbols.kinds) if scope.symbols.pieces[piece].neutral]
        return unite([n.OfKind(kind, span=span) for kind in kinds], span)
    if typed := predefined.translate(text, scope.translator.geometry, span):
        return typed
    raise report_unknown(name, scope)


def _translate_own_name(name: t.Name, scope: LexicalScope) -> Typed | None:
    text = name.text
    span = name.span
    symbols = scope.symbols
    if text == "usual":
        return translate_declared(name, span, pass_arguments_on(span, scope), scope)
    if text in symbols.marks:
        return Typed(Type.SITES, n.Marked(symbols.marks.index(text), span=span))
    if text in symbols.counters:
        return Typed(Type.NUMBER, n.Counter(symbols.counters.index(text), span=span))
    if text in symbols.members or text in symbols.definitions:
        return translate_declared(name, span, Arguments(), scope)
    if text in symbols.players:
        return Typed(Type.SITES, n.OwnedBy(symbols.player(name), span=span))
    if text in symbols.dice:
        return Typed(Type.NUMBER, n.Die(symbols.dice.index(text), span=span))
    if text in symbols.absent:
        return Typed(Type.SITES, n.SiteSet(0, span=span))
    if text in symbols.pieces:
        return unite([n.OfKind(kind, span=span) for kind in symbols.kinds_meant(text)], span)
    if text in symbols.numbers:
        return Typed(Type.NUMBER, n.Integer(symbols.numbers[text], span=span))
    if track := scope.translator.geometry.tracks.get(text):
        return Typed(Type.DIRECTIONS, n.DirectionSet(track, span=span))
    return None


def translate_declared(name: t.Name, span: Span, arguments: Arguments, scope: LexicalScope) -> Typed:
    """A use of `usual`, or of a `let`, `move` or `rule`. `span` has the arguments too."""
    text = name.text
    symbols = scope.symbols
    if text == "usual":
        return _translate_usual(span, arguments, scope)
    if scope.kind and (member := symbols.member(scope.kind, text)) and member.declaration.keyword == "let":
        return _translate_let(member, scope.kind, span, arguments, scope)
    if text in symbols.members:
        if symbols.members[text].declaration.keyword == "let":
            raise _report_out_of_scope(name, scope)
        return Typed(Type.ACTION, scope.translator.translate_by_kind(text, span, arguments))
    binding = symbols.definitions[text]
    if binding.declaration.keyword == "let":
        return _translate_let(binding, None, span, arguments, scope)
    return Typed(Type.ACTION, scope.translator.translate_named(binding, None, span, arguments))


def _translate_let(binding: Defined, kind: str | None, span: Span, arguments: Arguments, scope: LexicalScope) -> Typed:
    sort, node = scope.translator.translate_body(binding, kind, span, arguments)
    return Typed(sort, n.Let(binding.key.name, node, span=span) if isinstance(node, n.Value) else node)


def _translate_usual(span: Span, arguments: Arguments, scope: LexicalScope) -> Typed:
    if scope.binding is None:
        raise scope.error(
            "misplaced-usual",
            span,
            "`usual` has no meaning here",
            "it stands in a `let`, `move`, `rule` or `turn`",
        )
    key = scope.binding.key
    replaced = scope.binding.previous
    if replaced is None and key.piece:
        replaced = scope.symbols.member(key.piece, key.name, inherited=True)
    if replaced is None:
        raise scope.error(
            "misplaced-usual",
            span,
            f"`usual` means the declaration that this one replaces, but there is no earlier {quote(str(key))}",
            _advise_on_replaced(scope.binding, scope) or "write it out in full",
        )
    if replaced.declaration.keyword.endswith(("mark", "counter")):
        raise scope.error(
            "misplaced-usual",
            span,
            f"`usual` cannot stand for a {replaced.declaration.keyword}",
            "write the value out in full",
        )
    return scope.translator.translate_body(replaced, scope.kind, span, arguments)


def _advise_on_replaced(binding: Defined, scope: LexicalScope) -> Advice:
    """A slip in the name of a definition that was to replace another."""
    advice = did_you_mean(binding.key.name, scope.symbols.names())
    declaration = binding.declaration
    if declaration.keyword == "turn":
        return Advice(advice)
    inherited = scope.symbols.declarations.inherited
    remedies = []
    for word in advice.words:
        needs_word = not declaration.replaces and binding.key._replace(name=word) in inherited
        remedies.append(rename_declaration(declaration.span, declaration.name.span, word, needs_word))
    return Advice(advice, remedies=remedies)


def _report_out_of_scope(name: t.Name, scope: LexicalScope) -> AlreadyReported:
    """The name is a `let` of some pieces, and is used outside them."""
    symbols = scope.symbols
    text = name.text
    if scope.kind and (drop := symbols.declarations.dropped.get(DeclarationKey("name", text, scope.kind))):
        return symbols.report_dropped(name, drop, "drop or replace what uses it as well")
    holders = listed((piece for piece in symbols.pieces if text in symbols.pieces[piece].members), "and", 4)
    if scope.kind:
        message = f"{quote(scope.kind)} has no {quote(text)}: it is a `let` of {holders}"
        advice = f"give {quote(scope.kind)} its own, or make it `like` a piece with one"
    else:
        message = f"{quote(text)} is a `let` of {holders}, and is not visible outside"
        advice = f"declare it outside the pieces; or, for a number, write `mover.{text}`"
    return scope.error("out-of-scope", name.span, message, advice)


def report_form(word: str, span: Span, scope: LexicalScope) -> AlreadyReported | None:
    """Report a word that is part of a longer form, unless the game has given it another meaning."""
    if word not in _FORMS or scope.symbols.declares(word):
        return None
    return scope.error("syntax-error", span, f"this is not how `{word}` is written", f"write {_FORMS[word]}")


def report_unknown(name: t.Name, scope: LexicalScope) -> AlreadyReported:
    text = name.text
    if reported := report_stray_variable(name, scope) or report_form(text, name.span, scope):
        return reported
    if text == "reserve":
        advice = "`reserve(Man)` is how many the player has, `place Man from reserve on SITES` places one"
        advice += ", and a `setup` fills it with `9 Man in reserve`"
        return scope.error("bad-call", name.span, "the reserve is no set of sites", advice)
    if function := predefined.FUNCTIONS.get(text):
        return scope.error(
            "bad-call",
            name.span,
            f"`{text}` needs something in parentheses",
            f"write it as in `{function.example}`{function.meaning}",
        )
    if option := scope.symbols.options.declared.get(text):
        return scope.error(
            "out-of-scope",
            name.span,
            f"{quote(text)} is a word option, which only `if` can read",
            f"write a block: `if {text} = {option.default} {{ ... }}`",
        )
    known = [*scope.locals, *scope.symbols.names(), *scope.translator.geometry.tracks, *predefined.VALUES, "usual"]
    return scope.symbols.report_unknown(name, "name", known)


# ---- Two words in a row


def translate_pair(pair: t.Pair, scope: LexicalScope) -> Typed:
    first = pair.first
    second = pair.second
    symbols = scope.symbols
    if scope.is_predefined(first, "forward", "backward") and scope.is_predefined(second, "diagonal", "orthogonal"):
        facing.warn_of_narrowing(pair, scope)
        narrow = predefined.FIXED_DIRECTIONS[second.text]
        views = [wide & narrow for wide in facing.list_views(first.text, first.span, scope)]
        return make_literal(Type.DIRECTIONS, views, pair.span)
    kind = scope.resolve(second)
    if isinstance(kind, t.Name) and kind.text in symbols.pieces:
        if scope.is_predefined(first, "captured"):
            return unite([n.Captured(each, span=pair.span) for each in symbols.kinds_meant(kind.text)], pair.span)
        owner = scope.locals[first.text].written if first.text in scope.locals else first
        if isinstance(owner, t.Name) and symbols.is_predefined(owner, "neutral") and symbols.pieces[kind.text].neutral:
            return Typed(Type.SITES, scope.sites(second))
        if isinstance(owner, t.Name) and (
            owner.text in symbols.players or symbols.is_absent(owner) or symbols.is_predefined(owner, "own", "enemy")
        ):
            if symbols.pieces[kind.text].neutral:
                raise scope.error(
                    "wrong-owner",
                    pair.span,
                    f"{quote(second.text)} is neutral, so {quote(pair.span.text)} holds no piece",
                    f"write {quote(second.text)} alone",
                )
            return Typed(Type.SITES, n.Intersection(scope.sites(first), scope.sites(second), span=pair.span))
    if eighths := predefined.TURNS_OF_TWO_WORDS.get((first.text, second.text)):
        return Typed(Type.DIRECTIONS, n.Relative(eighths, span=pair.span))
    if (first.text, second.text) == ("keep", "captured"):
        return Typed(Type.ACTION, translate_keep(pair.span, scope))
    raise _report_bad_pair(pair, scope)


def _report_bad_pair(pair: t.Pair, scope: LexicalScope) -> AlreadyReported:
    one = pair.first.text
    other = pair.second.text
    symbols = scope.symbols
    owners = ("own", "enemy", "captured", *symbols.players)
    if one == "neutral" and other in symbols.pieces and not symbols.declares(one):
        return scope.error(
            "wrong-owner", pair.span, f"{quote(other)} is not neutral", "declare it as a `neutral piece`"
        )
    if reported := report_form(other if other in ("slight", "sharp") else one, pair.span, scope):
        return reported
    if not (symbols.declares(one) or one in predefined.NAMES or one in scope.locals):
        return symbols.report_unknown(pair.first, "name", [*_PREFIXES, *_FORMS, "one", *owners, "forward", "backward"])
    if not (symbols.declares(other) or other in predefined.NAMES or other in scope.locals):
        candidates = [*symbols.pieces, "diagonal", "orthogonal", *sorted(RESERVED)]
        return symbols.report_unknown(pair.second, "name", candidates)
    if one in owners:
        theirs = f", and `their {other}` is an opponent's {other}" if one == "enemy" else ""
        return scope.error(
            "missing-operator",
            pair.span,
            f"only a kind of piece can follow {quote(one)}, and {quote(other)} is not one",
            f"`{one} in {other}` is the pieces that stand there{theirs}",
        )
    if one in predefined.DIRECTIONS and other in predefined.DIRECTIONS:
        advice = f"write `{one} | {other}` for either; only `forward` and `backward` are narrowed by a second word"
    else:
        advice = "join the steps of a path with `->`, sets with `in`, actions with `then`"
        advice = did_you_mean(one, _PREFIXES).at(pair.first.span) or advice
    message = f"something is missing between {quote(one)} and {quote(other)}"
    return scope.error("missing-operator", pair.span, message, advice)


# ---- A name after a dot


def translate_attribute(member: t.Member, scope: LexicalScope) -> Typed:
    symbols = scope.symbols
    name = member.name.text
    if not scope.is_predefined(member.owner, "it", "mover"):
        raise scope.error(
            "bad-attribute",
            member.owner.span,
            "only `it` and `mover` can stand before a dot here",
            did_you_mean(member.owner.text, ("it", "mover"))
            or f"a piece's move is used by its name alone, and its number is read as `it.{name}`",
        )
    if name not in symbols.members:
        lets = [text for text, binding in symbols.members.items() if binding.declaration.keyword == "let"]
        advice = f"give a piece a number: `let {name}: 1`"
        if name in ("file", "rank"):
            advice = f"for the {name} of its site, write `{name}({member.owner.text})`; or {advice}"
        raise symbols.report_unknown(member.name, "`let` of any piece", lets, advice)

    def translate_version(kind: str) -> n.Value | None:
        if (binding := symbols.member(kind, name)) is None:
            return None
        sort, node = scope.translator.translate_body(binding, kind, member.span)
        if sort is not Type.NUMBER or not isinstance(node, n.Value):
            raise scope.error(
                "bad-attribute",
                member.span,
                f"only a number can be read with a dot, and {quote(name)} of {quote(kind)} is {sort.value}",
                "within the piece, use its name alone",
                ("it is declared here", binding.declaration.name.span),
            )
        return node

    subject = (n.It if member.owner.text == "it" else n.Mover)(span=member.owner.span)
    values = check_all(translate_version, symbols.kinds)
    return Typed(Type.NUMBER, n.Attribute(subject, name, values, span=member.span))
