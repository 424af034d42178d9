"""Checks the medals and zones, and that each medal can be reached."""

from collections.abc import Iterator

from hexwright.engine.base.words import counted
from hexwright.engine.board.travel import connected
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
    territory = [_reachable(setup, side) for side in (0, 1)] if scenario.medals else []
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
        else:
            for side, reach in zip(setup.sides, territory, strict=True):
                within_reach = (setup.grid.mask(medal.at) & reach).bit_count()
                if medal.side in ("", side.id) and reach and within_reach < needed:
                    message = (
                        f"{name} cannot be reached by any {side.title} unit: impassable ground is in the way."
                    )
                    yield Problem("warning", "medal-out-of-reach", message, path, medal.at[0])


def _reachable(setup: Setup, side: int) -> int:
    """Every hex that some unit of a side could get to."""
    entries = {number: column for column in setup.arrivals.columns for number in column.pieces}
    starts: dict[str, int] = {}
    fixed = 0
    for piece in (piece for piece in setup.pieces if piece.side == side):
        unit_class = piece.kind.unit_class
        if piece.number in entries:
            start = entries[piece.number].entry & setup.ground.passability[unit_class].passable
        elif piece.kind.move == 0 or unit_class in setup.ground.tiles[piece.hex].fixes:
            fixed |= 1 << piece.hex
            continue
        else:
            start = 1 << piece.hex
        starts[unit_class] = starts.get(unit_class, 0) | start
    for unit_class, start in starts.items():
        fixed |= connected(setup.ground, unit_class, start)
    return fixed
