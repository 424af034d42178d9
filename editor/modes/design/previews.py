"""Showing what an edit will do, from the edit itself, so that the two cannot differ."""

from collections.abc import Collection, Mapping
from typing import Any

from hexwright.editor.art.marks import BLUE, RED, WHITE, Ghost, Glow, Mark, Outline, Tint
from hexwright.editor.shell.document import Selection
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits.clips import Clip
from hexwright.schema.edits.entries import TABLES, hexes_of, indices_at
from hexwright.schema.edits.motion import Motion
from hexwright.schema.edits.routes import parts_within
from hexwright.schema.model.board import VOID
from hexwright.schema.model.scenario import Scenario

MOST_GHOSTS = 250
"""Past this many hexes a preview is only an outline, which keeps up with the mouse."""

_DRAWN = ("units", "obstacles", "medals", "edges", "paths", "labels")


def _new(before: Scenario, after: Scenario, table: str) -> tuple[Any, ...]:
    old, now = getattr(before, table), getattr(after, table)
    if old is now:
        return ()
    known = set(map(id, old))
    return tuple(thing for thing in now if id(thing) not in known)


def additions(before: Scenario, after: Scenario, hexes: Collection[Hex]) -> list[Mark]:
    """What an edit puts on some hexes, and a line round them."""
    hexes = frozenset(place for place in hexes if place in before.board)
    terrain = {at: kind for at in hexes if (kind := after.terrain_at(at)) != before.terrain_at(at)}
    voided = frozenset(place for place, kind in terrain.items() if kind == VOID)
    new = {table: _new(before, after, table) for table in _DRAWN}
    # A stretch that was cut or lengthened is new too, but not the rest of its way across the map.
    new["paths"] = tuple(
        part for path in new["paths"] for part in parts_within(path, hexes.__contains__, run_out=True)
    )
    # A terrain that the edit itself brings has no look yet.
    ghost = Ghost(terrain={} if voided or after.rules != before.rules else terrain, **new)
    return [Tint(voided, "#000000", 0.5), ghost, Outline(hexes, WHITE)]


def one_of_stack(scenario: Scenario, index: int, colour: str) -> Mark:
    place = scenario.units[index].at
    return Glow(place, colour, indices_at(scenario, "units", place).index(index))


def selected(scenario: Scenario, selection: Selection, strays: Mapping[Hex, int]) -> list[Mark]:
    """The selected hexes, or those of the medal, zone or stray unit that the inspector is showing."""
    if selection.hexes:
        marks: list[Mark] = [Tint(selection.hexes, BLUE, 0.22), Outline(selection.hexes, BLUE)]
        if selection.entry and selection.entry[0] == "units":
            marks.append(one_of_stack(scenario, selection.entry[1], WHITE))
        return marks
    if selection.entry and selection.entry[0] in TABLES:
        table, index = selection.entry
        waiting = [place for place, stray in strays.items() if ("units", stray) == selection.entry]
        return [Outline(frozenset(waiting or hexes_of(getattr(scenario, table)[index])), BLUE, dashed=True)]
    return []


def removal(scenario: Scenario, hexes: Collection[Hex]) -> list[Mark]:
    hexes = frozenset(place for place in hexes if place in scenario.board)
    return [Tint(hexes, RED, 0.25), Outline(hexes, RED)]


def floating(scenario: Scenario, clip: Clip, motion: Motion) -> list[Mark]:
    """A clip where a motion would put it, with the hexes that are off the map in red."""
    if len(clip.hexes) > MOST_GHOSTS:
        return [Outline(frozenset(map(motion, clip.hexes)), WHITE, dashed=True)]
    clip = clip.after(motion)
    return [
        Ghost(terrain=clip.terrain, **{table: getattr(clip.things, table) for table in _DRAWN}),
        Tint(frozenset(place for place in clip.hexes if not scenario.on_map(place)), RED),
        Outline(clip.hexes, WHITE, dashed=True),
    ]
