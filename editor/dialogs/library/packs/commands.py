"""The File menu's commands for the library and for packs. Each loads its code when it is first run."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from hexwright.editor.dialogs.library.catalogue import OWN
from hexwright.editor.shell.commands import Command
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted
from hexwright.editor.widgets.form import finish_typing
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog import library
from hexwright.schema.model.manifest import SUFFIX

if TYPE_CHECKING:
    from hexwright.editor.window.main import MainWindow
    from hexwright.schema.packs.archive import Pack
    from hexwright.schema.packs.installed import Installed


def pack_commands(window: "MainWindow") -> Iterator[Command]:
    def install() -> None:
        for path in ask_for_packs(window, window):
            open_pack_in(window, path)

    hint = "Browse and search the examples, your own scenarios and installed packs."
    yield Command("library", "Library…", partial(show_library, window), "File", 0, "Ctrl+L", hint=hint)
    hint = "List this scenario in the library. Its file stays where it is."
    add = partial(_add_to_library, window)
    yield Command(
        "add-to-library", "Add to the Library", add, "File", 14, hint=hint, enabled=lambda: bool(window.tab)
    )
    hint = "Put scenarios in one file to share, with all the rules that they use."
    yield Command("make-pack", "Make a Pack…", partial(_pack_open_scenarios, window), "File", 14, hint=hint)
    hint = f"Add a {SUFFIX} file's scenarios to the library. Packs are removed there."
    yield Command("install-pack", "Install a Pack…", install, "File", 14, hint=hint)


def show_library(window: "MainWindow", shelf: str = "", picked: Sequence[Path] = ()) -> None:
    from hexwright.editor.dialogs.library.dialog import LibraryDialog

    dialog = LibraryDialog(window, shelf, picked)
    if accepted(dialog):
        for path in dialog.chosen:
            (window.files.play if dialog.to_play else window.files.open)(path)


def ask_for_packs(window: "MainWindow", parent: QWidget) -> list[Path]:
    kinds = [f"Hexwright packs (*{SUFFIX})", "All files (*)"]
    return dialogs.files_to_open(parent, "Install a pack", window.files.folder(), kinds)


def open_pack_in(window: "MainWindow", name: str | Path) -> None:
    """Show a pack in the library, by its id or its file. One that is not installed is offered first."""
    from hexwright.editor.dialogs.library.packs.installing import offer_install

    if not window.pages.count():
        window.pages.show_start()
    is_id = str(name).lower() in library.pack_folders()
    if pack_id := str(name).lower() if is_id else offer_install(window, window, Path(name)):
        show_library(window, pack_id)


def _add_to_library(window: "MainWindow") -> None:
    from hexwright.editor.dialogs.library.own import add_to_library

    tab = window.tab
    path = tab.document.path if tab and (tab.document.path or window.files.save_as(tab)) else None
    if path and (added := add_to_library(window, [path])):
        show_library(window, OWN, added)


def _pack_open_scenarios(window: "MainWindow") -> None:
    finish_typing()
    tab = window.tab
    if tab and not tab.document.path and (tab.document.modified or not tab.document.origin):
        text = "A pack is made from files, and this scenario as it now is has none."
        choice = window.choose("Save the scenario first?", text, ["Save…", "Go On Without It"])
        if choice is None or (choice == "Save…" and not window.files.save_as(tab)):
            return
    files = (each.path or (None if each.modified else each.origin) for each in window.documents)
    make_pack(window, window, list(filter(None, files)))


def make_pack(window: "MainWindow", parent: QWidget, files: Sequence[Path]) -> None:
    from hexwright.editor.dialogs.library.packs.builder import PackBuilder

    accepted(PackBuilder(window, parent, files))


def publish(window: "MainWindow", parent: QWidget, pack: "Pack | Installed") -> None:
    """Open the print dialog on a pack, for a booklet or a web page."""
    from hexwright.editor.dialogs.printing.commands import publish_pack
    from hexwright.schema.packs.installed import Installed
    from hexwright.schema.packs.opening import open_installed, unpacked

    try:
        if isinstance(pack, Installed):
            publish_pack(window, open_installed(pack))
        else:
            with unpacked(pack, "") as opened:
                publish_pack(window, opened)
    except HexwrightError as error:
        dialogs.tell(parent, "The pack could not be opened.", str(error))
