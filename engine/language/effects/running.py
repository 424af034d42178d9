"""Carrying out a compiled list of effects."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TypeAlias

from hexwright.engine.base.chance import Stream
from hexwright.engine.core.actions import Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import Decision, Step, Then
from hexwright.engine.language.formulas.values import Paused, Scope

Rest: TypeAlias = Callable[["Script"], None]
"""What an instruction gives back if it takes over the rest of the script, to do later or never."""
Instruction: TypeAlias = Callable[[Scope], Rest | None]
Script: TypeAlias = tuple[Instruction, ...]

SECRETS = ".secrets"
"""The name under which a scope lists what one side has picked in secret: its name, side and alternatives."""
_DEEPEST = 12
"""Tables within tables beyond this go on from the game's own stack, which unlike Python's has no limit."""
_NESTING, _MOST_NESTED = "effects.nesting", 3
"""So do rules that are set off in the middle of so many others."""
_HEADING = "effects.heading"
"""The title of a rule that has fired, and has had nothing for the log yet."""
_WITHHELD = ".withheld"


def stop(_rest: Script) -> None:
    """Skip the rest."""


class Question(Decision):
    """A choice that a rule has put to a player."""

    __slots__ = ()
    is_question = True


class Waiting(Step):
    """The rest of a script."""

    __slots__ = ("scope", "script")

    def __init__(self, script: Script, scope: Paused) -> None:
        self.script, self.scope = script, scope

    def run(self, game: Game) -> None:
        with headed(game):
            run(game, self.script, self.scope.resumed(game))


def run(game: Game, script: Script, scope: Scope) -> None:
    """Do each instruction in turn. Where one leaves a player a choice, the rest wait for it."""
    if scope.depth > _DEEPEST:
        game.push(Waiting(script, scope.paused()))
        return
    for index, instruction in enumerate(script, 1):
        height = len(game.stack)
        rest = instruction(scope)
        if game.outcome():
            return
        if rest:
            rest(script[index:])
            return
        if len(game.stack) > height and index < len(script):
            game.stack.insert(height, Waiting(script[index:], scope.paused()))
            return


def start(script: Script, scope: Scope, heading: str) -> None:
    """Run a rule's own script, with a heading above the first thing that it logs."""
    game = scope.game
    mark, height, nesting = len(game.events), len(game.stack), game.state.get(_NESTING, 0)
    game.state[_NESTING] = nesting + 1
    try:
        run(game, script, scope if nesting < _MOST_NESTED else replace(scope, depth=_DEEPEST + 1))
    finally:
        game.state[_NESTING] = nesting
        if not nesting:
            del game.state[_NESTING]
    is_headed = not heading or _head(game, heading, mark, height)
    if not is_headed and len(game.stack) > height and isinstance(game.stack[-1], Question | Waiting):
        game.state[_HEADING] = heading
        game.stack.insert(height, Then(drop_heading))


@contextmanager
def headed(game: Game) -> Iterator[None]:
    """Wraps a later step of a script, which may be the first to log anything."""
    mark, height, heading = len(game.events), len(game.stack), game.state.get(_HEADING)
    yield
    if heading and _head(game, heading, mark, height):
        drop_heading(game)


def _head(game: Game, heading: str, mark: int, height: int) -> bool:
    # What only one side is told gets no heading, which both would see. A pick names its rule itself.
    first = next((event.kind for event in game.events[mark:] if event.kind != "told"), "")
    top = game.stack[-1] if len(game.stack) > height else None
    is_due = bool(first) or (isinstance(top, Decision) and top.kind in ("order", "retreat"))
    if is_due and first != "picked":
        game.events.insert(mark, Event("rule", text=heading))
    return is_due


def drop_heading(game: Game) -> None:
    game.state.pop(_HEADING, None)


def within(script: Script, scope: Scope) -> None:
    """Run a script inside another. The names that it gives, and its stopping, go no further."""
    run(scope.game, script, replace(scope, depth=scope.depth + 1))


def withheld(scope: Scope, side: int) -> Paused:
    """A scope for a question to a side. The other side's secrets wait in a step of their own, beneath it."""
    theirs = {name for name, whose, _ in scope.values.get(SECRETS, ()) if whose != side}
    if not theirs:
        return scope.paused()
    scope.game.push(Waiting((), scope.paused()))
    known = {name: value for name, value in scope.values.items() if name not in (*theirs, SECRETS)}
    return scope.paused()._replace(values={**known, _WITHHELD: True})


def restored(game: Game, paused: Paused) -> Scope:
    """A question's scope, with what was `withheld` from it."""
    scope = paused.resumed(game)
    if _WITHHELD in scope.values:
        whole = next(s for s in reversed(game.stack) if isinstance(s, Waiting) and not s.script)
        scope.values = whole.scope.values
    return scope


def guessed(scope: Paused, side: int, stream: Stream) -> Paused:
    """A waiting scope with the other side's secret picks made up."""
    secrets = scope.values.get(SECRETS, ())
    made_up = {name: stream.choice(options) for name, whose, options in secrets if whose != side}
    return scope._replace(values={**scope.values, **made_up})
