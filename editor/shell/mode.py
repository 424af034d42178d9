"""The base class of the modes, such as Design and Play."""

from collections.abc import Iterable
from typing import ClassVar

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.dock import Dock
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell


class Mode(QObject):
    """A way of working on the map. A window makes one of each, and asks once for its parts.

    Each tab remembers its mode. Changing tab leaves the one mode and enters the other, even if they are the
    same, so a mode keeps whatever belongs to a scenario by its document.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    key: ClassVar[str] = ""
    """The key that goes to this mode, and from it back to the first."""
    edits: ClassVar[bool] = False
    """Whether the scenario is edited here: the panels, problem marks, Undo and Redo are for such a mode."""
    panels: ClassVar[tuple[str, ...] | None] = None
    """The ids of the panels that a mode which edits has room for, if not all."""
    listed_as: ClassVar[tuple[str, str] | None] = None
    """Its menu and its title there, if not with the other modes."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.widget)
        self.shell = shell

    def commands(self) -> Iterable[Command]:
        """Its commands. They can be run, and their conditions are asked, only between enter and leave."""
        return ()

    def standing_commands(self) -> Iterable[Command]:
        """Its commands that can be run in every mode."""
        return ()

    def manual_page(self) -> str:
        """The page that F1 opens just now, if not the mode's usual one."""
        return ""

    def indicator(self) -> QWidget | None:
        """A widget for the status bar, in every mode."""
        return None

    def docks(self) -> Iterable[Dock]:
        return ()

    def toolbar(self) -> Iterable[str | QWidget | None]:
        """Command ids and widgets from left to right, with None for a dividing line."""
        return ()

    def admits(self, document: Document) -> bool:
        """Whether the mode can be entered. One that refuses tells the user why."""
        return True

    def enter(self, document: Document, view: MapView) -> None:
        """Take over the view: set its tool, and add marks."""

    def leave(self) -> None:
        """Take away whatever `enter` added. The window then shows the document's scenario again."""

    def recover(self) -> None:
        """The window has started: offer back whatever an editor left unfinished."""

    def notice(self) -> None:
        """The scenario in front, or the mode in use, may have changed. Every mode is told."""

    def close(self) -> None:
        """The window is closing: end any work in the background."""
