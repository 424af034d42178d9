"""Packs and the library in the window, driven as a designer and a player would."""

import os

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from hexwright.editor.dialogs.library import catalogue, pictures
from hexwright.editor.dialogs.library.catalogue import BUNDLED, OWN, Catalogue
from hexwright.editor.dialogs.library.model import Filter
from hexwright.schema.catalog import library
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.opening import open_scenario
from hexwright.schema.packs.opening import open_pack
from support.commands import answer
from support.packs import RAID, by_hand, raid, variant, write
from support.window import LEFT, PLAIN, button, fill, press, type_text, wait_until, words


def named(parent, name):
    return next(each for each in parent.findChildren(QWidget) if each.accessibleName() == name)


def click_row(view, row):
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(row, 0)).center())


def drop(widget, *paths):
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
    QApplication.sendEvent(widget, QDragEnterEvent(widget.rect().center(), copy, data, LEFT, PLAIN))
    QApplication.sendEvent(widget, QDropEvent(QPointF(widget.rect().center()), copy, data, LEFT, PLAIN))
    QApplication.processEvents()


def shown(dialog):
    wait_until(lambda: not dialog.browser.scenarios.busy)
    return [item.id for item in dialog.browser.scenarios.shown]


def test_a_pack_is_made_dropped_upgraded_and_removed(open_window, tmp_path, home):
    path, first, second = raid(tmp_path), tmp_path / "first.hexpack", tmp_path / "second.hexpack"
    broken = write(tmp_path / "broken.yaml", RAID.replace("D2", "Z9"))
    ambush = write(tmp_path / "ambush.yaml", RAID.replace("The Raid", "Ambush"))
    editor = open_window(path)
    editor.document.edit("Deal", set_at(editor.scenario, ("sides", 0, "cards"), 6))

    def make(dialog):
        drop(dialog, broken, ambush, write(tmp_path / "notes.txt", "Buy dice."))
        assert "notes.txt: This is not a Hexwright file" in words(dialog)
        press(dialog, "Save Pack…")
        assert "broken.yaml, line 13" in words(dialog)
        for row, verb in ((1, "Take Out"), (1, "Up")):
            click_row(dialog.contents, row)
            press(dialog, verb)
        fill(named(dialog, "Title"), "<b>Nights</b>")
        fill(named(dialog, "Authors"), "Ann, Bo")
        fill(named(dialog, "Short name"), "Our Nights")
        press(dialog, "Save Pack…")
        assert "Saved first.hexpack, with 2 scenarios, 3 rulesets and 1 variant" in words(dialog)
        assert "Left out:\n    raid.yaml: 1 traced picture" in words(dialog)
        press(dialog, "Close")

    with editor.answering(make, "Save", first):
        editor.run("make-pack")
    made = open_pack(first)
    assert (made.manifest.id, made.manifest.authors) == ("our-nights", ("Ann", "Bo"))
    assert [(each.title, each.sides[0].cards) for each in made.scenarios] == [("Ambush", 4), ("The Raid", 6)]

    with editor.answering("OK") as asked:
        drop(editor.window, write(tmp_path / "cut.hexpack", first.read_bytes()[:-40]))
    assert "cut short" in asked[0]
    assert not (home / "packs").exists()

    def look(dialog):
        assert shown(dialog) == ["our-nights/ambush", "our-nights/raid"]
        click_row(dialog.browser.cards, 1)
        assert {"<b>Nights</b>", "Version 1.0 · by Ann and Bo · CC BY 4.0", "Fog"} < {
            *words(dialog).splitlines()
        }
        assert not dialog.details.picture.pixmap().isNull()
        press(dialog, "Open")

    with editor.answering("Install", look):
        drop(editor.window, first)
    assert (editor.document.path, editor.document.origin.parent) == (
        None,
        home / "packs/our-nights/scenarios",
    )

    def next_version(dialog):
        QTest.keyClick(named(dialog, "Start from"), Qt.Key.Key_Down)
        assert (named(dialog, "Version").text(), dialog.contents.paths) == ("1.1", [ambush, path])
        press(dialog, "Include the pictures that maps were traced from")
        press(dialog, "Save Pack…")
        assert "Put in, as you asked:\n    raid.yaml: 1 traced picture" in words(dialog)
        press(dialog, "Close")

    with editor.answering(next_version, second):
        editor.run("make-pack")
    assert [len(open_pack(each).manifest.files("picture")) for each in (first, second)] == [0, 1]
    editor.document.edit("Deal", set_at(editor.scenario, ("sides", 0, "cards"), 3))

    def publish(dialog):
        wait_until(lambda: dialog.printout)
        assert dialog.printout.title == "<b>Nights</b>"
        press(dialog, "Close")

    def remove(dialog):
        assert "Version 1.1" in words(dialog)
        dialog.browser.search.setText("no such battle")
        press(dialog, "Booklet or Web Page…")
        press(dialog, "Remove Pack…")
        assert dialog.browser.packs == {}
        press(dialog, "Close")

    with editor.answering(second, "Upgrade", remove, publish, "Remove", "Save", tmp_path / "mine.yaml"):
        editor.keys("Ctrl+O")
    mine = open_scenario(tmp_path / "mine.yaml").scenario
    assert (mine.sides[0].cards, rules_for(mine).units["infantry"].figures) == (3, 7)
    assert (answer("pack", "list"), [each.path for each in editor.window.documents]) == (
        {"packs": []},
        [path],
    )


