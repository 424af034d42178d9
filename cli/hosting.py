"""Commands that run an event from a terminal or a script. Each saves it before it says what happened."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar, cast

import click

from hexwright.cli.arguments import PATH, Changes, Command, Count, hold, opened, seed_option, variant_options
from hexwright.cli.output import json_option, print_json, say
from hexwright.cli.playing import playable
from hexwright.engine.analysis import event_simulation
from hexwright.engine.core.actions import DONE, Action, Refused
from hexwright.engine.core.game import Game
from hexwright.engine.play.event_text import wants_dice
from hexwright.engine.play.history import History
from hexwright.engine.play.logs import GameFile
from hexwright.engine.rules.hosted import host, roster, standings
from hexwright.engine.rules.hosted.points import Achievement
from hexwright.schema.base.problems import FileError, quoted, suggestion

T = TypeVar("T")
_MOST_CHOICES = 12
dice_seed_option = seed_option("The same seed gives the same dice. Left out, a new one.")


def resumed(file: GameFile) -> History:
    history = file.open()
    if not roster.is_event(history.game):
        raise FileError(
            file.path, "This game is not an event: it has no roster. “hexwright replay” shows its result."
        )
    if history.difference:
        say(history.difference, aside=True)
    return history


def _player(game: Game, name: str) -> int:
    if (player := roster.named(game, name)) is None:
        known = [each.name for each in roster.entrants(game)]
        raise Refused(f"There is no player called {quoted(name)}. {suggestion(name, known) * bool(known)}")
    return player.number


def _told(history: History, first: int) -> list[str]:
    return [line for step in range(first, len(history)) for _, line in history.story(step) if line]


def _take(save: Path, as_json: bool, action_for: Callable[[Game, T], Action], items: Iterable[T]) -> None:
    """Take an action for each item, or none at all: a refusal leaves the file as it was."""
    file = GameFile(hold(save))
    history = resumed(file)
    first = len(history)
    if history.why_unplayable:
        raise Refused(history.why_unplayable)
    for item in items:
        history.apply(action_for(history.game, item), by_hand=len(history) == first)
    file.save(history)
    _show(history.game, _told(history, first), as_json)


def _choices(game: Game) -> dict[str, Action]:
    """What can be answered, by the word that `next` takes for it. A die is answered by its face."""
    actions = game.legal_actions()
    if wants_dice(game):
        return {str(action.amount): action for action in actions if action != DONE} | {"roll": DONE}
    return {str(number): action for number, action in enumerate(actions, 1)}


def _show(game: Game, told: list[str], as_json: bool) -> None:
    decision, up = game.decision, roster.up(game)
    choices = (
        {word: decision.label(game, action) for word, action in _choices(game).items()} if decision else {}
    )
    if as_json:
        print_json(
            {
                "told": told,
                "turn": game.round,
                "finished": game.outcome() is not None,
                "up": up.name if up else None,
                "next": [player.name for player in roster.still_to_go(game)],
                "waiting": [player.name for player in roster.waiting(game)],
                "question": decision.prompt(game) if decision else None,
                "choices": choices,
                "standings": standings.as_data(game),
            }
        )
        return
    for line in told:
        say(f"  {line}")
    if decision is None:
        say("The event is over." if game.outcome() else "To play on, undo the steps that differ.", bold=True)
        return
    say(decision.prompt(game), bold=True)
    if wants_dice(game):
        say(f"  1 to {len(choices) - 1}, or “roll”")
    elif len(choices) > _MOST_CHOICES:
        say(f"  There are {len(choices)} choices. Resume the event in the window to make one on the map.")
    else:
        for word, label in choices.items():
            say(f"  {word}  {label}")


def _command(name: str | None = None) -> Callable[[Command], click.Command]:
    return lambda function: click.command(name)(click.argument("save", type=PATH)(json_option(function)))


@click.command()
@click.argument("file")
@click.argument("names", nargs=-1)
@click.option("-o", "--out", type=PATH, required=True, metavar="SAVE", help="The file to keep the event in.")
@click.option("--table", "at_table", is_flag=True, help="The fighting is done with miniatures.")
@click.option("--real-dice", is_flag=True, help="Ask for each die of a squad, a drop or supplies.")
@click.option("--turns", type=Count(1, host.MOST_TURNS), help="End after this turn.")
@dice_seed_option
@json_option
@variant_options
def start(
    file: str,
    changes: Changes,
    names: tuple[str, ...],
    out: Path,
    at_table: bool,
    real_dice: bool,
    turns: int | None,
    seed: int,
    as_json: bool,
) -> None:
    """Open the roster of a new event, with any NAMES on it."""
    setup = playable(file, opened(file, changes))
    event_simulation.must_be_an_event(setup)
    if os.path.lexists(hold(out)):
        raise FileError(out, "That file exists already. Choose another name.")
    history = History(Game(setup, seed))
    opening = [host.play("at-table" if at_table else "on-screen"), *[host.play("real-dice")] * real_dice]
    for action in (*opening, *([host.end_after(turns)] if turns else []), *map(host.sign_up, names)):
        history.apply(action)
    GameFile(out).save(history)
    _show(history.game, _told(history, 0), as_json)


@_command()
@click.argument("names", nargs=-1, required=True)
def join(save: Path, names: tuple[str, ...], as_json: bool) -> None:
    """Put players on the roster. One who was knocked out keeps their points."""
    _take(save, as_json, lambda _, name: host.sign_up(name), names)


@_command()
@click.argument("names", nargs=-1, required=True)
def leave(save: Path, names: tuple[str, ...], as_json: bool) -> None:
    """Take players off the table or the roster."""
    _take(save, as_json, lambda game, name: host.withdraw(_player(game, name)), names)


@_command("knock-out")
@click.argument("names", nargs=-1, required=True)
def knock_out(save: Path, names: tuple[str, ...], as_json: bool) -> None:
    """At a real table: these players' units have been eliminated."""
    _take(save, as_json, lambda game, name: host.knock_out(_player(game, name)), names)


