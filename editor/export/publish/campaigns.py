"""A campaign's own pages in a booklet: its tree, its rules and a record sheet."""

from collections.abc import Iterator
from itertools import groupby

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.sprites import Layer
from hexwright.editor.export.campaign_tree import Tree
from hexwright.editor.export.publish import flow
from hexwright.editor.export.publish.blocks import Block, Grid, Heading, Paragraph, Run
from hexwright.editor.export.publish.maps import MapArt
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.pages import MM, Page, Paper
from hexwright.editor.export.publish.styles import HAIRLINE, INK, QUIET
from hexwright.editor.export.publish.subject import Subject
from hexwright.editor.export.report.painting import inks_for
from hexwright.engine.authoring.campaign_text import battle_notes, context_of, rules_of, sentence
from hexwright.engine.authoring.rules_text import describe_row
from hexwright.engine.base.words import signed
from hexwright.engine.play.campaigns.battles import titled
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.effects import Table
from hexwright.schema.model.scenario import Scenario

_TOO_SMALL = (Layer.HEX_LABELS, Layer.SECTION_LINES, Layer.ZONES, Layer.PLACE_NAMES)
_LARGEST = 3.0
_MOST_BATTLE_COLUMNS = 6
_LONGEST_NAME = 50


def campaign_pages(plan: Plan, paper: Paper, options: Options) -> list[Page]:
    """The first page of each part has a bookmark."""
    title, parts = ink.printable(plan.campaign.title), []
    for name in ("The battles", "The campaign's rules", "Record sheet"):
        page = Page(paper, bookmark=name)
        parts.append(([page], flow.add_header(page, title, name)))
    (tree, top), rules, record = parts
    area = flow.text_area(paper)
    area.setTop(top + 2 * MM)
    _add_tree(tree[0], plan, area, options)
    flow.lay_out_blocks(*rules, list(rule_blocks(plan, options)), 2, options.save_ink)
    flow.lay_out_blocks(*record, list(_record(plan)), 1, options.save_ink)
    return [page for pages, _ in parts for page in pages]


def battle_sheets(plan: Plan) -> Iterator[Scenario]:
    """Each battle, with what the campaign adds to it and what follows it under its set-up."""
    notes = battle_notes(plan)
    for id_, fixture in plan.fixtures.items():
        scenario = fixture.scenario
        setup = f"{scenario.briefing.setup.rstrip()}\n\n{notes[id_]}".lstrip()
        yield set_at(scenario, ("text", scenario.language, "setup"), setup)


def _add_tree(page: Page, plan: Plan, area: QRectF, options: Options) -> None:
    subjects = [Subject(plan.fixtures[battle.id].scenario, options) for battle in plan.campaign.battles]
    maps = [MapArt(each.scenario, each.rules, options.save_ink, _TOO_SMALL) for each in subjects]
    tree = Tree(plan.campaign, plan, context_of(plan), downwards=True)
    inks = inks_for(subjects[0].scenario, INK, QUIET, HAIRLINE)

    def picture(painter: QPainter, number: int, box: QRectF) -> None:
        whole = maps[number].extent
        fitted = QRectF(
            box.topLeft(), whole.size() * min(box.width() / whole.width(), box.height() / whole.height())
        )
        fitted.moveCenter(box.center())
        maps[number].paint(painter, fitted)

    def paint(painter: QPainter) -> None:
        extent = tree.extent.adjusted(-2, -2, 2, 2)
        scale = min(_LARGEST, area.width() / extent.width(), area.height() / extent.height())
        painter.translate(area.center().x(), area.top())
        painter.scale(scale, scale)
        painter.translate(-extent.center().x(), -extent.top())
        tree.paint(painter, inks, ink.WHITE, picture)

    page.marks.append(paint)


