"""A unit's move, hex by hex, with all that can interrupt it."""

from dataclasses import dataclass
from typing import NamedTuple

from hexwright.engine.base.quick import maker
from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.core import moments
from hexwright.engine.core.actions import Event, new_event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.steps import Then
from hexwright.engine.rules.combat.firepower import damage, numbers, op_fire, stacks
from hexwright.engine.rules.combat.firepower.land import land_of
from hexwright.engine.rules.combat.firepower.passability import Flood, MoveCosts, felt
from hexwright.engine.rules.combat.firepower.profiles import DISRUPTED, NO_UNIT, abilities_of

PROGRESS = "firepower.progress"


class Progress(NamedTuple):
    """How far the active unit has got with its action."""

    spent: int = 0
    """Ticks of movement."""
    fired: bool = False
    arriving: bool = False
    start: int = OFF
    action: str = ""
    """Its kind, once it is more than a move."""

    def spending(self, ticks: int) -> "Progress":
        return new_progress(self.spent + ticks, self.fired, self.arriving, self.start, self.action)

    def having_fired(self) -> "Progress":
        return new_progress(self.spent, True, self.arriving, self.start, self.action)

    def making(self, action: str) -> "Progress":
        return new_progress(self.spent, self.fired, self.arriving, self.start, action)


new_progress = maker(Progress)


def passability_of(game: Game, piece: Piece) -> MoveCosts:
    return land_of(game).passability[piece.condition.profile.move_profile]


def ticks_a_point(piece: Piece) -> int:
    return int(piece.condition.profile.move_profile.ticks)


@numbers.kept_by_make
def points(game: Game, piece: Piece, orders: Orders) -> int:
    """A unit's movement points for an advance."""
    profile, shaken, _, _ = piece.condition
    if orders.move == 0 or shaken == DISRUPTED or (shaken and not profile.vehicle):
        return 0
    usual = (piece.kind.move if orders.move is None else orders.move) - shaken
    found = numbers.of_unit(game, "move", usual, piece, orders)
    return found if found > 0 else 0


@numbers.kept_by_make
def firing_points(game: Game, piece: Piece, orders: Orders) -> int:
    """Its movement points in fire and movement. Below 0 if it cannot do that at all."""
    able, costs, whole = abilities_of(piece, orders.card), game.combat.settings, points(game, piece, orders)
    if able.equipment or not whole or not orders.battles or orders.move_and_battle == 0:
        return -1
    cost = costs.vehicle_fire_cost if piece.condition.profile.vehicle else costs.squad_fire_cost
    left = whole if able.keeps_pace else whole - cost
    if game.setup.modifiers.of["battle-move"]:
        left = min(whole, numbers.of_unit(game, "battle-move", left, piece, orders))
    return int(left if orders.move_and_battle is None else min(left, orders.move_and_battle))


def ticks_left(game: Game, piece: Piece, progress: Progress) -> int:
    orders = piece.orders or PLAIN_ORDERS
    may_be_barred = orders.card or numbers.tables_of(game).designed
    if may_be_barred and not (progress.fired or numbers.may_act(game, piece, "advance")):
        return 0
    allowed = (firing_points if progress.fired else points)(game, piece, orders)
    return allowed * (piece.condition.profile.abilities.road_hexes or 1) - progress.spent


@dataclass(slots=True)
class Routes:
    """Every move open to a unit."""

    passability: MoveCosts
    flood: Flood
    leaving: int
    """The ticks that it costs to leave a fortification, before the flood starts."""
    tolls: dict[int, int]
    ends: int
    """Where it may stop."""
    stops: int
    """Where it must."""
    near: tuple[int, ...] = ()
    """Where it could go with nobody in the way."""

    def within(self, ticks: int) -> int:
        """Where it may stop for no more than a cost."""
        within, ticks = self.flood.within, ticks - self.leaving
        return 0 if ticks < 0 else within[ticks] & self.ends if ticks < len(within) else self.ends

    def path(self, end: int) -> tuple[int, ...]:
        return self.passability.path(self.flood, end, self.tolls, self.stops)


