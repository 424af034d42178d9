"""The commands that import map data and orders of battle."""

import math
import sys
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hexwright.cli.arguments import PATH, Command, hold, opened, output_option, together
from hexwright.cli.files import board_size, existing_ruleset, yaml_name
from hexwright.cli.output import json_option, print_json, say, table, warn
from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import FileError, HexwrightError, quoted
from hexwright.schema.formats.coordinates import LatLon, parse_position
from hexwright.schema.model.board import SIZES_IN_WORDS, Board
from hexwright.schema.model.scenario import DEFAULT_RULESET, Scenario
from hexwright.schema.model.underlays import EARLIEST_YEAR, LATEST_YEAR, MAX_HEX_SIZE, MIN_HEX_SIZE
from hexwright.schema.opening import save_as

if TYPE_CHECKING:
    from hexwright.schema.formats.forces.importing import Choices, ForcesImport, Name
    from hexwright.schema.formats.forces.rows import ForcesTable
    from hexwright.schema.formats.geo.drafting import MapRequest
    from hexwright.schema.formats.mapping import ImportMapping

_MOST_FAULTS = 20
_SHARES = {"woods": "wood", "towns": "town", "hills": "hill", "open": "open"}

_mapping = click.option("--mapping", type=PATH, metavar="FILE", help="A mapping of your own.")


class _Amount(click.ParamType[float]):
    """A number, perhaps with a decimal comma or its unit."""

    name = "number"

    def __init__(self, low: float, high: float) -> None:
        self._low, self._high = low, high

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> float:
        try:
            number = float(str(value).rstrip("m°% ").replace(",", "."))
        except ValueError:
            number = math.nan
        if not self._low <= number <= self._high:
            self.fail(f"{quoted(value)} is not a number from {self._low:g} to {self._high:g}.", param, ctx)
        return number


def _centre(_ctx: click.Context, _option: click.Parameter, text: str | None) -> LatLon | None:
    if text is None:
        return None
    if centre := parse_position(text):
        return centre
    raise click.BadParameter(f"{quoted(text)} is not a position. Write latitude first, as in 50.015,11.52.")


def _pairs(_ctx: click.Context, option: click.Parameter, texts: tuple[str, ...]) -> dict[str, str]:
    pairs = {key.strip(): value.strip() for key, _, value in (text.rpartition("=") for text in texts)}
    if "" in pairs.values() or ("" in pairs and option.name != "sides"):
        raise click.BadParameter(f"Write {option.metavar}.")
    return pairs


def _pairs_option(name: str, metavar: str, about: str) -> Callable[[Command], Command]:
    return click.option(f"--{name}", f"{name}s", multiple=True, callback=_pairs, metavar=metavar, help=about)


def _share_option(name: str, what: str) -> Callable[[Command], Command]:
    about = f"How much of the land is {what}."
    return click.option(f"--{name}", type=_Amount(0, 100), metavar="PERCENT", help=about)


centre_option = click.option(
    "--center", "--centre", "centre", callback=_centre, metavar="LAT,LON", help="The middle hex."
)
hex_size_option = click.option(
    "--hex-size",
    type=_Amount(MIN_HEX_SIZE, MAX_HEX_SIZE),
    metavar="METRES",
    help="From one hex's centre to the next.",
)
ground_options = together(
    click.option("--board", "size", default="standard", callback=board_size, help=f"{SIZES_IN_WORDS}."),
    click.option("--ruleset", default=DEFAULT_RULESET, show_default=True, help="A ruleset's name or file."),
    click.option(
        "--turn",
        default=0,
        type=_Amount(-360, 360),
        metavar="DEGREES",
        help="The bearing that the top edge faces.",
    ),
    click.option("--title", default="", help="The scenario's name, if not that of the nearest village."),
    click.option(
        "--year",
        type=click.IntRange(EARLIEST_YEAR, LATEST_YEAR),
        metavar="YEAR",
        help="Leave out what was built later, and shrink towns to their old cores.",
    ),
    _share_option("woods", "wood"),
    _share_option("towns", "town"),
    _share_option("hills", "hill"),
    _share_option("open", "open"),
    click.option(
        "--modern/--no-modern", default=None, help="Keep or leave out motorways, retail parks and the like."
    ),
    click.option(
        "--with", "on", multiple=True, metavar="RULE", help="Also take streams, lanes, old-railways…"
    ),
    click.option("--without", "off", multiple=True, metavar="RULE", help="Leave out railways, local-roads…"),
    click.option(
        "--elevation", type=PATH, multiple=True, metavar="FILE", help="A .hgt or .asc grid. May be repeated."
    ),
    click.option(
        "--elevation-crs", default="", metavar="EPSG:N", help="For a .asc grid that is not in degrees."
    ),
    click.option(
        "--hill-height", type=_Amount(0.5, 5000), metavar="METRES", help="The rise to each level of hills."
    ),
    click.option("--credit", help="Whose data it is, if not OpenStreetMap's."),
    _mapping,
)


