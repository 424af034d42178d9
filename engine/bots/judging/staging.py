"""Playing on in a made-up game: dice that fall evenly, and time that passes with nobody acting."""

from collections.abc import Callable, Sequence

from hexwright.engine.base.chance import Stream, T
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.stand_ins import Reaction
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.language.effects.choices import Choose
from hexwright.engine.language.effects.picks import Pick
from hexwright.engine.language.effects.running import Question
from hexwright.schema.model.rules import Card

SAMPLES = 6
LONGEST = 60
"""Answers after which a trial is judged as it stands."""
_FOLLOW_UPS = frozenset({"order", "retreat", "discard-down", "play-as", "casualties", "fall-back"})
_SHUFFLER = Stream(1)
_ORDERS = [_SHUFFLER.shuffled((0, 1, 2)) for _ in range(61)]
_HIGH = [_SHUFFLER.shuffled((0, 0, 1, 1))[:3] for _ in range(61)]


class EvenDice(Stream):
    """Over six samples each die shows each face once, so that a few trials give about the average.

    Samples come in pairs that mirror each other.
    """

    __slots__ = ("drawn", "sample")

    def __init__(self, sample: int) -> None:
        self.state, self.sample, self.drawn = sample, sample, 0

    def choices(self, options: Sequence[T], count: int) -> tuple[T, ...]:
        return tuple([self.choice(options) for _ in range(count)])

    def below(self, count: int) -> int:
        turn, (pair, mirrored) = (
            (self.drawn + 7 * (self.sample // SAMPLES)) % 61,
            divmod(self.sample % SAMPLES, 2),
        )
        self.drawn += 1
        sixth = _ORDERS[turn][pair]
        sixth = SAMPLES - 1 - sixth if mirrored != _HIGH[turn][pair] else sixth
        return (2 * sixth + 1) * count // (2 * SAMPLES)


class Halt(Decision):
    """Where a staged game stops."""

    __slots__ = ()
    kind, side = "halt", 0


def is_follow_up(decision: Decision) -> bool:
    """Whether a decision is part of settling something, and not the next thing that a player does."""
    return isinstance(decision, Question | Reaction) or decision.kind in _FOLLOW_UPS


def settle(game: Game, answer: Callable[[Game, Decision], Action]) -> list[Event]:
    events = []
    for _ in range(LONGEST):
        if (decision := game.decision) is None or not is_follow_up(decision):
            break
        events += game.apply(answer(game, decision))
    return events


def rated(game: Game, decision: Decision) -> list[Action]:
    """The answers that a rule's author rates highest: all of them, if the author gave no `appeal`."""
    actions = game.legal_actions()
    if isinstance(decision, Choose):
        return [action for action in decision.best() if action in actions] or actions
    if isinstance(decision, Pick) and decision.picking.effect.appeal:
        return [action for action in decision.best(game) if action in actions] or actions
    return actions


def offhand(game: Game, decision: Decision) -> Action:
    """An answer with no thought. The only cards that it plays are those that score."""
    if isinstance(decision, Pick) and decision.picking.each == "hex":
        return decision.first(game)
    actions, cards = rated(game, decision), game.setup.rules.cards
    if isinstance(decision, Reaction):
        return next((a for a in actions if a.option in cards and scores(cards[a.option])), actions[-1])
    return actions[0]


def scores(card: Card) -> bool:
    return any(effect.score or effect.end for effect in card.do)


def staged(game: Game, *steps: Then, answer: Callable[[Game, Decision], Action] = offhand) -> list[Event]:
    """Do some steps by themselves. Whatever the command system would ask in between is passed over."""
    game.stack, events = [Halt(), *steps[::-1]], []
    for _ in range(LONGEST):
        game.events = []
        game.run()
        events += game.events
        events += settle(game, answer)
        if game.outcome() or len(game.stack) == 1:
            break
        game.stack.pop()
    return events


def idle(game: Game) -> None:
    """Let a whole round go by, from the end of the present turn, with no unit acting."""
    side = game.active
    round_over = (Then(_announce, "round-ended", -1), Then(_announce, "round-started", -1))
    turns = [
        (Then(_announce, "turn-ended", each), Then(_announce, "turn-started", 1 - each))
        for each in (side, 1 - side)
    ]
    last = int(side == game.setup.first)
    staged(
        game,
        *(step for n, (end, start) in enumerate(turns) for step in (end, *round_over * (n == last), start)),
    )


def _announce(game: Game, kind: str, side: int) -> None:
    if kind == "turn-started":
        game.turns, game.active = game.turns + 1, side
    game.round += kind == "round-started"
    game.emit(Event(kind, side, amount=game.round))
