"""Makes the README's picture from the real window: `python tools/screenshot.py [OUT.png]`."""

import os
import sys
import tempfile
from itertools import combinations
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexwright.editor.app import DIALOGS, MODES, PANELS
from hexwright.editor.window.main import MainWindow
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.playthrough import PERSON, Playthrough

SIZE = (1440, 900)
SEEDS = range(1, 21)
MOST_BYTES = 600_000


def finished(play):
    while play.awaits_bot:
        play.accept(play.thinker()())
    return play


def views(play):
    """Each move that the British could weigh up in mid-game, with how much it would show off."""
    for position, moment in enumerate(play.history):
        game = moment.game
        if game.to_act != "allies" or game.decision.kind != "move" or not all(game.scores) or game.round > 7:
            continue
        play.seek(position)
        choices = Choices(game, play.facts)
        hand = [play.setup.rules.cards[card] for card in set(play.facts.hands[0])]
        variety = (
            len(hand) + min(3, sum(bool(card.sections) for card in hand)) + any(card.classes for card in hand)
        )
        for unit in choices.actors:
            choices.selected = unit
            spots = choices.spots()
            for place in spots:
                odds = choices.odds(place)
                apart = all(game.grid.distance[one][other] > 1 for one, other in combinations(odds, 2))
                targets = sum(1 + (len(each.terms) == 2) + each.dice / 4 for each in odds.values()) * apart
                merit = targets + min(len(spots), 14) / 3 + min(len(choices.actors), 4) + variety
                yield merit, play.seed, position, unit, place


def main():
    out = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parents[1] / "docs" / "screenshot.png"
    app = QApplication([])
    window = MainWindow(MODES, PANELS, DIALOGS)
    window.set_theme("dark")
    window.setWindowState(Qt.WindowState.WindowNoState)
    window.resize(*SIZE)
    window.show()
    window.start([])
    window.files.play("sword-beach")
    mode = window.mode
    setup, bots = mode.screen.play.setup, {"allies": "greedy", "axis": "greedy"}
    games = (finished(Playthrough(setup, seed, bots)) for seed in SEEDS)
    _, seed, position, unit, place = max(view for play in games for view in views(play))

    mode.new_game(seed)
    play = mode.screen.play
    play.seat("allies", "greedy")
    finished(play).seek(position)
    play.seat("allies", PERSON)
    mode.screen.play_on()
    view, hexes = window.view, play.game.grid.hexes
    while window.busy or not view.is_sharp:
        QTest.qWait(20)
    QTest.mouseClick(
        view.viewport(), Qt.MouseButton.LeftButton, pos=view.point_of(hexes[play.game.pieces[unit].hex])
    )
    QTest.mouseMove(view.viewport(), view.point_of(hexes[place]))
    app.processEvents()
    window.grab().toImage().convertToFormat(QImage.Format.Format_RGB888).save(str(out), quality=0)
    window.close()
    size = out.stat().st_size
    print(f"{out}: seed {seed}, step {position}, {size // 1000} kB")
    return size > MOST_BYTES


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["HEXWRIGHT_HOME"] = home
        sys.exit(main())