def ground_request(centre: LatLon, hex_size: float, options: Mapping[str, Any]) -> "MapRequest":
    """What `ground_options` ask for."""
    from hexwright.schema.formats.geo.drafting import MapRequest
    from hexwright.schema.formats.geo.elevation import read_elevation
    from hexwright.schema.formats.geo.projection import site_for
    from hexwright.schema.formats.mapping import mapping_for, read_mapping

    board, ruleset = Board(size=options["size"]), existing_ruleset(options["ruleset"])
    return MapRequest(
        site_for(board, centre, hex_size, options["turn"]),
        read_mapping(options["mapping"]) if options["mapping"] else mapping_for(ruleset),
        board,
        ruleset,
        options["title"],
        {name.lower(): key == "on" for key in ("on", "off") for name in options[key]},
        options["modern"],
        [read_elevation(path, options["elevation_crs"]) for path in options["elevation"]],
        options["hill_height"],
        options["credit"],
        options["year"],
        {kind: options[name] / 100 for name, kind in _SHARES.items() if options[name] is not None},
    )


def _request_again(
    scenario: Scenario, centre: LatLon | None, hex_size: float | None, options: Mapping[str, Any]
) -> "MapRequest":
    """What a scenario was imported with, but for the options that are given now."""
    from hexwright.schema.formats.geo.request import elevations_of, request_of

    source_of = click.get_current_context().get_parameter_source
    given = {name for name in options if source_of(name) is click.core.ParameterSource.COMMANDLINE}
    asked = ground_request(centre or LatLon(0, 0), MIN_HEX_SIZE, options)
    was = request_of(scenario, asked.mapping if given & {"mapping", "ruleset"} else None)
    fields = {
        "ruleset": "ruleset",
        "modern": "modern",
        "hill_height": "rise",
        "credit": "credit",
        "year": "year",
    }
    request = replace(
        was,
        **{field: getattr(asked, field) for name, field in fields.items() if name in given},
        elevations=asked.elevations or elevations_of(scenario),
        switches={**was.switches, **asked.switches},
    )
    turn, size = (options[name] if name in given else None for name in ("turn", "size"))
    return request.with_shares(asked.shares).placed(centre, hex_size, turn, size)


