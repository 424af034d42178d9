"""Rally points: a player spends points there, on a roll for supplies or on replacing lost figures."""

from collections import Counter
from dataclasses import dataclass, replace

from hexwright.engine.base.words import counted, listed
from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.steps import Then
from hexwright.engine.rules.combat.firepower.damage import profiles_of
from hexwright.engine.rules.hosted import dice, roster
from hexwright.engine.rules.hosted.roster import Entrant, EntrantDecision
from hexwright.engine.rules.hosted.settings import rules_of
from hexwright.engine.rules.hosted.squads import DEEPEST, Squad, gives_in_words
from hexwright.schema.model import tables
from hexwright.schema.model.effects import Row

ROLL, REPLACE = Action("supply"), Action("replace")
RALLY_POINT = "Rally point"
_RALLY = "event.rally"
_APART = 6
"""Hexes that are kept between two rally points, where there is the room."""


def rally_points(game: Game) -> tuple[int, ...]:
    found: tuple[int, ...] = game.state.get(_RALLY, ())
    return found


def place_rally_points(game: Game) -> None:
    rules, placed = rules_of(game), list[int]()
    best, good, any_ = rules.rally_ground
    for _ in range(rules.settings.rally_points):
        used = mask_of(placed)
        if places := best & ~game.grid.widened(used, _APART) or good & ~used or any_ & ~used:
            placed.append(game.shuffler.choice(members(places)))
    game.state[_RALLY] = tuple(placed)
    if placed:
        game.emit(Event("rally-points", text=listed(map(rules.place_in_words, placed))))


def squad_now(piece: Piece) -> Squad:
    return Squad(piece.troops.type, piece.condition.profile.figures, piece.troops.badge)


def offers(game: Game, entrant: Entrant, *, rolled: bool) -> dict[Action, int]:
    """What a player could buy now, with its price. At a real table, the referee says who is at a rally point."""
    rules = rules_of(game)
    if not (rules.roller(entrant.side).faction.supply and entrant.landed and entrant.squad):
        return {}
    piece = game.pieces[entrant.unit] if entrant.unit >= 0 else None
    if entrant.squad.whole or not rally_points(game) or (piece and piece.hex not in rally_points(game)):
        return {}
    prices = {ROLL: rules.settings.supply_cost, REPLACE: rules.settings.replacement_cost}
    useful = {ROLL: not rolled, REPLACE: piece is None or piece.figures < piece.full}
    return {action: price for action, price in prices.items() if useful[action] and price <= entrant.points}


@dataclass(slots=True)
class Resupply(EntrantDecision):
    """The end of a player's go at a rally point."""

    kind = "supply"
    rolled: bool = False

    def waits(self, game: Game) -> bool:
        return self.stands(game) and len(self.actions(game)) > 1

    def actions(self, game: Game) -> list[Action]:
        return [*offers(game, self.entrant(game), rolled=self.rolled), DONE]

    def prompt(self, game: Game) -> str:
        entrant = self.entrant(game)
        return (
            f"{entrant.name} is at a rally point, with {counted(entrant.points, 'point')} to spend or keep."
        )

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "Keep the points"
        price = counted(offers(game, self.entrant(game), rolled=False)[action], "point")
        return f"{'Roll for supplies' if action == ROLL else 'Replace all losses'} ({price})"

    def why_not(self, game: Game, action: Action) -> str:
        entrant, settings = self.entrant(game), rules_of(game).settings
        if action not in (ROLL, REPLACE):
            return f"That cannot be done now. {self.prompt(game)}"
        if not rules_of(game).roller(entrant.side).faction.supply:
            return "This side has no supply."
        if action == ROLL and self.rolled:
            return "A squad has one roll for supplies in a turn."
        if entrant.points < (price := settings.supply_cost if action == ROLL else settings.replacement_cost):
            return f"That costs {counted(price, 'point')}, and {entrant.name} has {entrant.points}."
        return "Supplies are for a squad on a rally point, and replacements for one that has lost figures."

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        entrant = self.entrant(game)
        price = offers(game, entrant, rolled=self.rolled)[action]
        entrant = roster.update(game, entrant.number, spent=entrant.spent + price)
        bought = "a roll for supplies" if action == ROLL else "replacements"
        roster.tell_of(game, "spent", entrant, f"{counted(price, 'point')} on {bought}", amount=price)
        game.push(replace(self, rolled=self.rolled or action == ROLL))
        if action == ROLL:
            _call(game, entrant, rules_of(game).roller(entrant.side).faction.supply, 0)
        elif entrant.unit >= 0:
            piece = game.pieces[entrant.unit]
            game.combat.restore(game, piece, piece.full - piece.figures)


