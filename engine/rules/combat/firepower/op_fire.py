"""Opportunity fire: shooting at an enemy in the middle of its move."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.core.stand_ins import IGNORE, Reaction
from hexwright.engine.core.steps import remembered
from hexwright.engine.rules.combat.firepower import firing, targeting
from hexwright.engine.rules.combat.firepower.firing import FIRED, NORMAL, SUPPRESSIVE, Attack
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.targeting import Aim, new_aim

BAR = "firepower.bar"
"""During one activation the other side is asked only about a shot whose expected value is greater than this."""
_NEVER = 1000.0
WAIT = Action("wait")
_DECLINING = {"wait": "Wait for a better shot", "ignore": "Let it go", "done": "Hold for one hex"}


def watched(game: Game, mover: Piece) -> int:
    """A mask that has every hex where a unit could draw op fire, or seem to, with no house rules."""
    mask, seen = 0, land_of(game).seen
    for piece in game.army[1 - mover.side]:
        if piece.stance == "op-fire":
            mask |= seen[piece.hex] & (
                -1 if piece.hidden else game.grid.within[piece.condition.profile.farthest][piece.hex]
            )
    return mask


def chances(game: Game, mover: Piece, suspects: Sequence[Piece] = ()) -> Iterator[Attack]:
    """Every op-fire attack that could be led against a unit where it now is.

    With `suspects`, it is as the enemy reckons: any of them might be under each concealed unit's marker.
    """
    if not game.command.interrupts or mover.hex == OFF or mover.hidden or game.state[BAR] == _NEVER:
        return
    place, fired, seen = mover.hex, game.state[FIRED], None
    for piece in game.army[1 - mover.side]:
        if piece.stance == "op-fire" and not fired >> piece.number & 1:
            seen = seen or targeting.in_view(game, place)
            if not seen >> piece.hex & 1:
                continue
            if suspects and piece.hidden:
                firers = suspects
            elif targeting.may_reach(game, piece, place):
                firers = (piece,)
            else:
                continue
            for suppressive in (False,) if mover.condition.profile.vehicle else (False, True):
                aim = new_aim(place, mover.number, suppressive, False, True)
                for firer in firers:
                    for shot in targeting.shots(game, firer, aim, piece.hex):
                        yield Attack(aim, (shot,), piece.hex)


def _hit_chance(game: Game, attack: Attack) -> float:
    return 1 - firing.chances(game, attack, game.pieces[attack.aim.target])[0]


def order_value(game: Game, attacks: list[Attack]) -> float:
    """The best chance that any of some attacks has of a hit."""
    return max((_hit_chance(game, attack) for attack in attacks), default=0)


def is_worth_asking(game: Game, mover: Piece, suspects: Sequence[Piece] = ()) -> bool:
    for attack in chances(game, mover, suspects):
        if _hit_chance(game, attack) > game.state[BAR] + 1e-9:
            return True
    return False


def _concealed(game: Game, side: int) -> list[Piece]:
    return [piece for piece in game.army[side] if piece.hidden]


def is_asked(game: Game, mover: Piece) -> bool:
    """Whether the enemy has a shot at a unit, or must seem to because the unit's player is looking on."""
    side = 1 - mover.side
    return is_worth_asking(game, mover, _concealed(game, side) if side in game.watched else ())


@dataclass(slots=True)
class OpFire(Reaction):
    """A side is asked only if it has a shot that could hit, and can say not to be asked again."""

    kind = "op-fire"
    display = Display(
        By.UNIT,
        "For any other shot, click the mover or a glowing unit.",
        best_odds=2,
        wordy=True,
        repeats=True,
    )
    side: int
    mover: int

    @remembered
    def attacks(self, game: Game) -> dict[Action, Attack]:
        found = {}
        for attack in chances(game, game.pieces[self.mover]):
            shot = attack.shots[0]
            manner = SUPPRESSIVE if attack.aim.suppressive else NORMAL
            found[Action("fire", shot.unit, OFF, self.mover, manner, shot.volley)] = attack
        return found

    def waits(self, game: Game) -> bool:
        return is_worth_asking(game, game.pieces[self.mover])

    def could_wait(self, game: Game) -> bool:
        return is_worth_asking(game, game.pieces[self.mover], _concealed(game, self.side))

    def why_no_choice(self, game: Game) -> str:
        return f"{self.prompt(game)} You have no shot{' better than the last' * bool(game.state[BAR])}."

    def actions(self, game: Game) -> list[Action]:
        return [*self.attacks(game), WAIT, IGNORE, DONE]

    def allows(self, game: Game, action: Action) -> bool:
        return action in (WAIT, IGNORE, DONE) or action in self.attacks(game)

    def prompt(self, game: Game) -> str:
        mover = game.pieces[self.mover]
        return f"Op fire: the enemy {mover.name} is moving through {game.grid.label(mover.hex)}."

    def label(self, game: Game, action: Action) -> str:
        if action.verb != "fire":
            return _DECLINING[action.verb]
        attack, piece = self.attacks(game)[action], game.pieces[action.unit]
        verb = "suppress" if attack.aim.suppressive else "fire"
        words = firing.shot_words(game, attack.aim, attack.shots[0])
        return f"{piece.name} at {game.grid.label(piece.hex)}: {verb}, {words}"

    def odds(self, game: Game, action: Action) -> Odds | None:
        attack = self.attacks(game).get(action)
        return firing.odds_of(game, attack) if attack else None

    def why_not(self, game: Game, action: Action) -> str:
        if action.unit < 0 or (piece := game.pieces[action.unit]).side != self.side or piece.hex == OFF:
            return "Pick one of your units in op-fire mode, or hold your fire."
        if piece.stance != "op-fire":
            return "Only a unit in op-fire mode can fire during the enemy's move."
        if game.state[FIRED] >> piece.number & 1:
            return "It has had its one shot at this move."
        if action.target not in (-1, self.mover):
            return "Op fire can be aimed only at the unit that is moving."
        aim = Aim(game.pieces[self.mover].hex, self.mover, action.option == SUPPRESSIVE, op_fire=True)
        return targeting.refusal(game, piece, aim, piece.hex, PLAIN_ORDERS) or self.prompt(game)

    def carry_out(self, game: Game, action: Action) -> None:
        if action == WAIT:
            game.state[BAR] = order_value(game, list(self.attacks(game).values()))
        elif action == IGNORE:
            game.state[BAR] = _NEVER
        elif action != DONE:
            game.push(firing.Support(self.side, self.attacks(game)[action]))