@_command("next")
@click.argument("answers", nargs=-1)
def next_(save: Path, answers: tuple[str, ...], as_json: bool) -> None:
    """Answer the event's questions in turn: a choice's number, or a die's face.

    With no ANSWERS it goes on to the next player, if nothing has to be chosen first.
    """

    def answer(game: Game, word: str) -> Action:
        choices = _choices(game)
        if game.decision is None:
            raise Refused("The event is over.")
        if not word and game.decision.display.routine:
            return list(choices.values())[-1]
        if word.lower() not in choices:
            *_, last = (each for each in choices if each.isdecimal())
            given = f"{quoted(word)} is not an answer. " * bool(word)
            raise Refused(f"{given}{game.decision.prompt(game)} Give a number from 1 to {last}.")
        return choices[word.lower()]

    _take(save, as_json, answer, " ".join(answers).replace(",", " ").split() or [""])


@_command()
def status(save: Path, as_json: bool) -> None:
    """Show who is up, and what the event is waiting for."""
    game = resumed(GameFile(save)).game
    later, queue = (", ".join(p.name for p in each(game)) for each in (roster.still_to_go, roster.waiting))
    told = [f"Turn {game.round}." * bool(game.round), f"Still to go: {later}." * bool(later)]
    _show(game, [] if as_json else [*filter(None, (*told, f"Waiting: {queue}." * bool(queue)))], as_json)


@_command()
@click.argument("name")
@click.option("--objectives", type=Count(0), default=0, help="Objectives held as the turn ended.")
@click.option("--figures", type=Count(0), default=0, help="Enemy figures eliminated.")
@click.option("--hits", type=Count(0), default=0, help="Hits on an enemy vehicle.")
@click.option("--near", is_flag=True, help="A friendly unit was near enough for the bonus.")
def tally(save: Path, name: str, objectives: int, figures: int, hits: int, near: bool, as_json: bool) -> None:
    """Score what a player did at a real table."""
    counts = {"objective": objectives, "figure": figures, "hit": hits}
    if not any(counts.values()):
        raise click.UsageError("Give --objectives, --figures or --hits.")

    def score(game: Game, kind: str) -> Action:
        return host.tally(_player(game, name), cast(Achievement, kind), counts[kind], near=near)

    _take(save, as_json, score, filter(counts.get, counts))


@_command()
@click.argument("name")
@click.argument("points", type=int)
@click.option("--reason", required=True, help="Why. It goes in the log.")
def correct(save: Path, name: str, points: int, reason: str, as_json: bool) -> None:
    """Set a player's score."""
    _take(save, as_json, lambda game, who: host.correct_score(_player(game, who), points, reason), [name])


@_command()
def undo(save: Path, as_json: bool) -> None:
    """Take back the last command or click."""
    file = GameFile(hold(save))
    history = resumed(file)
    if not (undone := history.undo()):
        raise Refused("There is nothing to undo.")
    file.save(history)
    _show(history.game, [f"Undone: {step.told}" for step in undone if step.told], as_json)


@_command()
def end(save: Path, as_json: bool) -> None:
    """End the event."""
    _take(save, as_json, lambda _, action: action, [host.END])


COMMANDS = [start, join, leave, next_, status, tally, knock_out, correct, undo, end]
