"""The kinds of content that paper and the web page share. All text in them is plain."""

from typing import NamedTuple

from PySide6.QtGui import QIcon


class Heading(NamedTuple):
    text: str


class Subheading(NamedTuple):
    text: str
    note: str = ""
    colour: str = ""
    """A side's colour, which makes it a banner."""


class Paragraph(NamedTuple):
    text: str
    lead: str = ""
    """Bold words that it starts with."""
    marker: str = ""
    """The bullet or number that makes it an item of a list."""
    note: str = ""
    """Small words after it, such as the variant that it comes from."""
    quiet: bool = False
    introduces: bool = False
    """Whether it stays with what follows."""


class Item(NamedTuple):
    """Something that is drawn on the map."""

    icon: QIcon
    name: str
    text: str = ""
    note: str = ""
    is_brief: bool = False
    """Whether it may share a line with another."""


class Grid(NamedTuple):
    head: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    shares: tuple[float, ...]
    """How wide the columns are, each against the others."""
    ruled: bool = False
    """Whether it has cells to write in."""


class Boxes(NamedTuple):
    """A row of boxes to cross off."""

    name: str
    labels: tuple[str, ...]
    note: str = ""


Block = Heading | Subheading | Paragraph | Item | Grid | Boxes
