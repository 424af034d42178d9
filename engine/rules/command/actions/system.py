"""A round: sides take a few actions in turn until every unit has acted, and then take stock."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from hexwright.engine.base.chance import Stream
from hexwright.engine.base.words import counted, listed
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.seams.command import CommandSystem, FaceUp
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.squad_roles import ACTION_MOMENTS, ACTION_VERBS, Points
from hexwright.engine.core.steps import Decision, Then, remembered
from hexwright.engine.rules.command.actions import phases, resources, strategy
from hexwright.engine.rules.command.actions.resources import (
    INITIATIVE,
    LEFT,
    PHASE,
    RESOURCES,
    Resources,
    resources_of,
)
from hexwright.engine.rules.victory.control import Posts
from hexwright.engine.text.describe_squads import describe_operation, describe_strategy
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import Record, entry
from hexwright.schema.model.scenario import Troops

_OUT = "actions.out"
"""The sides that are out of this round's action phase."""

_LINES = {
    "turn-started": "Round {amount}: {side}",
    "ordered": "",
    "phase": "Round {amount}: the {text} phase.",
    "tired": "{unit} at {hex} {be} fatigued, as a pass.",
    "stood-easy": "{side} take{s} no more actions this round.",
    "turned-up": "{side} draw{s} {text}.",
    "played": "{side} play{s} {text} for {amount} CP.",
    "income": "{side} gain{s} {amount} CP.",
    "forfeit": "{side} lose{s} {amount} CP.",
    "bid": "{side} bid{s} {amount} CP for the initiative.",
    "initiative": "{side} will act first, with pools of {text}.",
    "hero-lost": "{text}.",
}


@dataclass(frozen=True, kw_only=True)
class ActionSettings(Record):
    actions: int = entry(3, "Actions in a turn, unless a side has its own number.", low=1, high=99)


