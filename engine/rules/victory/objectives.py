"""The medals on the map: who holds each, and what that does to the score."""

from typing import NamedTuple

from hexwright.engine.board.grid import members
from hexwright.engine.board.tiles import NOBODY, TileLayer
from hexwright.engine.core.actions import Event, Outcome
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.schema.model.scenario import Medal

_HELD = "objectives.held"
_NONE = frozenset[tuple[int, int]]()
_OPEN = TileLayer("terrain", "open", NOBODY)


class Objective(NamedTuple):
    number: int
    """Its place among the scenario's medals."""
    medal: Medal
    kind: str
    mask: int
    sides: tuple[int, ...]
    title: str

    @property
    def outlasts_its_holder(self) -> bool:
        return self.kind == "permanent" or self.medal.until_taken


class Objectives:
    def __init__(self, setup: Setup, *, all_temporary: bool = False, all_permanent: bool = False) -> None:
        self.setup = setup
        lasting = {"temporary": "permanent"} if all_permanent else {}
        self.all = [
            Objective(
                number,
                medal,
                "temporary" if all_temporary else lasting.get(medal.kind, medal.kind),
                setup.grid.mask(medal.at),
                tuple(side for side in (0, 1) if medal.side in ("", setup.sides[side].id)),
                medal.name or f"the objective at {medal.at[0].label}",
            )
            for number, medal in enumerate(setup.scenario.medals)
            if medal.at
        ]
        self._goals: dict[object, dict[int, int]] = {}
        self._held_kinds = [objective for objective in self.all if objective.kind != "exit"]
        self._permanent = [objective for objective in self.all if objective.kind == "permanent"]
        self._mask = setup.grid.mask(place for objective in self._held_kinds for place in objective.medal.at)
        self._places = frozenset(members(self._mask))

    def held(self, game: Game) -> frozenset[tuple[int, int]]:
        """Each medal that is held, as its number and the side that holds it."""
        pairs: frozenset[tuple[int, int]] = game.state.get(_HELD, _NONE)
        return pairs

    def notice(self, game: Game, event: Event) -> None:
        """Bring the medals up to date after a unit has come or gone, or at a turn's start or end."""
        if event.kind == "exited":
            for objective in self.all:
                is_exit = objective.kind == "exit" and event.side in objective.sides
                if is_exit and objective.mask >> event.hex & 1:
                    game.award(event.side, objective.medal.worth, "leaving the board")
                    break
        if event.kind in ("turn-started", "turn-ended"):
            moment = "turn-start" if event.kind == "turn-started" else "turn-end"
            for objective in self._held_kinds:
                if objective.medal.counted == moment and event.side in objective.sides:
                    self._count(game, objective, event.side, game.occupied)
        elif event.kind == "game-started" or event.hex in self._places or event.to in self._places:
            passing = list(game.occupied)
            if event.kind == "passed":
                passing[event.side] |= 1 << event.hex
            for objective in self._held_kinds:
                for side in objective.sides if objective.medal.counted == "at-once" else ():
                    self._count(
                        game, objective, side, passing if objective.outlasts_its_holder else game.occupied
                    )

    def _qualifies(self, game: Game, objective: Objective, side: int, occupied: list[int]) -> bool:
        medal, mask = objective.medal, objective.mask
        mine, theirs = (occupied[side] & mask).bit_count(), (occupied[1 - side] & mask).bit_count()
        if objective.kind == "majority" or medal.enemy == "fewer":
            if _units_on(game, side, mask) <= _units_on(game, 1 - side, mask):
                return False
        elif medal.shared == self.setup.sides[1 - side].id and theirs >= medal.hold:
            return False
        return (objective.kind == "majority" or mine >= medal.hold) and not (theirs and medal.enemy == "none")

    def _count(self, game: Game, objective: Objective, side: int, occupied: list[int]) -> None:
        held, key = self.held(game), (objective.number, side)
        holds, is_theirs = (
            self._qualifies(game, objective, side, occupied),
            (objective.number, 1 - side) in held,
        )
        if objective.kind == "permanent":
            holds = key in held or (holds and not is_theirs)
        elif objective.medal.until_taken and key in held and not holds:
            holds = not (is_theirs or self._qualifies(game, objective, 1 - side, occupied))
        if holds == (key in held):
            return
        game.state[_HELD] = held ^ {key}
        game.emit(Event("objective", side, amount=objective.number, text="taken" if holds else "lost"))
        if holds and objective.medal.razes and _OPEN.id in self.setup.rules.terrain:
            game.lay(game.grid.number(objective.medal.at[0]), _OPEN)
        if objective.kind == "sudden-death":
            game.end(Outcome(self.setup.sides[side].id, f"Sudden death: {objective.title} is taken."))
        else:
            game.award(side, objective.medal.worth if holds else -objective.medal.worth, objective.title)

    def prizes(self, game: Game, side: int) -> int:
        mask = 0
        for objective in self._permanent:
            if side in objective.sides and not self._gone(game, objective):
                mask |= objective.mask
        return mask

    def _gone(self, game: Game, objective: Objective) -> bool:
        held = self.held(game)
        return objective.kind == "permanent" and any((objective.number, side) in held for side in (0, 1))

    def goals(self, game: Game, side: int) -> dict[int, int]:
        key = (side, game.state.get(_HELD), game.occupied[side] & self._mask)
        if (found := self._goals.get(key)) is None:
            if len(self._goals) > 5000:
                self._goals.clear()
            found = self._goals[key] = self._find_goals(game, side)
        return found

    def _find_goals(self, game: Game, side: int) -> dict[int, int]:
        found: dict[int, int] = {}
        for objective in self.all:
            if side in objective.sides and not self._gone(game, objective):
                mask = objective.mask
                if (objective.number, side) in self.held(game):
                    mask &= game.occupied[side]
                worth = 2 if objective.kind == "sudden-death" else objective.medal.worth
                for place in members(mask):
                    found[place] = found.get(place, 0) + worth
        return found

    def on_offer(self, side: int) -> int:
        """The most that a side could hold at once, exits aside."""
        return sum(o.medal.worth for o in self._held_kinds if side in o.sides and o.kind != "sudden-death")


def _units_on(game: Game, side: int, mask: int) -> int:
    return sum(mask >> piece.hex & 1 for piece in game.army[side])
