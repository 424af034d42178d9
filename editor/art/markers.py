"""Sprites for what can cover many hexes: medals and zones."""

from collections.abc import Iterable
from functools import lru_cache
from typing import cast

from hexwright.editor.art import geometry, medals
from hexwright.editor.art.palette import zone_colour
from hexwright.editor.art.sprites import Box, Depth, Sprite, Stacks, add_sprite
from hexwright.schema.base.hexes import Hex, middle_of
from hexwright.schema.model.scenario import Medal, Scenario, Zone
from hexwright.schema.model.squads import Control

_FLAG_BOX = Box(-54, -66, 72, 60)


def medal_stacks(
    scenario: Scenario, placed: Iterable[tuple[Medal, set[Hex]]], captured: bool = False
) -> Stacks:
    """Each medal comes with those of its hexes that are to be drawn. One that is `captured` is a flag."""
    stacks: Stacks = {}
    for medal, group in placed:
        ribbon, is_flag = medals.ribbon_of(scenario, medal.side), captured or medal.control != Control()
        for place in _middle_hexes(group):
            index = sum(sprite.depth == Depth.MEDAL for sprite in stacks.get(place, ()))
            sprite = Sprite(Depth.MEDAL, medals.paint_placed, (medal.kind, ribbon, medal.worth, index))
            if is_flag:
                sprite = Sprite(
                    Depth.MEDAL,
                    medals.paint_objective_flag,
                    (*medals.flag_of(scenario, medal), index),
                    _FLAG_BOX,
                )
            add_sprite(stacks, place, sprite)
        if len(group) > 1 or is_flag:
            for place, outside in geometry.outer_sides(group).items():
                rim = Sprite(Depth.MEDAL_GROUP, medals.paint_group, (outside,))
                if is_flag:
                    rim = rim._replace(
                        art=medals.paint_objective_rim, details=(outside, medals.flag_of(scenario, medal)[0])
                    )
                add_sprite(stacks, place, rim)
    return stacks


def zone_stacks(placed: Iterable[tuple[Zone, set[Hex]]]) -> Stacks:
    """Each zone comes with those of its hexes that are to be drawn."""
    stacks: Stacks = {}
    for zone, group in placed:
        for place, outside in geometry.outer_sides(group).items():
            add_sprite(stacks, place, zone_sprite(zone.kind, outside))
        if group and zone.kind == "board":
            number = Sprite(Depth.ZONE, medals.paint_board_number, (zone_colour(zone.kind), zone.number))
            add_sprite(stacks, middle_of(group), number)
    return stacks


def name_hex(group: set[Hex]) -> Hex:
    """Where a zone has its name: in the middle of its top row."""
    first_row = min(group).row
    top = sorted(place for place in group if place.row == first_row)
    return top[(len(top) - 1) // 2]


def medal_box(sprite: Sprite) -> Box:
    """What a medal or a flag covers."""
    index = cast("int", sprite.details[-1])
    if sprite.art is medals.paint_objective_flag:
        x, y = medals.FLAG_SPOTS[index % len(medals.FLAG_SPOTS)]
        return Box(x - 17, y - 25, x + 20, y + 23)
    x, y = medals.SPOTS[index % len(medals.SPOTS)]
    return Box(x - 11, y - 19, x + 11, y + 17)


@lru_cache(maxsize=512)
def zone_sprite(kind: str, outside: int) -> Sprite:
    return Sprite(Depth.ZONE, medals.paint_zone, (zone_colour(kind), kind, outside))


def _middle_hexes(group: set[Hex]) -> list[Hex]:
    """The middle hex of each unbroken part of a group."""
    return [middle_of(part) for part in geometry.unbroken_parts(group)]
