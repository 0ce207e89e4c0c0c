"""Writes a rule file in other words that mean the same, and describes a normal form apart from names and numbering."""

from dataclasses import replace
from functools import cache
from itertools import count

from rulelang.errors import Source
from rulelang.model import nodes as n
from rulelang.passes.normalise import normalise
from rulelang.passes.normalise.form import map_children
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse

_COMMUTING = ("|", "and", "or")
_GROUPING = (*_COMMUTING, "then", "else", "->")
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "=": "=", "!=": "!="}
_NO_ACTION = ("->", "can", "from", "where", "and", "or", "not", "no", *_MIRRORED)
_ACTION = ("then", "by", "chain", "place on", "remove one", "remove every")


class _Respeller:
    def __init__(self, text, chance):
        self._text = text
        self._chance = chance
        self._numbers = count()
        self._file = parse(Source("game", text))
        self._added = []  # the declarations that the present one needs
        self._bound = set()  # the names that mean something else outside it
        self._is_in_piece = False

    def write(self):
        blocks = [self._write_declaration(each) for each in self._file.declarations]
        free = [index for index, each in enumerate(self._file.declarations) if _may_move(each)]
        for index, block in zip(free, self._chance.sample([blocks[at] for at in free], len(free)), strict=True):
            blocks[index] = block
        return "\n".join(["rulelang 1", self._file.game.span.text, *blocks, "let as_given(thing): thing", ""])

    def _write_declaration(self, declaration):
        match declaration:
            case t.Version() | t.Game():
                return ""
            case t.Piece(members=members):
                self._is_in_piece = True
                text = self._splice(declaration, {member: self._write_declaration(member) for member in members})
                self._is_in_piece = False
                return text
            case t.Definition(keyword="let" | "move" | "rule" | "turn") if not declaration.replaces:
                exprs = [declaration.when, declaration.body]
                parameters = [word.text for word in declaration.parameters]
            case t.Judgement() if not declaration.replaces:
                exprs, parameters = [declaration.when], []
            case _:
                return declaration.span.text
        named = [part.name.text for part in t.walk(declaration) if isinstance(part, t.Naming)]
        self._bound = {"it", "usual", *parameters, *named}
        self._added = []
        text = self._splice(declaration, {expr: self._write(expr) for expr in exprs if expr})
        return "\n".join([text, *self._added])

    def _splice(self, whole, texts):
        """The text of something, with these texts for its parts."""
        written, at = [], whole.span.start
        for part in sorted(texts, key=lambda part: part.span.start):
            written += [self._text[at : part.span.start], texts[part]]
            at = part.span.end
        return "".join([*written, self._text[at : whole.span.end]])

    def _write(self, expr):
        match expr:
            case t.Operation():
                return self._wrap(expr, self._write_operation(expr))
            case t.Group(inner=inner) | t.Naming(body=inner) | t.Repetition(body=inner):
                return self._splice(expr, {inner: self._write(inner)})
        return expr.span.text

    def _write_operation(self, expr):
        operator = expr.operator
        texts = [self._write(operand) for operand in expr.operands]
        if operator in _MIRRORED and self._chance.random() < 0.5:
            return f"({texts[1]}) {_MIRRORED[operator]} ({texts[0]})"
        if operator not in _GROUPING:
            return self._splice(expr, dict(zip(expr.operands, texts, strict=True)))
        texts = [
            f"({text})" if isinstance(each, t.Naming | t.Operation) else text
            for each, text in zip(expr.operands, texts, strict=True)
        ]
        if operator in _COMMUTING:
            self._chance.shuffle(texts)
        if len(texts) > 2:
            at = self._chance.randrange(len(texts) - 1)
            texts[at : at + 2] = [f"({texts[at]} {operator} {texts[at + 1]})"]
        return f" {operator} ".join(texts)

    def _wrap(self, expr, text):
        is_free = not any(isinstance(part, t.Name) and part.text in self._bound for part in t.walk(expr))
        way = self._chance.choice(["as it is", "as it is", "brackets", "name", "name", "parameter"])
        name = f"respelt_{next(self._numbers)}"
        if way == "name" and is_free and expr.operator in _NO_ACTION:
            self._added.append(f"let {name}: {text}")
            return name
        if way == "name" and is_free and expr.operator in _ACTION and not self._is_in_piece:
            self._added.append(f"move {name}: {text}")
            return name
        if way == "parameter" and expr.operator in _NO_ACTION:
            return f"as_given({text})"
        return text if way == "as it is" else f"({text})"


def _may_move(declaration):
    return isinstance(declaration, t.Definition) and declaration.keyword in ("let", "move", "turn")


def respell(text, chance):
    """The same game with more brackets, names and parameters, and its alternatives and declarations in other orders."""
    return _Respeller(text, chance).write()


def without_names(rules):
    """The normal form of a game in which no move has a name."""

    @cache
    def strip(node):
        return strip(node.body) if isinstance(node, n.Named) else map_children(node, strip)

    def strip_conditions(judges):
        return tuple(replace(each, condition=each.condition and strip(each.condition)) for each in judges)

    judges = {
        name: strip_conditions(getattr(rules, name)) for name in ("forbids", "history_forbids", "endings", "dice")
    }
    actions = {"turn": strip(rules.turn), "rules": tuple(map(strip, rules.rules))}
    return normalise(replace(rules, **actions, **judges, facts=tuple(map(strip, rules.facts))))


def describe(node, slots=()):
    """A tree as text, in which a variable is known by how far out it is named."""
    if isinstance(node, tuple):
        return f"[{', '.join(describe(each, slots) for each in node)}]"
    if isinstance(node, n.Variable):
        return f"Variable({slots.index(node.slot)})"
    if not isinstance(node, n.BaseNode):
        return repr(node)
    fields = [
        describe(value, (node.slot, *slots) if name == "body" and isinstance(node, n.Binder) else slots)
        for name, value in node.arguments()
        if name not in ("name", "slot")
    ]
    return f"{type(node).__name__}({', '.join(fields)})"