def _call(game: Game, entrant: Entrant, table: str, depth: int) -> None:
    game.push(dice.for_table(game, entrant, table), Then(_roll, entrant, table, depth))


def _roll(game: Game, entrant: Entrant, name: str, depth: int) -> None:
    if not roster.is_in(game, entrant.number, entrant.ticket):
        return
    table, total = game.setup.rules.tables[name], dice.roll_on(game, name)
    number = tables.row_for(table, total)
    row = Row() if number is None else table.rows[number]
    result = f"{total}, {_title(game, row)}"
    if row.gives.table and depth < DEEPEST:
        roster.tell_of(game, "supply-rolled", entrant, result)
        _call(game, entrant, row.gives.table, depth + 1)
    elif entrant.unit < 0:
        roster.tell_of(
            game, "supply-rolled", entrant, f"{result}. It may be taken, within the limits, or left"
        )
    else:
        ways = rules_of(game).roller(entrant.side).supplied(squad_now(game.pieces[entrant.unit]), row.gives)
        lost = f". It is of no use: {ways}" if isinstance(ways, str) else ""
        roster.tell_of(game, "supply-rolled", entrant, result + lost)
        game.push(TakeSupplies(entrant.side, entrant.number, entrant.ticket, row))


def _title(game: Game, row: Row) -> str:
    return row.name or gives_in_words(game.setup.rules, row.gives) or "nothing"


@dataclass(slots=True)
class TakeSupplies(EntrantDecision):
    """A crew is made up from figures of the player's choice, so the squad is no larger for it."""

    kind = "take-supplies"
    requirement = "Take the supplies in one of the ways that the squad's limits allow, or leave them."
    display = Display(By.BUTTON)
    row: Row

    def ways(self, game: Game) -> dict[Action, Squad]:
        piece = game.pieces[self.entrant(game).unit]
        found = rules_of(game).roller(self.side).supplied(squad_now(piece), self.row.gives)
        if isinstance(found, str) or piece.hex == OFF:
            return {}
        return {Action("take", option=" ".join(given)): squad for given, squad in found.items()}

    def waits(self, game: Game) -> bool:
        return self.stands(game) and bool(self.ways(game))

    def actions(self, game: Game) -> list[Action]:
        return [*self.ways(game), DONE]

    def prompt(self, game: Game) -> str:
        return f"{self.entrant(game).name} has found: {_title(game, self.row)}. If it is left, it is lost."

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "Leave it"
        given = rules_of(game).roller(self.side).figures_in_words(tuple(action.option.split()))
        return f"Take it, in place of {given}" if given else "Take it"

    def carry_out(self, game: Game, action: Action) -> None:
        entrant = self.entrant(game)
        if action == DONE:
            roster.tell_of(game, "supply-left", entrant)
            return
        piece, squad = game.pieces[entrant.unit], self.ways(game)[action]
        whole = replace(piece.troops.squad, figures=_at_full_strength(game, piece, squad))
        piece.troops = replace(piece.troops, badge=squad.badge, squad=whole)
        # The first takes on the new badge, and the second the new figures.
        profiles_of(game).refit(piece)
        profiles_of(game).refit(piece, squad.figures)
        words = rules_of(game).roller(self.side).in_words(squad)
        roster.tell_of(game, "supplied", entrant, words, unit=piece.number)

    def default_action(self, game: Game) -> None:
        return None


def _at_full_strength(game: Game, piece: Piece, squad: Squad) -> tuple[str, ...]:
    """What a unit would be with its losses back, were its living figures those of `squad`."""
    usual, now = Counter(piece.troops.squad.figures), Counter(piece.condition.profile.figures)
    # A man who is left of a broken crew, or whom a medic has added, makes way for the figure that was lost.
    stand_ins = now - usual
    kept = squad._replace(figures=tuple((Counter(squad.figures) - stand_ins).elements()))
    roller = rules_of(game).roller(piece.side)
    lost = roller.arranged(tuple((usual - now).elements()))
    return roller.at_full_strength(kept, lost, game.combat.settings.replacement)
