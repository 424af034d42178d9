"""An event between bots, and what a host wants to know of one: the waiting, the lives and the squads."""

from collections import Counter
from collections.abc import Iterable, Mapping
from statistics import fmean, median
from typing import Any

from hexwright.engine.bots.playing import Observer, play_on
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.hosted import host, roster, standings
from hexwright.engine.rules.hosted.settings import rules_of
from hexwright.engine.rules.hosted.squads import SquadRoller
from hexwright.schema.base.problems import HexwrightError, quoted


def must_be_an_event(setup: Setup) -> None:
    if not any(map(setup.command.recruits, (0, 1))):
        raise HexwrightError(
            f"{quoted(setup.scenario.title)} is not an event: nobody can sign up for it. To make a squad battle "
            "one, add --variant round-robin."
        )


def simulate(
    setup: Setup,
    players: int,
    turns: int,
    seed: int = 0,
    bots: Mapping[str, str] | None = None,
    observer: Observer | None = None,
) -> Game:
    """The given number of bots sign up, and sign up again whenever they are knocked out."""
    must_be_an_event(setup)
    game = Game(setup, seed)
    watch: Observer = observer or (lambda *_: None)
    watch(game, None, game.events)
    for action in (host.add_bots(players), host.end_after(turns)):
        watch(game, action, game.apply(action))
    return play_on(game, bots, observer)


def _spread(values: list[int]) -> dict[str, Any]:
    if not values:
        return {"count": 0, "mean": None, "median": None, "longest": None}
    mean = round(fmean(values), 2)
    return {"count": len(values), "mean": mean, "median": median(values), "longest": max(values)}


def spread_of_squads(roller: SquadRoller, rolled: Counter[str]) -> list[dict[str, Any]]:
    """Every squad that a side can roll, likeliest first, with how often it came up."""
    return [
        {"squad": roller.in_words(squad), "count": rolled[roller.in_words(squad)], "chance": float(chance)}
        for squad, chance in roller.odds().items()
    ]


class EventReport:
    """Figures from all that has happened in an event, between bots or people. Time is in its turns."""

    def __init__(self) -> None:
        self._turn = 0
        self._since: dict[int, int] = {}
        """The turn in which each player last signed up, or sat down."""
        self.waits: list[int] = []
        """For each seat taken: the whole turns that its player sat out first."""
        self.lives: tuple[list[int], list[int]] = ([], [])
        """By side, for each unit that was knocked out: the turns that it was in, the first and last too."""
        self.squads: tuple[Counter[str], Counter[str]] = (Counter(), Counter())

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            player = event.amount
            if event.kind == "round-started":
                self._turn = event.amount
            elif event.kind == "signed-up":
                self._since[player] = self._turn
            elif event.kind == "seated":
                self.waits.append(max(0, self._turn - self._since[player] - 1))
                self._since[player] = self._turn
            elif event.kind == "knocked-out":
                self.lives[event.side].append(self._turn - self._since[player] + 1)
            elif event.kind == "squad-rolled":
                self.squads[event.side][event.text] += 1

    def as_data(self, game: Game) -> dict[str, Any]:
        queue, rules = roster.waiting(game), rules_of(game)
        return {
            "turns": game.round,
            "seed": game.seed,
            "finished": game.outcome() is not None,
            "seats": rules.settings.seats,
            "standings": standings.as_data(game),
            "waits": {
                **_spread(self.waits),
                "still_waiting": len(queue),
                "never_seated": sum(not player.squads for player in queue),
            },
            "lives": _spread([*self.lives[0], *self.lives[1]]),
            "sides": {
                side.id: {
                    "name": side.title,
                    "points": game.scores[number],
                    "lives": _spread(self.lives[number]),
                    "still_at_table": sum(player.side == number for player in roster.seated(game)),
                    "squads": spread_of_squads(roller, self.squads[number]) if roller else [],
                }
                for number, (side, roller) in enumerate(zip(game.setup.sides, rules.rollers, strict=True))
            },
        }
