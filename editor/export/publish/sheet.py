"""The scenario sheet: a title, the map with what fits beside it, and the other sections in columns."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from hexwright.editor.export.publish import flow, sections, tiles
from hexwright.editor.export.publish.blocks import Paragraph
from hexwright.editor.export.publish.collection import Balance
from hexwright.editor.export.publish.maps import HEX_WIDTH, MapArt
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.pages import MM, Page, Paper, Printout
from hexwright.editor.export.publish.strips import Strip, depth_of
from hexwright.editor.export.publish.styles import Setting, settings
from hexwright.editor.export.publish.subject import Subject
from hexwright.editor.export.publish.typeset import strips_of
from hexwright.engine.base.words import counted
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.sheet import SheetDesign

_LARGEST_HEX, _ENLARGED_HEX = 22 * MM, 10.5 * MM
_EASY_HEX, _SMALLEST_HEX, _SMALLEST_BARE = 8.5 * MM, 7 * MM, 6.5 * MM
"""Terrain can be made out on smaller hexes than counters can."""
_MOST_ENLARGEMENTS = 12
_MAP_SIZES = (1, 0.9, 0.82, 0.76, 0.7, 0.65, 0.6, 0.55, 0.5, 0.45)
_NARROW_MARGIN, _GAP = 11 * MM, 4 * MM
_NARROWEST_LEGEND, _NARROWEST_TEXT = 24 * MM, 46 * MM
"""The room that a section needs beside the map."""
_MOST_UNEVEN = 22 * MM
"""Boxes that differ by more would waste room side by side."""
_MOST_ON_A_PAGE = 12_000
"""No page holds more characters, so there is no need to try."""


class _Plan(NamedTuple):
    paper: Paper
    hex_width: float
    setting: Setting

    @property
    def columns(self) -> int:
        return 3 if self.paper.wide else 2


class _Sheet:
    """Lays the same sections out by any plan."""

    def __init__(self, subject: Subject, balance: Balance | None) -> None:
        self.subject, self.design = subject, subject.scenario.sheet
        self.is_brief = subject.is_brief
        self.art = MapArt(subject.scenario, subject.rules, subject.options.save_ink)
        self.chosen = sections.chosen(self.design, self.is_brief)
        self.names = self.chosen or sections.usual(self.is_brief)
        self.blocks = sections.filled(subject, self.names, self.is_brief, balance)
        self.logo = subject.picture(self.design.logo)
        self.across = ("tiles", "sides") if self._boxes_are_even() else ("tiles",)
        """What takes the page's whole width, unless it comes after text."""
        self.strips = cache(self._strips)
        self.header = cache(self._header)

    def _boxes_are_even(self) -> bool:
        width, setting = flow.column_width(Paper("a4"), 2), settings(save_ink=False)[2]
        depths = [depth_of(strips_of([box], width, setting)) for box in self.blocks.get("sides", ())]
        return max(depths, default=0) - min(depths, default=0) <= _MOST_UNEVEN

    def _strips(self, name: str, width: float, setting: Setting) -> list[Strip]:
        return strips_of(self.blocks[name], width, setting)

    def _header(self, paper: Paper, setting: Setting) -> tuple[Page, float]:
        page, subject, scale = Page(paper), self.subject, 0.5 + setting.room / 2
        kicker = flow.joined(subject.game, subject.date)
        words = kicker, subject.title, subject.subtitle, subject.secret
        return page, flow.add_header(page, *words, self.logo, scale)

    def _largest_hex(self, paper: Paper) -> float:
        room = flow.text_area(paper)
        room.setTop(self.header(paper, Setting(self.subject.options.save_ink))[1])
        return min(_LARGEST_HEX, self.art.hex_width(self.art.fitted(room)))

    @property
    def smallest_hex(self) -> float:
        return _SMALLEST_HEX if self.subject.scenario.units else _SMALLEST_BARE

    def plans(self, types: Sequence[Setting]) -> list[_Plan]:
        """From the best. The last steps down in type cost most, and so do hexes too small for counters."""
        upright = Paper.called(self.subject.options.paper)
        upright = upright._replace(margin=_NARROW_MARGIN) if self.is_brief else upright
        largest = {upright: self._largest_hex(upright)}
        if largest[upright] < _EASY_HEX and "map" in self.blocks:
            largest[upright.turned()] = self._largest_hex(upright.turned())
        best = max(largest.values())
        sizes = [self.design.map_size / 100] if self.design.map_size else _MAP_SIZES
        maps = [(paper, width * size) for paper, width in largest.items() for size in sizes]
        if not self.design.map_size:
            column = self.art.hex_width(QRectF(0, 0, flow.column_width(upright, 2), 0))
            maps.append((upright, min(column, largest[upright])))
            maps += [(paper, _EASY_HEX) for paper, width in largest.items() if width > _EASY_HEX]
        maps = [each for each in maps if each[1] >= min(self.smallest_hex, best * sizes[0])]

        def cost(plan: _Plan) -> float:
            smaller = types[0].prose.size - plan.setting.prose.size
            return (plan.hex_width < _EASY_HEX) / 2 - 0.55 * math.log(plan.hex_width) + 0.085 * smaller**2

        return sorted((_Plan(*each, setting) for each in maps for setting in types), key=cost)

    def _map_size(self, plan: _Plan) -> QSizeF:
        return self.art.extent.size() * (plan.hex_width / HEX_WIDTH)

    def _map_strips(self, plan: _Plan) -> list[Strip]:
        size = self._map_size(plan)

        def paint(painter: QPainter, box: QRectF) -> None:
            self.art.paint(painter, self.art.fitted(box))

        return [Strip(size.height(), paint, _GAP * plan.setting.room)]

    def _put_map(self, pages: list[Page], top: float, plan: _Plan, after: list[str]) -> float:
        """Takes from the start of `after` the sections that fit beside the map. Gives where the map ends."""
        area, size = flow.text_area(plan.paper), self._map_size(plan)
        if top + size.height() > area.bottom() + 1:
            pages.append(Page(plan.paper))
            top = area.top()
        box = QRectF(area.left(), top, size.width(), size.height())
        beside = QRectF(box.right() + _GAP, top, area.right() - box.right() - _GAP, box.height())
        strips, taken = list[Strip](), []
        while after and beside.width() >= (_NARROWEST_LEGEND if after[0] == "tiles" else _NARROWEST_TEXT):
            more = [*strips, *self.strips(after[0], beside.width(), plan.setting)]
            if not flow.fits(more, beside.height()):
                break
            strips = more
            taken.append(after.pop(0))
        if taken == ["tiles"]:
            # With room to spare, tiles are drawn larger.
            larger = (
                self.strips("tiles", beside.width(), plan.setting._replace(room=room))
                for room in (1.9, 1.4, 1)
            )
            strips = next((each for each in larger if flow.fits(each, beside.height())), strips)
        if strips:
            flow.place_within(pages[-1], strips, beside)
        else:
            box.moveLeft(area.center().x() - box.width() / 2)
        pages[-1].marks.append(partial(self.art.paint, box=box))
        return box.bottom()

    def _put_text(self, pages: list[Page], top: float, plan: _Plan, names: Sequence[str]) -> float:
        across = next((number for number, name in enumerate(names) if name not in self.across), len(names))
        runs = [([name], 1) for name in names[:across]] + [([*names[across:]], plan.columns)]
        for run, count in runs:
            width = flow.column_width(plan.paper, count)
            parts = (
                self._map_strips(plan) if name == "map" else self.strips(name, width, plan.setting)
                for name in run
            )
            if strips := [strip for part in parts for strip in part]:
                top = flow.lay_out_strips(pages, top, strips, count) + _GAP * plan.setting.room
        return top

    def pages(self, plan: _Plan, names: Sequence[str]) -> list[Page]:
        header, top = self.header(plan.paper, plan.setting)
        pages, rest = [Page(plan.paper, [*header.marks])], [name for name in names if name in self.blocks]
        # A map no wider than a column is set in one, as the text is.
        if "map" in rest and self._map_size(plan).width() > flow.column_width(plan.paper, plan.columns) + 1:
            before, rest = rest[: rest.index("map")], rest[rest.index("map") + 1 :]
            top = self._put_map(pages, self._put_text(pages, top, plan, before), plan, rest)
            top += _GAP * plan.setting.room
        self._put_text(pages, top, plan, rest)
        return pages

    def first_to_fit(self, plans: Sequence[_Plan], names: Sequence[str]) -> _Plan | None:
        texts = (
            each.text for name in names for each in self.blocks.get(name, ()) if isinstance(each, Paragraph)
        )
        if sum(map(len, texts)) > _MOST_ON_A_PAGE:
            return None
        fits = cache(lambda plan: len(self.pages(plan, names)) == 1)
        # A map that leaves no room for the closest type is tried with no other.
        closest = min((plan.setting for plan in plans), key=lambda setting: setting.room)
        return next((plan for plan in plans if fits(plan._replace(setting=closest)) and fits(plan)), None)

    def add_extras(self, plan: _Plan) -> None:
        """They take only room that would be empty."""
        for name in sections.EXTRAS:
            self.blocks |= sections.filled(self.subject, [name], is_brief=True)
            names = tuple(each for each in sections.ALL if each in (*self.names, name))
            if name in self.blocks and self.first_to_fit([plan], names):
                self.names = names

    def best_plan(self) -> _Plan:
        types = settings(self.subject.options.save_ink)
        if self.is_brief and (plan := self.first_to_fit(self.plans(types[1:]), self.names)):
            if not self.chosen:
                self.add_extras(plan)
            return plan
        # It runs on, so the type need not be the smallest. The first page should still be enough to set up from.
        plans = self.plans(types[2:4] if self.is_brief else types[:1])
        fronts = ("map", "tiles", "sides"), ("map", "tiles")
        fitting = (
            self.first_to_fit(plans, [name for name in self.names if name in front]) for front in fronts
        )
        return next(filter(None, fitting), plans[0])


