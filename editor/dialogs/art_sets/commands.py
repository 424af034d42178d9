"""The Map menu's commands for art sets. Each loads its code when it is first run."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import accepted
from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.art_sets import read_art_set
from hexwright.schema.edits.art_sets import drawn_with


def art_set_commands(shell: Shell) -> Iterator[Command]:
    def can_edit() -> bool:
        return shell.document is not None and shell.is_editing()

    def opens(path: Path) -> bool:
        """A folder becomes a new set, and a set is put to use."""
        if not can_edit():
            return False
        if is_folder := path.is_dir():
            _make(shell, [path])
        elif is_set := _is_art_set(path):
            _use(shell, path)
        return is_folder or is_set

    command = partial(Command, menu="Map", section=70, enabled=can_edit)
    hint = "Choose how the map, the units, the cards and the dice are drawn."
    yield command("art-set", "Art Set…", partial(_choose, shell), hint=hint)
    hint = "Draw the scenario with a folder of your own pictures. Or drop the folder on the window."
    yield command(
        "new-art-set", "New Art Set from Pictures…", partial(_make, shell, ()), hint=hint, opens=opens
    )


def _is_art_set(path: Path) -> bool:
    try:
        return path.name.lower().endswith(YAML_SUFFIXES) and bool(read_art_set(path))
    except FileError:
        return False


def _choose(shell: Shell) -> None:
    from hexwright.editor.dialogs.art_sets.chooser import ArtSetChooser

    dialog = ArtSetChooser(shell)
    if accepted(dialog) and dialog.chosen:
        _use(shell, dialog.chosen)


def _make(shell: Shell, pictures: Sequence[Path]) -> None:
    from hexwright.editor.dialogs.art_sets.maker import make_art_set

    if path := make_art_set(shell, shell.widget, pictures=pictures):
        _use(shell, path)


def _use(shell: Shell, path: Path) -> None:
    if document := shell.document:
        document.edit("Change the art set", drawn_with(document.scenario, path))
