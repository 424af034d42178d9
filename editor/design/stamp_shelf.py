"""The designer's stamps, and the commands that make and delete them."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu

from hexwright.editor.commands import Command
from hexwright.editor.design.bench import Bench
from hexwright.editor.design.selection import selected_clip
from hexwright.editor.design.stamps import Stamp, delete_stamp, load_stamps, save_stamp, stamps_folder
from hexwright.editor.design.toolbox import Toolbox
from hexwright.editor.design.tools.selecting import Select
from hexwright.schema.problems import FileError, quoted


class StampShelf:
    def __init__(self, bench: Bench, toolbox: Toolbox) -> None:
        self._bench, self._toolbox = bench, toolbox
        self.stamps: list[Stamp] = []
        self._read_at: object = None

    def commands(self) -> Iterator[Command]:
        bench = self._bench
        yield Command(
            "design.save-stamp",
            "Save as Stamp…",
            self._save,
            "Edit",
            35,
            hint="Keep the selection in the palette, to use again in any scenario.",
            enabled=lambda: bool(bench.selected),
        )
        yield Command(
            "design.delete-stamp",
            "Delete Stamp…",
            lambda: self._delete(bench.item) if isinstance(bench.item, Stamp) else None,
            "Edit",
            35,
            hint="Delete the stamp that is in hand.",
            enabled=lambda: isinstance(bench.item, Stamp),
        )

    def look_again(self) -> None:
        """Read the stamps if their folder has changed, as it does when another window saves one."""
        try:
            changed_at = stamps_folder().stat().st_mtime_ns
        except OSError:
            changed_at = 0
        if changed_at != self._read_at:
            self._read_at = changed_at
            self.stamps, faults = load_stamps()
            if faults:
                self._bench.shell.status(f"A damaged stamp was left out. {faults[0]}")

    def open_menu(self, stamp: Stamp, where: QPoint) -> None:
        menu = QMenu(self._bench.shell.widget)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction("Rename…", lambda: self._rename(stamp))
        menu.addAction("Delete…", lambda: self._delete(stamp))
        menu.popup(where)

    def _ask_name(self, title: str, text: str = "") -> str:
        return " ".join((self._bench.shell.ask(title, "Name of the stamp:", text) or "").split())

    def _save(self) -> None:
        shell = self._bench.shell
        if (clip := selected_clip(self._bench)) and (name := self._ask_name("Save as stamp")):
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

    def _delete(self, stamp: Stamp) -> None:
        if self._bench.shell.confirm(
            f"Delete the stamp {quoted(stamp.title)}?", "This cannot be undone.", "Delete"
        ):
            self._change(lambda: delete_stamp(stamp))

    def _change(self, change: Callable[[], object]) -> bool:
        try:
            change()
        except FileError as error:
            self._bench.shell.tell("The stamps could not be changed", str(error))
            return False
        self._read_at = None
        self.look_again()
        if isinstance(self._bench.item, Stamp) and self._bench.item not in self.stamps:
            self._toolbox.choose(Select)
        self._bench.changed.emit()
        return True