def test_another_pack_with_the_same_id_goes_beside_the_first(open_window, tmp_path):
    answer("pack", "install", by_hand(tmp_path))
    other = by_hand(tmp_path, {"scenarios/raid.yaml": RAID.replace("The Raid", "Desert")}, title="Sands")

    def ask(dialog):
        assert "Another pack with the id “mine” is installed: Mine 1." in words(dialog)
        QTest.keyClick(dialog, Qt.Key.Key_Return)

    def look(dialog):
        assert shown(dialog) == ["mine-2/raid"]
        press(dialog, "Close")

    editor = open_window(other, answers=[ask, look])
    with editor.answering(look):
        drop(editor.window, other)
    assert [pack["title"] for pack in answer("pack", "list")["packs"]] == ["Mine", "Sands"]


def test_the_library_lists_finds_and_plays(open_window, tmp_path, home, monkeypatch):
    # Drawing every example would take seconds.
    monkeypatch.setattr(library, "bundled_files", _only_two(library.bundled_files))
    path = write(tmp_path / "église.yaml", RAID.replace("The Raid", "Sainte-Mère-Église"))
    write(home / "scenarios" / "torn.yaml", "text: [")

    def browse(dialog):
        browser = dialog.browser
        assert shown(dialog) == ["mine/raid"]
        drop(dialog, path)
        assert (browser.collection, shown(dialog)) == (OWN, ["torn", "église"])
        click_row(browser.cards, 0)
        assert "Line 1: This is not valid YAML" in words(dialog.details)
        assert not button(dialog, "Play").isEnabled()
        click_row(named(dialog, "Collections"), 0)
        assert len(shown(dialog)) == 5
        browser.filters["ruleset"].setCurrentText("Squad battles")
        assert shown(dialog) == ["mill-lane"]
        browser.filters["ruleset"].setCurrentIndex(0)
        type_text(browser.search, "eglise ANN")
        assert shown(dialog) == ["église"]
        press(dialog, "Play")

    editor = open_window(by_hand(tmp_path), answers=["Install", browse])
    assert (editor.document.path, editor.window.mode.id) == (path, "play")
    assert answer("info", "église")["name"] == "Sainte-Mère-Église"

    def take_out(dialog):
        press(dialog, "Take Out of the Library")
        assert (shown(dialog), path.exists()) == (["torn"], True)
        press(dialog, "Close")

    with editor.answering(take_out):
        editor.run("add-to-library")


def _only_two(bundled_files):
    def few(kind):
        files = {} if kind == "campaign" else bundled_files(kind)
        return {id_: files[id_] for id_ in ("mill-lane", "sword-beach")} if kind == "scenario" else files

    return few


def test_a_scenario_is_read_and_drawn_again_only_when_it_or_its_rules_change(qapp, tmp_path, monkeypatch):
    library.list_scenarios([raid(tmp_path), tmp_path / "gone.yaml"])

    def own(found):
        (item,) = Filter(OWN).set_filter(found.items)
        return item

    first = Catalogue()
    assert pictures.kept_picture(own(first), 2) is None
    pictures.draw_picture(first, own(first), 2)
    first.save()
    with monkeypatch.context() as patch:
        patch.delattr(catalogue, "open_scenario")
        item = own(Catalogue())
        assert (item.summary.title, item.summary.ruleset, item.summary.variants) == (
            "The Raid",
            "Ours",
            "Fog",
        )
        assert pictures.kept_picture(item, 2).size() == pictures.PICTURE_SIZE * 2
    os.utime(write(tmp_path / "house" / "fog.yaml", variant(2)), (1e9, 1e9))
    later = Catalogue()
    assert not own(later).is_read
    later.save()
    assert list(catalogue.cache_folder().glob("*.png")) == []
    write(catalogue.cache_folder() / "index.json", '{"a": 1}')
    assert Filter(BUNDLED, "sword").set_filter(Catalogue().items)[0].id == "sword-beach"
