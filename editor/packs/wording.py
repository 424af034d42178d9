"""What the commands and the window say about packs."""

from pathlib import Path

from hexwright.engine.words import counted, listed
from hexwright.schema.packs.installed import Installation
from hexwright.schema.packs.manifest import FOLDERS, Manifest


def contents(manifest: Manifest) -> str:
    """`3 scenarios, 1 ruleset and 2 pictures`."""
    counts = {kind: len(manifest.files(kind)) for kind in FOLDERS}
    return listed(counted(count, kind) for kind, count in counts.items() if count) or "nothing"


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
    instead = f", in place of version {done.replaced.version}" if done.replaced else ""
    return f"Installed {manifest.name} ({manifest.id}){instead}: {contents(manifest)}."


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
