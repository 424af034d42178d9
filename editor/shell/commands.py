"""Commands as data. One table feeds the menus, the toolbars, the shortcuts and the command search."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from html import escape
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QIcon, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

MENUS = ("File", "Edit", "Map", "Rules", "Play", "Balance", "Campaign", "View", "Help")


def always() -> bool:
    return True


@dataclass(frozen=True)
class Command:
    id: str
    title: str
    """A command with no title is not shown to the user. Other parts run it by its id, with arguments."""
    run: Callable[..., object]
    menu: str = ""
    """Where it is listed: `Edit`, or `Map/Board` for a submenu."""
    section: int = 50
    """Its menu is in order of section, with a line between sections. The window's own use 0-19 and 80-99."""
    shortcut: str | tuple[str, ...] = ()
    """Such as `Ctrl+Shift+V`. Modes may share a key, since only one is ever in use."""
    icon: str = ""
    hint: str = ""
    """A sentence for the tooltip and the command search."""
    enabled: Callable[[], bool] = always
    checked: Callable[[], bool] | None = None
    """For a switch or one of a set of choices: whether it is on. `run` is what changes that."""
    opens: Callable[[Path], bool] | None = None
    """Is offered each file that is opened or dropped on the window, and says whether it took it."""

    @property
    def keys(self) -> list[QKeySequence]:
        shortcuts = (self.shortcut,) if isinstance(self.shortcut, str) else self.shortcut
        return [QKeySequence(keys) for keys in shortcuts if keys]

    @property
    def keys_text(self) -> str:
        """Its first shortcut, as this system writes it."""
        return next((keys.toString(QKeySequence.SequenceFormat.NativeText) for keys in self.keys), "")


class CommandTable(QObject):
    """Every command of a window, each with its action."""

    def __init__(self, window: QWidget, icons: Callable[[str], QIcon]) -> None:
        super().__init__(window)
        self._window, self._icons = window, icons
        self._rows: dict[str, tuple[Command, QAction, Callable[[], bool]]] = {}

    def add(self, commands: Iterable[Command], available: Callable[[], bool] = always) -> None:
        """Add commands. Their own conditions are asked only while they are `available`."""
        for command in commands:
            if command.id in self._rows:
                raise ValueError(f"Two commands have the id {command.id}")
            self._rows[command.id] = (command, self._action_for(command), available)

    def _action_for(self, command: Command) -> QAction:
        action = QAction(command.title.replace("&", "&&"), self)
        action.setObjectName(command.id)
        action.setShortcuts(command.keys)
        action.setCheckable(command.checked is not None)
        keys = f" &nbsp;{escape(command.keys_text)}" if command.keys else ""
        hint = f"<br>{escape(command.hint)}" if command.hint else ""
        action.setToolTip(f"<nobr><b>{escape(command.title.rstrip('…'))}</b>{keys}</nobr>{hint}")
        if command.icon:
            action.setIcon(self._icons(command.icon))
        action.triggered.connect(lambda: self.run(command.id))
        self._window.addAction(action)
        return action

    def __iter__(self) -> Iterator[Command]:
        return (command for command, _, _ in self._rows.values() if command.title)

    def __contains__(self, command_id: str) -> bool:
        return command_id in self._rows

    def action(self, command_id: str) -> QAction:
        return self._rows[command_id][1]

    def can_run(self, command_id: str) -> bool:
        command, _, available = self._rows[command_id]
        return available() and command.enabled()

    def run(self, command_id: str, *arguments: object) -> None:
        try:
            if self.can_run(command_id):
                self._rows[command_id][0].run(*arguments)
        finally:
            self.refresh()

    def refresh(self) -> None:
        """Ask every condition again. The window does so after each command, edit and selection."""
        for command, action, available in self._rows.values():
            there = available()
            action.setEnabled(there and command.enabled())
            if command.checked:
                action.setChecked(there and command.checked())

    def redraw_icons(self) -> None:
        for command, action, _ in self._rows.values():
            if command.icon:
                action.setIcon(self._icons(command.icon))

    def fill(self, bar: QMenuBar) -> dict[str, QMenu]:
        """Build the menus, and give each by its path. A menu with no commands is left out."""
        listed = sorted((command for command in self if command.menu), key=lambda command: command.section)
        used = {command.menu.partition("/")[0] for command in listed}
        menus = {name: bar.addMenu(f"&{name}") for name in MENUS if name in used}
        sections: dict[str, int] = {}

        def ready(path: str, section: int) -> QMenu:
            if path not in menus:
                parent, _, title = path.rpartition("/")
                menus[path] = ready(parent, section).addMenu(title)
            if sections.setdefault(path, section) != section:
                menus[path].addSeparator()
                sections[path] = section
            return menus[path]

        for command in listed:
            ready(command.menu, command.section).addAction(self.action(command.id))
        for menu in menus.values():
            menu.aboutToShow.connect(self.refresh)
        return menus
