"""Random mouse and key gestures on whatever the editor is showing. `gestures.py` runs them.

Events go in through the window, as the system's do, so focus, grabs, shortcuts and modal dialogs all apply.
Nothing here names a mode, a panel or a dialog. A gesture is a generator that yields one event at a time,
because any event may open a dialog, and then does not return until later gestures have closed it.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
    QTextEdit,
    QWidget,
)
from shiboken6 import isValid

from hexwright.editor.window.main import MainWindow
from hexwright.schema.base.hexes import disc

Gesture = Iterator[Callable[[], object]]

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN = Qt.KeyboardModifier.NoModifier
HELD = (
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
    Qt.KeyboardModifier.AltModifier,
)
KEYS = [
    *(
        "Return",
        "Esc",
        "Space",
        "Tab",
        "Shift+Tab",
        "Del",
        "Backspace",
        "Up",
        "Down",
        "Left",
        "Right",
        "Home",
    ),
    *(
        "End",
        "PgUp",
        "PgDown",
        "F2",
        "Ctrl+Z",
        "Ctrl+Y",
        "Ctrl+A",
        "Ctrl+C",
        "Ctrl+X",
        "Ctrl+V",
        "1",
        "2",
        "]",
    ),
]
# None can be taken for a path or an address, so no field leads out of the scratch folder.
TEXTS = [
    *(
        "",
        " ",
        "0",
        "1",
        "2",
        "3",
        "7",
        "12",
        "-1",
        "2.5",
        "1,5",
        "999",
        "1e9",
        "G5",
        "a1 b2",
        "ZZ99",
        "NO",
        "on",
    ),
    *(
        "0107",
        "forest",
        "infantry",
        "allies",
        "Прохоровка",
        "Mère-Église",
        "<b>x",
        "a: b # c",
        "[",
        "{x}",
        "'",
    ),
    *('"', "&", "%s", "turn > 2", "unit.figures + 1", "49.2, -0.3", "word " * 12),
]
FIELDS = (QLineEdit, QAbstractSpinBox, QPlainTextEdit, QTextEdit)
CONTROLS = (*FIELDS, QAbstractButton, QComboBox, QAbstractSlider, QTabBar, QAbstractItemView)
LEAVING = "quit"


def shown(widget: QWidget | None) -> bool:
    return widget is not None and isValid(widget) and widget.isVisible()


def described(widget: QWidget) -> str:
    words = widget.text() if isinstance(widget, QAbstractButton) else ""
    return f"{type(widget).__name__} {words or widget.accessibleName() or widget.objectName()}".strip()


class Monkey:
    def __init__(self, window: MainWindow, chance: Random, folder: Path, note: Callable[[str], None]) -> None:
        """It opens and saves files in `folder` only, and tells `note` what it is about to do."""
        self.window, self.chance, self.folder, self.note = window, chance, folder, note
        self.commands: Counter[str] = Counter()
        """How often each has been chosen."""
        self._touched: Counter[str] = Counter()

    def gesture(self) -> Gesture:
        popup, dialog = QApplication.activePopupWidget(), QApplication.activeModalWidget()
        if popup:
            return self._in_popup(popup)
        if isinstance(dialog, QFileDialog):
            return self._choose_file(dialog)
        if isinstance(dialog, QPrintDialog):
            return self.keys(dialog, "Esc")
        if dialog:
            weights = {self._touch: 72, self._any_key: 10, self._answer: 18}
            return self._one_of(weights)(dialog)
        others = [
            each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and shown(each)
        ]
        if others and self.chance.random() < 0.5:
            return self._one_of({self._touch: 80, self._answer: 20})(self.chance.choice(others))
        on_map = 30 * shown(self.window.view)
        weights = {
            self._touch: 45,
            self._on_map: on_map,
            self._command: 16,
            self._any_key: 8,
            self._resize: 1,
        }
        return self._one_of(weights)(self.window)

    def _one_of(self, weights: dict[Callable[..., Gesture], int]) -> Callable[..., Gesture]:
        return self.chance.choices(list(weights), list(weights.values()))[0]

    # Events

    def _mouse(self, send: Callable[..., None], widget: QWidget, point: QPoint, *how: object) -> Gesture:
        if shown(widget):
            top = widget.window()
            yield partial(send, top.windowHandle(), *how, widget.mapTo(top, point))

    def drag(self, widget: QWidget, *points: QPoint, button: object = LEFT, held: object = PLAIN) -> Gesture:
        """With one point, a click. The release goes to the window even if the press took the widget away."""
        if not shown(widget):
            return
        top = widget.window()
        first, *rest = spots = [widget.mapTo(top, point) for point in points]
        yield from self._mouse(QTest.mouseMove, top, first)
        yield from self._mouse(QTest.mousePress, top, first, button, held)
        for spot in rest:
            yield from self._mouse(QTest.mouseMove, top, spot)
            if self.chance.random() < 0.03:
                yield from self._any_key(top)
        yield from self._mouse(
            QTest.mouseRelease, top if shown(top) else self.window, spots[-1], button, held
        )

    def keys(self, top: QWidget, *shortcuts: str | QKeySequence) -> Gesture:
        for shortcut in shortcuts:
            self.note(f"key {QKeySequence(shortcut).toString()}")
            keys = QKeySequence(shortcut)[0]
            if shown(top):
                yield partial(QTest.keyClick, top.windowHandle(), keys.key(), keys.keyboardModifiers())

    def _type(self, top: QWidget) -> Gesture:
        text = self.chance.choice(TEXTS)
        self.note(f"type {text!r}")
        for letter in text:
            # Once the focus has left the field, letters would be shortcuts.
            if shown(top) and isinstance(QApplication.focusWidget(), FIELDS):
                key = Qt.Key(ord(letter.upper())) if letter.isascii() else Qt.Key.Key_unknown
                yield partial(
                    QTest.sendKeyEvent, QTest.KeyAction.Click, top.windowHandle(), key, letter, PLAIN
                )

    def _any_key(self, top: QWidget) -> Gesture:
        return self.keys(top, self.chance.choice(KEYS))

    def _pointer(self, widget: QWidget, spot: Callable[[], QPoint], clicks: int) -> Gesture:
        """Anything that a mouse can do. Of a hundred, `clicks` are plain clicks."""
        chance, point = self.chance, spot()
        kinds = ("drag", "drag", "drag", "right", "right", "held", "double", "wheel", "hover", "middle")
        kind = "click" if chance.randrange(100) < clicks else chance.choice(kinds)
        self.note(f"{kind} {described(widget)} at {point.x()},{point.y()}")
        if kind == "double":
            yield from self._mouse(QTest.mouseDClick, widget, point, LEFT, PLAIN)
        elif kind == "hover":
            yield from self._mouse(QTest.mouseMove, widget, point)
        elif kind == "wheel":
            top, turn = widget.window(), QPoint(0, chance.choice((-360, -120, 120, 360)))
            yield partial(QTest.wheelEvent, top.windowHandle(), QPointF(widget.mapTo(top, point)), turn)
        else:
            more = (
                chance.randint(1, 4) if kind == "drag" or (kind != "click" and chance.random() < 0.3) else 0
            )
            button = {"right": RIGHT, "middle": MIDDLE}.get(kind, LEFT)
            held = chance.choice(HELD) if kind == "held" else PLAIN
            yield from self.drag(widget, point, *(spot() for _ in range(more)), button=button, held=held)

    # Gestures

    def _on_map(self, window: MainWindow) -> Gesture:
        view, chance = window.view, self.chance
        units = [unit.at for unit in view.scenario.units if unit.at]

        def spot() -> QPoint:
            if not units or chance.random() < 0.2:
                return self._within(view.viewport())
            place = chance.choice(list(disc(chance.choice(units), chance.choice((0, 0, 1, 1, 2)))))
            point = view.point_of(place)
            return point if view.viewport().rect().contains(point) else self._within(view.viewport())

        return self._pointer(view.viewport(), spot, clicks=50)

    def _within(self, widget: QWidget) -> QPoint:
        box = widget.visibleRegion().boundingRect()
        box = widget.rect().adjusted(0, 0, 1, 1) if box.isEmpty() else box
        return QPoint(
            self.chance.randint(box.left(), box.right()), self.chance.randint(box.top(), box.bottom())
        )

    def _touch(self, top: QWidget) -> Gesture:
        """Use a control, the more likely the less it has been used. Now and then any widget will do."""
        chance, anything = self.chance, self.chance.random() < 0.2
        widgets = [
            each
            for each in top.findChildren(QWidget)
            if each.isVisible() and each.isEnabled() and each.window() is top
            if anything or isinstance(each, CONTROLS) or _takes_clicks(each)
            if not each.visibleRegion().isEmpty() and not isinstance(each.parent(), QDialogButtonBox)
        ]
        if not widgets:
            yield from self._answer(top)
            return
        # A list or a row of tabs holds many things.
        worth = [5 if isinstance(each, QAbstractItemView | QTabBar) else 1 for each in widgets]
        weights = [
            n / (1 + self._touched[described(each)] / n) for each, n in zip(widgets, worth, strict=True)
        ]
        widget = chance.choices(widgets, weights)[0]
        self._touched[described(widget)] += 1
        yield from self._pointer(widget, partial(self._within, widget), clicks=85)
        if isinstance(QApplication.focusWidget(), FIELDS) and not QApplication.activePopupWidget():
            yield from self.keys(top, *["Ctrl+A", "Del"] * (chance.random() < 0.6))
            yield from self._type(top)
            yield from self.keys(top, *chance.choice(([], ["Tab"], ["Tab"], ["Return"])))

    def _answer(self, dialog: QWidget) -> Gesture:
        boxes = dialog.findChildren(QDialogButtonBox)
        buttons = [each for box in boxes for each in box.buttons() if each.isVisible() and each.isEnabled()]
        if not buttons or self.chance.random() < 0.1:
            return self.keys(dialog, "Esc")
        # The button that does something counts twice.
        return self.press(self.chance.choice(buttons + [each for each in buttons if each.isDefault()]))

    def press(self, button: QAbstractButton) -> Gesture:
        self.note(f"press {described(button)}")
        return self.drag(button, button.rect().center())

    def _in_popup(self, popup: QWidget) -> Gesture:
        actions = popup.actions() if isinstance(popup, QMenu) else []
        actions = [
            each for each in actions if each.isEnabled() and each.text() and each.objectName() != LEAVING
        ]
        if self.chance.random() < 0.15 or (isinstance(popup, QMenu) and not actions):
            return self.keys(popup, "Esc")
        if actions:
            return self._pick(popup, self.chance.choice(actions))
        self.note(f"choose in {described(popup)}")
        return self.drag(popup, self._within(popup))

    def _pick(self, menu: QWidget, action: QAction) -> Gesture:
        if shown(menu):
            self.note(f"menu {action.text()}")
            yield from self.drag(menu, menu.actionGeometry(action).center())

    def _command(self, window: MainWindow) -> Gesture:
        table = window.commands
        possible = [each.id for each in table if each.id != LEAVING and table.can_run(each.id)]
        weights = [1 / (1 + self.commands[each]) ** 3 for each in possible]
        return self.run(self.chance.choices(possible, weights)[0])

    def run(self, command_id: str) -> Gesture:
        """Choose a command by its keys or from its menu."""
        self.commands[command_id] += 1
        self.note(f"command {command_id}")
        action, bar = self.window.commands.action(command_id), self.window.menuBar()
        route = _route(bar, action)
        if action.shortcuts() and (not route or self.chance.random() < 0.3):
            yield from self.keys(self.window, action.shortcut())
        else:
            for menu, step in route:
                yield from self._pick(menu, step)

    def _resize(self, window: MainWindow) -> Gesture:
        size = self.chance.choice(((1366, 768), (1366, 768), (900, 600), (1700, 1000)))
        self.note(f"resize to {size}")
        yield partial(window.resize, *size)

    def _choose_file(self, dialog: QFileDialog) -> Gesture:
        chance = self.chance
        files = sorted(each for each in self.folder.iterdir() if each.is_file())
        patterns = dialog.selectedNameFilter().rpartition("(")[2].rstrip(")").split()
        fitting = [each for each in files if any(fnmatch(each.name, pattern) for pattern in patterns)]
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.folder
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.folder / f"Прохоровка {chance.randrange(10**6)}"
        else:
            path = chance.choice(fitting if fitting and chance.random() < 0.85 else files)
        if chance.random() < 0.1:
            self.note("cancel the file dialog")
            yield dialog.reject
        else:
            self.note(f"file {path.name}")
            dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            yield dialog.accept


def _takes_clicks(widget: QWidget) -> bool:
    """Whether it is a control of our own making."""
    ours = (kind for kind in type(widget).__mro__ if kind.__module__.startswith("hexwright"))
    return any({"mousePressEvent", "mouseReleaseEvent"} & vars(kind).keys() for kind in ours)


def _route(menu: QWidget, wanted: QAction) -> list[tuple[QWidget, QAction]]:
    """The menus and entries that lead to an action."""
    if wanted in menu.actions():
        return [(menu, wanted)]
    for inner in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if rest := _route(inner, wanted):
            return [(menu, inner.menuAction()), *rest]
    return []
