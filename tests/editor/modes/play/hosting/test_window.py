"""A host's whole day in the window, and games that outlive their editor."""

import shutil

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit

from hexwright.engine.checks import prepare
from hexwright.engine.core import referee
from hexwright.engine.play.event_text import result
from hexwright.engine.play.logs import GameFile
from hexwright.engine.rules.hosted import roster, standings
from hexwright.engine.rules.hosted.host import correct_score
from support.battle import position
from support.events import field
from support.window import button, fill, press, wait_until, words

NAMES = ["Ann", "=1+1", "<b>Al", "Дмитрий", "Jo & Sam", "Bob", "Cy"]


class Host:
    def __init__(self, editor):
        self.editor, self.mode = editor, editor.window.modes["play"]
        self.panel, self.tray = self.mode.hosting.panel, self.mode.tray

    @property
    def play(self):
        return self.mode.screen.play

    @property
    def rows(self):
        tree = self.panel.players
        return [tree.topLevelItem(n).text(0) for n in range(tree.topLevelItemCount())]

    def __getitem__(self, name):
        return roster.named(self.play.game, name)

    def sign_up(self, *names):
        self.editor.activate()
        entry = self.panel.findChild(QLineEdit)
        entry.setFocus()
        for name in names:
            entry.clear()
            self.editor.type(name)
            self.editor.keys("Return")

    def pick(self, name):
        tree = self.panel.players
        middle = tree.visualItemRect(tree.topLevelItem(self.rows.index(name))).center()
        QTest.mouseClick(tree.viewport(), Qt.MouseButton.LeftButton, pos=middle)

    def go_on(self, condition):
        """People press their last button, and bots play."""
        while not condition():
            wait_until(lambda: self.play.awaits_person)
            if not condition():
                press(self.tray, self.tray.asking.question.answers[-1].text)


def hosting(open_window):
    editor = open_window(field())
    editor.keys("F5")
    editor.run("play.pace-instant")
    editor.window.mode.new_game(2)
    return Host(editor)


def test_twelve_players_on_the_screen(open_window, tmp_path):
    host = hosting(open_window)
    editor, panel = host.editor, host.panel
    host.sign_up(*NAMES[:3], " ann ")
    assert "“Ann” is already on the roster" in words(panel)
    press(panel, "Fill with bots")
    press(host.tray, "Start the event")
    wait_until(lambda: host.play.awaits_person)
    host.sign_up(*NAMES[3:])
    assert host.rows[0] == "At the table: 8 of 8" and host.rows[9:] == ["Waiting: 4", *NAMES[3:]]
    host.go_on(lambda: host.play.game.round == 2 and host.play.awaits_person)
    up, following = roster.up(host.play.game), roster.still_to_go(host.play.game)
    assert f"Up: {up.name} (" in words(
        panel
    ) and f"Next: {following[0].name if following else 'a new'}" in words(panel)
    assert {"<b>Al", "=1+1"} <= {tag.text for tag in host.mode.hosting.tags.tags}

    def correct(dialog):
        fill(dialog.points, "77")
        press(dialog, "Correct")
        assert "Give a reason" in words(dialog) and dialog.focusWidget() is dialog.reason
        fill(dialog.reason, "<i>Counted twice")
        press(dialog, "Correct")

    host.pick("<b>Al")
    with editor.answering(correct):
        press(panel, "Correct score…")
    assert (
        host["<b>Al"].points == 77
        and "to 77. Reason: <i>Counted twice." in host.mode.record.log.toPlainText()
    )
    assert all(each.textFormat() == Qt.TextFormat.PlainText for each in panel.findChildren(QLabel))

    host.mode.bot_driver.paused = True
    host.mode.screen.apply(referee.set_figures(host["<b>Al"].unit, 0))
    assert host.rows[-2].startswith("Out: ") and host.rows[-1] == "<b>Al"
    press(panel, "Sign up again")
    host.pick("Дмитрий")
    press(panel, "Roll squad")
    assert host["Дмитрий"].squad and not button(panel, "Roll squad").isEnabled()
    press(panel, "Remove")
    assert "Дмитрий" not in host.rows
    press(panel, "Undo")
    host.mode.screen.pause(False)
    host.go_on(lambda: host.play.game.round == 3)
    assert (host["Дмитрий"].status, host["<b>Al"].status, host["<b>Al"].points) == ("seated", "waiting", 77)

    level = host.play.game.copy()
    for name in ("Ann", "Bob", "Cy"):
        level.apply(correct_score(host[name].number, 50, "A tie"))
    assert result(level)[1] == "1. <b>Al: 77 points\n2. Ann, Bob and Cy: 50 points each"

    press(panel, "Scoreboard")
    board = host.mode.hosting.controller.board
    with editor.answering("End It Now"):
        press(panel, "End event…")
    assert "<b>Al wins the day" in words(panel) and host.rows[:2] == ["Final standings", "<b>Al"]
    assert board.isVisible() and board.game is host.play.game and not board.grab().isNull()
    with editor.answering(tmp_path / "day.csv"):
        press(host.tray, "Export standings…")
    assert (tmp_path / "day.csv").read_text("utf-8-sig").splitlines()[1].startswith("1,<b>Al,")
    assert standings.as_data(GameFile(host.mode.autosave.path).open().game) == standings.as_data(
        host.play.game
    )


