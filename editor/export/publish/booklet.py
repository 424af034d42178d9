"""A collection as a booklet: a cover, the contents, and each scenario's sheet."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from hexwright.editor.art import ink
from hexwright.editor.art.sprites import Layer
from hexwright.editor.export.publish import content, flow
from hexwright.editor.export.publish.collection import Balance, Collection
from hexwright.editor.export.publish.lettering import fitted, height_of, paint_lines, rule, write
from hexwright.editor.export.publish.maps import MapArt
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.pages import MM, Page, Paper, Printout, check_length, outline
from hexwright.editor.export.publish.prose import paragraphs
from hexwright.editor.export.publish.sheet import add_footers, sheet_pages
from hexwright.editor.export.publish.strips import Strip
from hexwright.editor.export.publish.styles import (
    ACCENT,
    INK,
    KICKER,
    PROSE,
    QUIET,
    RIGHT,
    RULE,
    SMALL,
    SUBTITLE,
    TITLE,
)
from hexwright.editor.export.publish.subject import Subject, subjects_of, title_of

_NIGHT, _BRASS, _CREAM = "#26301c", "#e2bd5b", "#f8f1dc"
_FOR_SHOW = (Layer.HEX_LABELS, Layer.SECTION_LINES, Layer.ZONES, Layer.PLACE_NAMES)
_COVER_HEXES = 7.5
"""How many hexes across the cover shows."""
_ENTRY, _PART = 15 * MM, 9 * MM
_LONGEST_BLURB = 200
_TOO_LONG = "Put fewer scenarios in the booklet."


def _fits_cover(collection: Collection) -> bool:
    return len(collection.description) <= _LONGEST_BLURB


def _paint_cover(
    collection: Collection, subjects: Sequence[Subject], paper: Paper, painter: QPainter
) -> None:
    first, area = subjects[0], flow.text_area(paper)
    save_ink = first.options.save_ink
    whole = area.adjusted(0, 0, 0, 4 * MM)
    picture = QRectF(whole.left(), whole.top(), whole.width(), whole.height() * 0.58)
    panel = QRectF(picture.bottomLeft(), whole.bottomRight())
    art = MapArt(first.scenario, first.rules, save_ink, _FOR_SHOW)
    art.paint(painter, picture, art.close_up(picture.size(), _COVER_HEXES))
    ink.fill(painter, outline(panel), None if save_ink else _NIGHT)
    ink.stroke(painter, outline(whole), _NIGHT, 5)
    rule(painter, QRectF(panel.left(), panel.top(), panel.width(), 0), ACCENT if save_ink else _BRASS, 12)
    strong, soft = (INK, ACCENT) if save_ink else (_CREAM, _BRASS)
    box = panel.adjusted(12 * MM, 12 * MM, -12 * MM, -9 * MM)
    games = flow.joined(*dict.fromkeys(subject.ruleset for subject in subjects), first.secret)
    names = flow.joined(*(subject.title for subject in subjects)) if len(subjects) > 1 else first.subtitle
    lines = fitted(games.upper(), KICKER._replace(size=10, leading=20, colour=soft), box.width())
    large = TITLE._replace(size=42, leading=48, colour=strong)
    lines += fitted(title_of(collection, subjects), large, box.width(), 2, 0.45)
    paint_lines(painter, lines, box)
    below = fitted(names, SUBTITLE._replace(size=13, leading=19, colour=strong), box.width(), 4, 0.8)
    if len(subjects) == 1 and _fits_cover(collection):
        blurb = " ".join(each.text for each in paragraphs(collection.description))
        below = [*below, *fitted(blurb, PROSE._replace(size=11, leading=16, colour=strong), box.width(), 4)]
    paint_lines(painter, below, box.adjusted(0, height_of(lines) + 3 * MM, 0, 0))
    credit = fitted(
        collection.credit, PROSE._replace(size=13, leading=18, bold=True, colour=soft), box.width(), 2
    )
    credit += fitted(
        flow.joined(collection.edition, collection.terms), RULE._replace(colour=strong), box.width()
    )
    paint_lines(painter, credit, box.adjusted(0, box.height() - height_of(credit), 0, 0))


def _paint_entry(
    number: int, subject: Subject, balance: Balance | None, starts: list[int], painter: QPainter, box: QRectF
) -> None:
    """`starts` is filled in once the length of the contents is known."""
    upper = QRectF(box.left(), box.top() + 1.6 * MM, box.width(), 6.5 * MM)
    name, large = upper.adjusted(11 * MM, 0, -14 * MM, 0), PROSE._replace(size=13, bold=True)
    write(painter, str(number + 1), large._replace(colour=ACCENT), upper)
    write(painter, subject.title, large, name)
    write(painter, str(starts[number]), large._replace(bold=False), upper, RIGHT)
    lower = name.translated(0, 5.2 * MM)
    if balance:
        corner = lower.adjusted(0.68 * lower.width(), 0, 14 * MM, 0)
        write(painter, content.shares(subject, balance), SMALL, corner, RIGHT)
        lower.setWidth(0.67 * lower.width())
    write(painter, content.summary(subject), RULE._replace(colour=QUIET), lower)
    rule(painter, QRectF(box.left(), box.bottom(), box.width(), 0))


def _paint_part(number: int, title: str, starts: list[int], painter: QPainter, box: QRectF) -> None:
    large = PROSE._replace(size=13, bold=True)
    write(painter, title, large, box.adjusted(11 * MM, 0, -14 * MM, 0))
    write(painter, str(starts[number]), large._replace(bold=False), box, RIGHT)
    rule(painter, QRectF(box.left(), box.bottom(), box.width(), 0))


def _campaigns(collection: Collection, paper: Paper, options: Options) -> list[Page]:
    pages: list[Page] = []
    for plan in collection.campaigns:
        # It brings the campaigns' engine with it, which a booklet of scenarios does not need.
        from hexwright.editor.export.publish.campaigns import campaign_pages

        for page in campaign_pages(plan, paper, options):
            if page.bookmark and collection.campaigns[1:]:
                page.bookmark = f"{ink.printable(plan.campaign.title)}: {page.bookmark}"
            pages.append(page)
    return pages


def _contents(
    collection: Collection,
    subjects: Sequence[Subject],
    paper: Paper,
    starts: list[int],
    fronts: list[Page],
    parts: list[tuple[Page, str]],
) -> list[Page]:
    """One scenario needs no list, so it has this page only for a description too long for the cover.

    `parts` are the first pages of a campaign's own parts, with their titles. Their starts follow the scenarios'.
    """
    if len(subjects) == 1 and _fits_cover(collection) and not parts:
        return []
    first = subjects[0]
    pages = [Page(paper, bookmark=first.phrases["contents"])]
    top = flow.add_header(pages[0], title_of(collection, subjects), first.phrases["contents"])
    if description := paragraphs(collection.description):
        top = flow.lay_out_blocks(pages, top, description, 2, first.options.save_ink) + 5 * MM
    entries = [
        Strip(_PART, partial(_paint_part, number, title, starts), anchor=page)
        for number, (page, title) in enumerate(parts, len(subjects))
    ]
    entries += [
        Strip(_ENTRY, partial(_paint_entry, number, subject, entry.balance, starts), anchor=fronts[number])
        for number, (subject, entry) in enumerate(zip(subjects, collection.entries, strict=True))
    ]
    flow.lay_out_strips(pages, top, entries, 1)
    return pages


def booklet(collection: Collection, options: Options) -> Printout:
    subjects, paper = subjects_of(collection, options), Paper.called(options.paper)
    title, phrases = title_of(collection, subjects), subjects[0].phrases
    starts: list[int] = []
    sheets: list[Printout] = []
    for subject, entry in zip(subjects, collection.entries, strict=True):
        sheets.append(sheet_pages(subject, entry.balance))
        check_length(sum(len(sheet.pages) for sheet in sheets), _TOO_LONG)
    campaigns = _campaigns(collection, paper, options)
    parts = [(page, page.bookmark) for page in campaigns if page.bookmark]
    contents = _contents(collection, subjects, paper, starts, [sheet.pages[0] for sheet in sheets], parts)
    pages = [Page(paper, [partial(_paint_cover, collection, subjects, paper)]), *contents, *campaigns]
    terms = phrases["licence"].format(collection.terms) * bool(collection.terms)
    for number, page in enumerate(pages[1:], 2):
        flow.add_footer(page, flow.joined(title, collection.edition, collection.credit, terms), str(number))
    for subject, sheet in zip(subjects, sheets, strict=True):
        starts.append(len(pages) + 1)
        numbers = [str(starts[-1] + number) for number in range(len(sheet.pages))]
        add_footers(sheet.pages, subject, numbers, title * (title != subject.title))
        sheet.pages[0].bookmark = subject.title
        pages += sheet.pages
    starts += [number for number, page in enumerate(campaigns, len(contents) + 2) if page.bookmark]
    check_length(len(pages), _TOO_LONG)
    warnings = tuple(dict.fromkeys(warning for sheet in sheets for warning in sheet.warnings))
    return Printout(title, collection.credit, pages, warnings=warnings)
