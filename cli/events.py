"""Commands that try out an event, and report on one. Those that run one are in `hosting`."""

from collections import Counter
from pathlib import Path
from typing import Any

import click

from hexwright.cli import hosting
from hexwright.cli.arguments import PATH, Changes, Count, opened, variant_options
from hexwright.cli.output import json_option, print_json, say, table
from hexwright.cli.playing import bots_by_side, bots_option, observer, playable, story_option
from hexwright.engine.analysis import event_simulation
from hexwright.engine.analysis.standings_csv import save_standings
from hexwright.engine.base.chance import Stream
from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile
from hexwright.engine.rules.hosted import standings
from hexwright.engine.rules.hosted.host import MOST_TURNS
from hexwright.engine.rules.hosted.roster import MOST_PLAYERS
from hexwright.engine.rules.hosted.settings import rules_of
from hexwright.schema.base.problems import FileError
from hexwright.schema.catalog.outputs import Kind, check_output

_MOST_SQUADS = 8
"""Kinds of squad that a summary lists for a side."""
_STATUS = {"seated": "at the table", "waiting": "waiting", "out": "out"}

_csv_option = click.option("--csv", "out", type=PATH, metavar="OUT", help="Write the standings as CSV.")


@click.group(commands=hosting.COMMANDS)
def event() -> None:
    """Try out, run and report on a drop-in event.

    FILE is an event's scenario, such as sainte-mere-eglise-event. SAVE is an event in progress, as the window
    or “event start” saves it.
    """


@event.command()
@click.argument("file")
@click.option("--players", type=Count(1, MOST_PLAYERS), default=12, show_default=True)
@click.option("--turns", type=Count(1, MOST_TURNS), default=30, show_default=True)
@hosting.dice_seed_option
@bots_option("The bot for each side.")
@_csv_option
@click.option("--log", type=PATH, metavar="OUT", help="Save the event, for “replay” or the window.")
@story_option
@json_option
@variant_options
def simulate(
    file: str,
    changes: Changes,
    players: int,
    turns: int,
    seed: int,
    bots: str,
    out: Path | None,
    log: Path | None,
    story: bool,
    as_json: bool,
) -> None:
    """Play an event between bots, and report on waiting, lives, points and squads."""
    draft = opened(file, changes)
    for path, kind in ((out, Kind.STANDINGS), (log, Kind.GAME)):
        if path:
            check_output(path, kind)
    if out and log and out.resolve() == log.resolve():
        raise FileError(out, "The standings and the log need a file each.")
    setup, seats = playable(file, draft), bots_by_side(bots, draft.scenario)
    tally, history = event_simulation.EventReport(), History(Game(setup, seed)) if log else None
    log_and_tell = observer(history, story, as_json)

    def observe(game: Game, action: Action | None, events: list[Event]) -> None:
        tally.add(events)
        log_and_tell(game, action, events)

    game = event_simulation.simulate(setup, players, turns, seed, seats, observe)
    if log and history:
        GameFile(log).save(history)
    _report(game, tally, out, as_json)
    if not as_json:
        say(f"Add --seed {seed} to play this same event again.")


@event.command()
@click.argument("save", type=PATH)
@_csv_option
@json_option
def report(save: Path, out: Path | None, as_json: bool) -> None:
    """The same report as “simulate” gives, for an event that was saved."""
    tally, history = event_simulation.EventReport(), hosting.resumed(GameFile(save))
    tally.add(event for step in history.steps for event in step.events)
    _report(history.game, tally, out, as_json)


@event.command("standings")
@click.argument("save", type=PATH)
@_csv_option
@json_option
def standings_(save: Path, out: Path | None, as_json: bool) -> None:
    """Show a saved event's standings."""
    game = hosting.resumed(GameFile(save)).game
    if out:
        save_standings(game, out)
    if as_json:
        finished = game.outcome() is not None
        print_json({"turns": game.round, "finished": finished, "standings": standings.as_data(game)})
    else:
        _show_standings(game, out)


