"""What a sheet says of the two sides: their units, where they start, and what comes later."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import groupby

from hexwright.editor.export.publish import events, usage
from hexwright.editor.export.publish.blocks import Block, Item, Paragraph, Subheading
from hexwright.editor.export.publish.subject import Subject
from hexwright.engine.base.words import listed
from hexwright.engine.text.describe import describe_group
from hexwright.engine.text.describe_squads import describe_troops
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.scenario import Group, Scenario, Side, Troops, Unit
from hexwright.schema.model.squads import CONCEALED, Token

_MOST_PLACES = 60
_NUMBERED = re.compile(r"([1-9][0-9]{0,2})/(.+)")


def places(hexes: Iterable[Hex]) -> str:
    """From left to right. A list that nobody would read is cut short."""
    labels = [place.label for place in sorted(hexes, key=lambda place: (place.col // 2, place.row))]
    return ", ".join(labels[:_MOST_PLACES]) + ", …" * (len(labels) > _MOST_PLACES)


def _make_up(subject: Subject, troops: Troops) -> str:
    """How a unit differs from the usual one of its type."""
    if troops.type == CONCEALED:
        return ""
    kind = unit_type_of(subject.rules, troops)
    usual = describe_troops(subject.rules, Troops(type=troops.type, badge=troops.badge)).split("; ")
    own = [part for part in describe_troops(subject.rules, troops).split("; ") if part and part not in usual]
    if troops.figures not in (None, kind.figures) and not troops.squad.figures:
        own.insert(0, f"strength {troops.figures}")
    return "; ".join(own)


def _formation(troops: Troops) -> tuple[str, int]:
    """`2/Suffolks` is part 2 of the Suffolks. A name with no number is part 0."""
    found = _NUMBERED.fullmatch(troops.name)
    return (found[2], int(found[1])) if found else (troops.name, 0)


def _shared_name(members: list[Troops]) -> str:
    """`1–3/Suffolks`, or `1, 3/Suffolks` where some are elsewhere."""
    parts = sorted({_formation(troops)[1] for troops in members})
    if len(parts) == 1:
        return members[0].name
    is_run = parts[-1] - parts[0] == len(parts) - 1
    numbers = f"{parts[0]}–{parts[-1]}" if is_run else ", ".join(map(str, parts))
    return f"{numbers}/{_formation(members[0])[0]}"


def units(subject: Subject, side_id: str, force: Iterable[Troops]) -> Iterator[Item]:
    """Units that are alike share an entry, as do the numbered parts of a formation."""
    alike: dict[tuple[str, str, str, bool, str], list[Troops]] = {}
    for troops in force:
        formation, part = _formation(troops)
        key = troops.type, troops.badge, formation, bool(part), _make_up(subject, troops)
        alike.setdefault(key, []).append(troops)
    order = {name: number for number, name in enumerate(subject.rules.units)}
    for key in sorted(alike, key=lambda key: (order.get(key[0], len(order)), key)):
        members, own_name, make_up = alike[key], _shared_name(alike[key]), key[-1]
        name = f"{len(members)} × {subject.unit_name(members[0])}{f' “{own_name}”' * bool(own_name)}"
        parts: dict[int, list[Hex]] = {}
        for unit in (unit for unit in members if isinstance(unit, Unit)):
            parts.setdefault(_formation(unit)[1], []).append(unit.at)
        # The hexes come in the order of the numbers.
        where = ", ".join(places(parts[part]) for part in sorted(parts))
        text = " – ".join(filter(None, (where, make_up)))
        yield Item(subject.unit_icon(members[0], side_id), name, text, is_brief=True)


def tally(subject: Subject, side_id: str, force: Iterable[Unit], stacked: Container[Hex]) -> Iterator[Item]:
    """How many there are of each kind, with the hexes of those that are unusual or share a hex."""
    alike: dict[tuple[str, str, str, str], list[Unit]] = {}
    for unit in force:
        alike.setdefault((unit.type, unit.badge, unit.country, _make_up(subject, unit)), []).append(unit)
    order = {name: number for number, name in enumerate(subject.rules.units)}
    for key in sorted(alike, key=lambda key: (order.get(key[0], len(order)), key)):
        members, make_up = alike[key], key[-1]
        hexes = [unit.at for unit in members]
        where = places(hexes) * bool(make_up or all(at in stacked for at in hexes))
        name = f"{len(members)}\u00a0×\u00a0{subject.unit_name(members[0])}"
        yield Item(subject.unit_icon(members[0], side_id), name, ": ".join(filter(None, (where, make_up))))


def standing(subject: Subject, group: Group) -> str:
    """A group's division, and its place in the order of setting up."""
    deploying = [each for each in subject.scenario.reinforcements if each.arrives == "deploy"]
    order = f"set-up {deploying.index(group) + 1} of {len(deploying)}" if group in deploying else ""
    return ", ".join(filter(None, (group.staging.division, order * (len(deploying) > 1))))


