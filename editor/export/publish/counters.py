"""Counters to cut out: every unit, and whatever is put on the map or taken off it in play."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QIcon, QPainter

from hexwright.editor.art import icons, ink
from hexwright.editor.export.publish import armies, cutting, usage
from hexwright.editor.export.publish.flow import joined
from hexwright.editor.export.publish.knowledge import MARKER
from hexwright.editor.export.publish.lettering import write
from hexwright.editor.export.publish.pages import MM, Page, Paper, outline
from hexwright.editor.export.publish.strips import Art, paint_icon
from hexwright.editor.export.publish.styles import CENTRE, INK, SMALL
from hexwright.editor.export.publish.subject import Subject
from hexwright.schema.model.features import has_squads
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Troops

_SHARE_OF_HEX, _SMALLEST = 0.56, 12 * MM
"""A square this much of a hex's width lies well within it."""
_SPARES = 4
"""Of an obstacle that play can add."""
_MARKERS = 6
"""Of each marker that rules put down."""
_ROLLED = 2
"""Of each vehicle and badge that an event's tables give."""
_RALLY, _LOT = "#27488f", "#e2bd5b"
_STATES = {
    "Fatigued": ("#55585b", 18),
    "Op fire": ("#d9480f", 6),
    "Pinned": ("#f5a21b", 4),
    "Disrupted": ("#c62f22", 4),
    "Light damage": ("#f5a21b", 4),
    "Heavy damage": ("#c62f22", 4),
}
"""Each marker's colour, and how many are printed."""


def loose_obstacles(rules: Rules) -> set[str]:
    """Those that can be taken off the map. They are counters, and are not printed on it."""
    cleared = {effect.remove for effect in usage.effects_of(rules)}
    abilities = (badge.abilities for badge in rules.badges.values())
    for owner in (*rules.units.values(), *rules.traits.values(), *abilities):
        cleared.update(getattr(owner, "clears", ()))
    return {
        name
        for name, kind in rules.obstacles.items()
        if name in cleared
        or any(
            (kind.cleared_by, kind.crushed_by, kind.leaves_with_unit, kind.stats.lifts, kind.stats.blown_by)
        )
    }


def _paint(icon: QIcon, name: str, note: str, ground: str | None, painter: QPainter, box: QRectF) -> None:
    side = box.width()
    ink.fill(painter, outline(box), ground)
    paint_icon(painter, icon, box.adjusted(0.16 * side, 0.05 * side, -0.16 * side, -0.27 * side))
    style = SMALL._replace(colour=INK).scaled(max(0.62, side / (29 * MM)))
    line = QRectF(
        box.left() + 0.04 * side, box.top() + (0.735 if note else 0.78) * side, 0.92 * side, 0.12 * side
    )
    write(painter, name, style._replace(bold=True), line, CENTRE)
    write(painter, note, style.scaled(0.9), line.translated(0, 0.115 * side), CENTRE)


def _ground(subject: Subject, side_id: str) -> str | None:
    return None if subject.options.save_ink else ink.mix(subject.colour(side_id), ink.WHITE, 0.8)


def _badge(subject: Subject, badge: str, ground: str | None) -> Art:
    return partial(_paint, subject.icon("badges", badge), subject.rules.badges[badge].name, "", ground)


def _of_side(subject: Subject, side_id: str) -> Iterator[Art]:
    scenario, rules = subject.scenario, subject.rules
    ground = _ground(subject, side_id)
    units = armies.units_of(scenario, side_id)
    units += [(troops, "Bought by card") for troops in usage.recruits_of(scenario, rules, side_id)]
    for troops, origin in units:
        name = troops.name or subject.unit_name(troops)
        yield partial(_paint, subject.unit_icon(troops, side_id), name, origin, ground)
    number = subject.setup.side_numbers.get(side_id)
    tokens = [t for t in scenario.tokens if t.side == side_id]
    hidden = sum(p.hidden and p.side == number and p.troops.type != MARKER.type for p in subject.setup.pieces)
    for token in (token for token in tokens if token.badge in rules.badges):
        hidden += token.count * rules.badges[token.badge].abilities.conceals
        yield from [_badge(subject, token.badge, ground)] * token.count
    marker = partial(_paint, subject.unit_icon(MARKER, side_id), subject.unit_name(MARKER), "", ground)
    yield from [marker] * hidden
    for zone in (zone for zone in scenario.zones if zone.kind == "general" and zone.side == side_id):
        yield partial(_paint, icons.zone_icon(zone.kind), zone.title, "General", ground)


