"""Rows and columns, each written as the list of its parts."""

from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QVBoxLayout, QWidget


class Grow(NamedTuple):
    """A part that takes a share of the room that is left over."""

    part: QWidget | QLayout
    share: int = 1


Part = QWidget | QLayout | Grow | int | None
"""A number is a gap of so many pixels. None is a gap that grows."""
Margin = int | tuple[int, int, int, int]
"""All round, or left, top, right and bottom."""


def _filled(box: QBoxLayout, parts: tuple[Part, ...], margin: Margin, spacing: int) -> QBoxLayout:
    box.setContentsMargins(*(margin if isinstance(margin, tuple) else (margin,) * 4))
    box.setSpacing(spacing)
    for each in parts:
        part, share = each if isinstance(each, Grow) else (each, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, int):
            box.addSpacing(part)
        elif isinstance(part, QWidget):
            box.addWidget(part, share)
        else:
            box.addLayout(part, share)
    return box


def row(*parts: Part, margin: Margin = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margin, spacing)


def column(*parts: Part, margin: Margin = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margin, spacing)


def holding(layout: QLayout, *, width: int = 0) -> QWidget:
    made = QWidget()
    made.setLayout(layout)
    if width:
        made.setFixedWidth(width)
    return made


def scrolling(layout: QLayout) -> QScrollArea:
    made = QScrollArea(widgetResizable=True)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setWidget(holding(layout))
    return made
