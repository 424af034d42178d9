"""A game's present position as a scenario, so that whatever draws a scenario draws a game."""

from dataclasses import replace
from typing import Any

from hexwright.engine.core.game import Game
from hexwright.engine.core.objectives import medals_now
from hexwright.engine.core.pieces import Piece
from hexwright.schema.base.records import Record, fields_of
from hexwright.schema.edits.terrain import paint
from hexwright.schema.model.scenario import Obstacle, Scenario, Troops, Unit


def snapshot(game: Game, viewer: str | None = None) -> Scenario:
    """Units where they stand and as they now are, the ground, and who controls each objective.

    For a `viewer`, a player's id, each concealed enemy is a marker of the type `CONCEALED`.
    """
    scenario = game.setup.scenario
    units = tuple(
        Unit(
            **_values(game.combat.troops(piece) if piece.number >= 0 else _marker(piece)),
            at=game.grid.hexes[piece.hex],
            side=game.setup.sides[piece.side].id,
        )
        for piece in shown(game, viewer)
    )
    scenario = replace(scenario, units=units, medals=medals_now(game))
    first = game.setup.ground.tiles
    for number, tile in game.ground.tiles.items() if game.ground is not game.setup.ground else ():
        if tile is not first[number]:
            scenario = _with_ground(game, scenario, number)
    return scenario


def shown(game: Game, viewer: str | None = None) -> list[Piece]:
    """The units of a snapshot, in its order. A marker's number is -1."""
    if viewer is None:
        return [piece for piece in game.pieces if piece.status == "on-map"]
    view = game.view(viewer)
    known = [piece for piece in view.pieces if piece.status == "on-map"]
    return known + [piece for piece in view.enemies if piece.hidden]


def _marker(piece: Piece) -> Troops:
    return replace(piece.troops, figures=1, squad=replace(piece.troops.squad, stance=piece.stance))


def _values(troops: Record) -> dict[str, Any]:
    names = (field.name for field in fields_of(type(troops)).values())
    return {name: getattr(troops, name) for name in names if name not in ("at", "side")}


def _with_ground(game: Game, scenario: Scenario, number: int) -> Scenario:
    place, tile = game.grid.hexes[number], game.ground.tiles[number]
    obstacles = [obstacle for obstacle in scenario.obstacles if obstacle.at != place]
    for layer in tile.layers:
        if layer.table == "obstacles":
            owner = game.setup.sides[layer.owner].id if layer.owner >= 0 else ""
            ends = next((o.ends for o in scenario.obstacles if (o.at, o.type) == (place, layer.id)), ())
            obstacles.append(Obstacle(type=layer.id, at=place, side=owner, ends=ends))
    scenario = replace(scenario, obstacles=tuple(obstacles))
    if tile.terrain == scenario.terrain_at(place):
        return scenario
    return paint(scenario, game.setup.rules, [place], tile.terrain)
