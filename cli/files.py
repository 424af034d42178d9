"""Commands that start and list scenarios."""

import os
from pathlib import Path

import click

from hexwright.cli.arguments import PATH, hold
from hexwright.cli.output import json_option, print_json, say, table
from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.problems import FileError, HexwrightError, quoted, suggestion
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import read_source
from hexwright.schema.edits.starting import new_scenario, ruleset_for
from hexwright.schema.model.board import SIZES_IN_WORDS, Board, Face, Size, parse_size
from hexwright.schema.model.scenario import DEFAULT_RULESET
from hexwright.schema.opening import save_as

_FACES: tuple[Face, ...] = ("countryside", "beach", "winter", "desert")


def board_size(_ctx: click.Context, _option: click.Parameter, text: str) -> Size:
    if size := parse_size(text):
        return size
    raise click.BadParameter(f"{quoted(text)} is not a board. Give {SIZES_IN_WORDS}.")


def existing_ruleset(ruleset: str) -> str:
    if (rules := library.find("ruleset", ruleset)) is None:
        hint = suggestion(ruleset, library.files_of("ruleset"))
        raise HexwrightError(f"There is no ruleset called {quoted(ruleset)}. {hint}")
    read_source(rules, "ruleset")
    return ruleset


def yaml_name(out: Path, kind: str = "scenario") -> Path:
    if out.suffix.lower() in YAML_SUFFIXES:
        return out
    if out.suffix or os.path.isdir(out):  # noqa: PTH112 - unlike Path's, this never raises
        raise FileError(out, f"A {kind} is saved as a file whose name ends in .yaml.")
    return out.with_suffix(".yaml")


def hold_new(out: Path, force: bool) -> Path:
    if os.path.lexists(hold(out)) and not force:
        raise FileError(out, "That file exists already. Choose another name, or add --force to replace it.")
    return out


@click.command()
@click.argument("out", type=PATH)
@click.option("--ruleset", default=DEFAULT_RULESET, show_default=True, help="A ruleset's name or file.")
@click.option(
    "--board", "size", default="standard", callback=board_size, help=f"{SIZES_IN_WORDS}.", show_default=True
)
@click.option("--face", type=click.Choice(_FACES, case_sensitive=False), default=_FACES[0], show_default=True)
@click.option("--title", default="", help="The scenario's name, if not that of its file.")
@click.option("--force", is_flag=True, help="Replace the scenario at OUT, and keep a backup of it.")
def new(out: Path, ruleset: str, size: Size, face: Face, title: str, force: bool) -> None:
    """Start a scenario on an empty board. A card battle on the breakthrough or overlord board gets its rules."""
    out = hold_new(yaml_name(out), force)
    ruleset = existing_ruleset(ruleset)
    words = out.stem.replace("-", " ").replace("_", " ")
    title = title or words[:1].upper() + words[1:]
    board = Board(size=size, face=face)
    save_as(new_scenario(board, ruleset_for(board, ruleset), title), out)
    for_shell = f'"{out}"' if " " in str(out) else out
    say(f"Started {title} in {out}. Open it with: hexwright edit {for_shell}")


@click.command("list")
@json_option
def list_(as_json: bool) -> None:
    """Show the bundled and installed scenarios, campaigns, rulesets and variants."""
    found = {f"{kind}s": library.listings(kind) for kind in ("scenario", "campaign", "ruleset", "variant")}
    if as_json:
        print_json({kind: [{"id": one.id, "name": one.name} for one in ones] for kind, ones in found.items()})
        return
    for kind, ones in found.items():
        if ones:
            say(kind.capitalize(), bold=True)
            table([(one.id, one.name) for one in ones])
