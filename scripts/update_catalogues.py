"""Collect rulelang's messages in rulelang/locale/rulelang.pot, and bring each catalogue up to date with them.

    python scripts/update_catalogues.py [FOLDER]

With a folder, it updates the catalogues there instead. A message that a language lacks is added with no translation.
One that the code no longer has is commented out, so that its translation is not lost.
"""

from __future__ import annotations

import argparse
import ast
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import polib

from rulelang.catalogues import HTML_MESSAGE, read_entries

PACKAGE = Path(__file__).resolve().parent.parent / "rulelang"
GAME_CONTEXTS = ("name", "reason")  # these entries translate words of rule files, and so are in no code

# The fields of a `Message` that each function's first arguments give.
_FUNCTIONS = {"_": ("text",), "N_": ("text",), "pgettext": ("context", "text"), "ngettext": ("text", "plural")}
_CALL = re.compile(r"(\bN?_|gettext)\(")
_STRING = r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'"""
_JAVASCRIPT_CALL = re.compile(rf"(?<![\w$])({'|'.join(_FUNCTIONS)})\(\s*({_STRING})(?:,\s*({_STRING}))?")
_WIDTH = 120


class Message(NamedTuple):
    text: str
    context: str = ""
    plural: str = ""


def identify(entry: polib.POEntry) -> Message:
    return Message(entry.msgid, entry.msgctxt or "", entry.msgid_plural)


def extract_messages(package: Path = PACKAGE) -> dict[Message, list[str]]:
    """Each message, with the files that have it."""
    readers = {".py": _read_python, ".js": _read_javascript, ".html": _read_html}
    found: dict[Message, list[str]] = defaultdict(list)
    for file in sorted(package.rglob("*")):
        if (read := readers.get(file.suffix)) and not file.name.endswith(".min.js"):
            for message in dict.fromkeys(read(file.read_text(encoding="utf-8"))):
                found[message].append(file.relative_to(package.parent).as_posix())
    return dict(found)


def _read_python(source: str) -> Iterator[Message]:
    """Babel's reader misses some calls that are inside others, or inside f-strings."""
    nodes = ast.walk(ast.parse(source)) if _CALL.search(source) else ()
    for call in sorted((node for node in nodes if isinstance(node, ast.Call)), key=lambda call: call.lineno):
        name = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
        fields = _FUNCTIONS.get(name, ())
        texts = [argument.value for argument in call.args[: len(fields)] if isinstance(argument, ast.Constant)]
        if fields and len(texts) == len(fields):
            yield Message(**dict(zip(fields, map(str, texts), strict=True)))


def _read_javascript(source: str) -> Iterator[Message]:
    for name, *literals in _JAVASCRIPT_CALL.findall(source):
        fields = _FUNCTIONS[name]
        if all(literals[: len(fields)]):
            yield Message(**dict(zip(fields, map(ast.literal_eval, literals), strict=False)))


def _read_html(source: str) -> Iterator[Message]:
    return (Message(text) for text in HTML_MESSAGE.findall(source))


def _make_entry(message: Message, files: list[str], plural_forms: int = 2) -> polib.POEntry:
    return polib.POEntry(
        msgid=message.text,
        msgctxt=message.context or None,
        msgid_plural=message.plural,
        msgstr_plural=dict.fromkeys(range(plural_forms), "") if message.plural else {},
        occurrences=[(file, "") for file in files],
    )


def write_template(messages: Mapping[Message, list[str]], folder: Path) -> None:
    """It also has the words of rule files that any catalogue in the folder translates."""
    template = polib.POFile(wrapwidth=_WIDTH)
    template.metadata = {
        "Language": "",
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": "nplurals=2; plural=(n != 1);",
    }
    entries = (entry for file in sorted(folder.glob("*.po")) for entry in read_entries(file))
    game_words = {identify(entry): [] for entry in entries if entry.msgctxt in GAME_CONTEXTS and not entry.obsolete}
    template.extend(_make_entry(message, files) for message, files in {**game_words, **messages}.items())
    _save(template, folder / "rulelang.pot")


def update_catalogues(messages: Mapping[Message, list[str]], folder: Path) -> Iterator[str]:
    for file in sorted(folder.glob("*.po")):
        catalogue = read_entries(file)
        for entry in catalogue:
            if entry.msgctxt not in GAME_CONTEXTS:
                entry.obsolete = identify(entry) not in messages
        known = set(map(identify, catalogue))
        stated = re.search("nplurals=([1-9])", catalogue.metadata.get("Plural-Forms", ""))
        forms = int(stated[1]) if stated else 2
        catalogue.extend(_make_entry(message, [], forms) for message in messages if message not in known)
        _save(catalogue, file)
        translated = {identify(entry) for entry in catalogue if entry.translated()}
        yield f"{file.stem}: {len(translated & messages.keys())} of {len(messages)} messages are translated"


def _save(catalogue: polib.POFile, file: Path) -> None:
    catalogue.wrapwidth = _WIDTH
    catalogue.metadata["Content-Type"] = "text/plain; charset=UTF-8"
    file.write_text(str(catalogue).removeprefix("#\n"), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", nargs="?", type=Path, help="a folder of .po files other than rulelang's own")
    folder = parser.parse_args().folder
    if folder and not folder.is_dir():
        parser.error(f"there is no folder {folder}")
    messages = extract_messages()
    if not folder:
        folder = PACKAGE / "locale"
        write_template(messages, folder)
    for summary in update_catalogues(messages, folder):
        print(summary)


if __name__ == "__main__":
    main()
