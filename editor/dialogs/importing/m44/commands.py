"""The command that shows a .m44 file's import report."""

from collections.abc import Iterator

from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.protocol import Shell


def m44_commands(shell: Shell) -> Iterator[Command]:
    yield Command(
        "import-report",
        "Import Report…",
        lambda: _show_report(shell),
        "File",
        0,
        hint="See which rules of a .m44 file are enforced, and switch on those that it gives only in words.",
        enabled=lambda: bool(shell.document and shell.document.scenario.m44 and shell.is_editing()),
    )


def _show_report(shell: Shell) -> None:
    from hexwright.editor.dialogs.importing.m44.dialog import ReportDialog

    for earlier in shell.widget.findChildren(ReportDialog):
        earlier.close()
    if shell.document:
        dialog = ReportDialog(shell.widget, shell.document)
        shell.tab_changed.connect(dialog.close)
        dialog.show()
