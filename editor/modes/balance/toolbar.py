"""Balance mode's part of the toolbar: how many games, how far they have got, and which heat map."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from hexwright.editor.export.report import heat
from hexwright.editor.modes.balance.results import BalancePage
from hexwright.editor.modes.balance.state import GAME_COUNTS, BalanceState
from hexwright.editor.widgets.basic import combo_box, label, push_button, tip
from hexwright.editor.widgets.layouts import Grow, row
from hexwright.engine.analysis import naming
from hexwright.schema.base.hexes import Hex


class BalanceToolbar(BalancePage):
    heat_chosen = Signal()

    def __init__(self, state: BalanceState) -> None:
        super().__init__(state)
        self.in_view = True
        self._games = combo_box("Games", self._choose_games, {n: naming.games(n) for n in GAME_COUNTS})
        heats = {kind: title for kind, (title, _) in heat.HEATS.items()}
        self.heat = combo_box("Heat map", self.heat_chosen, {None: "No heat map", **heats})
        self.heat.setCurrentIndex(1)
        self.side = combo_box("Whose heat", self.heat_chosen)
        for box, letters in ((self._games, 14), (self.side, 10)):
            box.setFixedWidth(box.fontMetrics().averageCharWidth() * letters + 30)
        longest = max(self.fontMetrics().horizontalAdvance(title) for title, _ in heat.HEATS.values())
        self.heat.setFixedWidth(longest + 36)
        self.side.addItems(["Both sides", "", ""])
        hint = "People's are the games that came back as files, of the scenario as it now plays."
        self.source = combo_box("Whose games", self.heat_chosen, {False: "Bots", True: "People"}, hint)
        self.source.setFixedWidth(self.fontMetrics().horizontalAdvance("People") + 36)
        self.source.hide()
        self._ramp = _Ramp()
        self._run = push_button("Run", partial(self.shell.commands.run, "balance.run"))
        self._stop = push_button(
            "Stop", partial(self.shell.commands.run, "balance.stop"), "The results so far are kept."
        )
        self._bar, self._doing = QProgressBar(textVisible=False), label(role="quiet", wrap=False)
        self._bar.setFixedSize(70, 8)
        # It takes what room there is: Qt hides a toolbar's widget if it asks for too much.
        self._doing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        choices = (self.heat, self.side, self.source, self._ramp, self._games)
        self.setLayout(row(*choices, self._run, self._stop, self._bar, Grow(self._doing)))

    def refresh(self) -> None:
        state = self.state
        progress, busy = state.progress, bool(state.doing)
        self._games.setCurrentIndex(self._games.findData(state.games))
        self._run.setVisible(not busy)
        self._run.setEnabled(state.can_play)
        self._stop.setVisible(busy)
        self._bar.setVisible(busy)
        self._bar.setValue(100 * progress.done // progress.total if progress else 0)
        words = ""
        if busy and progress:
            whole = f"{progress.doing}: {progress.done:,} of {progress.total:,}"
            width, room = self.fontMetrics().horizontalAdvance, self._doing.width()
            words = next((each for each in (whole, progress.doing) if width(each) <= room), "")
            self._bar.setToolTip(tip(whole))
        self._doing.setText(words)
        for number, side in enumerate(state.document.scenario.sides[:2], 1):
            self.side.setItemText(number, side.title)

    def chosen_heat(self) -> Mapping[Hex, float]:
        results, kind = self.state.session.results, self.heat.currentData()
        has_people = bool(results and any(results.people.games))
        self.source.setVisible(has_people)
        for widget in (self.side, self.source, self._ramp):
            widget.setEnabled(bool(kind))
        if not (results and kind):
            return {}
        self._ramp.setToolTip(tip(f"Numbers are {heat.HEATS[kind][1]}, in an average game."))
        games = results.people if has_people and self.source.currentData() else results.figures
        return heat.heat_of(games, kind, (None, 0, 1)[self.side.currentIndex()])

    def _choose_games(self) -> None:
        self.shell.settings.set("balance-games", self._games.currentData())
        if self.state.doing in ("", "study"):
            self.state.play()


class _Ramp(QWidget):
    """The key to the heat map's colours."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(
            self.fontMetrics().horizontalAdvance("few   many") + 16, self.fontMetrics().height() + 2
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        area, width = QRectF(self.rect()), self.width() / len(heat.RAMP)
        with QPainter(self) as painter:
            painter.setOpacity(1 if self.isEnabled() else 0.3)
            for number, colour in enumerate(heat.RAMP):
                painter.fillRect(QRectF(number * width, 0, width + 1, area.height()), QColor(colour))
            ends = (
                ("few", "black", Qt.AlignmentFlag.AlignLeft),
                ("many", "white", Qt.AlignmentFlag.AlignRight),
            )
            for word, colour, side in ends:
                painter.setPen(QColor(colour))
                painter.drawText(area.adjusted(3, 0, -3, 0), side | Qt.AlignmentFlag.AlignVCenter, word)
