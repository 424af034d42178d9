"""Variants in and out: from a file or the clipboard, and to a file that other scenarios can use."""

import contextlib
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from hexwright.editor.window import dialogs
from hexwright.editor.window.files import file_stem
from hexwright.editor.workbench import shelf
from hexwright.editor.workbench.desk import Desk
from hexwright.schema import library
from hexwright.schema.codecs import YAML_SUFFIXES
from hexwright.schema.documents import kind_of
from hexwright.schema.problems import FileError, quoted
from hexwright.schema.records import read_record
from hexwright.schema.storage import parse_yaml
from hexwright.schema.variants import Variant


def choose_rules_file(desk: Desk, kind: str) -> Path | None:
    folder = desk.document.path.parent if desk.document.path else Path.home()
    filters = [f"Hexwright {kind} (*.yaml *.yml)"]
    return next(iter(dialogs.files_to_open(desk.shell.widget, f"Choose a {kind}", folder, filters)), None)


def add_file(desk: Desk) -> None:
    if path := choose_rules_file(desk, "variant"):
        try:
            desk.commit(f"Add the variant {path.name}", shelf.with_file(desk.scenario, path))
        except FileError as error:
            desk.shell.tell(f"{quoted(path.name)} cannot be used as a variant.", str(error))


def add_pasted(desk: Desk) -> None:
    try:
        source = parse_yaml(QGuiApplication.clipboard().text(), "The clipboard")
        if not (isinstance(source.data, dict) and "kind" in source.data and kind_of(source, "") == "variant"):
            raise FileError("", "Copy the whole text of a variant first. It has the line “kind: variant”.")
    except FileError as error:
        desk.shell.tell("The clipboard holds no variant.", str(error))
    else:
        variant = read_record(Variant, source.data)
        desk.commit(f"Add the variant {variant.title}", shelf.with_embedded(desk.scenario, variant))


def add_new(desk: Desk) -> None:
    if (name := desk.shell.ask("New variant", "What is the variant called?", "My house rule")) is not None:
        desk.commit("Add a variant", shelf.with_embedded(desk.scenario, Variant(name=name.strip())))
        desk.work_on(len(desk.scenario.variants) - 1)
        desk.shell.status("What you change on the other pages now goes into this variant.")


def save_as_variant(desk: Desk, number: int | None) -> None:
    """Write an embedded variant, or with None the scenario's own rules, to a file."""
    shell = desk.shell
    if number is not None:
        variant = desk.embedded[number]
    elif name := (
        shell.ask("Save as a variant", "What is the variant called?", "My house rules") or ""
    ).strip():
        variant = shelf.own_rules_as_variant(desk.scenario, name)
    else:
        return
    folder = library.own_folder("variant")
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    suggested = folder / f"{file_stem(variant.title)}.yaml"
    path = dialogs.file_to_write(
        shell.widget, "Save as a variant", suggested, {"Hexwright variant": YAML_SUFFIXES}
    )
    if path is None:
        return
    try:
        shelf.write_variant(variant, path)
    except FileError as error:
        shell.tell(f"{quoted(path.name)} could not be saved.", error.cause)
        return
    listed = path.resolve() in (each.resolve() for each in library.files_of("variant").values())
    text = (
        f"{'Every scenario now lists it.' if listed else 'Other scenarios can add it from that file.'} "
        "This one can use the file too, and follow any change to it, or keep a copy of its own."
    )
    if dialogs.choose(shell.widget, f"Saved {quoted(path.name)}.", text, ["Use the File"], "Keep a Copy"):
        desk.commit(f"Use the variant {variant.title}", shelf.using_file(desk.scenario, number, path))
    else:
        desk.changed.emit()
