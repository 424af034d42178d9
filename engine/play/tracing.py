"""Playing a game again under a set-up of its own, which notes each rule that is tried. Ordinary games pay nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Any, NamedTuple

from hexwright.engine.board.grid import OFF
from hexwright.engine.checks.observed import Observed
from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import PLAIN_ORDERS, Orders, Piece
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.cards import Hand
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.in_force import Rule, sort_of
from hexwright.engine.language.effects.modifiers import QUANTITIES, CompiledModifier
from hexwright.engine.language.effects.moments import TRIGGER_POINTS, knowing, scope_of
from hexwright.engine.language.effects.triggers import TEXT, CompiledTrigger
from hexwright.engine.language.formulas.compiler import Clause, Compiler
from hexwright.engine.language.formulas.filled import Part, filled
from hexwright.engine.language.formulas.values import NO_UNIT, FormulaError, Scope
from hexwright.engine.play.step_records import StepRecord, check_of
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.problems import HexwrightError

_NEVER_SIFTED = (Clause(lambda _: True, frozenset({"any"})),)
_OF_A_MOVE = ("move", "battle-move", "charge")


@dataclass
class Trial:
    """One time that a rule was tried, with its owner involved."""

    scope: Scope
    """On a copy of the game as it then was."""
    parts: list[Part]
    holds: bool
    is_spent: bool = False
    is_barred: bool = False
    """Whether its `side` or `zone` stopped it."""
    fired: bool = False
    is_told: bool = False
    """Whether the log shows that it fired."""


class Trace(NamedTuple):
    rules: list[Rule]
    """All that the game's units can be subject to."""
    trials: dict[Rule | str, list[Trial]]
    """By rule, or by a card's id. There is an entry for each whose moment came."""
    game: Game
    events: list[Event]


@dataclass(eq=False)
class _Watched(CompiledTrigger):
    """A trigger that is never ruled out ahead of time."""

    real_clauses: tuple[Clause, ...] = ()
    tracer: "Tracer" = field(kw_only=True)

    def try_out(self, scope: Scope, clauses: tuple[Clause, ...]) -> bool:
        if self._is_noted(scope):
            self.tracer.trials.setdefault(self, [])
        return super().try_out(scope, clauses)

    def _is_noted(self, scope: Scope) -> bool:
        only = TRIGGER_POINTS[self.source.when].only
        return self.tracer.notes(scope.game) and only in ("", scope.values.get(TEXT))

    def holds(self, scope: Scope, clauses: tuple[Clause, ...]) -> bool:
        if self._is_noted(scope):
            self.tracer.note(self, self.real_clauses, self.source.condition, scope, self.is_spent(scope))
        return super().holds(scope, self.real_clauses)

    def fire(self, scope: Scope) -> bool:
        game, before = scope.game, len(scope.game.events)
        if self.tracer.notes(game) and "instead" in self.source.when:
            self.holds(scope, ())
        trials = self.tracer.trials.get(self, [])[-1:] if self.tracer.notes(game) else []
        result = super().fire(scope)
        for trial in trials:
            trial.fired, trial.is_told = True, Event("rule", text=self.title) in game.events[before:]
        return result


