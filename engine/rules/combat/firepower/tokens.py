"""Heroes and badges that the players give out once everyone is deployed."""

from collections.abc import Hashable
from dataclasses import dataclass

from hexwright.engine.base.words import listed
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.arrivals import set_up_batch
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Decision, remembered
from hexwright.engine.rules.combat.firepower import concealment, damage
from hexwright.engine.rules.combat.firepower.profiles import Profiles
from hexwright.schema.model.squads import Token


def unfit(setup: Setup, profiles: Profiles, token: Token, piece: Piece) -> str:
    """Why a unit cannot be given a token."""
    badge, gives = setup.rules.badges[token.badge], profiles.gives(token.badge)
    profile = piece.condition.profile
    if setup.sides[piece.side].id != token.side:
        return "It must go to one of your own units."
    for column in setup.arrivals.columns if token.group else ():
        if column.group.id == token.group and piece.number not in column.pieces:
            return f"{badge.name} must go to a unit of {column.group.title}."
    for wanted in (token.who, badge.classes):
        if wanted and setup.combat.tags(piece).isdisjoint(wanted):
            return f"{badge.name} is only for {listed(wanted, 'or')}."
    if token.badge in profile.make.badges or (gives.conceals and piece.hidden):
        return "It has that already."
    if gives.specialization and (profile.abilities.specialization or profile.heavy_weapon):
        return "A squad may have one specialization, and none with a heavy weapon."
    return ""


def hand_out(game: Game) -> None:
    sides, badges = game.setup.side_numbers, game.setup.rules.badges
    known = (token for token in game.setup.scenario.tokens if token.side in sides and token.badge in badges)
    game.push(*(Assign(sides[token.side], token) for token in known))


@dataclass(slots=True)
class Assign(Decision):
    """A token that the scenario has already put on a unit is not handed out again."""

    kind = "token"
    display = Display(By.UNIT, pause=0.4)
    side: int
    token: Token

    @remembered
    def _fit(self, game: Game) -> list[Piece]:
        profiles = damage.profiles_of(game)
        return [piece for piece in game.army[self.side] if not unfit(game.setup, profiles, self.token, piece)]

    def actions(self, game: Game) -> list[Action]:
        return [Action("assign", piece.number) for piece in self._fit(game)]

    def waits(self, game: Game) -> bool:
        badge, side = self.token.badge, self.token.side
        given = sum([badge in p.condition.profile.make.badges for p in game.pieces if p.side == self.side])
        tokens = game.setup.scenario.tokens
        so_far = tokens[: next(n for n, token in enumerate(tokens) if token is self.token) + 1]
        due = sum(token.count for token in so_far if (token.badge, token.side) == (badge, side))
        return given < due and bool(self._fit(game))

    def prompt(self, game: Game) -> str:
        badge = game.setup.rules.badges[self.token.badge]
        return f"Pick the unit that gets {badge.name}. {badge.description}".strip()

    def label(self, game: Game, action: Action) -> str:
        return game.unit_label(game.pieces[action.unit])

    def why_not(self, game: Game, action: Action) -> str:
        why = action.unit >= 0 and unfit(
            game.setup, damage.profiles_of(game), self.token, game.pieces[action.unit]
        )
        return why or self.prompt(game)

    def carry_out(self, game: Game, action: Action) -> None:
        piece, badge, profiles = game.pieces[action.unit], self.token.badge, damage.profiles_of(game)
        profiles.wear(piece, (*piece.troops.squad.tokens, badge))
        piece.hidden |= profiles.gives(badge).conceals
        name = game.setup.rules.badges[badge].name
        game.emit(Event("assigned", self.side, piece.number, hex=piece.hex, words=(name,)))
        concealment.notice(game, piece)
        game.push(self)

    def batches(self, game: Game) -> dict[str, Hashable]:
        return set_up_batch(game)
