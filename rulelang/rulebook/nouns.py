"""Noun phrases for sets of sites.

Every phrase is built round the word for a space or for a piece, and a designer's name only ever stands beside that
word. So articles and adjectives agree with a word of the catalogue, whatever the gender and number of the name.
"""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, TypeAlias

from rulelang.catalogues import Catalogue

Owner: TypeAlias = Literal["", "own", "enemy", "neutral"]


class Single(NamedTuple):
    """The names of one known site, and of the piece that stands on it."""

    space: str
    piece: str
    is_piece: bool = False  # is it better known by its piece?

    @property
    def name(self) -> str:
        return self.piece if self.is_piece else self.space


class Qualifier(NamedTuple):
    """Words after a noun that narrow it, such as `on the far row`."""

    text: str
    opposite: str = ""  # only one that says where something is has an opposite
    plural: str = ""  # if it differs
    is_compound: bool = False
    single: Single | None = None  # the only site of which it holds
    test: str = ""  # the statement that it makes, if it is a plain `if`


@dataclass(frozen=True)
class Noun:
    head: Literal["space", "empty", "piece"] = "space"
    owner: Owner = ""
    kinds: tuple[str, ...] = ()  # as they are shown. With none, any kind
    qualifiers: tuple[Qualifier, ...] = ()  # all of them hold
    choices: tuple[Noun, ...] = ()  # if it has any, they take the place of the head
    holds_pieces: bool = False  # do its qualifiers leave only sites that have a piece?

    def qualify(self, *qualifiers: Qualifier) -> Noun:
        return replace(self, qualifiers=self.qualifiers + qualifiers)

    def as_pieces(self) -> Noun:
        """The pieces that stand on these sites."""
        if self.choices:
            return replace(self, choices=tuple(choice.as_pieces() for choice in self.choices))
        return replace(self, head="piece") if self.head == "space" else self

    @property
    def is_pieces(self) -> bool:
        return (
            all(choice.is_pieces for choice in self.choices)
            if self.choices
            else self.head == "piece" or self.holds_pieces
        )

    @property
    def is_anywhere(self) -> bool:
        """Is it any space, but for its qualifiers?"""
        return self.head == "space" and not self.choices

    @property
    def place(self) -> Qualifier | None:
        """Its qualifier, if all that it says is where something is."""
        is_place = self.is_anywhere and len(self.qualifiers) == 1 and self.qualifiers[0].opposite
        return self.qualifiers[0] if is_place else None

    @property
    def single(self) -> Single | None:
        is_bare = self.head != "empty" and not (self.owner or self.kinds or self.choices)
        return self.qualifiers[0].single if is_bare and len(self.qualifiers) == 1 else None


SPACE = Noun()
EMPTY = Noun("empty")
PIECE = Noun("piece")


def say_one(noun: Noun, _: Catalogue) -> str:
    """Such as `an enemy piece`."""
    if single := _keep_first(noun).single:
        tests = [_say_as_test(qualifier, noun, _) for qualifier in noun.qualifiers[1:]]
        return " ".join([single.piece if noun.head == "piece" else single.space, *tests])
    if noun.choices:
        return qualify_choices(_.join_any(say_one(choice, _) for choice in noun.choices), noun, _)
    bare = say_bare(noun, _)
    return _("an {noun}", noun=bare) if bare[:1].lower() in "aeio" else _("a {noun}", noun=bare)


def _say_as_test(qualifier: Qualifier, noun: Noun, _: Catalogue) -> str:
    if qualifier.test:
        return qualifier.text
    if qualifier.opposite:
        return _("(only if it is {place})", place=qualifier.text)
    return _("(only if it is {thing})", thing=say_one(replace(noun, qualifiers=(qualifier,)), _))


def _keep_first(noun: Noun) -> Noun:
    return replace(noun, qualifiers=noun.qualifiers[:1])


def say_every(noun: Noun, _: Catalogue) -> str:
    if _keep_first(noun).single:
        return say_one(noun, _)
    if noun.choices:
        return qualify_choices(_.join_all(say_every(choice, _) for choice in noun.choices), noun, _)
    return _("every {noun}", noun=say_bare(noun, _))


def say_many(noun: Noun, _: Catalogue) -> str:
    """Such as `enemy pieces`."""
    return say_bare(noun, _, is_plural=True)


def say_bare(noun: Noun, _: Catalogue, *, is_plural: bool = False) -> str:
    """Without an article."""
    if noun.choices:
        choices = _.join_any(say_bare(choice, _, is_plural=is_plural) for choice in noun.choices)
        return qualify_choices(choices, noun, _, is_plural=is_plural)
    noun = noun.as_pieces() if noun.holds_pieces else noun
    head = _say_plural_head(noun, _) if is_plural else _say_head(noun, _)
    return f"{head} {_say_qualifiers(noun, _, is_plural)}".rstrip()


