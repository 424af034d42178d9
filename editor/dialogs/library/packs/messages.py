"""What the commands and the window say about packs."""

from pathlib import Path

from hexwright.engine.authoring.packing import Checked
from hexwright.engine.base.words import counted, listed
from hexwright.schema.model.manifest import FOLDERS, Manifest
from hexwright.schema.packs.gathering import Private
from hexwright.schema.packs.installed import Installation


def contents(manifest: Manifest) -> str:
    """`3 scenarios, 1 ruleset and 2 pictures`."""
    counts = {kind: len(manifest.files(kind)) for kind in FOLDERS}
    return (
        listed(counted(count, kind.replace("-", " ")) for kind, count in counts.items() if count) or "nothing"
    )


def _described(thing: Private) -> str:
    if thing.kind == "camera-data":
        return "any camera data"
    nouns = {
        "tracing": "traced picture",
        "versions": "earlier version",
        "playtests": "playtest",
        "comments": "private comment",
    }
    names = " with players' names and notes" * (thing.kind == "playtests")
    return counted(thing.number, nouns[thing.kind]) + names


def private(built: Checked, *, packed: bool) -> list[str]:
    """`raid.yaml: 1 traced picture, 2 earlier versions`, for each file that had such things put in or left out."""
    by_file: dict[str, list[str]] = {}
    for thing in built.private:
        if thing.packed == packed:
            by_file.setdefault(thing.file, []).append(_described(thing))
    return [f"{file}: {', '.join(things)}" for file, things in by_file.items()]


def inventory(built: Checked) -> dict[str, list[str]]:
    """What a build left out and put in, under headings."""
    lists = {
        "Left out": private(built, packed=False),
        "Put in, as you asked": private(built, packed=True),
        "Files in the pack": [content.file for content in built.pack.manifest.contents],
    }
    return {heading: lines for heading, lines in lists.items() if lines}


def credit(manifest: Manifest) -> str:
    """`Version 1.2 · by Ann and Bo · CC BY 4.0`."""
    parts = (
        f"Version {manifest.version}",
        manifest.authors and f"by {listed(manifest.authors)}",
        manifest.licence,
    )
    return " · ".join(part for part in parts if part)


def summary(manifest: Manifest) -> str:
    return "\n\n".join(
        filter(None, (credit(manifest), manifest.description, f"It holds {contents(manifest)}."))
    )


def installed(done: Installation) -> str:
    manifest = done.pack.manifest
    old = done.replaced
    instead = old and f", in place of {f'version {old.version}' if old.title == manifest.title else old.name}"
    aside = f" What it replaced is kept in {done.set_aside}" * bool(done.set_aside)
    return f"Installed {manifest.name} ({manifest.id}){instead or ''}: {contents(manifest)}.{aside}"


def kept(done: Installation) -> list[str]:
    return [
        f"Your {done.pack.folder / name} is kept as it was."
        + f" The pack's own is beside it, as {Path(beside).name}." * bool(beside)
        for name, beside in done.kept.items()
    ]


def needed_by(paths: list[Path]) -> str:
    names = [path.name for path in paths[:5]] + [f"{len(paths) - 5} more"] * (len(paths) > 5)
    return f"Your own {listed(names)} cannot be played without this pack's rules." if paths else ""


def removed(manifest: Manifest, kept_in: Path | None) -> str:
    return f"Removed {manifest.name}." + f" You had edited it, so its files are kept in {kept_in}" * bool(
        kept_in
    )
