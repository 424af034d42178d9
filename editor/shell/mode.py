"""Modes, such as Design and Play, and the little that they may know of the window."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar, Literal, Protocol

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from hexwright.editor.shell.commands import Command, CommandTable
from hexwright.editor.shell.document import Document
from hexwright.editor.widgets.background import Background
from hexwright.editor.widgets.settings import Settings

if TYPE_CHECKING:
    from hexwright.editor.canvas.view import MapView

Area = Literal["left", "right", "bottom"]


class Shell(Protocol):
    """The window, as modes and panels see it. All texts are shown as plain text."""

    @property
    def document(self) -> Document | None:
        """The scenario in front, or None on the start page."""

    @property
    def documents(self) -> list[Document]:
        """Every open scenario."""

    @property
    def mode(self) -> "Mode | None":
        """The mode in use."""

    @property
    def view(self) -> "MapView | None": ...

    @property
    def widget(self) -> QWidget:
        """The parent for dialogs and menus."""

    @property
    def settings(self) -> Settings: ...

    @property
    def commands(self) -> CommandTable:
        """For an action to put in a menu, or to `refresh` when a mode's own state has changed."""

    @property
    def background(self) -> Background:
        """For work that would hold up the window."""

    def status(self, message: str) -> None:
        """Show a line in the status bar for a few seconds."""

    def tell(self, headline: str, text: str = "", details: str = "") -> None: ...

    def confirm(self, headline: str, text: str, action: str) -> bool:
        """Ask before something is lost. `action` is the word on the button beside Cancel."""

    def choose(self, headline: str, text: str, choices: Sequence[str]) -> str | None:
        """Offer a button for each choice, the first being the default. Cancel gives None."""

    def ask(self, title: str, prompt: str, text: str = "") -> str | None:
        """Ask for a line of text. Cancel gives None."""

    def switch_mode(self, mode_id: str) -> bool:
        """Go to another mode, unless it refuses."""

    def show_dock(self, dock_id: str) -> None:
        """Bring a dock or panel, such as `inspector` or `problems`, to the front."""

    def hide_dock(self, dock_id: str) -> None: ...

    def add(self, document: Document) -> object:
        """Open a document in a tab of its own, in front."""


@dataclass(frozen=True)
class Dock:
    """A widget that is docked beside the map while its mode is in use."""

    id: str
    title: str
    widget: QWidget
    area: Area = "left"
    size: int = 240
    """Its width, or its height at the bottom, until the user changes it."""
    starts_open: bool = True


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

    def enter(self, document: Document, view: "MapView") -> None:
        """Take over the view: set its tool, and add marks."""

    def leave(self) -> None:
        """Take away whatever `enter` added. The window then shows the document's scenario again."""

    def recover(self) -> None:
        """The window has started: offer back whatever an editor left unfinished."""

    def opens(self, path: Path) -> bool:
        """Take a file that is no scenario, if it is of a kind that this mode has."""
        return False

    def notice(self) -> None:
        """The scenario in front, or the mode in use, may have changed. Every mode is told."""

    def close(self) -> None:
        """The window is closing: end any work in the background."""
