"""Setting a standing out in a game, and reading it back."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count, cycle
from typing import Any

from frozendict import frozendict

from hexwright.engine.board.grid import OFF, members
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas.values import Scope
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.engine.play.campaigns.stages import HANDS, Stage, nearest, no_room
from hexwright.engine.play.campaigns.standing import Fate, Result, Standing, Veteran, but, plain_name
from hexwright.engine.play.campaigns.words import NAMED, NOW, STANDING
from hexwright.schema.base.records import fields_of
from hexwright.schema.edits.keyed import unused_id
from hexwright.schema.model.campaigns import MAX_NAMED_UNITS
from hexwright.schema.model.effects import MOST
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Troops

_OF_TROOPS = [field.name for field in fields_of(Troops).values()]
_ALWAYS_ITS_OWN = ("type", "badge", "figures", "name")


def troops_in(troops: Troops) -> dict[str, Any]:
    """The fields that any kind of unit has."""
    return {name: getattr(troops, name) for name in _OF_TROOPS}


def with_figures(troops: Troops, figures: int, rules: Rules) -> Troops:
    """A unit below strength. A squad keeps those of its figures that are listed first."""
    stats = rules.units[troops.type].stats if troops.type in rules.units else None
    kept, room = [], figures
    for figure in (troops.squad.figures or stats.figures) if stats else ():
        if figure in rules.figures and rules.figures[figure].slots <= room:
            kept.append(figure)
            room -= rules.figures[figure].slots
    squad = but(troops.squad, figures=tuple(kept))
    return but(troops, figures=None if kept else figures, squad=squad)


def _staged(stage: Stage, standing: Standing, battle: str, seed: int) -> Game:
    game = Game(stage.setup, seed, started=False)
    stage.setup.arrivals.start(game)
    game.combat.start(game)
    game.stack, game.scores = [], list(standing.scores)
    game.state |= {
        STANDING: standing,
        NOW: battle,
        NAMED: {},
        HANDS: (0, 0),
        **standing.tallies,
        **standing.bags,
    }
    game.state |= {f"counter.{name}": dict(enumerate(values)) for name, values in standing.counters.items()}
    return game


def _enlist(stage: Stage, game: Game, unit: Veteran, side: int, instead: Piece | None = None) -> Piece:
    """Add a named unit, off the board or in the place of another."""
    number, setup = instead.number if instead else len(game.pieces), game.setup
    key = (instead and number, side, unit.left, unit.full, *troops_in(unit).values())
    if (model := stage.enlisted.get(key)) is None:
        usual = troops_in(Troops())
        own = {
            name: it for name, it in troops_in(unit).items() if name in _ALWAYS_ITS_OWN or it != usual[name]
        }
        troops = but(instead.troops if instead else Troops(), **own)
        present = with_figures(troops, unit.left, setup.rules) if unit.left < unit.full else troops
        model = stage.enlisted[key] = setup.piece_of(number, present, side, instead.hex if instead else OFF)
        game.combat.muster([model])
        model.troops, model.full, model.figures = troops, unit.full, unit.left
    piece = model.copy()
    piece.number = number
    game.pieces[number : number + 1] = [piece]
    game.state[NAMED][unit.id] = number
    for name, value in unit.counters.items():
        game.state.setdefault(f"counter.{name}", {})[number] = value
    return piece


def in_camp(plan: Plan, standing: Standing, seed: int) -> Game:
    """A game that holds the named units. Where they stand in it means nothing."""
    game = _staged(plan.camp, standing, standing.last.battle, seed)
    for unit, place in zip(
        (unit for unit in standing.units if unit.left), cycle(game.grid.hexes), strict=False
    ):
        _enlist(plan.camp, game, unit, plan.campaign.side_number(unit.side)).hex = place
    game.take_places()
    return game


def on_board(plan: Plan, standing: Standing, battle_id: str, seed: int) -> Game:
    """A battle's set-up with the named units in it. Its events tell of those that are not where they should be."""
    board, campaign = plan.boards[battle_id], plan.campaign
    game = _staged(board.stage, standing, battle_id, seed)
    by_name = {(each.side, plain_name(each.troops.name).lower()): each for each in reversed(game.pieces)}
    placements = list(zip(campaign.battle(battle_id).units, board.places, strict=True))
    coming: list[tuple[Piece, int]] = []
    for unit in standing.units:
        side = campaign.side_number(unit.side)
        printed = by_name.get((side, unit.name.lower()))
        places = [where for each, where in placements if each.unit == unit.id]
        if printed and (places or not unit.left):
            printed.status, printed.hex, printed = "lost", OFF, None
        places += [where for each, where in placements if each.side == unit.side and not each.unit]
        if unit.left and unit.type in game.setup.rules.units and (printed or places):
            piece = _enlist(board.stage, game, unit, side, printed)
            if not printed:
                coming.append((piece, places[0](Scope(game)) if places[0] else game.setup.own_edges[side]))
            elif piece.hex != OFF and piece.kind.unit_class != printed.kind.unit_class:
                coming.append((piece, 1 << piece.hex))
                piece.hex = OFF
    game.take_places()
    # Those with one hex to go to are placed first, so that it is not taken by another.
    for piece, wanted in sorted(coming, key=lambda each: each[1].bit_count()):
        _place(game, piece, wanted)
    return game


