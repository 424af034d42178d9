"""What a designer chooses about a scenario's printed sheet."""

from typing import Literal

from hexwright.schema.base.records import Record, entry, record

Layout = Literal["one-page", "full"]
Section = Literal[
    "map",
    "tiles",
    "sides",
    "photo",
    "background",
    "briefing",
    "forces",
    "reinforcements",
    "victory",
    "special",
    "generated",
    "terrain",
    "units",
    "cards",
    "rules",
    "pieces",
    "balance",
    "notes",
    "sources",
]
SMALLEST_MAP = 30


@record
class Photo(Record):
    shorthand = "picture"

    picture: str = entry("", "The picture's file, from the scenario's folder.")
    caption: str = entry("", "What it shows.")
    credit: str = entry("", "Who made it, or where it is from.")


@record
class SheetDesign(Record):
    layout: Layout = entry("one-page", "one-page: what a game starts from. full: every rule in force too.")
    sections: tuple[Section, ...] = entry(
        (), "What the one-page sheet has, in order. Left out, the usual sections, and more if there is room."
    )
    full_sections: tuple[Section, ...] = entry((), "What the full sheet has, in order. Left out, everything.")
    map_size: int | None = entry(
        None,
        "The map's size, in percent of the largest that the page holds. Left out, as large as the text allows.",
        low=SMALLEST_MAP,
        high=100,
    )
    photo: Photo = entry(Photo(), "A photograph.")
    logo: str = entry("", "The file of a picture to go beside the title, from the scenario's folder.")
