"""Colours: the four faces of the board, and each side's pieces."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtGui import QColor

from hexwright.editor.art.nations import NATIONS
from hexwright.schema.model.nations import nation_code
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario


@dataclass(frozen=True, eq=False)
class Palette:
    """There is one for each face, so it is compared by identity, which keeps sprites quick to look up."""

    ground: str = "#b3c476"
    tuft: str = "#8ba455"
    sand: str = "#ecdba8"
    earth: str = "#a88a5c"
    rock: str = "#9c9486"
    hill: str = "#cdbd78"
    woodland: str = "#6f9148"
    leaves: tuple[str, ...] = ("#3f7a3a", "#4c8a3c", "#356c3c", "#5c9140")
    crops: tuple[str, ...] = ("#dcc66e", "#9dbb5c", "#c3cd74", "#b99a62")
    paving: str = "#cfc3a5"
    wall: str = "#f3ead2"
    roofs: tuple[str, ...] = ("#b9523a", "#c96b42", "#a44936", "#69737f")
    road: str = "#e6d6ab"
    shallows: str = "#8fd0d0"
    water: str = "#5aa9cc"
    deep: str = "#3f86b5"
    snowy: bool = False
    arid: bool = False
    is_map: bool = False


PALETTES = {
    "countryside": Palette(),
    "beach": Palette(ground="#b7c680", tuft="#90a660"),
    "winter": Palette(
        ground="#e9eff2",
        tuft="#bccbd6",
        sand="#d9d6c8",
        earth="#94897c",
        rock="#8e96a0",
        hill="#f4f7fa",
        woodland="#c3d3d6",
        leaves=("#2f5a4c", "#3a6856", "#2a4f48", "#456f5c"),
        crops=("#dfe6ea", "#f3f6f8", "#d6dad6", "#cfd8df"),
        paving="#c9ccce",
        wall="#cdb99b",
        roofs=("#f7fafc", "#edf2f7"),
        road="#c2b8a8",
        shallows="#b9dbe6",
        water="#6f9fbd",
        deep="#4c7ba0",
        snowy=True,
    ),
    "desert": Palette(
        ground="#e6c98e",
        tuft="#c7a468",
        sand="#f3e2b4",
        earth="#b1814e",
        rock="#b08d6a",
        hill="#dfae70",
        woodland="#c2b574",
        leaves=("#6b8740", "#7b9244", "#5b7a3e", "#8a984a"),
        crops=("#d8bd72", "#b4b466", "#cdb06c", "#c29c60"),
        paving="#d3b27e",
        wall="#e9d5ae",
        roofs=("#fbf3dd", "#f3e4c2"),
        road="#f5e7c4",
        shallows="#8fd8cc",
        water="#4fb0c4",
        deep="#338cb0",
        arid=True,
    ),
}
_MAP = Palette(
    ground="#f7f3e3",
    tuft="#b9b58f",
    sand="#f6e6b4",
    earth="#96602e",
    hill="#efdcb6",
    road="#f2b866",
    shallows="#4f93c2",
    water="#b5dbee",
    deep="#8fc8f0",
    is_map=True,
)
_MAPS = {
    "winter": replace(_MAP, ground="#f6f8fa", snowy=True),
    "desert": replace(_MAP, ground="#f8ecd0", sand="#f0d99c", hill="#e9cf9f"),
}


def palette_of(rules: Rules, face: str) -> Palette:
    return _MAPS.get(face, _MAP) if rules.art.style == "map" else PALETTES[face]


_ZONES = {
    "deployment": "#1c6fd1",
    "entry": "#11835a",
    "exit": "#c2410c",
    "drop": "#7e3fc2",
    "general": "#94640a",
    "board": "#3b2f63",
}


def zone_colour(kind: str) -> str:
    return _ZONES.get(kind, "#4a4036")


def colour_or(wanted: str, default: str) -> str:
    """A colour that a designer typed, as `#rrggbb`, or the default if it is no colour."""
    colour = QColor(wanted.replace(" ", ""))
    return colour.name() if colour.isValid() else default


class Livery(NamedTuple):
    """How a side's pieces look. The seat gives their shape and the way they face."""

    colour: str
    seat: str
    """`top`, `bottom`, or nothing for a side that the scenario lacks."""


_OLIVE, _BLUE_GREY, _STRAY = "#4d5f26", "#9db1c7", "#a0508c"


def livery(scenario: Scenario, side_id: str, country: str = "") -> Livery:
    """`country` is that of a unit whose nation is not its side's."""
    side = scenario.side(side_id)
    if side is None:
        return Livery(_STRAY, "")
    # The Allies keep their dark colour at either edge, and then the other side must not have it too.
    ids = {other.id for other in scenario.sides}
    without_allies = side.id != "axis" if "axis" in ids else side.seat == "bottom"
    green = side.id == "allies" if "allies" in ids else without_allies
    nation = NATIONS.get(nation_code(country)) or NATIONS.get(nation_code(side.country))
    dark, light = (nation.dark, nation.light) if nation else (_OLIVE, _BLUE_GREY)
    return Livery(colour_or(side.colour, dark if green else light), side.seat)
