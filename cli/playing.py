"""Commands that play games between bots."""

from collections.abc import Callable, Iterable
from pathlib import Path

import click

from hexwright.cli.arguments import PATH, Changes, Command, opened, seed_option, variant_options
from hexwright.cli.output import json_option, print_json, say, table, warn_of
from hexwright.engine import checks
from hexwright.engine.analysis.faults import trial_warnings
from hexwright.engine.base.words import counted
from hexwright.engine.bots import DEFAULT_BOT, playing, seated
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.play import logs
from hexwright.engine.play.history import History
from hexwright.engine.text.narration import tell
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.catalog.outputs import Kind, check_output
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.opening import Opened

story_option = click.option("--story", is_flag=True, help="Tell the game move by move.")


def bots_option(about: str) -> Callable[[Command], Command]:
    return click.option("--bots", default=DEFAULT_BOT, show_default=True, metavar="A,B", help=about)


def bots_by_side(text: str, scenario: Scenario) -> dict[str, str]:
    """What `--bots` says: one bot for all, one for each side in order, or `side=bot` pairs."""
    sides = [side.id for side in scenario.sides]
    pairs = [[word.strip() for word in part.split("=")] for part in text.lower().split(",")]
    if all(len(pair) == 1 for pair in pairs) and len(pairs) in (1, len(sides)):
        pairs = [[side, *pairs[number % len(pairs)]] for number, side in enumerate(sides)]
    if any(len(pair) != 2 for pair in pairs) or len({pair[0] for pair in pairs}) < len(pairs):
        named = ",".join(f"{side}={DEFAULT_BOT}" for side in sides)
        raise click.BadParameter(
            f"Give one bot for each side: greedy,random or {named}.", param_hint="--bots"
        )
    try:
        return seated(scenario, {pair[0]: pair[1] for pair in pairs})
    except HexwrightError as error:
        raise click.BadParameter(str(error), param_hint="--bots") from None


def playable(file: str, draft: Opened) -> Setup:
    """It tells of any warnings."""
    try:
        setup, warnings = checks.prepare_with_warnings(draft.scenario, draft.source)
    except checks.Unplayable as error:
        raise FileError(file, str(error)) from None
    warn_of(file, warnings)
    return setup


@click.command()
@click.argument("file")
@seed_option("The same seed gives the same game. Left out, a new one is drawn.")
@bots_option("A bot for each side, in the order that “info” lists them, or as allies=greedy,axis=random.")
@click.option("--log", type=PATH, metavar="OUT", help="Write the game to a file that “replay” reads.")
@story_option
@json_option
@variant_options
def play(
    file: str, changes: Changes, seed: int, bots: str, log: Path | None, story: bool, as_json: bool
) -> None:
    """Play one game between bots."""
    draft = opened(file, changes)
    if log:
        check_output(log, Kind.GAME)
    setup = playable(file, draft)
    seats = bots_by_side(bots, draft.scenario)
    history = History(Game(setup, seed)) if log else None
    game = playing.play(setup, seed, seats, observer(history, story, as_json))
    warn_of(file, trial_warnings(setup.trial_faults))
    if log and history:
        logs.GameFile(log).save(history)
    report(game, as_json, seats)
    if not as_json:
        say(f"The log is in {log}." if log else f"Add --seed {game.seed} to play this same game again.")


@click.command()
@click.argument("log", type=PATH)
@story_option
@json_option
def replay(log: Path, story: bool, as_json: bool) -> None:
    """Play a game's log again, and check every step of it."""
    history = logs.replay(log)
    for each in (*(history.earlier or ()), history):
        for step in range(len(each)) if story else ():
            _narrate(each.story(step), aside=as_json)
        if each is not history and not as_json:
            report(each.game, False, {})
            say(each.difference or "Every step of the match's first game matches the log.")
    if as_json:
        print_json({**playing.summary(history.game), "differs_at": history.differs_at})
    else:
        report(history.game, False, {})
        say(history.difference or "Every step matches the log.")


def observer(history: History | None, story: bool, as_json: bool) -> playing.Observer:
    """What `--log` and `--story` do while bots play."""

    def observe(game: Game, action: Action | None, events: list[Event]) -> None:
        if history:
            history.follow(game, action, events)
        if story:
            _narrate(((event, tell(game, event)) for event in events), aside=as_json)

    return observe


def _narrate(story: Iterable[tuple[Event, str]], *, aside: bool) -> None:
    for event, line in story:
        if line:
            is_heading = event.kind in ("turn-started", "called")
            say(line if is_heading else f"  {line}", bold=is_heading, aside=aside)


def report(game: Game, as_json: bool, bots: dict[str, str]) -> None:
    result = playing.summary(game)
    if as_json:
        print_json(result)
        return
    sides, title = game.setup.sides, game.setup.scenario.title
    verdict = next(
        (f"victory for {side.title}" for side in sides if side.id == result["winner"]), "no winner"
    )
    verdict = verdict if game.outcome() else "still being played"
    say(f"{title}: {verdict} after {counted(game.rounds_played, game.command.round_name)}", bold=True)
    played_by = [f" ({bots[sides[game.first_side_of(n)].id]})" if bots else "" for n in (0, 1)]
    names = [side.title + bot for side, bot in zip(sides, played_by, strict=True)]
    table([(name, counted(score, game.victory.unit)) for name, score in zip(names, game.scores, strict=True)])
    say(f"  {result['reason']}")
