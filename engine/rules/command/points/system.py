"""A turn under command points: a volley, one action, and the general's move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from hexwright.engine.base.chance import D6
from hexwright.engine.base.words import counted, listed
from hexwright.engine.board.grid import members
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.players import Player
from hexwright.engine.core.seams.command import CommandSystem
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.squad_roles import POINT_VERBS, Points
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.rules.command.points.events import (
    IN_EVENT,
    MISLED,
    FreeOrder,
    Mislead,
    PickEvent,
    events_of,
)
from hexwright.engine.rules.command.points.orders import (
    ADVANTAGE,
    LAST_GROUP,
    PickGroup,
    cost_captions,
    why_not_ordered,
)
from hexwright.engine.rules.command.points.pools import (
    ANY_CLASS,
    Group,
    Pool,
    advantages_of,
    general_reach,
    groups_of,
    pay,
    pool_of,
    rally_bonus_of,
    set_pool,
)
from hexwright.engine.rules.command.points.settings import PointSettings
from hexwright.engine.rules.command.points.volley import CallVolley
from hexwright.schema.base.problems import Problem, quoted, suggestion
from hexwright.schema.model.scripts import GROUP_ORDERS

MOST_EVENT_DICE = 3


class CommandPoints(CommandSystem, Points):
    title = "Command points"
    Settings = PointSettings
    settings: PointSettings
    moments = CommandSystem.moments | {"orders-given"}
    verbs = POINT_VERBS | {"draw"}

    def __init__(self, setup: Setup, settings: PointSettings) -> None:
        self.setup, self.settings, self.interrupts = setup, settings, settings.reactions

    def commander_of(self, game: Game, side: int, unit: int = -1) -> Player:
        misled = game.state.get(MISLED) == side
        return self.setup.teams[1 - side][0] if misled else super().commander_of(game, side, unit)

    def pool(self, side: int) -> int:
        """A side's points at the start."""
        settings = self.settings
        role = "attacker" if (side == self.setup.first) == (settings.attacker == "first") else "defender"
        captain = settings.captain_bonus if settings.great_captain in (role, "both") else 0
        return (settings.attacker_points if role == "attacker" else settings.defender_points) + captain

    def start(self, game: Game) -> None:
        self._appoint_generals(game, Event("set-up"))

    def listeners(self) -> Mapping[str, Listener]:
        # Again once the armies have deployed.
        return {"game-started": self._appoint_generals}

    def _appoint_generals(self, game: Game, _event: Event) -> None:
        for side in (0, 1):
            set_pool(game, side, Pool(self.pool(side), self._post(game, side)))

    def _post(self, game: Game, side: int) -> int:
        """The general's zone; or else the unit nearest the middle of the army; or else where it will arrive."""
        setup, hexes = self.setup, self.setup.grid.hexes
        open_ = game.ground.passability[ANY_CLASS].passable
        zones = [z for z in setup.scenario.zones if z.kind == "general" and z.side == setup.sides[side].id]
        entries = [column.entry for column in setup.arrivals.columns if column.side == side]
        places = (
            [place for zone in zones for place in members(setup.zones[zone.id] & open_)]
            or [piece.hex for piece in game.army[side]]
            or [place for entry in entries for place in members(entry)]
            or list(hexes)
        )
        rows, cols = (sum(hexes[place][axis] for place in places) for axis in (0, 1))
        count = len(places)
        return min(
            places, key=lambda p: 3 * (hexes[p].row * count - rows) ** 2 + (hexes[p].col * count - cols) ** 2
        )

    def turn(self, game: Game, side: int) -> None:
        game.push(CallVolley(side), Declare(side), MoveGeneral(side), Then(self._cap, side))

    def _cap(self, game: Game, side: int) -> None:
        cap = self.settings.cap
        pay(game, side, min(0, cap - pool_of(game, side).points), f"over the cap of {cap}")

    def deal(self, game: Game, side: int, count: int) -> None:
        pay(game, side, count, "event" if IN_EVENT in game.state else "a special rule")

    def points(self, game: Game, side: int) -> int:
        return pool_of(game, side).points

    def order_groups(self, game: Game, side: int, count: int, orders: Sequence[str], within: int) -> None:
        game.state[LAST_GROUP] = ()
        game.push(*[FreeOrder(side, tuple(orders), within)] * count)

    def mislead(self, game: Game, side: int, order: str) -> None:
        game.push(Mislead(side, order))

    def markers(self, game: Game) -> list[tuple[int, int, str]]:
        return [(side, pool_of(game, side).general, "General") for side in (0, 1)]

    def status(self, game: Game, side: int) -> dict[str, str]:
        pool = pool_of(game, side)
        shown = {
            "Command points": pool.points,
            f"{ADVANTAGE}s": advantages_of(game, side),
            "Rally bonus": rally_bonus_of(game, side),
        }
        return {title: str(value) for title, value in shown.items() if value or title == "Command points"}

    def problems(self) -> Iterator[Problem]:
        for action in sorted(self.settings.gains.keys() - PointSettings.gains.keys()):
            message = f"There is no action called {quoted(action)}. {suggestion(action, PointSettings.gains)}"
            yield Problem("error", "unknown-name", message, ("rules", "command", "with", "gains", action))
        for number, zone in enumerate(self.setup.scenario.zones):
            if zone.kind == "general" and not zone.side:
                message = f"The zone {quoted(zone.title)} is for a general. Say which side's."
                yield Problem(
                    "warning", "whose-general", message, ("zones", number), next(iter(zone.hexes), None)
                )

    def sentences(self) -> list[str]:
        settings = self.settings
        gains = listed(f"{action} {settings.gain(action)}" for action in PointSettings.gains)
        faces = groupby(events_of(self.setup).values(), lambda event: event.face)
        reply = ", and then the enemy's does" * settings.return_volley
        return [
            *(
                f"{s.title}: starts with {counted(self.pool(n), 'command point')}."
                for n, s in enumerate(self.setup.sides)
            ),
            *[f"A turn may open with a volley: infantry next to an enemy fires{reply}."] * settings.volleys,
            f"A side then takes one action that it can pay for, and gains points by it: {gains}.",
            f"A group is touching units{' of one class' * settings.one_class}. It costs 1 point for each "
            f"{settings.widths_per_point / settings.hex_widths:g} hexes from the general, rounded up, "
            "and at least 1.",
            *["A group that enemies or impassable ground cut off from the general cannot be ordered."]
            * settings.command_path,
            "Charge: move and battle. March: move only. Bombard: artillery fires without moving.",
            f"Rally: each unit not next to an enemy rolls a d6 for each lost figure, "
            f"and regains one on {settings.rally_needs}+.",
            f"Event: pay 1 to {MOST_EVENT_DICE} points, roll as many d6 and apply one.",
            *(f"Event {face}: {'; or: '.join(event.name for event in events)}." for face, events in faces),
            f"A {ADVANTAGE} gives {counted(settings.advantage_dice, 'die')} more in a volley, a bombardment or an "
            "infantry charge, and twice that to charging cavalry or armor.",
            f"The general may then move {counted(settings.general_move, 'hex')} for 1 point. "
            f"Points above {settings.cap} are lost.",
        ]


