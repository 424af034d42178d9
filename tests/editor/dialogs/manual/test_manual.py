"""The manual: its links, its generated page, Help in the window, and its first lesson followed to the letter."""

import re
import runpy

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hexwright.editor.dialogs.manual import pages
from hexwright.editor.dialogs.manual.reader import Reader
from support.designing import take
from support.drafts import units, where
from support.manual import DOCS
from support.window import press, type_text, words

pytestmark = pytest.mark.inspector

PAGES = sorted(path.stem for path in DOCS.glob("*.md"))


def test_the_contents_list_every_page_once():
    listed = [name for names in pages.contents().values() for name in names]
    assert sorted([*listed, pages.CONTENTS]) == PAGES


@pytest.mark.parametrize(
    "path", [DOCS.parent / "README.md", *(DOCS / f"{name}.md" for name in PAGES)], ids=lambda path: path.stem
)
def test_every_link_leads_somewhere(path):
    text = re.sub(r"```.*?```", "", path.read_text("utf-8"), flags=re.DOTALL)
    for file, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
        target = path.parent / file if file else path
        assert target.is_file(), file
        # What is installed is the manual's own folder, and nothing above it.
        assert path.parent != DOCS or target.parent == DOCS, file
        assert not anchor or anchor in [each.anchor for each in pages.page(target.stem).sections], anchor


def test_the_file_reference_is_up_to_date():
    written = runpy.run_path(str(DOCS.parent / "tools" / "reference.py"))["reference"]()
    assert (DOCS / "reference.md").read_text("utf-8") == written, "Run: python tools/reference.py"


def click_link(browser, text):
    assert browser.find(text)
    cursor = browser.textCursor()
    cursor.setPosition(cursor.position() - 2)
    QTest.mouseClick(
        browser.viewport(), Qt.MouseButton.LeftButton, pos=browser.cursorRect(cursor).center() + QPoint(1, 0)
    )


def test_the_first_lesson_can_be_followed_with_help_open_beside_it(open_window):
    editor = open_window()
    editor.run("tutorial")
    reader = editor.window.findChild(Reader)
    browser = reader.browser
    assert reader.isVisible() and browser.toPlainText().startswith("Your first scenario")

    def name_it(dialog):
        type_text(dialog.focusWidget(), "The Village")
        press(dialog, "Create")

    with editor.answering(name_it):
        editor.keys("Ctrl+N")
    for item, *hexes in (
        ("Forest", "C4", "E4"),
        ("Town", "G4"),
        ("Road", "A5", "M5"),
        ("Allied infantry", "E8", "H8"),
        ("Allied armor", "I8"),
        ("Axis infantry", "E2", "H2"),
        ("Temporary medal for Allies", "G4"),
    ):
        assert f"**{item}**" in (DOCS / "first-scenario.md").read_text("utf-8")
        take(editor, item)
        editor.drag(*hexes)
    assert (editor.scenario.title, where(editor.scenario, "town")) == ("The Village", "G4")
    assert len(units(editor.scenario)) == 9
    assert "No problems" in words(editor.dock("problems"))

    click_link(browser, "reinforcements")
    assert browser.toPlainText().startswith("The editor's window") and browser.verticalScrollBar().value() > 0
    assert reader.list.currentItem().text(0) == "The editor's window"
    press(reader, "Back")
    assert browser.toPlainText().startswith("Your first scenario")

    type_text(reader.search, "flood fill\n")
    assert browser.toPlainText().startswith("Drawing a map")
    type_text(reader.search, " <b>zeppelin")
    assert reader.list.topLevelItem(0).text(0) == "Nothing has all those words."

    editor.keys("F5", "F1")
    assert reader.geometry().top() >= 25, "its title bar needs room"
    assert browser.toPlainText().startswith("Test-playing") and editor.window.findChildren(Reader) == [reader]
    assert not browser.document().resource(2, "screenshot.png").isNull()
    reader.close()
