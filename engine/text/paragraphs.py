"""An author's paragraphs, and the entries that they stand for."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.text.describe_rules import authors_words, is_scripted
from hexwright.schema.base.data import KeyPath, freeze
from hexwright.schema.model.effects import Modifier
from hexwright.schema.model.paragraphs import Paragraph
from hexwright.schema.model.rules import Badge, Card
from hexwright.schema.model.squads import Deck


def title_of(paragraph: Paragraph, context: Context) -> str:
    return authors_words(paragraph.name, context)


def describe_paragraph(paragraph: Paragraph, context: Context) -> str:
    """Its text, less the title if it starts with that."""
    text, title = authors_words(paragraph.text, context), title_of(paragraph, context)
    is_titled = text[: len(title) + 2].casefold() in (f"{title.casefold()}: ", f"{title.casefold()}. ")
    return text[len(title) + 2 :] if is_titled else text


def covering(context: Context, path: KeyPath) -> str:
    """The title of the paragraph that stands for a place in the rules, if one does."""
    paragraphs = () if context.generated else context.rules.paragraphs.values()
    return next(
        (title_of(each, context) for each in paragraphs if each.text.strip() and each.stands_for(path)), ""
    )


def referring(context: Context, table: str, name: str, entry: Any) -> Any:
    """A type or a card whose covered rules say only where to look. Its plain numbers are still told."""

    def see(*keys: str) -> str:
        return f"See “{title}”." if (title := covering(context, (table, name, *keys))) else ""

    if isinstance(entry, Deck) and see():
        return replace(entry, hand=0, most=None, plays=None, side="")
    if not (context.rules.paragraphs and hasattr(entry, "triggers")):
        return entry
    changes: dict[str, Any] = {}
    for key in ("modifiers", "triggers"):
        rules = getattr(entry, key).items()
        changes[key] = freeze(
            {n: replace(rule, description=see(key, n) or rule.description) for n, rule in rules}
        )
        if (
            isinstance(entry, Badge)
            and isinstance(given := entry.changes.get(key), Mapping)
            and (note := see("changes"))
        ):
            noted = {
                n: {**rule, "description": note} for n, rule in given.items() if isinstance(rule, Mapping)
            }
            changes["changes"] = freeze({**changes.get("changes", entry.changes), key: noted})
    if isinstance(entry, Card) and entry.played_as and (note := see("played_as")):
        changes["modifiers"] = freeze({".see": Modifier(description=note), **changes["modifiers"]})
        changes["played_as"] = ""
    if (
        getattr(entry, "do", ()) or (isinstance(entry, Card) and is_scripted(entry))
    ) and not entry.description:
        changes["description"] = see("do")
    return replace(entry, **changes)
