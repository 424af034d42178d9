"""Playing on the map, by mouse or by the arrow keys."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QMenu

from hexwright.editor.art import marks
from hexwright.editor.art.icons import unit_icon
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.widgets.basic import literal
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Action
from hexwright.engine.play import hints
from hexwright.engine.play.choices import Choices
from hexwright.schema.base.hexes import Hex

_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class PlayTool(Tool, QObject):
    clicked = Signal(object)
    """A hex of the map."""
    looked = Signal(object, object)
    """The hex under the pointer, and the action of the button, card or menu entry under it, if any."""

    def __init__(self, view: MapView) -> None:
        QObject.__init__(self)
        self.view = view
        self.choices: Choices | None = None
        self.by_keys = False
        """Whether the arrow keys, and not the mouse, last said where the pointer is."""
        self._at: Hex | None = None

    @property
    def pointed_at(self) -> Hex | None:
        return self._at

    def offer(self, choices: Choices | None) -> None:
        self.choices = choices
        self.by_keys = False
        self.show_pointed()

    def show_pointed(self, action: Action | None = None, *others: Action) -> None:
        """Show what the pointer is on: a hex, or the button or card for some actions."""
        choices, laid = self.choices, list[marks.Mark]()
        if choices:
            place = choices.game.grid.number(self._at) if self._at else OFF
            laid += hints.under_pointer(choices, place, (action, *others) if action else ())
        if self.by_keys and self._at:
            laid.append(marks.Cursor(self._at))
        self.view.set_marks("play.pointed", laid)
        self.looked.emit(self._at, action)

    def move(self, pointer: Pointer) -> None:
        if pointer.hex != self._at or self.by_keys:
            self._at, self.by_keys = pointer.hex, False
            self.show_pointed()

    def leave(self) -> None:
        if not self.by_keys:
            self._at = None
            self.show_pointed()

    def press(self, pointer: Pointer) -> None:
        if pointer.button == Qt.MouseButton.LeftButton:
            self._at = pointer.hex
            self.click()

    def double_click(self, pointer: Pointer) -> None:
        """Its first click has acted already, and a second would undo that or act on the next question."""

    def key(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape and self.by_keys:
            self._at, self.by_keys = None, False
        elif event.key() in _ARROWS and self.choices:
            start = self._at if self.by_keys else None
            self._at, self.by_keys = hints.next_stop(self.choices, start, *_ARROWS[event.key()]), True
            if self._at is None:
                self.by_keys = False
            else:
                self.view.reveal_hex(self._at)
        else:
            return False
        self.show_pointed()
        return True

    def click(self) -> None:
        """Do what the hex under the pointer stands for."""
        if self._at and self.view.scenario.on_map(self._at):
            self.clicked.emit(self._at)

    def ask_which(
        self,
        choices: Choices,
        entries: Iterable[tuple[str, Action]],
        at: QPoint,
        choose: Callable[[Action], None],
    ) -> None:
        """A menu of actions, each with the counter of the unit that it concerns and its chance."""
        game, menu = choices.game, QMenu(self.view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        stacked = game.combat.stacking > 1
        for words, action in entries:
            if (odds := choices.odds_of(action)) and odds.outcomes:
                words += f"\t{odds.hit_chance:.0%} to hit"
            entry = menu.addAction(literal(words), partial(choose, action))
            entry.hovered.connect(partial(self.show_pointed, action))
            unit = action.target if action.unit == choices.selected and action.target >= 0 else action.unit
            if stacked and unit >= 0:
                piece = game.pieces[unit]
                side = game.setup.sides[piece.side].id
                entry.setIcon(
                    unit_icon(game.setup.scenario, game.setup.rules, game.combat.troops(piece), side)
                )
        menu.popup(at)
