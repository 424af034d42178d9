"""Keeps an exception from leaving one of our handlers through Qt, where PySide can take the program down."""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType

from PySide6.QtCore import QObject, QRectF, QSize
from PySide6.QtGui import QIconEngine, QPixmap, QUndoCommand
from PySide6.QtWidgets import QGraphicsItem

_FAMILIES = (QObject, QGraphicsItem, QIconEngine, QUndoCommand)
_ONE_WORD = {"data", "event", "id", "paint", "pixmap", "redo", "undo"}
"""Qt's other handlers are told by their capitals, which no method of our own has."""
_ANSWERS = (bool, int, str, QPixmap, QRectF, QSize)


def guard_handlers() -> None:
    """From now on, what a handler raises goes straight to `sys.excepthook`. Call it before making a window."""
    for family in _FAMILIES:
        _guard_class(family)
        # Dialogs are imported only when they are first opened.
        family.__init_subclass__ = classmethod(_guard_class)  # type: ignore[assignment]


def _guard_class(kind: type[object]) -> None:
    if kind.__module__.startswith("hexwright."):
        for name, method in list(vars(kind).items()):
            is_handler = name in _ONE_WORD or not name.islower()
            if is_handler and isinstance(method, FunctionType) and not hasattr(method, "__wrapped__"):
                setattr(kind, name, _guarded(method))
    for subclass in kind.__subclasses__():
        _guard_class(subclass)


def _guarded(handler: Callable[..., object]) -> Callable[..., object]:
    @wraps(handler)
    def guarded(*arguments: object, **named: object) -> object:
        try:
            return handler(*arguments, **named)
        except Exception:
            sys.excepthook(*sys.exc_info())
            # Qt still needs an answer of the right type: False, 0, an empty rectangle.
            answer = handler.__annotations__.get("return")
            return answer() if answer in _ANSWERS else None

    return guarded
