"""Setting up leaders."""

from PySide6.QtCore import QPointF

from hexwright.editor.art import geometry
from hexwright.schema.edits.starting import new_scenario
from hexwright.schema.model.board import Board
from support.designing import Hand, take


def test_a_leader_joins_a_unit_goes_with_it_and_can_be_dragged_off(open_window):
    editor = open_window(new_scenario(Board(), "ancients"))
    for name in ("Red auxilia", "Red leader", "Red warriors"):
        take(editor, name)
        editor.click("C7")

    def standing():
        return {unit.type: unit.at.label for unit in editor.scenario.units}

    assert standing() == {"warriors": "C7", "leader": "C7"}
    Hand(editor, geometry.centre(editor.hex("C7"))).to("E7").release()
    assert standing() == {"warriors": "E7", "leader": "E7"}
    Hand(editor, geometry.centre(editor.hex("E7")) + QPointF(-23, -21)).to("G7").release()
    assert standing() == {"warriors": "E7", "leader": "G7"}
