"""The sections of a sheet: which there are, which a layout usually has, and what is in each."""

from collections.abc import Iterable
from typing import get_args

from hexwright.editor.export.publish import briefs, content
from hexwright.editor.export.publish.blocks import Block, Heading, Key, Picture
from hexwright.editor.export.publish.collection import Balance
from hexwright.editor.export.publish.legend import legend
from hexwright.editor.export.publish.subject import Subject
from hexwright.schema.model.sheet import Section, SheetDesign

ALL: tuple[Section, ...] = get_args(Section)
EXTRAS: tuple[Section, ...] = ("sources", "notes", "terrain", "units", "cards", "pieces")
"""What a one-page sheet also has if there is room, the most wanted first."""
_ONE_PAGE = tuple(name for name in ALL if name not in (*EXTRAS, "forces", "rules"))
_BRIEF = {
    "reinforcements": briefs.reinforcements,
    "victory": briefs.victory,
    "special": briefs.special,
    "generated": briefs.generated,
    "terrain": briefs.terrain,
    "units": briefs.units,
}


def chosen(design: SheetDesign, is_brief: bool) -> tuple[Section, ...]:
    """None, if the designer has made no choice."""
    return tuple(dict.fromkeys(design.sections if is_brief else design.full_sections))


def usual(is_brief: bool) -> tuple[Section, ...]:
    return _ONE_PAGE if is_brief else ALL


def _blocks(subject: Subject, name: str, is_brief: bool, balance: Balance | None) -> list[Block]:
    photo = subject.scenario.sheet.photo
    match name:
        case "map":
            return []
        case "tiles":
            return [Heading(subject.phrases[name]), Key(legend(subject))]
        case "sides":
            return [*briefs.sides(subject, is_brief)]
        case "photo":
            image = subject.picture(photo.picture)
            return [Picture(image, photo.caption, photo.credit)] if image else []
    told = _BRIEF[name](subject) if is_brief and name in _BRIEF else content.section(subject, name, balance)
    return content.headed(subject, name, told)


def filled(
    subject: Subject, names: Iterable[Section], is_brief: bool, balance: Balance | None = None
) -> dict[str, list[Block]]:
    """The blocks of each section that has any. The map is there, with none."""
    found: dict[str, list[Block]] = {}
    for name in names:
        blocks = _blocks(subject, name, is_brief, balance)
        # The two kinds of special rule share their heading.
        if name in ("special", "generated") and (last := next(reversed(found), "")) in (
            "special",
            "generated",
        ):
            found[last] += blocks[1:]
        elif blocks or name == "map":
            found[name] = blocks
    return found
