"""The `pack` commands."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import click

from hexwright.cli.arguments import PATH, output_option
from hexwright.cli.output import json_option, print_json, say, table, warn
from hexwright.editor.dialogs.library.packs import messages
from hexwright.engine.authoring import packing
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.outputs import Kind, write_output
from hexwright.schema.model.manifest import SUFFIX, Manifest
from hexwright.schema.packs import installed


@click.group()
def pack() -> None:
    """Build, check and install scenario packs."""


def _as_data(manifest: Manifest) -> dict[str, Data]:
    """The manifest with every key, even those that it leaves out."""
    data = {"description": "", "plug_ins": [], "contents": [], **write_record(manifest)}
    keys = ("id", "version", "title", "authors", "licence", "description", "plug_ins", "contents")
    return {key: data[key] for key in keys}


def _ids_in(pack_id: str, known: Iterable[str]) -> list[str]:
    return [id_ for id_ in known if id_.startswith(f"{pack_id}/")]


@pack.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@output_option(SUFFIX)
@click.option(
    "--id", default="", help="What it is installed as. Left out, it comes from the first FILE's name."
)
@click.option("--version", default="", help=f"Left out, {packing.FIRST_VERSION}.")
@click.option("--title", default="", help="Left out, that of the first scenario.")
@click.option("--author", "authors", multiple=True, help="May be repeated. Left out, the scenarios' own.")
@click.option("--licence", "--license", "licence", default="", help="What others may do with it.")
@click.option("--description", default="", help="An introduction.")
@click.option("--tracing/--no-tracing", help="Put in the pictures that maps were traced from.")
@click.option(
    "--versions/--no-versions", help="Put in earlier versions and playtests, with players' names and notes."
)
@json_option
def build(
    files: tuple[str, ...], out: Path, tracing: bool, versions: bool, as_json: bool, **about: Any
) -> None:
    """Pack scenarios, in this order, with every ruleset, variant, art set and picture that they use.

    A FILE may also be a campaign, which brings its battles, or a ruleset, a variant or an art set.
    """
    if out.suffix.lower() != SUFFIX:
        raise FileError(out, f"A pack is saved as a file whose name ends in {SUFFIX}.")
    built = packing.build(files, Manifest(**about), tracings=tracing, history=versions)
    manifest = built.pack.manifest
    write_output(out, built.pack.zipped(), Kind.PACK)
    warn(*built.notes)
    if as_json:
        private: dict[str, list[Data]] = {"included": [], "left_out": []}
        for it in built.private:
            found = {"file": it.file, "kind": it.kind, "count": it.number}
            private["included" if it.packed else "left_out"].append(found)
        print_json({"file": str(out), **_as_data(manifest), **private, "notes": built.notes})
        return
    say(f"Wrote {manifest.name} ({manifest.id}) to {out}: {messages.contents(manifest)}.")
    for heading, lines in messages.inventory(built).items():
        say(heading, bold=True)
        table([(line,) for line in lines])


@pack.command()
@click.argument("file", type=PATH, metavar="PACK")
@json_option
def verify(file: Path, as_json: bool) -> None:
    """Check that a pack is whole, safe and playable, and install nothing."""
    checked = packing.verify(file)
    manifest = checked.pack.manifest
    warn(*checked.notes)
    if as_json:
        print_json({"file": str(file), "ok": True, **_as_data(manifest), "notes": checked.notes})
        return
    say(f"{file}: {manifest.name} ({manifest.id}) is sound.", "green", bold=True)
    say(messages.summary(manifest))


@pack.command()
@click.argument("file", type=PATH, metavar="PACK")
@click.option(
    "--keep-both", is_flag=True, help="Install it beside a later version, or another pack with the same id."
)
@click.option("--force", is_flag=True, help="Install it in place of that one, which is set aside.")
@json_option
def install(file: Path, keep_both: bool, force: bool, as_json: bool) -> None:
    """Install or upgrade a pack. Files of it that you have edited stay as they are."""
    if keep_both and force:
        raise click.UsageError("Give --keep-both or --force, not both.")
    checked = packing.verify(file)
    try:
        done = installed.put_in(checked.pack, "keep-both" if keep_both else "replace" if force else "refuse")
    except installed.Clash as clash:
        advice = "Add --keep-both to have them side by side, or --force to replace it."
        raise HexwrightError(f"{file}: {clash} Nothing has changed. {advice}") from None
    manifest = done.pack.manifest
    notes = [*checked.notes, *messages.kept(done)]
    ids = _ids_in(manifest.id, library.packed_files("scenario"))
    warn(*notes)
    if as_json:
        replaced = done.replaced and done.replaced.version
        place = {
            "folder": str(done.pack.folder),
            "scenarios": ids,
            "campaigns": _ids_in(manifest.id, library.packed_files("campaign")),
            "replaced": replaced,
            "kept": done.set_aside and str(done.set_aside),
            "edited": [*done.kept],
        }
        print_json({**_as_data(manifest), **place, "notes": notes})
        return
    say(messages.installed(done))
    if ids:
        say(f"Try: hexwright play {ids[0]}")


@pack.command("list")
@json_option
def list_(as_json: bool) -> None:
    """Show the installed packs."""
    packs, known = installed.installed_packs(), library.packed_files("scenario")
    warn(*(each.damage for each in packs))
    if as_json:
        found = [
            {
                **_as_data(each.manifest),
                "name": each.manifest.title,
                "folder": str(each.folder),
                "scenarios": _ids_in(each.manifest.id, known),
                "campaigns": _ids_in(each.manifest.id, library.packed_files("campaign")),
                "edited": each.edited(),
            }
            for each in packs
        ]
        print_json({"packs": found})
    elif packs:
        rows = ((each.manifest, "edited" * bool(each.edited())) for each in packs)
        table([(it.id, it.version, it.title, messages.contents(it), edited) for it, edited in rows])
    else:
        say("No packs are installed.")


@pack.command()
@click.argument("pack_id", metavar="ID")
@json_option
def remove(pack_id: str, as_json: bool) -> None:
    """Uninstall a pack. If you have edited its files, it is set aside and not deleted."""
    found = installed.installed_pack(pack_id)
    warning, kept = messages.needed_by(found.dependants()), installed.remove(found)
    warn(warning)
    if as_json:
        print_json({"id": found.manifest.id, "version": found.manifest.version, "kept": kept and str(kept)})
    else:
        say(messages.removed(found.manifest, kept))