@click.command("import-map")
@click.argument("geo", type=PATH, required=False)
@centre_option
@hex_size_option
@output_option(".yaml")
@click.option(
    "--into", metavar="FILE", help="Import again for this scenario, keeping its edits and settings."
)
@ground_options
@json_option
def import_map(
    geo: Path | None,
    centre: LatLon | None,
    hex_size: float | None,
    out: Path,
    into: str | None,
    as_json: bool,
    **options: Any,
) -> None:
    """Make a map from real ground: GeoJSON, .osm, .osm.gz or .osm.pbf.

    GEO, --center and --hex-size are needed, unless they are to stay as they were for --into.
    """
    from hexwright.schema.edits.losses import Edited
    from hexwright.schema.formats.geo.drafting import draft_map
    from hexwright.schema.formats.geo.projection import reach_of
    from hexwright.schema.formats.geo.reading import read_extract
    from hexwright.schema.formats.geo.reimporting import reimported
    from hexwright.schema.formats.geo.request import data_of

    out = hold(yaml_name(out))
    if earlier := opened(into) if into else None:
        request = _request_again(earlier.scenario, centre, hex_size, options)
        geo = geo or data_of(earlier.scenario)
    elif geo and centre and hex_size:
        request = ground_request(centre, hex_size, options)
    else:
        missing = "argument 'GEO'" if not geo else "option '--hex-size'" if centre else "option '--center'"
        raise click.UsageError(f"Missing {missing}.")
    draft = draft_map(read_extract(geo, reach_of(request.site, request.board)), request)
    scenario, lost = reimported(earlier.scenario, draft.scenario) if earlier else Edited(draft.scenario)
    if title := earlier and options["title"]:
        briefing = replace(scenario.briefing, title=title)
        scenario = replace(scenario, text=freeze({**scenario.text, scenario.language: briefing}))
    save_as(scenario, out, earlier.source if earlier else None)
    warn(*draft.notes, *(f"Not kept: {line}." for line in lost))
    if as_json:
        shares = {kind: round(share, 3) for kind, share in draft.shares.items()}
        made = {"file": str(out), "name": scenario.title, "counts": draft.counts, "shares": shares}
        print_json({**made, "notes": draft.notes, "lost": lost})
    else:
        kept = " All your edits are kept." * bool(earlier and not lost)
        say(f"Made {scenario.title} in {out}: {draft.summary}.{kept}")


table_argument = click.argument(
    "source", metavar="TABLE", type=click.Path(path_type=Path, readable=False, allow_dash=True)
)
table_options = together(
    _pairs_option(
        "ratio", "WHAT=N", "How many men, horses, tanks or guns make a unit, as in men=200. May be repeated."
    ),
    _pairs_option("type", "WORDS=TYPE", "What a type means, or skip."),
    _pairs_option("side", "[WORDS=]SIDE", "What a side means, or skip."),
    _pairs_option("place", "WORDS=HEX", "Where a place is: a hex, another place, or anywhere."),
    click.option("--sheet", default="", help="The one sheet of a workbook to read."),
)


def read_table(source: Path, sheet: str) -> "ForcesTable":
    from hexwright.schema.formats.forces.cells import read_sheets, sheet_in
    from hexwright.schema.formats.forces.rows import table_of
    from hexwright.schema.storage.files import read_within

    if str(source) == "-":
        piped = Path("Standard input")
        return table_of([sheet_in(read_within(sys.stdin.buffer, piped), piped)], sheet)
    return table_of(read_sheets(source), sheet)


def table_choices(mapping: "ImportMapping", options: Mapping[str, Any]) -> "Choices":
    """What `table_options` ask for."""
    from hexwright.schema.formats.forces.headings import MEASURES
    from hexwright.schema.formats.forces.importing import Choices, Topic

    if unknown := options["ratios"].keys() - set(MEASURES):
        raise click.BadParameter(
            f"{quoted(min(unknown))} is not one of {', '.join(MEASURES)}.", param_hint="--ratio"
        )
    topics: tuple[Topic, ...] = ("side", "type")
    return Choices(
        mapping,
        {what: _Amount(1, 100_000).convert(text, None, None) for what, text in options["ratios"].items()},
        {(topic, text): answer for topic in topics for text, answer in options[f"{topic}s"].items()},
        options["places"],
    )


def with_answers(choices: "Choices", result: "ForcesImport", as_json: bool) -> "Choices":
    """At a terminal, ask about the words that were not understood."""
    if result.faults or as_json or not sys.stdin.isatty():
        return choices
    answers = {(name.topic, name.text): _ask(name, result.scenario) for name in result.questions}
    return replace(choices, answers={**choices.answers, **answers})


