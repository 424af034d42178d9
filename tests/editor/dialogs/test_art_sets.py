"""Making and choosing an art set in the window."""

from PIL import Image
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QColor, QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexwright.editor.art import icons
from support.panels import pick
from support.window import LEFT, PLAIN, press, wait_until


def drop(widget, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(widget, kind(QPoint(9, 9), Qt.DropAction.CopyAction, data, LEFT, PLAIN))


def middle_of(icon):
    return icon.pixmap(40, 40).toImage().pixelColor(20, 20)


def test_a_dropped_folder_becomes_the_scenarios_art(open_window, skirmish, tmp_path):
    folder = tmp_path / "Table top"
    folder.mkdir()
    for name, colour in (("forest", "magenta"), ("IMG_7", "cyan"), ("barrage", "red")):
        Image.new("RGB", (40, 56), colour).save(folder / f"{name}.png")
    editor = open_window(skirmish(". . F"))

    def match_up(dialog):
        drop(dialog, folder)
        wait_until(lambda: dialog.pictures.picked)
        assert dialog.pictures.currentItem().text(0) == "IMG_7.png"
        pick(dialog.fields.table, "A die face")
        pick(dialog.fields.type, "Grenade")
        press(dialog, "Save")

    with editor.answering(match_up):
        editor.run("new-art-set")
    rules = editor.document.rules
    drawn = icons.die_icon("grenade", rules), icons.card_icon(rules, "barrage")
    assert editor.scenario.art == "table-top"
    assert [middle_of(icon) for icon in drawn] == [QColor("cyan"), QColor("red")]
    wait_until(lambda: editor.view.is_sharp)
    assert editor.view.viewport().grab().toImage().pixelColor(editor.point("C1")) == QColor("magenta")

    def choose_the_map(dialog):
        assert dialog.sets.currentItem().text() == "Table top"
        (item,) = dialog.sets.findItems("NATO", Qt.MatchFlag.MatchContains)
        QTest.mouseClick(dialog.sets.viewport(), LEFT, pos=dialog.sets.visualItemRect(item).center())
        press(dialog, "Use This Set")

    with editor.answering(choose_the_map):
        editor.run("art-set")
    assert editor.document.rules.art.style == "map"
    editor.keys("Ctrl+Z", "Ctrl+Z")
    assert not editor.document.rules.art.pictures and not editor.document.modified