def routes(game: Game, piece: Piece, ticks: int) -> Routes:
    """The moves that some ticks can pay for, once the unit has paid to leave any fortification."""
    passability, condition, start = passability_of(game, piece), piece.condition, piece.hex
    able, scale, stops = condition.profile.abilities, passability.move_profile.ticks, passability.stops
    leaving = game.combat.settings.fortification_cost * scale if condition.fortification else 0
    if (
        ticks <= leaving
        or condition.carrier != NO_UNIT
        or (able.equipment and not stacks.crew_of(game, piece))
    ):
        return Routes(passability, passability.unhindered[start, 0], 0, {}, 0, stops)
    free = flood = passability.unhindered[start, ticks - leaving]
    near, enemy, passing = flood.within[-1], game.occupied[1 - piece.side], flood.passing
    closed, tolls = stacks.crowded(game, piece, 1 + able.equipment, near & ~enemy), {}
    if not able.overruns:
        closed |= enemy
    elif enemy & passing:
        toll = game.combat.settings.overrun_cost * scale
        tolls = {p: toll * len(stacks.standing(game, p, 1 - piece.side)) for p in members(enemy & passing)}
    if piece.moved:
        closed |= passability.first_only
    if numbers.tables_of(game).designed:
        closed |= barred(game, piece, near)
        stops |= mask_of(numbers.in_hexes(game, "may-pass", 1, piece, near))
        for place, toll in numbers.in_hexes(game, "toll", 0, piece, near).items():
            tolls[place] = tolls.get(place, 0) + toll * scale
    if closed & passing or tolls or stops != passability.stops:
        flood = passability.flood(start, ticks - leaving, closed & passing, tolls, stops)
    return Routes(
        passability, flood, leaving, tolls, flood.within[-1] & ~(enemy | closed), stops, free.hexes()
    )


def barred(game: Game, piece: Piece, among: int) -> int:
    """The mask of the hexes, `among` some, that a rule keeps a unit out of."""
    return mask_of(numbers.in_hexes(game, "may-enter", 1, piece, among))


def next_steps(game: Game, piece: Piece) -> list[int]:
    """The hexes beside a unit that it could enter, whatever that costs."""
    around = passability_of(game, piece).costs[piece.hex]
    closed = game.occupied[1 - piece.side] | barred(game, piece, game.grid.within[1][piece.hex])
    return sorted(
        place for place in around if not closed >> place & 1 and stacks.has_room(game, place, piece)
    )


def relocate(game: Game, piece: Piece, place: int, how: str) -> None:
    """Put a unit in a hex, with its riders."""
    aboard = stacks.riders(game, piece)
    game.put(piece, place, how)
    for rider in aboard:
        game.put(rider, place, "ride")


def enter(game: Game, piece: Piece, place: int, how: str) -> None:
    """Move a unit outside its own action. It meets whatever waits in the hex, and draws no op fire."""
    announce_step(game, piece, place, how, stopping=True)
    relocate(game, piece, place, how)
    tread(game, piece)


def announce_step(
    game: Game, piece: Piece, place: int, how: str, *, stopping: bool, start: int = OFF
) -> None:
    """Have the rules for a step tried, once the steps that are pushed after this call are done."""
    if "stepping" in game.setup.moments:
        start, words = piece.hex if start == OFF else start, ("stopping",) * stopping
        game.push(
            Then(_stepping, Event("stepping", piece.side, piece.number, -1, start, place, 1, words, how))
        )


def _stepping(game: Game, step: Event) -> None:
    if (piece := game.pieces[step.unit]).hex == step.to:
        shown = None if step.words or piece.hidden else step._replace(kind="stepped")
        moments.propose(game, step, _stepped, shown=shown)


def _stepped(game: Game, step: Event) -> None:
    if not step.amount:
        game.pieces[step.unit].may_move, game.pieces[step.unit].stopped = False, True


