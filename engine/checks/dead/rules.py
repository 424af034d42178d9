"""Modifiers, triggers and effects that the parts do not honour, or that could never change anything."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from hexwright.engine.base.words import listed
from hexwright.engine.checks.dead.entries import Entry, Reading
from hexwright.engine.core.seams.declarations import home_of
from hexwright.engine.language.effects.modifiers import QUANTITIES
from hexwright.schema.base.problems import Problem
from hexwright.schema.model.effects import Modifier, Trigger
from hexwright.schema.model.rules import Card
from hexwright.schema.model.scripts import Effect, verbs_of

_NEAREST = {
    "cover": "dice",
    "hits": "dice",
    "battle-move": "move",
    "charge": "move",
    "overrun-move": "move",
    "may-battle": "dice",
    "unit-steps": "unit-enters",
    "dice-rolled": "unit-would-lose",
    "attack-rolled": "attack-resolved",
    "card-played": "turn-starts",
    "before-orders": "turn-starts",
    "may-be-ordered": "may-act",
    "orders-given": "unit-ordered",
    "instead-of-move": "unit-ordered",
    "instead-of-battle": "unit-ordered",
    "unit-exits": "unit-enters",
    "flags-rolled": "unit-damaged",
    "advance": "move_to",
    "attach": "move_to",
    "shoot": "strike",
    "suppress": "retreat",
    "action-ends": "unit-enters",
    "phase-starts": "round-starts",
    "armor": "cover",
    "weapon-range": "range",
    "toll": "may-pass",
    "may-act": "may-battle",
}
"""What comes closest to a word that the parts do not honour."""
_OTHERWISE = {
    "reply": "To hit back, use a trigger for “attack-resolved” with “attack: unit” and “by: target”.",
    "draw": "To draw from a deck of your own, name it under “deck”.",
}
_FROM_NOTHING = ("reply", "overrun-move", "must-battle")
"""The quantities that are 0 until a modifier raises them."""
_ON_A_UNIT = ("heal", "damage", "strike", "retreat", "move_to", "give_badge", "spend")
_GONE = {
    "unit-destroyed": "To save it, use “unit-would-lose” with “if: amount >= unit.figures”, and “adjust” the loss.",
    "unit-exits": "Use “unit-enters” instead.",
}
_COUNTS = ("damage", "strike", "heal", "retreat", "roll", "add_dice")
_AMOUNTS = ("score", "draw", "adjust")


def problems(reading: Reading) -> Iterator[Problem]:
    for entry in reading.of(Modifier, Trigger, Card, Effect):
        rule = entry.within(Modifier, Trigger)
        if rule is None or rule.record.enabled:
            check = {Modifier: _modifier, Effect: _effect}.get(type(entry.record), _moment)
            for code, key, message in check(entry):
                yield entry.warning(code, key, message)
    for entry in reading.of(Trigger):
        if entry.record.enabled and not (entry.record.do or entry.record.extra):
            yield Problem(
                "warning", "no-effect", f"{entry.title} does nothing yet. Add an effect.", entry.path
            )


def _number(entry: Entry, key: str) -> int | None:
    """A key's formula, if it is a plain number that no parameter changes."""
    text = str(entry.given.get(key, ""))
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,9}", text) and not entry.is_parameter(key) else None


def _instead(word: str, lacking: Iterable[str], others: Iterable[str] = ()) -> str:
    if word in _OTHERWISE:
        return _OTHERWISE[word]
    if (nearest := _NEAREST.get(word)) and nearest not in lacking:
        return f"The nearest that works is “{nearest}”."
    working = [f"“{name}”" for name in others if name not in lacking]
    return f"Those that work are {listed(working)}." if working else f"It is for {home_of(word)}."


def _modifier(entry: Entry) -> Iterator[tuple[str, str, str]]:
    reading, rule = entry.reading, entry.record
    quantity, lacking = rule.changes, reading.unhonoured.quantities
    if quantity == "may-strike" and entry.is_bundled:
        return
    if quantity in lacking:
        instead = _instead(quantity, lacking, QUANTITIES)
        yield "not-honoured", "changes", f"nothing changes “{quantity}” {reading.under(quantity)}. {instead}"
        return
    if rule.sees_through and reading.is_plug_in("combat"):
        message = f"“sees_through” does nothing {reading.under('sight')}, which decides for itself what blocks sight."
        yield "not-honoured", "sees_through", message
    measure, alike = QUANTITIES[quantity], list[Any](reading.setup.modifiers.of[quantity])  # type: ignore[call-overload]
    by, least, most = (_number(entry, key) for key in ("by", "at_least", "at_most"))
    if by == 0:
        yield "no-change", "by", "adding 0 changes nothing. Say how much it adds, under “by”."
    if rule.to.strip() == "usual":
        yield "no-change", "to", "it starts from the usual number anyway. Give another under “to”."
    if least is not None and least <= measure.lowest:
        yield (
            "no-change",
            "at_least",
            f"“{quantity}” is never below {measure.lowest}. To cap it, use “at_most”.",
        )
    elif least is not None and most is not None and least > most:
        yield "no-change", "at_least", f"it cannot be at least {least} and at most {most}. Swap the two."
    if most is not None and most >= measure.highest:
        yield (
            "no-change",
            "at_most",
            f"“{quantity}” is never above {measure.highest}. To raise it, use “at_least”.",
        )
    if quantity == "sight":
        has_limit = any(
            other.to or (other.at_most and (rule.after_limits or other is not rule)) for other in alike
        )
        raisable = any(other.to or (other.at_most and rule.after_limits) for other in alike)
        for key, matters in (("by", raisable), ("at_least", has_limit)):
            if key in entry.given and not matters:
                advice = "Limit it with “at_most”, or change “range”."
                yield (
                    "no-change",
                    key,
                    f"sight has no limit to start from, so “{key}” changes nothing. {advice}",
                )
    elif quantity in _FROM_NOTHING and not any(_may_raise(other) for other in alike):
        yield (
            "no-change",
            "changes",
            f"“{quantity}” is 0 already, and nothing raises it. Add to it with “by”.",
        )


