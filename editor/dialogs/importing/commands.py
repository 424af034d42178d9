"""The File menu's commands that import map data and orders of battle, and report on a .m44 file."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from hexwright.editor.dialogs.importing.ground_again import import_again_command
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import accepted
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.formats.map_libraries import require
from hexwright.schema.model.scenario import Scenario

_MAP_DATA = (".geojson", ".osm", ".osm.gz", ".osm.bz2", ".pbf")
_TABLES = (".csv", ".tsv", ".xlsx")


def import_commands(shell: Shell) -> Iterator[Command]:
    hint = "See which rules of a .m44 file or a briefing are enforced, and settle what is not understood."
    report = partial(_show_report, shell)
    yield Command("import-report", "Import Report…", report, "File", 0, hint=hint, enabled=shell.is_editing)
    command = partial(Command, menu="File", section=2)
    hint = "From map data and a table of forces to a balanced scenario, step by step."
    yield command("draft", "Draft a Battle from History…", partial(draft_battle, shell), hint=hint)
    hint = "Lay a grid on OpenStreetMap data, to get its woods, towns, rivers and roads as hexes."
    run = partial(import_map, shell)
    yield command(
        "import-map", "Map from Real Ground…", run, hint=hint, opens=partial(_open_if, _MAP_DATA, run)
    )
    yield import_again_command(shell)
    hint = "Add units from a spreadsheet, a CSV file or pasted cells."
    run = partial(import_forces, shell)
    opens = partial(_open_if, _TABLES, run)
    yield command(
        "import-forces", "Import an Order of Battle…", run, hint=hint, enabled=shell.is_editing, opens=opens
    )


def _show_report(shell: Shell) -> None:
    from hexwright.editor.dialogs.importing.m44.dialog import ReportDialog

    for earlier in shell.widget.findChildren(ReportDialog):
        earlier.close()
    if shell.document:
        dialog = ReportDialog(shell.widget, shell.document)
        shell.tab_changed.connect(dialog.close)
        dialog.show()


def _open_if(endings: tuple[str, ...], start: Callable[[Path], None], path: Path) -> bool:
    if matches := path.name.lower().endswith(endings):
        start(path)
    return matches


def _has_map_libraries(shell: Shell) -> bool:
    try:
        require("pyproj", "shapely")
    except HexwrightError as error:
        shell.tell("Maps cannot be made from real ground on this computer yet.", str(error))
        return False
    return True


def _open_new(shell: Shell, scenario: Scenario) -> None:
    document = Document(scenario)
    # It is in no file yet, so closing it must ask.
    document.history.resetClean()
    shell.add(document)


def draft_battle(shell: Shell) -> None:
    if not _has_map_libraries(shell):
        return
    from hexwright.editor.dialogs.importing.battle.dialog import BattleDialog

    dialog = BattleDialog(shell)
    if accepted(dialog):
        _open_new(shell, dialog.scenario)
        shell.status("It is an ordinary scenario now. Change anything, and save it.")
        if dialog.prints:
            shell.commands.run("print-sheet")


def import_map(shell: Shell, path: Path | None = None) -> None:
    if not _has_map_libraries(shell):
        return
    from hexwright.editor.dialogs.importing.ground_dialog import GroundDialog

    dialog = GroundDialog(shell)
    if path:
        dialog.open_file(path)
    if accepted(dialog):
        _open_new(shell, dialog.scenario)
        shell.status(
            "Now place the forces, or use File ▸ Import an Order of Battle. Ctrl+Shift+T shows the real ground."
        )


def import_forces(shell: Shell, path: Path | None = None) -> None:
    from hexwright.editor.dialogs.importing.forces_dialog import ForcesDialog

    if not (document := shell.document) or not shell.is_editing():
        shell.tell(
            "Open a scenario first.", "An order of battle is added to the scenario that you are designing."
        )
        return
    dialog = ForcesDialog(shell, document.scenario)
    if path:
        dialog.open_file(path)
    if accepted(dialog):
        document.edit("Import an order of battle", dialog.scenario)
        shell.status(f"Added {dialog.summary}.")
