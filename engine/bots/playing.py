"""Whole games between bots."""

from collections.abc import Callable, Mapping

from hexwright.engine.bots import DEFAULT_BOT, Bot, make_bot
from hexwright.engine.checks import prepare
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import SWAPPED, Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.schema.model.scenario import Scenario

Observer = Callable[[Game, Action | None, list[Event]], None]
"""Called after set-up, with no action, and after every action."""


def play(
    scenario: Scenario | Setup,
    seed: int = 0,
    bots: Mapping[str, str] | None = None,
    observer: Observer | None = None,
) -> Game:
    """Play a game to its end. `bots` names a bot for each side's id; a side left out gets the default.

    To play many, compile the scenario once with `checks.prepare`.
    """
    game = Game(scenario if isinstance(scenario, Setup) else prepare(scenario), seed)
    if observer:
        observer(game, None, game.events)
    return play_on(game, bots, observer)


def play_on(game: Game, bots: Mapping[str, str] | None = None, observer: Observer | None = None) -> Game:
    """The same, from wherever a game has got to."""
    seats: dict[bool, dict[str, tuple[Bot, View]]] = {False: {}, True: {}}
    seed, troubles = game.seed, game.setup.troubles
    while decision := game.decision:
        player, seated = decision.answerers(game)[0].id, seats[game.state.get(SWAPPED, False)]
        if player not in seated:
            view = game.view(player)
            name = (bots or {}).get(game.setup.sides[game.first_side_of(view.side)].id, DEFAULT_BOT)
            seated[player] = make_bot(name, seed, player), view
        bot, view = seated[player]
        action = bot.choose(view)
        while troubles:
            game.setup.trial_faults.setdefault(troubles.pop(), seed)
        events = game.apply(action)
        if observer:
            observer(game, action, events)
    return game


def summary(game: Game) -> dict[str, object]:
    """A game's result as plain data."""
    outcome = game.outcome()
    return {
        "winner": outcome.winner if outcome else None,
        "turns": game.turns,
        "scores": {side.id: score for side, score in zip(game.setup.sides, game.scores, strict=True)},
        "seed": game.seed,
        **_players(game),
        "finished": bool(outcome and outcome.finished),
        "reason": outcome.reason if outcome else "The game is not over.",
    }


def _players(game: Game) -> dict[str, object]:
    """Where a rule lets players change sides: by each side, the one that its player sat down with."""
    if "swap_sides" not in house_rules_of(game.setup).scripts.verbs:
        return {}
    sides, outcome = game.setup.sides, game.outcome()
    began = {side.id: sides[game.first_side_of(number)].id for number, side in enumerate(sides)}
    return {"players": began, "winning_player": began.get((outcome and outcome.winner) or "")}
