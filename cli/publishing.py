"""Commands that make booklets, web pages and kits for a table."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hexwright.cli.arguments import (
    PATH,
    Changes,
    Count,
    changed,
    opened,
    output_option,
    together,
    variant_options,
)
from hexwright.cli.display import loading_qt
from hexwright.cli.output import say, warn
from hexwright.cli.rules import generated_option
from hexwright.editor.export.publish.languages import language_for, require_language
from hexwright.editor.export.publish.options import (
    LAYOUTS,
    MAX_PLAYERS,
    PAPERS,
    PARTS,
    USUAL_HEX,
    Kit,
    Options,
    hex_size,
    require_suffix,
)
from hexwright.engine.base.words import counted
from hexwright.schema.base.problems import FileError, HexwrightError, quoted, suggestion
from hexwright.schema.catalog.outputs import Kind, check_output

if TYPE_CHECKING:
    from hexwright.editor.export.publish.collection import Collection
    from hexwright.engine.play.campaigns.plans import Plan


paper_options = together(
    click.option(
        "--paper",
        type=click.Choice(list(PAPERS), case_sensitive=False),
        callback=lambda _ctx, _option, name: name or "",
        help="Left out, what is usual in your country.",
    ),
    click.option("--save-ink", is_flag=True, help="White ground and pale terrain. Good in grey too."),
)
layout_option = click.option(
    "--layout",
    type=click.Choice(list(LAYOUTS), case_sensitive=False),
    callback=lambda _ctx, _option, name: name or "",
    help="Of a sheet. Left out, the scenario's own choice, or else one-page.",
)
reader_options = together(
    click.option(
        "--language", default="", metavar="CODE", help="One of the briefing's languages, such as fr."
    ),
    click.option("--side", default="", metavar="SIDE", help="Show only what this side knows."),
    generated_option,
)
_collection_options = together(
    click.argument("files", nargs=-1, required=True, metavar="FILE..."),
    click.option("--title", default="", help="The title of the whole."),
    click.option("--author", "authors", multiple=True, help="May be repeated. Left out, the scenarios' own."),
    click.option("--licence", "--license", "licence", default="", help="What others may do with it."),
    click.option("--description", default="", help="An introduction."),
    click.option(
        "--balance",
        "games",
        type=Count(1, 100_000),
        metavar="GAMES",
        help="Play so many games of each between bots, and give the figures with their method.",
    ),
    click.option("--seed", type=Count(0), default=1, show_default=True, help="For --balance."),
)


def _gathered(files: tuple[str, ...], changes: Changes, **about: Any) -> "Collection":
    """A pack or a campaign stands for its scenarios. Alone, it also supplies the words that flags leave out."""
    from hexwright.editor.export.publish.collection import Collection, Contents, Entry

    scenarios = []
    campaigns: list[Plan] = []
    for file in files:
        if not (contents := Contents.of_file(file)):
            scenarios.append(opened(file, changes).scenario)
            continue
        if not contents.scenarios:
            raise FileError(file, "This pack has no scenarios to print.")
        scenarios += [changed(scenario, changes) for scenario in contents.scenarios]
        campaigns += contents.campaigns
        if len(files) == 1:
            about = contents.words | {key: words for key, words in about.items() if words}
    return Collection(tuple(map(Entry, scenarios)), campaigns=tuple(campaigns), **about)


def _collection(
    files: tuple[str, ...], changes: Changes, options: Options, games: int | None, seed: int, **about: Any
) -> "Collection":
    from hexwright.cli.batches import show_progress
    from hexwright.editor.export.publish.collection import Measurement
    from hexwright.editor.export.publish.knowledge import side_called
    from hexwright.engine.analysis.pool import Workers, cores

    collection = _gathered(files, changes, **about)
    require_language(collection.scenarios, options.language)
    for scenario in collection.scenarios:
        if options.side:
            side_called(scenario, options.side)
        own = options.language and language_for(scenario, options.language)
        if own[:2] != options.language[:2].lower():
            warn(f"{scenario.title} has no text in {options.language}, and is in {own}.")
    if not games:
        return collection
    measurement = Measurement(collection, games, seed)
    with Workers(min(cores(), games)) as workers:
        show_progress(measurement.run(workers))
    return measurement.collection


@click.command()
@output_option(".pdf")
@_collection_options
@layout_option
@paper_options
@reader_options
@variant_options
def booklet(
    out: Path, paper: str, save_ink: bool, language: str, side: str, generated: bool, layout: str, **rest: Any
) -> None:
    """Bind scenarios, a campaign or a pack into a PDF with a cover and contents."""
    require_suffix(out, ".pdf")
    check_output(out, Kind.PDF)
    with loading_qt():
        from hexwright.editor.export.publish import booklet as making
        from hexwright.editor.export.publish.pages import save_pdf
    options = Options(paper, language, save_ink, side, generated, layout)
    printout = making.booklet(_collection(options=options, **rest), options)
    say(save_pdf(printout, out))
    warn(*printout.warnings)


@click.command()
@output_option(".html")
@click.option("--playable", is_flag=True, help="Let the page play, against a bot or a friend.")
@click.option(
    "--runtime",
    type=PATH,
    metavar="FOLDER",
    help="A copy of Pyodide. OUT is then a folder, which plays with no internet.",
)
@_collection_options
@reader_options
@variant_options
def web(
    out: Path, playable: bool, runtime: Path | None, language: str, side: str, generated: bool, **rest: Any
) -> None:
    """Make scenarios, or a pack, into one web page, to read or to play."""
    if runtime and not playable:
        raise click.UsageError("--runtime is for a page that plays. Add --playable.")
    if side and playable:
        raise click.UsageError("A playable page keeps each side's secrets by itself. Leave out --side.")
    with loading_qt():
        from hexwright.editor.export.publish.web import SUFFIXES, save_web_page
    if not runtime:
        require_suffix(out, *SUFFIXES)
        check_output(out, Kind.PAGE)
    elif out.suffix.lower() in SUFFIXES or os.path.isfile(out):  # noqa: PTH113 - unlike Path's, this never raises
        raise FileError(out, "With --runtime the output is a folder, not a file. Give a folder's name.")
    options = Options(language=language, side=side, generated=generated)
    collection = _collection(options=options, **rest)
    if playable:
        from hexwright.editor.export.playable.page import INDEX, save_playable

        warn(*save_playable(collection, options, out, runtime))
        out = out / INDEX if runtime else out
    else:
        warn(*save_web_page(collection, options, out))
    say(f"Wrote {counted(len(collection.entries), 'scenario')} to {out}.")


def _hex_size(_ctx: click.Context, _option: click.Parameter, text: str) -> float:
    try:
        return hex_size(text)
    except HexwrightError as error:
        raise click.BadParameter(str(error)) from None


def _parts(_ctx: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> tuple[str, ...]:
    names = [name for text in texts for name in text.lower().replace(",", " ").split()]
    if unknown := [name for name in names if name not in PARTS]:
        raise click.BadParameter(
            f"There is no part called {quoted(unknown[0])}. {suggestion(unknown[0], PARTS)}"
        )
    return tuple(part for part in PARTS if part in names or not names)


@click.command()
@click.argument("file")
@output_option(".pdf")
@click.option(
    "--only", "parts", multiple=True, callback=_parts, metavar="PARTS", help=f"Some of: {', '.join(PARTS)}."
)
@click.option(
    "--hex-size",
    default=f"{USUAL_HEX}mm",
    callback=_hex_size,
    show_default=True,
    metavar="SIZE",
    help="From side to side, in mm, cm or in.",
)
@click.option("--with-units", is_flag=True, help="Print the set-up on the map.")
@click.option("--only-new", is_flag=True, help="Make cards only for what differs from the ruleset.")
@click.option(
    "--players",
    type=Count(0, MAX_PLAYERS),
    default=0,
    help="Lines for so many players on the roster and the tally sheet.",
)
@paper_options
@reader_options
@variant_options
def kit(
    file: str,
    changes: Changes,
    out: Path,
    paper: str,
    save_ink: bool,
    language: str,
    side: str,
    generated: bool,
    **wanted: Any,
) -> None:
    """Print a true-size map, counters, cards and tables."""
    require_suffix(out, ".pdf")
    check_output(out, Kind.PDF)
    scenario = opened(file, changes).scenario
    require_language([scenario], language)
    with loading_qt():
        from hexwright.editor.export.publish.kit import table_kit
        from hexwright.editor.export.publish.pages import save_pdf
    printout = table_kit(scenario, Options(paper, language, save_ink, side, generated), Kit(**wanted))
    say(save_pdf(printout, out))
    warn(*printout.warnings)
