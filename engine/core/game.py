"""The kernel: rounds, turns, and the loop that runs steps until somebody must choose."""

from collections.abc import Callable, Iterable
from typing import Any

from hexwright.engine.core import players, referee
from hexwright.engine.core.actions import Action, BrokenRule, Event, Outcome, Refused, new_event
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.state import GameState
from hexwright.engine.core.steps import Decision, Step, Then
from hexwright.engine.core.view import View

TURN_LIMIT = 1000
"""Turns, of both sides together, after which a game is stopped as unfinished."""
SWAPPED = "sides.swapped"


class Game(GameState):
    """One game. The same seed and actions give the same game on every machine."""

    __slots__ = ("_outcome", "before_round", "decision", "seed")

    def __init__(self, setup: Setup, seed: int = 0, *, started: bool = True) -> None:
        """Start a game; `events` then holds what set-up led to. With `started` false, units are only placed."""
        super().__init__(setup, seed)
        self.seed = seed
        self.before_round: Callable[[Game], None] | None = None
        """Called between rounds. No step is waiting then, so the position is the whole game, and can be saved."""
        self.decision: Decision | None = None
        """The choice that the game is waiting for, which is on top of the stack. None once it is over."""
        self._outcome: Outcome | None = None
        if started:
            self.push(Then(_begin_play), Then(_begin_round))
            self.setup.arrivals.start(self)
            for part in self.setup.parts:
                part.start(self)
            self._run()

    def resume(self) -> None:
        """Play on to the next choice from a position that was saved between rounds."""
        self.stack = [Then(_begin_round)]
        self._run()

    def run(self, *steps: Step) -> None:
        """Do some steps of the caller's own, and play on to the next choice."""
        self.push(*steps)
        self._run()

    @property
    def to_act(self) -> str | None:
        """The id of the player who must choose. A side's only player has the side's id."""
        decision = self.decision
        return decision.answerers(self)[0].id if decision else None

    def legal_actions(self) -> list[Action]:
        decision = self.decision
        if decision is None:
            return []
        actions = decision.actions(self)
        return players.own_actions(self, decision, actions) if self.setup.keeps_to_seats else actions

    def refusal(self, action: Action) -> str:
        """The rule that forbids an action, or nothing if it is legal."""
        decision = self.decision
        if decision is None:
            return "The game is over."
        (verb, unit, place, target, _, _), units = action, len(self.pieces)
        if verb in referee.VERBS:
            return referee.refusal(self, action)
        if not (-1 <= unit < units and -1 <= target < units):
            return "There is no such unit."
        if place != -1 and place not in self.grid.hexes:
            return "That hex is off the map."
        if not decision.allows(self, action):
            return decision.why_not(self, action)
        if self.setup.keeps_to_seats and not players.own_actions(self, decision, [action]):
            return "That unit is in a team-mate's section."
        return ""

    def apply(self, action: Action) -> list[Event]:
        """Take an action and play on to the next choice. Raises `Refused` if it is not legal.

        A designer's rule that cannot go on ends the game, and raises `BrokenRule`.
        """
        if why := self.refusal(action):
            raise Refused(why)
        self.events = []
        try:
            if action.verb in referee.VERBS:
                referee.carry_out(self, action)
            elif not (self.setup.has_teams and players.pass_on(self, action)):
                decision: Any = self.stack.pop()
                decision.carry_out(self, action)
            self._run()
        except BrokenRule as error:
            self.end(Outcome(None, str(error), finished=False))
            raise
        return self.events

    def outcome(self) -> Outcome | None:
        """How the game ended. None while it goes on."""
        return self._outcome

    @property
    def rounds_played(self) -> int:
        """The same as `round`, but for a game that ends as a round past its last would begin."""
        last = self.victory.last_round()
        return min(self.round, last) if last and not self.command.is_hosted(self) else self.round

    def view(self, player: str) -> View:
        """The game as one player may know it. It follows the game as that goes on."""
        return View(self, self.setup.players[player])

    def add_turn(self, side: int) -> None:
        """Give a side one more turn in this round, next."""
        self.push(Then(_begin_turn, side))

    def queue_turn(self, side: int) -> None:
        """The same, once the present turn is over."""
        ends = [n for n, step in enumerate(self.stack) if type(step) is Then and step.function is _end_turn]
        self.stack.insert(ends[-1] if ends else len(self.stack), Then(_begin_turn, side))

    def exits_for(self, piece: Piece) -> int:
        """The mask of the hexes from which a unit may leave the board."""
        exits, modifiers = self.setup.exits[piece.side], self.setup.modifiers
        is_asked = exits and modifiers.of["may-exit"]
        return exits * modifiers.apply(self, "may-exit", 1, piece, piece.hex) if is_asked else exits

    def first_side_of(self, side: int) -> int:
        """The side that a side's player sat down with. It differs once a rule has swapped them."""
        return side ^ bool(self.state.get(SWAPPED))

    def end(self, outcome: Outcome) -> None:
        if self._outcome is None:
            self._outcome, self.decision = outcome, None
            self.events.append(
                Event("ended", self.setup.side_numbers.get(outcome.winner or "", -1), text=outcome.reason)
            )

    def _run(self) -> None:
        stack: list[Any] = self.stack
        self.waiting = self.decision = None
        while self._outcome is None:
            if self._unheard:
                self.tell_listeners()
            elif type(step := stack.pop()) is Then:
                # Most steps are, and this is twice as quick as their `run`.
                function, arguments = step.function, step.arguments
                if len(arguments) == 1:
                    function(self, arguments[0])
                else:
                    function(self, *arguments)
            else:
                stack.append(step)
                self.waiting, self.worked_out = step, {}
                if step.waits(self):
                    self.decision = step
                    return
                self.waiting = None
                stack.pop().run(self)

    def after(self, height: int, function: Callable[..., None], *arguments: Any) -> None:
        """Call `function(game, *arguments)` once the steps above `height` are done: at once, if there are none."""
        if len(self.stack) > height:
            self.stack.insert(height, Then(function, *arguments))
        elif self._outcome is None:
            function(self, *arguments)

    def in_turn(self, listeners: Iterable[Listener], event: Event, height: int) -> None:
        """Call listeners so that the steps which an earlier one pushed, above `height`, are done first."""
        stack = self.stack
        for listener in listeners:
            before = len(stack)
            listener(self, event)
            if len(stack) > before > height:
                stack[height:] = stack[before:] + stack[height:before]
            if self._outcome:
                return

    def tell_listeners(self) -> None:
        """Have the events so far heard. That is done after each step, so few need call it."""
        height, listeners = len(self.stack), self.setup.listeners
        # Listeners may add to the list as it is read.
        for event in self._unheard:
            self.in_turn(listeners[event.kind], event, height)
            if self._outcome:
                break
        self._unheard = []
        if outcome := self.victory.outcome(self) or self.wiped_out():
            self.end(outcome)

    def wiped_out(self) -> Outcome | None:
        """The outcome if a side has no units left or to come."""
        if self.army[0] and self.army[1]:
            return None
        gone = [
            not (self.army[side] or self.command.recruits(side) or self.setup.arrivals.any_due(self, side))
            for side in (0, 1)
        ]
        if all(gone):
            return Outcome(None, "Neither side has a unit left.")
        if any(gone):
            loser, winner = self.setup.sides if gone[0] else reversed(self.setup.sides)
            return Outcome(winner.id, f"{loser.title}: no units left.")
        return None


def _begin_play(game: Game) -> None:
    game.emit(Event("game-started"))


def _begin_round(game: Game) -> None:
    if game.before_round and not game.stack:
        game.before_round(game)
    game.round += 1
    game.emit(new_event("round-started", amount=game.round))
    game.push(Then(_take_turns), Then(_end_round), Then(_begin_round))


def _take_turns(game: Game) -> None:
    game.push(*[Then(_begin_turn, side) for side in game.command.round(game)])


def _end_round(game: Game) -> None:
    game.emit(new_event("round-ended", amount=game.round))


def _begin_turn(game: Game, side: int) -> None:
    if game.turns >= TURN_LIMIT and not game.command.is_hosted(game):
        game.end(Outcome(None, f"Stopped after {TURN_LIMIT} turns with no winner.", finished=False))
        return
    game.turns += 1
    game.active = side
    game.emit(new_event("turn-started", side, amount=game.round))
    game.push(Then(game.command.turn, side), Then(_end_turn, side))


def _end_turn(game: Game, side: int) -> None:
    game.emit(new_event("turn-ended", side))
