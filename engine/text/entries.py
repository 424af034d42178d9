"""Any entry of the rules, in words."""

from collections.abc import Callable
from typing import Any

from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.text import describe_rules, paragraphs, paths
from hexwright.engine.text.describe import describe_badge, describe_card, describe_ground, describe_unit
from hexwright.engine.text.describe_effects import CALLED
from hexwright.engine.text.describe_squads import describe_figure, describe_strategy, describe_trait
from hexwright.schema.base.data import KeyPath
from hexwright.schema.model.effects import Modifier, Trigger


def _stopped(text: str) -> str:
    return text + "." * (not text.endswith((".”", "?", "!", "?”", "!”")))


_WORDING: dict[str, Callable[[Any, Context], str]] = {
    "paragraphs": paragraphs.describe_paragraph,
    "counters": describe_rules.describe_counter,
    "dice": describe_rules.describe_die,
    "scripts": describe_rules.describe_named_script,
    "choices": describe_rules.describe_choice,
    "units": lambda kind, context: _stopped(describe_unit(kind, context)),
    "badges": lambda kind, context: _stopped(describe_badge(context.rules, kind, context)),
    **dict.fromkeys(
        ("terrain", "obstacles", "paths", "edges"),
        lambda kind, context: _stopped(describe_ground(kind, context)),
    ),
    "figures": lambda figure, context: _stopped(describe_figure(figure, context)),
    "traits": lambda trait, context: _stopped(describe_trait(trait, context)),
    "strategy": lambda card, context: f"{card.cost} CP. {describe_strategy(context.rules, card, context)}",
    "cards": lambda card, context: f"{card.count} in the deck. {describe_card(card, context)}",
}


def describe_entry(entry: Any, path: KeyPath, context: Context) -> str:
    """`path` is where in the rules it is, or would be. Tables and factions need the rules of events too."""
    table, name = str(path[0]), str(path[1])
    if isinstance(entry, Modifier | Trigger):
        context = paths.context_at(context, path[:2]) if table == "markers" else context
        owner = paths.owner_at(context.rules, path)
        if isinstance(entry, Trigger):
            return describe_rules.describe_trigger(entry, context, owner)
        return describe_rules.describe_modifier(entry, context, owner)
    if table == "markers":
        return describe_rules.describe_marker(entry, context, name)
    if table == "decks":
        return describe_rules.describe_deck(entry, context, name)
    context = paths.context_at(context, path[:2]) if table in CALLED.values() else context
    return _WORDING[table](entry, context) if table in _WORDING else getattr(entry, "description", "")
