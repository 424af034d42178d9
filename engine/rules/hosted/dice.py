"""Real dice: where the referee wants them, each roll of the event waits until its faces are typed in."""

from dataclasses import dataclass, replace

from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.rules.hosted import roster
from hexwright.engine.rules.hosted.roster import Entrant, EntrantDecision


def faces_of(die: int) -> tuple[str, ...]:
    return tuple(map(str, range(1, die + 1)))


def shows(face: int) -> Action:
    """The die that is asked for shows this."""
    return Action("die", amount=face)


@dataclass(slots=True)
class RealDice(EntrantDecision):
    """What is typed becomes the next dice of the game, so the step that follows just rolls."""

    kind = "dice"
    display = Display(By.NUMBER | By.BUTTON, "")
    die: int
    purposes: tuple[str, ...]
    """What each die is for."""
    typed: tuple[str, ...] = ()

    def waits(self, game: Game) -> bool:
        wanted = roster.hosting(game).real_dice and self.stands(game) and not self.entrant(game).bot
        set_already = bool(game.supplied) and game.supplied[0] in faces_of(self.die)
        return wanted and not set_already and len(self.typed) < len(self.purposes)

    def run(self, game: Game) -> None:
        if self.stands(game):
            game.supplied = (*self.typed, *game.supplied)

    def actions(self, game: Game) -> list[Action]:
        return [*map(shows, range(1, self.die + 1)), DONE]

    def prompt(self, game: Game) -> str:
        return f"{self.entrant(game).name} rolls a d{self.die} for {self.purposes[len(self.typed)]}."

    def label(self, game: Game, action: Action) -> str:
        return "Roll it for me" if action == DONE else str(action.amount)

    def why_not(self, game: Game, action: Action) -> str:
        if action.verb == "die":
            return f"A d{self.die} shows 1 to {self.die}, not {action.amount}."
        return f"The die comes first. {self.prompt(game)}"

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            self.run(game)
        else:
            game.push(replace(self, typed=(*self.typed, str(action.amount))))


def real_dice(entrant: Entrant, die: int, *purposes: str) -> RealDice:
    return RealDice(entrant.side, entrant.number, entrant.ticket, die, purposes)


def for_table(game: Game, entrant: Entrant, name: str) -> RealDice:
    table = game.setup.rules.tables[name]
    counts = (f" (die {n + 1} of {table.dice})" * (table.dice > 1) for n in range(table.dice))
    return real_dice(entrant, table.die, *(f"the table “{table.name}”{count}" for count in counts))


def roll_on(game: Game, name: str) -> int:
    table = game.setup.rules.tables[name]
    return sum(map(int, game.roll(table.dice, faces_of(table.die))))