class ActionsPerTurn(CommandSystem, Points):
    title = "Actions per turn"
    Settings: ClassVar[type[Record]] = ActionSettings
    settings: ActionSettings
    status_phase = True
    round_name = "round"
    moments = CommandSystem.moments | ACTION_MOMENTS | {"card-played"}
    verbs = ACTION_VERBS | {"draw"}

    @cached_property
    def posts(self) -> Posts:
        return Posts(self.setup)

    def _actions(self, side: int) -> int:
        return self.setup.sides[side].hq.actions or self.settings.actions

    def _order(self, game: Game) -> tuple[int, int]:
        return game.state[INITIATIVE], 1 - game.state[INITIATIVE]

    def start(self, game: Game) -> None:
        game.state.update({INITIATIVE: self.setup.first, PHASE: "set-up", LEFT: 0, _OUT: frozenset()})
        for number, side in enumerate(self.setup.sides):
            piles = game.shuffler.shuffled(resources.cards_of(self.setup, number))
            game.state[RESOURCES[number]] = Resources(side.hq.points, piles=piles)

    def listeners(self) -> Mapping[str, Listener]:
        losses = ("eliminated", "exited", "lost") * any(token.deck for token in self.setup.scenario.tokens)
        return {
            "game-started": lambda game, _: game.push(
                *(Then(self._deal, side) for side in self._order(game))
            ),
            "round-ended": self._round_ended,
            **dict.fromkeys(losses, lambda game, event: resources.lose_dead_heroes(game, event.side)),
        }

    def _deal(self, game: Game, side: int) -> None:
        resources.lose_dead_heroes(game, side)
        for hero in resources.heroes_of(self.setup, side):
            for _ in range(hero.cards):
                resources.draw(game, side, hero.deck)
        game.push(phases.Draw(side, self.setup.sides[side].cards, opening=True))

    def _enter(self, game: Game, phase: str) -> None:
        game.state[PHASE] = phase
        game.emit(Event("phase", amount=game.round, text=phase))

    def round(self, game: Game) -> Iterable[int]:
        """Only the first turn is known in advance. Each turn's end brings on the next."""
        game.state[_OUT] = frozenset()
        self._enter(game, "action")
        first, second = self._order(game)
        side = first if _can_act(game, first) or not _can_act(game, second) else second
        # It waits under the turn, so that whatever the turn's end sets off is settled before the next starts.
        game.push(Then(self._pass_on, side))
        return (side,)

    def turn(self, game: Game, side: int) -> None:
        game.state[LEFT] = self._actions(side)
        game.push(TakeAction(side))

    def _pass_on(self, game: Game, last: int) -> None:
        game.state[LEFT] = 0
        for side in (1 - last, last):
            if _can_act(game, side):
                game.push(Then(self._pass_on, side))
                game.add_turn(side)
                return
            game.state[_OUT] |= {side}
        self._enter(game, "command")
        self.posts.capture(game)
        if game.round < (game.victory.last_round() or game.round + 1):
            game.push(Then(self._command_phase))

    def _command_phase(self, game: Game) -> None:
        order = self._order(game)
        for side in order:
            if points := sum(post.medal.control.points for post in self.posts.held(game, side)):
                self.deal(game, side, points)
        game.push(*map(phases.Spend, order), Then(phases.settle_initiative), Then(self._status_phase))

    def _status_phase(self, game: Game) -> None:
        self._enter(game, "status")
        game.push(*map(phases.Draw, self._order(game)))

    def _round_ended(self, game: Game, _event: Event) -> None:
        for side in (0, 1):
            resources.update(game, side, free_used=())
            for piece in game.army[side]:
                if piece.stance == "fatigued":
                    piece.stance = "fresh"
        steps = (self.setup.arrivals.bring_on, phases.deliver)
        game.push(*(Then(step, side) for side in self._order(game) for step in steps))

    def deal(self, game: Game, side: int, count: int) -> None:
        before = resources_of(game, side).points
        resources.gain(game, side, count)
        if change := resources_of(game, side).points - before:
            game.emit(Event("income" if change > 0 else "forfeit", side, amount=abs(change)))

    def points(self, game: Game, side: int) -> int:
        return resources_of(game, side).points if RESOURCES[side] in game.state else 0

    def reinforce(self, game: Game, side: int, units: Sequence[Troops]) -> None:
        numbers = tuple(piece.number for piece in game.recruit(side, units))
        resources.update(game, side, ordered=resources_of(game, side).ordered + numbers)

    def keep_card(self, game: Game, side: int, card: str, deck: str) -> None:
        kept = resources.Held(card, deck, paid=True, tried=game.round)
        resources.update(game, side, hand=(*resources_of(game, side).hand, kept))

    def face_up(self, game: Game, side: int) -> list[FaceUp]:
        rules, found = self.setup.rules, []
        for held in resources_of(game, side).hand:
            card = rules.strategy[held.card]
            text, cost = describe_strategy(rules, card), 0 if held.paid else card.cost
            found.append(FaceUp(held.card, card.name, text, cost, rules.decks[held.deck].name))
        for use in self.setup.sides[side].hq.operations:
            operation = rules.operations[use.card]
            found.append(
                FaceUp(use.card, operation.name, describe_operation(self.setup.scenario, rules, use))
            )
        return found

    def forget(self, game: Game, side: int, stream: Stream) -> None:
        for each in (0, 1):
            resources.update(game, each, piles=stream.shuffled(sorted(resources_of(game, each).piles)))

    def status(self, game: Game, side: int) -> dict[str, str]:
        own, phase = resources_of(game, side), game.state[PHASE]
        left = game.state[LEFT] if side == game.active else 0
        holds = ", acts first" * (game.state[INITIATIVE] == side)
        return {
            "Phase": phase.capitalize(),
            "Actions left": f"{left} of {self._actions(side)}",
            "Fresh units": str(sum(piece.stance == "fresh" for piece in game.army[side])),
            "Command points": str(own.points),
            "Initiative pool": f"{own.pool}{holds}",
        }

    def wording(self, event: Event) -> str | None:
        return _LINES.get(event.kind)

    def problems(self) -> Iterator[Problem]:
        rules = self.setup.rules
        for name, deck in rules.decks.items():
            if not (deck.cards or rules.cards_of(name)):
                yield Problem(
                    "warning", "empty-deck", f"The {deck.name} deck has no cards.", ("rules", "decks", name)
                )
        for name, card in rules.strategy.items():
            if card.effect == "reinforce" and not (card.brings or card.do):
                yield Problem(
                    "warning", "empty-card", f"{card.name} brings no units.", ("rules", "strategy", name)
                )
        for number, side in enumerate(self.setup.scenario.sides[:2]):
            own = sum(held.deck in side.hq.decks for held in resources.cards_of(self.setup, number))
            if 0 < own < side.cards:
                message = (
                    f"{side.title}: {counted(side.cards, 'card')} to start with, and its decks have {own}."
                )
                yield Problem("warning", "hand-too-large", message, ("sides", number, "cards"))
            for index, use in enumerate(side.hq.operations):
                if use.card in rules.operations and rules.operations[use.card].refills and not use.zone:
                    message = f"{rules.operations[use.card].name} works in a zone. Say which."
                    yield Problem(
                        "error", "no-zone", message, ("sides", number, "headquarters", "operations", index)
                    )

    def sentences(self) -> list[str]:
        rules, sides = self.setup.rules, self.setup.sides
        counts = [f"{side.title} {self._actions(number)}" for number, side in enumerate(sides)]
        found = [
            f"In the action phase the sides take turns, the one with the initiative first. Actions in a turn: "
            f"{listed(counts)}. An action uses one fresh unit, or plays a strategy card.",
            "Once no unit is fresh, the command phase follows: objectives are captured and give command points, "
            "which buy reinforcements or go into a pool. The larger pool has the initiative; on a tie it changes "
            "hands. Points and pools carry over.",
            "In the status phase each side draws a strategy card, units become fresh, and reinforcements arrive.",
        ]
        for number, side in enumerate(sides):
            for hero in resources.heroes_of(self.setup, number):
                name = rules.name_of("badges", hero.badge)
                found.append(
                    f"{name} brings the {rules.decks[hero.deck].name} deck: {counted(hero.cards, 'card')} at the "
                    f"start, {counted(hero.free_plays, 'free play')} a round, and all lost with him."
                )
            found += [
                f"{side.title}, {rules.operations[use.card].name}: "
                + describe_operation(self.setup.scenario, rules, use)
                for use in side.hq.operations
                if use.card in rules.operations
            ]
        return found


