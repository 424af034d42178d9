"""The dice that a scenario's rules roll, as buttons on the toolbar."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexwright.editor.art.dice import paint_die, picture_of
from hexwright.editor.export.publish import usage
from hexwright.editor.export.vassal.images import Images, square
from hexwright.editor.export.vassal.text import distinct, inert
from hexwright.editor.export.vassal.tree import add
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.command.points.system import CommandPoints
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.features import has_squads

_USUAL_MOST, _BONUS, _MOST, _SQUAD_MOST, _FEW = 6, 2, 10, 10, 3


class Roll(NamedTuple):
    """A button for each count. More dice than that are two rolls."""

    name: str
    faces: tuple[str, ...]
    counts: tuple[int, ...]


def _up_to(most: int) -> tuple[int, ...]:
    return tuple(range(1, min(most, _MOST) + 1))


def _numbered(setup: Setup) -> Iterator[tuple[int, int]]:
    """Each roll of numbered dice, as their faces and how many they are."""
    rules, groups = setup.rules, setup.scenario.reinforcements
    most = max(
        _SQUAD_MOST * has_squads(rules),
        _FEW * isinstance(setup.command, CommandPoints),
        _FEW * bool(re.search(r"\b(roll|sixes) *\(", repr(rules))),
        *(group.dice or _FEW for group in groups if group.arrives == "roll"),
        *(1 for group in groups if group.arrives == "paradrop"),
    )
    yield from ((6, count) for count in _up_to(most))
    yield from ((table.die, table.dice) for table in rules.tables.values())
    yield from ((each.board_die, 1) for _, each in usage.factions_of(setup) if each.arrives == "drop")


def _rolls(setup: Setup) -> list[Roll]:
    rules, strongest = setup.rules, {"": 0}
    for _, troops in usage.troops_in(setup):
        kind = unit_type_of(rules, troops)
        key = kind.die if kind.die in rules.dice else ""
        strongest[key] = max(strongest.get(key, 0), *kind.dice, 0)
    found = []
    for key, die in {"": None, **rules.dice}.items():
        most = max(_USUAL_MOST, strongest[key] + _BONUS) if key in strongest else _FEW
        if not (die and die.bag):
            found.append(Roll(die.name if die else "Battle dice", rules.faces_of(key), _up_to(most)))
    numbered = sorted(set(_numbered(setup)))
    for size in dict.fromkeys(size for size, _ in numbered):
        counts = tuple(count for each, count in numbered if each == size)
        found.append(Roll(f"d{size}", tuple(str(n + 1) for n in range(size)), counts))
    for table, key in sorted(key for key in usage.used(setup) if key[0] in ("terrain", "obstacles", "paths")):
        ground = getattr(rules, table).get(key)
        if ground and ground.hazard and len(set(ground.hazard.dice)) > 1:
            found.append(Roll(f"{ground.name} strength", tuple(map(str, ground.hazard.dice)), (1,)))
    return [roll for roll in found if roll.faces]


def add_dice(root: Element, setup: Setup, images: Images) -> None:
    rules, rolls = setup.rules, _rolls(setup)
    for roll, title in zip(rolls, distinct(inert(roll.name) for roll in rolls), strict=True):
        pictures = [picture_of(rules, face) for face in roll.faces]
        icons = [images.drawn("die", square(18), 1.8, paint_die, each) for each in pictures]
        for count in roll.counts:
            name = f"{title} ×{count}"
            results = ", ".join(f"$result{n + 1}$" for n in range(count))
            button = add(
                root,
                "~SpecialDiceButton",
                name=name,
                text=name if count == roll.counts[0] else f"×{count}",
                resultChatter=True,
                format=f"$PlayerSide$ rolls {name}: {results}",
                resultWindow=True,
                resultButton=False,
                windowTitleResultFormat="$name$",
                windowX=count * icons[0].width,
                windowY=icons[0].height,
            )
            for _ in range(count):
                die = add(button, "~SpecialDie", name=title, format="$result$")
                for picture, image in zip(pictures, icons, strict=True):
                    add(die, "~SpecialDieFace", text=inert(picture.name), value=0, icon=image.name)
