"""What modes, panels and dialogs may know of the window."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.commands import CommandTable
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.draft import AnyDraft
from hexwright.editor.shell.page import Page
from hexwright.editor.widgets.background import Background
from hexwright.editor.widgets.settings import Settings

if TYPE_CHECKING:
    from hexwright.editor.shell.mode import Mode


class ScenarioFiles(Protocol):
    """Opening and saving. Each asks the user what it must, and says whether it went ahead."""

    def folder(self) -> Path:
        """Where a file dialog should start."""

    def suggestion(self, document: AnyDraft, suffix: str) -> Path:
        """A name for a file that is made from a document."""

    def remember(self, path: Path) -> None:
        """Put a file first among the recent ones."""

    def open(self, name: str | Path) -> bool: ...

    def play(self, name: str | Path) -> None: ...

    def save(self, document: AnyDraft) -> bool: ...

    def save_as(self, document: AnyDraft) -> bool: ...

    def may_close(self, document: AnyDraft) -> bool: ...


class Shell(Protocol):
    """The window, as its parts see it. All texts are shown as plain text."""

    @property
    def document(self) -> Document | None:
        """The scenario in front, or None on any other page."""

    @property
    def documents(self) -> list[Document]:
        """Every open scenario."""

    @property
    def draft(self) -> AnyDraft | None:
        """The scenario or campaign in front."""

    @property
    def drafts(self) -> list[AnyDraft]:
        """Every open scenario and campaign."""

    @property
    def page(self) -> Page | None:
        """The tab in front, or None on the start page."""

    @property
    def open_pages(self) -> list[Page]: ...

    @property
    def modes(self) -> Mapping[str, "Mode"]: ...

    @property
    def mode(self) -> "Mode | None":
        """The mode in use."""

    @property
    def view(self) -> MapView | None: ...

    @property
    def widget(self) -> QWidget:
        """The parent for dialogs and menus."""

    @property
    def settings(self) -> Settings: ...

    @property
    def commands(self) -> CommandTable:
        """To run another part's command by its id, or to `refresh` when a mode's own state has changed."""

    @property
    def background(self) -> Background:
        """For work that would hold up the window."""

    @property
    def files(self) -> ScenarioFiles: ...

    @property
    def tab_changed(self) -> SignalInstance:
        """Another tab has come to the front."""

    def is_editing(self) -> bool:
        """Whether the mode in use is one that edits the scenario."""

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

    def tab_of(self, document: AnyDraft) -> Page: ...

    def show_page(self, page: Page) -> None:
        """Bring a page to the front, in a new tab if it has none."""

    def add(self, document: AnyDraft) -> object:
        """Open a document in a tab of its own, in front."""

    def remove(self, document: AnyDraft) -> None:
        """Close a document's tab without asking: see `files.may_close`."""
