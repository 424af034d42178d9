"""The command that plays, saves and resumes a match."""

from pathlib import Path

import click
from click.core import ParameterSource

from hexwright.cli.arguments import PATH, Changes, Count, opened, seed_option, variant_options
from hexwright.cli.output import json_option, print_json, say, table, warn_of
from hexwright.cli.playing import bots_by_side, bots_option, playable, report
from hexwright.engine.analysis.faults import trial_warnings
from hexwright.engine.base.words import counted
from hexwright.engine.bots.playing import summary
from hexwright.engine.play import match as matches
from hexwright.engine.play.history import History
from hexwright.engine.play.log_files import is_game_log
from hexwright.engine.play.logs import GameFile
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.outputs import Kind, check_output


@click.command()
@click.argument("file")
@seed_option("The same seed gives the same match. Left out, a new one is drawn.")
@bots_option("The bots, as in the first game.")
@click.option("--log", type=PATH, metavar="OUT", help="Save the match in this file after every turn.")
@click.option("--games", type=Count(1, 2), default=2, metavar="1", help="Stop after the first game.")
@click.option("--turns", type=Count(0), metavar="N", help="Stop after this many more turns.")
@variant_options
@json_option
def match(
    file: str,
    changes: Changes,
    seed: int,
    bots: str,
    log: Path | None,
    games: int,
    turns: int | None,
    as_json: bool,
) -> None:
    """Play two games between bots, with the sides swapped. Most medals wins, and then most figures.

    FILE is a scenario, or a saved match to go on with.
    """
    if log:
        check_output(log, Kind.GAME)
    out = GameFile(log) if log else None
    if is_game_log(Path(file)):
        history, out = _resumed(Path(file), changes, bots, out)
    else:
        draft = opened(file, changes)
        setup = playable(file, draft)
        history = matches.first_game(setup, seed, list(bots_by_side(bots, draft.scenario).values()))
    if all(history.seats.values()) and turns != 0:
        history = _played(history, out, games, turns)
    elif log and out:
        out.save(history)
    warn_of(file, trial_warnings(history.setup.trial_faults))
    _report(history, out, as_json)


def _is_given(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is not ParameterSource.DEFAULT


def _resumed(
    path: Path, changes: Changes, bots: str, out: GameFile | None
) -> tuple[History, GameFile | None]:
    """The saved match, and where it goes on being saved. Bots never write over a match that people play."""
    if any(changes) or _is_given("seed"):
        raise click.UsageError(
            "A saved match keeps its own rules and seed. Leave out --seed, --variant and --set."
        )
    own = GameFile(path)
    history = own.open()
    if history.earlier is None:
        raise FileError(path, "This is a single game, and not a match. “hexwright replay” shows it.")
    if history.why_unplayable:
        raise FileError(path, history.why_unplayable)
    out = out or (own if all(history.seats.values()) else None)
    if _is_given("bots"):
        matches.seat_bots(history, list(bots_by_side(bots, history.setup.scenario).values()))
    return history, out


def _played(history: History, out: GameFile | None, games: int, turns: int | None) -> History:
    def goes_on() -> bool:
        nonlocal turns
        if out:
            out.save(history)
        turns = None if turns is None else turns - 1
        return turns is None or turns > 0

    while len(history.earlier or ()) < games:
        if not history.game.outcome():
            matches.play_on(history, goes_on)
            if not (history.game.outcome() and goes_on()):
                return history
        if history.earlier or games == 1:
            break
        history = matches.second_game(history)
    if out and _is_given("log"):
        out.save(history)
    return history


def _report(history: History, out: GameFile | None, as_json: bool) -> None:
    games, setup = [each.game for each in (*(history.earlier or ()), history)], history.setup
    names, tallies = matches.contestants(history), matches.standings(games)
    is_over = len(games) == 2 and games[1].outcome() is not None
    ahead = matches.leader(games) if is_over else None
    if as_json:
        players = [
            {"bot": name or None, **tally._asdict()} for name, tally in zip(names, tallies, strict=True)
        ]
        print_json(
            {"winner": ahead, "finished": is_over, "players": players, "games": list(map(summary, games))}
        )
        return
    for leg, game in enumerate(games):
        report(game, False, {setup.sides[matches.side_of(n, leg)].id: f"player {n + 1}" for n in (0, 1)})
    verdict = "The match is drawn" if ahead is None else f"Player {ahead + 1} wins the match"
    say(verdict if is_over else "The match so far", bold=True)
    scores = [
        f"{counted(score, setup.victory.unit)}, {counted(figures, 'figure')}" for score, figures in tallies
    ]
    table([(f"Player {n + 1} ({names[n] or 'a person'})", scores[n]) for n in (0, 1)])
    if not (is_over or all(history.seats.values())):
        say("Open the file in Hexwright to play on, or add --bots to let bots finish a copy.")
    elif out:
        say(f"The match is in {out.path}." + " Give that to “hexwright match” to go on." * (not is_over))