def _place(game: Game, piece: Piece, wanted: int) -> None:
    middle = members(wanted or game.grid.all)[wanted.bit_count() // 2]
    room = members(nearest(game, piece, wanted))
    if not room:
        piece.status = "lost"
        game.emit(Event("note", text=f"There is no room on the board for {piece.name}, which stays behind."))
        return
    forward = game.grid.distance[members(game.setup.own_edges[piece.side])[0]]
    game.shift(piece, min(room, key=lambda place: (game.grid.distance[middle][place], forward[place])))
    if not wanted >> piece.hex & 1:
        text = f"{no_room(game, piece.name, wanted)}, so it goes to {game.grid.label(piece.hex)}."
        game.emit(Event("note", text=text))


def name_survivors(plan: Plan, game: Game) -> None:
    """Give names to the other units of the sides that keep their survivors, so that they can be told apart."""
    campaign, standing = plan.campaign, game.state[STANDING]
    units, named = list(standing.units), dict(game.state[NAMED])
    for piece in game.pieces if campaign.keeps_survivors else ():
        side = campaign.sides[piece.side].id
        is_new = side in campaign.keeps_survivors and piece.number not in named.values()
        if is_new and piece.status in ("on-map", "waiting") and len(units) < MAX_NAMED_UNITS:
            taken, stem = {unit.name.lower() for unit in units}, plain_name(piece.name)
            names = (f"{stem} {number}" if number else stem for number in count(not piece.troops.name))
            piece.troops = replace(
                piece.troops, name=next(each for each in names if each.lower() not in taken)
            )
            id_ = unused_id(piece.name, {unit.id for unit in units}, "unit")
            units.append(Veteran(**troops_in(piece.troops), id=id_, side=side))
            named[id_] = piece.number
    game.state |= {STANDING: but(standing, units=tuple(units)), NAMED: named}


def _counters_of(game: Game, names: Mapping[str, object] | list[str], piece: Piece) -> Mapping[str, int]:
    counters = game.setup.counters
    own = (name for name in names if counters.all[name].per == "unit")
    return frozendict({name: counters.get(game, name, piece.number) for name in own})


def _shared_counters(game: Game, names: Mapping[str, object] | list[str]) -> Mapping[str, tuple[int, ...]]:
    counters = game.setup.counters
    shared = (name for name in names if counters.all[name].per in ("game", "side"))
    return frozendict(
        {n: tuple(counters.get(game, n, owner) for owner in counters.owners(game, n)) for n in shared}
    )


def standing_in(plan: Plan, game: Game) -> Standing:
    """As the rules have left it in a staged game. A unit that is withdrawn from a board only misses that battle."""
    standing: Standing = game.state[STANDING]
    has_board, names = game.setup is not plan.camp.setup, plan.campaign.counters

    def now(unit: Veteran) -> Veteran:
        if unit.id not in game.state[NAMED]:
            return but(unit, fought=False)
        piece = game.pieces[game.state[NAMED][unit.id]]
        is_gone = piece.status == "eliminated" or (piece.status == "lost" and not has_board)
        is_same = unit.full and unit.badge == piece.troops.badge
        full = unit.full if is_same else plan.full_strength(piece.troops)
        return but(
            unit,
            badge=piece.troops.badge,
            full=full,
            left=0 if is_gone else max(1, full - piece.full + piece.figures),
            counters=_counters_of(game, names, piece),
            fought=piece.status in ("on-map", "waiting") if has_board else unit.fought,
        )

    return but(
        standing,
        counters=_shared_counters(game, names),
        scores=tuple(max(-MOST, min(MOST, score)) for score in game.scores),
        units=tuple(map(now, standing.units)),
        tallies=frozendict({key: value for key, value in game.state.items() if key.startswith("table.")}),
        bags=frozendict({key: value for key, value in game.state.items() if key.startswith("bag.")}),
    )


def result_of(plan: Plan, standing: Standing, battle_id: str, game: Game) -> Result:
    """What the campaign takes from a game that is over. `standing` is as the battle began."""
    outcome = game.outcome()
    changes = [name for name in plan.fixtures[battle_id].changes if name in game.setup.counters.all]
    fallen = [[p for p in game.pieces if p.side == side and p.status == "eliminated"] for side in (0, 1)]
    by_name = {(each.side, each.troops.name): each for each in reversed(game.pieces) if each.status != "lost"}
    fates = {
        unit.id: Fate(
            figures=0 if piece.status == "eliminated" else piece.figures,
            badge=piece.troops.badge,
            counters=_counters_of(game, changes, piece),
        )
        for unit in standing.units
        if unit.fought and (piece := by_name.get((plan.campaign.side_number(unit.side), unit.name)))
    }
    return Result(
        battle=battle_id,
        winner=game.setup.side_numbers.get((outcome and outcome.winner) or "", -1),
        medals=tuple(game.scores),
        objectives=tuple(
            max(0, game.scores[n] - sum(map(game.victory.worth, fallen[1 - n]))) for n in (0, 1)
        ),
        losses=tuple(map(len, fallen)),
        rounds=game.rounds_played,
        counters=_shared_counters(game, changes),
        units=frozendict(fates),
    )


def blank_result(plan: Plan, staged: Game) -> Result:
    """A battle in which nothing has happened: all that a person can fill in for one at a table."""
    standing, battle_id = standing_in(plan, staged), staged.state[NOW]
    changes = plan.fixtures[battle_id].as_entered(staged).changes
    fates = {
        unit.id: Fate(
            figures=unit.left,
            badge=unit.badge,
            counters=frozendict({name: value for name, value in unit.counters.items() if name in changes}),
        )
        for unit in standing.units
        if unit.fought
    }
    counters = frozendict({name: values for name, values in standing.counters.items() if name in changes})
    return Result(battle=battle_id, counters=counters, units=frozendict(fates), at_table=True)
