"""The referee's screen: who is up, who is in, and all that can be done about it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QPushButton, QRadioButton, QSizePolicy, QWidget

from hexwright.editor.modes.play.hosting.controller import EventController
from hexwright.editor.modes.play.hosting.entry import Entry
from hexwright.editor.modes.play.hosting.roster_list import RosterList
from hexwright.editor.widgets.basic import check_box, label, push_button, say, set_role, tip
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.engine.core.actions import Action
from hexwright.engine.play import event_text
from hexwright.engine.rules.hosted import host, roster
from hexwright.engine.rules.hosted.roster import NOBODY, Entrant

_WAYS: dict[host.Way, tuple[str, str]] = {
    "on-screen": ("On this screen", "Players move and fight on the map here."),
    "at-table": (
        "At a real table",
        "The miniatures fight. Hexwright keeps the roster, order, rolls and tally.",
    ),
}


class _Job(NamedTuple):
    title: str
    hint: str
    run: Callable[[], object]
    why_not: Callable[[], str] = lambda: ""


class EventPanel(QWidget):
    def __init__(self, controller: EventController) -> None:
        super().__init__()
        self._controller, self._up = controller, (0, NOBODY)
        self._turn, self._now, self._next = label(role="quiet"), label(role="subtitle"), label()
        self._name = Entry("Name of a new player", "A player's name", self._sign_up)
        self._note = label(role="warning")
        self._name.textEdited.connect(lambda: say(self._note, ""))
        self._note.hide()
        self._join = push_button("Sign up", self._sign_up, "Put this name on the roster.")
        self.players = RosterList()
        self.players.picked.connect(self._show_buttons)
        self.players.itemDoubleClicked.connect(self._bring_back)
        self._ways = {way: self._way_button(way) for way in _WAYS}
        self._way_row = holding(row(*self._ways.values(), None, spacing=12))
        hint = "Ask for each die of a squad, a drop or supplies, and do not roll it."
        self._dice = check_box(
            "Type in real dice",
            lambda on: controller.act(host.play("real-dice" if on else "rolled-dice")),
            hint,
        )
        self._buttons: dict[QPushButton, _Job] = {}
        state = column(self._turn, self._now, self._next, spacing=1)
        joining = (self._way_row, row(self._name, self._join, spacing=4), self._note)
        self.setLayout(column(state, *joining, Grow(self.players), self._grid(), self._dice, margin=8))
        for widget in (self._join, self._dice, *self._ways.values()):
            widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def _way_button(self, way: host.Way) -> QRadioButton:
        def choose() -> None:
            at_table = roster.hosting(self._controller.game).at_table
            if at_table != (way == "at-table"):
                self._try(host.play(way))

        title, hint = _WAYS[way]
        button = QRadioButton(title)
        button.setToolTip(tip(hint))
        button.clicked.connect(choose)
        return button

    def _jobs(self) -> list[_Job]:
        controller, run = self._controller, self._controller.shell.commands.run

        def at_once(title: str, hint: str, make: Callable[[Entrant], Action]) -> _Job:
            return _Job(title, hint, lambda: controller.act(make(self._picked)), partial(self._why_not, make))

        def asking(title: str, hint: str, ask: Callable[[int], None]) -> _Job:
            return _Job(
                title, hint, lambda: ask(self.players.player), lambda: self._why_not(lambda _: host.END)
            )

        def nothing_to_undo() -> str:
            return "" if controller.screen.play.position else "There is nothing to undo."

        keeps = "They keep their points."
        return [
            at_once("Roll squad", "Give them their side and squad now.", lambda p: host.roll_squad(p.number)),
            at_once("Sign up again", f"Put them back on the roster. {keeps}", lambda p: host.sign_up(p.name)),
            at_once(
                "Remove", f"They leave the table or the roster. {keeps}", lambda p: host.withdraw(p.number)
            ),
            asking("Correct score…", "Set their score, with a reason for the log.", controller.correct),
            asking("Rename…", "Put their name right.", controller.rename),
            _Job(
                "Undo", "Take back the last click (Ctrl+Z).", partial(run, "play.take-back"), nothing_to_undo
            ),
            _Job(
                "Fill with bots",
                "A bot signs up for each empty seat.",
                partial(run, "event.bots"),
                lambda: controller.refusal(controller.fill_seats()),
            ),
            _Job("Scoreboard", "Large, and on a second display if there is one.", controller.show_board),
            _Job(
                "End event…", "Now, or after this turn.", controller.end, lambda: controller.refusal(host.END)
            ),
        ]

    def _grid(self) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, job in enumerate(self._jobs()):
            button = push_button(job.title, job.run, focus="tab")
            button.setStyleSheet("QPushButton { padding: 4px 5px; }")
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            grid.addWidget(button, *divmod(place, 3))
            self._buttons[button] = job
        return grid

    @property
    def _picked(self) -> Entrant:
        return roster.entrants(self._controller.game)[self.players.player]

    def _why_not(self, make: Callable[[Entrant], Action]) -> str:
        if self.players.player == NOBODY:
            return "Pick a player first."
        return self._controller.refusal(make(self._picked))

    def _try(self, action: Action) -> bool:
        why = self._controller.refusal(action)
        set_role(self._note, "warning")
        say(self._note, why)
        if why:
            self.refresh()
        else:
            self._controller.act(action)
        return not why

    def _sign_up(self) -> None:
        known = roster.named(self._controller.game, self._name.text())
        if self._try(host.sign_up(self._name.text())):
            self._name.clear()
            if known and known.squads:
                set_role(self._note, "quiet")
                say(self._note, f"{known.name} has played before, and keeps their points: {known.points}.")
        self._name.setFocus()

    def _bring_back(self) -> None:
        if self.players.player != NOBODY and self._picked.status == "out":
            self._try(host.sign_up(self._picked.name))

    def pick_who_is_up(self) -> None:
        if up := roster.up(self._controller.game):
            self.players.player = up.number
            self.players.show_game(self._controller.game)
            self.players.picked.emit()

    def begin(self) -> None:
        """Another event has come to the front."""
        self.players.player = NOBODY
        say(self._note, "")
        self.refresh()
        if not self._controller.game.round:
            self._name.setFocus()

    def refresh(self) -> None:
        game, hosting = self._controller.game, roster.hosting(self._controller.game)
        up, following = roster.up(game), event_text.next_up(game)
        if self._up != (now := (game.turns, up.number if up else NOBODY)):
            if not self._up[0] and game.turns and (view := self._controller.shell.view):
                # From here on, Enter and the number keys are mostly for the game.
                view.setFocus()
            self._up = now
            say(self._note, "")
            if up and hosting.at_table:
                # Whoever is up is the one to tally for, until another is picked.
                self.players.player = up.number
        headline = event_text.interval(game) if game.round else "Who is playing?"
        if game.outcome():
            headline = event_text.result(game)[0]
        say(self._turn, event_text.turn(game))
        self._now.setText(f"Up: {event_text.with_side(game, up)}" if up else headline)
        # The line stays, so that the list below does not jump between turns.
        say(self._next, f"Next: {following}" if following else " " * bool(game.round))
        live = not self._controller.refusal(host.END)
        self._way_row.setVisible(not game.round)
        self._ways["at-table" if hosting.at_table else "on-screen"].setChecked(True)
        self._dice.setChecked(hosting.real_dice)
        for widget in (self._way_row, self._dice, self._name, self._join):
            widget.setEnabled(live)
        self.players.show_game(game)
        self._show_buttons()

    def _show_buttons(self) -> None:
        for button, job in self._buttons.items():
            why = job.why_not()
            button.setEnabled(not why)
            button.setToolTip(tip("\n".join(filter(None, (job.hint, why)))))
