"""Who is who in a rule: "the attacker" at one moment, "the marked unit" in a marker's own rule."""

import re
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.base.words import with_article
from hexwright.engine.language.effects.modifiers import QUANTITIES
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.formulas.english import plainly, which
from hexwright.engine.language.formulas.nouns import YOU, Context
from hexwright.engine.language.formulas.values import SIDE, UNIT
from hexwright.schema.model.effects import Modifier, Trigger
from hexwright.schema.model.rules import Card
from hexwright.schema.model.squads import StrategyCard

_UNITS = {
    "the moving unit": (
        *(
            "unit-steps",
            "unit-enters",
            "move",
            "battle-move",
            "charge",
            "may-enter",
            "may-pass",
            "may-battle",
            "toll",
        ),
    ),
    "the ordered unit": ("unit-ordered", "instead-of-move", "instead-of-battle", "must-battle"),
    "the retreating unit": ("unit-retreats", "retreat", "must-retreat"),
    "the flagged unit": ("flags-rolled", "flags-ignored", "flags", "must-ignore"),
    "the unit that is hit": ("unit-would-lose", "may-be-struck"),
    "the damaged unit": ("may-heal",),
    "the unit that was hit": ("unit-damaged",),
    "the eliminated unit": ("unit-destroyed",),
    "the arriving unit": ("unit-arrives",),
    "the leaving unit": ("unit-exits", "may-exit"),
    "the waiting unit": ("may-be-ordered",),
    "the counter's unit": ("counter-changes",),
    "the defender": ("reply",),
    "the attacker": ("overrun", "overrun-move"),
    "the firing unit": ("range",),
    "the defending unit": ("defence-rolled",),
    "the squad that is hit": ("unit-would-be-suppressed",),
    "the suppressed squad": ("unit-suppressed",),
    "the recovering squad": ("unit-recovers",),
    "the acting unit": ("action-ends", "may-act"),
}
UNIT_AT = {moment: noun for noun, moments in _UNITS.items() for moment in moments}
"""What `unit` is at a moment, or for a quantity. Wherever there is a `target`, it is the attacker."""
_AMOUNTS = {
    "flags-rolled": "the number of flags",
    "flags-ignored": "the number of flags ignored",
    "unit-would-lose": "the number of figures to be lost",
    "unit-damaged": "the number of figures lost",
    "defence-rolled": "the number of the attack's successes",
    "unit-would-be-suppressed": "the number of suppressive hits",
    "unit-suppressed": "the number of suppressive hits",
    "side-scores": "the change in score",
    "counter-changes": "the counter's change",
}
_AGAINST = {
    "unit-attacks": "{} is about to be attacked",
    "dice-rolled": "the dice against {} are seen, before they count",
    "attack-rolled": "an attack on {} has been rolled",
    "attack-resolved": "an attack on {} is settled, before any ground is taken",
    "attack-ends": "an attack on {} is over",
}


_BEARERS = {"figures": "its squad", "strategy": "the ordered unit", "operations": "the unit that it serves"}


class Owner(NamedTuple):
    """What has a rule as its own."""

    table: str = ""
    per: str = ""
    """What a marker is put on. For a card: whether it holds for the `game`, a `side`, a `moment` or its orders."""

    @property
    def is_place(self) -> bool:
        return self.table in ("terrain", "obstacles", "paths") or self.per == "hex"

    @property
    def is_unit(self) -> bool:
        return self.table in ("units", "badges", "traits", *_BEARERS) or self.per == "unit"

    @property
    def unit(self) -> str:
        return (
            "the unit in this hex"
            if self.is_place
            else "the marked unit"
            if self.per
            else _BEARERS.get(self.table, "this unit")
        )


NOBODY = Owner()
OWN_MARKER = ".marker"
"""The noun under which a context keeps the id of the marker whose rule it is."""


def owner_of(table: str, entry: object) -> Owner:
    """A card whose rules outlast its orders is in play for its side, or for both if it was turned up."""
    if not isinstance(entry, Card):
        return Owner(table, getattr(entry, "per", ""))
    return Owner(
        table,
        "game" if entry.deck and not entry.when else "side" if entry.until else "moment" * bool(entry.when),
    )


def names_at(moment: str) -> tuple[str, ...]:
    """The names that a moment, or a modifier's quantity, gives to formulas."""
    found = [point.names for key, point in TRIGGER_POINTS.items() if key == moment]
    found += [measure.names for key, measure in QUANTITIES.items() if key == moment]
    return next(iter(found), ())


def at(context: Context, moment: str) -> Context:
    names = names_at(moment)
    unit = UNIT_AT.get(moment, "the attacker" if "target" in names else "the acting unit")
    nouns = {"side": "that side", "enemy": "the other side", "amount": _AMOUNTS.get(moment, "the amount")}
    if "unit" in names and moment != "counter-changes":
        nouns |= {"side": context.owned(unit, "side"), "enemy": context.owned(unit, "opponent")}
    if "unit" in names:
        nouns["unit"] = unit
    nouns["target"] = "the attacker" if moment == "reply" else "the target"
    if "target" in names:
        nouns["enemy"] = context.owned(nouns["target"], "side")
    return replace(context, moment=moment).naming(**nouns, card="the card played")


