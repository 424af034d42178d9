"""Heat maps, as marks that the canvas and the page both draw."""

from collections import Counter
from collections.abc import Collection, Mapping

from hexwright.editor.art import ink
from hexwright.editor.art.marks import Chip, HexMark, Tint
from hexwright.engine.analysis.figures import Figures
from hexwright.engine.analysis.playtests import PeoplesHeat
from hexwright.engine.analysis.tally import Heat
from hexwright.schema.base.hexes import Hex

HEATS: dict[Heat, tuple[str, str]] = {
    "go": ("Where units go", "times that a unit moves into the hex"),
    "fire": ("Where units fire from", "attacks made from the hex"),
    "die": ("Where units die", "units eliminated in the hex"),
}
RAMP = ("#ffe66b", "#fdb63e", "#f57c2b", "#dc3f2c", "#a5143f", "#5d0a4c")
"""From seldom to often. It grows darker all the way, so it reads without colour too."""

_FAINTEST = 0.03
"""Hexes with less than this share of the hottest's heat are left clear."""
_NUMBERED = 10


def heat_of(figures: Figures | PeoplesHeat, kind: Heat, side: int | None = None) -> Mapping[Hex, float]:
    """Times in a game, for one side or for both."""
    total: Counter[Hex] = Counter()
    for each in (0, 1) if side is None else (side,):
        total.update(figures.heat[kind, each])
    return total


def amount(times: float) -> str:
    return f"{times:.2f}" if times < 1 else f"{times:.1f}"


def heat_marks(heat: Mapping[Hex, float], occupied: Collection[Hex] = (), most: float = 0) -> list[HexMark]:
    """The hottest few hexes also get their figure, below any unit that is drawn there.

    Maps that are seen side by side give the same `most`, the heat that gets the darkest colour.
    """
    most = most or max(heat.values(), default=0)
    levels = {
        place: min(len(RAMP) - 1, int(len(RAMP) * times / most))
        for place, times in heat.items()
        if times > _FAINTEST * most
    }
    marks: list[HexMark] = [
        Tint(frozenset(place for place in levels if levels[place] == level), colour, 0.34 + 0.085 * level)
        for level, colour in enumerate(RAMP)
    ]
    hottest = sorted(levels, key=lambda place: (-heat[place], place))[:_NUMBERED]
    return marks + [
        Chip(
            place, amount(heat[place]), ink.shade(RAMP[-1], -0.2), "bottom" if place in occupied else "centre"
        )
        for place in hottest
    ]
