"""What a unit can do besides moving and attacking. Each has a way to list it, name it and do it."""

from collections.abc import Callable
from typing import NamedTuple

from hexwright.engine.board.tiles import TileLayer
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower import concealment, damage, moving, numbers, stacks
from hexwright.engine.rules.combat.firepower.moving import PROGRESS
from hexwright.engine.rules.combat.firepower.profiles import DISRUPTED, NO_UNIT, abilities_of


class Special(NamedTuple):
    options: Callable[[Game, Piece], list[Action]]
    label: Callable[[Game, Action], str]
    carry_out: Callable[[Game, Piece, Action], None]
    rule: str
    whole_action: bool = True
    """It is all that the unit does. Otherwise it is paid for in movement points."""


def can_watch(game: Game, piece: Piece) -> bool:
    profile, shaken, carrier, _ = piece.condition
    if profile.abilities.equipment and not stacks.crew_of(game, piece):
        return False
    is_ready = profile.watches and carrier == NO_UNIT and (profile.vehicle or not shaken)
    return bool(is_ready and numbers.may_act(game, piece, "op-fire"))


def _watch(game: Game, piece: Piece, _action: Action) -> None:
    piece.stance = "op-fire"
    game.emit(Event("watching", piece.side, piece.number, hex=piece.hex))


def _is_free(piece: Piece) -> bool:
    return not piece.condition.shaken and piece.condition.carrier == NO_UNIT


def _obstacle(game: Game, action: Action) -> str:
    return game.setup.rules.obstacles[action.option].name.lower()


def can_dig(game: Game, place: int, obstacle: str) -> bool:
    tile, kind = game.ground.tiles[place], game.setup.rules.obstacles.get(obstacle)
    if kind is None or tile.no_digging:
        return False
    alike = [
        each for each in tile.types if each is kind or (kind.stats.fortification and each.stats.fortification)
    ]
    return len(alike) < kind.stats.most


def _digs(game: Game, piece: Piece) -> list[Action]:
    names = abilities_of(piece).digs if _is_free(piece) else ()
    return [Action("dig", piece.number, option=name) for name in names if can_dig(game, piece.hex, name)]


def _patients(game: Game, piece: Piece) -> list[Action]:
    is_able = abilities_of(piece).heals_on and _is_free(piece)
    squads = stacks.squads_in(game, piece.hex, piece.side) if is_able else []
    return [Action("heal", piece.number, target=p.number) for p in squads if p.figures < p.kind.figures]


def _heal(game: Game, piece: Piece, action: Action) -> None:
    needs, patient = abilities_of(piece).heals_on, game.pieces[action.target]
    faces, success = damage.roll(game, 1, needs)
    game.emit(Event("rolled", piece.side, words=faces, text=f"the medic (needs {needs}+)"))
    damage.reinforce(game, patient, success, patient.kind.figures)


def _spare_tanks(game: Game, piece: Piece) -> list[Action]:
    reach = abilities_of(piece).takes_over
    if not reach or piece.condition.shaken != DISRUPTED:
        return []
    return [
        Action("take-over", piece.number, target=tank.number)
        for tank in game.army[piece.side]
        if tank is not piece
        and tank.stance == "fresh"
        and abilities_of(tank).heavy
        and game.grid.distance[piece.hex][tank.hex] <= reach
    ]


def _take_over(game: Game, piece: Piece, action: Action) -> None:
    tank, badges, profiles = game.pieces[action.target], game.setup.rules.badges, damage.profiles_of(game)
    worn = piece.troops.squad.tokens
    passed = tuple(name for name in worn if name in badges and profiles.gives(name).takes_over)
    profiles.wear(piece, tuple(name for name in worn if name not in passed))
    profiles.wear(tank, tank.troops.squad.tokens + passed)
    tank.stance = "fatigued"
    tank.give(None)
    concealment.reveal(game, tank)
    names = " and ".join(badges[name].name for name in passed)
    game.emit(Event("took-over", piece.side, piece.number, tank.number, piece.hex, tank.hex, text=names))


def _affords(game: Game, piece: Piece, points: int) -> bool:
    """Wire that has stopped a unit's move does not stop it from spending points where it stands."""
    ticks = max(1, points * moving.ticks_a_point(piece))
    return (piece.may_move or piece.stopped) and moving.ticks_left(game, piece, game.state[PROGRESS]) >= ticks


def _pay(game: Game, piece: Piece, points: int) -> None:
    game.state[PROGRESS] = game.state[PROGRESS].spending(points * moving.ticks_a_point(piece))
    piece.moved = True


def _fortifications(game: Game, piece: Piece) -> list[Action]:
    profile, _, carrier, inside = piece.condition
    if profile.vehicle or inside or carrier != NO_UNIT:
        return []
    free = dict.fromkeys(stacks.free_fortifications(game, piece.hex))
    able = free and _affords(game, piece, game.combat.settings.fortification_cost)
    return [Action("fortify", piece.number, option=name) for name in free] if able else []


