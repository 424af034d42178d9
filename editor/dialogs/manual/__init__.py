"""The manual in the window. It is read from the pages that are installed with Hexwright, never from the web."""

from collections.abc import Iterator
from functools import partial

from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.protocol import Shell

_FOR_MODE = {
    "design": "drawing",
    "rules": "workbench",
    "play": "playing",
    "balance": "balance",
}


def manual_commands(shell: Shell) -> Iterator[Command]:
    def show(page: str) -> None:
        from hexwright.editor.dialogs.manual.reader import Reader

        reader = shell.widget.findChild(Reader) or Reader(shell.widget)
        if not page and shell.mode:
            page = shell.mode.manual_page() or _FOR_MODE.get(shell.mode.id, "")
        reader.go_to(page or (shell.page.manual_page if shell.page else ""))
        reader.show()
        reader.raise_()
        reader.activateWindow()

    hint = "Open the manual at the page for what you are doing."
    yield Command("manual", "Manual", partial(show, ""), "Help", 0, "F1", hint=hint)
    yield Command("tutorial", "Your First Scenario", partial(show, "first-scenario"), "Help", 0)
    yield Command("credits", "Licence and Credits", partial(show, "credits"), "Help", 90)
