"""A closer reading of a position than the greedy bot's: a turn's moves and attacks as a whole, and the reply."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import NamedTuple, Self

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import members
from hexwright.engine.bots.greedy.evaluator import Attack, Estimates, Evaluator
from hexwright.engine.bots.greedy.weights import GOAL
from hexwright.engine.bots.search.duels import NO_SHOT, Duels, Shot
from hexwright.engine.bots.search.threats import Exposure, Threats, massed
from hexwright.engine.core.ordering import NameUnits
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.view import View

LATER = 0.16
"""The share of the enemy's best shot at a unit that is feared even while it has better targets."""
NEXT_TURN = 0.08
"""The share of a unit's best attack in its next turn that a hex is worth."""
COVER = 0.045
"""Each die of cover, whoever is near."""
STEADY = 0.025
"""Each flag that a unit in reach of the enemy could ignore."""
KEPT = 6
"""How many of a unit's best moves are tried together with the others'."""


class Option(NamedTuple):
    """A move, and the attack after it."""

    unit: int
    hex: int
    gain: float
    """What the hex is worth, beyond the one that the unit is on."""
    shot: Shot
    exposure: Exposure


class Planner(Evaluator):
    fear = 0.68
    """How much the enemy's reply counts."""
    boldness = 0.65

    def __init__(self, view: View, stream: Stream, earlier: Self | None = None) -> None:
        super().__init__(view, stream, earlier)
        self._duels = Duels(self.rules, lambda piece, place: self.weight(piece, self._prized >> place & 1))
        self._known_options: dict[tuple[int, int, Orders], list[Option]] = {}
        self._plan: dict[int, Option] = {}
        self.expected: float | None = None
        """What the last plan should gain."""

    @cached_property
    def _threats(self) -> Threats:
        return Threats(self.rules, self._duels)

    def share(self, other: "Planner") -> None:
        """Take over what another has worked out for the same position, in a copy of the game."""
        if other.enemy == self.enemy:
            self._duels, self._threats = other._duels, other._threats

    def attack_worth(self, piece: Piece, origin: int, target: Piece, dice: int) -> float:
        return self._duels.shot(
            piece, origin, target, target.hex, self.grid.distance[origin][target.hex], dice
        ).worth

    def _shots(self, piece: Piece, place: int, orders: Orders) -> list[Shot]:
        if not orders.battles:
            return []
        distance = self.grid.distance[place]
        shots = (
            self._duels.shot(piece, place, target, target.hex, distance[target.hex], dice)
            for target, dice in self.view.targets(piece, place, orders)
        )
        return sorted(
            (s._replace(worth=s.worth * orders.battles) for s in shots if s.worth > 0), reverse=True
        )

    def _judge(self, units: Iterable[int]) -> Callable[[list[Option]], float]:
        """Gives what the turn is worth with an option for each of some units. The rest stay where they are."""
        threats, fear = self._threats, self.fear * self.wariness
        others = threats.worst(threats.exposure(p, p.hex) for p in self.view.friends if p.number not in units)

        def judge(options: list[Option]) -> float:
            total = 0.0
            rolled: dict[int, int] = {}
            stopped: dict[int, float] = {}
            for _, _, gain, shot, _ in options:
                earlier = rolled.get(shot.unit, 0)
                total += gain + (massed(shot, earlier) if earlier else shot.worth)
                if shot.dice:
                    rolled[shot.unit] = earlier + shot.dice
                    stopped[shot.unit] = shot.outlook.stopped[earlier + shot.dice]
            shots = threats.worst([others, *[option.exposure for option in options]])
            return total - fear * threats.reply(shots, stopped)

        return judge

    def allow_for_fire(self, piece: Piece, places: int, values: dict[int, float]) -> None:
        """Only for later turns. The reply to this one depends on where the other units go."""
        tiles, threats, within = self.view.ground.tiles, self._threats, self.grid.within[1]
        bounds = self._attack_bounds(piece.kind, 0)
        against = (self.side, next((enemy.kind for enemy in self.view.enemies), piece.kind).unit_class, 0)
        for place in members(places):
            attack = next((worth for worth, origins in bounds if origins & within[place]), 0)
            values[place] += NEXT_TURN * attack + COVER * tiles[place].cover[against].amount
            if worst := max(threats.exposure(piece, place), default=NO_SHOT).worth:
                values[place] += (
                    STEADY * self._duels.footing(piece, place).ignores - LATER * self.wariness * worst
                )

    def standing(self, piece: Piece, places: int) -> dict[int, float]:
        """For a unit that moves by itself, as in taking ground."""
        values, judge = super().standing(piece, places), self._judge([piece.number])
        return {place: value + judge([self._idle(piece, place)]) for place, value in values.items()}

    def _options_among(
        self, piece: Piece, orders: Orders, battle: int, values: dict[int, float]
    ) -> list[Option]:
        firing = (battle | 1 << piece.hex) & (self.near[3] if len(piece.kind.dice) <= 3 else self.grid.all)
        return [
            Option(piece.number, place, value - values[piece.hex], shot, self._threats.exposure(piece, place))
            for place, value in values.items()
            for shot in (firing >> place & 1 and self._shots(piece, place, orders)[:2]) or [NO_SHOT]
        ]

    def _options(self, piece: Piece, orders: Orders, *, moves: bool = True) -> list[Option]:
        """Its best few, if no other unit acted. Some are kept for their attack alone, which others may back."""
        if not moves:
            return self._options_among(piece, orders, 0, {piece.hex: 0})
        key = (piece.number, piece.hex, orders._replace(source=""))
        if key not in self._known_options:
            reach = self.view.reach(piece, orders)
            values = super().standing(piece, reach.hexes | 1 << piece.hex)
            options, judge = (
                self._options_among(piece, orders, reach.battle, values),
                self._judge([piece.number]),
            )
            if self.exits & self.view.exits_for(piece) & self.aims.mask_for(piece) & reach.with_a_step_left:
                options.append(Option(piece.number, -1, GOAL, NO_SHOT, self._threats.nothing))
            options.sort(key=lambda option: judge([option]), reverse=True)
            boldest = sorted(options[KEPT:], key=lambda option: option.gain + option.shot.worth, reverse=True)
            staying = [option for option in options[KEPT:] if option.hex == piece.hex][:1]
            self._known_options[key] = options[:KEPT] + boldest[: KEPT // 2] + staying
        return self._known_options[key]

    def _idle(self, piece: Piece, place: int) -> Option:
        return Option(piece.number, place, 0, NO_SHOT, self._threats.exposure(piece, place))

    def _estimate(self, pieces: list[Piece], orders: Orders, found: Estimates) -> None:
        super()._estimate([piece for piece in pieces if piece.kind.joins], orders, found)
        for piece in (piece for piece in pieces if not piece.kind.joins):
            judge = self._judge([piece.number])
            found[piece] = judge(self._options(piece, orders)[:1]) - judge([self._idle(piece, piece.hex)])

    def _ordered(self) -> dict[int, list[Option]]:
        """What each unit that has orders could still do."""
        return {
            piece.number: self._options(piece, piece.orders, moves=piece.may_move)
            for piece in self.view.friends
            if piece.orders and (piece.may_move or piece.battles) and not piece.kind.joins
        }

    def _draw_up(self, options: dict[int, list[Option]], may_act: Callable[[Iterable[int]], bool]) -> None:
        """Add the best option while orders last, then look for a better one in place of each."""
        judge, pieces = self._judge(options), self.view.pieces
        idle = {unit: self._idle(pieces[unit], pieces[unit].hex) for unit in options}

        def worth(plan: dict[int, Option]) -> float:
            return judge([*(idle | plan).values()])

        def grown(plan: dict[int, Option]) -> dict[int, Option] | None:
            taken = {option.hex for option in plan.values()} - {-1}
            plans = (
                plan | {unit: option}
                for unit in options
                if unit not in plan and may_act([*plan, unit])
                for option in options[unit]
                if option.hex not in taken
            )
            return max(plans, key=worth, default=None)

        def improved(plan: dict[int, Option]) -> dict[int, Option]:
            while larger := grown(plan):
                plan = larger
            for unit in list(plan):
                plan = grown({other: option for other, option in plan.items() if other != unit}) or plan
            return plan

        # The first to go in draws all the fire, so an attack in force is never reached one unit at a time.
        charge: dict[int, Option] = {}
        every = (option for each in options.values() for option in each if option.shot.dice)
        for option in sorted(every, key=lambda option: option.gain + option.shot.worth, reverse=True):
            is_free = option.unit not in charge and all(option.hex != o.hex for o in charge.values())
            if is_free and may_act([*charge, option.unit]):
                charge[option.unit] = option
        self._plan = max(map(improved, [{}, charge] if len(charge) > 1 else [{}]), key=worth)
        self.expected = worth(self._plan) - worth({})

    def next_to_order(self, decision: NameUnits, units: list[Piece]) -> Piece:
        planned = [piece for piece in units if piece.number in self._plan]
        if not (decision.named and planned):
            ordered = self._ordered()
            options = {p.number: self._options(p, decision.orders) for p in units if not p.kind.joins}

            def may_act(acting: Iterable[int]) -> bool:
                return decision.can_name(sum(1 << unit for unit in acting if unit not in ordered))

            self._draw_up(ordered | options, may_act)
            planned = [piece for piece in units if piece.number in self._plan]
        stranded = [piece for piece in units if piece.kind.joins and self.order_value(piece, decision.orders)]
        return (stranded or planned or units)[0]

    def _best_of(self, piece: Piece, orders: Orders, battle: int, values: dict[int, float]) -> int:
        if piece.kind.joins:
            return super()._best_of(piece, orders, battle, values)
        ordered = self._ordered()
        if any(self._plan.get(unit) not in options for unit, options in ordered.items()):
            fits = {
                unit: [o for o in options if (o.hex, o.shot.unit) == (was.hex, was.shot.unit)] or options
                for unit, options in ordered.items()
                if (was := self._plan.get(unit))
            }
            self._draw_up(ordered | fits, lambda _: True)
        others = [option for unit, option in self._plan.items() if unit != piece.number and unit in ordered]
        judge, taken = self._judge([piece.number, *(o.unit for o in others)]), {o.hex for o in others}
        options = [o for o in self._options_among(piece, orders, battle, values) if o.hex not in taken]
        best = max(options, key=lambda o: judge([*others, o]) + 1e-9 * (o.hex == piece.hex), default=None)
        if best is None:
            return piece.hex
        self._plan[piece.number] = best
        return best.hex

    def first_attack(self, attacks: list[Attack]) -> Attack:
        """Share the targets out, and begin with a distant unit, or else with one that has least choice."""
        pieces, could = self.view.pieces, {(unit, target) for _, _, unit, target in attacks}
        options = {
            unit: [
                self._idle(pieces[unit], pieces[unit].hex)._replace(shot=shot)
                for shot in self._shots(pieces[unit], pieces[unit].hex, pieces[unit].orders or PLAIN_ORDERS)
                if (unit, shot.unit) in could
            ]
            for unit in sorted({unit for unit, _ in could})
        }
        if len(attacks) == 1 or not all(options.values()):
            return max(attacks)
        self._draw_up(options, lambda _: True)
        chosen = [attack for attack in attacks if self._plan[attack[2]].shot.unit == attack[3]]
        return max(chosen, key=lambda attack: (attack[0], -len(options[attack[2]]), attack[1]))


class Wary(Planner):
    fear, boldness = 1.2, 0.25


class Bold(Planner):
    fear, boldness = 0.25, 1.0
