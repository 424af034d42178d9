"""Variants in and out: from a file or the clipboard, and to a file that other scenarios can use."""

import contextlib
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.widgets import dialogs
from hexwright.engine.authoring import variant_list
from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.base.records import read_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import kind_of
from hexwright.schema.model.variants import Variant
from hexwright.schema.storage.source import parse_yaml


def choose_rules_file(controller: RulesController, kind: str) -> Path | None:
    shell, wanted = controller.shell, f"Hexwright {kind} (*.yaml *.yml)"
    return next(
        iter(dialogs.files_to_open(shell.widget, f"Choose a {kind}", shell.files.folder(), wanted)), None
    )


def choose_place(controller: RulesController, kind: str, title: str) -> Path | None:
    """Ask where to save a rules file. In the folder that is suggested, every scenario lists it."""
    folder = library.own_folder(kind)
    with contextlib.suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    suggested, kinds = folder / f"{file_stem(title)}.yaml", {f"Hexwright {kind}": YAML_SUFFIXES}
    return dialogs.file_to_write(controller.shell.widget, f"Save as a {kind}", suggested, kinds)


def add_file(controller: RulesController) -> None:
    if path := choose_rules_file(controller, "variant"):
        with dialogs.reporting(controller.shell.widget, f"{quoted(path.name)} cannot be used as a variant."):
            controller.commit(
                f"Add the variant {path.name}", variant_list.with_file(controller.scenario, path)
            )


def add_pasted(controller: RulesController) -> None:
    with dialogs.reporting(controller.shell.widget, "The clipboard holds no variant."):
        source = parse_yaml(QGuiApplication.clipboard().text(), "The clipboard")
        if not (isinstance(source.data, dict) and "kind" in source.data and kind_of(source, "") == "variant"):
            raise FileError("", "Copy the whole text of a variant first. It has the line “kind: variant”.")
        variant = read_record(Variant, source.data)
        controller.commit(
            f"Add the variant {variant.title}", variant_list.with_embedded(controller.scenario, variant)
        )


def add_new(controller: RulesController) -> None:
    name = controller.shell.ask("New variant", "What is the variant called?", "My house rule")
    if name is not None:
        controller.commit(
            "Add a variant", variant_list.with_embedded(controller.scenario, Variant(name=name.strip()))
        )
        controller.work_on(len(controller.scenario.variants) - 1)
        controller.shell.status("What you change on the other pages now goes into this variant.")


def save_as_variant(controller: RulesController, number: int | None) -> None:
    """Write an embedded variant, or with None the scenario's own rules, to a file."""
    shell = controller.shell
    if number is not None:
        variant = controller.embedded[number]
    elif name := (
        shell.ask("Save as a variant", "What is the variant called?", "My house rules") or ""
    ).strip():
        variant = variant_list.own_rules_as_variant(controller.scenario, name)
    else:
        return
    path = choose_place(controller, "variant", variant.title)
    if path is None:
        return
    try:
        variant_list.write_rules_file(variant, path)
    except FileError as error:
        shell.tell(f"{quoted(path.name)} could not be saved.", error.cause)
        return
    listed = path.resolve() in (each.resolve() for each in library.files_of("variant").values())
    text = (
        f"{'Every scenario now lists it.' if listed else 'Other scenarios can add it from that file.'} "
        "This one can use the file too, and follow any change to it, or keep a copy of its own."
    )
    if dialogs.choose(shell.widget, f"Saved {quoted(path.name)}.", text, ["Use the File"], "Keep a Copy"):
        controller.commit(
            f"Use the variant {variant.title}", variant_list.using_file(controller.scenario, number, path)
        )
    else:
        controller.changed.emit()
