"""The commands that keep versions of a scenario, and the results of games that people play."""

import datetime
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from hexwright.cli import batches
from hexwright.cli.arguments import PATH, Count, hold, opened
from hexwright.cli.output import json_option, print_json, say, table
from hexwright.engine.analysis import naming
from hexwright.engine.analysis.batches import Score
from hexwright.engine.analysis.changes import changes
from hexwright.engine.analysis.playtests import (
    VERSION_GAMES,
    doubt_about,
    game_in_words,
    record_in_words,
    showings,
    table_score,
    version_scores,
)
from hexwright.engine.analysis.returns import Filing, read_games, summary
from hexwright.engine.analysis.stats import with_span
from hexwright.engine.analysis.study import Progress
from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.outputs import back_up
from hexwright.schema.edits import versions as history
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.versions import Playtest
from hexwright.schema.opening import Opened, locate, save_scenario
from hexwright.schema.storage.files import read_bytes


def _own(file: str) -> Opened:
    hold(locate(file))
    draft = opened(file)
    if not draft.saves_in_place:
        hint = f"Make one with: hexwright convert {file} mine.yaml"
        raise FileError(file, f"Versions are kept in a .yaml file of your own. {hint}")
    return draft


def _save(draft: Opened, scenario: Scenario, message: str) -> None:
    saved = save_scenario(scenario, draft.path, draft.source)
    if message:
        say(message)
    if saved.backup:
        lost = "Some comments, or its old encoding, could not be kept."
        say(f"{lost} The file as it was is now {saved.backup}.", aside=not message)


@click.group()
def versions() -> None:
    """Keep named versions of a scenario, see what changed, and go back."""


@versions.command()
@click.argument("file")
@click.argument("name", required=False)
@click.option("--notes", default="", help="What this version is meant to try.")
def keep(file: str, name: str | None, notes: str) -> None:
    """Keep the scenario as it now is, under a name."""
    draft = _own(file)
    scenario = history.keep(
        draft.scenario, history.free_name(draft.scenario) if name is None else name, notes
    )
    _save(draft, scenario, f"Kept as “{scenario.versions[-1].name}”.")


def _bots_figures(scenarios: list[Scenario], games: int, jobs: int | None) -> dict[Scenario, Score | None]:
    found: dict[Scenario, Score | None] = {}

    def steps() -> Iterator[Progress]:
        for scores in version_scores(workers, scenarios, games):
            found.update(scores)
            yield Progress(
                "Playing", sum(each.games for each in scores.values() if each), games * len(scenarios)
            )

    if games and scenarios:
        with batches.working(jobs) as workers:
            batches.show_progress(steps())
    return found


@versions.command("list")
@click.argument("file")
@click.option(
    "--games",
    type=Count(0, 100_000),
    default=VERSION_GAMES,
    metavar="N",
    help=f"Games for the bots' figure of each version; {VERSION_GAMES} if left out, and 0 for none.",
)
@batches.jobs_option
@json_option
def list_(file: str, games: int, jobs: int | None, as_json: bool) -> None:
    """Show the versions, with people's results beside the bots' figure."""
    scenario = opened(file).scenario
    whole, now = history.readable(scenario), history.current(scenario)
    scores = _bots_figures(list(dict.fromkeys(whole.values())), games, jobs)
    rows: list[tuple[str, ...]] = [("Version", "Kept", "People", "Bots", "Notes")]
    lines: list[str] = []
    data: list[Data] = []
    for number, version in enumerate(scenario.versions):
        its, title = whole.get(number, scenario), history.title_of(scenario, number)
        people, bots = table_score(its, version.playtests), scores.get(its) if number in whole else None
        lines += [f"{title}. {each.in_words(its)}." for each in showings(its, version.playtests)]
        if bots:
            figure = f"{its.sides[0].title} {with_span(bots.win_rate(0))}"
        else:
            figure = "has errors" if its in scores else ""
        rows.append(
            (
                title + " (now)" * (number == now),
                version.date,
                record_in_words(its, people),
                figure if number in whole else "damaged",
                " ".join(version.notes.split()),
            )
        )
        data.append(
            {
                "name": title,
                "date": version.date,
                "notes": version.notes,
                "current": number == now,
                "readable": number in whole,
                "playtests": [write_record(each) for each in version.playtests],
                "win_rate": batches.rates_data(its, bots) if bots else None,
                "people_win_rate": batches.rates_data(its, people) if people.finished else None,
            }
        )
    if as_json:
        print_json({"versions": data})
    elif data:
        table(rows)
        if lines:
            say("\n" + "\n".join(lines))
        if scores:
            say(f"\nThe bots' figure is from {naming.games(games)} with the greedy bot on both sides.")
    else:
        say(f"No version has been kept yet. Keep one with: hexwright versions keep {file} NAME")


@versions.command("changes")
@click.argument("file")
@click.argument("old", required=False)
@click.argument("new", required=False)
@json_option
def changes_(file: str, old: str | None, new: str | None, as_json: bool) -> None:
    """Say what changed from OLD, or else the latest version, to NEW, or else the scenario as it now is."""
    scenario = opened(file).scenario
    if not scenario.versions:
        raise FileError(file, "No version has been kept yet.")
    before = history.scenario_of(
        scenario, len(scenario.versions) - 1 if old is None else history.number_of(scenario, old)
    )
    after = scenario if new is None else history.scenario_of(scenario, history.number_of(scenario, new))
    lines = changes(before, after)
    if as_json:
        print_json({"changes": lines})
    else:
        say("\n".join(lines) or "Nothing has changed.")


