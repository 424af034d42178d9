"""The commands that the window has in every mode."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from hexwright.editor.canvas.view import MapView
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.draft import AnyDraft
from hexwright.editor.shell.layers import M44_NUMBERING, layer_commands
from hexwright.editor.shell.mode import Mode
from hexwright.editor.widgets.basic import accepted
from hexwright.editor.widgets.form import finish_typing
from hexwright.editor.widgets.theme import THEMES
from hexwright.editor.window.command_search import CommandSearch, ShortcutList
from hexwright.editor.window.exporting import export_commands
from hexwright.schema.base.installation import IS_APPLICATION
from hexwright.schema.catalog import library

if TYPE_CHECKING:
    from hexwright.editor.window.main import MainWindow


def mode_command_id(mode: Mode) -> str:
    return f"mode-{mode.id}"


def add_window_commands(window: "MainWindow") -> None:
    add, has_tab = window.commands.add, lambda: bool(window.tab)
    add(_file_commands(window))
    add(_document_commands(window), lambda: bool(window.draft))
    add(export_commands(window), has_tab)
    add(_edit_commands(window), lambda: window.is_editing() or not window.tab)
    add((_mode_command(window, mode) for mode in window.modes.values()), has_tab)
    add(_view_commands(window), has_tab)
    add(_preference_commands(window))
    add(_help_commands(window))


def _file_commands(window: "MainWindow") -> Iterator[Command]:
    def several() -> bool:
        return window.pages.count() > 1

    def close() -> None:
        if window.page:
            files.close_page(window.page)

    files = window.files
    yield Command("new", "New Scenario…", files.new, "File", 0, "Ctrl+N", "new")
    yield Command("open", "Open…", files.browse, "File", 0, "Ctrl+O", "open")
    hint = "Open a scenario from the Memoir '44 editor."
    yield Command("import", "Import a .m44 File…", partial(files.browse, m44=True), "File", 0, hint=hint)
    yield Command("start-page", "Examples and Start Page", lambda: window.pages.show_start(), "File", 0)
    yield Command("close", "Close", close, "File", 85, "Ctrl+W", enabled=lambda: bool(window.page))
    # On a Mac, Qt's Ctrl is Cmd and its Meta is Control. The system takes Cmd+Tab.
    control = "Meta" if sys.platform == "darwin" else "Ctrl"
    step = partial(Command, menu="File", section=85, enabled=several)
    yield step(
        "next-tab", "Next Tab", lambda: window.pages.step(1), shortcut=(f"{control}+Tab", "Ctrl+PgDown")
    )
    keys = (f"{control}+Shift+Tab", "Ctrl+PgUp")
    yield step("previous-tab", "Previous Tab", lambda: window.pages.step(-1), shortcut=keys)
    yield Command("quit", "Quit", window.close, "File", 99, "Ctrl+Q")


def _document_commands(window: "MainWindow") -> Iterator[Command]:
    def on_document(run: Callable[[AnyDraft], object]) -> Callable[[], object]:
        return lambda: window.draft and run(window.draft)

    files = window.files
    yield Command("save", "Save", on_document(files.save), "File", 5, "Ctrl+S", "save")
    yield Command("save-as", "Save As…", on_document(files.save_as), "File", 5, "Ctrl+Shift+S")


def _edit_commands(window: "MainWindow") -> Iterator[Command]:
    def possible(by: int) -> bool:
        history = window.draft.history if window.draft else None
        return history is not None and (history.canUndo() if by < 0 else history.canRedo())

    def step(by: int) -> None:
        finish_typing()
        if window.draft and possible(by):
            history = window.draft.history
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
        checked=lambda: window.mode is mode,
    )


def _view_commands(window: "MainWindow") -> Iterator[Command]:
    def on_view(run: Callable[[MapView], object]) -> Callable[[], object]:
        return lambda: window.view and run(window.view)

    def catch_up() -> None:
        for panel in window.panels:
            panel.catch_up()

    yield Command("zoom-in", "Zoom In", on_view(MapView.zoom_in), "View", 0, ("Ctrl++", "Ctrl+="), "zoom-in")
    yield Command("zoom-out", "Zoom Out", on_view(MapView.zoom_out), "View", 0, "Ctrl+-", "zoom-out")
    yield Command("zoom-fit", "Fit the Whole Board", on_view(MapView.fit), "View", 0, "Ctrl+0", "fit")
    yield Command("zoom-actual", "Actual Size", on_view(MapView.actual_size), "View", 0, "Ctrl+1")
    yield from layer_commands(window, catch_up)
    docks = window.docks
    for id_, title in docks.titles().items():
        toggle = partial(docks.toggle, id_)
        in_use, is_open = partial(docks.in_use, id_), partial(docks.is_open, id_)
        yield Command(f"panel-{id_}", title, toggle, "View/Panels", 80, enabled=in_use, checked=is_open)
    yield Command("reset-layout", "Reset the Layout", docks.reset, "View", 80)
    hint = "Move the keyboard from the map to each panel in turn, and back."
    focus_next = on_view(docks.focus_next)
    yield Command("next-panel", "Go to the Next Panel", focus_next, "View", 80, "Ctrl+F6", hint=hint)


def _preference_commands(window: "MainWindow") -> Iterator[Command]:
    def is_renumbered() -> bool:
        return window.settings.get(M44_NUMBERING, False)

    def renumber() -> None:
        window.settings.set(M44_NUMBERING, not is_renumbered())
        for tab in window.pages.tabs:
            tab.view.number_from_bottom(is_renumbered())

    def has_theme(theme: str) -> bool:
        chosen = window.settings.get("theme", "system")
        return theme == (chosen if chosen in THEMES else "system")

    title = "Number Hexes as .m44 Files Do"
    hint = "Count the map's rows from the bottom. Panels and messages still count from the top."
    yield Command(M44_NUMBERING, title, renumber, "View", 10, hint=hint, checked=is_renumbered)
    hint = "Give the panels title bars, to drag them to other places."
    toggle, is_on = window.docks.toggle_movable, lambda: window.docks.movable
    yield Command("movable-panels", "Rearrange Panels", toggle, "View", 80, hint=hint, checked=is_on)
    for theme, title in THEMES.items():
        choose = partial(window.set_theme, theme)
        yield Command(f"theme-{theme}", title, choose, "View/Theme", 90, checked=partial(has_theme, theme))


def _help_commands(window: "MainWindow") -> Iterator[Command]:
    def find() -> None:
        search = CommandSearch(window, window.commands)
        if accepted(search) and search.command:
            window.commands.run(search.command.id)

    def list_keys() -> None:
        accepted(ShortcutList(window, window.commands))

    def about() -> None:
        text = "Design, check and test-play hex wargame scenarios. It is free, under the MIT licence."
        if IS_APPLICATION:
            text += (
                " It uses Qt, under the LGPL, and other free libraries: see Licences.txt, which came with it."
            )
        window.tell(f"Hexwright {version('hexwright')}", f"{text}\n\nIts settings are in {library.home()}")

    def add_launcher() -> None:
        from hexwright.editor.window import launcher

        text = f"Start it as you do any other, with no terminal. Its launcher is {launcher.add_launcher()}"
        window.tell("Hexwright is now among your programs.", text)

    yield Command("find-command", "Find a Command…", find, "Help", 10, ("Ctrl+K", "Ctrl+Shift+P"), "search")
    yield Command("shortcuts", "Keys and Mouse", list_keys, "Help", 10, "Shift+F1")
    # macOS finds an application, and what it opens, by itself.
    if not (IS_APPLICATION and sys.platform == "darwin"):
        hint = "Put it in your desktop's menu of programs, and let it open its own kinds of file."
        yield Command("add-launcher", "Add Hexwright to My Programs", add_launcher, "Help", 90, hint=hint)
    yield Command("about", "About Hexwright", about, "Help", 99)