def _show_standings(game: Game, out: Path | None) -> None:
    outcome = game.outcome()
    state = outcome.reason if outcome else f"turn {game.round}" if game.round else "not started"
    say(f"{game.setup.scenario.title}: {state}", bold=True)
    rows = [("", "Player", "Last side", "Points", "Squads", "")]
    for rank, player in standings.standings(game):
        side = game.setup.sides[player.side].title if player.side >= 0 else ""
        rows.append(
            (str(rank), player.name, side, str(player.points), str(player.squads), _STATUS[player.status])
        )
    table(rows)
    if out:
        say(f"The standings are in {out}.")


def _in_turns(spread: dict[str, Any]) -> str:
    if not spread["count"]:
        return "none"
    return f"{spread['mean']:.1f} turns on average (median {spread['median']:g}, longest {spread['longest']})"


def _report(game: Game, tally: event_simulation.EventReport, out: Path | None, as_json: bool) -> None:
    if out:
        save_standings(game, out)
    found = tally.as_data(game)
    if as_json:
        print_json(found)
        return
    _show_standings(game, out)
    waits = found["waits"]
    say("Waiting for a seat", bold=True)
    say(f"  {_in_turns(waits).capitalize()}, over {counted(waits['count'], 'seat')} taken.")
    say(f"  Still waiting: {waits['still_waiting']}, of whom {waits['never_seated']} never had a seat.")
    say("How long a squad lives", bold=True)
    table([_lives_row(side) for side in found["sides"].values()])
    say("Points earned by side", bold=True)
    table([(side["name"], str(side["points"])) for side in found["sides"].values()])
    for side in found["sides"].values():
        _show_squads(side["name"], side["squads"], _MOST_SQUADS)


def _lives_row(side: dict[str, Any]) -> tuple[str, ...]:
    count = side["lives"]["count"]
    length = _in_turns(side["lives"]) if count else ""
    return side["name"], f"{count} knocked out", length, f"{side['still_at_table']} still at the table"


def _show_squads(side: str, squads: list[dict[str, Any]], most: int | None) -> None:
    if not squads:
        return
    total = sum(squad["count"] for squad in squads)
    ranked = sorted(squads, key=lambda squad: -squad["count"])
    shown, rest = ranked[:most], ranked[most:] if most else []
    if rest:
        sums = {key: sum(squad[key] for squad in rest) for key in ("count", "chance")}
        shown.append({"squad": counted(len(rest), "other kind"), **sums})
    heading = f"{counted(total, 'squad')} rolled" if total else "the chance of each squad"
    say(f"{side}: {heading}", bold=True)
    rows = [("Squad", "Rolled", "Share", "Exact odds")] + [
        (each["squad"], str(each["count"]), f"{each['count'] / (total or 1):.1%}", f"{each['chance']:.2%}")
        for each in shown
    ]
    table(rows if total else [(row[0], row[3]) for row in rows])


@event.command()
@click.argument("file")
@click.option("--roll", type=Count(0, 1_000_000), default=0, help="Also roll so many squads a side.")
@hosting.dice_seed_option
@json_option
@variant_options
def squads(file: str, changes: Changes, roll: int, seed: int, as_json: bool) -> None:
    """List every squad that each side can roll, with its exact chance."""
    setup = playable(file, opened(file, changes))
    event_simulation.must_be_an_event(setup)
    stream, sides = Stream.named(seed, "dice"), dict[str, dict[str, Any]]()
    for side, roller in zip(setup.sides, rules_of(Game(setup, started=False)).rollers, strict=True):
        if roller:
            counts = Counter(roller.roll(lambda faces: stream.below(faces) + 1) for _ in range(roll))
            rolled = Counter({roller.in_words(squad): count for squad, count in counts.items()})
            sides[side.id] = {"name": side.title, "squads": event_simulation.spread_of_squads(roller, rolled)}
    if as_json:
        print_json({"seed": seed, "sides": sides})
        return
    for found in sides.values():
        _show_squads(found["name"], found["squads"], None)
