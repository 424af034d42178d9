"""What is printed of a drop-in event: how each side's squads are rolled and arrive, and the host's forms."""

from collections.abc import Iterator

from hexwright.editor.export.publish import tables, usage
from hexwright.editor.export.publish.blocks import Block, Grid, Heading, Paragraph, Subheading
from hexwright.editor.export.publish.subject import Subject
from hexwright.engine.base.words import listed
from hexwright.engine.rules.hosted.narration import describe_faction
from hexwright.engine.rules.hosted.settings import EventRules
from hexwright.schema.model.factions import Faction

_USUAL_LINES, _TURNS_ACROSS = 22, 20
"""What fills a page."""
_MOST_SLOTS = 8
_KEEPS_SPECIALIZATION = (
    "A specialization fills no slot, and is kept: give up any crew that was rolled before it, and roll for "
    "those slots again."
)


def _arrival(event: EventRules, side: int, faction: Faction) -> Iterator[Block]:
    grid = event.setup.grid
    if faction.arrives == "entry":
        zones = event.zones("entry", side)
        places = listed(f"{zone.title} ({', '.join(at.label for at in zone.hexes[:12])})" for zone in zones)
        yield Paragraph(f"{places or 'Its own edge of the map'}.", lead="Entry hexes:", quiet=True)
        return
    by_roll: dict[int, list[str]] = {}
    for board in sorted(event.boards[side], key=lambda board: board.zone.number or 0):
        words = f"{board.zone.title} ({grid.label(board.centre)})"
        by_roll.setdefault(board.zone.number or 0, []).append(words)
    if any(by_roll):
        yield Subheading(f"The drop: roll 1d{faction.board_die}")
        rows = tuple((str(roll), listed(boards, "or")) for roll, boards in by_roll.items() if roll)
        yield Grid(("Roll", "Board, and its middle hex"), rows, (1.3, 7.6))
    else:
        yield Paragraph(f"{listed(by_roll[0], 'or')}.", lead="Drop on:", quiet=True)


def faction(subject: Subject, side_id: str) -> Iterator[Block]:
    """Nothing if the side is not one that players join."""
    event, side = usage.event_of(subject.truth), subject.truth.side_numbers.get(side_id, -1)
    if not event or side not in (0, 1) or not (roller := event.rollers[side]):
        return
    rules, own = subject.rules, roller.faction
    words = describe_faction(rules, own)
    yield Paragraph(words[:1].upper() + words[1:], quiet=True)
    squad = usage.tables_from(rules, own.table)
    if any(row.gives.badge for name in squad for row in rules.tables[name].rows):
        yield Paragraph(_KEEPS_SPECIALIZATION, quiet=True)
    for name in squad:
        yield from tables.table(subject, rules.tables[name], faction=own)
    yield from _arrival(event, side, own)
    for name in (name for name in usage.tables_of(rules, own) if name not in squad):
        yield from tables.table(subject, rules.tables[name], faction=own)


def handout(subject: Subject, side_id: str, own: Faction) -> Iterator[Block]:
    """All that a player of one side needs beside the rules of combat."""
    yield Subheading(subject.side_name(side_id), "", subject.colour(side_id))
    yield from faction(subject, side_id)
    if own.arrives == "drop":
        yield from tables.drift(subject)
    for heading, seam in (("Order of play", "command"), ("Scoring", "victory")):
        yield from _rules(subject, heading, seam)


def _rules(subject: Subject, heading: str, seam: str) -> Iterator[Block]:
    yield Heading(heading)
    yield from (Paragraph(line.text, marker="•", quiet=True) for line in subject.lines(seam))


def _blank(head: tuple[str, ...], shares: tuple[float, ...], lines: int, numbered: bool = False) -> Grid:
    rows = ((str(line) * numbered, *[""] * (len(head) - 1)) for line in range(1, lines + 1))
    return Grid(head, tuple(rows), shares, ruled=True)


def roster(event: EventRules, players: int) -> Iterator[Block]:
    yield Paragraph(
        f"Sign on the next free line, and again after being knocked out. The {event.settings.seats} seats go to "
        "those who wait, from the top, as a turn starts. Write the squad that is rolled in its slots, and cross "
        "off the figures that it loses.",
        quiet=True,
    )
    slots = min(max(roller.slots for roller in event.rollers if roller), _MOST_SLOTS)
    squad = (f"Slot {n + 1}" for n in range(slots))
    head = ("No.", "Player", "Side", *squad, "Badge", "Seat", "Turn in", "Out")
    shares = (1, 4.2, 1.8, *[1.7] * slots, 1.8, 1.2, 1.5, 1.1)
    yield _blank(head, shares, max(players, _USUAL_LINES), numbered=True)


def scores(subject: Subject, players: int) -> Iterator[Block]:
    """Columns for as many turns as fit: an event that has a host has no set end."""
    yield from _rules(subject, "Scoring", "victory")
    yield Heading("Points in each turn")
    head = ("Player", "Side", *map(str, range(1, _TURNS_ACROSS + 1)), "Spent", "Total")
    yield _blank(head, (4.6, 1.8, *[1] * _TURNS_ACROSS, 1.9, 1.8), players or _USUAL_LINES - 2)
