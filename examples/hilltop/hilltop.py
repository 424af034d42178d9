"""An example plug-in for Hexwright: a victory rule and a bot."""

from collections.abc import Iterator, Mapping

from hexwright.api.plugins import (
    Action,
    Bot,
    Event,
    Game,
    Listener,
    Outcome,
    Piece,
    Problem,
    Record,
    VictoryRule,
    View,
    entry,
    members,
    record,
)


@record
class HillSettings(Record):
    turns: int = entry(3, "Turns in a row that a side must end with more units on hills.", low=1, high=20)


class KingOfTheHill(VictoryRule):
    title = "King of the hill"
    unit = "point"
    Settings = HillSettings
    settings: HillSettings

    def listeners(self) -> Mapping[str, Listener]:
        return {"turn-ended": self._count}

    def _count(self, game: Game, event: Event) -> None:
        ours, theirs = ((_hills(game) & game.occupied[s]).bit_count() for s in (event.side, 1 - event.side))
        if ours > theirs:
            game.award(event.side, 1, "holding the hills")
        else:
            game.award(event.side, -game.scores[event.side], "losing the hills")

    def outcome(self, game: Game) -> Outcome | None:
        for number, side in enumerate(self.setup.sides):
            if game.scores[number] >= self.settings.turns:
                return Outcome(side.id, f"{side.title} held the hills.")
        return None

    def target(self, side: int) -> int:
        return self.settings.turns

    def worth(self, piece: Piece) -> int:
        return 0

    def goals(self, game: Game, side: int) -> Mapping[int, int]:
        return dict.fromkeys(members(_hills(game)), 1)

    def problems(self) -> Iterator[Problem]:
        if not self.setup.ground.mask(lambda tile: tile.height > 0):
            yield Problem("error", "no-hill", "King of the hill needs a hill.", ("rules", "victory"))

    def sentences(self) -> list[str]:
        return [f"A side wins by ending {self.settings.turns} turns in a row with more units on hills."]


def _hills(game: Game) -> int:
    return game.ground.mask(lambda tile: tile.height > 0)


class Climber(Bot):
    """Fires whenever it can, and otherwise heads for the nearest goal."""

    def choose(self, view: View) -> Action:
        def distance(place: int) -> int:
            return min((view.grid.distance[place][goal] for goal in view.goals(view.side)), default=0)

        def merit(action: Action) -> float:
            if action.verb == "move":
                return distance(view.pieces[action.unit].hex) - distance(action.hex) - 0.5
            return 0 if action.verb == "done" else 1

        return max(self.stream.shuffled(view.legal_actions()), key=merit)
