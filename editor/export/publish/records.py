"""Pages to roll on and to write on: dice tables, and the tally sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexwright.editor.export.publish import armies, events, flow, tables, usage
from hexwright.editor.export.publish.blocks import Block, Boxes, Grid, Heading, Paragraph, Subheading
from hexwright.editor.export.publish.pages import MM, Page, Paper
from hexwright.editor.export.publish.subject import Subject
from hexwright.engine.analysis.stats import percent
from hexwright.engine.base.words import counted
from hexwright.engine.core.arrivals import chance_by_turn
from hexwright.engine.rules.command.points.system import CommandPoints
from hexwright.engine.text.describe import describe_group
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.model.effects import Counter
from hexwright.schema.model.features import has_headquarters
from hexwright.schema.model.scenario import Side
from hexwright.schema.model.squads import CONCEALED

_USUAL_ROUNDS, _ROUNDS_ACROSS, _MOST_ROUNDS = 15, 15, 60
_USUAL_TRACK, _LONGEST_TRACK = 17, 68
_TURNS_OF_CHANCES = 8
_UNIT_TRACKS = 4
_DAMAGE = ("light", "heavy", "lost")


def _pages(
    subject: Subject,
    paper: Paper,
    name: str,
    blocks: Sequence[Block],
    lists: Sequence[Sequence[Block]] = (),
    columns: int = 1,
) -> list[Page]:
    """The `lists` come last, side by side."""
    pages = [Page(paper)]
    top = flow.add_header(pages[0], name, subject.title, aside=subject.secret)
    top = flow.lay_out_blocks(pages, top, blocks, columns, subject.options.save_ink)
    flow.lay_out_side_by_side(pages, top + 6 * MM, lists, subject.options.save_ink)
    for number, page in enumerate(pages, 1):
        flow.add_footer(page, flow.joined(subject.title, name), f"{number} / {len(pages)}")
    return pages


def _arrivals(subject: Subject) -> Iterator[Block]:
    for group in (group for group in subject.scenario.reinforcements if group.arrives == "roll"):
        turns = range(group.turn, group.turn + _TURNS_OF_CHANCES)
        chances = chance_by_turn(group, turns[-1])[group.turn - 1 :]
        rows = [("Dice", *(str(group.dice or turn) for turn in turns))]
        each = (chance_by_turn(replace(group, turn=turn), turn)[-1] for turn in turns)
        rows.append(("Roll succeeds", *map(percent, each)))
        # Groups that share a roll and come one at a time depend on a player's choice.
        rows += [("Arrived by then", *map(percent, chances))] * (not group.staging.one_at_a_time)
        yield Subheading(f"{subject.side_name(group.side)}: {group.title}")
        yield Paragraph(f"{describe_group(subject.scenario, group)}.", quiet=True, introduces=True)
        head = ("Round" if has_headquarters(subject.rules) else "Turn", *map(str, turns))
        yield Grid(head, tuple(rows), (1.8, *[1] * len(turns)))


def _battle_die(subject: Subject) -> Iterator[Block]:
    """For a table that has only numbered dice."""
    if faces := subject.rules.die:
        yield Heading("Battle die")
        yield Paragraph(
            f"If you have no battle dice, roll a d{len(faces)} for each.", quiet=True, introduces=True
        )
        rolls = map(str, range(1, len(faces) + 1))
        yield Grid(("Roll", *rolls), (("Shows", *faces),), (1,) * (len(faces) + 1))


def table_pages(subject: Subject, paper: Paper) -> list[Page]:
    """None if the scenario rolls on no table. An event has a page for each side to pass round."""
    blocks: list[Block] = []
    factions = usage.factions_of(subject.truth)
    drops = any(faction.arrives == "drop" for _, faction in factions)
    parts = {
        "Tables": [
            *tables.house_tables(subject),
            *tables.point_events(subject),
            *(() if drops else tables.drift(subject)),
        ],
        "Reinforcement rolls": _arrivals(subject),
    }
    for name, part in parts.items():
        if found := [*part]:
            blocks += Heading(name), *found
    pages = _pages(subject, paper, "Dice tables", blocks) if blocks else []
    for side, faction in factions:
        handout = [*events.handout(subject, side, faction)]
        pages += _pages(subject, paper, f"Tables for {subject.side_name(side)}", handout, columns=2)
    return pages


def _scores(subject: Subject, players: int) -> Iterator[Block]:
    setup = subject.truth
    last = min(setup.victory.last_round() or _USUAL_ROUNDS, _MOST_ROUNDS)
    names = [""] * players or [side.title for side in setup.sides]
    who = ("Player", "Side") if players else ("Side",)
    yield Heading("Score in each round")
    for start in range(1, last + 1, _ROUNDS_ACROSS):
        rounds = [str(number) for number in range(start, min(start + _ROUNDS_ACROSS, last + 1))]
        rows = tuple((name, *[""] * (len(who) + len(rounds))) for name in names)
        yield Grid(
            (*who, *rounds, "Total"), rows, (4, *[2] * bool(players), *[1] * len(rounds), 1.6), ruled=True
        )
    for number, side in enumerate(() if players else setup.sides):
        if (target := setup.victory.shown_target(number)) and target <= _LONGEST_TRACK:
            marks = tuple(str(mark + 1) for mark in range(target))
            yield Boxes(side.title, marks, f"{counted(target, setup.victory.unit)} to win")


def _only_falls(subject: Subject, key: str) -> bool:
    changes = [effect for effect in usage.effects_of(subject.rules) if key in (effect.change, effect.set)]
    return bool(changes) and all(re.fullmatch(r"-[0-9]+", effect.by.strip()) for effect in changes)


def _track(counter: Counter) -> tuple[str, ...]:
    if counter.labels:
        return counter.labels[:_LONGEST_TRACK]
    if counter.highest - counter.lowest < _LONGEST_TRACK:
        return tuple(map(str, range(counter.lowest, counter.highest + 1)))
    lowest = max(counter.lowest, counter.start - _USUAL_TRACK // 2)
    return tuple(map(str, range(lowest, min(counter.highest + 1, lowest + _USUAL_TRACK))))


def _tracks(subject: Subject) -> Iterator[Block]:
    command, sides = subject.truth.command, subject.setup.sides
    if isinstance(command, CommandPoints):
        most = max(command.settings.cap, command.pool(0), command.pool(1))
        for number, side in enumerate(sides):
            marks = tuple(map(str, range(min(most + 1, _LONGEST_TRACK))))
            yield Boxes(f"Command points, {side.title}", marks, f"starts at {command.pool(number)}")
    elif any(medal.control.points for medal in subject.scenario.medals) and has_headquarters(subject.rules):
        marks = tuple(map(str, range(_USUAL_TRACK)))
        for side in sides:
            yield Boxes(f"Command points, {side.title}", marks, f"starts at {side.hq.points}")
            yield Boxes(f"Initiative pool, {side.title}", marks, "starts at 0")
    owners = {
        "game": [""],
        "side": [f", {side.title}" for side in sides],
        "unit": [f", of {'_' * 14}"] * _UNIT_TRACKS,
    }
    for key, counter in subject.rules.counters.items():
        if _only_falls(subject, key):
            counter = replace(counter, highest=min(counter.highest, counter.start))
        start = dict(enumerate(counter.labels, counter.lowest)).get(counter.start, counter.start)
        for owner in owners.get(counter.per, []):
            yield Boxes(counter.name + owner, _track(counter), f"starts at {start}")


def _losses(subject: Subject, side: Side) -> Iterator[Block]:
    """A box for each figure, as a counter cannot lose one, and for each step of a vehicle's damage."""
    units = [each for each in armies.units_of(subject.scenario, side.id) if each[0].type != CONCEALED]
    if units:
        yield Subheading(side.title, "cross off losses", subject.colour(side.id))
    for troops, origin in units:
        kind = unit_type_of(subject.rules, troops)
        boxes = _DAMAGE if kind.stats and kind.stats.vehicle else ("",) * (troops.figures or kind.figures)
        yield Boxes(troops.name or subject.unit_name(troops), boxes, origin)


def tally_pages(subject: Subject, paper: Paper, players: int) -> list[Page]:
    """With `players`, or for an event, it has a blank line for each, and no losses."""
    event = usage.event_of(subject.truth)
    blocks = [*(events.scores if event else _scores)(subject, players)]
    if tracks := [*_tracks(subject)]:
        blocks += Heading("Tracks"), *tracks
    if event:
        roster = _pages(subject, paper, "Roster", [*events.roster(event, players)])
        return roster + _pages(subject, paper, "Tally sheet", blocks)
    blocks += _battle_die(subject)
    losses = [] if players else [[*_losses(subject, side)] for side in subject.scenario.sides[:2]]
    return _pages(subject, paper, "Tally sheet", blocks, losses)
