"""The engine's answers about the map, as marks. These run off the window's thread."""

from typing import TYPE_CHECKING

from hexwright.editor.art.marks import AMBER, GREEN, RED, Arrow, Chip, Glow, Mark, Tint
from hexwright.editor.art.palette import livery
from hexwright.engine.base.words import counted
from hexwright.schema.base.hexes import Hex

if TYPE_CHECKING:
    from hexwright.engine.authoring.survey import Survey

_DICE_FOR_DEEPEST_TINT = 9


def reach_of(survey: "Survey", origin: Hex) -> list[Mark]:
    if not survey.has_unit(origin):
        return []
    reach = {place: battles for place, battles in survey.reach(origin).items() if place != origin}
    return [
        Tint(frozenset(place for place, battles in reach.items() if battles), GREEN, 0.5),
        Tint(frozenset(place for place, battles in reach.items() if not battles), AMBER, 0.5),
        Glow(origin) if reach else Chip(origin, "Cannot move"),
    ]


def firepower(survey: "Survey") -> list[Mark]:
    """Each side's dice in its own colour and at its own end of the hex. The more dice, the redder the hex."""
    scenario = survey.setup.scenario
    marks: list[Mark] = []
    most: dict[Hex, int] = {}
    for side in scenario.sides[:2]:
        colour = livery(scenario, side.id).colour
        for place, dice in survey.firepower(side.id).items():
            marks.append(Chip(place, str(dice), colour, side.seat))
            most[place] = max(most.get(place, 0), min(dice, _DICE_FOR_DEEPEST_TINT))
    for dice in set(most.values()):
        hexes = frozenset(place for place in most if most[place] == dice)
        marks.append(Tint(hexes, RED, 0.45 * dice / _DICE_FOR_DEEPEST_TINT))
    return marks


def turns_to_medals(survey: "Survey") -> list[Mark]:
    """On each medal, the turns for each side that can win it, with an arrow from its quickest unit."""
    scenario = survey.setup.scenario
    marks: list[Mark] = []
    for medal in scenario.medals:
        hexes = list(filter(scenario.on_map, medal.at))
        for side in scenario.sides[:2] if hexes else ():
            if medal.side not in ("", side.id):
                continue
            colour, turns = livery(scenario, side.id).colour, survey.turns_to(medal, side.id)
            if not turns:
                marks.append(Chip(hexes[0], "Out of reach", RED, side.seat))
                continue
            start = min(turns, key=lambda place: (turns[place], min(map(place.distance, hexes))))
            end = min(hexes, key=start.distance)
            marks.append(
                Chip(end, counted(turns[start], "turn") if turns[start] else "Held", colour, side.seat)
            )
            marks.append(Arrow(start, end, colour, dashed=True))
    return marks
