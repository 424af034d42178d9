"""Moves a game on by itself: bots think off the window's thread, and act at a pace that can be watched."""

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.editor.widgets.background import Background
from hexwright.engine.play.playthrough import BotResult, Playthrough

PACES = {"Slow": 1500, "Normal": 750, "Fast": 250, "Instant": 0}
"""Milliseconds for which a move stays on show."""

_WEIGHTS = {
    "attacked": 2.2,
    "shelled": 2.2,
    "barrage": 2.2,
    "struck": 2.2,
    "rolled": 1.6,
    "played": 1.6,
    "scored": 2.2,
    "ordered": 0.4,
    "declared": 0.5,
}


class BotDriver(QObject):
    """Steps that were already played are shown again at the same pace."""

    stepped = Signal()

    def __init__(self, parent: QObject, background: Background, pace: str) -> None:
        super().__init__(parent)
        self.pace, self.paused = pace, False
        self._background = background
        self._play: Playthrough | None = None
        self._thinking = self._due = False
        self._thought: BotResult | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.step)

    def follow(self, play: Playthrough | None) -> None:
        """Start timing the moment on show. With None, stop."""
        self._timer.stop()
        self._play, self._due = play, False
        if play and not self.paused and (play.awaits_bot or not play.is_latest):
            events = play.game.events
            weight = max((_WEIGHTS.get(event.kind, 1) for event in events), default=0)
            weight = play.answered.pause or weight
            self._timer.start(round(PACES[self.pace] * weight))
            self._advance()

    def step(self) -> None:
        """Take one step, as soon as the bot has chosen it."""
        self._due = True
        self._advance()

    def _advance(self) -> None:
        play = self._play
        if play is None:
            return
        if self._thought and not play.is_current(self._thought):
            self._thought = None
        if play.awaits_bot and not self._thought:
            if not self._thinking:
                self._thinking = True
                self._background.submit(self, play.thinker(), self._thought_of)
        elif self._due and (self._thought or not play.is_latest):
            self._due = False
            if self._thought:
                play.accept(self._thought)
            else:
                play.seek(play.position + 1)
            self.stepped.emit()

    def _thought_of(self, thought: BotResult) -> None:
        self._thinking, self._thought = False, thought
        if self._due or not self.paused:
            self._advance()
