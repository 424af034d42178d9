"""One unit's action.

The player does not name the action first. What the unit has done so far decides what it still may: a full
move is an advance, and a shorter one leaves fire and movement or an assault open.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core import moments
from hexwright.engine.core.actions import DONE, Action, Event, new_action
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.core.steps import Decision, Step, Then, remembered
from hexwright.engine.rules.combat.firepower import (
    assault,
    firing,
    moving,
    numbers,
    op_fire,
    stacks,
    targeting,
)
from hexwright.engine.rules.combat.firepower.firing import NORMAL, SUPPRESSIVE, Attack
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.moving import PROGRESS, Progress
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT
from hexwright.engine.rules.combat.firepower.specials import SPECIALS
from hexwright.engine.rules.combat.firepower.targeting import Aim, new_aim

FIRE, FIRE_AND_MOVE = "fire", "fire-and-move"
_WAITING = Orders(move=0, battles=0)
"""The orders of a unit that is left out while others act in the middle of a turn."""
_ON_THE_WAY = [verb for verb, special in SPECIALS.items() if not special.whole_action]
_OF_AN_ACTION = (PROGRESS, firing.FIRED, op_fire.BAR)


def targets(game: Game, piece: Piece, origin: int, among: int = -1) -> list[Piece]:
    """The enemies in sight of a hex, `among` some hexes."""
    found = []
    for place in members(targeting.in_view(game, origin) & game.occupied[1 - piece.side] & among):
        for unit in game.at[place]:
            if not unit.hidden and unit.side != piece.side:
                found.append(unit)
    return found


def aims(
    game: Game, piece: Piece, origin: int, *, on_the_move: bool, among: int = -1, pins: bool = True
) -> list[Aim]:
    """All that a unit might fire at from a hex, and how, at any hex or only `among` some.

    Without `pins`, suppressive fire is left out.
    """
    found = []
    for unit in targets(game, piece, origin, among):
        found.append(new_aim(unit.hex, unit.number, False, on_the_move))
        if pins and not unit.condition.profile.vehicle:
            found.append(new_aim(unit.hex, unit.number, True, on_the_move))
    if piece.condition.profile.mortar and not on_the_move:
        marks = game.occupied[1 - piece.side] | land_of(game).blowable
        marks &= among & targeting.spotted(game, piece.side)
        found += [
            Aim(place, suppressive=each) for place in members(marks) for each in (False, True)[: 1 + pins]
        ]
    return found


def attacks(
    game: Game, piece: Piece, origin: int, orders: Orders, *, on_the_move: bool, among: int = -1
) -> Iterator[Attack]:
    """Every attack that a unit could lead with those aims."""
    for aim in aims(game, piece, origin, on_the_move=on_the_move, among=among):
        for shot in targeting.shots(game, piece, aim, origin, orders):
            yield Attack(aim, (shot,), origin, orders)


def action_of(attack: Attack) -> Action:
    aim, shot = attack.aim, attack.shots[0]
    verb, manner = FIRE_AND_MOVE if aim.moving else FIRE, SUPPRESSIVE if aim.suppressive else NORMAL
    return new_action(
        verb, shot.unit, aim.hex if aim.target == NO_UNIT else OFF, aim.target, manner, shot.volley
    )


def _aim_of(game: Game, action: Action) -> Aim:
    place = action.hex if action.target == NO_UNIT else game.pieces[action.target].hex
    return new_aim(place, action.target, action.option == SUPPRESSIVE, action.verb == FIRE_AND_MOVE)


def _is_forbidden(game: Game, piece: Piece, action: str) -> bool:
    """Whether a special rule keeps the active unit from a kind of attack."""
    if piece.moved and game.setup.modifiers.of["may-battle"]:
        start = game.state[PROGRESS].start
        orders, steps = piece.orders or PLAIN_ORDERS, game.grid.distance[start][piece.hex]
        if not numbers.of_unit(
            game, "may-battle", 1, piece, orders, here=piece.hex, start=start, steps=steps
        ):
            return True
    return not numbers.may_act(game, piece, action)


def no_fire(game: Game, piece: Piece, *, on_the_move: bool) -> str:
    """Why the active unit may not now fire in some manner, whatever the target."""
    progress: Progress = game.state[PROGRESS]
    if not piece.battles:
        return "It has fired already." if progress.fired else "It cannot attack in this action."
    if _is_forbidden(game, piece, FIRE_AND_MOVE if on_the_move else FIRE):
        return "A special rule keeps it from firing so now."
    if not on_the_move:
        return "Concentrated fire is only for a unit that has not moved." if piece.moved else ""
    points = moving.firing_points(game, piece, piece.orders or PLAIN_ORDERS)
    if points < 0:
        return "It cannot both move and fire."
    if progress.spent > points * moving.ticks_a_point(piece):
        return f"It has moved too far to fire: fire and movement allows {points} movement points."
    return ""


@numbers.kept_by_make
def assault_ticks(game: Game, piece: Piece, orders: Orders) -> int:
    """The most that a squad can spend on moving and still assault."""
    usual = moving.points(game, piece, orders) - game.combat.settings.assault_cost
    points = numbers.of_unit(game, "charge", usual, piece, orders)
    return int(0 if orders.move_and_battle == 0 else max(0, points) * moving.ticks_a_point(piece))


def no_assault(game: Game, piece: Piece) -> str:
    progress: Progress = game.state[PROGRESS]
    orders = piece.orders or PLAIN_ORDERS
    if why := assault.unfit(piece):
        return why
    if not piece.battles or progress.fired or progress.arriving or _is_forbidden(game, piece, "assault"):
        return "It cannot assault in this action."
    if piece.stopped:
        return "A squad cannot assault after entering wire or mines."
    return "It has moved too far to assault." if progress.spent > assault_ticks(game, piece, orders) else ""


def _kind_of(verb: str) -> str:
    """The kind of action that a verb makes, as formulas know it."""
    return "special" if verb in SPECIALS and verb != "op-fire" else verb


@dataclass(slots=True)
class Act(Decision):
    kind = "act"
    display = Display(map_only=True)
    by_unit = True
    side: int
    unit: int

    @remembered
    def routes(self, game: Game) -> moving.Routes:
        piece = game.pieces[self.unit]
        return moving.routes(
            game, piece, moving.ticks_left(game, piece, game.state[PROGRESS]) * piece.may_move
        )

    @remembered
    def firing_ends(self, game: Game) -> int:
        """The mask of where the unit could move to and then fire."""
        piece, routes = game.pieces[self.unit], self.routes(game)
        if not piece.battles:
            return 0
        ticks = (
            moving.firing_points(game, piece, piece.orders or PLAIN_ORDERS)
            * routes.passability.move_profile.ticks
        )
        return routes.within(ticks - game.state[PROGRESS].spent) & ~routes.passability.mined

    @remembered
    def assault_ends(self, game: Game) -> int:
        """The same, for an assault."""
        piece = game.pieces[self.unit]
        if no_assault(game, piece):
            return 0
        routes, ticks = self.routes(game), assault_ticks(game, piece, piece.orders or PLAIN_ORDERS)
        return routes.within(ticks - game.state[PROGRESS].spent) & ~routes.passability.stops

    def attacks(self, game: Game) -> Iterator[Attack]:
        piece = game.pieces[self.unit]
        for moves in (False, True):
            if not no_fire(game, piece, on_the_move=moves):
                for aim in aims(game, piece, piece.hex, on_the_move=moves):
                    yield from self.aimed(game, aim)

    def assaults(self, game: Game) -> list[int]:
        piece = game.pieces[self.unit]
        places = assault.open_to_assault(game, self.side, piece.hex)
        return places if places and not no_assault(game, piece) else []

    def specials(self, game: Game, verb: str) -> list[Action]:
        piece, special = game.pieces[self.unit], SPECIALS[verb]
        if special.whole_action:
            if piece.moved or game.state[PROGRESS].fired or not (piece.battles or verb == "use"):
                return []
            if not numbers.may_act(game, piece, _kind_of(verb)):
                return []
        return special.options(game, piece)

    def _exits(self, game: Game) -> list[Action]:
        piece = game.pieces[self.unit]
        there = game.setup.exits[self.side] >> piece.hex & 1 and piece.condition.carrier == NO_UNIT
        able = there and piece.may_move and moving.ticks_left(game, piece, game.state[PROGRESS]) > 0
        return [Action("exit", self.unit, piece.hex)] if able else []

    def _others(self, game: Game) -> Iterator[Action]:
        if game.pieces[self.unit].battles:
            yield from map(action_of, self.attacks(game))
            yield from (Action("assault", self.unit, place) for place in self.assaults(game))
        for verb in _ON_THE_WAY if game.pieces[self.unit].moved else SPECIALS:
            yield from self.specials(game, verb)
        yield from self._exits(game)

    def waits(self, game: Game) -> bool:
        piece = game.pieces[self.unit]
        if piece.hex == OFF or piece.orders is None:
            return False
        # A unit that has done nothing yet is always shown to its player, who may not know that it is stuck.
        if not piece.moved and not game.state[PROGRESS].fired:
            return True
        may_move = piece.may_move and moving.ticks_left(game, piece, game.state[PROGRESS]) > 0
        return bool((may_move and self.routes(game).ends) or next(self._others(game), None))

    def actions(self, game: Game) -> list[Action]:
        moves = [Action("move", self.unit, place) for place in members(self.routes(game).ends)]
        return [*moves, *self._others(game), DONE]

    @remembered
    def aimed(self, game: Game, aim: Aim) -> list[Attack]:
        piece = game.pieces[self.unit]
        if no_fire(game, piece, on_the_move=aim.moving):
            return []
        orders, found = piece.orders or PLAIN_ORDERS, []
        for shot in targeting.shots(game, piece, aim, piece.hex, orders):
            found.append(Attack(aim, (shot,), piece.hex, orders))
        return found

    @remembered
    def attack(self, game: Game, action: Action) -> Attack | None:
        if action.verb not in (FIRE, FIRE_AND_MOVE) or (aim := _aim_of(game, action)).hex < 0:
            return None
        if aim.target == NO_UNIT:
            piece = game.pieces[self.unit]
            if aim not in aims(game, piece, piece.hex, on_the_move=aim.moving, among=1 << aim.hex):
                return None
        elif action.hex != OFF:
            return None
        if action.unit == self.unit and action.option in (NORMAL, SUPPRESSIVE):
            for attack in self.aimed(game, aim):
                if attack.shots[0].volley == action.amount:
                    return attack
        return None

    def allows(self, game: Game, action: Action) -> bool:
        if action.unit != self.unit:
            return action == DONE
        if action.verb == "move":
            is_plain = action == ("move", self.unit, action.hex, NO_UNIT, "", 0) and action.hex >= 0
            return is_plain and bool(self.routes(game).ends >> action.hex & 1)
        if action.verb in (FIRE, FIRE_AND_MOVE):
            return self.attack(game, action) is not None
        if action.verb == "assault":
            return action[3:] == DONE[3:] and action.hex in self.assaults(game)
        return action in (self.specials(game, action.verb) if action.verb in SPECIALS else self._exits(game))

    def prompt(self, game: Game) -> str:
        piece, progress = game.pieces[self.unit], game.state[PROGRESS]
        who = game.unit_label(piece)
        left = max(0, moving.ticks_left(game, piece, progress)) * piece.may_move / moving.ticks_a_point(piece)
        points = f"{round(left, 1):g} movement point{'s' * (left != 1)}"
        if piece.moved or progress.fired:
            return f"{who} has {points} left. Go on, or end its action."
        if len(self.actions(game)) == 1:
            return f"{who} can do nothing. {moving.why_out_of_reach(game, piece, piece.hex, 0)}"
        return f"{who} has {points}. Pick a hex to move to, a target, or another action."

    def label(self, game: Game, action: Action) -> str:
        piece = game.pieces[self.unit]
        if action.verb in SPECIALS:
            return SPECIALS[action.verb].label(game, action)
        if attack := self.attack(game, action):
            aim = attack.aim
            whom = game.grid.label(aim.hex) if aim.target == NO_UNIT else game.pieces[aim.target].name
            then = ", then move" * (aim.moving and not piece.moved)
            verb = "Suppress" if aim.suppressive else "Shell" if aim.target == NO_UNIT else "Fire at"
            return f"{verb} {whom}{then}: {firing.shot_words(game, aim, attack.shots[0])}"
        if action == DONE:
            return "End its action" if piece.moved or game.state[PROGRESS].fired else "Do nothing"
        words = {"move": "Move to", "assault": "Assault", "exit": "Leave the board at"}
        return f"{words.get(action.verb, action.verb)} {game.grid.label(action.hex)}"

    def odds(self, game: Game, action: Action) -> Odds | None:
        if action.verb == "assault":
            return assault.odds_of(game, assault.Assault(self.side, action.hex, (self.unit,)))
        attack = self.attack(game, action)
        return firing.odds_of(game, attack) if attack else None

    def why_not(self, game: Game, action: Action) -> str:
        piece = game.pieces[self.unit]
        if action.unit not in (NO_UNIT, self.unit):
            return f"{piece.name} must finish its action first."
        if action.verb in SPECIALS:
            return SPECIALS[action.verb].rule
        if action.verb == "assault":
            return (
                no_assault(game, piece) or "It can assault only an adjacent enemy hex that has no tank in it."
            )
        if action.target >= 0 or action.verb in (FIRE, FIRE_AND_MOVE):
            aim = _aim_of(game, action)._replace(moving=action.verb == FIRE_AND_MOVE or piece.moved)
            if aim.hex == OFF:
                return "Only a unit that is seen on the map can be fired at."
            why = no_fire(game, piece, on_the_move=aim.moving and action.verb != FIRE)
            why = why or targeting.refusal(game, piece, aim, piece.hex, piece.orders or PLAIN_ORDERS)
            return why or "Its orders and weapons do not allow that attack."
        if action.hex >= 0:
            return moving.why_out_of_reach(
                game, piece, action.hex, moving.ticks_left(game, piece, game.state[PROGRESS])
            )
        return Decision.why_not(self, game, action)

    def carry_out(self, game: Game, action: Action) -> None:
        piece, special = game.pieces[self.unit], SPECIALS.get(action.verb)
        if special.whole_action if special else action.verb in (FIRE, FIRE_AND_MOVE, "assault"):
            game.state[PROGRESS] = game.state[PROGRESS].making(_kind_of(action.verb))
        if action == DONE:
            if not piece.moved and not game.state[PROGRESS].fired:
                game.emit(Event("rested", self.side, self.unit, hex=piece.hex))
                # A gun that does nothing needs no crew.
                piece.stance = "fatigued"
                piece.give(None)
        elif action.verb == "move":
            game.push(self)
            moving.set_off(game, piece, self.routes(game), action.hex)
        elif action.verb == "assault":
            game.push(assault.Gather(self.side, assault.Assault(self.side, action.hex, (self.unit,))))
        elif action.verb == "exit":
            for unit in (*stacks.riders(game, piece), piece):
                game.remove(unit, "exited")
        elif special:
            if not special.whole_action:
                game.push(self)
            special.carry_out(game, piece, action)
        elif attack := self.attack(game, action):
            self._fire(game, piece, attack)

    def _fire(self, game: Game, piece: Piece, attack: Attack) -> None:
        game.state[PROGRESS] = game.state[PROGRESS].having_fired()
        piece.battles -= 1
        # The fire comes before the move or after it, never in the middle.
        piece.may_move = piece.may_move and attack.aim.moving and not piece.moved
        piece.stopped = False
        if piece.may_move or piece.battles:
            game.push(self)
        if attack.aim.moving:
            firing.declare(game, attack)
        else:
            game.push(firing.Support(self.side, attack))

    def units_concerned(self, game: Game) -> list[int]:
        return [self.unit]

    def default_action(self, game: Game) -> Action | None:
        """Enter ends an action that has begun, but wastes none."""
        piece = game.pieces[self.unit]
        return DONE if piece.moved or not piece.battles or len(self.actions(game)) == 1 else None

    def attack_from(self, game: Game, unit: int) -> int:
        return self.firing_ends(game) | self.assault_ends(game)

    def why_not_hex(self, game: Game, unit: int, place: int) -> str:
        enemies = [piece for piece in game.at.get(place, ()) if piece.side != self.side]
        if seen := [piece for piece in enemies if not piece.hidden]:
            return game.refusal(
                Action(FIRE_AND_MOVE if game.pieces[unit].moved else FIRE, unit, -1, seen[0].number)
            )
        if enemies:
            return "Only area attacks can hit a concealed unit. Get next to it, or see it with no cover."
        return game.refusal(Action("move", unit, place))

    def back_label(self, previous: Action) -> str:
        return "Another unit" * (previous.verb == "activate")


def activate(game: Game, side: int) -> None:
    game.push(Then(_go_next, side), _set_aside(game, side))


def _ordered(game: Game, side: int) -> list[Piece]:
    found = []
    for piece in game.army[side]:
        if piece.orders is not None and piece.orders != _WAITING:
            found.append(piece)
    return found


def _go_next(game: Game, side: int) -> None:
    if len(ordered := _ordered(game, side)) > 1:
        game.push(NextUnit(side))
    elif ordered:
        begin(game, ordered[0])


def advance(game: Game, piece: Piece, place: int) -> None:
    """An action that is only a move, to a hex that has been picked already."""
    game.push(_set_aside(game, -1))
    piece.give(Orders("Advance", battles=0))
    game.emit(Event("ordered", piece.side, piece.number, hex=piece.hex))
    _begin(game, piece, Then(_set_off, piece.number, place))


def _set_off(game: Game, unit: int, place: int) -> None:
    piece = game.pieces[unit]
    if piece.hex != OFF and (routes := Act(piece.side, unit).routes(game)).ends >> place & 1:
        moving.set_off(game, piece, routes, place)


def _set_aside(game: Game, side: int) -> Step:
    """A rule may have a unit act in the middle of another's action, which goes on afterwards."""
    kept = {}
    for key in _OF_AN_ACTION:
        if key in game.state:
            kept[key] = game.state[key]
    return Then(_go_on, side, kept)


