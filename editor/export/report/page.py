"""The report as one web page, with its plots and maps inside it. It runs no script and needs no display."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from html import escape
from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QImageWriter, QPainter

from hexwright.editor.art.guides import unused_guides
from hexwright.editor.art.ink import printable
from hexwright.editor.art.sprites import Layer
from hexwright.editor.export.pictures import data_address, encoded, map_image, start_qt, svg_of
from hexwright.editor.export.report import heat, plots
from hexwright.editor.export.report.painting import Inks, height_of, inks_for, paint_plot, paint_wins
from hexwright.engine.analysis import naming, report_tables
from hexwright.engine.analysis.alternatives import Outcomes
from hexwright.engine.analysis.caveats import caveats, cross_check, headline
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.compare import Comparison
from hexwright.engine.analysis.figures import Figures
from hexwright.engine.analysis.findings import findings
from hexwright.engine.analysis.impact import summary as impact_summary
from hexwright.engine.analysis.playtests import peoples_heat, playtests_of, showings
from hexwright.engine.analysis.stats import percent, span
from hexwright.engine.analysis.sweep import Swept
from hexwright.engine.analysis.sweep import summary as sweep_summary
from hexwright.schema.catalog.layers import layers_of
from hexwright.schema.catalog.outputs import Kind, write_output

_TEXT, _QUIET, _LINE = "#23262a", "#67665f", "#dedad0"
_STYLE = f"""
body {{ font: 16px/1.45 "Segoe UI", "Helvetica Neue", "Liberation Sans", sans-serif; color: {_TEXT};
  background: #fff; max-width: 1040px; margin: 2em auto; padding: 0 1.2em; overflow-wrap: anywhere; }}
h1 {{ margin: 0; font-size: 2em; }}
h2 {{ margin: 1.8em 0 .5em; padding-bottom: .2em; border-bottom: 1px solid {_LINE}; break-after: avoid; }}
h3 {{ margin: 1.2em 0 .3em; break-after: avoid; }}
section {{ margin-top: 4em; }}
.quiet, figcaption, th {{ color: {_QUIET}; }}
p.quiet, figcaption {{ font-size: .9em; margin: .3em 0; }}
.verdict, .doubtful {{ font-size: 1.6em; font-weight: 700; margin: .6em 0 .3em; color: #3d6b4a; }}
.doubtful {{ color: #9a5b00; }}
.grid {{ display: grid; grid-template-columns: repeat(auto-fill, minmax(min(var(--cell), 100%), 1fr)); gap: 1.4em; }}
figure {{ margin: 0; break-inside: avoid; }}
svg, img {{ display: block; width: 100%; height: auto; }}
table {{ border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; margin: .6em 0; }}
th {{ text-align: left; font-weight: 600; font-size: .9em; }}
th, td {{ padding: .25em .6em; border-bottom: 1px solid {_LINE}; }}
.key {{ display: inline-block; width: .75em; height: .75em; border-radius: 2px; margin-right: .45em; }}
.ramp {{ display: inline-block; width: 7em; height: .75em; margin: 0 .4em;
  background: linear-gradient(90deg, {", ".join(heat.RAMP)}); }}
ul {{ padding: 0; list-style: none; }}
li {{ border-left: 4px solid {_LINE}; padding: .1em .7em; margin: .45em 0; }}
li.concern {{ border-color: #f5a21b; }}
li.fault {{ border-color: #dc3528; }}
* {{ print-color-adjust: exact; }}
"""


def _safe(text: str) -> str:
    return escape(printable(text))


def _tag(name: str, text: str, kind: str = "") -> str:
    return f"<{name}{f' class={kind}' if kind else ''}>{_safe(text)}</{name}>"


def _key(inks: Inks, side: int) -> str:
    return f'<span class=key style="background: {inks.of(side)}"></span>'


def _svg(paint: Callable[[QPainter], None], width: int, height: int, label: str) -> str:
    box = f'viewBox="0 0 {width} {height}" role="img" aria-label="{_safe(label)}"'
    return f"<svg {box}>{svg_of(paint)}</svg>"


def _plot(plot: plots.Plot, inks: Inks, width: int = 320, height: int = 210) -> str:
    area = QRectF(1, 1, width - 2, height - 2)
    return _svg(
        lambda painter: paint_plot(painter, plot, area, inks), width, height, f"{plot.title}. {plot.note}"
    )


def _picture(image: QImage, label: str) -> str:
    kind = "jpeg" if b"jpeg" in [name.data() for name in QImageWriter.supportedImageFormats()] else "png"
    return f'<img alt="{_safe(label)}" src="{data_address(kind, encoded(image, kind, 82))}">'


def _grid(cell: int, parts: Iterable[str]) -> str:
    return f'<div class=grid style="--cell: {cell}px">{"".join(f"<figure>{part}</figure>" for part in parts)}</div>'


def _table(headings: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    """The rows are of cells that are HTML already."""
    head = "".join(_tag("th", heading) for heading in headings)
    return "\n".join([f"<table><tr>{head}</tr>", *(f"<tr>{''.join(row)}</tr>" for row in rows), "</table>"])


def _cells(row: report_tables.Row, inks: Inks, keyed: bool) -> Iterator[str]:
    yield f"<td>{_key(inks, row.side) * keyed}{_safe(row.cells[0].text)}</td>"
    for cell in row.cells[1:]:
        fill = (
            f"linear-gradient(90deg, {inks.of(row.side)}48 {cell.bar:.0%}, #0000 0) 0 50% / 94% 70% no-repeat"
        )
        yield f'<td style="background: {fill}">{_safe(cell.text)}</td>' if cell.bar else _tag("td", cell.text)


def _verdict(figures: Figures, inks: Inks) -> Iterator[str]:
    score, trial, scenario = figures.score, figures.trial, figures.trial.scenario
    # By their titles: what the scenario calls them may be paths on this computer.
    layers = layers_of(scenario)
    ruleset = [layer.title for layer in layers if layer.is_base][-1:] or ["its own"]
    rules = ", ".join([*ruleset, *(layer.title for layer in layers if layer.variant)])
    turns = " The sides took it in turns to move first." * trial.alternate
    about = (
        f"{naming.games(score.games)} with {naming.players(trial)}, seed {trial.seed}. Rules: {rules}.{turns}"
    )
    yield _tag("p", about, "quiet")
    outcomes = [
        [f"<td>{_key(inks, n) if n < 2 else ''}{_safe(name)}</td>", *(_tag("td", cell) for cell in rest)]
        for n, (name, *rest) in enumerate(report_tables.outcomes(score, figures.names))
    ]
    verdict, doubts = (
        headline(figures),
        "".join(_tag("li", each.text, "concern") for each in caveats(figures)),
    )
    summary = [
        _tag("p", verdict, "doubtful" if doubts else "verdict"),
        _svg(lambda painter: paint_wins(painter, score, QRectF(0, 0, 500, 34), inks), 500, 34, verdict),
        _table(("", "Wins", "95% interval", "Games"), outcomes),
        f"<ul>{doubts}</ul>" * bool(doubts),
        _tag("p", f"{cross_check(figures)} {naming.NOT_PEOPLE}".strip(), "quiet"),
    ]
    yield _grid(
        420, ["".join(summary), _picture(map_image(scenario, figures.setup.rules, 1100), "The set-up")]
    )


def _people(figures: Figures, inks: Inks) -> Iterator[str]:
    """Only figures, since a report may be published. Names and comments stay in the scenario's file."""
    scenario, rows = figures.trial.scenario, []
    for against_bot, side, score in showings(scenario, playtests_of(scenario)):
        rate, bots = score.win_rate(side), figures.score.win_rate(side)
        cells = (percent(rate.value), span(rate), f"{score.finished:,}", percent(bots.value))
        name = f"<td>{_key(inks, side)}{_safe(figures.names[side])}</td>"
        who = "A person against a bot" if against_bot else "Between people"
        rows.append([_tag("td", who), name, *(_tag("td", cell) for cell in cells)])
    if rows:
        yield "<h2>People's games</h2>"
        yield _table(("", "Side", "Wins", "95% interval", "Games", "Between bots"), rows)


def _maps(figures: Figures, inks: Inks) -> Iterator[str]:
    yield "<h2>Maps</h2>"
    scenario, hidden = figures.trial.scenario, {Layer.UNITS, *unused_guides(figures.setup.rules)}
    people = peoples_heat(scenario, playtests_of(scenario))
    for kind, (title, meaning) in heat.HEATS.items():
        yield _tag("h3", title)
        yield f"<p class=quiet>Seldom<span class=ramp></span>often. Numbers are {meaning}, in an average game.</p>"
        maps = []
        for side, name in enumerate(figures.names):
            maps.append((side, name + ": bots" * any(people.games), heat.heat_of(figures, kind, side)))
            if games := people.games[side]:
                maps.append(
                    (side, f"{name}: people, {naming.games(games)}", heat.heat_of(people, kind, side))
                )
        pictures, hottest = [], max((times for *_, each in maps for times in each.values()), default=0)
        for side, name, times in maps:
            image = map_image(
                scenario, figures.setup.rules, 900, hidden, heat.heat_marks(times, most=hottest)
            )
            caption = f"<figcaption>{_key(inks, side)}{_safe(name)}</figcaption>"
            pictures.append(_picture(image, f"{title}: {name}") + caption)
        yield _grid(420, pictures)


def _listing(table: report_tables.ReportTable, inks: Inks, *, keyed: bool = True) -> str:
    return _tag("p", table.note, "quiet") + _table(
        table.headings, (_cells(row, inks, keyed) for row in table.rows)
    )


def _alternatives(impact: Outcomes | None, sweep: Swept | None, inks: Inks) -> Iterator[str]:
    if impact:
        table = report_tables.impact(impact)
        yield _tag("h2", table.title) + _tag("p", impact_summary(impact))
        yield _listing(table, inks, keyed=False) if impact.tried else ""
    if sweep:
        yield _tag("h2", "Sweep") + _tag("p", sweep_summary(sweep.outcomes))
        yield _plot(plots.trend(sweep), inks, 900, 260)
        yield _listing(report_tables.sweep(*sweep), inks, keyed=False)


def _study(figures: Figures, impact: Outcomes | None = None, sweep: Swept | None = None) -> Iterator[str]:
    inks = inks_for(figures.trial.scenario, _TEXT, _QUIET, _LINE)
    yield from _verdict(figures, inks)
    if found := findings(figures):
        yield f"<h2>Findings</h2><ul>{''.join(_tag('li', each.text, each.weight) for each in found)}</ul>"
    if figures.failures:
        rows = ([_tag("td", str(each.seed)), _tag("td", each.cause)] for each in figures.failures)
        yield f"<h2>Games that broke down</h2>{_table(('Seed', 'Cause'), rows)}"
    if not figures.score.finished:
        return
    yield from _people(figures, inks)
    yield from _alternatives(impact, sweep, inks)
    legend = " &emsp;".join(_key(inks, side) + _safe(name) for side, name in enumerate(figures.names))
    yield f"<h2>How the games went</h2><p class=quiet>{legend} &emsp;{plots.KEY}</p>"
    drawn = [plot for plot in plots.plots(figures) if not isinstance(plot, plots.Ranges) or plot.rows]
    yield _grid(300, (_plot(plot, inks) for plot in drawn))
    yield from _maps(figures, inks)
    for table in report_tables.tables(figures):
        if table.rows:
            yield _tag("h2", table.title) + _listing(table, inks)
    yield "<h2>Games to watch</h2><p class=quiet>In Play mode, start a game from the seed with the same bots.</p>"
    picks = (
        (p.title, report_tables.pick_summary(figures, p), str(figures.trial.seed_of(p.game)))
        for p in figures.picks
    )
    yield _table(("Game", "Result", "Seed"), ([_tag("td", cell) for cell in pick] for pick in picks))


def _save(path: Path, title: str, kind: str, body: Iterable[str]) -> None:
    start_qt()
    policy = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
    head = [
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"{_tag('title', f'{title}: {kind.lower()}')}<style>{_STYLE}</style></head><body>",
        _tag("p", f"{kind} · Hexwright · {date.today().isoformat()}", "quiet") + _tag("h1", title),
    ]
    write_output(path, "\n".join([*head, *body, "</body></html>", ""]), Kind.PAGE)


def save_report(
    path: Path, figures: Figures, impact: Outcomes | None = None, sweep: Swept | None = None
) -> None:
    """Raises `FileError`."""
    _save(path, figures.trial.scenario.title, "Balance report", _study(figures, impact, sweep))


def save_comparison(path: Path, comparison: Comparison, studies: Sequence[tuple[str, Figures]]) -> None:
    """The difference, and then the whole report of each of the two, under its name. Raises `FileError`."""

    def body() -> Iterator[str]:
        first, second = (figures.trial.scenario for _, figures in studies)
        side, names = comparison.side, [name for name, _ in studies]
        plot = plots.win_rates(comparison.names[side], list(zip(names, comparison.scores, strict=True)), side)
        drawn = _plot(plot, inks_for(first, _TEXT, _QUIET, _LINE), 500, height_of(plot))
        yield _grid(420, [_tag("p", comparison.verdict(names)), drawn])
        lines = changes(first, second) or ["Nothing"]
        yield f"<h2>What changed</h2><ul>{''.join(_tag('li', line) for line in lines)}</ul>"
        for name, figures in studies:
            yield from (f"<section>{_tag('h1', name)}", *_study(figures), "</section>")

    _save(path, studies[1][1].trial.scenario.title, "Comparison", body())
