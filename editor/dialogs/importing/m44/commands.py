"""The window's commands for .m44 files."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.commands import Command
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.form import finish_typing
from hexwright.editor.widgets.settings import Settings
from hexwright.schema.base.problems import FileError, HexwrightError, quoted
from hexwright.schema.catalog.outputs import Kind, write_output

if TYPE_CHECKING:
    from hexwright.editor.window.main import MainWindow

_NUMBERING = "m44-numbering"


def m44_commands(window: "MainWindow") -> Iterator[Command]:
    def renumber() -> None:
        window.settings.set(_NUMBERING, not window.settings.get(_NUMBERING, False))
        for tab in window.pages.tabs:
            number_hexes(window.settings, tab.view)

    yield Command(
        "import-report",
        "Import Report…",
        lambda: show_report(window),
        "File",
        0,
        hint="See which rules of a .m44 file are enforced, and switch on those that it gives only in words.",
        enabled=lambda: bool(window.document and window.document.scenario.m44 and window.is_editing()),
    )
    yield Command(
        "export-m44",
        "Export as .m44…",
        lambda: _export(window),
        "File",
        11,
        hint="Save a copy for the Memoir '44 editor.",
        enabled=lambda: bool(window.tab),
    )
    yield Command(
        _NUMBERING,
        "Number Hexes as .m44 Files Do",
        renumber,
        "View",
        10,
        hint="Count the map's rows from the bottom. Panels and messages still count from the top.",
        checked=lambda: window.settings.get(_NUMBERING, False),
    )


def number_hexes(settings: Settings, view: MapView) -> None:
    view.number_from_bottom(settings.get(_NUMBERING, False))


def show_report(window: "MainWindow") -> None:
    from hexwright.editor.dialogs.importing.m44.dialog import ReportDialog

    for earlier in window.findChildren(ReportDialog):
        earlier.close()
    if window.document:
        dialog = ReportDialog(window, window.document)
        window.pages.turned.connect(dialog.close)
        dialog.show()


def _export(window: "MainWindow") -> None:
    from hexwright.schema.formats.m44.exporting import export_m44

    finish_typing()
    if not (document := window.document):
        return
    try:
        content, lost = export_m44(document.scenario)
    except HexwrightError as error:
        window.tell("This scenario cannot be exported.", str(error))
        return
    text = "\n".join(
        ["Your scenario stays as it is. The .m44 file will not have:", "", *(f"•  {line}" for line in lost)]
    )
    if lost and not window.confirm("A .m44 file cannot hold all of this scenario.", text, "Export Anyway"):
        return
    suggested = window.files.suggestion(document, ".m44")
    if path := dialogs.file_to_write(window, "Export as .m44", suggested, {"Memoir '44 scenario": (".m44",)}):
        try:
            backup = write_output(path, content, Kind.M44)
        except FileError as error:
            window.tell(f"{quoted(path.name)} could not be saved.", f"{error.cause}\n\n{path}")
        else:
            window.status(
                f"Exported {path.name}." + (f" The earlier file is now {backup.name}." if backup else "")
            )
