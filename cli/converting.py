"""The command that converts scenarios to .yaml or an export format, one or a folder at a time."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from hexwright.cli.arguments import PATH, Changes, hold, opened, variant_options
from hexwright.cli.display import loading_qt
from hexwright.cli.output import say, warn
from hexwright.editor.export.formats import BY_SUFFIX
from hexwright.editor.export.formats.base import Exporter
from hexwright.engine.base.words import listed
from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.opening import Opened, save_as
from hexwright.schema.storage.saving import make_folder

_M44 = ".m44"
_SUFFIXES = (*YAML_SUFFIXES, *BY_SUFFIX)


@click.command()
@click.argument("file", metavar="IN")
@click.argument("out", type=PATH)
@click.option("--tidy", is_flag=True, help="Lay the file out afresh, without its comments.")
@click.option(
    "--to",
    type=click.Choice(("yaml", *(suffix[1:] for suffix in BY_SUFFIX)), case_sensitive=False),
    help="For a folder: what to convert to. Left out, yaml if it has any .m44 file.",
)
@variant_options
def convert(file: str, changes: Changes, out: Path, tidy: bool, to: str | None) -> None:
    """Convert a scenario, or a folder of them, between .yaml and .m44, or to another format.

    OUT's ending says which to write. If IN is a folder, so is OUT.
    """
    if os.path.isdir(file):  # noqa: PTH112 - unlike Path's, this never raises
        _convert_folder(Path(file), out, changes, tidy, to)
        return
    if os.path.isdir(out) or out.suffix.lower() not in ("", *_SUFFIXES):  # noqa: PTH112
        raise FileError(out, f"The name must end in {listed(['.yaml', *BY_SUFFIX], 'or')}.")
    out = hold(out if out.suffix else out.with_suffix(f".{to or 'yaml'}"))
    _write(opened(file, changes), out, tidy)


def export(exporter: Exporter, out: Path) -> None:
    with loading_qt():
        lost = exporter.losses()
        say(exporter.write(out))
    _list(f"A {out.suffix.lower()} file cannot hold", lost)


def _list(heading: str, lines: Sequence[str]) -> None:
    if lines:
        warn(f"{heading}:")
        for line in lines:
            say(f"  {line}", aside=True)


def _write(source: Opened, out: Path, tidy: bool, *, brief: bool = False) -> None:
    """Save a scenario, and list what became of its rules. A `brief` list has only those that fall short."""
    if exporter := BY_SUFFIX.get(out.suffix.lower()):
        export(exporter(source.scenario), out)
        return
    scenario = save_as(source.scenario, out, None if tidy else source.source).scenario
    say(f"Saved {source.scenario.title} as {out}.")
    if source.source is None:
        from hexwright.cli.m44 import report_lines

        for heading, lines in report_lines(scenario):
            if not (brief and heading == "Enforced"):
                _list(heading, lines)


def _convert_folder(folder: Path, out: Path, changes: Changes, tidy: bool, to: str | None) -> None:
    """A file that fails is named, and the rest are still converted."""
    files = sorted(folder.glob("[!.]*"))
    to = to or ("yaml" if any(path.suffix.lower() == _M44 for path in files) else "m44")
    wanted = {"yaml": (_M44,), "m44": YAML_SUFFIXES}.get(to, (*YAML_SUFFIXES, _M44))
    if not (files := [path for path in files if path.suffix.lower() in wanted]):
        raise FileError(folder, f"This folder has no {wanted[0]} file to convert.")
    if out.suffix.lower() in _SUFFIXES:
        raise FileError(out, "A folder is converted into a folder, not into one file.")
    done: dict[str, Path] = {}
    for path in files:
        try:
            if twin := done.get(path.stem.lower()):
                raise FileError(path, f"It would be written over what {twin.name} was converted to.")
            source = opened(str(path), changes)
            make_folder(out)
            _write(source, out / f"{path.stem}.{to}", tidy, brief=True)
        except HexwrightError as error:
            say(str(error) if isinstance(error, FileError) else f"{path}: {error}", "red", aside=True)
            continue
        done[path.stem.lower()] = path
    say(f"Converted {len(done)} of {len(files)} files.")
    if len(done) < len(files):
        click.get_current_context().exit(1)
