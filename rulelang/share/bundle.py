"""Joins JavaScript modules into one script, since a page that is one file can import nothing.

It knows only the forms that our own modules use. A module is looked for among the page's own, and
then among the workbench's. So the workbench's board talks to the page's `server.js`.
"""

from __future__ import annotations

import re
from pathlib import Path

_FOLDERS = Path(__file__).with_name("static"), Path(__file__).parents[1] / "web" / "static"
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async function|function|class|const) (?:\{([^}]*)\}|(\w+)))", re.MULTILINE)
_COMMENT_OR_INDENT = re.compile(r"^ *(//.*\n)?", re.MULTILINE)


def read_static(name: str) -> str:
    return next(folder / name for folder in _FOLDERS if (folder / name).is_file()).read_text(encoding="utf-8")


def bundle(*entries: str) -> str:
    wrapped: dict[str, str] = {}

    def add(name: str) -> None:
        source = read_static(name)
        for _, imported in _IMPORT.findall(source):
            if imported not in wrapped:
                add(imported)
        exports = ", ".join(several or one for several, one in _EXPORT.findall(source))
        body = _EXPORT.sub("", _IMPORT.sub(r'const \1 = modules["\2"];', source))
        body = _COMMENT_OR_INDENT.sub("", body)
        wrapped[name] = f'modules["{name}"] = (() => {{\n{body}return {{{exports}}};\n}})();'

    for entry in entries:
        add(entry)
    return "\n".join(['"use strict";', "const modules = {};", *wrapped.values()])
