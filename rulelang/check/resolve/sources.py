"""Finds and reads a game's file and the chain of files that it extends."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from pathlib import Path

from rulelang import limits
from rulelang.check.resolve.amendments import fit_amendments, games_folder
from rulelang.errors import Advice, Diagnostic, RulesError, Source
from rulelang.syntax import tree as t
from rulelang.syntax.parser import parse
from rulelang.text import clean, did_you_mean, find_spelling, listed, quote, read_as_saved

_SUFFIX = ".rules"
_LONGEST_PATH = 4096

# Gives the text of a rule file, bundled or not, or raises a RulesError that says why it cannot.
# An editor passes one that prefers its unsaved text to the disk.
Loader = Callable[[Path], str]


def bundled_games() -> dict[str, Path]:
    """The file of each bundled game, by name and in alphabetical order."""
    return {path.stem: path for path in sorted(games_folder().glob(f"*{_SUFFIX}"))}


def read_from_disk(path: Path) -> str:
    return read_as_saved(path, limits.RULE_FILE_BYTES)


def read_game(game: str | os.PathLike[str], loader: Loader = read_from_disk) -> tuple[Source, ...]:
    """A bundled game or a file, then each of its bases in turn."""
    name = os.fspath(game)
    is_yaml = name.lower().endswith((".yaml", ".yml"))
    try:
        path = _locate(game, Path())
    except RulesError as error:
        if is_yaml:
            raise _not_a_game(name) from None
        if os.path.isfile(name):
            raise RulesError(f"{error} if it holds rules; {_other_commands(name)}") from None
        raise
    source = _make_source(str(path), loader(path))
    if is_yaml and parse(source).game is None:
        raise _not_a_game(name)
    return _add_bases(source, path.parent, loader)


def _not_a_game(name: str) -> RulesError:
    return RulesError(
        f"{quote(name)} is not a game, which is a bundled one or a `.rules` file; {_other_commands(name)}"
    )


def _other_commands(name: str) -> str:
    return (
        f"for scenarios, use `rulelang test {name}`, "
        f"and for a saved game `rulelang replay {name}` or `rulelang play --resume {name}`"
    )


def read_text(
    text: str, name: str = "<text>", folder: Path | None = None, loader: Loader = read_from_disk
) -> tuple[Source, ...]:
    """The text, then each of its bases in turn. A relative `extends` starts from `folder`."""
    return _add_bases(_make_source(name, text), folder or Path(), loader)


def _make_source(name: str, text: str) -> Source:
    if len(text) > limits.RULE_FILE_BYTES:
        raise RulesError(f"cannot read {name}: it is larger than the limit of {limits.RULE_FILE_BYTES:,} bytes")
    return Source(name, clean(text))


def is_path(name: str) -> bool:
    """Does this name a file, rather than a bundled game?"""
    return bool(re.search(r"[/\\]", name)) or name.lower().endswith(_SUFFIX)


def _locate(game: str | os.PathLike[str], folder: Path) -> Path:
    if not isinstance(game, str) or is_path(game):
        return find_spelling(folder / game)
    games = bundled_games()
    for name, path in games.items():
        if _fold_name(name) == _fold_name(game):
            return path
    if os.path.isfile(find_spelling(folder / f"{game}{_SUFFIX}")):
        advice = Advice(f"for the file of that name, write {quote(game + _SUFFIX)}", [game + _SUFFIX])
    elif os.path.isfile(find_spelling(folder / game)):
        advice = Advice(f"for the file of that name, write {quote('./' + game)}", ["./" + game])
    else:
        every_game = listed(games, "and", most=len(games))
        advice = did_you_mean(_fold_name(game), games) or Advice(f"the games are {every_game}")
    raise RulesError(Advice(f"there is no bundled game called {quote(game)}; {advice}", advice.words))


def _fold_name(name: str) -> str:
    return re.sub(r"[\s_'’-]", "", name).casefold()


def _add_bases(source: Source, folder: Path, loader: Loader) -> tuple[Source, ...]:
    sources = [source]
    links: list[t.String] = []
    while (game := (file := parse(sources[-1])).game) and game.base:
        links.append(game.base)
        try:
            path = _locate(game.base.text.replace("\\", "/"), folder)  # a path written on Windows works anywhere
            base = _make_source(str(path), loader(path))
        except RulesError as error:
            message = f"{file.source.name} cannot extend {quote(game.base.text)}"
            fault = Diagnostic(
                "error", message, game.base.span, _advise_on_base(game.base, error), code="unreadable-base"
            )
            raise RulesError([fault, *file.errors]) from None
        _check_chain(sources, base, links)
        sources.append(base)
        folder = path.parent
    return fit_amendments(tuple(sources))


def _advise_on_base(base: t.String, error: RulesError) -> Advice:
    """The error's text. Any file that it offers is in the folder that is written."""
    names = error.args[0].words if isinstance(error.args[0], Advice) else ()
    folder = re.sub(r"[^/\\]*$", "", base.text[:_LONGEST_PATH])
    return Advice(str(error), [folder + name for name in names])


def _check_chain(sources: list[Source], base: Source, links: list[t.String]) -> None:
    places = [os.path.realpath(source.name) for source in sources]
    if (place := os.path.realpath(base.name)) in places:
        first = places.index(place)
        names = [source.name for source in (*sources[first:], sources[first])]
        notes = tuple(("the circle goes through this line", link.span) for link in links[first:-1])
        message = f"a game cannot extend itself: {' extends '.join(names)}"
        advice = "one of them must stand on its own"
        raise RulesError([Diagnostic("error", message, links[-1].span, advice, notes, "circular-base")])
    if len(sources) > limits.EXTENDS_DEPTH:
        message = f"{sources[0].name} has more than {limits.EXTENDS_DEPTH} bases, one behind the other"
        raise RulesError(
            [Diagnostic("error", message, links[-1].span, "merge some of the files", code="limit-exceeded")]
        )
