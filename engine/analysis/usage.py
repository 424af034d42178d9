"""Noting which of a designer's rules come into play. A bot's trials and estimates do not count.

Nothing here runs unless there is such a rule that no game of the batch has used yet.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Self

from hexwright.engine.core.actions import Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Step
from hexwright.engine.language.effects.choices import Choose
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.in_force import Rule, sort_of
from hexwright.engine.language.effects.limits import FIRED
from hexwright.engine.language.effects.modifiers import QUANTITIES, CompiledModifier, CompiledModifiers
from hexwright.engine.language.effects.runaway import FIRINGS
from hexwright.engine.language.effects.triggers import CompiledTrigger
from hexwright.engine.language.formulas.values import Scope
from hexwright.schema.base.data import KeyPath
from hexwright.schema.model.effects import Quantity

_CARDS = ("cards", "strategy")
_PROBE = 59
"""The dice that the combat model starts from when it only asks what limits an attack."""


class Usage:
    """For the games of one set-up, which must be its own: it puts hooks into the compiled rules."""

    def __init__(self, setup: Setup) -> None:
        self.setup, self._rules = setup, house_rules_of(setup)
        self.unused: set[KeyPath] = set()
        self._modifier_ids: set[object] = set()
        self._is_hooked = False

    def look_for(self, paths: frozenset[KeyPath]) -> None:
        """Each is taken out of `unused` as a game uses it."""
        self.unused, sources = set(paths), self._rules.sources
        self._modifier_ids = {path[-1] for path in paths if path[-2] == "modifiers"}
        if self._modifier_ids:
            vars(self._rules.modifiers)["applying"] = self._applying
        else:
            vars(self._rules.modifiers).pop("applying", None)
        if paths and not self._is_hooked:
            self._is_hooked, compiled = True, sources.compiled
            vars(sources)["compiled"] = lambda source: self._hooked(compiled(source))
            sources.for_roster(frozenset(map(sort_of, self.setup.pieces)))

    def game(self, seed: int) -> Game:
        is_followed = any(path[1] not in _CARDS or path[3:] for path in self.unused)
        return _Counted(self, seed) if is_followed else Game(self.setup, seed)

    def note_cards(self, events: Iterable[Event]) -> None:
        """A game's events tell these."""
        for event in events if self.unused else ():
            if event.kind in ("played", "card-up"):
                self.unused -= {("rules", table, card) for table in _CARDS for card in event.words}

    def note(self, path: KeyPath) -> None:
        """A type's rule may be one that it has from a type that it extends."""
        entries, seen = getattr(self.setup.rules, str(path[1])), set()
        while path[2] in entries and path not in seen:
            seen.add(path)
            path = (*path[:2], getattr(entries[path[2]], "extends", "") if path[3:] else "", *path[3:])
        self.unused -= seen

    def _hooked(self, rule: Rule) -> Rule:
        if isinstance(rule, CompiledTrigger) and "fire" not in vars(rule):
            vars(rule)["fire"] = partial(self._firing, rule, rule.fire)
        return rule

    def _firing(self, rule: CompiledTrigger, fire: Callable[[Scope], bool], scope: Scope) -> bool:
        if not (_is_real(scope.game) and any(path[-1] == rule.path[-1] for path in self.unused)):
            return fire(scope)
        # One whose effects all have conditions may have found nothing to do.
        may_idle = all(effect.condition or effect.each for effect in rule.source.do)
        before = may_idle and _standing(scope.game)
        fired = fire(scope)
        if not may_idle or _standing(scope.game) != before:
            self.note(rule.path)
        return fired

    def _applying(self, quantity: Quantity, scope: Scope) -> list[tuple[CompiledModifier, Scope]]:
        held = CompiledModifiers.applying(self._rules.modifiers, quantity, scope)
        if held and _is_real(scope.game) and (quantity, scope.values.get("usual")) != ("dice", _PROBE):
            rules = list(dict.fromkeys(rule for rule, _ in held))
            for rule in rules:
                if rule.path[-1] in self._modifier_ids and self._changes(rule, rules, scope):
                    self.note(rule.path)
        return held

    def _changes(self, rule: CompiledModifier, rules: list[CompiledModifier], scope: Scope) -> bool:
        """Alone, or on top of the others: a limit may bite only after an addition."""
        if rule.source.sees_through or "usual" not in scope.values:
            return rule.source.sees_through
        quantity, usual = rule.source.changes, scope.values["usual"]
        where = (scope.unit, scope.place, scope.target_place, None, scope.target)

        def by(among: list[CompiledModifier]) -> int:
            if not among:
                return int(max(QUANTITIES[quantity].lowest, min(QUANTITIES[quantity].highest, usual)))
            return self._rules.modifiers.apply(
                scope.game, quantity, usual, *where, orders=scope.orders, among=among, **scope.values
            )

        return by([rule]) != by([]) or by(rules) != by([each for each in rules if each is not rule])

    def note_option(self, question: str, answer: str) -> None:
        for path in [path for path in self.unused if path[1] == "choices"]:
            choice, number = self.setup.rules.choices[str(path[2])], int(path[-1])
            name = choice.options[number].name or f"Option {number + 1}"
            if _fits(choice.ask or choice.name, question) and _fits(name, answer):
                self.unused.remove(path)

    def note_rows(self, game: Game) -> None:
        """A game counts these itself."""
        self.unused.difference_update(list(self._rows_rolled(game)))

    def _rows_rolled(self, game: Game) -> Iterator[KeyPath]:
        return (p for p in self.unused if p[1] == "tables" and f"table.{p[2]}.{p[-1]}" in game.state)


def _fits(template: str, text: str) -> bool:
    return bool(re.fullmatch(".*".join(map(re.escape, re.split(r"\{[^{}]*\}", template))), text, re.DOTALL))


def _standing(game: Game) -> object:
    """All that an effect can change."""
    state = {key: value for key, value in game.state.items() if not key.startswith((FIRINGS, FIRED))}
    units = [
        (p.troops, p.figures, p.hex, p.orders, p.battles, p.stance, p.hidden, p.condition)
        for p in game.pieces
    ]
    return len(game.events), len(game.stack), game.ground, game.scores.copy(), state, units


def _is_real(game: Game) -> bool:
    return isinstance(game, _Counted) and game.is_running


class _Counted(Game):
    """The game that is really played. Its copies are plain games."""

    def __init__(self, usage: Usage, seed: int) -> None:
        self._usage = usage
        self._questions: dict[str, str] = {}
        """By each answer that has been on offer."""
        self.is_running = True
        """False while a bot thinks, and asks this game what would happen."""
        super().__init__(usage.setup, seed)
        self._pause()

    def _pause(self) -> None:
        # A rule that only forbids something has its effect on what is offered.
        if any(path[-2] == "modifiers" for path in self._usage.unused):
            self.legal_actions()
        if self.outcome():
            self._usage.note_rows(self)
        self.is_running = False

    def apply(self, action: Action) -> list[Event]:
        self.is_running = True
        events = super().apply(action)
        self._pause()
        return events

    def copy(self) -> Self:
        twin = super().copy()
        twin.__class__ = Game  # type: ignore[assignment]
        return twin

    def push(self, *steps: Step) -> None:
        super().push(*steps)
        if steps and isinstance(step := steps[0], Choose):
            self._questions.update({option.name: step.question for option in step.options})
            if len(step.options) == 1:
                self._usage.note_option(step.question, step.options[0].name)

    def emit(self, event: Event) -> None:
        super().emit(event)
        if event.kind == "chose" and event.text in self._questions:
            self._usage.note_option(self._questions[event.text], event.text)