@click.command("import-forces")
@table_argument
@click.argument("file")
@output_option(".yaml")
@table_options
@click.option(
    "--spread", is_flag=True, help="Scale rows that give a hex too, and spread their units round it."
)
@click.option(
    "--unplaced",
    type=click.Choice(["deploy", "map"]),
    default="deploy",
    help="Where units with no place go: a deployment zone (the default), or along their edge of the map.",
)
@click.option("--replace", is_flag=True, help="Take the scenario's own units and reinforcements away first.")
@_mapping
@json_option
def import_forces(source: Path, file: str, out: Path, as_json: bool, **options: Any) -> None:
    """Add an order of battle to a scenario, from CSV, TSV or .xlsx.

    The table's headings are side, formation, type and strength, and optionally hex, position or arrival.
    A TABLE of - is read from standard input.
    """
    from hexwright.editor.dialogs.importing.reports import forces_in_words, room_in
    from hexwright.schema.formats.forces.importing import add_forces
    from hexwright.schema.formats.mapping import mapping_for, read_mapping

    out = hold(yaml_name(out))
    draft = opened(file)
    scenario, own = draft.scenario, options["mapping"]
    choices = replace(
        table_choices(read_mapping(own) if own else mapping_for(scenario.ruleset, scenario.folder), options),
        spread=options["spread"],
        deploy=options["unplaced"] == "deploy",
        replace=options["replace"],
    )
    forces, room = read_table(source, options["sheet"]), room_in(scenario)
    result = add_forces(forces, scenario, room, choices)
    if result.questions:
        result = add_forces(forces, scenario, room, with_answers(choices, result, as_json))
    if faults := fault_lines(result):
        raise HexwrightError("\n".join([*faults, "Nothing was written."]))
    save_as(result.scenario, out, draft.source)
    warn(*result.notes)
    rows = [
        {
            "line": entry.row.line,
            "side": entry.side.id if entry.side else None,
            "formation": entry.row["formation"],
            "type": str(entry.kind) if entry.kind else None,
            "units": entry.units,
            "to": entry.went,
        }
        for entry in result.entries
    ]
    if as_json:
        print_json({"file": str(out), "units": result.units, "rows": rows, "notes": result.notes})
    else:
        table([[str(row[key] or "") for key in ("side", "formation", "units", "type", "to")] for row in rows])
        say(f"Added {forces_in_words(result)}. Saved as {out}.")


def _answers_to(name: "Name", scenario: Scenario) -> list[str]:
    from hexwright.schema.catalog.rulebook import rules_for

    known = rules_for(scenario).units if name.topic == "type" else [side.id for side in scenario.sides]
    return [*known, "skip"]


def _ask(name: "Name", scenario: Scenario) -> str:
    from hexwright.editor.dialogs.importing.reports import question_of

    say(question_of(name), aside=True)
    options = click.Choice(_answers_to(name, scenario), case_sensitive=False)
    return str(click.prompt("", name.guess.partition("+")[0] or None, type=options, err=True))


def fault_lines(result: "ForcesImport") -> list[str]:
    from hexwright.editor.dialogs.importing.reports import question_of

    faults = [(it.row, it.fault + place_advice(it.row.place) * bool(it.lost)) for it in result.faults]
    for name in result.questions:
        options = _answers_to(name, result.scenario)
        example = f'--{name.topic} "{name.text[:60]}{"=" * bool(name.text)}{name.guess or options[0]}"'
        faults.append(
            (name.row, f"{question_of(name)} Say so with {example}. Choose from: {', '.join(options)}.")
        )
    faults.sort(key=lambda fault: (fault[0].sheet, fault[0].line))
    lines = [str(FileError(f"{row.file}, {row.where}", cause)) for row, cause in faults[:_MOST_FAULTS]]
    if len(faults) > _MOST_FAULTS:
        lines.append(f"And {len(faults) - _MOST_FAULTS} more.")
    return lines


def place_advice(place: str) -> str:
    return f' Say where it is with --place "{place[:60]}=G5".'
