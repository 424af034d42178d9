"""A designer's folder with some of everything that a pack must gather, and packs made by hand."""

import base64
import hashlib
import json
import zipfile

from support.commands import run

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
)
RAID = """\
# Drawn from memory.
kind: scenario
format: 1
text:
  en: {title: The Raid, background: They came by night.}
about: {author: Ann, licence: CC BY 4.0}
board: {size: 7x5}
sides:
  - {id: allies, seat: bottom, cards: 4, medals: 1}
  - {id: axis, seat: top, cards: 4, medals: 1}
units:
  - {at: C4, side: allies, type: infantry}  # Too few?
  - {at: D2, side: axis, type: infantry}
"""


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def variant(figures, name="fog"):
    """A variant that shows in the strength of infantry."""
    return f"kind: variant\nid: {name}\nname: Fog  # Thick.\nrules: {{units: {{infantry: {{figures: {figures}}}}}}}\n"


def ruleset(name, extends, rules="{}"):
    return (
        f"kind: ruleset\nid: {name}\nname: Ours\nextends: {extends}  # As the club plays.\nrules: {rules}\n"
    )


def raid(folder, figures=7, name="raid"):
    """A scenario with a variant, a picture, and a ruleset that extends another, each in a file elsewhere."""
    write(folder / "house" / "fog.yaml", variant(figures))
    write(folder / "house" / "club.yaml", ruleset("club", "base/county.yaml"))
    write(
        folder / "house" / "base" / "county.yaml",
        ruleset("county", "card-battles", "{units: {armor: {figures: 5}}}"),
    )
    write(folder / "scans" / "Map.PNG", PNG)
    named = "ruleset: ../house/club.yaml\nvariants: [../house/fog.yaml]  # Try without.\n"
    named += "tracing: {picture: ../scans/Map.PNG, width: 7.0}\n"
    return write(folder / "battles" / f"{name}.yaml", RAID + named)


def build(folder, *arguments, name="out.hexpack"):
    run("pack", "build", *arguments, "-o", folder / name)
    return folder / name


def files_in(pack):
    with zipfile.ZipFile(pack) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def manifest_of(files, **fields):
    contents = [
        {"file": name, "sha256": hashlib.sha256(_bytes(text)).hexdigest()} for name, text in files.items()
    ]
    return json.dumps(
        {"kind": "pack", "format": 1, "id": "mine", "version": "1", "title": "Mine", "contents": contents}
        | fields
    )


def _bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(path, entries, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, content in entries.items():
            archive.writestr(name, content)
    return path


def by_hand(folder, files=None, **fields):
    """A pack with a true manifest, made without the code under test."""
    files = {"scenarios/raid.yaml": RAID} | (files or {})
    return zipped(folder / "hand.hexpack", {"manifest.yaml": manifest_of(files, **fields), **files})
