"""All that files and programs may rely on, a line each: `python tools/promises.py > tests/released/N/promises.txt`.

A test checks that every line of every release is still among them.
"""

import dataclasses
import inspect
from collections.abc import Iterator

import click

from hexwright import api
from hexwright.api import plugins as for_plugins
from hexwright.cli import hexwright
from hexwright.engine.core import plugins
from hexwright.schema.base.codecs import Codec, ListOf, MapOf
from hexwright.schema.base.migrations import RENAMED_KEYS
from hexwright.schema.base.records import PartOf, Record, RecordOf, fields_of, respelt, write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import KINDS
from hexwright.schema.catalog.layers import read_rules_file
from hexwright.schema.catalog.rulebook import SEAMS, rules_for
from hexwright.schema.model.scenario import blank_scenario
from hexwright.schema.model.variants import Variant

_MEMBERS = {
    "Scenario": "title ruleset sides",
    "Problem": "severity code message line hex",
    "Estimate": "value low high",
    "Reach": "hexes battle",
    "FileError": "file line cause",
    "Unplayable": "problems",
    "Game": "__init__ to_act legal_actions refusal apply outcome copy view scores round turns pieces grid setup "
    "state active army at occupied ground command combat victory push emit roll award put remove end",
    "View": "side decision legal_actions hand pieces friends enemies occupied scores round grid ground setup "
    "goals reach targets odds guess",
    "Setup": "scenario sides first zones grid ground",
    "Piece": "number side name hex figures full status orders condition give kind",
    "Grid": "all distance within spread label",
    "Stream": "below choice shuffled",
    "Then": "__init__",
    "Record": "",
    "HexwrightError": "",
    "Refused": "",
}
"""Of a class that is not listed here, every member without an underscore is public."""


def _signature(name: str, function: object) -> Iterator[str]:
    if inspect.isfunction(function):
        every = inspect.signature(function).parameters.values()
        words = [
            "*" * (each.kind in (each.KEYWORD_ONLY, each.VAR_POSITIONAL))
            + "**" * (each.kind == each.VAR_KEYWORD)
            + each.name
            + "=" * (each.default is not each.empty)
            for each in every
        ]
        # A later release may add optional arguments at the end, and so keeps every shorter form.
        while words and (words[-1].endswith("=") or words[-1].startswith("**")):
            yield f"{name}({', '.join(words)})"
            words.pop()
        yield f"{name}({', '.join(words)})"


def _members(kind: type, example: object) -> Iterator[str]:
    if kind.__name__ in _MEMBERS:
        yield from (name for name in _MEMBERS[kind.__name__].split() if hasattr(example, name))
    elif dataclasses.is_dataclass(kind):
        yield from (field.name for field in dataclasses.fields(kind))
    else:
        yield from (name for name in dir(kind) if name[0] != "_" and name not in dir(tuple))


def _python() -> Iterator[str]:
    game = api.Game(api.load("sword-beach"))
    examples = [game, game.setup, game.grid, game.pieces[0], game.view("allies"), game.setup.scenario]
    examples += [api.FileError("", ""), api.Unplayable([]), api.Problem("note", "", "")]
    for module in (api, for_plugins):
        for name in module.__all__:
            thing = getattr(module, name)
            yield f"{module.__name__}.{name}"
            yield from _signature(name, thing)
            if inspect.isclass(thing):
                example = next((each for each in examples if type(each) is thing), thing)
                for member in _members(thing, example):
                    yield f"{name}.{member}"
                    yield from _signature(f"{name}.{member}", getattr(thing, member, None))


def _commands(path: str, command: click.Command) -> Iterator[str]:
    yield path
    options = (each for each in command.params if isinstance(each, click.Option))
    yield from (f"{path} {flag}" for option in options for flag in (*option.opts, *option.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            if inner := command.get_command(context, name):
                yield from _commands(f"{path} {name}", inner)


def _keys(kind: type[Record], title: str, seen: set[type[Record]]) -> Iterator[str]:
    seen.add(kind)
    for field in fields_of(kind).values():
        codec: Codec = field.codec
        while isinstance(codec, ListOf | MapOf):
            codec = codec.item if isinstance(codec, ListOf) else codec.value
        # An old name counts only where the reader really takes it for this field.
        for key in (key for key in (field.key, *RENAMED_KEYS) if field.key in respelt(kind, {key: None})):
            yield f"{title}: {key}"
            if isinstance(codec, RecordOf | PartOf):
                yield f"{title}: {key} holds {codec.kind.__name__}"
            else:
                yield from (f"{title}: {key} may be {word}" for word in codec.schema().get("enum", ()))
                if key != "format" and field.schema().get("default", "") != "":
                    yield f"{title}: {key} is usually {field.default}"
        if isinstance(codec, RecordOf | PartOf) and codec.kind not in seen:
            yield from _keys(codec.kind, codec.kind.__name__, seen)


def _files() -> Iterator[str]:
    seen: set[type[Record]] = set()
    for kind in KINDS.values():
        yield from _keys(kind, kind.__name__, seen)
    for seam in SEAMS:
        for name in plugins.names(seam):
            yield f"{seam} {name}"
            yield from _keys(plugins.load(seam, name).Settings, f"{seam} {name}", seen)
    yield from (f"bot {name}" for name in plugins.names("bot"))


def _bundled() -> Iterator[str]:
    """Users' files name these, and whatever they define."""
    yield from (f"scenario {name}" for name in library.files_of("scenario"))
    for name, path in library.files_of("variant").items():
        variant = read_rules_file(path, "variant")[0]
        assert isinstance(variant, Variant)
        yield f"variant {name}"
        yield from (f"variant {name}: {parameter}" for parameter in variant.parameters)
    for name in library.files_of("ruleset"):
        for table, entries in write_record(rules_for(blank_scenario(ruleset=name))).items():
            if table not in SEAMS:
                yield from (f"ruleset {name}: {table} {entry}" for entry in entries)


def promises() -> list[str]:
    return list(dict.fromkeys([*_python(), *_commands("hexwright", hexwright), *_files(), *_bundled()]))


if __name__ == "__main__":
    print(*promises(), sep="\n")
