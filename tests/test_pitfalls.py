"""Faults that other map editors are known for, where no test of a single feature covers the whole job."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialogButtonBox, QFileDialog

from hexwright.engine.bots.playing import play
from hexwright.engine.checks import validate
from hexwright.schema.base.problems import errors_in
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.opening import open_scenario
from support.commands import run
from support.drafts import VALLEY, valley
from support.panels import SKIRMISH, skirmish, write_skirmish
from support.window import press

pytestmark = pytest.mark.inspector


def test_saving_into_a_read_only_folder_and_then_every_dialog_untouched(open_window, tmp_path, monkeypatch):
    editor = open_window(path := write_skirmish(tmp_path))
    document, plain_open = editor.document, Path.open
    document.edit("Deal", set_at(editor.scenario, ("sides", 0, "cards"), 6))

    def read_only(file, mode="r", *more, **options):
        # Taking the folder's rights away would not stop root.
        if file.parent == tmp_path.resolve() and "r" not in mode:
            raise PermissionError(13, "Permission denied")
        return plain_open(file, mode, *more, **options)

    with monkeypatch.context() as patch, editor.answering("Cancel") as asked:
        patch.setattr(Path, "open", read_only)
        editor.keys("Ctrl+S")
    assert "you do not have permission" in asked[0]
    assert (path.read_text("utf-8"), document.modified, editor.scenario.sides[0].cards) == (SKIRMISH, True, 6)
    editor.keys("Ctrl+Z")

    def ok(dialog):
        """Buttons such as Create and Import are there to change something."""
        buttons = [each for box in dialog.findChildren(QDialogButtonBox) for each in box.buttons()]
        texts = [each.text() for each in buttons if each.isEnabled()]
        if "OK" in texts and not isinstance(dialog, QFileDialog):
            pressed.append(command.id)
            press(dialog, "OK")
        else:
            dialog.reject()

    pressed, commands = [], editor.window.commands
    # Keep Version asks only for a name, which may be left empty.
    untried = [each for each in commands if each.title.endswith("…") and each.id != "balance.keep"]
    for mode in editor.window.modes:
        editor.window.switch_mode(mode)
        for command in [each for each in untried if commands.can_run(each.id)]:
            untried.remove(command)
            with editor.answering_any(ok):
                editor.run(command.id)
            assert (document.scenario, document.modified) == (skirmish(), False), command.id
    assert len(pressed) >= 4, pressed


NO_CARDS = {name: {"count": 0} for name in rules_for(valley()).cards}


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("units", 0, "figures"), 0),
        (("rules",), {"units": {"infantry": {"figures": 0}}}),
        (("rules",), {"cards": NO_CARDS}),
        (("rules",), {"die": []}),
        (("sides", 0, "cards"), 0),
        (("sides", 0, "cards"), 99),
        (("sides", 0, "medals"), 0),
    ],
    ids=range(7),
)
def test_nothing_at_all_is_refused_or_plays_to_the_end(path, value):
    assert not errors_in(validate(skirmish()))
    scenario = set_at(skirmish(), path, value)
    assert errors_in(validate(scenario)) or play(scenario, 1).outcome().finished


def test_a_terrain_misspelt_on_line_40(tmp_path):
    text = VALLEY.replace("W: forest", "W: forrest")
    text = "\n" * (39 - text[: text.index("forrest")].count("\n")) + text
    (path := tmp_path / "valley.yaml").write_text(text, "utf-8")
    for command in ("validate", "play"):
        said = run(command, path, status=1).output
        assert "valley.yaml" in said
        assert any("line 40" in line and "Did you mean “forest”?" in line for line in said.splitlines())
    assert open_scenario(path).scenario.units
