"""The File menu's commands that start from history."""

from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Document
from hexwright.editor.widgets.basic import accepted
from hexwright.schema.base.problems import HexwrightError

if TYPE_CHECKING:
    from hexwright.editor.window.main import MainWindow

_MAP_DATA = (".geojson", ".osm", ".osm.gz", ".osm.bz2", ".pbf")
_TABLES = (".csv", ".tsv", ".xlsx")


def import_commands(window: "MainWindow") -> Iterator[Command]:
    hint = "Lay a grid on OpenStreetMap data, to get its woods, towns, rivers and roads as hexes."
    yield Command("import-map", "Map from Real Ground…", partial(import_map, window), "File", 2, hint=hint)
    yield Command(
        "import-forces",
        "Import an Order of Battle…",
        partial(import_forces, window),
        "File",
        2,
        hint="Add units from a spreadsheet, a CSV file or pasted cells.",
        enabled=window.is_editing,
    )


def imports(window: "MainWindow", path: Path) -> bool:
    """Start the import that a file's name calls for, if any."""
    name = path.name.lower()
    # A saved game is JSON, as map data can be.
    if any(mode.opens(path) for mode in window.modes.values()):
        return True
    if name.endswith(_MAP_DATA):
        import_map(window, path)
    elif name.endswith(_TABLES) and window.is_editing():
        import_forces(window, path)
    elif name.endswith(_TABLES):
        window.tell(
            "Open a scenario first.", "An order of battle is added to the scenario that you are designing."
        )
    return name.endswith(_MAP_DATA + _TABLES)


def import_map(window: "MainWindow", path: Path | None = None) -> None:
    try:
        # First, since this import says which library is missing, where the dialog's own would just fail.
        import_module("hexwright.schema.formats.geo")
    except HexwrightError as error:
        window.tell("Maps cannot be made from real ground on this computer yet.", str(error))
        return
    from hexwright.editor.dialogs.importing.ground_dialog import GroundDialog

    dialog = GroundDialog(window)
    if path:
        dialog.open_file(path)
    if accepted(dialog):
        document = Document(dialog.scenario)
        # It is in no file yet, so closing it must ask.
        document.history.resetClean()
        window.add(document)
        window.status("Now place the forces, or use File ▸ Import an Order of Battle.")


def import_forces(window: "MainWindow", path: Path | None = None) -> None:
    from hexwright.editor.dialogs.importing.forces_dialog import ForcesDialog

    document = window.document
    assert document
    dialog = ForcesDialog(window, document.scenario)
    if path:
        dialog.open_file(path)
    if accepted(dialog):
        document.edit("Import an order of battle", dialog.scenario)
        window.status(f"Added {dialog.summary}.")
