"""The referee's controls. Each shows something of a game, and turns a change into a referee's action."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QSizePolicy, QSpinBox, QWidget

from hexwright.editor.art.icons import die_icon
from hexwright.editor.widgets.basic import icon_button, ignore_wheel, label, literal, push_button
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.engine.base.chance import D6
from hexwright.engine.base.words import counted
from hexwright.engine.core import referee
from hexwright.engine.core.actions import Action
from hexwright.engine.core.game import Game
from hexwright.engine.play.referee_verbs import set_further_hand

Act = Callable[[Action], None]
_PER_ROW, _MOST_FACES = 6, 24


class Number(QSpinBox):
    """A number of the game's. It takes effect when it is stepped, or typed and finished."""

    def __init__(
        self, name: str, low: int, high: int, read: Callable[[Game], int], change: Callable[[int], None]
    ) -> None:
        super().__init__(minimum=low, maximum=high)
        self.setKeyboardTracking(False)
        self.setAccessibleName(name)
        self._read = read
        self._words: Callable[[int], str] = str
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setMinimumWidth(64)
        ignore_wheel(self)
        self.valueChanged.connect(change)

    def label_with(self, words: Callable[[int], str]) -> None:
        """Show a value's word beside it, where it has one."""
        self._words = words

    def show_game(self, game: Game) -> None:
        value = self._read(game)
        suffix = f": {self._words(value)}" * (self._words(value) != str(value))
        if (value, suffix) != (self.value(), self.suffix()):
            with QSignalBlocker(self):
                self.setValue(value)
                self.setSuffix(suffix)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # Anywhere else in Play, Enter presses the main button.
            if event.type() == QEvent.Type.ShortcutOverride:
                event.accept()
                return True
            if event.type() == QEvent.Type.KeyPress:
                self.clearFocus()
                return True
        return super().event(event)


class HandButton(QPushButton):
    """A menu that gives a side a card, or takes one away."""

    def __init__(self, side: int, title: str, act: Act, *, is_further: bool = False) -> None:
        """`is_further` is for the cards of all the further decks."""
        super().__init__()
        self._is_further = is_further
        self.setAccessibleName(f"{title}: {'other cards' if is_further else 'hand'}")
        self.setProperty("role", "picker")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._side, self._act = side, act
        self._game: Game | None = None
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._list)
        self.setMenu(self._menu)

    def show_game(self, game: Game) -> None:
        self._game = game
        self.setText(counted(len(self._hand(game)), "card"))

    def _hand(self, game: Game) -> tuple[str, ...]:
        return (game.setup.house_rules if self._is_further else game.command).hand(game, self._side)

    def _list(self) -> None:
        game = self._game
        assert game is not None
        cards, hand = game.setup.rules.cards, self._hand(game)
        for submenu in self._menu.findChildren(QMenu):
            submenu.deleteLater()
        self._menu.clear()

        def offer(menu: QMenu, card: str, *held: str) -> None:
            action = (set_further_hand if self._is_further else referee.set_hand)(self._side, *held)
            menu.addAction(literal(cards[card].name), partial(self._act, action)).setEnabled(
                not game.refusal(action)
            )

        give, only, take = (self._menu.addMenu(title) for title in ("Give", "Hold only", "Take away"))
        for card in (
            card for card, kind in cards.items() if kind.count and bool(kind.deck) == self._is_further
        ):
            offer(give, card, *hand, card)
            offer(only, card, card)
        for place, card in enumerate(hand):
            offer(take, card, *hand[:place], *hand[place + 1 :])


class NextDice(QWidget):
    """Each click on a face adds it to those that the next dice will show."""

    def __init__(self, game: Game, act: Act) -> None:
        super().__init__()
        self._act, self._supplied = act, game.supplied
        rules = game.setup.rules
        highest = min(_MOST_FACES, max([len(D6), *(table.die for table in rules.tables.values())]))
        numbers = [str(number) for number in range(1, highest + 1)]
        grid = QGridLayout()
        grid.setSpacing(0)
        own = dict.fromkeys(face for die in ("", *rules.dice) for face in rules.faces_of(die))
        for faces in ([face for face in own if face not in numbers][:_MOST_FACES], numbers):
            first = grid.rowCount()
            for place, face in enumerate(faces):
                button = icon_button(die_icon(face, rules), face, partial(self._add, face), 26)
                button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
                grid.addWidget(button, first + place // _PER_ROW, place % _PER_ROW)
        self._queue = label(role="quiet")
        self._clear = push_button("Clear", lambda: act(referee.supply_dice()), focus="tab")
        self.setLayout(column(grid, row(Grow(self._queue), self._clear), spacing=2))

    def _add(self, face: str) -> None:
        self._act(referee.supply_dice(*self._supplied, face))

    def show_game(self, game: Game) -> None:
        self._supplied = game.supplied
        self._queue.setText(", ".join(game.supplied) or "They fall as they like.")
        self._clear.setVisible(bool(game.supplied))


def dealt_as(game: Game, side: int) -> str:
    """What dealing gives a side, by its heading in the command system's status. Nothing if that shows none."""
    trial = game.copy()
    trial.command.deal(trial, side, 1)
    before, after = (each.command.status(each, side) for each in (game, trial))
    return next((key for key, text in after.items() if text.isdecimal() and text != before.get(key)), "")