def for_card(context: Context, card: Card | StrategyCard) -> Context:
    """A card speaks to its player."""
    if isinstance(card, StrategyCard):
        context = context.naming(**{"unit": "the spotter"} if card.spotter else {})
    elif card.zone:
        context = context.naming(**{"card.zone": f"the zone {context.title('zone', card.zone)}"})
    return (at(context, card.when) if isinstance(card, Card) and card.when else context).naming(
        side=YOU, enemy="your opponent", card="this card"
    )


def for_rule(context: Context, rule: Modifier | Trigger, owner: Owner = NOBODY) -> Context:
    moment = rule.when if isinstance(rule, Trigger) else rule.changes
    context, names = at(context, moment), names_at(moment)
    nouns = {}
    if owner.is_place:
        nouns["here"] = "this hex"
    if owner.table == "markers":
        nouns["owner"] = "the side that put it down"
    if slot := slot_of(rule, owner):
        noun = context.noun("placer") if rule.role == "placer" else owner.unit
        nouns |= dict.fromkeys(("target", "attacker") if slot == "target" else ("unit",), noun)
        context = replace(context, friend="enemy" if slot == "target" and "unit" in names else "side")
        if "unit" in names or slot == "unit":
            nouns["enemy" if slot == "target" else "side"] = context.owned(noun, "side")
        if slot == "unit" and "target" not in names:
            nouns["enemy"] = context.owned(noun, "opponent")
    elif owner == Owner("cards") and isinstance(rule, Modifier) and "unit" in names:
        nouns["unit"] = "the ordered unit"
    elif owner.table == "cards" and "unit" not in names and rule.role == "unit":
        nouns |= {"side": YOU, "enemy": "your opponent"}
    if isinstance(rule, Trigger) and (side := fixed_side(context, rule)):
        other = next((title for title in context.sides.values() if title != side), "the other side")
        nouns |= {"side": side, "enemy": other}
    return context.naming(**nouns)


def fixed_side(context: Context, trigger: Trigger) -> str:
    return plainly(trigger.side, context, SIDE)


def slot_of(rule: Modifier | Trigger, owner: Owner) -> str:
    """`unit` or `target`, if that one is the rule's owner or stands in it."""
    names = names_at(rule.when if isinstance(rule, Trigger) else rule.changes)
    is_entered = "here" in names or "how" in names
    if rule.role == "placer" and owner.table == "markers":
        return "unit"
    if not (owner.is_unit or (owner.is_place and not is_entered)):
        return ""
    if rule.role == "either":
        return "unit" * {"target", "attacker"}.isdisjoint(names)
    return "target" if rule.role == "target" else "unit"


def opening(context: Context, rule: Trigger | Card, owner: Owner = NOBODY) -> str:
    """What follows "when", in the context that `for_rule` or `for_card` gives."""
    moment = rule.when or ""
    words, names = next(((p.words, p.names) for key, p in TRIGGER_POINTS.items() if key == moment), ("", ()))
    is_mine = isinstance(rule, Card) or owner.table == "cards"
    subject, side = "a unit", ""
    if isinstance(rule, Trigger) and (slot := slot_of(rule, owner)):
        subject = context.noun(slot).replace("the unit in", "a unit in")
        side = "its side" if rule.role == "unit" else "the enemy" * (rule.role == "target")
    elif (is_mine and owner.per != "game") or owner.per == "side":
        one, side = ("one of your units", YOU) if is_mine else ("a unit of its side", "its side")
        subject = subject if rule.role == "either" else one
        side = {"unit": side, "target": "the enemy"}.get(rule.role, "")
    if rule.role == "target" and subject != "a unit":
        if moment in _AGAINST:
            return _AGAINST[moment].format(subject)
        words += f" in an attack by {subject}" * ("attacker" in names)
        subject = "an enemy unit"
    if isinstance(rule, Trigger) and rule.side:
        side = fixed_side(context, rule)
        if subject == "a unit" and subject in words:
            subject = with_article(which(f"other.side == ({rule.side})", UNIT, context))
        elif "a side" not in words and "side" in names:
            words += f", for {side}"
    if owner.is_place and rule.role != "placer" and ("here" in names or "how" in names):
        words = words.replace("a hex", "this hex") if "a hex" in words else f"{words} in this hex"
    if side and words.startswith("a side "):
        words = context.says(side, words.removeprefix("a side ")).replace(
            "its card's", "your card's" if side == YOU else "its card's"
        )
    elif side:
        words = re.sub(r"a side's (\w+)", lambda match: context.owned(side, match[1]), words)
    return re.sub(
        r"a (?:unit|squad)(?:'s (\w+))?" if subject != "a unit" else "$^",
        lambda m: context.owned(subject, m[1]) if m[1] else subject,
        words,
        count=1,
    )
