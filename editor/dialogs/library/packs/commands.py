"""The File menu's commands for the library and for packs. Each loads its code when it is first run."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from hexwright.editor.dialogs.library.catalogue import OWN
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted
from hexwright.editor.widgets.form import finish_typing
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog import library
from hexwright.schema.model.manifest import SUFFIX

if TYPE_CHECKING:
    from hexwright.schema.packs.archive import Pack
    from hexwright.schema.packs.installed import Installed


def pack_commands(shell: Shell) -> Iterator[Command]:
    def install() -> None:
        for path in ask_for_packs(shell, shell.widget):
            _open_pack(shell, path)

    def opens(path: Path) -> bool:
        if is_pack := library.is_pack(path):
            _open_pack(shell, path)
        return is_pack

    hint = "Browse and search the examples, your own scenarios and installed packs."
    yield Command("library", "Library…", partial(show_library, shell), "File", 0, "Ctrl+L", hint=hint)
    hint = "List this scenario or campaign in the library. Its file stays where it is."
    command, add = partial(Command, menu="File", section=14), partial(_add_to_library, shell)
    yield command("add-to-library", "Add to the Library", add, hint=hint, enabled=lambda: bool(shell.draft))
    hint = "Put scenarios and campaigns in one file to share, with all the rules that they use."
    yield command("make-pack", "Make a Pack…", partial(_pack_open_scenarios, shell), hint=hint)
    hint = f"Add a {SUFFIX} file's scenarios to the library. Packs are removed there."
    yield command("install-pack", "Install a Pack…", install, hint=hint, opens=opens)


def show_library(shell: Shell, collection: str = "", picked: Sequence[Path] = ()) -> None:
    from hexwright.editor.dialogs.library.dialog import LibraryDialog

    dialog = LibraryDialog(shell, collection, picked)
    if accepted(dialog):
        for path in dialog.chosen:
            (shell.files.play if dialog.to_play else shell.files.open)(path)


def ask_for_packs(shell: Shell, parent: QWidget) -> list[Path]:
    return dialogs.files_to_open(
        parent, "Install a pack", shell.files.folder(), f"Hexwright packs (*{SUFFIX})"
    )


def _open_pack(shell: Shell, name: Path) -> None:
    """Show a pack in the library, by its id or its file. One that is not installed is offered first."""
    from hexwright.editor.dialogs.library.packs.installing import offer_install

    if not shell.open_pages:
        shell.commands.run("start-page")
    is_id = str(name).lower() in library.pack_folders()
    if pack_id := str(name).lower() if is_id else offer_install(shell, shell.widget, name):
        show_library(shell, pack_id)


def _add_to_library(shell: Shell) -> None:
    from hexwright.editor.dialogs.library.own import add_to_library

    document = shell.draft
    path = document.path if document and (document.path or shell.files.save_as(document)) else None
    if path and (added := add_to_library(shell.widget, [path])):
        show_library(shell, OWN, added)


def _pack_open_scenarios(shell: Shell) -> None:
    finish_typing()
    document = shell.draft
    if document and not document.path and (document.modified or not document.origin):
        text = f"A pack is made from files, and this {document.kind} as it now is has none."
        choice = shell.choose(f"Save the {document.kind} first?", text, ["Save…", "Go On Without It"])
        if choice is None or (choice == "Save…" and not shell.files.save_as(document)):
            return
    files = (each.path or (None if each.modified else each.origin) for each in shell.drafts)
    make_pack(shell, shell.widget, list(filter(None, files)))


def make_pack(shell: Shell, parent: QWidget, files: Sequence[Path]) -> None:
    from hexwright.editor.dialogs.library.packs.builder import PackBuilder

    accepted(PackBuilder(shell, parent, files))


def publish(shell: Shell, parent: QWidget, pack: "Pack | Installed") -> None:
    """Open the print dialog on a pack, for a booklet or a web page."""
    from hexwright.schema.packs.installed import Installed
    from hexwright.schema.packs.opening import open_installed, unpacked

    with dialogs.reporting(parent, "The pack could not be opened.", HexwrightError):
        if isinstance(pack, Installed):
            shell.commands.run("print-pack", open_installed(pack))
        else:
            with unpacked(pack, "") as opened:
                shell.commands.run("print-pack", opened)