def qualify_choices(choices: str, noun: Noun, _: Catalogue, *, is_plural: bool = False) -> str:
    """Add the qualifiers that hold for all of a noun's choices."""
    if not noun.qualifiers:
        return choices
    if len(noun.qualifiers) == 1 and noun.qualifiers[0].test:
        return _("{choices} (in each case only if {test})", choices=choices, test=noun.qualifiers[0].test)
    return _("{choices} (in each case {qualifiers})", choices=choices, qualifiers=_say_qualifiers(noun, _, is_plural))


def _say_qualifiers(noun: Noun, _: Catalogue, is_plural: bool) -> str:
    """Those that say where come first, and the others are in brackets or end the phrase."""
    places = [qualifier for qualifier in noun.qualifiers if qualifier.opposite]
    texts = [f"({place.text})" if place.is_compound and len(places) > 1 else place.text for place in places]
    others = [(is_plural and each.plural) or each.text for each in noun.qualifiers if not each.opposite]
    return " ".join([_.join_all(texts), *others]).strip()


def _say_head(noun: Noun, _: Catalogue) -> str:
    if noun.head != "piece":
        return _.pgettext("noun", "space") if noun.head == "space" else _("empty space")
    kind = _.join_any(noun.kinds)
    if noun.owner == "own":
        return _("friendly {kind}", kind=kind) if kind else _("friendly piece")
    if noun.owner == "enemy":
        return _("enemy {kind}", kind=kind) if kind else _("enemy piece")
    if kind:
        return _.pgettext("a piece of this kind", "{kind}", kind=kind)
    return _("neutral piece") if noun.owner else _.pgettext("noun", "piece")


def _say_plural_head(noun: Noun, _: Catalogue) -> str:
    if noun.head != "piece":
        return _.pgettext("noun", "spaces") if noun.head == "space" else _("empty spaces")
    kind = _.join_any(noun.kinds)
    if noun.owner == "own":
        return _("friendly {kind} pieces", kind=kind) if kind else _("friendly pieces")
    if noun.owner == "enemy":
        return _("enemy {kind} pieces", kind=kind) if kind else _("enemy pieces")
    if kind:
        return _("{kind} pieces", kind=kind)
    return _("neutral pieces") if noun.owner else _.pgettext("noun", "pieces")


# ---- Sets that are made of others


def locate(inside: str, outside: str) -> Noun:
    return SPACE.qualify(Qualifier(inside, outside))


def point_at(single: Single, _: Catalogue) -> Noun:
    inside = _("on {space}", space=single.space)
    return SPACE.qualify(Qualifier(inside, _("not on {space}", space=single.space), single=single))


def intersect(left: Noun, right: Noun, _: Catalogue) -> Noun:
    if right.is_anywhere:
        return replace(left, holds_pieces=left.holds_pieces or right.holds_pieces).qualify(*right.qualifiers)
    if left.is_anywhere:
        return replace(right, qualifiers=left.qualifiers + right.qualifiers)
    is_alike = left.head == right.head and not (left.choices or right.choices)
    if is_alike and not (left.owner and right.owner) and not (left.kinds and right.kinds):
        return Noun(left.head, left.owner or right.owner, left.kinds or right.kinds, left.qualifiers + right.qualifiers)
    return left.qualify(Qualifier(_("(only among {things})", things=say_many(right, _))))


def subtract(left: Noun, right: Noun, _: Catalogue) -> Noun:
    if right == EMPTY and left.is_anywhere:
        return left.as_pieces()
    if right == PIECE and left.is_anywhere:
        return replace(left, head="empty")
    if place := right.place:
        return left.qualify(Qualifier(place.opposite, place.text, is_compound=place.is_compound))
    if left.is_anywhere and right.is_pieces:
        return left.qualify(Qualifier(_("(not holding {piece})", piece=say_one(right, _))))
    if len(right.qualifiers) == 1 and replace(right, qualifiers=left.qualifiers) == left:
        if test := right.qualifiers[0].test:
            return left.qualify(Qualifier(_("(unless {test})", test=test)))
        text = right.qualifiers[0].text
        is_bracketed = text.startswith("(") and text.endswith(")")
        return left.qualify(
            Qualifier(_("(leaving out any {qualifier})", qualifier=text[1:-1] if is_bracketed else text))
        )
    return left.qualify(Qualifier(_("(except {things})", things=say_many(right, _))))


def unite(nouns: list[Noun], _: Catalogue) -> Noun:
    choices = [each for noun in nouns for each in (noun.choices if noun.choices and not noun.qualifiers else [noun])]
    first = choices[0]
    if all(choice.kinds and replace(choice, kinds=first.kinds) == first for choice in choices):
        return replace(first, kinds=tuple(dict.fromkeys(kind for choice in choices for kind in choice.kinds)))
    places = [choice.place for choice in choices if choice.place and not choice.place.is_compound]
    if len(places) == len(choices) and not any(place.single for place in places):
        inside = _.join_any(place.text for place in places)
        outside = _.join_all(place.opposite for place in places)
        return SPACE.qualify(Qualifier(inside, outside, is_compound=True))
    return Noun(choices=tuple(choices))