@versions.command()
@click.argument("file")
@click.argument("name")
def restore(file: str, name: str) -> None:
    """Go back to a version. Work that is in no version is kept as one first."""
    draft = _own(file)
    number = history.number_of(draft.scenario, name)
    scenario = history.go_back(draft.scenario, number)
    _save(draft, scenario, history.gone_back(draft.scenario, scenario, number))


@versions.command()
@click.argument("file")
@click.argument("name")
@click.option("--force", is_flag=True, help="Forget it even though it has playtests.")
def forget(file: str, name: str, force: bool) -> None:
    """Remove a version."""
    draft = _own(file)
    number = history.number_of(draft.scenario, name)
    if draft.scenario.versions[number].playtests and not force:
        raise HexwrightError(
            f"“{name}” has playtests, which would go with it. Add --force to forget it anyway."
        )
    backup = back_up(draft.path, read_bytes(draft.path))
    _save(draft, history.forget(draft.scenario, number), f"Forgot “{name}”. The file as it was is {backup}.")


def _scores(_ctx: click.Context, _option: click.Parameter, text: str | None) -> list[int]:
    if text is None:
        return []
    if match := re.fullmatch(r"\s*([0-9]{1,4})\s*[-–:,]\s*([0-9]{1,4})\s*", text):
        return [int(match[1]), int(match[2])]
    raise click.BadParameter("Give both sides' scores, in the order that “info” lists the sides: 5-3.")


def _take_in(draft: Opened, paths: list[Path], as_json: bool) -> None:
    filing = Filing(draft.scenario)
    filed = [filing.add(game) for game in read_games(paths)]
    if filing.scenario != draft.scenario:
        _save(draft, filing.scenario, "")
    recorded = sum(bool(each.version) for each in filed)
    if as_json:
        games = [
            {"file": str(each.path), "version": each.version or None, "text": each.words} for each in filed
        ]
        print_json({"recorded": recorded, "skipped": len(filed) - recorded, "games": games})
        return
    say("\n".join([*(each.line for each in filed), summary(filed)]))
    for title in dict.fromkeys(each.version for each in filed if each.version):
        number = history.number_of(filing.scenario, title)
        played = history.scenario_of(filing.scenario, number)
        for each in showings(played, filing.scenario.versions[number].playtests):
            say(f"{title}. {each.in_words(played)}.")


@click.command()
@click.argument("file")
@click.argument("more", nargs=-1, type=PATH, metavar="[--from GAME...]")
@click.option(
    "--from",
    "games",
    multiple=True,
    type=PATH,
    metavar="GAME...",
    help="Result files, saved games or folders of them, in place of a result that is typed.",
)
@click.option("--winner", metavar="SIDE", help="The side that won, or “draw”.")
@click.option(
    "--score", callback=_scores, metavar="A-B", help="The scores, in the order that “info” lists the sides."
)
@click.option("--version", metavar="NAME", help="What was played. Left out, the scenario as it now is.")
@click.option("--players", default="", help="Who played.")
@click.option("--date", default="", help="When. Left out, today.")
@click.option("--notes", default="", help="What was learnt.")
@json_option
def playtest(file: str, games: tuple[Path, ...], more: tuple[Path, ...], as_json: bool, **typed: Any) -> None:
    """Record the games that playtesters sent back, or the result of one at a table."""
    if games and (given := [name for name, value in typed.items() if value]):
        raise click.UsageError(f"A game's file says all that is recorded. Leave out --{given[0]}.")
    if games:
        _take_in(_own(file), [*games, *more], as_json)
    elif more or typed["winner"] is None:
        raise click.UsageError("Give --winner for a game at a table, or --from and the games' files.")
    else:
        _note_down(file, as_json, **typed)


def _note_down(
    file: str,
    as_json: bool,
    winner: str,
    score: list[int],
    version: str | None,
    players: str,
    date: str,
    notes: str,
) -> None:
    draft = _own(file)
    if version is None:
        scenario, number = history.as_version(draft.scenario)
    else:
        scenario, number = draft.scenario, history.number_of(draft.scenario, version)
    played = history.readable(scenario).get(number, scenario)
    ids = {"draw": ""} | {name.lower(): side.id for side in played.sides for name in (side.title, side.id)}
    game = Playtest(
        winner=ids.get(winner.strip().lower(), winner),
        scores=freeze(dict(zip((side.id for side in played.sides), score, strict=False))),
        date=date or datetime.date.today().isoformat(),
        players=players,
        notes=notes,
    )
    scenario = history.record(scenario, number, game)
    tally = record_in_words(played, table_score(played, scenario.versions[number].playtests))
    title = history.title_of(scenario, number)
    told = f"{game_in_words(played, game)}\nRecorded against “{title}”, which now has: {tally}."
    _save(draft, scenario, "" if as_json else told)
    if as_json:
        print_json({"recorded": 1, "skipped": 0})
    if doubt := doubt_about(played, game):
        order = " first, then ".join(side.title for side in played.sides)
        say(f"{doubt} --score gives {order}. Balance mode can remove the game.", "yellow", aside=True)
