"""The commands that the window has in every mode."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.layers import M44_NUMBERING, layer_commands
from hexwright.editor.shell.mode import Mode
from hexwright.editor.widgets.basic import accepted
from hexwright.editor.widgets.form import finish_typing
from hexwright.editor.widgets.theme import THEMES
from hexwright.editor.window.command_search import CommandSearch, ShortcutList
from hexwright.editor.window.exporting import export_commands
from hexwright.schema.catalog import library

if TYPE_CHECKING:
    from hexwright.editor.window.main import MainWindow


def mode_command_id(mode: Mode) -> str:
    return f"mode-{mode.id}"


def window_commands(window: "MainWindow") -> Iterator[Command]:
    def catch_up() -> None:
        for panel in window.panels:
            panel.catch_up()

    yield from _file_commands(window)
    yield from export_commands(window)
    yield from _edit_commands(window)
    yield from (_mode_command(window, mode) for mode in window.modes.values())
    yield from _zoom_commands(window)
    yield from layer_commands(window, catch_up)
    yield _numbering_command(window)
    yield from _layout_commands(window)
    yield from _help_commands(window)


def _file_commands(window: "MainWindow") -> Iterator[Command]:
    files = window.files

    def on_document(
        id_: str, title: str, run: Callable[[Document], object], section: int, keys: str, icon: str = ""
    ) -> Command:
        def run_on_document() -> None:
            if window.document:
                run(window.document)

        return Command(
            id_, title, run_on_document, "File", section, keys, icon, enabled=lambda: bool(window.tab)
        )

    def several() -> bool:
        return window.pages.count() > 1

    yield Command("new", "New Scenario…", files.new, "File", 0, "Ctrl+N", "new")
    yield Command("open", "Open…", files.browse, "File", 0, "Ctrl+O", "open")
    hint = "Open a scenario from the Memoir '44 editor."
    yield Command("import", "Import a .m44 File…", partial(files.browse, m44=True), "File", 0, hint=hint)
    yield Command("start-page", "Examples and Start Page", lambda: window.pages.show_start(), "File", 0)
    yield on_document("save", "Save", files.save, 5, "Ctrl+S", "save")
    yield on_document("save-as", "Save As…", files.save_as, 5, "Ctrl+Shift+S")
    # On a Mac, Qt's Ctrl is Cmd and its Meta is Control. The system takes Cmd+Tab.
    control = "Meta" if sys.platform == "darwin" else "Ctrl"
    for id_, title, by, keys in (
        ("next-tab", "Next Tab", 1, (f"{control}+Tab", "Ctrl+PgDown")),
        ("previous-tab", "Previous Tab", -1, (f"{control}+Shift+Tab", "Ctrl+PgUp")),
    ):
        yield Command(
            id_, title, partial(lambda by: window.pages.step(by), by), "File", 85, keys, enabled=several
        )
    yield on_document("close", "Close", files.close, 85, "Ctrl+W")
    yield Command("quit", "Quit", window.close, "File", 99, "Ctrl+Q")


def _edit_commands(window: "MainWindow") -> Iterator[Command]:
    def possible(by: int) -> bool:
        history = window.document.history if window.document and window.is_editing() else None
        return history is not None and (history.canUndo() if by < 0 else history.canRedo())

    def step(by: int) -> None:
        finish_typing()
        if window.document and possible(by):
            history = window.document.history
            window.status(f"Undone: {history.undoText()}" if by < 0 else f"Redone: {history.redoText()}")
            (history.undo if by < 0 else history.redo)()

    yield Command(
        "undo", "Undo", partial(step, -1), "Edit", 0, "Ctrl+Z", "undo", enabled=partial(possible, -1)
    )
    keys = ("Ctrl+Shift+Z", "Ctrl+Y")
    yield Command("redo", "Redo", partial(step, 1), "Edit", 0, keys, "redo", enabled=partial(possible, 1))


def _mode_command(window: "MainWindow", mode: Mode) -> Command:
    menu, title = mode.listed_as or ("Play", f"{mode.title} Mode")
    return Command(
        mode_command_id(mode),
        title,
        lambda: window.switch_mode((window.first_mode if window.mode is mode else mode).id),
        menu,
        0,
        mode.key,
        enabled=lambda: bool(window.tab),
        checked=lambda: window.mode is mode,
    )


def _zoom_commands(window: "MainWindow") -> Iterator[Command]:
    def zoom(how: Callable[[MapView], None]) -> None:
        if window.view:
            how(window.view)

    for id_, title, how, keys, icon in (
        ("zoom-in", "Zoom In", MapView.zoom_in, ("Ctrl++", "Ctrl+="), "zoom-in"),
        ("zoom-out", "Zoom Out", MapView.zoom_out, ("Ctrl+-",), "zoom-out"),
        ("zoom-fit", "Fit the Whole Board", MapView.fit, ("Ctrl+0",), "fit"),
        ("zoom-actual", "Actual Size", MapView.actual_size, ("Ctrl+1",), ""),
    ):
        yield Command(id_, title, partial(zoom, how), "View", 0, keys, icon, enabled=lambda: bool(window.tab))


def _numbering_command(window: "MainWindow") -> Command:
    def is_on() -> bool:
        return window.settings.get(M44_NUMBERING, False)

    def toggle() -> None:
        window.settings.set(M44_NUMBERING, not is_on())
        for tab in window.pages.tabs:
            tab.view.number_from_bottom(is_on())

    hint = "Count the map's rows from the bottom. Panels and messages still count from the top."
    return Command(
        M44_NUMBERING, "Number Hexes as .m44 Files Do", toggle, "View", 10, hint=hint, checked=is_on
    )


def _layout_commands(window: "MainWindow") -> Iterator[Command]:
    docks = window.docks

    def has_theme(theme: str) -> bool:
        chosen = window.settings.get("theme", "system")
        return theme == (chosen if chosen in THEMES else "system")

    for id_, title in docks.titles().items():
        toggle = partial(docks.toggle, id_)
        in_use, is_open = partial(docks.in_use, id_), partial(docks.is_open, id_)
        yield Command(f"panel-{id_}", title, toggle, "View/Panels", 80, enabled=in_use, checked=is_open)
    hint = "Give the panels title bars, to drag them to other places."
    yield Command(
        "movable-panels",
        "Rearrange Panels",
        docks.toggle_movable,
        "View",
        80,
        hint=hint,
        checked=lambda: docks.movable,
    )
    yield Command(
        "reset-layout", "Reset the Layout", docks.reset, "View", 80, enabled=lambda: bool(window.tab)
    )
    yield Command(
        "next-panel",
        "Go to the Next Panel",
        lambda: docks.focus_next(window.view),
        "View",
        80,
        "Ctrl+F6",
        hint="Move the keyboard from the map to each panel in turn, and back.",
        enabled=lambda: bool(window.tab),
    )
    for theme, title in THEMES.items():
        choose = partial(window.set_theme, theme)
        yield Command(f"theme-{theme}", title, choose, "View/Theme", 90, checked=partial(has_theme, theme))


def _help_commands(window: "MainWindow") -> Iterator[Command]:
    def find() -> None:
        search = CommandSearch(window, window.commands)
        if accepted(search) and search.command:
            window.commands.run(search.command.id)

    def about() -> None:
        text = "Design, check and test-play hex wargame scenarios. It is free, under the MIT licence."
        window.tell(f"Hexwright {version('hexwright')}", f"{text}\n\nIts settings are in {library.home()}")

    def add_launcher() -> None:
        from hexwright.editor.window import launcher

        text = f"Start it as you do any other, with no terminal. Its launcher is {launcher.add_launcher()}"
        window.tell("Hexwright is now among your programs.", text)

    yield Command("find-command", "Find a Command…", find, "Help", 10, ("Ctrl+K", "Ctrl+Shift+P"), "search")
    yield Command(
        "shortcuts",
        "Keys and Mouse",
        lambda: accepted(ShortcutList(window, window.commands)),
        "Help",
        10,
        "Shift+F1",
    )
    hint = "Put a launcher in your desktop's menu of programs."
    yield Command("add-launcher", "Add Hexwright to My Programs", add_launcher, "Help", 90, hint=hint)
    yield Command("about", "About Hexwright", about, "Help", 99)
