"""A unit's move, hex by hex, with all that can interrupt it."""

from typing import NamedTuple

from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.core import moments
from hexwright.engine.core.actions import Event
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


def passability_of(game: Game, piece: Piece) -> MoveCosts:
    return land_of(game).passability[piece.condition.profile.move_profile]


def ticks_a_point(piece: Piece) -> int:
    return abilities_of(piece).road_hexes or 1


def points(game: Game, piece: Piece, orders: Orders) -> int:
    """A unit's movement points for an advance."""
    profile, shaken, _, _ = piece.condition
    if orders.move == 0 or shaken == DISRUPTED or (shaken and not profile.vehicle):
        return 0
    usual = (piece.kind.move if orders.move is None else orders.move) - shaken
    return max(0, numbers.of_unit(game, "move", usual, piece, orders))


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


class Routes(NamedTuple):
    """Every move open to a unit."""

    passability: MoveCosts
    arrived: list[int]
    """The hexes at each cost in ticks."""
    tolls: dict[int, int]
    ends: int
    """Where it may stop."""
    stops: int = 0
    """Where it must."""
    flood: Flood = Flood([], [])

    def within(self, ticks: int) -> int:
        """Where it may stop for no more than a cost."""
        return sum(self.arrived[: max(0, ticks + 1)]) & self.ends

    @property
    def leaving(self) -> int:
        """The ticks that it costs to leave a fortification."""
        return next(ticks for ticks, mask in enumerate(self.arrived) if mask)

    def path(self, end: int) -> tuple[int, ...]:
        return self.passability.path(self.flood, end, self.tolls, self.stops)


def routes(game: Game, piece: Piece, ticks: int) -> Routes:
    """The moves that some ticks can pay for, once the unit has paid to leave any fortification."""
    passability, (profile, _, carrier, fortification) = passability_of(game, piece), piece.condition
    able, start = profile.abilities, piece.hex
    leaving = game.combat.settings.fortification_cost * passability.move_profile.ticks if fortification else 0
    if ticks <= leaving or carrier != NO_UNIT or (able.equipment and not stacks.crew_of(game, piece)):
        return Routes(passability, [1 << start], {}, 0)
    near, enemy = game.grid.within[ticks][start], game.occupied[1 - piece.side]
    closed, tolls = stacks.crowded(game, piece, 1 + able.equipment, near & ~enemy), {}
    if able.overruns:
        toll = game.combat.settings.overrun_cost * passability.move_profile.ticks
        tolls = {p: toll * len(stacks.standing(game, p, 1 - piece.side)) for p in members(enemy & near)}
    else:
        closed |= enemy
    if piece.moved:
        closed |= passability.first_only
    stops = passability.stops
    if numbers.tables_of(game).designed:
        closed |= barred(game, piece, near)
        stops |= mask_of(numbers.in_hexes(game, "may-pass", 1, piece, near))
        for place, toll in numbers.in_hexes(game, "toll", 0, piece, near).items():
            tolls[place] = tolls.get(place, 0) + toll * passability.move_profile.ticks
    arrived, _ = flood = passability.flood(start, ticks - leaving, closed, tolls, stops)
    return Routes(passability, [0] * leaving + arrived, tolls, sum(arrived[1:]) & ~enemy, stops, flood)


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


class Walk(NamedTuple):
    unit: int
    path: tuple[int, ...]
    """The hexes still to enter."""
    at: int
    """Where its last step took it. It goes no further if a rule has moved it since."""
    safe: int
    """The last hex with no enemy in it."""
    told: int
    """Where the log last had it."""
    shaken: int
    crew: int


def set_off(game: Game, piece: Piece, end: int) -> None:
    progress: Progress = game.state[PROGRESS]
    ways = routes(game, piece, ticks_left(game, piece, progress))
    crew, path = (
        stacks.crew_of(game, piece) if ways.passability.move_profile.by_hexes else None,
        ways.path(end),
    )
    crew_number = crew.number if crew else NO_UNIT
    walk = Walk(piece.number, path, piece.hex, piece.hex, piece.hex, piece.condition.shaken, crew_number)
    piece.moved = True
    game.push(Then(_step, walk))
    if piece.condition.fortification:
        game.state[PROGRESS] = progress._replace(spent=progress.spent + ways.leaving)
        piece.condition = piece.condition._replace(fortification="")
        game.emit(Event("unfortified", piece.side, piece.number, hex=piece.hex))
        op_fire.OpFire(1 - piece.side, piece.number).offer(game)