def _enlargements(art: MapArt, paper: Paper) -> list[Page]:
    """A map that is too small to set up from is given again, larger, in parts if need be, up to a limit."""
    tiling = tiles.tiling_of(art.extent, paper, _ENLARGED_HEX, _ENLARGED_HEX, flow.text_area)
    if tiling.pages > _MOST_ENLARGEMENTS:
        return []
    if tiling.pages == 1:
        return [Page(tiling.paper, [partial(art.paint, box=art.fitted(tiling.frame))])]
    paint = partial(art.paint, box=tiling.frame)
    return [Page(tiling.paper, [partial(paint, window=tiling.window(*cell))]) for cell in tiling.cells()]


def _overflow(sheet: _Sheet, pages: int, enlargements: int) -> Iterator[str]:
    title = sheet.subject.title
    if pages > 1:
        yield f"{title} does not fit one page at a size that can be read, so it runs on, over {pages} pages."
    if enlargements:
        yield f"The map of {title} is too fine for one page, so it is given again on {counted(enlargements, 'page')}."


def sheet_pages(subject: Subject, balance: Balance | None = None) -> Printout:
    """The pages have no footer yet, as a booklet numbers them its own way."""
    laid = _Sheet(subject, balance)
    plan = laid.best_plan()
    pages = laid.pages(plan, laid.names)
    least = laid.smallest_hex if subject.is_brief else _EASY_HEX if subject.scenario.units else _SMALLEST_HEX
    is_fine = plan.hex_width < least and "map" in laid.names and not laid.design.map_size
    larger = _enlargements(laid.art, Paper.called(subject.options.paper)) if is_fine else []
    slips = record_problems(write_record(laid.design), SheetDesign)
    warnings = [f"Under “sheet”, this is passed over: {each.message}" for each in slips] + subject.warnings
    warnings += _overflow(laid, len(pages), len(larger)) if subject.is_brief else ()
    author = subject.scenario.about.author
    return Printout(subject.title, author, pages + larger, warnings=tuple(warnings), sections=laid.names)


def add_footers(pages: Sequence[Page], subject: Subject, numbers: Sequence[str], *words: str) -> None:
    words = (*words, subject.title, subject.secret, *subject.credits, subject.phrases["english"])
    runs_on = len(pages) > 1 and subject.is_brief
    for page, number in zip(pages, numbers, strict=True):
        onward = subject.phrases["continued"] * (runs_on and page is not pages[-1])
        flow.add_footer(page, flow.joined(*words), flow.joined(onward, number))


def sheet(scenario: Scenario, options: Options, balance: Balance | None = None) -> Printout:
    subject = Subject(scenario, options)
    printout = sheet_pages(subject, balance)
    count = len(printout.pages)
    add_footers(printout.pages, subject, [f"{number + 1} / {count}" * (count > 1) for number in range(count)])
    return printout
