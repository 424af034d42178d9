"""The two panels of play: the tray under the map, and the scores and the log beside it."""

from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from hexwright.editor.art.cards import Face, counts_on_screen
from hexwright.editor.art.palette import livery
from hexwright.editor.modes.play.asking import Asking
from hexwright.editor.modes.play.hand import Hand, Held
from hexwright.editor.modes.play.logbook import Logbook
from hexwright.editor.modes.play.pools import Pool, Pools
from hexwright.editor.modes.play.referee.match_board import MatchBoard
from hexwright.editor.modes.play.scoreboard import Scoreboard, top_first
from hexwright.editor.modes.play.spotlight import Spotlight
from hexwright.editor.widgets.basic import column, label, row, say, set_role, tip
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.previews import prospect
from hexwright.engine.play.story import Story

_WORDY = ("op-fire", "casualties")
"""Decisions whose buttons need the room that the hand takes."""


def _colour(play: Playthrough, side: int) -> str:
    return livery(play.setup.scenario, play.setup.sides[side].id).colour


def _pool(play: Playthrough, side: int) -> Pool:
    amounts = {heading: int(text) for heading, text in play.facts.statuses[side].items() if text.isdecimal()}
    return Pool(play.setup.sides[side].title, _colour(play, side), amounts)


def hand_on_show(play: Playthrough, open_sides: frozenset[int]) -> int:
    """The side whose cards lie in the tray."""
    if len(open_sides) == 1:
        return min(open_sides)
    return play.player.side if play.player else play.game.active


class Tray(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.asking, self.hand, self.pools = Asking(), Hand(), Pools()
        self.spotlight = Spotlight()
        self._box = box = row(spacing=10)
        box.setContentsMargins(10, 4, 6, 2)
        box.addWidget(self.asking, 3)
        box.addWidget(self.hand, 7)
        box.addWidget(self.pools)
        box.addWidget(self.spotlight)
        self.pools.hide()
        self.spotlight.hide()
        self.setLayout(box)

    def add_beside(self, widget: QWidget) -> None:
        """Make room for something that goes with the question. It starts hidden."""
        self._box.addWidget(widget, 6)
        widget.hide()

    def show_cards(self, play: Playthrough, open_sides: frozenset[int], choices: Choices | None) -> None:
        side = hand_on_show(play, open_sides)
        rules, colour = play.setup.rules, _colour(play, side)
        offered = choices.cards if choices else {}
        cards = []
        for number, card in enumerate(self._in_order(play, side), 1):
            if side not in open_sides:
                cards.append(Held("", None, colour))
                continue
            action, face = offered.get(card), Face(rules.cards[card], play.setup.sides[side].seat)
            tag = str(number) if action and number < 10 else ""
            if action and action.verb == "play" and not any(prospect(play.game, action)):
                tag = " · ".join(filter(None, (tag, "no effect now")))
            cards.append(Held(card, face, colour, bool(action), bool(offered) and not action, tag))
        may_play = choices is not None and choices.decision.kind in ("action", "spend")
        for each in (each for each in play.facts.face_up[side] if each.cost is not None):
            playable = each.id in offered
            tag = str(len(cards) + 1) if playable and len(cards) < 9 else ""
            cards.append(Held(each.id, each, colour, playable, may_play and not playable, tag))
        self.hand.deal(cards, self._last_played(play), rules)
        if choices and choices.decision.kind in _WORDY and not offered:
            self.hand.hide()
        stacked = play.game.combat.stacking > 1
        # An event has other things for the same place, and decides among them itself.
        if not play.is_event:
            self.spotlight.setVisible(stacked)
        self._box.setStretchFactor(self.asking, 7 if stacked else 3)
        busy = stacked or self.hand.isVisibleTo(self)
        self.pools.show_pools([] if busy else [_pool(play, each) for each in top_first(play)])
        # The question's buttons are laid out next, and go by its width.
        self._box.activate()

    @staticmethod
    def _in_order(play: Playthrough, side: int) -> list[str]:
        """Section cards lie as their sections do on the screen, and tactic cards follow."""

        def place(card: str) -> tuple[float, str]:
            counts = counts_on_screen(Face(play.setup.rules.cards[card], play.setup.sides[side].seat))
            used = [index for index, count in enumerate(counts) if count]
            return (sum(used) / len(used) if used else len(counts)), card

        return sorted(play.facts.hands[side], key=place)

    @staticmethod
    def _last_played(play: Playthrough) -> Held | None:
        cards = play.setup.rules.cards
        this_turn = True
        for event in play.recent_events():
            this_turn &= event.kind != "turn-started"
            card = cards.get(event.words[0]) if event.kind == "played" and event.words else None
            # Once a turn is over, what matters is the card that a counter-attack would copy.
            if card and (this_turn or card.effect != "ambush"):
                side = play.setup.sides[event.side]
                face, tag = Face(card, side.seat), f"{side.title} played"
                return Held(event.words[0], face, _colour(play, event.side), tag=tag)
        return None


class Record(QWidget):
    sought = Signal(int)
    """The step that the user wants to see."""

    def __init__(self) -> None:
        super().__init__()
        self.match, self.scoreboard, self.log = MatchBoard(), Scoreboard(), Logbook()
        self.timeline = QSlider(Qt.Orientation.Horizontal)
        self.timeline.setAccessibleName("Timeline")
        self.timeline.setToolTip("Drag to see any step of the game.")
        self.timeline.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.timeline.valueChanged.connect(self.sought)
        self.log.step_chosen.connect(self.sought)
        self._where = label(role="quiet", wrap=False)
        self._where.setMinimumWidth(self.fontMetrics().horizontalAdvance("Step 000 of 000"))
        self._where.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._story = Story()
        self.saved = label(role="quiet")
        self.saved.hide()
        self.difference = label(role="warning")
        box = column(
            self.match,
            self.scoreboard,
            self.log,
            self.difference,
            row(self.timeline, self._where),
            self.saved,
            margin=6,
        )
        box.setStretchFactor(self.log, 1)
        self.setLayout(box)

    def show_saved(self, path: Path | None, fault: str) -> None:
        """Where the game is kept, if it has a file of its own. Or why it is not."""
        set_role(self.saved, "warning" if fault else "quiet")
        warning = f"Not saved! {fault}\nChoose Save Game from the Play menu to keep it somewhere else."
        say(self.saved, warning if fault else f"Saved as {path.name}" if path else "")
        self.saved.setToolTip(tip(f"It is saved after every step, in {path.parent}") if path else "")

    def show_game(self, play: Playthrough, open_sides: frozenset[int]) -> None:
        self.match.show_match(play.match, play.game, play.seats)
        self.scoreboard.show_game(play, open_sides - {hand_on_show(play, open_sides)})
        self.log.show_lines(self._story.lines(play, open_sides), (_colour(play, 0), _colour(play, 1)))
        say(self.difference, play.history.difference)
        last = len(play.history) - 1
        with QSignalBlocker(self.timeline):
            self.timeline.setRange(0, last)
            self.timeline.setValue(play.position)
        self._where.setText(f"Step {play.position} of {last}")
