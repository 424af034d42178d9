"""Moves a game on by itself: bots think off the window's thread, and act at a pace that can be watched."""

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.editor.widgets.background import Background
from hexwright.engine.play.playthrough import BotResult, Playthrough
from hexwright.engine.play.trail import time_on_show


class BotDriver(QObject):
    """Steps that were already played are shown again at the same pace."""

    stepped = Signal()

    def __init__(self, parent: QObject, background: Background, pace: str) -> None:
        super().__init__(parent)
        self.pace, self.paused = pace, False
        self._background = background
        self._play: Playthrough | None = None
        self._thinking = self._due = False
        self._result: BotResult | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.step)

    def follow(self, play: Playthrough | None) -> None:
        """Start timing the step on show. With None, stop."""
        self._timer.stop()
        self._play, self._due = play, False
        if play and not self.paused and (play.awaits_bot or not play.is_latest):
            self._timer.start(time_on_show(play, self.pace))
            self._advance()

    def step(self) -> None:
        """Take one step, as soon as the bot has chosen it."""
        self._due = True
        self._advance()

    def _advance(self) -> None:
        play = self._play
        if play is None:
            return
        if self._result and not play.is_current(self._result):
            self._result = None
        if play.awaits_bot and not self._result:
            if not self._thinking:
                self._thinking = True
                self._background.submit(self, play.thinker(), self._bot_answered)
        elif self._due and (self._result or not play.is_latest):
            self._due = False
            if self._result:
                play.accept(self._result)
            else:
                play.seek(play.position + 1)
            self.stepped.emit()

    def _bot_answered(self, result: BotResult) -> None:
        self._thinking, self._result = False, result
        if self._due or not self.paused:
            self._advance()
