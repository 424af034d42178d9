"""Who controls each objective, under rules in which they change hands."""

from dataclasses import replace
from typing import TYPE_CHECKING

from hexwright.engine.board.tiles import NOBODY
from hexwright.schema.model.scenario import Medal

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game

OWNERS = "control.owners"
"""The key in `game.state` of each objective's side."""


def medals_now(game: "Game") -> tuple[Medal, ...]:
    """The scenario's objectives, each with the side that now controls it."""
    medals, sides = game.setup.scenario.medals, game.setup.sides
    if OWNERS not in game.state:
        return medals
    owners = ("" if side == NOBODY else sides[side].id for side in game.state[OWNERS])
    return tuple(
        medal if medal.control.owner == owner else replace(medal, control=replace(medal.control, owner=owner))
        for medal, owner in zip(medals, owners, strict=True)
    )
