"""An event at a real table: the miniatures fight, and these steps keep the order and the tally."""

from dataclasses import dataclass

from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.rules.hosted import roster
from hexwright.engine.rules.hosted.roster import RefereeDecision
from hexwright.engine.rules.hosted.supply import Resupply


@dataclass(slots=True)
class TableGo(Resupply):
    """A player acts on the table. If their squad is on a rally point there, they may spend points."""

    kind = "table-go"
    display = Display(
        By.BUTTON, "They take one action on the table. Tally whatever it scores.", recaps=True, routine=True
    )

    def waits(self, game: Game) -> bool:
        return self.stands(game)

    def prompt(self, game: Game) -> str:
        return f"{self.entrant(game).name} is up."

    def label(self, game: Game, action: Action) -> str:
        if action != DONE:
            return f"At a rally point: {Resupply.label(self, game, action).lower()}"
        later = roster.still_to_go(game)
        return f"Next: {later[0].name}" if later else "End of the turn"


@dataclass(slots=True)
class TakeStock(RefereeDecision):
    kind = "take-stock"
    requirement = "The turn is over. Go on to the next."
    display = Display(By.BUTTON, "Players who sign up now can be seated in the coming turn.", routine=True)
    side: int

    def actions(self, game: Game) -> list[Action]:
        return [DONE]

    def prompt(self, game: Game) -> str:
        if not roster.hosting(game).at_table:
            return f"Turn {game.round} is over, and for several turns no unit has been able to act."
        return f"Turn {game.round} is over. Tally the objectives that are held. Units refresh, and pins lift."

    def label(self, game: Game, action: Action) -> str:
        return "End the event" if 0 < roster.hosting(game).last_turn <= game.round else "Next turn"

    def carry_out(self, game: Game, action: Action) -> None:
        return
