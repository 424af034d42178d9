"""The kinds of content that paper and the web page share. All text in them is plain."""

from typing import NamedTuple

from PySide6.QtGui import QIcon, QImage


class Heading(NamedTuple):
    text: str


class Subheading(NamedTuple):
    text: str
    note: str = ""
    colour: str = ""
    """A side's colour, which makes it a banner."""


class Run(NamedTuple):
    text: str
    bold: bool = False
    italic: bool = False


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
    runs: tuple[Run, ...] = ()
    """The same text in parts, if some of it is emphasised."""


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


class Key(NamedTuple):
    """Icons with a few words each, several to a line."""

    items: tuple[Item, ...]
    is_inline: bool = False
    """Whether they are small and follow each other as words do, rather than standing in columns."""


class Facts(NamedTuple):
    """Numbers to see at a glance, each with what it counts."""

    pairs: tuple[tuple[str, str], ...]


class Box(NamedTuple):
    """A side's briefing."""

    banner: Subheading
    blocks: "tuple[Block, ...]"


class Picture(NamedTuple):
    image: QImage
    caption: str = ""
    credit: str = ""


Block = Heading | Subheading | Paragraph | Item | Grid | Boxes | Key | Facts | Box | Picture