@dataclass(slots=True)
class Declare(Decision):
    kind = "declare"
    display = Display(
        By.BUTTON,
        "Point at an action to see the units that can take it. The map shows what each group costs.",
    )
    side: int

    def offers(self, game: Game) -> dict[Action, list[Group]]:
        """Each order that some group can be given, with those groups."""
        pool, groups = pool_of(game, self.side), groups_of(game, self.side)
        found = {}
        for order in GROUP_ORDERS:
            for option in ("", "advantage") if advantages_of(game, self.side) else ("",):
                if able := [
                    g for g in groups if not why_not_ordered(game, g, order, pool.points, bool(option))
                ]:
                    found[Action(order, option=option)] = able
        return found

    def actions(self, game: Game) -> list[Action]:
        dice = range(1, min(MOST_EVENT_DICE, pool_of(game, self.side).points) + 1)
        return [*self.offers(game), *(Action("event", amount=count) for count in dice), Action("pass")]

    def prompt(self, game: Game) -> str:
        return f"Declare an action. You have {counted(pool_of(game, self.side).points, 'command point')}."

    def captions(self, game: Game) -> dict[int, str]:
        return cost_captions(groups_of(game, self.side))

    def label(self, game: Game, action: Action) -> str:
        if action.verb == "event":
            return f"Event, {counted(action.amount, 'die')} (pay {action.amount})"
        gain = game.command.settings.gain(action.verb)
        boost = f" with a {ADVANTAGE}" * bool(action.option)
        return f"{action.verb.capitalize()}{boost}{f' (gain {gain})' * bool(gain)}"

    def why_not(self, game: Game, action: Action) -> str:
        pool = pool_of(game, self.side)
        if action.verb == "event":
            return f"An event costs 1 to {MOST_EVENT_DICE} points, and you have {pool.points}."
        groups = sorted(groups_of(game, self.side), key=lambda group: group.cost)
        if action.verb not in GROUP_ORDERS or not groups:
            return "Declare an action first, and then pick its group."
        if action.option and not advantages_of(game, self.side):
            return f"You have no {ADVANTAGE}."
        return why_not_ordered(game, groups[0], action.verb, pool.points, bool(action.option)) or self.prompt(
            game
        )

    def carry_out(self, game: Game, action: Action) -> None:
        game.emit(Event("chose", self.side, text=action.verb.capitalize()))
        if action.verb in GROUP_ORDERS:
            game.push(PickGroup(self.side, action.verb, bool(action.option)))
            return
        pay(game, self.side, game.command.settings.gain(action.verb), action.verb)
        if action.verb == "event":
            pay(game, self.side, -action.amount, "event")
            faces = game.roll(action.amount, D6)
            game.emit(Event("rolled", self.side, words=faces, text="an event"))
            game.push(PickEvent(self.side, faces, events_of(game.setup)))


@dataclass(slots=True)
class MoveGeneral(Decision):
    kind = "general"
    side: int

    def waits(self, game: Game) -> bool:
        return pool_of(game, self.side).points > 0 and len(self.actions(game)) > 1

    def actions(self, game: Game) -> list[Action]:
        reach = general_reach(game, self.side, game.command.settings.general_move)
        here = 1 << pool_of(game, self.side).general
        return [*(Action("general", hex=place) for place in members(reach & ~here)), DONE]

    def prompt(self, game: Game) -> str:
        return f"You may move the general up to {counted(game.command.settings.general_move, 'hex')}, for 1 point."

    def label(self, game: Game, action: Action) -> str:
        return "End the turn" if action == DONE else f"General to {game.grid.label(action.hex)}"

    def why_not(self, game: Game, action: Action) -> str:
        steps = counted(game.command.settings.general_move, "hex")
        return f"The general moves up to {steps}, round enemies and impassable ground."

    def carry_out(self, game: Game, action: Action) -> None:
        if action != DONE:
            set_pool(game, self.side, pool_of(game, self.side)._replace(general=action.hex))
            pay(game, self.side, -1, f"the general moves to {game.grid.label(action.hex)}")