def _can_act(game: Game, side: int) -> bool:
    if side in game.state[_OUT]:
        return False
    for piece in game.army[side]:
        if piece.stance == "fresh":
            return True
    return strategy.can_play_any(game, side)


@dataclass(slots=True)
class TakeAction(Decision):
    kind = "action"
    display = Display(
        By.UNIT | By.CARD, "Click a glowing unit. Grey ones have acted; an orange sight means op-fire mode."
    )
    side: int

    def waits(self, game: Game) -> bool:
        return game.state[LEFT] > 0 and _can_act(game, self.side)

    @remembered
    def _plays(self, game: Game, card: str) -> dict[Action, strategy.Play]:
        return strategy.plays(game, self.side, card)

    def actions(self, game: Game) -> list[Action]:
        fresh = [piece.number for piece in game.army[self.side] if piece.stance == "fresh"]
        return [
            *(Action("activate", unit) for unit in fresh),
            *(Action("fatigue", unit) for unit in fresh),
            *strategy.plays(game, self.side),
            DONE,
        ]

    def allows(self, game: Game, action: Action) -> bool:
        if action.verb == "play":
            return bool(action.option) and action in self._plays(game, action.option)
        if action.verb not in ("activate", "fatigue") or action.unit < 0:
            return action == DONE
        piece = game.pieces[action.unit]
        is_ready = piece.stance == "fresh" and piece.side == self.side and piece.hex != OFF
        return is_ready and action == (action.verb, action.unit, OFF, -1, "", 0)

    def prompt(self, game: Game) -> str:
        card = " or play a card" * bool(strategy.plays(game, self.side))
        return f"Pick a fresh unit{card}."

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "No more actions this round"
        if action.verb != "play":
            return (
                f"{'Act with' if action.verb == 'activate' else 'Pass with'} {game.pieces[action.unit].name}"
            )
        cost = self._plays(game, action.option)[action].cost
        price = "the hero's free play" if action.amount == strategy.FREE else f"{cost} CP"
        spotter = game.pieces[action.unit] if action.unit >= 0 else None
        spotted = f", spotted by {spotter.name} at {game.grid.label(spotter.hex)}" if spotter else ""
        return f"{game.setup.rules.strategy[action.option].name} ({price}){spotted}"

    def why_not(self, game: Game, action: Action) -> str:
        if action.verb == "play":
            held = next(
                (held for held in resources_of(game, self.side).hand if held.card == action.option), None
            )
            if held is None:
                return "You do not have that card."
            return (
                strategy.unplayable(game, self.side, held) or "You do not have the command points for that."
            )
        piece = game.pieces[action.unit] if action.unit >= 0 else None
        if piece and piece not in game.army[self.side]:
            return "You can act only with your own units on the map."
        if piece and piece.stance != "fresh":
            state = "fatigued" if piece.stance == "fatigued" else "in op-fire mode"
            return f"Only a fresh unit can act, and {piece.name} is {state}."
        return "Pick the unit that acts first."

    def carry_out(self, game: Game, action: Action) -> None:
        if action == DONE:
            game.state[_OUT] |= {self.side}
            for piece in game.army[self.side]:
                if piece.stance == "fresh":
                    piece.stance = "fatigued"
            game.emit(Event("stood-easy", self.side))
            return
        game.push(_COUNT_ACTION, self)
        if action.verb == "play":
            held, cost = self._plays(game, action.option)[action]
            strategy.play(
                game, self.side, held, cost, spotter=action.unit, free=action.amount == strategy.FREE
            )
        elif action.verb == "activate":
            strategy.activate(game, game.pieces[action.unit])
        else:
            game.pieces[action.unit].stance = "fatigued"
            game.emit(Event("tired", self.side, action.unit, hex=game.pieces[action.unit].hex))

    def is_offered(self, action: Action) -> bool:
        """To pass with a unit, pick it and do nothing. That leaves one meaning for a click."""
        return action.verb != "fatigue"

    def default_action(self, game: Game) -> None:
        return None


def _count_action(game: Game) -> None:
    game.state[LEFT] -= 1


_COUNT_ACTION = Then(_count_action)
