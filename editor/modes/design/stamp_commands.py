"""The designer's stamps, and the commands that make and delete them."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from hexwright.editor.modes.design.selection import selected_clip
from hexwright.editor.modes.design.stamps import Stamp, delete_stamp, load_stamps, save_stamp, stamps_folder
from hexwright.editor.modes.design.state import DesignState
from hexwright.editor.modes.design.toolbox import Toolbox
from hexwright.editor.modes.design.tools.selecting import Select
from hexwright.editor.shell.commands import Command
from hexwright.schema.base.problems import FileError, quoted


class StampCommands:
    def __init__(self, state: DesignState, toolbox: Toolbox) -> None:
        self._state, self._toolbox = state, toolbox
        self.stamps: list[Stamp] = []
        self._read_at: object = None

    def commands(self) -> Iterator[Command]:
        state = self._state
        hint = "Keep the selection in the palette, to use again in any scenario."
        save, can_save = self._save, lambda: bool(state.selected)
        yield Command("design.save-stamp", "Save as Stamp…", save, "Edit", 35, hint=hint, enabled=can_save)
        hint = "Delete the chosen stamp."
        delete, has_stamp = self._delete_chosen, lambda: isinstance(state.item, Stamp)
        yield Command(
            "design.delete-stamp", "Delete Stamp…", delete, "Edit", 35, hint=hint, enabled=has_stamp
        )

    def reload(self) -> None:
        """Read the stamps if their folder has changed, as it does when another window saves one."""
        try:
            changed_at = stamps_folder().stat().st_mtime_ns
        except OSError:
            changed_at = 0
        if changed_at != self._read_at:
            self._read_at = changed_at
            self.stamps, faults = load_stamps()
            if faults:
                self._state.shell.status(f"A damaged stamp was left out. {faults[0]}")

    def open_menu(self, stamp: Stamp, where: QPoint) -> None:
        menu = QMenu(self._state.shell.widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Rename…", lambda: self._rename(stamp))
        menu.addAction("Delete…", lambda: self._delete(stamp))
        menu.popup(where)

    def _ask_name(self, title: str, text: str = "") -> str:
        return " ".join((self._state.shell.ask(title, "Name of the stamp:", text) or "").split())

    def _save(self) -> None:
        shell = self._state.shell
        if (clip := selected_clip(self._state)) and (name := self._ask_name("Save as stamp")):
            old = next((stamp for stamp in self.stamps if stamp.title.casefold() == name.casefold()), None)
            if old and not shell.confirm(
                f"Replace the stamp {quoted(name)}?", "One has that name.", "Replace"
            ):
                return
            if self._change(lambda: save_stamp(name, clip, old)):
                shell.status(f"{quoted(name)} is now at the foot of the palette.")

    def _rename(self, stamp: Stamp) -> None:
        if name := self._ask_name("Rename stamp", stamp.title):
            self._change(lambda: save_stamp(name, stamp.clip, stamp))

    def _delete_chosen(self) -> None:
        if isinstance(self._state.item, Stamp):
            self._delete(self._state.item)

    def _delete(self, stamp: Stamp) -> None:
        headline = f"Delete the stamp {quoted(stamp.title)}?"
        if self._state.shell.confirm(headline, "This cannot be undone.", "Delete"):
            self._change(lambda: delete_stamp(stamp))

    def _change(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except FileError as error:
            self._state.shell.tell("The stamps could not be changed", str(error))
            return False
        self._read_at = None
        self.reload()
        if isinstance(self._state.item, Stamp) and self._state.item not in self.stamps:
            self._toolbox.choose(Select)
        self._state.changed.emit()
        return True
