"""Pages to roll on and to write on: dice tables, and the tally sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from hexwright.editor.publish import armies, content, flow
from hexwright.editor.publish.blocks import Block, Boxes, Grid, Heading, Paragraph, Subheading
from hexwright.editor.publish.pages import MM, Page, Paper
from hexwright.editor.publish.subject import Subject
from hexwright.engine.analysis.stats import percent
from hexwright.engine.arrivals import chance_by_turn
from hexwright.engine.describe import describe_group
from hexwright.engine.words import counted
from hexwright.schema.effects import Counter
from hexwright.schema.rulebook import unit_type_of
from hexwright.schema.squads import CONCEALED

_USUAL_ROUNDS, _ROUNDS_ACROSS, _MOST_ROUNDS = 15, 15, 60
_USUAL_TRACK, _LONGEST_TRACK = 17, 68
_TURNS_OF_CHANCES = 8


def _pages(
    subject: Subject, paper: Paper, name: str, blocks: Sequence[Block], in_columns: Sequence[Block] = ()
) -> list[Page]:
    pages = [Page(paper)]
    top = flow.add_head(pages[0], name, subject.title, aside=subject.secret)
    top = flow.pour(pages, top, blocks, 1, subject.options.save_ink)
    flow.pour(pages, top + 2 * MM, in_columns, 2, subject.options.save_ink)
    for number, page in enumerate(pages, 1):
        flow.add_foot(page, flow.joined(subject.title, name), f"{number} / {len(pages)}")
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
        yield Grid(("Turn", *map(str, turns)), tuple(rows), (1.8, *[1] * len(turns)))


def table_pages(subject: Subject, paper: Paper) -> list[Page]:
    """None if the scenario rolls on no table."""
    blocks: list[Block] = []
    for name, part in (("Tables", content.dice_tables), ("Reinforcement rolls", _arrivals)):
        if found := [*part(subject)]:
            blocks += Heading(name), *found
    return _pages(subject, paper, "Dice tables", blocks) if blocks else []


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


def _track(counter: Counter) -> tuple[str, ...]:
    if counter.labels:
        return counter.labels[:_LONGEST_TRACK]
    if counter.highest - counter.lowest < _LONGEST_TRACK:
        return tuple(map(str, range(counter.lowest, counter.highest + 1)))
    lowest = max(counter.lowest, counter.start - _USUAL_TRACK // 2)
    return tuple(map(str, range(lowest, min(counter.highest + 1, lowest + _USUAL_TRACK))))


def _tracks(subject: Subject) -> Iterator[Block]:
    for counter in subject.rules.counters.values():
        owners = {"game": [""], "side": [f", {side.title}" for side in subject.setup.sides], "unit": []}
        start = dict(enumerate(counter.labels, counter.lowest)).get(counter.start, counter.start)
        for owner in owners.get(counter.per, []):
            yield Boxes(counter.name + owner, _track(counter), f"starts at {start}")


def _rosters(subject: Subject) -> Iterator[Block]:
    """A box for each figure, as a counter cannot lose one."""
    for side in subject.scenario.sides:
        units = [each for each in armies.muster(subject.scenario, side.id) if each[0].type != CONCEALED]
        if units:
            yield Subheading(side.title, "", subject.colour(side.id))
        for troops, origin in units:
            figures = troops.figures or unit_type_of(subject.rules, troops).figures
            yield Boxes(troops.name or subject.unit_name(troops), ("",) * figures, origin)


def tally_pages(subject: Subject, paper: Paper, players: int) -> list[Page]:
    """With `players`, it is for an event: a blank line for each, and no rosters."""
    blocks = [*_scores(subject, players)]
    if tracks := [*_tracks(subject)]:
        blocks += Heading("Tracks"), *tracks
    if rosters := [] if players else [*_rosters(subject)]:
        blocks.append(Heading("Losses"))
    return _pages(subject, paper, "Tally sheet", blocks, rosters)