def tread(game: Game, piece: Piece) -> bool:
    """Set off any mines under a unit that has just entered their hex. Returns whether there were any."""
    passability = passability_of(game, piece)
    if not passability.mined >> piece.hex & 1:
        return False
    dice = max(kind.stats.mine_dice for kind in felt(game.ground.tiles[piece.hex], passability.move_profile))
    faces, hits = damage.roll(game, dice, game.combat.settings.shell_roll)
    piece.stance = "fatigued"
    if hits:
        piece.hidden = False
    game.emit(Event("mined", piece.side, piece.number, hex=piece.hex, amount=hits, words=faces))
    damage.suffer(game, piece, hits)
    return True


@dataclass(slots=True)
class Walk:
    unit: int
    path: tuple[int, ...]
    """From the hex where it starts."""
    shaken: int
    crew: int


def set_off(game: Game, piece: Piece, ways: Routes, end: int) -> None:
    crew = stacks.crew_of(game, piece) if ways.passability.move_profile.by_hexes else None
    walk = Walk(
        piece.number, (piece.hex, *ways.path(end)), piece.condition.shaken, crew.number if crew else NO_UNIT
    )
    piece.moved = True
    game.push(Then(_walk, walk, 0, piece.hex))
    if piece.condition.fortification:
        game.state[PROGRESS] = game.state[PROGRESS].spending(ways.leaving)
        piece.condition = piece.condition._replace(fortification="")
        game.emit(Event("unfortified", piece.side, piece.number, hex=piece.hex))
        op_fire.OpFire(1 - piece.side, piece.number).offer(game)


def _tell(game: Game, piece: Piece, told: int) -> int:
    """Bring the log up to date, which last had a unit at the hex `told`."""
    if piece.hex != told:
        game.emit(new_event("marched", piece.side, piece.number, NO_UNIT, told, piece.hex))
    return piece.hex


def _next_cost(game: Game, piece: Piece, passability: MoveCosts, place: int) -> int | None:
    """The ticks for a step, or None if it can no longer be taken."""
    cost, move_profile = passability.costs[piece.hex].get(place), passability.move_profile
    if cost is not None and game.setup.modifiers.of["toll"]:
        cost += numbers.in_hexes(game, "toll", 0, piece, 1 << place).get(place, 0) * move_profile.ticks
    if cost is None or place not in game.at:
        return cost
    if game.occupied[1 - piece.side] >> place & 1 and (
        enemies := len(stacks.standing(game, place, 1 - piece.side))
    ):
        toll: int = game.combat.settings.overrun_cost * move_profile.ticks * enemies
        return cost + toll if abilities_of(piece).overruns else None
    return cost if stacks.has_room(game, place, piece, 1 + move_profile.by_hexes) else None


def _walk(game: Game, walk: Walk, taken: int, told: int) -> None:
    """Go on from some steps `taken`, for as long as nothing comes of a step."""
    piece, path, height = game.pieces[walk.unit], walk.path, len(game.stack)
    if piece.hex == OFF:
        return
    shaken = piece.condition.shaken
    if shaken > walk.shaken and (shaken == DISRUPTED or not abilities_of(piece).heavy):
        piece.may_move, piece.battles = False, 0
    if piece.hex != path[taken]:  # A rule has moved it.
        return
    passability, ticks = passability_of(game, piece), ticks_left(game, piece, game.state[PROGRESS])
    is_ruled, ahead = game.setup.moments or numbers.tables_of(game).designed, path[taken + 1 :]
    watched = op_fire.watched(game, piece) if ahead and not is_ruled else 0
    for place in ahead:
        cost = _next_cost(game, piece, passability, place) if piece.may_move else None
        if cost is None or cost > ticks:
            break
        mark, taken, ticks = len(game.events) + 1, taken + 1, ticks - cost
        told = _step(game, walk, passability, place, cost, told)
        game.tell_listeners()
        if is_ruled or game.outcome() or len(game.events) > mark or len(game.stack) > height:
            game.stack.insert(height, Then(_entered, walk, taken, told))
            return
        if watched >> place & 1 and _draws_fire(game, walk, taken, told):
            return
    _tell(game, piece, told)
    if (enemy := game.occupied[1 - piece.side]) >> piece.hex & 1:
        safe = next((place for place in path[taken::-1] if not enemy >> place & 1), path[0])
        relocate(game, piece, safe, "retreat")