def _is_halted(piece: Piece, walk: Walk) -> bool:
    shaken = piece.condition.shaken
    return bool(shaken > walk.shaken and (shaken == DISRUPTED or not piece.condition.profile.abilities.heavy))


def _tell(game: Game, piece: Piece, walk: Walk) -> Walk:
    if piece.hex == walk.told:
        return walk
    game.emit(Event("marched", piece.side, piece.number, hex=walk.told, to=piece.hex))
    return walk._replace(told=piece.hex)


def _next_cost(game: Game, piece: Piece, passability: MoveCosts, place: int) -> int | None:
    """The ticks for a step, or None if it can no longer be taken."""
    cost = passability.costs[piece.hex].get(place)
    if cost is not None and game.setup.modifiers.of["toll"]:
        cost += (
            numbers.in_hexes(game, "toll", 0, piece, 1 << place).get(place, 0)
            * passability.move_profile.ticks
        )
    if cost is None or place not in game.at:
        return cost
    if game.occupied[1 - piece.side] >> place & 1 and (
        enemies := len(stacks.standing(game, place, 1 - piece.side))
    ):
        toll: int = game.combat.settings.overrun_cost * passability.move_profile.ticks * enemies
        return cost + toll if abilities_of(piece).overruns else None
    return cost if stacks.has_room(game, place, piece, 1 + passability.move_profile.by_hexes) else None


def _step(game: Game, walk: Walk) -> None:
    piece, progress = game.pieces[walk.unit], game.state[PROGRESS]
    if piece.hex == OFF:
        return
    passability, enemy = passability_of(game, piece), game.occupied[1 - piece.side]
    if _is_halted(piece, walk):
        piece.may_move, piece.battles = False, 0
    if piece.hex != walk.at:
        return
    cost = _next_cost(game, piece, passability, walk.path[0]) if walk.path and piece.may_move else None
    if cost is None or cost > ticks_left(game, piece, progress):
        _tell(game, piece, walk)
        if enemy >> piece.hex & 1:
            relocate(game, piece, walk.safe, "retreat")
        return
    start, place = piece.hex, walk.path[0]
    game.state[PROGRESS] = Progress(progress.spent + cost, *progress[1:])
    relocate(game, piece, place, "move")
    party = [piece]
    if walk.crew != NO_UNIT and game.pieces[walk.crew].hex == start:
        party.append(game.pieces[walk.crew])
        game.put(party[1], place, "ride")
    if enemy >> start & 1:
        _overrun(game, piece, start)
    walk = Walk(walk.unit, walk.path[1:], place, walk.safe if enemy >> place & 1 else place, *walk[4:])
    stopped = bool(passability.stops >> place & 1) or passability.ends_move(start, place)
    if stopped or passability.mined >> start & 1:
        piece.may_move, piece.stopped = False, stopped
    if game.setup.modifiers.of["may-pass"] and numbers.in_hexes(game, "may-pass", 1, piece, 1 << place):
        piece.may_move = False
    is_mined = passability.mined >> place & 1
    game.push(Then(_entered, _tell(game, piece, walk) if is_mined else walk))
    for unit in party:
        announce_step(game, unit, place, "move", stopping=not walk.path, start=progress.start)
    if is_mined:
        piece.battles = 0
        for unit in party:
            tread(game, unit)


def _entered(game: Game, walk: Walk) -> None:
    """By now the step has been noticed, and a concealed mover may have been revealed."""
    piece = game.pieces[walk.unit]
    reply = op_fire.OpFire(1 - piece.side, walk.unit)
    if piece.hex == walk.at and (reply.could_wait if reply.side in game.watched else reply.waits)(game):
        game.push(Then(_step, _tell(game, piece, walk)))
        reply.offer(game)
    else:
        _step(game, walk)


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