def _fortify(game: Game, piece: Piece, action: Action) -> None:
    _pay(game, piece, game.combat.settings.fortification_cost)
    piece.condition = piece.condition._replace(fortification=action.option)
    game.emit(Event("fortified", piece.side, piece.number, hex=piece.hex, text=_obstacle(game, action)))


def _boarding_cost(game: Game, piece: Piece) -> int:
    costs = game.combat.settings
    return int(costs.transport_cost + costs.fortification_cost * bool(piece.condition.fortification))


def _transports(game: Game, piece: Piece) -> list[Action]:
    if piece.condition.profile.vehicle or piece.condition.carrier != NO_UNIT:
        return []
    return [
        Action("board", piece.number, target=unit.number)
        for unit in game.at[piece.hex]
        if unit.side == piece.side
        and len(stacks.riders(game, unit)) < unit.condition.profile.carries
        and _affords(game, piece, _boarding_cost(game, piece))
    ]


def _board(game: Game, piece: Piece, action: Action) -> None:
    piece.condition = piece.condition._replace(carrier=action.target, fortification="")
    piece.may_move, piece.stopped, piece.moved, piece.battles = False, False, True, 0
    game.emit(Event("boarded", piece.side, piece.number, hex=piece.hex))


def _ways_out(game: Game, piece: Piece) -> list[Action]:
    riding = piece.condition.carrier != NO_UNIT and stacks.has_room(game, piece.hex, piece)
    able = riding and _affords(game, piece, game.combat.settings.transport_cost)
    return [Action("unload", piece.number)] if able else []


def _unload(game: Game, piece: Piece, _action: Action) -> None:
    _pay(game, piece, game.combat.settings.transport_cost)
    piece.condition = piece.condition._replace(carrier=NO_UNIT)
    game.emit(Event("unloaded", piece.side, piece.number, hex=piece.hex))


def _clearable(game: Game, piece: Piece) -> list[Action]:
    tile = game.ground.tiles[piece.hex]
    return [
        Action("clear", piece.number, option=name)
        for name in abilities_of(piece).clears
        if tile.has(name) and piece.condition.carrier == NO_UNIT
        if _affords(game, piece, game.combat.settings.clearing_cost)
    ]


def _clear(game: Game, piece: Piece, action: Action) -> None:
    _pay(game, piece, game.combat.settings.clearing_cost)
    game.clear(piece.hex, action.option)


def _offers(game: Game, piece: Piece) -> dict[str, tuple[str, str]]:
    """The actions that rules give a unit, by id, each with its moment and its name."""
    return {
        rule: (moment, name)
        for moment, is_open in (("instead-of-move", piece.may_move), ("instead-of-battle", piece.battles))
        if is_open and moment in game.setup.moments
        for rule, name in game.setup.house_rules.offers(game, piece, moment).items()
    }


SPECIALS = {
    "use": Special(
        lambda game, piece: [Action("use", piece.number, option=rule) for rule in _offers(game, piece)],
        lambda game, action: _offers(game, game.pieces[action.unit])[action.option][1],
        lambda game, piece, action: game.setup.house_rules.take_offer(
            game, piece, _offers(game, piece)[action.option][0], action.option
        ),
        "No special rule lets it do that now, as its whole action.",
    ),
    "op-fire": Special(
        lambda game, piece: (
            [Action("op-fire", piece.number)] * (game.command.interrupts and can_watch(game, piece))
        ),
        lambda game, action: "Prepare op fire",
        _watch,
        "Only an armed unit that is not suppressed or riding can prepare op fire, as its whole action.",
    ),
    "dig": Special(
        _digs,
        lambda game, action: f"Dig: {_obstacle(game, action)}",
        lambda game, piece, action: game.lay(piece.hex, TileLayer("obstacles", action.option)),
        "Only an engineer can dig, as its whole action, and not in buildings, water or a hex that is full.",
    ),
    "heal": Special(
        _patients,
        lambda game, action: f"Tend {game.pieces[action.target].name}",
        _heal,
        "Only a medic can tend a squad, in its own hex and with an empty slot, as its whole action.",
    ),
    "take-over": Special(
        _spare_tanks,
        lambda game, action: f"Take over {game.unit_label(game.pieces[action.target])}",
        _take_over,
        "Only a hero whose tank is heavily damaged can take over another, which must be fresh and near.",
    ),
    "fortify": Special(
        _fortifications,
        lambda game, action: f"Get into the {_obstacle(game, action)}",
        _fortify,
        "A squad needs an empty fortification in its hex, and the movement points to get into it.",
        whole_action=False,
    ),
    "board": Special(
        _transports,
        lambda game, action: f"Board {game.pieces[action.target].name}",
        _board,
        "A squad needs a transport with room in its hex, and the movement points to board it.",
        whole_action=False,
    ),
    "unload": Special(
        _ways_out,
        lambda game, action: "Leave the transport",
        _unload,
        "A riding squad needs room in the hex, and the movement points to get out.",
        whole_action=False,
    ),
    "clear": Special(
        _clearable,
        lambda game, action: f"Clear the {_obstacle(game, action)}",
        _clear,
        "Only a tank or an engineer in the wire can clear it, and that costs movement points.",
        whole_action=False,
    ),
}