def _group(subject: Subject, group: Group) -> Iterator[Block]:
    yield Subheading(group.title, standing(subject, group))
    yield Paragraph(f"{describe_group(subject.scenario, group)}.", quiet=True, introduces=True)
    yield from units(subject, group.side, group.units)


def tokens(subject: Subject, side: Side) -> Iterator[tuple[Token, str]]:
    """Those that it gives out, each with the units that may have it."""
    scenario, rules = subject.scenario, subject.rules
    for token in (
        token for token in scenario.tokens if token.side == side.id and token.badge in rules.badges
    ):
        who = listed(
            (rules.units[n].name if n in rules.units else n.replace("-", " ") for n in token.who), "or"
        )
        group = next((f" of {each.title}" for each in scenario.reinforcements if each.id == token.group), "")
        yield token, f"a unit{group}{f' ({who})' * bool(who)}"


def decks(subject: Subject, side: Side) -> Iterator[Block]:
    scenario, rules = subject.scenario, subject.rules
    if names := [rules.decks[name].name for name in usage.decks_of(scenario, rules, side.id)]:
        yield Paragraph(f"{listed(names)}.", lead="Strategy decks:", quiet=True)


def in_order(subject: Subject) -> list[Side]:
    """The side that moves first comes first."""
    first = subject.setup.sides[subject.setup.first].id
    return sorted(subject.scenario.sides, key=lambda side: side.id != first)


def moves_first(subject: Subject, side: Side) -> bool:
    """In an event the order is drawn."""
    return side.id == subject.setup.sides[subject.setup.first].id and not usage.event_of(subject.truth)


def banner(subject: Subject, side: Side) -> Subheading:
    # An event's squads come on from all round.
    seat = subject.phrases[side.seat] * (not usage.event_of(subject.truth))
    return Subheading(side.title, seat, subject.colour(side.id))


def forces(subject: Subject) -> Iterator[Block]:
    scenario = subject.scenario
    for side in in_order(subject):
        entries: list[Block] = [*units(subject, side.id, (u for u in scenario.units if u.side == side.id))]
        for group in scenario.reinforcements:
            if group.side == side.id and group.arrives == "deploy":
                entries += _group(subject, group)
        for token, who in tokens(subject, side):
            name = f"{token.count} × {subject.rules.badges[token.badge].name}"
            entries.append(
                Item(subject.icon("badges", token.badge), name, f"Give to {who} once all are deployed.")
            )
        entries += *decks(subject, side), *events.faction(subject, side.id)
        if side.hq.points:
            entries.append(Paragraph(f"{side.hq.points} at the start.", lead="Command points:", quiet=True))
        yield banner(subject, side)
        yield from entries or [Paragraph("No units at the start.", quiet=True)]


def arrivals(subject: Subject) -> list[Group]:
    """The groups that come later, from the first that can arrive. Those with no set turn are last."""
    sides = [side.id for side in in_order(subject)]

    def moment(group: Group) -> tuple[bool, int, bool, int, bool]:
        is_open = group.arrives in ("zone-taken", "called") or bool(group.condition)
        return (
            is_open,
            group.turn,
            not group.drops_before_play,
            sides.index(group.side),
            group.arrives == "roll",
        )

    later = (
        each for each in subject.scenario.reinforcements if each.arrives != "deploy" and each.side in sides
    )
    return sorted(later, key=moment)


def reinforcements(subject: Subject) -> Iterator[Block]:
    for side_id, groups in groupby(arrivals(subject), key=lambda group: group.side):
        yield Subheading(subject.side_name(side_id), "", subject.colour(side_id))
        for group in groups:
            yield from _group(subject, group)


def units_of(scenario: Scenario, side_id: str) -> list[tuple[Troops, str]]:
    """A side's units, each with what tells it from the rest: its hex, or its group and its place in that."""
    found: list[tuple[Troops, str]] = [
        (unit, unit.at.label) for unit in scenario.units if unit.side == side_id
    ]
    for group in (group for group in scenario.reinforcements if group.side == side_id):
        found += [(troops, f"{group.title} {number}") for number, troops in enumerate(group.units, 1)]
    return found


def figures(subject: Subject, side_id: str) -> dict[str, int]:
    """What a side takes from the box, reinforcements included: by arm, or for squads, by figure and vehicle."""
    rules, found = subject.rules, Counter[str]()
    for troops in (troops for troops, _ in units_of(subject.scenario, side_id) if troops.type != CONCEALED):
        kind = unit_type_of(rules, troops)
        if kind.stats is None:
            found[kind.unit_class.capitalize()] += troops.figures or kind.figures
        elif kind.stats.vehicle:
            found[kind.name] += 1
        else:
            names = troops.squad.figures or kind.stats.figures[: troops.figures]
            found.update(rules.figures[name].name if name in rules.figures else name for name in names)
    return found
