"""The combat model that the other seams talk to."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from hexwright.engine.base.chance import D6, Stream
from hexwright.engine.board import movement
from hexwright.engine.board.grid import OFF, mask_of
from hexwright.engine.board.tiles import TileLayer
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.seams.combat import CombatModel, Odds, Sight
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.squad_roles import SQUAD_MOMENTS, SQUAD_STATES, SQUAD_VERBS, Squads, State
from hexwright.engine.rules.combat.firepower import (
    acting,
    assault,
    checks,
    concealment,
    damage,
    defending,
    drift,
    firing,
    moving,
    narration,
    numbers,
    specials,
    stacks,
    targeting,
    tokens,
    upkeep,
)
from hexwright.engine.rules.combat.firepower.firing import Attack
from hexwright.engine.rules.combat.firepower.land import Lands, land_of
from hexwright.engine.rules.combat.firepower.odds import VEHICLE_STATES, shaken_after
from hexwright.engine.rules.combat.firepower.profiles import (
    NO_UNIT,
    Condition,
    Profiles,
    abilities_of,
    halved,
)
from hexwright.engine.rules.combat.firepower.settings import Numbers
from hexwright.engine.rules.combat.firepower.targeting import Aim
from hexwright.schema.base.problems import Problem
from hexwright.schema.model.scenario import Troops
from hexwright.schema.model.squads import Barrage


class Firepower(CombatModel, Squads):
    title = "Squad firepower"
    Settings = Numbers
    settings: Numbers
    stacking = Numbers().stacking
    conceals = True
    quantities = frozenset(
        {
            *("dice", "needs", "hits", "range", "weapon-range", "sight", "reply", "take-ground"),
            *("cover", "armor", "saves-on", "sure-saves"),
            *("move", "battle-move", "charge", "toll", "may-enter", "may-pass", "may-battle", "may-act"),
        }
    )
    moments = (
        CombatModel.moments
        | SQUAD_MOMENTS
        | {"instead-of-move", "instead-of-battle", "unit-steps", "dice-rolled", "attack-rolled"}
    )
    verbs = CombatModel.verbs | SQUAD_VERBS

    def __init__(self, setup: Setup, settings: Numbers) -> None:
        self.setup, self.settings, self.stacking = setup, settings, settings.stacking
        self.profiles = Profiles(setup.rules, setup.sides, settings.high_ground_range)
        self.tables, self.lands = numbers.Tables(setup), Lands(setup, settings)

    def problems(self) -> Iterator[Problem]:
        return checks.problems(self)

    def sentences(self) -> list[str]:
        return narration.sentences(self.settings)

    def wording(self, event: Event) -> str | None:
        return narration.line_for(event)

    def status(self, game: Game, side: int) -> dict[str, str]:
        watching = sum(piece.stance == "op-fire" for piece in game.army[side])
        return {"In op-fire mode": str(watching)} if game.command.interrupts else {}

    def listeners(self) -> Mapping[str, Listener]:
        return {
            "game-started": self._deployed,
            "moved": self._moved,
            "badged": lambda game, event: self.profiles.refit(game.pieces[event.unit]),
            "round-started": acting.forget_last,
            "round-ended": upkeep.end_round,
        }

    def _starting_figures(self, piece: Piece) -> tuple[str, ...]:
        stats, troops = piece.kind.stats, piece.troops
        if stats is None or stats.vehicle:
            return ()
        if troops.squad.figures or troops.figures is None:
            return troops.squad.figures or stats.figures
        return (stats.figures + (self.settings.replacement,) * troops.figures)[: troops.figures]

    def muster(self, pieces: list[Piece]) -> None:
        columns = self.setup.arrivals.columns if pieces is self.setup.pieces else []
        group = {unit: number for number, column in enumerate(columns) for unit in column.pieces}
        seats: dict[tuple[int, int, int], list[int]] = {}
        forts: dict[int, list[str]] = {}
        for piece in pieces:
            profile, squad = self.profiles.of(piece, self._starting_figures(piece)), piece.troops.squad
            piece.condition = Condition(profile, squad.shaken)
            piece.full = piece.figures = max(1, profile.slots)
            piece.hidden = squad.concealed or profile.abilities.conceals
            if piece.hex != OFF:
                seats.setdefault((piece.side, piece.hex, -1), []).extend([piece.number] * profile.carries)
        for piece in pieces:
            profile, squad = piece.condition.profile, piece.troops.squad
            free = seats.setdefault((piece.side, piece.hex, group.get(piece.number, -1)), [])
            if profile.vehicle:
                free += [piece.number] * profile.carries * (piece.hex == OFF)
            elif squad.aboard and free:
                piece.condition = piece.condition._replace(carrier=free.pop())
            elif piece.hex != OFF:
                shelter = self.lands.shelters[self.setup.ground.tiles[piece.hex]]
                empty = forts.setdefault(piece.hex, list(shelter.fortifications))
                if taken := next((name for name in empty if squad.fortification in ("", name)), ""):
                    empty.remove(taken)
                    piece.condition = piece.condition._replace(fortification=taken)

    def start(self, game: Game) -> None:
        for army in game.army:
            for piece in army:
                self._check_hiding(game, piece)

    def _check_hiding(self, game: Game, piece: Piece) -> None:
        in_the_open = piece.hidden and piece.condition.profile.vehicle and not defending.cover(game, piece)
        if in_the_open and not self.settings.vehicles_hide_in_open:
            concealment.reveal(game, piece)

    def _deployed(self, game: Game, _event: Event) -> None:
        for side in (0, 1):
            concealment.look_round(game, side)
        tokens.hand_out(game)

    def _moved(self, game: Game, event: Event) -> None:
        piece = game.pieces[event.unit]
        if piece.hex == OFF:
            return
        if piece.condition.fortification:
            piece.condition = piece.condition._replace(fortification="")
        if event.text not in ("move", "ride"):
            self._set_down(game, piece, event.hex == OFF)
        concealment.notice(game, piece)

    def _set_down(self, game: Game, piece: Piece, arriving: bool) -> None:
        """A unit has come to its hex by no move of its own. Riders stay with their transport."""
        carrier = piece.condition.carrier
        if carrier != NO_UNIT and game.pieces[carrier].hex != piece.hex:
            piece.condition = piece.condition._replace(carrier=NO_UNIT)
        for rider in game.pieces if piece.condition.profile.carries else ():
            left_behind = rider.hex != piece.hex and rider.status in ("waiting", "on-map")
            if left_behind and rider.condition.carrier == piece.number:
                game.put(rider, piece.hex, "arrive" if arriving else "ride")
        if arriving:
            self._check_hiding(game, piece)
            if not game.round and not piece.condition.profile.vehicle and piece.condition.carrier == NO_UNIT:
                self._occupy(game, piece)

    def _occupy(self, game: Game, piece: Piece) -> None:
        if free := stacks.free_fortifications(game, piece.hex):
            piece.condition = piece.condition._replace(fortification=free[0])

    def activate(self, game: Game, side: int) -> None:
        acting.activate(game, side)

    def advance(self, game: Game, piece: Piece, place: int) -> None:
        acting.advance(game, piece, place)

    def relocate(self, game: Game, piece: Piece, place: int) -> None:
        piece.condition = piece.condition._replace(carrier=NO_UNIT)
        game.emit(Event("marched", piece.side, piece.number, hex=piece.hex, to=place))
        moving.enter(game, piece, place, "move")

    def push_back(self, game: Game, piece: Piece, flags: int) -> None:
        game.push(*[assault.GiveGround(piece.side, piece.number, NO_UNIT)] * flags)

    def next_steps(self, game: Game, piece: Piece) -> int:
        return mask_of(moving.next_steps(game, piece)) if piece.condition.carrier == NO_UNIT else 0

    def room_for(self, game: Game, piece: Piece) -> int:
        carrier = piece.condition.carrier
        if carrier != NO_UNIT and game.pieces[carrier].status == "waiting":
            return 0
        passable = game.ground.passability[piece.kind.unit_class].passable
        return (
            passable
            & ~moving.barred(game, piece, passable)
            & ~game.occupied[1 - piece.side]
            & ~stacks.crowded(game, piece)
        )

    def reach(self, game: Game, piece: Piece, orders: Orders = PLAIN_ORDERS) -> movement.Reach:
        """For the active unit, that is what is left of its move."""
        scale, progress = abilities_of(piece).road_hexes or 1, game.state.get(moving.PROGRESS)
        ticks, spent = moving.points(game, piece, orders) * scale, 0
        if progress and piece.orders and (piece.moved or piece.battles < piece.orders.battles):
            ticks, spent = moving.ticks_left(game, piece, progress) * piece.may_move, progress.spent
        routes = moving.routes(game, piece, ticks)
        armed = piece.condition.profile.watches and (piece.battles or not piece.orders)
        fighting = moving.firing_points(game, piece, orders) * scale - spent if armed else -1
        arrived = [0] * routes.leaving + routes.flood.arrived
        way = movement.Way(arrived, [mask & ~routes.stops for mask in arrived], fighting)
        return movement.Reach(routes.ends, routes.within(fighting) & ~routes.passability.mined, [way])

    def sight(self, game: Game, start: int, end: int) -> Sight:
        return targeting.sight(game, start, end)

    def visible(self, game: Game, piece: Piece) -> int:
        return land_of(game).seen[piece.hex] if piece.condition.carrier == NO_UNIT else 0

    def range(self, game: Game, piece: Piece) -> int:
        return int(piece.condition.profile.farthest)

    def range_to(self, game: Game, piece: Piece, place: int) -> int:
        encounter = numbers.Encounter(game, piece, piece.hex, place, None, PLAIN_ORDERS, "area")
        ranges = (volley.range for volley in piece.condition.profile.volleys[0])
        return max(
            (targeting.normal_range(game, piece, piece.hex, place, n, encounter) for n in ranges), default=0
        )

    def hit_chance(self, target: Piece) -> float:
        return (7 - self.settings.normal_roll) / 6

    def _attack(self, game: Game, piece: Piece, target: Piece, orders: Orders, origin: int) -> Attack | None:
        """The strongest normal attack: fire and movement if the unit has moved, or would have to."""
        aim = Aim(target.hex, target.number, moving=piece.moved or origin != piece.hex)
        found = targeting.shots(game, piece, aim, origin, orders) if target.number >= 0 else []
        return Attack(aim, (targeting.strongest(found),), origin, orders) if found else None

    def targets(self, game: Game, piece: Piece, origin: int, orders: Orders) -> list[tuple[Piece, int]]:
        return [
            (unit, attack.dice)
            for unit in acting.targets(game, piece, origin)
            if (attack := self._attack(game, piece, unit, orders, origin))
        ]

    def dice_against(self, game: Game, piece: Piece, number: int) -> int:
        """Against a squad. Long range counts as half, since its dice succeed half as often."""
        tiles, distance = game.ground.tiles, game.grid.distance[piece.hex][number]
        if not stacks.can_shoot(game, piece) or not land_of(game).seen[piece.hex] >> number & 1:
            return 0
        higher = self.settings.high_ground_range * (tiles[piece.hex].height > tiles[number].height)
        return max(
            (
                volley.firepower if distance <= volley.range + higher else halved(volley.firepower)
                for volley in piece.condition.profile.volleys[0]
                if max(1, volley.min_range) <= distance <= 2 * (volley.range + higher)
            ),
            default=0,
        )

    def odds(self, game: Game, piece: Piece, target: Piece, orders: Orders, origin: int = -1) -> Odds:
        origin = piece.hex if origin < 0 else origin
        if target.hidden or target.hex == OFF:
            return Odds(0, False, False, 0, refusal="Only area attacks can hit a concealed unit.")
        if attack := self._attack(game, piece, target, orders, origin):
            return firing.odds_of(game, attack)
        aim = Aim(target.hex, target.number, moving=piece.moved or origin != piece.hex)
        volleys = range(len(targeting.volleys_at(game, piece, aim)))
        in_range = any(
            not isinstance(targeting.weigh(game, piece, aim, n, origin, orders), str) for n in volleys
        )
        seen = targeting.sight(game, origin, target.hex).clear
        why = targeting.refusal(game, piece, aim, origin, orders)
        return Odds(game.grid.distance[origin][target.hex], in_range, seen, 0, refusal=why)

    def fire(self, game: Game, piece: Piece, target: Piece, orders: Orders) -> None:
        if target.hex != OFF and (attack := self._attack(game, piece, target, orders, piece.hex)):
            concealment.reveal(game, piece)
            firing.resolve(game, attack)

    def strike(self, game: Game, side: int, target: Piece, dice: int, wild: tuple[str, ...]) -> None:
        faces, hits = damage.roll(game, dice, self.settings.shell_roll)
        concealment.reveal(game, target)
        game.emit(Event("struck", side, target=target.number, to=target.hex, words=faces))
        damage.suffer(game, target, hits)

    def shell(self, game: Game, side: int, place: int, barrage: Barrage) -> None:
        firing.shell(game, side, place, barrage)

    def drop(self, game: Game, piece: Piece, place: int) -> bool:
        if piece.status == "waiting":
            drift.parachute(game, piece, place)
        return True

    def damage(self, game: Game, piece: Piece, figures: int, by: int = -1) -> None:
        damage.suffer(game, piece, figures, by, "rule")

    def hit(self, game: Game, piece: Piece, faces: tuple[str, ...]) -> None:
        """Numbers hit as those of artillery do."""
        hitting = (*piece.kind.hit_by, *D6[self.settings.shell_roll - 1 :])
        damage.suffer(game, piece, sum(face in hitting for face in faces))

    def shoot(self, game: Game, target: Piece, dice: int, needs: int, by: int, suppressive: bool) -> None:
        firing.shoot(game, target, dice, needs or self.settings.normal_roll, by, suppressive)

    def suppress(self, game: Game, piece: Piece, hits: int) -> None:
        damage.suppress(game, piece, hits)

    def rally(self, game: Game, piece: Piece, steps: int) -> None:
        damage.rally(game, piece, steps)

    def result(self, piece: Piece, hits: int) -> str:
        level = shaken_after(piece, hits, self.settings.hit_steps)
        return SQUAD_STATES[level if level > piece.condition.shaken else 0]

    def state(self, piece: Piece) -> State:
        profile, shaken, carrier, fortification = piece.condition
        return State(shaken, carrier != NO_UNIT, bool(fortification), profile.figures)

    def traits(self, piece: Piece, card: str) -> tuple[str, ...]:
        return abilities_of(piece, card).traits

    def in_building(self, game: Game, piece: Piece) -> bool:
        return numbers.in_building(game, piece)

    def lost_with(self, piece: Piece) -> int:
        return int(piece.condition.profile.slots)

    def restore(self, game: Game, piece: Piece, figures: int) -> int:
        """A vehicle is repaired by a step for each. A squad made whole is as it started, crews and all."""
        if piece.condition.profile.vehicle:
            steps = max(0, min(figures, piece.condition.shaken))
            if steps:
                piece.condition = piece.condition._replace(shaken=piece.condition.shaken - steps)
                state = VEHICLE_STATES[piece.condition.shaken]
                game.emit(
                    Event("repaired", piece.side, piece.number, hex=piece.hex, amount=steps, text=state)
                )
            return int(steps)
        count = damage.reinforce(game, piece, figures, piece.full)
        whole = self.profiles.of(piece, self._starting_figures(piece))
        if count and piece.figures == whole.slots:
            self.profiles.refit(piece, whole.figures)
        return count

    def fortify(self, game: Game, piece: Piece, obstacle: str) -> None:
        if specials.can_dig(game, piece.hex, obstacle):
            game.lay(piece.hex, TileLayer("obstacles", obstacle))
            if not piece.condition.profile.vehicle and not piece.condition.fortification:
                self._occupy(game, piece)

    def troops(self, piece: Piece) -> Troops:
        profile, shaken, carrier, fortification = piece.condition
        squad = replace(
            piece.troops.squad,
            figures=profile.figures,
            concealed=piece.hidden,
            aboard=carrier != NO_UNIT,
            stance=piece.stance,
            shaken=shaken,
            fortification=fortification,
        )
        return replace(piece.troops, figures=piece.figures, squad=squad)

    def tags(self, piece: Piece) -> frozenset[str]:
        tags: frozenset[str] = piece.condition.profile.tags
        return tags

    def can_act(self, game: Game, piece: Piece) -> bool:
        profile, shaken, carrier, _ = piece.condition
        if profile.abilities.equipment:
            return stacks.crew_of(game, piece) is not None
        return not shaken or carrier != NO_UNIT or stacks.can_shoot(game, piece)

    def can_watch(self, game: Game, piece: Piece) -> bool:
        return specials.can_watch(game, piece)

    def refresh(self, game: Game, piece: Piece) -> None:
        """A gun is no use without a crew, so one comes with it."""
        CombatModel.refresh(self, game, piece)
        if abilities_of(piece).equipment and not stacks.crew_of(game, piece):
            squads = [
                squad for squad in stacks.squads_in(game, piece.hex, piece.side) if not squad.condition.shaken
            ]
            if squads:
                CombatModel.refresh(self, game, max(squads, key=lambda p: abilities_of(p).crew_firepower))

    def spotting(self, piece: Piece) -> int:
        return int(piece.condition.profile.abilities.observer)

    def forget(self, game: Game, side: int, stream: Stream) -> None:
        concealment.shuffle(game, 1 - side, stream)
