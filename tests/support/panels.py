"""A small scenario for tests of the window, and ways to work its forms."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from hexwright.schema.model.scenario import read_scenario
from hexwright.schema.storage.source import parse_yaml
from support.window import LEFT, button

SKIRMISH = """\
# A note of my own.
kind: scenario
format: 1
text:
  en: {title: Skirmish}
sides:
  - {id: allies, name: Allies, seat: bottom, cards: 5, medals: 2}
  - {id: axis, name: Axis, seat: top, cards: 4, medals: 2}
units:
  - {at: C7, side: allies, type: infantry, name: Rangers}  # the best of them
  - {at: D7, side: allies, type: armor}
  - {at: C3, side: axis, type: infantry}
  - {at: D3, side: axis, type: infantry, figures: 2}
obstacles:
  - {at: C3, type: sandbag}
labels:
  - {at: C3, text: The mill}
medals:
  - {at: C3, side: allies}
zones:
  - {id: road, name: The road, kind: entry, hexes: G1 H1}
reinforcements:
  - {id: tanks, name: Tanks, side: axis, arrives: turn, turn: 3, zone: road, units: [armor, armor]}
"""


def skirmish(*replacements):
    return read_scenario(parse_yaml(skirmish_text(*replacements)).data)


def skirmish_text(*replacements):
    text = SKIRMISH
    for old, new in replacements:
        assert old in text
        text = text.replace(old, new, 1)
    return text


def write_skirmish(folder, *replacements, name="skirmish.yaml"):
    path = folder / name
    path.write_text(skirmish_text(*replacements), encoding="utf-8")
    return path


def fields(parent, key):
    QApplication.processEvents()
    found = [each for each in parent.findChildren(QWidget, key) if each.isVisible()]
    return sorted(found, key=_depth)


def _depth(widget):
    return 1 + _depth(widget.parentWidget()) if widget else 0


def field(parent, *keys):
    """The visible widget at some object names, such as `("units", "badge")`."""
    for key in keys:
        found = fields(parent, key)
        assert found, f"no field {key} is shown"
        parent = found[0]
    return parent


def pick(combo, text):
    """Open a drop-down list and choose from it."""
    position = combo.findText(text)
    assert position >= 0, [combo.itemText(each) for each in range(combo.count())]
    combo.showPopup()
    combo.view().setCurrentIndex(combo.model().index(position, 0))
    QTest.keyClick(combo.view(), Qt.Key.Key_Return)
    QApplication.processEvents()


def pick_from_menu(owner, text, button_text=None):
    menu = (button(owner, button_text) if button_text else owner).menu()
    menu.popup(owner.mapToGlobal(owner.rect().center()))
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
    QApplication.processEvents()


def click_item(view, row, column=0, modifiers=Qt.KeyboardModifier.NoModifier):
    index = view.model().index(row, column)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, modifiers, view.visualRect(index).center())
    QApplication.processEvents()
