"""The command that converts scenarios between .yaml and .m44, one or a folder at a time."""

import os
from pathlib import Path

import click

from hexwright.cli.arguments import PATH, Changes, hold, opened, variant_options
from hexwright.cli.output import say
from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.catalog.outputs import Kind, write_output
from hexwright.schema.opening import Opened, save_as

_M44 = ".m44"


@click.command()
@click.argument("file", metavar="IN")
@click.argument("out", type=PATH)
@click.option("--tidy", is_flag=True, help="Lay the file out afresh, without its comments.")
@click.option(
    "--to",
    type=click.Choice(("yaml", "m44"), case_sensitive=False),
    help="For a folder: what to convert to. Left out, yaml if it has any .m44 file.",
)
@variant_options
def convert(file: str, changes: Changes, out: Path, tidy: bool, to: str | None) -> None:
    """Convert a scenario, or a folder of them, between .yaml and .m44.

    OUT's ending says which to write. If IN is a folder, so is OUT.
    """
    if os.path.isdir(file):  # noqa: PTH112 - unlike Path's, this never raises
        _convert_folder(Path(file), out, changes, tidy, to)
        return
    if os.path.isdir(out) or out.suffix.lower() not in ("", _M44, *YAML_SUFFIXES):  # noqa: PTH112
        raise FileError(out, "A scenario is saved as a file whose name ends in .yaml or .m44.")
    out = hold(out if out.suffix else out.with_suffix(f".{to or 'yaml'}"))
    sections = _write(opened(file, changes), out, tidy)
    for heading, lines in sections:
        if lines:
            say(f"{heading}:", "yellow", aside=True)
            for line in lines:
                say(f"  {line}", aside=True)


def _write(source: Opened, out: Path, tidy: bool) -> list[tuple[str, list[str]]]:
    """Save a scenario, and give what there is to say of its rules, under headings."""
    sections: list[tuple[str, list[str]]] = []
    if out.suffix.lower() == _M44:
        from hexwright.schema.formats.m44.exporting import export_m44

        content, lost = export_m44(source.scenario)
        write_output(out, content, Kind.M44)
        sections = [("A .m44 file cannot hold", list(lost))]
    else:
        scenario = save_as(source.scenario, out, None if tidy else source.source).scenario
        if source.source is None:
            from hexwright.editor.dialogs.importing.m44.report import report_of

            sections = report_of(scenario).sections()
    say(f"Saved {source.scenario.title} as {out}.")
    return sections


def _convert_folder(folder: Path, out: Path, changes: Changes, tidy: bool, to: str | None) -> None:
    """A file that fails is named, and the rest are still converted."""
    files = sorted(folder.glob("[!.]*"))
    to = to or ("yaml" if any(path.suffix.lower() == _M44 for path in files) else "m44")
    wanted = (_M44,) if to == "yaml" else YAML_SUFFIXES
    if not (files := [path for path in files if path.suffix.lower() in wanted]):
        raise FileError(folder, f"This folder has no {wanted[0]} file to convert.")
    if out.suffix.lower() in (_M44, *YAML_SUFFIXES):
        raise FileError(out, "A folder is converted into a folder, not into one file.")
    done: dict[str, Path] = {}
    for path in files:
        try:
            if twin := done.get(path.stem.lower()):
                raise FileError(path, f"It would be written over what {twin.name} was converted to.")
            source = opened(str(path), changes)
            _make(out)
            sections = _write(source, out / f"{path.stem}.{to}", tidy)
        except HexwrightError as error:
            say(str(error) if isinstance(error, FileError) else f"{path}: {error}", "red", aside=True)
            continue
        done[path.stem.lower()] = path
        for heading, lines in sections:
            for line in lines if heading != "Enforced" else ():
                say(f"  {heading}: {line}", aside=True)
    say(f"Converted {len(done)} of {len(files)} files.")
    if len(done) < len(files):
        click.get_current_context().exit(1)


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(folder, f"This folder cannot be made: {error.strerror}.") from None
