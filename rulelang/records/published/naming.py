"""The tags by which a written game says which rules it has."""

from __future__ import annotations

from pathlib import Path

from rulelang.game.game import Game
from rulelang.game.inner import rules_of
from rulelang.records.documents.fields import name_of
from rulelang.records.embedded_rules import dump_sources
from rulelang.records.published.catalogue import NAMING_TAGS, list_games
from rulelang.records.published.tags import name_tags, write_options


def name_rules(game: Game, format_name: str, folder: Path | None) -> dict[str, str]:
    """A variant never gets the name of a bundled game. A rule file's path is relative to `folder`, or else absolute."""
    rules = rules_of(game)
    notation = rules.notation
    assert notation
    names = name_tags(format_name)
    naming_tag = NAMING_TAGS.get(notation.style, "Variant")
    file = name_of(game, folder)
    listing = next((each for each in list_games() if each.name == file), None)
    own = notation.tags[0] if notation.has_own_tags else ""
    tags = {}
    if listing and notation.has_own_tags:
        if own and (format_name != "txt" or listing.base):  # a list is bare if it can be
            tags[naming_tag] = own
    else:
        if own and not any(each.is_tagged(own) for each in list_games()):
            tags[naming_tag] = own
        elif format_name == "sgf":  # every reader needs `GM`, and SGF has a property for other rules
            tags |= {naming_tag: next(iter(notation.tags), ""), "RU": game.title}
        else:
            is_taken = not listing and any(each.is_called(game.title) for each in list_games())
            tags["Variant"] = f"{game.title} (variant)" if is_taken else game.title
        if file and file.isprintable():
            tags[names.rule_file] = file
        else:
            tags[names.rule_text] = dump_sources(rules.sources)
    in_own_tags = (notation.size, notation.komi) if format_name == "sgf" else ()
    if options := {name: value for name, value in rules.changed_settings.items() if name not in in_own_tags}:
        tags[names.options] = write_options(options)
    return tags
