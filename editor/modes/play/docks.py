"""The two panels of play: the tray under the map, and the scores and the log beside it."""

import textwrap
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from hexwright.editor.art.cards import Face
from hexwright.editor.art.palette import livery
from hexwright.editor.modes.play.asking import Asking
from hexwright.editor.modes.play.hand import Hand, Held
from hexwright.editor.modes.play.logbook import Logbook
from hexwright.editor.modes.play.pools import Pool, Pools
from hexwright.editor.modes.play.referee.match_board import MatchBoard
from hexwright.editor.modes.play.scoreboard import Scoreboard
from hexwright.editor.modes.play.spotlight import Spotlight
from hexwright.editor.widgets.basic import label, say, set_role, tip
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.engine.play.cards import ShownCard, cards_on_show, last_played, side_on_show
from hexwright.engine.play.choices import has_stacks
from hexwright.engine.play.controls import Controls
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.scores import top_first
from hexwright.engine.play.story import Story

_LONGEST_WARNING, _MOST_IN_A_TIP = 150, 10


def _colour(play: Playthrough, side: int) -> str:
    return livery(play.setup.scenario, play.setup.sides[side].id).colour


def _pool(play: Playthrough, side: int) -> Pool:
    amounts = {heading: int(text) for heading, text in play.facts.statuses[side].items() if text.isdecimal()}
    return Pool(play.setup.sides[side].title, _colour(play, side), amounts)


class Tray(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.asking, self.hand, self.pools = Asking(), Hand(), Pools()
        self.spotlight = Spotlight()
        parts = (Grow(self.asking, 3), Grow(self.hand, 7), self.pools, self.spotlight)
        self._box = row(*parts, margin=(10, 4, 6, 2), spacing=10)
        self.pools.hide()
        self.spotlight.hide()
        self.setLayout(self._box)

    def add_beside(self, widget: QWidget) -> None:
        """Make room for something that goes with the question. It starts hidden."""
        self._box.addWidget(widget, 6)
        widget.hide()

    def show_cards(self, controls: Controls) -> None:
        play, choices, rules = controls.play, controls.choices, controls.play.setup.rules

        def held(card: ShownCard, side: int) -> Held:
            face = card.face_up or (
                Face(rules.cards[card.id], play.setup.sides[side].seat) if card.id else None
            )
            return Held(card.id, face, _colour(play, side), card.playable, card.faded, card.tag)

        side, played = side_on_show(play, controls.open_sides), None
        if last := last_played(play):
            tag = f"{play.setup.sides[last.side].title} played" if last.kind == "played" else "Turned up"
            played = held(ShownCard(last.words[0], tag=tag), last.side if last.side >= 0 else side)
        self.hand.deal([held(card, side) for card in cards_on_show(controls)], played, rules)
        if choices and choices.display.wordy:
            self.hand.hide()
        stacked = has_stacks(play.game)
        # An event has other things for the same place, and decides among them itself.
        if not play.is_event:
            self.spotlight.setVisible(stacked)
        self._box.setStretchFactor(self.asking, 7 if stacked else 3)
        busy = stacked or self.hand.isVisibleTo(self)
        self.pools.show_pools([] if busy else [_pool(play, each) for each in top_first(play)])
        # The question's buttons are laid out next, and go by its width.
        self._box.activate()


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
        self._where = label(role="quiet", wrap=False, align="right")
        self._where.setMinimumWidth(self.fontMetrics().horizontalAdvance("Step 000 of 000"))
        self._story = Story()
        self.saved = label(role="quiet")
        self.saved.hide()
        self.difference = label(role="warning")
        self.warnings = label(role="warning")
        self._warnings: Sequence[str] = ()
        story = (self.warnings, Grow(self.log), self.difference, row(self.timeline, self._where))
        self.setLayout(column(self.match, self.scoreboard, *story, self.saved, margin=6))

    def show_saved(self, words: str, hint: str, *, is_fault: bool) -> None:
        set_role(self.saved, "warning" if is_fault else "quiet")
        say(self.saved, words)
        self.saved.setToolTip(tip(hint))

    def warn_of(self, warnings: Sequence[str]) -> None:
        """They show until the first turn is over."""
        self._warnings = warnings
        self.warnings.setToolTip(tip("\n\n".join(warnings[:_MOST_IN_A_TIP])))

    def show_game(self, play: Playthrough, open_sides: frozenset[int]) -> None:
        self.match.show_match(play.match, play.game, play.seats)
        self.scoreboard.show_game(play, open_sides, open_sides - {side_on_show(play, open_sides)})
        warnings = self._warnings if play.game.turns < 2 else ()
        lines = [f"⚠ {textwrap.shorten(text, _LONGEST_WARNING, placeholder='…')}" for text in warnings[:2]]
        say(
            self.warnings,
            "\n".join(lines + [f"… and {len(warnings) - 2} more, in Design."] * (len(warnings) > 2)),
        )
        self.log.rules = play.setup.rules
        self.log.show_lines(self._story.lines(play, open_sides), (_colour(play, 0), _colour(play, 1)))
        earlier = "" if (step := play.moment.map_step) is None else f" The map is that of step {step}."
        say(self.difference, play.history.difference + earlier)
        last = len(play.history) - 1
        with QSignalBlocker(self.timeline):
            self.timeline.setRange(0, last)
            self.timeline.setValue(play.position)
        self._where.setText(f"Step {play.position} of {last}")
