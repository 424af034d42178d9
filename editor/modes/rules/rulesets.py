"""Making a ruleset of one's own, and changing its file."""

from functools import partial

from PySide6.QtWidgets import QMenu

from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.sharing import choose_place
from hexwright.editor.widgets import dialogs
from hexwright.engine.authoring import ruleset_files
from hexwright.schema.base.problems import quoted

_FAILED = "The ruleset could not be saved."


def list_starts(controller: RulesController, menu: QMenu) -> None:
    menu.addAction("Built on these rules…", partial(_new, controller, "extension"))
    menu.addAction("From a copy of these rules…", partial(_new, controller, "copy"))
    menu.addAction("From nothing…", partial(_new, controller, "nothing"))


def _new(controller: RulesController, start: ruleset_files.Start) -> None:
    shell = controller.shell
    name = " ".join((shell.ask("New ruleset", "What is the ruleset called?", "My game") or "").split())
    if name and (path := choose_place(controller, "ruleset", name)):
        with dialogs.reporting(shell.widget, _FAILED):
            after = ruleset_files.create(controller.scenario, name, path, start)
            controller.commit(f"Use the ruleset {name}", after)
            controller.document.reread_rules()
            shell.status("Change it on these pages, and then move your changes into the ruleset.")


def keep_changes(controller: RulesController) -> None:
    with dialogs.reporting(controller.shell.widget, _FAILED):
        controller.commit(
            "Move the changes into the ruleset", ruleset_files.keep_changes(controller.scenario)
        )


def can_delete(controller: RulesController, table: str, key: str) -> bool:
    return controller.stack.number is None and ruleset_files.defines(controller.scenario, table, key)


def delete(controller: RulesController, table: str, key: str, name: str) -> None:
    text = "It goes from the ruleset's file, for every scenario that uses it. A backup of the file is kept."
    if controller.shell.confirm(f"Delete {quoted(name)} from the ruleset?", text, "Delete"):
        with dialogs.reporting(controller.shell.widget, _FAILED):
            ruleset_files.delete(controller.scenario, table, key)
            controller.document.reread_rules()