class Tracer:
    """It goes on from where it was last asked, if the game has only grown since."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self._setup, self._seed = assemble(setup.self_contained), seed
        self._rules = rules = house_rules_of(self._setup)
        self._compiled, self._offer, self._apply = (
            rules.sources.compiled,
            rules.cards.offer,
            rules.modifiers.apply,
        )
        self._watched = cache(self._watching)
        vars(rules.sources)["compiled"] = lambda source: self._watched(self._compiled(source))
        vars(rules.cards)["offer"] = self._offering
        vars(rules.modifiers)["apply"] = self._applying
        self._start: tuple[list[StepRecord], Observed] | None = None
        """Some steps, and the game after them."""
        self._game: Game | None = None
        self._before: Game | None = None
        self._asked: dict[tuple[str, int], int] = {}
        """The number that each quantity last started from, by unit."""
        self._orders: dict[int, Orders] = {}
        self.trials: dict[Rule | str, list[Trial]] = {}

    def trace(self, earlier: Sequence[StepRecord], steps: Sequence[StepRecord]) -> Trace:
        """What the rules did in some steps. Raises `HexwrightError` if the game cannot be played again."""
        self.trials, self._game, events = {}, None, []
        game = self._after(list(earlier)) if earlier else Observed.__new__(Observed)
        game.on_event, self._game = self._hear, game
        for step in steps:
            if step.action is None:
                Observed.__init__(game, self._setup, self._seed)
            else:
                self._before = game.copy()
                game.apply(step.action)
            events += game.events
        game.legal_actions()
        self._game = None
        if check_of(game) != steps[-1].check:
            raise HexwrightError("The rules have changed since this step was played.")
        return Trace(self._in_force(game), self.trials, game, events)

    def _after(self, steps: list[StepRecord]) -> Observed:
        known, game = self._start or ([], None)
        if game is None or steps[: len(known)] != known:
            known, game = steps[:1], Observed(self._setup, self._seed)
        self._start = None
        for step in steps[len(known) :]:
            game.apply(step.action or Action(""))
        self._start = steps, game
        return game.copy()

    def _in_force(self, game: Game) -> list[Rule]:
        return self._rules.sources.for_roster(frozenset(map(sort_of, game.pieces)))

    def _watching(self, rule: Rule) -> Rule:
        if not isinstance(rule, CompiledTrigger):
            return rule
        values: dict[str, Any] = {each.name: getattr(rule, each.name) for each in fields(rule) if each.init}
        values["clauses"] = _NEVER_SIFTED
        return _Watched(**values, real_clauses=tuple(rule.clauses), tracer=self)

    def notes(self, game: Game) -> bool:
        """Not in earlier steps, nor in a copy in which a rule looks ahead."""
        return game is self._game

    def note(
        self, rule: Rule, clauses: Sequence[Clause], condition: str, scope: Scope, is_spent: bool = False
    ) -> Trial | None:
        trials, owned = self.trials.setdefault(rule, []), len(rule.binding.clauses)
        if not all(clause.test(scope) for clause in clauses[:owned]):
            return None
        trial = _trial(rule.binding.compiler, condition, scope)
        trial.is_barred = not all(c.test(scope) for c in clauses[owned : len(clauses) - len(trial.parts)])
        trial.is_spent, trial.holds = is_spent, trial.holds and not (is_spent or trial.is_barred)
        trials.append(trial)
        return trial

    # Cards

    def _offering(self, game: Game, event: Event, hand: Hand, deck: str) -> None:
        acting, formulas = event.side if event.side >= 0 else game.active, self._rules.formulas
        for name, card in self._rules.cards.reactions.items() if self.notes(game) else ():
            point = TRIGGER_POINTS[card.when or "turn-starts"]
            if card.deck != deck or point.event != event.kind or point.only not in ("", event.text):
                continue
            compiler = knowing(formulas.pure, card.when or "turn-starts").with_names("side", "enemy", "card")
            for side in (side for side in (acting, 1 - acting) if name in hand.held(game, side)):
                scope = scope_of(game, event)
                scope.side, scope.values = side, {**scope.values, "card": name}
                trial = _trial(compiler, card.condition, scope)
                trial.is_spent = not hand.may_play(game, side)
                trial.is_barred = card.role not in (
                    "either",
                    "unit" if side == acting or event.side < 0 else "target",
                )
                trial.holds &= not (trial.is_spent or trial.is_barred)
                self.trials.setdefault(name, []).append(trial)
        self._offer(game, event, hand, deck)

    # Modifiers. Play asks them of every move and attack that could be made, so they are tried here for those that are.

    def _applying(self, game: Game, quantity: Any, value: int, piece: Piece, *rest: Any, **names: Any) -> int:
        self._asked[quantity, piece.number] = value
        if "orders" in names:
            self._orders[piece.number] = names["orders"]
        return self._apply(game, quantity, value, piece, *rest, **names)

    def _hear(self, game: Game, event: Event) -> None:
        if not (self.notes(game) and event.kind in ("attacked", "moved", "played")):
            return
        for rule in (rule for rule in self._in_force(game) if isinstance(rule, CompiledModifier)):
            for scope in self._scopes(game, event, rule.source.changes):
                scope.name("usual", self._asked.get((rule.key, scope.unit.number), 0))
                self.trials.setdefault(rule, [])
                for case in rule.cases(scope, ()):
                    if trial := self.note(rule, rule.clauses, rule.source.condition, case):
                        trial.fired = trial.holds

    def _scopes(self, game: Game, event: Event, quantity: Any) -> Iterator[Scope]:
        names = QUANTITIES[quantity].names
        kind = (
            "played"
            if "card" in names
            else "moved"
            if "here" in names or quantity in _OF_A_MOVE
            else "attacked"
        )
        if kind != event.kind:
            return
        if kind == "played":
            nobody = NO_UNIT.copy()
            nobody.side = event.side
            yield Scope(game, event.side, nobody, values={"card": event.words[-1]})
        elif kind == "moved" and event.text == "move" and self._before:
            piece = self._before.pieces[event.unit]
            values = scope_of(game, event).values
            place = event.to if "here" in names else event.hex
            yield Scope(
                self._before, piece.side, piece, place, values=values, orders=piece.orders or PLAIN_ORDERS
            )
        elif kind == "attacked" and OFF not in (event.unit, event.target):
            unit, target = game.pieces[event.unit], game.pieces[event.target]
            orders = self._orders.get(unit.number) or unit.orders or PLAIN_ORDERS
            pairs = [(unit, event.hex), (target, event.to)]
            if "attacker" in names or quantity == "reply":
                pairs, orders = pairs[::-1], PLAIN_ORDERS
            for face in dict.fromkeys(event.words) if "face" in names else ("",):
                yield Scope(
                    game, pairs[0][0].side, *pairs[0], *pairs[1], {"face": face} if face else {}, orders
                )


def _trial(compiler: Compiler, condition: str, scope: Scope) -> Trial:
    try:
        parts = filled(compiler, condition, scope) if condition else []
    except FormulaError:
        parts = [Part(condition, None)]
    return Trial(scope.paused().resumed(scope.game.copy()), parts, all(part.holds for part in parts))
