"""The window's commands for .m44 files."""

from collections.abc import Iterator

from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.form import finish_typing
from hexwright.schema.base.problems import FileError, HexwrightError, quoted
from hexwright.schema.catalog.outputs import Kind, write_output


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
    yield Command(
        "export-m44",
        "Export as .m44…",
        lambda: _export(shell),
        "File",
        11,
        hint="Save a copy for the Memoir '44 editor.",
        enabled=lambda: bool(shell.document),
    )


def _show_report(shell: Shell) -> None:
    from hexwright.editor.dialogs.importing.m44.dialog import ReportDialog

    for earlier in shell.widget.findChildren(ReportDialog):
        earlier.close()
    if shell.document:
        dialog = ReportDialog(shell.widget, shell.document)
        shell.tab_changed.connect(dialog.close)
        dialog.show()


def _export(shell: Shell) -> None:
    from hexwright.schema.formats.m44.exporting import export_m44

    finish_typing()
    if not (document := shell.document):
        return
    try:
        content, lost = export_m44(document.scenario)
    except HexwrightError as error:
        shell.tell("This scenario cannot be exported.", str(error))
        return
    text = "\n".join(
        ["Your scenario stays as it is. The .m44 file will not have:", "", *(f"•  {line}" for line in lost)]
    )
    if lost and not shell.confirm("A .m44 file cannot hold all of this scenario.", text, "Export Anyway"):
        return
    suggested = shell.files.suggestion(document, ".m44")
    if path := dialogs.file_to_write(
        shell.widget, "Export as .m44", suggested, {"Memoir '44 scenario": (".m44",)}
    ):
        try:
            backup = write_output(path, content, Kind.M44)
        except FileError as error:
            shell.tell(f"{quoted(path.name)} could not be saved.", f"{error.cause}\n\n{path}")
        else:
            shell.status(
                f"Exported {path.name}." + (f" The earlier file is now {backup.name}." if backup else "")
            )
