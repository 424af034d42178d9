"""The `art` commands."""

from pathlib import Path
from typing import get_args

import click

from hexwright.cli.arguments import PATH
from hexwright.cli.output import json_option, print_json, say, table, warn
from hexwright.engine.authoring import art_matching
from hexwright.engine.base.words import counted
from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import art_sets, library
from hexwright.schema.edits.art_sets import drawn_with, place_in_library, save_art_set
from hexwright.schema.model.art_sets import ART_SET, ArtSet, Style
from hexwright.schema.model.scenario import blank_scenario
from hexwright.schema.opening import open_scenario, save_scenario


@click.group()
def art() -> None:
    """Make art sets from your own pictures, and choose a scenario's."""


@art.command()
@click.argument("pictures", nargs=-1, required=True, type=PATH, metavar="FOLDER...")
@click.option("-o", "--out", type=PATH, help="The .yaml file to write. Left out, it goes into your library.")
@click.option("--name", default="", help="Left out, that of the first FOLDER.")
@click.option("--credit", default="", help="Whose pictures they are.")
@click.option(
    "--style", type=click.Choice(get_args(Style)), default="illustrated", help="How all else is drawn."
)
@click.option("--for", "scenario", metavar="FILE", help="A scenario whose own types and sides to look for.")
@json_option
def make(
    pictures: tuple[Path, ...],
    out: Path | None,
    name: str,
    credit: str,
    style: Style,
    scenario: str | None,
    as_json: bool,
) -> None:
    """Make an art set from folders or files of pictures, matched up by their names.

    Such as forest.jpg, German/tank.png, cards/barrage.png or dice/grenade.png.
    """
    if out and not out.name.lower().endswith(YAML_SUFFIXES):
        raise FileError(out, "An art set is saved as a file whose name ends in .yaml.")
    matcher = art_matching.Matcher(open_scenario(scenario).scenario if scenario else blank_scenario())
    matches = matcher.match(art_matching.picture_files(pictures))
    matched = [each for each in matches if each.picture.type]
    unused = "Its name does not say what it shows, or another picture shows that."
    left_out = [(str(each.path), each.fault or unused) for each in matches if not each.picture.type]
    warn(*(f"{file}: {cause} It is left out." for file, cause in left_out))
    if not matched:
        cause = "No picture could be matched" if matches else "There are no pictures there"
        raise HexwrightError(f"{pictures[0]}: {cause}. Name each for what it shows, such as forest.jpg.")
    name = name.strip() or pictures[0].resolve().stem
    path = out or place_in_library(name)
    save_art_set(
        ArtSet(name=name, credit=credit, style=style, pictures=tuple(each.picture for each in matched)), path
    )
    called = str(out) if out else path.stem
    if as_json:
        saved = [write_record(each) for each in art_sets.read_art_set(path).pictures]
        rest = [{"file": file, "cause": cause} for file, cause in left_out]
        print_json({"file": str(path), "id": called, "pictures": saved, "left_out": rest})
        return
    table([(each.path.name, art_matching.described(each.picture, matcher.types)) for each in matched])
    say(f"Wrote {name} to {path}, with {counted(len(matched), 'picture')}.")
    say(f"To draw a scenario with it: hexwright art use {called} FILE")


@art.command()
@click.argument("name", metavar="SET")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
def use(name: str, files: tuple[str, ...]) -> None:
    """Draw scenarios with an art set, given by its id or its file."""
    path = art_sets.art_set_named(name)
    chosen, drafts = art_sets.read_art_set(path), [open_scenario(file) for file in files]
    for draft in (draft for draft in drafts if not draft.saves_in_place):
        raise FileError(
            draft.path, "It cannot be changed where it is. Convert it to a .yaml file of your own first."
        )
    warn(*(problem.message for problem in art_sets.problems_in_file(path)))
    for draft in drafts:
        save_scenario(drawn_with(draft.scenario, path), draft.path, draft.source)
        say(f"{draft.path} is now drawn with {chosen.name or name}.")


@art.command("list")
@json_option
def list_(as_json: bool) -> None:
    """Show the bundled, your own and installed art sets."""
    found = library.listings(ART_SET)
    if as_json:
        print_json({"art_sets": [{"id": one.id, "name": one.name, "file": str(one.path)} for one in found]})
    else:
        table([(one.id, one.name) for one in found])
