"""Which pieces start on the map, which wait beside it, and which can be had without limit."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from hexwright.editor.export.publish import usage
from hexwright.editor.export.vassal.pieces import Pieces
from hexwright.editor.export.vassal.traits import Piece
from hexwright.editor.export.vassal.units import Units
from hexwright.engine.text.describe import describe_group
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.effects import Counter
from hexwright.schema.model.scenario import Obstacle, Troops, recruit_of

_MOST_VALUES = 100


class Waiting(NamedTuple):
    title: str
    note: str
    side: str
    pieces: list[Piece]


def on_the_map(pieces: Pieces) -> Iterator[tuple[Hex, Piece]]:
    scenario, game, maker = pieces.subject.scenario, pieces.game, Units(pieces)
    yield from pieces.obstacles([each for each in scenario.obstacles if scenario.on_map(each.at)])
    units = [unit for unit in scenario.units if scenario.on_map(unit.at)]
    concealed = [maker.is_concealed(unit, unit.side) for unit in units]
    covered = {(unit.at, unit.side) for unit, hide in zip(units, concealed, strict=True) if hide}
    for unit, hide in zip(units, concealed, strict=True):
        # Whoever rides in a concealed transport would give away what it is.
        yield (
            unit.at,
            maker.piece(unit, unit.side, hide or (unit.squad.aboard and (unit.at, unit.side) in covered)),
        )
    medals = [replace(each, at=tuple(filter(scenario.on_map, each.at))) for each in scenario.medals]
    yield from pieces.medals(medals)
    for side, place, name in game.command.markers(game):
        if scenario.on_map(at := game.grid.hexes[place]):
            yield at, pieces.general(name, game.setup.sides[side].id)


def _tally(pieces: Pieces, counter: Counter, secret_of: int | None = None) -> Piece:
    lowest = max(min(counter.lowest, counter.start), counter.start - _MOST_VALUES // 2)
    values = range(lowest, min(max(counter.highest, counter.start) + 1, lowest + _MOST_VALUES))
    labels = dict(enumerate(counter.labels, counter.lowest))
    return pieces.tally(
        counter.name, [labels.get(n, str(n)) for n in values], counter.start - lowest, secret_of
    )


def beside_the_map(pieces: Pieces, event_seats: list[str]) -> Iterator[Waiting]:
    subject, maker = pieces.subject, Units(pieces)
    scenario, rules = subject.scenario, subject.rules

    def unit(troops: Troops, side: str, division: str = "") -> Piece:
        troops = replace(troops, squad=replace(troops.squad, division=troops.squad.division or division))
        return maker.piece(troops, side, maker.is_concealed(troops, side))

    for group in sorted(scenario.reinforcements, key=lambda group: (group.arrives != "deploy", group.turn)):
        units = [unit(troops, group.side, group.staging.division) for troops in group.units]
        title = f"{subject.side_name(group.side)}: {group.title}"
        yield Waiting(title, f"{describe_group(scenario, group)}.", group.side, units)
    for number, side in enumerate(subject.setup.sides):
        badges = [
            pieces.token(rules.badges[token.badge].name, subject.icon("badges", token.badge))
            for token in scenario.tokens
            if token.side == side.id and token.badge in rules.badges
            for _ in range(token.count)
        ]
        yield Waiting(f"{side.title}: badges", "Give each to a unit once all are deployed.", side.id, badges)
        secret = (each for each in rules.counters.values() if (each.per, each.seen_by) == ("side", "owner"))
        yield Waiting(
            f"{side.title}: secret counters", "", side.id, [_tally(pieces, c, number) for c in secret]
        )
    strays = [unit(each, each.side) for each in scenario.units if not scenario.on_map(each.at)]
    yield Waiting("Set up off the map", "", "", strays)
    scores = [_tally(pieces, Counter(name=seat)) for seat in event_seats]
    yield Waiting("Points of each seat", "", "", scores)


def spares(pieces: Pieces, event_seats: list[str]) -> Iterator[tuple[str, Piece]]:
    """Each with its entry in the list."""
    subject, maker = pieces.subject, Units(pieces)
    setup, rules = subject.setup, subject.rules
    kinds = [(side, Troops(type=each.type, badge=each.badge)) for side, each in usage.troops_in(setup)]
    recruits = [recruit_of(effect) for effect in usage.effects_of(rules) if effect.recruit]
    kinds += [(side.id, troops) for side in setup.sides for troops in recruits]
    for side in setup.sides:
        own = [
            troops
            for owner, troops in dict.fromkeys(kinds)
            if owner == side.id and troops.type in rules.units
        ]
        own += [
            each
            for each in dict.fromkeys(usage.recruits_of(subject.scenario, rules, side.id))
            if each not in own
        ]
        for owner, faction in usage.factions_of(setup):
            own += [Troops(type=faction.unit, name=seat) for seat in event_seats if owner == side.id]
        for piece in (maker.piece(troops, side.id) for troops in own):
            yield f"{side.title}: {piece.name}", piece
    used, added = usage.used(setup), usage.added_in_play(setup)
    for name in (name for name in rules.obstacles if ("obstacles", name) in used):
        facing = {
            side: piece
            for side in setup.sides
            for _, piece in pieces.obstacles([Obstacle(at=Hex(-1, -1), type=name, side=side.id)])
        }
        if len({piece.image for piece in facing.values()}) > 1:
            yield from ((f"{piece.name} ({side.title})", piece) for side, piece in facing.items())
        else:
            yield rules.obstacles[name].name, facing[setup.sides[0]]
    loose = [pieces.tile(name) for name in rules.terrain if ("terrain", name) in added]
    for table in ("badges", "figures"):
        named = ((name, kind) for name, kind in getattr(rules, table).items() if (table, name) in used)
        loose += (pieces.token(kind.name, subject.icon(table, name)) for name, kind in named)
    loose += (
        _tally(pieces, each)
        for each in rules.counters.values()
        if each.per in ("unit", "hex") and each.seen_by != "owner"
    )
    yield from ((piece.name, piece) for piece in loose)
    for number, side in enumerate(setup.sides):
        markers = [
            pieces.marker(key, number) for key, kind in rules.markers.items() if kind.seen_by != "nobody"
        ]
        secret = (
            each
            for each in rules.counters.values()
            if each.per in ("unit", "hex") and each.seen_by == "owner"
        )
        markers += (_tally(pieces, each, number) for each in secret)
        yield from ((f"{piece.name} ({side.title})", piece) for piece in markers)