def _step(game: Game, walk: Walk, passability: MoveCosts, place: int, cost: int, told: int) -> int:
    """Enter a hex. Returns where the log then has the unit."""
    piece, progress = game.pieces[walk.unit], game.state[PROGRESS]
    start, party = piece.hex, [piece]
    game.state[PROGRESS] = progress.spending(cost)
    relocate(game, piece, place, "move")
    if walk.crew != NO_UNIT and game.pieces[walk.crew].hex == start:
        party.append(game.pieces[walk.crew])
        game.put(party[1], place, "ride")
    if start in game.at and game.occupied[1 - piece.side] >> start & 1:
        _overrun(game, piece, start)
    if passability.halts:
        stopped = bool(passability.stops >> place & 1) or passability.ends_move(start, place)
        if stopped or passability.mined >> start & 1:
            piece.may_move, piece.stopped = False, stopped
    if game.setup.modifiers.of["may-pass"] and numbers.in_hexes(game, "may-pass", 1, piece, 1 << place):
        piece.may_move = False
    if is_mined := passability.mined >> place & 1:
        told = _tell(game, piece, told)
    for unit in party if game.setup.moments else ():
        announce_step(game, unit, place, "move", stopping=place == walk.path[-1], start=progress.start)
    if is_mined:
        piece.battles = 0
        for unit in party:
            tread(game, unit)
    return told


def _draws_fire(game: Game, walk: Walk, taken: int, told: int) -> bool:
    """Ask the enemy, if it has a shot. By now the step has been noticed, and a concealed mover may be revealed."""
    piece = game.pieces[walk.unit]
    if piece.hex != walk.path[taken] or not op_fire.is_asked(game, piece):
        return False
    game.push(Then(_walk, walk, taken, _tell(game, piece, told)))
    op_fire.OpFire(1 - piece.side, walk.unit).offer(game)
    return True


def _entered(game: Game, walk: Walk, taken: int, told: int) -> None:
    if not _draws_fire(game, walk, taken, told):
        _walk(game, walk, taken, told)


def _overrun(game: Game, tank: Piece, place: int) -> None:
    for squad in stacks.squads_in(game, place, 1 - tank.side):
        if not squad.condition.shaken and not squad.condition.fortification:
            damage.suppress(game, squad, game.combat.settings.hit_steps[0], tank.number, "overrun")


def why_out_of_reach(game: Game, piece: Piece, place: int, ticks: int) -> str:
    passability, condition = passability_of(game, piece), piece.condition
    if condition.carrier != NO_UNIT:
        return "It must leave its transport first."
    if not points(game, piece, piece.orders or PLAIN_ORDERS):
        if condition.shaken and passability.move_profile.vehicle:
            return "It is too damaged to move."
        return "A suppressed squad cannot move." if condition.shaken else "Its orders do not let it move."
    if not piece.may_move:
        return "Its move is over."
    if barred(game, piece, 1 << place) or not numbers.may_act(game, piece, "advance"):
        return f"A special rule keeps {piece.name} from going there."
    if passability.move_profile.by_hexes and not stacks.crew_of(game, piece):
        return "A gun needs a fresh squad in its hex to move it."
    if place == piece.hex:
        return "It is there already."
    ground, unit_class = game.ground, piece.kind.unit_class
    if barrier := ground.tiles[place].barred_by(unit_class) or ground.edges.barred_by(
        piece.hex, place, unit_class
    ):
        return f"{barrier.name} is closed to {piece.name}."
    if game.occupied[1 - piece.side] >> place & 1:
        return "A unit cannot stop in an enemy's hex."
    if not stacks.has_room(game, place, piece, 1 + passability.move_profile.by_hexes):
        most = game.combat.settings
        return f"A hex holds {most.stacking} units, and no more than {most.vehicle_stacking} vehicles."
    if passability.mined >> piece.hex & 1:
        return "A unit creeps out of a minefield by one hex."
    if passability.first_only >> place & 1:
        return "It must start its move next to that hex."
    return f"It cannot get there with the {ticks // passability.move_profile.ticks} movement points that it has left."
