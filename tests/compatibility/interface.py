"""Describes what programs may rely on, as plain data. It uses public names only, so it runs on any release."""

import contextlib
import csv
import dataclasses
import inspect
import io
import json
import os
import re
import subprocess
import sys
import tomllib
import urllib.request
from importlib import import_module
from pathlib import Path

import rulelang

HERE = Path(__file__).parent
SAMPLE = str(HERE / "sample.rules")
RELEASE = HERE / "release_1_0"

# ---- The library

MODULES = (
    "rulelang",
    "rulelang.adapters.pettingzoo",
    "rulelang.adapters.pygments",
    "rulelang.analysis",
    "rulelang.cli",
    "rulelang.testing",
    "rulelang.testing.properties",
)
CONSTRUCTED = ("GameEnv", "Piece")  # the instances of the other classes come from functions


def library():
    """Each public name, by the path that imports it."""
    described = {}
    for path in MODULES:
        module = import_module(path)
        described[path] = {name: describe(getattr(module, name)) for name in module.__all__}
    return described


def describe(thing):
    if inspect.isclass(thing) and issubclass(thing, BaseException):
        return {"is a": [base.__name__ for base in thing.__mro__[1:-1] if not base.__name__.startswith("_")]}
    if inspect.isclass(thing):
        return members(thing)
    if inspect.isfunction(thing):
        return {"parameters": parameters(thing)}
    return {}


