"""The end of a round: units recover, take up op fire and share out their men."""

from dataclasses import dataclass

from hexwright.engine.board.grid import members
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.rules.combat.firepower import concealment, damage, stacks
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.profiles import DISRUPTED, abilities_of
from hexwright.engine.rules.combat.firepower.specials import can_watch


def end_round(game: Game, _event: Event) -> None:
    for army in game.army:
        for piece in army:
            _recover(game, piece)
    for place in members(land_of(game).lifting):
        tile = game.ground.tiles[place]
        for layer, kind in zip(tile.layers[1:], tile.types[1:], strict=True):
            if kind.stats.lifts:
                game.clear(place, layer.id)
    first = game.setup.first
    for side in (0, 1):
        concealment.look_round(game, side)
    game.push(Then(_refill))
    if game.command.regroups:
        game.push(Regroup(first), Regroup(1 - first))


def _recover(game: Game, piece: Piece) -> None:
    """A unit in op-fire mode stays in it, since it could enter it again for nothing."""
    if piece.stance == "fatigued":
        piece.stance = "fresh"
    if piece.condition.shaken:
        damage.rally(game, piece, DISRUPTED if stacks.officer_of(game, piece) else 1)


def _refill(game: Game) -> None:
    for number, side in enumerate(game.setup.sides):
        for use in side.hq.operations:
            card = game.setup.rules.operations.get(use.card)
            for place in members(game.setup.zones.get(use.zone, 0)) if card and card.refills else ():
                for squad in stacks.squads_in(game, place, number):
                    damage.reinforce(game, squad, card.refills if card else 0, squad.kind.figures)


@dataclass(slots=True)
class Regroup(Decision):
    """Op-fire mode and squad transfers are one question, so that a player is asked once."""

    kind = "regroup"
    display = Display(
        By.UNIT,
        "A unit in op-fire mode fires at enemies that move, but takes no action of its own.",
        pause=0.4,
    )
    side: int

    def _stances(self, game: Game) -> list[Action]:
        return [
            Action("stand-down" if piece.stance == "op-fire" else "op-fire", piece.number)
            for piece in game.army[self.side]
            if self._may_turn(game, piece)
        ]

    def _may_turn(self, game: Game, piece: Piece) -> bool:
        return game.command.interrupts and (piece.stance == "op-fire" or can_watch(game, piece))

    def transfers(self, game: Game) -> list[Action]:
        found = []
        for place in members(game.occupied[self.side] & game.shared):
            squads = [
                piece
                for piece in stacks.squads_in(game, place, self.side)
                if not piece.condition.shaken and not abilities_of(piece).specialization
            ]
            for giver in squads:
                profile = giver.condition.profile
                found += [
                    Action("transfer", giver.number, target=taker.number, option=name)
                    for taker in squads
                    for name, kind in profile.named.items()
                    if taker is not giver
                    and kind.slots < giver.figures
                    and taker.figures + kind.slots <= taker.kind.figures
                ]
        return found

    def waits(self, game: Game) -> bool:
        return any(self._may_turn(game, piece) for piece in game.army[self.side]) or bool(
            self.transfers(game)
        )

    def actions(self, game: Game) -> list[Action]:
        return [*self._stances(game), *self.transfers(game), DONE]

    def allows(self, game: Game, action: Action) -> bool:
        if action.verb not in ("op-fire", "stand-down") or action.unit < 0:
            return action == DONE or action in self.transfers(game)
        piece = game.pieces[action.unit]
        verb = "stand-down" if piece.stance == "op-fire" else "op-fire"
        is_own = piece in game.army[self.side]
        return action == Action(verb, action.unit) and is_own and self._may_turn(game, piece)

    def prompt(self, game: Game) -> str:
        moves = " Squads in one hex may pass figures to each other." * bool(self.transfers(game))
        watch = " Pick units to put into op-fire mode, free, or to take out of it." * game.command.interrupts
        return f"The round is over.{watch}{moves}"

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "Ready"
        piece = game.pieces[action.unit]
        if action.verb == "transfer":
            figure = game.setup.rules.figures[action.option].name.lower()
            taker = game.pieces[action.target]
            return (
                f"{game.grid.label(piece.hex)}: one {figure} from {piece.name} ({piece.figures}) "
                f"to {taker.name} ({taker.figures})"
            )
        return f"{piece.name}: {'op-fire mode' if action.verb == 'op-fire' else 'stand down'}"

    def why_not(self, game: Game, action: Action) -> str:
        if action.verb == "transfer":
            return (
                "A figure can pass only between squads in one hex that are neither suppressed nor specialized. "
                "It needs room, and cannot be its squad's last."
            )
        return "Only your own armed units can enter op-fire mode, and not while suppressed or riding."

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            return
        game.push(self)
        piece = game.pieces[action.unit]
        if action.verb == "transfer":
            taker, profiles = game.pieces[action.target], damage.profiles_of(game)
            left = list(piece.condition.profile.figures)
            left.remove(action.option)
            profiles.refit(piece, tuple(left))
            profiles.refit(taker, (*taker.condition.profile.figures, action.option))
            game.emit(Event("transferred", self.side, piece.number, hex=piece.hex))
        else:
            piece.stance = "op-fire" if action.verb == "op-fire" else "fresh"
            kind = "watching" if action.verb == "op-fire" else "stood-down"
            game.emit(Event(kind, self.side, piece.number, hex=piece.hex))
