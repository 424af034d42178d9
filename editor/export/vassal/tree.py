"""The tree of components that a module is made of. Each is named after a Java class of VASSAL's."""

from itertools import count
from xml.etree.ElementTree import Element, SubElement

from PySide6.QtGui import QColor

from hexwright.editor.export.vassal.commands import Command
from hexwright.editor.export.vassal.text import inert
from hexwright.editor.export.vassal.traits import Piece

MAP, BOARD = "Battle", "Table"
_PACKAGES = {"~": "VASSAL.build.module.", "^": "VASSAL.build.widget."}
_STACKING = ("StackMetrics", "StackExpander")
_MAP_PARTS = (
    "StackMetrics", "ForwardToKeyBuffer", "Scroller", "ForwardToChatter", "MenuDisplayer", "MapCenterer",
    "StackExpander", "PieceMover", "KeyBufferer",
)  # fmt: skip
_SMALLEST_SLOT = 60


def add(parent: Element, kind: str, **attributes: object) -> Element:
    """`kind` starts with `~` for a part of the module, or `^` for a widget."""
    written = {
        key: str(value).lower() if isinstance(value, bool) else str(value)
        for key, value in attributes.items()
    }
    return SubElement(parent, _PACKAGES[kind[0]] + kind[1:], written)


def add_controls(window: Element, *, stacks: bool) -> None:
    """A map has no dragging, keys or menus without them. One with no stacks lays its pieces side by side."""
    for part in _MAP_PARTS:
        if stacks or part not in _STACKING:
            add(window, f"~map.{part}")


def rgb(colour: str) -> str:
    value = QColor(colour)
    return f"{value.red()},{value.green()},{value.blue()}"


class Tree:
    def __init__(self) -> None:
        self.root = Element("VASSAL.build.GameModule")
        self.ids = count(1)

    def add_slot(self, parent: Element, piece: Piece, kind: str = "^PieceSlot", entry: str = "") -> None:
        gpid, (_, width, height) = next(self.ids), piece.image
        size = {"width": max(width, _SMALLEST_SLOT), "height": max(height, _SMALLEST_SLOT)}
        add(parent, kind, entryName=inert(entry or piece.name), gpid=gpid, **size).text = piece.text(gpid)

    def add_button(
        self, text: str, tip: str, deed: str, command: Command, among: str, **more: object
    ) -> None:
        """It gives a command to the pieces that match `among`. Anybody can press it, so the chat says who did."""
        shown = {"name": text, "buttonText": text, "tooltip": tip, "reportFormat": f"$PlayerSide$ {deed}"}
        add(self.root, "~GlobalKeyCommand", **shown, hotkey=command.key, filter=among, **more)
