"""The command that imports a scenario's ground again."""

from functools import partial

from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted
from hexwright.schema.base.problems import HexwrightError


def import_again_command(shell: Shell) -> Command:
    def has_ground() -> bool:
        return bool(shell.document and shell.document.scenario.site and shell.is_editing())

    hint = "Move the grid, or change the year or the shares of terrain. Your own edits stay on their ground."
    run = partial(_import_again, shell)
    return Command(
        "import-map-again", "Import the Ground Again…", run, "File", 2, hint=hint, enabled=has_ground
    )


def _import_again(shell: Shell) -> None:
    document = shell.document
    assert document
    with dialogs.reporting(shell.widget, "The ground cannot be imported again.", HexwrightError):
        from hexwright.editor.dialogs.importing.ground_dialog import GroundDialog

        dialog = GroundDialog(shell, document.scenario)
        if accepted(dialog):
            document.edit("Import the ground again", dialog.scenario)
            if dialog.lost:
                lines = "\n".join(f"• {line}" for line in dialog.lost)
                shell.tell(
                    "Some of your work could not be kept.", f"{lines}\n\nUndo puts the map back as it was."
                )
            else:
                shell.status("Imported again. All your edits are kept.")
