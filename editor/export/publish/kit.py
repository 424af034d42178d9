"""All that a game at a table needs besides the sheet, as one printout."""

from dataclasses import replace

from hexwright.editor.art.geometry import board_bounds
from hexwright.editor.export.publish import cards, counters, records, tiles
from hexwright.editor.export.publish.maps import MapArt
from hexwright.editor.export.publish.options import PARTS, Kit, Options
from hexwright.editor.export.publish.pages import Page, Paper, Printout, check_length
from hexwright.editor.export.publish.subject import Subject
from hexwright.engine.base.words import listed
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.model.scenario import Scenario


def _map_art(subject: Subject, kit: Kit) -> MapArt:
    scenario, rules, save_ink = subject.scenario, subject.rules, subject.options.save_ink
    if kit.with_units:
        return MapArt(scenario, rules, save_ink)
    loose = counters.loose_obstacles(rules)
    # A bunker faces by its owner, who may be known only from the unit in it.
    occupants = {unit.at: unit.side for unit in scenario.units}
    fixed = tuple(
        replace(each, side=each.side or occupants.get(each.at, ""))
        for each in scenario.obstacles
        if each.type not in loose
    )
    return MapArt(replace(scenario, units=(), obstacles=fixed), rules, save_ink)


def table_kit(scenario: Scenario, options: Options, kit: Kit) -> Printout:
    """Raises `HexwrightError` if the parts that are asked for are all empty, or make too many pages."""
    paper = Paper.called(options.paper)
    if "map" in kit.parts:
        # The board's size is enough to refuse it by, and a huge one is slow to draw.
        tiles.true_size(board_bounds(scenario.board), paper, kit.hex_size)
    subject = Subject(scenario, options)
    pages: list[Page] = []
    if "map" in kit.parts:
        pages += tiles.true_size_pages(subject, _map_art(subject, kit), paper, kit.hex_size)
    if "counters" in kit.parts:
        pages += counters.counter_pages(subject, paper, kit.hex_size)
    pages += cards.card_pages(subject, paper, kit.parts, kit.only_new)
    if "tables" in kit.parts:
        pages += records.table_pages(subject, paper)
    if "tally" in kit.parts:
        pages += records.tally_pages(subject, paper, kit.players)
    if not pages:
        wanted = listed((PARTS[part].lower() for part in kit.parts), "or")
        raise HexwrightError(
            f"There is nothing to print: this scenario has no {'new ' * kit.only_new}{wanted}."
            if wanted
            else "Choose something to print."
        )
    check_length(len(pages), "Print the parts one at a time.")
    return Printout(
        subject.title, scenario.about.author, pages, true_size=True, warnings=tuple(subject.warnings)
    )