def parameters(function):
    """Each parameter as it is declared, without its type. A `*` stands before those that need their names."""
    signature = inspect.signature(function)
    plain = [each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"]
    written = []
    for parameter in plain:
        if parameter.kind is parameter.KEYWORD_ONLY and not any(word.startswith("*") for word in written):
            written.append("*")
        if isinstance(parameter.default, tuple) and any(map(callable, parameter.default)):
            written.append(f"{parameter.name}=...")
        else:
            written.append(str(parameter))
    return written


def members(cls):
    """The public members that rulelang gives a class."""
    own = [base for base in cls.__mro__ if base.__module__.startswith("rulelang")]
    names = {name for base in own for name in vars(base)}
    if dataclasses.is_dataclass(cls):
        names |= {field.name for field in dataclasses.fields(cls)}
    described = {}
    for name in sorted(names):
        if not name.startswith("_"):
            member = inspect.getattr_static(cls, name, None)
            described[name] = {"parameters": parameters(member)} if inspect.isfunction(member) else {}
    if cls.__name__ in CONSTRUCTED:
        described["__init__"] = {"parameters": parameters(cls.__init__)}
    return described


def results():
    """The members of results whose classes have no public name."""
    from rulelang.analysis import analyse
    from rulelang.testing import diff

    game = rulelang.load(SAMPLE, engine="interpreter")
    report = analyse(game, 2, seed=1, thinking=0, workers=1)
    try:
        rulelang.loads("rulelang 1\n")
    except rulelang.RulesError as error:
        diagnostic = error.diagnostics[0]
    found = {
        "playouts()": rulelang.playouts(game.start(), 1, seed=1),
        "RulesError.diagnostics[]": diagnostic,
        "Diff.lines[][]": diff(game, game.with_options({"capture": "optional"})).lines[1][0],
        "Report.lengths": report.lengths,
        "Report.branching": report.branching,
        "Report.endings[]": report.endings["throne"],
        "Report.rules[]": report.rules["Man.step"],
        "Report.pieces[]": report.pieces["Man"],
    }
    return {name: members(type(result)) for name, result in found.items()}


def entry_points():
    project = tomllib.loads((Path(rulelang.__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    groups = {"console_scripts": project["scripts"], **project["entry-points"]}
    for targets in groups.values():
        for target in targets.values():
            module, _, name = target.partition(":")
            assert hasattr(import_module(module), name or "pytest_addoption")
    return {"extras": list(project["optional-dependencies"]), **{group: list(it) for group, it in groups.items()}}


def pytest_flags():
    flags = {}

    class Parser:
        def getgroup(self, *_):
            return self

        def addoption(self, flag, **settings):
            flags[flag] = {"values": list(settings.get("choices", ())), "default": settings.get("default")}

    import_module("rulelang.testing.plugin").pytest_addoption(Parser())
    return flags


# ---- The commands


def run(*arguments):
    """A command's exit status and what it prints."""
    from rulelang.cli import main

    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), contextlib.redirect_stderr(io.StringIO()):
        status = main([str(argument) for argument in arguments])
    return status, printed.getvalue()


def help_entries(text, heading):
    """The entries under one heading of a `--help`, each on one line."""
    section = text.partition(f"\n{heading}:\n")[2].partition("\n\n")[0]
    return [re.sub(r"\n +", "  ", entry) for entry in re.split(r"(?m)^  (?=\S)", section)[1:]]


def commands():
    """Each command's arguments and flags, as its `--help` gives them."""
    names = [entry.split()[0] for entry in help_entries(run("--help")[1], "Commands")]
    return {name or "rulelang": command(run(*name.split(), "--help")[1]) for name in ["", *names]}


def command(text):
    arguments = [
        entry.split()[0].strip("[]") + "=optional" * ("[required]" not in entry)
        for entry in help_entries(text, "Arguments")
    ]
    flags = {}
    for entry in help_entries(text, "Options"):
        words = re.split(r" {2,}", entry.strip())[0].replace(",", " ").split()
        value = next((word for word in words if not word.startswith("-")), "")
        flag = {"takes a value": bool(value), "required": "[required]" in entry}
        if "|" in value:
            flag["values"] = value.strip("<>[]").split("|")
        if default := re.search(r"\[default:\s+([^];]+)", entry):
            flag["default"] = default[1]
        flags |= {word: dict(flag) for word in words if word.startswith("-")}
    return {"parameters": arguments, "flags": flags}


# ---- JSON

# The keys of these objects are a game's own names, or numbers.
NAMED_BY_THE_GAME = ("divide", "endings", "games", "heat", "options", "pieces", "players", "rules", "targets", "wins")
JSON_TYPES = {dict: "object", list: "array", str: "string", int: "number", float: "number", bool: "boolean"}


def shape(value, path="", found=None):
    """The types at each path into a JSON value. `*` is any of a game's names, and `[]` any item."""
    found = {} if found is None else found
    if path:
        found[path] = sorted({*found.get(path, ()), JSON_TYPES.get(type(value), "null")})
    if isinstance(value, list):
        for item in value:
            shape(item, f"{path}[]", found)
    elif isinstance(value, dict):
        is_named = path.rpartition(".")[2] in NAMED_BY_THE_GAME
        for key, item in value.items():
            shape(item, f"{path}.{'*' if is_named else key}".removeprefix("."), found)
    return found


WON = "Red to move; Red Man a1; Blue Knight c3"
NEARLY_WON = "Blue to move; Red Man a1; Blue Knight c5"
FEW_GAMES = ("--games", 4, "--seed", 1, "--workers", 1, "--position", NEARLY_WON)
JSON_COMMANDS = {
    "games": ["games"],
    "games GAME": ["games", "felli"],
    "moves": ["moves", SAMPLE],
    "moves, after the end": ["moves", SAMPLE, "--position", WON],
    "show": ["show", SAMPLE, "--position", WON],
    "perft": ["perft", SAMPLE, 1, "--divide"],
    "check": ["check", SAMPLE],
    "check, with a warning": ["check", RELEASE / "doubtful.rules"],
    "check, with an error": ["check", RELEASE / "broken.rules"],
    "why, legal": ["why", SAMPLE, "a1-a2"],
    "why, illegal": ["why", SAMPLE, "a1-b2"],
    "test": ["test", HERE / "scenarios.yaml", "--coverage"],
    "test, failing": ["test", RELEASE / "failing.yaml"],
    "test GAME, failing": ["test", RELEASE / "doubtful.rules", "--symmetric", "--examples", 5],
    "diff": ["diff", SAMPLE, "--other", "capture=optional"],
    "diff, of outcomes": ["diff", "felli", "--other", "repetitions=2", "--tries", 2000],
    "diff, with no difference": ["diff", SAMPLE, SAMPLE],
    "bench": ["bench", SAMPLE, "--games", 2, "--seed", 1],
    "analyse": ["analyse", "felli", "--games", 20, "--seed", 1, "--workers", 1, "--thinking", 2],
    "analyse --sweep": ["analyse", SAMPLE, *FEW_GAMES, "--thinking", 0, "--sweep", "capture"],
    "solve": ["solve", "felli", "--position", "White to move; White Man c2; Black Man c3"],
    "solve, unknown": ["solve", "felli", "--memory", "1MB"],
    "replay": ["replay", HERE / "record.yaml"],
}


def json_keys(case):
    status, printed = run(*JSON_COMMANDS[case], "--json")
    return {"status": status, "keys": shape(json.loads(printed))}


def exports(folder):
    """The reports that `analyse --out` writes."""
    files = [folder / "report.json", folder / "report.csv"]
    run("analyse", SAMPLE, *FEW_GAMES, "--thinking", 0, "--out", files[0], "--out", files[1])
    columns, *rows = csv.reader(files[1].read_text("utf-8-sig").splitlines())
    return {
        "json": shape(json.loads(files[0].read_text("utf-8"))),
        "csv": {"first columns": ",".join(columns[:7]), "measures": sorted({row[1] for row in rows})},
    }


# ---- The workbench

PAGES = ("", "api/view", "api/rules", "api/record", "api/scenario?name=mine")
ORDERS = (
    {"do": "open", "record": (HERE / "record.yaml").read_text("utf-8")},
    {"do": "undo"},
    {"do": "redo"},
    {"do": "go", "to": 1},
    {"do": "new"},
    {"do": "touch", "site": "a1"},
    {"do": "release"},
    {"do": "touch", "site": "a1"},
    {"do": "drop", "from": "a1", "site": "a2"},
    {"do": "move", "text": "a5-a1"},
    {"do": "move", "text": "a5-a4"},
    {"do": "option", "name": "capture", "value": "optional"},
    {"do": "seat", "player": 1, "who": "human"},
    {"do": "edit"},
    {"do": "edit", "change": "clear"},
    {"do": "cancel"},
)
LAST_ORDERS = (  # in a workbench of their own, so that there is no game to discard
    {"do": "apply", "text": "Red to move; Red Man a4; Blue Man e5"},
    {"do": "touch", "site": "a4"},
    {"do": "touch", "site": "a5"},
    {"do": "step", "type": "kind", "value": 1},
)


@contextlib.contextmanager
def serving(folder):
    """Gives a function that asks a new workbench for a route."""
    arguments = [sys.executable, "-m", "rulelang", "serve", SAMPLE, "--port", "0", "--no-browser"]
    environment = os.environ | {"PYTHONPATH": str(Path(rulelang.__file__).parents[1])}
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with subprocess.Popen(arguments, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server:

        def ask(route, order=None):
            body = order and json.dumps(order).encode()
            request = urllib.request.Request(address + route, body, {"Content-Type": "application/json"})
            with direct.open(request, timeout=120) as answer:
                return answer.headers.get_content_type(), answer.read().decode()

        try:
            address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            yield ask
        finally:
            server.kill()


def workbench(folder):
    """The routes, the keys of their answers, and the position to which each order leads."""
    routes = {}
    keys = {}
    positions = {}
    for orders in (ORDERS, LAST_ORDERS):
        with serving(folder) as ask:
            for page in PAGES:
                media, text = ask(page)
                routes[f"GET /{page}"] = {"type": media}
                if media == "application/json":
                    routes[f"GET /{page}"]["keys"] = shape(json.loads(text))
            for order in orders:
                view = json.loads(ask("api/do", order)[1])
                shape(view, found=keys)
                words = " ".join(str(value) for key, value in order.items() if key != "record")
                positions[f"{len(positions) + 1}. {words}"] = view["position"]
    return routes | {"POST /api/do": {"keys": keys, "positions": positions}}


# ---- The bundled games


def bundled(name):
    """What a game shows to a program, under its default options and under each other value of a word option."""
    game = rulelang.load(name, engine="interpreter")
    options = {}
    for option, values in game.choices.items():
        options[option] = {"default": game.options[option]}
        if isinstance(values, range):
            options[option] |= {"least": values[0], "most": values[-1]}
        else:
            options[option]["values"] = {value: opening(game.with_options({option: value})) for value in values}
    return {
        "title": game.title,
        "players": " ".join(game.players),
        "start": str(game.start()),
        "sites": " ".join(sorted(game.board)),
        **opening(game),
        "options": options,
    }


def opening(game):
    start = game.start()
    return {
        "kinds": list(game.kinds),
        "marks": list(start.marks),
        "counters": list(start.counters),
        "first moves": start.perft(1),
    }


# ---- Comparing


def broken_promises(promised, present, path=()):
    """All that was promised and is gone or changed. Additions break nothing."""
    place = " > ".join(map(str, path))
    if isinstance(promised, dict) and isinstance(present, dict):
        for key, value in promised.items():
            if key in present:
                yield from broken_promises(value, present[key], (*path, key))
            else:
                yield f"{place}: {key} is gone"
    elif not keeps(promised, present, path[-1] if path else None):
        yield f"{place}: {promised!r} became {present!r}"


def keeps(promised, present, key):
    if key == "parameters":
        return accepts_the_same_calls(promised, present)
    if isinstance(promised, list):
        return all(item in present for item in promised)
    if promised == "null":  # the type of such a value is not known
        return True
    return promised in present if isinstance(present, list) else promised == present


def accepts_the_same_calls(promised, present):
    """A parameter that had no default may gain one."""

    def split(written):
        star = next((at for at, word in enumerate(written) if word.startswith("*")), len(written))
        return written[:star], [word for word in written[star:] if word != "*"]

    in_order, by_name = split(promised)
    present_in_order, present_by_name = split(present)
    others = present_in_order[len(in_order) :] + present_by_name
    added = [word for word in others if word not in by_name]
    return (
        len(present_in_order) >= len(in_order)
        and all(old in (new, new.partition("=")[0]) for old, new in zip(in_order, present_in_order, strict=False))
        and all(word in others for word in by_name)
        and all("=" in word or word.startswith("*") for word in added)
    )
