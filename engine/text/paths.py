"""The context of any place in the rules, such as the `if` of a trigger's third effect."""

from collections.abc import Iterator, Mapping
from typing import Any

from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.text import contexts
from hexwright.engine.text.contexts import NOBODY, Owner
from hexwright.engine.text.describe_effects import CALLED, steps, within
from hexwright.schema.base.data import KeyPath, value_at
from hexwright.schema.catalog.rulebook import TYPE_TABLES
from hexwright.schema.model.effects import Modifier, Option, Trigger
from hexwright.schema.model.rules import Card, Rules
from hexwright.schema.model.scripts import Effect
from hexwright.schema.model.squads import StrategyCard


def scripts_of(rules: Rules) -> Iterator[tuple[KeyPath, tuple[Effect, ...]]]:
    """Every list of effects, with the path of the rule that has it. Those that others call on come last."""
    yield from ((("triggers", name), rule.do) for name, rule in rules.triggers.items() if rule.enabled)
    for table in TYPE_TABLES:
        for name, entry in getattr(rules, table).items():
            yield from [((table, name), entry.do)] if getattr(entry, "do", ()) else ()
            for key, rule in getattr(entry, "triggers", {}).items():
                yield from [((table, name, "triggers", key), rule.do)] * rule.enabled
    yield from ((("scripts", name), script.do) for name, script in rules.scripts.items())
    for table, key in (("choices", "options"), ("tables", "rows")):
        for name, entry in getattr(rules, table).items():
            yield from (((table, name, key, n), part.do) for n, part in enumerate(getattr(entry, key)))


def owner_at(rules: Rules, path: KeyPath) -> Owner:
    """What owns the modifier or trigger at a path."""
    entry = getattr(rules, str(path[0]), {}).get(path[1]) if path[1:] and path[0] in TYPE_TABLES else None
    return contexts.owner_of(str(path[0]), entry) if entry else NOBODY


def context_at(context: Context, path: KeyPath, _callers: tuple[KeyPath, ...] = ()) -> Context:
    """`path` starts at a table of the rules. It is followed as far as it leads."""
    found: Any = context.rules
    if path[:1] and path[0] in CALLED.values():
        context = _called(context, path[:2], _callers)
    elif path[1:] and path[0] == "markers":
        context = context.naming(**{contexts.OWN_MARKER: str(path[1])})
    for key in path:
        if isinstance(found, tuple):
            script, found = found, value_at(found, (key,))
            if isinstance(found, Effect):
                return within(found, [*steps(script, context)][int(key)].context, "each in turn")
        else:
            found = found.get(key) if isinstance(found, Mapping) else getattr(found, str(key), None)
        if isinstance(found, Modifier | Trigger):
            context = contexts.for_rule(context, found, owner_at(context.rules, path))
        elif isinstance(found, Card | StrategyCard):
            context = contexts.for_card(context, found)
        elif isinstance(found, Option) and found.each:
            context = context.naming(other="the chosen unit")
    return context


def _called(context: Context, callee: KeyPath, callers: tuple[KeyPath, ...]) -> Context:
    """A table, choice or script knows what the first rule that calls on it knows."""
    verb = next(verb for verb, table in CALLED.items() if table == callee[0])
    for path, script in scripts_of(context.rules) if len(callers) < 8 else ():
        numbers = [number for number, effect in enumerate(script) if (getattr(effect, verb),) == callee[1:]]
        if numbers and path[:2] not in (callee, *callers):
            effect, inner = (
                script[numbers[0]],
                context_at(context, (*path, "do", numbers[0]), (*callers, callee)),
            )
            nouns = {"unit": "the unit concerned"} if effect.unit or effect.each else {}
            if effect.side or nouns:
                side = (
                    context.owned(nouns["unit"], "side")
                    if nouns and not effect.side
                    else "the side concerned"
                )
                nouns |= {"side": side, "enemy": "the other side"}
            return inner.naming(**nouns)
    return context
