"""The File menu's commands for paper, the web and the clipboard. Each loads its code when it is first run."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import accepted
from hexwright.editor.widgets.form import finish_typing

if TYPE_CHECKING:
    from hexwright.editor.export.publish.collection import Contents
    from hexwright.engine.play.campaigns.plans import Plan
    from hexwright.schema.packs.opening import OpenedPack


def _print_pack(shell: Shell, pack: "OpenedPack") -> None:
    from hexwright.editor.export.publish.collection import Contents

    _print_booklet(shell, Contents.of_pack(pack))


def _print_campaign(shell: Shell, plan: "Plan") -> None:
    from hexwright.editor.export.publish.collection import Contents

    _print_booklet(shell, Contents.of_campaign(plan))


def _print_booklet(shell: Shell, contents: "Contents") -> None:
    """Preview it, to print or to save as a PDF or a web page."""
    from hexwright.editor.dialogs.printing.dialog import PrintDialog

    if scenarios := contents.scenarios:
        suggested = shell.files.folder() / "booklet.pdf"
        accepted(PrintDialog(shell, Document(scenarios[0]), scenarios, suggested, "booklet", contents))
    else:
        shell.tell("There is nothing to print.", "This pack has house rules only, and no scenarios.")


def publishing_commands(shell: Shell) -> Iterator[Command]:
    def publish(kind: str) -> None:
        from hexwright.editor.dialogs.printing.dialog import PrintDialog

        finish_typing()
        if shell.document:
            suggested = shell.files.suggestion(shell.document, ".pdf")
            others = [document.scenario for document in shell.documents]
            accepted(PrintDialog(shell, shell.document, others, suggested, kind))

    def export_at_size() -> None:
        from hexwright.editor.dialogs.printing.picture import ask_width

        if shell.view and (width := ask_width(shell, shell.view)):
            shell.commands.run("export-picture", width)

    def copy() -> None:
        from hexwright.editor.dialogs.printing.picture import copy_picture

        if shell.view:
            copy_picture(shell, shell.view)

    command = partial(Command, enabled=lambda: bool(shell.document))
    yield Command("print-pack", "", partial(_print_pack, shell))
    yield Command("print-campaign", "", partial(_print_campaign, shell))
    hint = "Save the map as a PNG or SVG image of so many pixels."
    yield command("export-picture-sized", "Export Picture at a Size…", export_at_size, "File", 10, hint=hint)
    hint = "Put the map, with the layers that are shown, on the clipboard."
    yield command("copy-picture", "Copy Map as a Picture", copy, "File", 10, "Ctrl+Shift+C", hint=hint)
    hint = "Lay out the scenario sheet, and print it or save it as a PDF."
    sheet, kit, booklet = (partial(publish, kind) for kind in ("sheet", "kit", "booklet"))
    yield command("print-sheet", "Print Scenario Sheet…", sheet, "File", 12, "Ctrl+P", hint=hint)
    hint = "A true-size map, counters, cards, dice tables and a tally sheet, to print or save as a PDF."
    yield command("print-kit", "Print a Kit for the Table…", kit, "File", 12, hint=hint)
    hint = "Bind scenarios into a PDF, or into an HTML page that works offline."
    yield command("print-booklet", "Make a Booklet or Web Page…", booklet, "File", 12, hint=hint)