def crash(editor, home):
    """Leave the home folder as a killed editor would."""
    shutil.copytree(
        home, aside := home.with_name(f"{home.name}-aside"), ignore=shutil.ignore_patterns("*.lock")
    )
    editor.window.close()
    shutil.copytree(aside, home, dirs_exist_ok=True)


def test_a_real_table_with_real_dice_and_then_a_crash_beside_a_test_game(
    open_window, home, tmp_path, monkeypatch
):
    host = hosting(open_window)
    editor, panel, tray = host.editor, host.panel, host.tray
    host.sign_up("Ann", "Max")
    for text in ("At a real table", "Type in real dice"):
        press(panel, text)
    assert not button(panel, "Fill with bots").isEnabled()
    press(tray, "Start the event")
    editor.type("6 13\n")
    assert "not 13" in words(tray) and host.play.game.decision.typed == ()
    editor.keys("Ctrl+A")
    editor.type("6 1 1 1  6,1,1,1\n")
    assert host["Ann"].squad and host["Max"].squad
    host.go_on(lambda: host.play.game.decision.kind == "table-go")
    up, other = roster.up(host.play.game).name, roster.still_to_go(host.play.game)[0].name
    assert f"{up} arrives at" in words(tray) and f"Tally for {up}" in words(tray)
    for text in ("Figure +1", "A friend within 2 hexes (×2)", "Vehicle hit +2"):
        press(tray, text)
    host.pick(other)
    with monkeypatch.context() as disk:
        disk.setattr("os.access", lambda *_: False)
        press(tray, "Knocked out")
        assert "Not saved!" in words(host.mode.record)
    assert f"Tally for {up}" in words(tray)
    QTest.mouseDClick(button(tray, "Knocked out"), Qt.MouseButton.LeftButton)
    QTest.mouseRelease(button(tray, "Knocked out"), Qt.MouseButton.LeftButton)
    assert host[up].status == "seated"
    press(tray, "End of the turn")
    assert (host[up].points, host[other].status) == (3, "out") and "Saved as" in words(host.mode.record)
    event = standings.as_data(host.play.game), len(host.play.history)

    assert host.mode.manual_page() == "events"

    # A half-made change does not keep the room waiting.
    play = host.play
    editor.keys("F5")
    with monkeypatch.context() as broken, editor.answering("Go On"):
        broken.setattr("hexwright.engine.checks.prepare_with_warnings", lambda _: prepare(position({}, {})))
        editor.keys("F5")
    assert host.play is play

    editor.window.add(type(editor.document)(position({(4, 12): "armor"}, {(0, 2): "infantry"})))
    editor.keys("F5")
    host.mode.new_game(1)
    editor.keys("1")
    wait_until(lambda: host.play.awaits_person)
    assert not editor.window.docks.is_open("event") and not host.mode.manual_page()
    test_game = host.play.seed, [moment.action for moment in host.play.history]
    crash(editor, home)

    again = open_window(answers=["Resume", "Resume"])
    wait_until(lambda: len(again.window.documents) == 2)
    mode = again.window.mode
    played = {autosave.play.is_event: autosave.play for autosave in mode._games.values()}
    assert (standings.as_data(played[True].game), len(played[True].history)) == event
    assert (played[False].seed, [moment.action for moment in played[False].history]) == test_game
    assert all(play.is_latest and play.awaits_person for play in played.values())

    # A game that is given a name goes on being saved there, undoing too, and is opened like any file.
    with again.answering(tmp_path / "kept.json"):
        again.run("play.save")
    again.run("play.take-back")
    steps = len(mode.screen.play.history)
    again.run("close")
    again.window.files.open_all([tmp_path / "kept.json"])
    wait_until(lambda: len(again.window.documents) == 2)
    assert len(mode.screen.play.history) == steps == mode.screen.play.position + 1
