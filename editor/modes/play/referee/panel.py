"""The referee's panel, for staging a test. All that it does is a step of the game: logged, and taken back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QFormLayout, QGridLayout, QPushButton, QWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.play.referee.controls import HandButton, NextDice, Number, dealt_as
from hexwright.editor.modes.play.referee.tool import RefereeTool, Touch
from hexwright.editor.modes.play.screen import Screen
from hexwright.editor.widgets.basic import combo_box, discard, label, push_button, say, tip
from hexwright.editor.widgets.layouts import column, holding, scrolling
from hexwright.engine.base.words import counted, in_a_sentence
from hexwright.engine.board.grid import OFF
from hexwright.engine.core import referee
from hexwright.engine.core.actions import Action
from hexwright.engine.core.game import Game
from hexwright.engine.play.referee_verbs import MOST_ALIKE, markers_at, set_markers
from hexwright.schema.model.effects import Counter, Marker

_TOUCHES: dict[Touch, tuple[str, str]] = {
    "play": ("Plays", "Clicks on the map play the game."),
    "move": ("Moves", "Click any unit, then a hex. Esc goes back to playing."),
    "damage": ("Damages", "Click a unit to take a figure. Right-click to restore one."),
    "mark": ("Marks", "Click a hex or a unit, then set its markers and counters here."),
}


class _Sheet(QWidget):
    """The controls for one game."""

    def __init__(self, screen: Screen, view: MapView) -> None:
        super().__init__()
        self._screen, self._view = screen, view
        self._tool = RefereeTool(screen, view, self.refresh, partial(self.use, "play"))
        self._controls: list[Number | HandButton | NextDice] = []
        self._waiting: list[int] = []
        self._paused_bots = False
        self._buttons: dict[Touch, QPushButton] = {}
        for touch, (title, _) in _TOUCHES.items():
            button = self._buttons[touch] = push_button(title, partial(self.use, touch), focus="tab")
            button.setCheckable(True)
        self._hint = label(role="quiet")
        self._arrivals = combo_box("Bring on a waiting unit", self._bring_on)
        self._arrivals.setPlaceholderText("Bring on a waiting unit…")
        self._unit_name = label(role="heading")
        self._unit = self._unit_section()
        self._hex_name = label(role="heading")
        self._hex = self._hex_section()
        game = self._game
        sides = dict(enumerate(f"New markers: {side.title}" for side in game.setup.sides))
        self._marking = combo_box("Whose markers", items=sides, hint="The side that puts them down.")
        self._marking.setCurrentIndex(game.active)
        kept: list[Counter | Marker] = [
            *game.setup.rules.counters.values(),
            *game.setup.rules.markers.values(),
        ]
        self._marks_hexes = any(kind.per == "hex" for kind in kept)
        grid = QGridLayout()
        grid.setSpacing(2)
        if not any(kind.per in ("hex", "unit") for kind in kept):
            del self._buttons["mark"]
        for number, button in enumerate(self._buttons.values()):
            grid.addWidget(button, *divmod(number, 2 if "mark" in self._buttons else 3))
        touches = (label("A click on the map", "heading"), grid)
        self._box = column(
            *touches, self._hint, self._arrivals, self._marking, self._hex, self._unit, spacing=4
        )
        self._game_sections()
        self._box.addStretch(1)
        self.setLayout(self._box)

    @property
    def _game(self) -> Game:
        return self._screen.play.game

    def _act(self, action: Action) -> None:
        self._screen.apply(action)

    def _section(self, title: str) -> QFormLayout:
        form = QFormLayout()
        form.setVerticalSpacing(3)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._box.addSpacing(4)
        self._box.addWidget(label(title, "heading"))
        self._box.addLayout(form)
        return form

    def _add(self, form: QFormLayout, title: str, control: Number | HandButton) -> None:
        name = label(title, wrap=False)
        name.setFixedWidth(self.fontMetrics().horizontalAdvance("Demolition charges") + 6)
        name.setToolTip(tip(title))
        form.addRow(name, control)
        self._controls.append(control)

    def _number(
        self,
        form: QFormLayout,
        title: str,
        limits: tuple[int, int],
        read: Callable[[Game], int],
        action: Callable[[int], Action],
        owner: str = "",
    ) -> Number:
        name = f"{owner}: {title}" if owner else title
        number = Number(name, *limits, read, lambda value: self._act(action(value)))
        self._add(form, title, number)
        return number

    def _counters(self, form: QFormLayout, per: str, owner: Callable[[], int], title: str = "") -> None:
        counters = self._game.setup.counters
        for key, counter in counters.all.items():
            if counter.per == per:
                self._number(
                    form,
                    counter.name,
                    (counter.lowest, counter.highest),
                    partial(lambda key, game: counters.get(game, key, owner()), key),
                    partial(lambda key, value: referee.set_counter(key, value, owner()), key),
                    title,
                ).label_with(partial(counters.shown, key))
        for key, marker in self._game.setup.rules.markers.items():
            if marker.per == per:
                change = partial(self._set_markers, key, per, owner)
                count = partial(lambda change, game: len(markers_at(game, change(0))), change)
                self._number(form, marker.name, (0, MOST_ALIKE), count, change, title)

    def _set_markers(self, kind: str, per: str, owner: Callable[[], int], count: int) -> Action:
        side = owner() if per == "side" else self._marking.currentIndex()
        return set_markers(
            kind, count, side, owner() if per == "unit" else -1, owner() if per == "hex" else OFF
        )

    def _hex_section(self) -> QWidget:
        form = QFormLayout()
        form.setVerticalSpacing(3)
        self._counters(form, "hex", lambda: self._tool.place)
        return holding(column(self._hex_name, form, spacing=4))

    def _unit_section(self) -> QWidget:
        form, tool = QFormLayout(), self._tool
        form.setVerticalSpacing(3)
        figures, change = (
            lambda _: tool.piece.figures if tool.piece else 0,
            lambda n: referee.set_figures(tool.unit, n),
        )
        self._number(form, "Figures", (0, 99), figures, change)
        self._counters(form, "unit", lambda: tool.unit)
        return holding(column(self._unit_name, form, spacing=4))

    def _game_sections(self) -> None:
        game = self._game
        form = self._section("The game")
        self._number(form, "Round", (1, 999), lambda game: game.round, referee.set_round)
        self._counters(form, "game", lambda: 0)
        dice = NextDice(game, self._act)
        self._section("The next dice").addRow(dice)
        self._controls.append(dice)
        for side in (0, 1):
            self._side_section(game, side)

    def _side_section(self, game: Game, side: int) -> None:
        title = game.setup.sides[side].title
        form, unit = self._section(title), counted(2, game.victory.unit).removeprefix("2 ").capitalize()
        self._number(
            form, unit, (-999, 9999), lambda game: game.scores[side], partial(referee.set_score, side), title
        )
        if game.command.uses_cards:
            self._add(form, "Hand", HandButton(side, title, self._act))
        elif heading := dealt_as(game, side):

            def held(game: Game) -> int:
                text = game.command.status(game, side).get(heading, "")
                return int(text) if text.isdecimal() else 0

            self._number(
                form, heading, (0, 999), held, lambda n: referee.deal(side, n - held(self._game)), title
            )
        if any(card.deck for card in game.setup.rules.cards.values()):
            self._add(form, "Other cards", HandButton(side, title, self._act, is_further=True))
        self._counters(form, "side", lambda: side, title)

    def use(self, touch: Touch) -> None:
        """The bots wait while the referee has a hand on the map."""
        screen, was = self._screen, self._tool.touch
        self._tool.touch, self._tool.lifted = touch, False
        self._view.set_tool(screen.tool if touch == "play" else self._tool)
        self._view.setFocus()
        if was == "play" != touch and not screen.bot_driver.paused:
            self._paused_bots = True
            screen.pause(True)
        elif touch == "play" and self._paused_bots:
            self._paused_bots = False
            screen.pause(False)
        self.refresh()

    def put_down(self) -> None:
        if self._tool.touch != "play":
            self.use("play")

    def _bring_on(self, position: int) -> None:
        unit = self._waiting[position]
        self.use("move")
        self._tool.pick(unit, lifted=True)

    def refresh(self) -> None:
        play, game, tool = self._screen.play, self._game, self._tool
        self.setEnabled(play.is_latest and play.player is not None)
        if not self.isEnabled():
            self.put_down()
        for touch, button in self._buttons.items():
            button.setChecked(touch == tool.touch)
        piece = tool.piece
        if piece and tool.lifted:
            say(self._hint, f"Click a hex for the {piece.troops.name or in_a_sentence(piece.kind)}.")
        else:
            say(self._hint, _TOUCHES[tool.touch][1])
        waiting = [each for each in game.pieces if each.status == "waiting"]
        if self._waiting != (numbers := [each.number for each in waiting]):
            self._waiting = numbers
            self._arrivals.clear()
            self._arrivals.addItems([f"{game.setup.sides[each.side].title}: {each.name}" for each in waiting])
        self._arrivals.setCurrentIndex(-1)
        self._arrivals.setVisible(bool(waiting))
        self._unit.setVisible(piece is not None and piece.hex != OFF)
        if piece and piece.hex != OFF:
            self._unit_name.setText(f"{piece.name} at {game.grid.label(piece.hex)}")
        self._marking.setVisible(tool.touch == "mark" and bool(game.setup.rules.markers))
        self._hex.setVisible(tool.touch == "mark" and tool.place != OFF and self._marks_hexes)
        self._hex_name.setText(f"Hex {game.grid.label(tool.place)}")
        for control in self._controls:
            control.show_game(game)
        tool.show()


class RefereePanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._at: tuple[Screen, MapView] | None = None
        self._sheet: _Sheet | None = None
        self._box = column(margin=8)
        self.setLayout(column(scrolling(self._box)))

    def follow(self, screen: Screen, view: MapView) -> None:
        self._at = screen, view
        screen.refreshed.connect(self._refresh)

    def let_go(self) -> None:
        """The game is about to leave the screen."""
        sheet, self._at, self._sheet = self._sheet, None, None
        if sheet:
            sheet.put_down()
            discard(sheet)

    def _refresh(self) -> None:
        if self._at and self.isVisible():
            if self._sheet is None:
                self._sheet = _Sheet(*self._at)
                self._box.addWidget(self._sheet)
            self._sheet.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.put_down()

    def put_down(self) -> None:
        if self._sheet:
            self._sheet.put_down()
