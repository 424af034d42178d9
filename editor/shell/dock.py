"""A widget's place beside the map."""

from dataclasses import dataclass
from typing import Literal

from PySide6.QtWidgets import QWidget

Area = Literal["left", "right", "bottom"]


@dataclass(frozen=True)
class Dock:
    """A widget that is docked beside the map while its mode is in use."""

    id: str
    title: str
    widget: QWidget
    area: Area = "left"
    size: int = 240
    """Its width, or its height at the bottom, until the user changes it."""
    starts_open: bool = True