def _may_raise(rule: Modifier) -> bool:
    return bool(rule.to or rule.at_least or (rule.by and not re.fullmatch(r"-[0-9]+", rule.by)))


def _moment(entry: Entry) -> Iterator[tuple[str, str, str]]:
    reading, rule = entry.reading, entry.record
    moment, lacking, rules = rule.when, reading.unhonoured.moments, reading.rules
    if reading.is_plug_in("combat"):
        # Both built-in models let a unit leave the board.
        lacking |= {"unit-exits"} - reading.setup.combat.moments
    if moment == "card-played" and any(card.deck and card.when for card in rules.cards.values()):
        return
    if moment in lacking and (isinstance(rule, Trigger) or "when" in entry.given):
        yield (
            "not-honoured",
            "when",
            f"“{moment}” never comes {reading.under(moment)}. {_instead(moment, lacking)}",
        )
    elif moment == "counter-changes" and all(each.seen_by != "all" for each in rules.counters.values()):
        message = "“counter-changes” comes only for a counter that both sides see, and there is none."
        yield "not-honoured", "when", f"{message} Put these effects where the counter is changed."


def _effect(entry: Entry) -> Iterator[tuple[str, str, str]]:
    reading, effect = entry.reading, entry.record
    verb, lacking = next(iter(verbs_of(effect)), ""), reading.unhonoured.verbs
    siblings = entry.parent.record.do if entry.parent else ()
    if (number := entry.path[-1]) and isinstance(number, int) and _is_last(siblings[number - 1]):
        yield (
            "never-reached",
            "",
            "this effect is never reached: the one before it always stops. Give that an “if”.",
        )
    if verb in lacking and not (verb == "draw" and effect.deck):
        yield "not-honoured", verb, f"“{verb}” does nothing {reading.under(verb)}. {_instead(verb, lacking)}"
    rule = entry.within(Trigger, Card)
    moment, is_own = (
        rule.record.when if rule else "",
        effect.unit.strip() in ("unit", "" if not effect.each else "unit"),
    )
    if moment in _GONE and verb in _ON_A_UNIT and is_own:
        yield (
            "unit-is-gone",
            verb,
            f"at “{moment}” the unit is off the map, so “{verb}” does nothing. {_GONE[moment]}",
        )
    amount = _number(entry, key := "by" if verb == "change" else verb)
    if amount is not None and (
        (amount == 0 and verb in (*_AMOUNTS, "change")) or (amount <= 0 and verb in _COUNTS)
    ):
        other = {"damage": " To give figures back, use “heal”.", "heal": " To take figures, use “damage”."}
        yield "no-change", key, f"“{key}: {amount}” does nothing.{other.get(verb, ' Give another number.')}"
    if counter := reading.rules.counters.get(effect.change or effect.set):
        to = _number(entry, "to") if effect.set else None
        if to is not None and not counter.lowest <= to <= counter.highest:
            limit, bound = ("min", counter.lowest) if to < counter.lowest else ("max", counter.highest)
            yield (
                "no-change",
                "to",
                f"{counter.name} stops at {bound}, so it cannot be {to}. Change its “{limit}”.",
            )
        idle = {"game": ("at", "on"), "side": ("at", "on")}.get(counter.per, ())
        for key in (key for key in idle if key in entry.given):
            message = f"“{key}” does nothing, since {counter.name} is kept for the {counter.per}."
            yield "dead-key", key, f"{message} Give the counter “per: unit” or “per: hex”."


def _is_last(effect: Effect) -> bool:
    """Whether it surely ends its script. An order or a pick may find nothing to do, and then goes on."""
    asks = effect.order or effect.pick or effect.ask or effect.move_to or effect.recruit
    return effect.stop and not (effect.condition or effect.each or asks)