def rule_blocks(plan: Plan, options: Options) -> Iterator[Block]:
    campaign, context = plan.campaign, context_of(plan, generated=options.generated)
    stories = {path: link.text for path, _, link in campaign.all_links()}
    for heading, found in groupby(rules_of(plan, generated=options.generated), lambda line: line.heading):
        yield Heading(heading)
        lines = list(found)
        if lines[0].path[0] == "battles" and "rules" not in lines[0].path:
            yield from _story(campaign.battles[int(lines[0].path[1])].text)
        for line in lines:
            name, colon, rest = line.text.partition(": ")
            table = campaign.tables.get(str(line.path[1])) if line.path[0] == "tables" else None
            if table and _is_plain(table):
                yield Paragraph(f"Roll {table.dice}d{table.die}.", f"{name}.", introduces=True)
                rows = (
                    (row.roll, sentence(describe_row(context.rules, row, ": ", context)))
                    for row in table.rows
                )
                yield Grid(("Roll", "Result"), tuple(rows), (1, 7))
            elif colon and line.path[0] not in ("battles", "sides", "start") and len(name) < _LONGEST_NAME:
                yield Paragraph(rest[:1].upper() + rest[1:], f"{name}.")
            else:
                yield Paragraph(line.text)
            yield from _story(stories.get(line.path, ""))


def _is_plain(table: Table) -> bool:
    """Whether a roll and a result for each row say all of it."""
    provisos = (row.condition or row.reroll or row.limit is not None for row in table.rows)
    return bool(table.rows) and not (table.description or table.plus or any(provisos))


def _story(text: str) -> Iterator[Paragraph]:
    """One with a formula in it can be told only in play."""
    if (text := " ".join(text.split())) and "{" not in text:
        yield Paragraph(text, runs=(Run(text, italic=True),))


def _record(plan: Plan) -> Iterator[Block]:
    campaign = plan.campaign
    names, counters = [side.title for side in campaign.sides], titled(campaign.counters)
    titles = [plan.title(battle.id) for battle in campaign.battles]
    yield Heading("Players")
    yield Grid(tuple(names), (("", ""),), (1, 1), ruled=True)
    yield Heading("Results")
    kinds = ["medals", *["objectives"] * any(side.track for side in campaign.sides)]
    head = ("Battle", "Won by", *(f"{name}: {kind}" for kind in kinds for name in names))
    rows = (*titles, "Total", *["Bonus from the track"] * (len(kinds) > 1), "Points")
    yield Grid(head, _blank(rows, len(head)), (2.2, *[1] * (len(head) - 1)), ruled=True)
    if longest := max(len(side.track) for side in campaign.sides):
        yield Heading("Bonus tracks")
        steps = (*map(str, range(longest - 1)), f"{longest - 1} or more")
        tracks = tuple(
            (
                side.title,
                *(signed(bonus) if bonus else "0" for bonus in (*track, *track[-1:] * longest)[:longest]),
            )
            for side in campaign.sides
            for track in [side.track or (0,)]
        )
        yield Grid(("Objectives", *steps), tracks, (2, *[1] * longest))
    after = tuple(f"After battle {n + 1}" for n in range(min(len(titles), _MOST_BATTLE_COLUMNS)))
    shares, lines = (2.6, 0.8, *[1] * len(after)), list[tuple[str, ...]]()
    always = (it for it in campaign.triggers.values() if it.enabled and not (it.condition or it.battles))
    cleared = {
        each.set
        for it in always
        if it.when == "after-battle"
        for each in it.do
        if each.to == "0" and not each.condition
    }
    for id_, values in plan.start.counters.items():
        counter = counters[id_]
        # One that does not outlast a battle, or that nobody sees, is not for the players to keep.
        if counter.seen_by != "nobody" and counter.reset == "never" and id_ not in cleared:
            labels = dict(enumerate(counter.labels, counter.lowest))
            for side, value in enumerate(values):
                whose = f": {names[side]}" * (len(values) > 1)
                lines.append((counter.name + whose, labels.get(value, str(value)), *[""] * len(after)))
    if lines:
        yield Heading("What lasts")
        yield Grid(("", "At the start", *after), tuple(lines), shares, ruled=True)
    if plan.start.units:
        yield Heading("Named units")
        kept = "".join(f", {it.name.lower()}" for it in counters.values() if it.per == "unit")
        units = tuple(
            (f"{unit.name} ({names[campaign.side_number(unit.side)]})", str(unit.left), *[""] * len(after))
            for unit in plan.start.units
        )
        yield Grid((f"Figures{kept}", "At the start", *after), units, shares, ruled=True)


def _blank(titles: tuple[str, ...], columns: int) -> tuple[tuple[str, ...], ...]:
    return tuple((title, *[""] * (columns - 1)) for title in titles)
