"""What a field that refers to something can be set to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeAlias

from PySide6.QtGui import QIcon

from hexwright.editor.art import icons
from hexwright.schema.catalog import library
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario


@dataclass(frozen=True)
class PickerItem:
    id: object
    title: str
    icon: Callable[[], QIcon] | None = field(default=None, compare=False)
    look: object = None
    """What the icon depends on, so that a list is drawn again only when it must be."""


Choices: TypeAlias = Callable[[str], Sequence[PickerItem] | None]
"""The choices for a schema's `x-refers`, or None if any word will do."""


def no_choices(kind: str) -> None:
    return None


def in_words(name: object) -> str:
    return str(name).replace("-", " ").replace("_", " ").capitalize()


@lru_cache(maxsize=2)
def _names(kind: str, _files: tuple[Path, ...]) -> dict[str, str]:
    """Reading the files at every keystroke would be slow."""
    return library.names(kind)


def _in_library(kind: str) -> dict[str, str]:
    return _names(kind, tuple(library.files_of(kind).values()))


def choices_in(scenario: Scenario, rules: Rules, kind: str, looks: str = "") -> Sequence[PickerItem] | None:
    """What a scenario and its rules have of a kind. `looks` is the table, such as `badges`, being edited."""
    face = scenario.board.face
    if (table := "terrain" if kind == "terrain" else f"{kind}s") in icons.GROUND_ICONS:
        types, icon = getattr(rules, table), icons.GROUND_ICONS[table]
        return [
            PickerItem(id_, each.name, partial(icon, rules, id_, face), (each.look, face))
            for id_, each in types.items()
        ]
    if kind == "badge":
        return [
            PickerItem(id_, badge.name, partial(icons.badge_icon, rules, id_), (badge.look, badge.colour))
            for id_, badge in rules.badges.items()
        ]
    named: dict[str, Callable[[], dict[str, str]]] = {
        "side": lambda: {side.id: side.title for side in scenario.sides},
        "zone": lambda: {zone.id: zone.title for zone in scenario.zones},
        "group": lambda: {group.id: group.title for group in scenario.reinforcements},
        "unit": lambda: {id_: unit.name for id_, unit in rules.units.items()},
        "card": lambda: {id_: card.name for id_, card in rules.cards.items()},
        "class": lambda: {unit.unit_class: in_words(unit.unit_class) for unit in rules.units.values()},
        "face": lambda: {symbol: in_words(symbol) for symbol in rules.die},
        "ruleset": partial(_in_library, "ruleset"),
        # The usual set is the field's blank.
        "art-set": lambda: {
            id_: name
            for id_, name in _in_library(kind).items()
            if id_ != "illustrated" or id_ == scenario.art
        },
    }
    if looks in icons.LOOKS:
        named["look"] = lambda: {look: in_words(look) for look in icons.LOOKS[looks]}
    return [PickerItem(id_, title) for id_, title in named[kind]().items()] if kind in named else None
