"""Checks the medals and zones."""

from collections.abc import Iterator

from hexwright.engine.base.words import counted
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.references import repeated
from hexwright.schema.base.hexes import labels
from hexwright.schema.base.problems import Fix, Problem, quoted


def problems(setup: Setup) -> Iterator[Problem]:
    scenario = setup.scenario
    yield from _medals(setup)
    yield from repeated([zone.id for zone in scenario.zones], "zone", "zones")
    for number, zone in enumerate(scenario.zones):
        path = ("zones", number, "hexes")
        if not zone.hexes:
            yield Problem("warning", "empty-zone", f"The zone {quoted(zone.title)} has no hexes.", path)
        elif outside := [place for place in zone.hexes if not scenario.on_map(place)]:
            message = f"The zone {quoted(zone.title)} is off the map at {labels(outside[:5])}."
            yield Problem("warning", "off-map", message, path, outside[0])


def _medals(setup: Setup) -> Iterator[Problem]:
    scenario = setup.scenario
    for number, medal in enumerate(scenario.medals):
        path, remove = ("medals", number, "at"), Fix("Remove the medal", ("medals", number))
        if not medal.at:
            continue
        name = f"The medal at {labels(medal.at[:3])}"
        needed = 1 if medal.kind in ("majority", "exit") else medal.hold
        if outside := [place for place in medal.at if not scenario.on_map(place)]:
            message = f"{name} is off the map{f' at {labels(outside[:5])}' * (len(medal.at) > 1)}."
            yield Problem("warning", "off-map", message, path, outside[0], fix=remove)
        elif needed > len(medal.at):
            message = f"{name} needs {counted(needed, 'hex')} held, and has only {len(medal.at)}."
            path = ("medals", number, "hold")
            fix = Fix(f"Make it {len(medal.at)}", path, len(medal.at))
            yield Problem("warning", "medal-out-of-reach", message, path, medal.at[0], fix=fix)