def _of_event(subject: Subject) -> Iterator[Art]:
    """A squad for each seat, what else can be rolled, rally points, and lots to draw the order with."""
    if not (event := usage.event_of(subject.truth)):
        return
    rules, seats = subject.rules, [f"Seat {number + 1}" for number in range(event.settings.seats)]
    for side, faction in usage.factions_of(subject.truth):
        ground, gifts = _ground(subject, side), usage.gifts_of(rules, faction)
        squad = subject.unit_icon(Troops(type=faction.unit), side)
        yield from (partial(_paint, squad, seat, faction.name, ground) for seat in seats)
        for name in dict.fromkeys(gift.unit for gift in gifts if gift.unit in rules.units):
            icon = subject.unit_icon(Troops(type=name), side)
            yield from [partial(_paint, icon, rules.units[name].name, "", ground)] * _ROLLED
        for name in dict.fromkeys(gift.badge for gift in gifts if gift.badge in rules.badges):
            yield from [_badge(subject, name, ground)] * _ROLLED
    disc = partial(_paint_disc, subject.options.save_ink)
    yield from [partial(disc, "Rally point", _RALLY)] * usage.rally_points(event)
    yield from (partial(disc, f"{seat} goes", _LOT) for seat in seats)


def _markers(subject: Subject) -> Iterator[Art]:
    scenario, rules = subject.scenario, subject.rules
    for medal in (medal for medal in scenario.medals if medal.kind != "exit"):
        icon = subject.medal_icon(medal)
        where = medal.at[0].label if medal.at else ""
        yield partial(_paint, icon, medal.name or "Objective", where, None)
    loose = loose_obstacles(rules)
    for obstacle in (obstacle for obstacle in scenario.obstacles if obstacle.type in loose):
        icon, name = subject.icon("obstacles", obstacle.type), rules.obstacles[obstacle.type].name
        yield partial(_paint, icon, name, obstacle.at.label, None)
    for table, name in sorted(usage.added_in_play(subject.setup)):
        spare = partial(_paint, subject.icon(table, name), getattr(rules, table)[name].name, "", None)
        yield from [spare] * _SPARES
    for name, marker in rules.markers.items():
        if marker.seen_by != "nobody":
            yield from [partial(_paint, subject.icon("markers", name), marker.name, "", None)] * _MARKERS


def _paint_disc(save_ink: bool, name: str, colour: str, painter: QPainter, box: QRectF) -> None:
    side = box.width()
    ink.fill(painter, ink.oval(box.center(), 0.43 * side), None if save_ink else colour, colour, 0.04 * side)
    style = SMALL._replace(colour=INK if save_ink else ink.legible_on(colour), bold=True)
    inside = box.adjusted(0.12 * side, 0, -0.12 * side, 0)
    write(painter, name, style.scaled(side / (19 * MM)), inside, CENTRE, 2)


def _states(subject: Subject) -> Iterator[Art]:
    """What the window draws on a squad's counter, a table needs markers for."""
    if has_squads(subject.rules):
        for name, (colour, count) in _STATES.items():
            yield from [partial(_paint_disc, subject.options.save_ink, name, colour)] * count


def counter_pages(subject: Subject, paper: Paper, hex_size: float) -> list[Page]:
    pieces = [art for side in subject.scenario.sides for art in _of_side(subject, side.id)]
    side = max(_SMALLEST, round(_SHARE_OF_HEX * hex_size) * MM)
    words = joined(subject.title, subject.secret, f"Counters of {side / MM:g} mm")
    pieces += (*_of_event(subject), *_markers(subject), *_states(subject))
    return cutting.pages_of(pieces, QSizeF(side, side), paper, words)
