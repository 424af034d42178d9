"""Small moves of an objective or a unit on the map, for tuning to try."""

from collections.abc import Iterable
from dataclasses import replace

from hexwright.engine.board.grid import members
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.scenario import Scenario

_STEP = 2
_FURTHEST = 4
"""From where the designer put an objective."""


def _gap(place: Hex, others: Iterable[Hex]) -> int:
    return min(map(place.distance, others), default=0)


def _start_of(setup: Setup, side: int) -> list[Hex]:
    """Its units' hexes or, with none on the map, its own edge."""
    own = [unit.at for unit in setup.scenario.units if unit.side == setup.sides[side].id]
    return own or setup.grid.places(setup.own_edges[side])


def objective_moved(number: int, origin: Hex, side: int, nearer: bool, scenario: Scenario) -> Scenario:
    """Nearer to a side or further from it, on to the same kind of ground: a bridge's medal stays on a bridge."""
    setup, medal = assemble(scenario), scenario.medals[number]
    grid, tiles, start = setup.grid, setup.ground.tiles, _start_of(setup, side)
    taken = {unit.at for unit in scenario.units} - set(medal.at)
    taken |= {place for other in scenario.medals if other is not medal for place in other.at}
    old = [grid.number(place) for place in medal.at]

    def fits(was: int, now: int, steps: int) -> bool:
        if now not in grid.hexes or grid.hexes[now] in taken or grid.distance[was][now] != steps:
            return False
        return tiles[now].layers == tiles[was].layers

    def gain(hexes: tuple[Hex, ...]) -> int:
        closer = min(_gap(place, start) for place in medal.at) - min(_gap(place, start) for place in hexes)
        return closer if nearer else -closer

    shifts = [
        tuple(grid.hexes[was + to - old[0]] for was in old)
        for to in sorted(members(grid.within[_STEP][old[0]]), key=grid.distance[old[0]].__getitem__)
        if all(fits(was, was + to - old[0], grid.distance[old[0]][to]) for was in old)
    ]
    best = max(
        (hexes for hexes in shifts if hexes[0].distance(origin) <= _FURTHEST),
        key=lambda h: gain(h) > 0,
        default=medal.at,
    )
    if gain(best) <= 0:
        return scenario
    return replace(
        scenario, medals=(*scenario.medals[:number], replace(medal, at=best), *scenario.medals[number + 1 :])
    )


def unit_moved(side: int, foremost: bool, forward: bool, scenario: Scenario) -> Scenario:
    """A side's foremost or rearmost unit, towards the objectives or else the enemy, or away from them.

    A unit stays if it has a name, is dug in, shares its hex or is on an objective. None moves into contact.
    """
    setup = assemble(scenario)
    game, grid, id_ = Game(setup, started=False), setup.grid, setup.sides[side].id
    prizes = [place for medal in scenario.medals for place in medal.at]
    goals = [p for medal in scenario.medals if medal.side in ("", id_) for p in medal.at]
    goals = goals or _start_of(setup, 1 - side)
    fixed = {*prizes, *(each.at for each in scenario.obstacles)}
    free = [
        n
        for n, unit in enumerate(scenario.units)
        if unit.side == id_
        and not unit.name
        and unit.at not in fixed
        and len(game.at[grid.number(unit.at)]) == 1
    ]
    barred = (
        game.occupied[side]
        | grid.spread(game.occupied[1 - side])
        | game.occupied[1 - side]
        | grid.mask(fixed)
    )
    for number in sorted(free, key=lambda n: _gap(scenario.units[n].at, goals), reverse=not foremost):
        unit, piece = scenario.units[number], setup.pieces[number]
        room, reached = game.combat.room_for(game, piece) & ~barred, 1 << piece.hex
        for _ in range(_STEP):
            reached |= grid.spread(reached) & room
        spots = sorted(grid.places(reached), key=unit.at.distance)
        best = (min if forward else max)(spots, key=lambda place: _gap(place, goals))
        if best != unit.at:
            units = (*scenario.units[:number], replace(unit, at=best), *scenario.units[number + 1 :])
            return replace(scenario, units=units)
    return scenario
