"""Starting a campaign, and typing in the result of a battle at a table."""

from dataclasses import replace

from frozendict import frozendict
from PySide6.QtWidgets import QDialog, QFormLayout, QGridLayout, QSpinBox, QWidget

from hexwright.editor.widgets.basic import combo_box, ignore_wheel, label, ok_and_cancel, say
from hexwright.editor.widgets.dialogs import room_for
from hexwright.editor.widgets.layouts import column, scrolling
from hexwright.engine.bots import DEFAULT_BOT, bot_names
from hexwright.engine.core.actions import Refused
from hexwright.engine.play.campaigns.battles import titled
from hexwright.engine.play.campaigns.progress import Progress
from hexwright.engine.play.campaigns.routes import can_be_drawn
from hexwright.engine.play.campaigns.standing import Result
from hexwright.engine.play.playthrough import PERSON
from hexwright.schema.model.campaigns import DRAW, Campaign

_MOST = 9999


def seat_titles() -> dict[str, str]:
    return {PERSON: "Person"} | {name: f"Bot: {name}" for name in bot_names()}


class StartDialog(QDialog):
    def __init__(self, parent: QWidget, campaign: Campaign) -> None:
        super().__init__(parent)
        self.setWindowTitle("Play the campaign")
        form = QFormLayout()
        self._boxes = [combo_box(f"Who plays {side.title}", items=seat_titles()) for side in campaign.sides]
        for side, box in zip(campaign.sides, self._boxes, strict=True):
            form.addRow(label(side.title[:40], wrap=False), box)
        self._boxes[1].setCurrentIndex(self._boxes[1].findData(DEFAULT_BOT))
        about = label(
            "Each battle can be fought here or at a table. The campaign is saved after every step, with its own "
            "copy of the battles and rules, and is among your recent files.",
            "quiet",
        )
        title = label(campaign.title[:120], "subtitle")
        self.setLayout(column(title, form, about, ok_and_cancel(self, "Start"), margin=18, spacing=12))
        self.resize(440, self.heightForWidth(440))

    @property
    def seats(self) -> list[str]:
        return [box.currentData() for box in self._boxes]


class ResultDialog(QDialog):
    """It closes only on a result that can be right."""

    def __init__(self, parent: QWidget, progress: Progress) -> None:
        super().__init__(parent)
        self.setWindowTitle("The result at the table")
        self._progress, self._blank, plan = progress, progress.blank_result(), progress.plan
        self._names = [side.title[:30] for side in plan.campaign.sides]
        self._grid, self._fault = QGridLayout(), label(role="warning")
        self._grid.setColumnStretch(0, 1)
        winners: dict[int | None, str] = {None: "Choose…", 0: self._names[0], 1: self._names[1]}
        links = plan.campaign.battle(progress.battle).links
        if can_be_drawn(plan, progress.battle) or any(link.winner == DRAW for link in links):
            winners[-1] = "Neither: a draw"
        self._winner = combo_box("Won by", self._suggest_medals, winners)
        self._grid.addWidget(label("Won by"), 0, 0)
        self._grid.addWidget(self._winner, 0, 1, 1, 2)
        self._heading("", *self._names)
        self._medals = self._line("Medals or points", (0, 0), -_MOST)
        self._objectives = self._line("Of those, for objectives", (0, 0))
        self._losses = self._line("Units lost", (0, 0))
        self._suggested, self._suggested_medals = [0, 0], [0, 0]
        for box in (*self._medals, *self._objectives):
            box.valueChanged.connect(self._suggest_losses)
        counters = titled(plan.campaign.counters)
        self._counters = {
            id_: self._line(counters[id_].name, values, counters[id_].lowest, counters[id_].highest)
            for id_, values in self._blank.counters.items()
        }
        self._rounds = self._line("Rounds played", (0,))[0]
        self._units: dict[str, tuple[QSpinBox, dict[str, QSpinBox]]] = {}
        for unit in (unit for unit in progress.standing.units if unit.id in self._blank.units):
            fate = self._blank.units[unit.id]
            if not self._units:
                self._heading("Named units", "Figures left")
            figures = self._line(unit.name, (fate.figures,), 0, unit.full)[0]
            own = {
                id_: self._line(f"{unit.name}: {it.name}", (value,), it.lowest, it.highest)[0]
                for id_, value in fate.counters.items()
                for it in [counters[id_]]
            }
            self._units[unit.id] = figures, own
        self._fault.hide()
        body = scrolling(column(self._grid, None, margin=(0, 0, 6, 0)))
        title = label(plan.title(progress.battle)[:120], "subtitle")
        self.setLayout(column(title, body, self._fault, ok_and_cancel(self, "Record"), margin=18, spacing=10))
        self.resize(480, min(self._grid.sizeHint().height() + 170, room_for(self).height()))

    def _heading(self, *titles: str) -> None:
        line = self._grid.rowCount()
        for place, title in enumerate(titles):
            self._grid.addWidget(label(title, "heading", wrap=False), line, place)

    def _line(self, title: str, values: tuple[int, ...], low: int = 0, high: int = _MOST) -> list[QSpinBox]:
        line, boxes = self._grid.rowCount(), []
        self._grid.addWidget(label(title), line, 0)
        for side, value in enumerate(values):
            boxes.append(box := QSpinBox(minimum=low, maximum=high, value=value))
            box.setMinimumWidth(100)
            box.setAccessibleName(f"{title}: {self._names[side]}" if values[1:] else title)
            ignore_wheel(box)
            self._grid.addWidget(box, line, side + 1)
        return boxes

    def _suggest_medals(self) -> None:
        """They follow the winner until some are typed."""
        victory, winner = (
            self._progress.plan.fixtures[self._progress.battle].setup.victory,
            self._winner.currentData(),
        )
        if [box.value() for box in self._medals] == self._suggested_medals:
            self._suggested_medals = [(victory.target(side) or 0) * (side == winner) for side in (0, 1)]
            for box, medals in zip(self._medals, self._suggested_medals, strict=True):
                box.setValue(medals)

    def _suggest_losses(self) -> None:
        """Most medals are for kills. A number that has been typed is left alone."""
        if self._progress.plan.fixtures[self._progress.battle].setup.rules.victory.use == "medals":
            for side, box in enumerate(self._losses):
                if box.value() == self._suggested[side]:
                    box.setValue(self._medals[1 - side].value() - self._objectives[1 - side].value())
                    self._suggested[side] = box.value()

    @property
    def typed(self) -> Result:
        def values(boxes: list[QSpinBox]) -> tuple[int, ...]:
            return tuple(box.value() for box in boxes)

        units = {
            id_: replace(
                self._blank.units[id_],
                figures=figures.value(),
                counters=frozendict({name: box.value() for name, box in own.items()}),
            )
            for id_, (figures, own) in self._units.items()
        }
        return replace(
            self._blank,
            winner=self._winner.currentData(),
            medals=values(self._medals),
            objectives=values(self._objectives),
            losses=values(self._losses),
            rounds=self._rounds.value(),
            counters=frozendict({id_: values(boxes) for id_, boxes in self._counters.items()}),
            units=frozendict(units),
        )

    def accept(self) -> None:
        try:
            if self._winner.currentData() is None:
                raise Refused("Say who won.")
            # With no bots in the seats, nothing is asked of them.
            replace(self._progress, seats=(PERSON, PERSON)).recorded(self.typed)
        except Refused as refusal:
            say(self._fault, str(refusal))
        else:
            super().accept()
