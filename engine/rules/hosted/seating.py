"""From the roster to the table: a newcomer's side, their squad and their seat."""

from dataclasses import dataclass, replace

from hexwright.engine.base.words import counted, in_a_sentence
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Then
from hexwright.engine.rules.hosted import dice, roster
from hexwright.engine.rules.hosted.roster import Entrant, RefereeDecision
from hexwright.engine.rules.hosted.settings import rules_of
from hexwright.engine.rules.hosted.squads import Rolling

BEGIN = Action("begin")


@dataclass(slots=True)
class Lobby(RefereeDecision):
    """The event waits here before its first turn, and whenever nobody is left in it."""

    kind = "lobby"
    requirement = "The event is waiting for its players."
    display = Display(
        By.BUTTON,
        "Type each player's name on the left, and press Enter. Bots can fill the empty seats.",
        routine=True,
    )
    side: int

    def actions(self, game: Game) -> list[Action]:
        return [BEGIN]

    def prompt(self, game: Game) -> str:
        if count := len(roster.waiting(game)):
            return f"{counted(count, 'player')} on the roster. More can join at any time."
        return "Nobody is left on the roster." if game.round else "Nobody has signed up yet."

    def label(self, game: Game, action: Action) -> str:
        if not roster.hosting(game).hosted:
            return "Let bots play it"
        return "Go on" if game.round else "Start the event"

    def carry_out(self, game: Game, action: Action) -> None:
        if not roster.hosting(game).hosted:
            roster.sign_up_bots(game, rules_of(game).settings.bots)
        elif not roster.waiting(game):
            game.emit(Event("note", text="Sign a player up first."))
            game.push(self)

    def default_action(self, game: Game) -> Action | None:
        """One Enter too many must not hand the event to bots."""
        return BEGIN if roster.waiting(game) else None


def free_seats(game: Game) -> int:
    return max(0, rules_of(game).settings.seats - len(roster.seated(game)))


def smaller_side(game: Game) -> int:
    """The side with fewer units, counting those that are rolled and waiting. A tie is drawn by lot."""
    sides = [side for side, roller in enumerate(rules_of(game).rollers) if roller]
    players = [each for each in roster.entrants(game) if each.enlisted and each.status != "out"]
    theirs = {each.unit for each in players}
    units = {
        side: sum(each.side == side for each in players)
        + sum(piece.number not in theirs for piece in game.army[side])
        for side in sides
    }
    fewest = [side for side in sides if units[side] == min(units.values())]
    return fewest[0] if len(fewest) == 1 else game.shuffler.choice(fewest)


def enlist(game: Game, entrant: Entrant) -> None:
    """Give a waiting player their side, and roll their squad."""
    entrant = roster.update(game, entrant.number, side=smaller_side(game), enlisted=True)
    roster.tell_of(game, "enlisted", entrant)
    _roll_next(game, entrant, rules_of(game).roller(entrant.side).begin())


def _roll_next(game: Game, entrant: Entrant, rolling: Rolling) -> None:
    if rolling.table:
        game.push(dice.for_table(game, entrant, rolling.table), Then(_roll, entrant, rolling))
        return
    words = rules_of(game).roller(entrant.side).in_words(rolling.squad)
    roster.tell_of(game, "squad-rolled", roster.update(game, entrant.number, squad=rolling.squad), words)


def _roll(game: Game, entrant: Entrant, rolling: Rolling) -> None:
    if not roster.is_in(game, entrant.number, entrant.ticket):
        return
    entrant, total = roster.entrants(game)[entrant.number], dice.roll_on(game, rolling.table)
    then, row, refusal = rules_of(game).roller(entrant.side).take(rolling, total)
    result = f"{total}{f', {row.name}' if row and row.name else ''}"
    roster.tell_of(game, "squad-die", entrant, result + f". Roll again: {refusal}" * bool(refusal))
    _roll_next(game, entrant, then)


def fill_seats(game: Game) -> None:
    """Seat those at the top of the roster, one at a time, so that each side is counted afresh."""
    queue = roster.waiting(game)
    if not queue and not roster.seated(game):
        game.push(Lobby(game.setup.first), Then(fill_seats))
    elif queue and free_seats(game):
        game.push(Then(fill_seats))
        if queue[0].squad:
            _seat(game, queue[0])
        else:
            enlist(game, queue[0])


def _seat(game: Game, entrant: Entrant) -> None:
    assert entrant.squad is not None
    at_table = roster.hosting(game).at_table
    unit = -1 if at_table else game.recruit(entrant.side, [entrant.squad.troops()])[0].number
    entrant = roster.update(game, entrant.number, status="seated", unit=unit, squads=entrant.squads + 1)
    name_unit(game, entrant)
    roster.tell_of(game, "seated", entrant)


def name_unit(game: Game, entrant: Entrant) -> None:
    if entrant.unit >= 0:
        piece = game.pieces[entrant.unit]
        kind = "squad" if piece.troops.squad.figures else in_a_sentence(piece.kind)
        piece.troops = replace(piece.troops, name=f"{entrant.name}’s {kind}")