def forget_last(game: Game, _event: Event) -> None:
    """What the last action left behind is no part of the position."""
    for key in _OF_AN_ACTION:
        game.state.pop(key, None)


def _go_on(game: Game, side: int, kept: dict[str, object]) -> None:
    game.state.update(kept)
    for piece in game.army[side] if side >= 0 else ():
        if piece.orders is not None and piece.orders == _WAITING:
            piece.give(None)


def _begin(game: Game, piece: Piece, first: Step) -> None:
    """Orders come first: a unit that has them acts, whatever its stance."""
    state = game.state
    state[PROGRESS], state[firing.FIRED], state[op_fire.BAR] = (
        moving.new_progress(0, False, piece.moved, piece.hex),
        0,
        0.0,
    )
    piece.stance = "fresh"
    game.push(first, Then(_finish, piece.number))


def begin(game: Game, piece: Piece) -> None:
    _begin(game, piece, Act(piece.side, piece.number))


def _finish(game: Game, unit: int) -> None:
    piece, progress = game.pieces[unit], game.state[PROGRESS]
    action = progress.action or ("advance" if piece.moved else "pass")
    if piece.hex != OFF and piece.orders and piece.stance != "op-fire":
        firing.tire(game, piece)
    piece.give(None)
    if piece.hex != OFF and "acted" in game.setup.moments:
        moments.announce(
            game, Event("acted", piece.side, unit, hex=progress.start, to=piece.hex, text=action)
        )


@dataclass(slots=True)
class NextUnit(Decision):
    """Where several units have orders, they act one at a time, in the order that their player likes."""

    kind = "next-unit"
    requirement = "Pick one of your ordered units that has not acted yet."
    display = Display(By.UNIT)
    by_unit = True
    side: int

    def ordered(self, game: Game) -> list[Piece]:
        return _ordered(game, self.side)

    def waits(self, game: Game) -> bool:
        return len(self.ordered(game)) > 1

    def run(self, game: Game) -> None:
        _go_next(game, self.side)

    def actions(self, game: Game) -> list[Action]:
        return [*(Action("activate", piece.number) for piece in self.ordered(game)), DONE]

    def prompt(self, game: Game) -> str:
        return "Pick the ordered unit that acts next."

    def label(self, game: Game, action: Action) -> str:
        return "The rest do nothing" if action == DONE else f"Act with {game.pieces[action.unit].name}"

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            for piece in self.ordered(game):
                piece.give(None)
        else:
            game.push(self)
            begin(game, game.pieces[action.unit])
