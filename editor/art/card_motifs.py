"""What a card's picture shows, worked out from its keys or its script."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hexwright.editor.art import symbols
from hexwright.engine.base.words import signed
from hexwright.schema.model.board import PARTS
from hexwright.schema.model.rules import ALL, Card, Rules
from hexwright.schema.model.scripts import Effect, verbs_of

# The symbol for each kind of card, verb and modified number. Of a script's verbs, the first listed here wins.
_OF_EFFECT: dict[str, tuple[str, ...]] = {
    "heal": ("plus",),
    "copy": ("exchange",),
    "ambush": ("crosshair",),
    "strike": ("burst",),
    "dig-in": ("sandbags",),
}
_OF_VERB = {
    "repeat": "exchange",
    "heal": "plus",
    "strike": "burst",
    "damage": "burst",
    "attack": "swords",
    "retreat": "flag",
    "recruit": "plus",
    "bring_on": "plus",
    "lay": "sandbags",
    "cancel": "shield",
    "adjust": "shield",
    "extra_turn": "hourglass",
    "score": "star",
    "move_to": "arrow",
    "draw": "cards",
    "turn_up": "cards",
    "reveal": "eye",
    **dict.fromkeys(("reroll", "add_dice", "drop_dice", "turn_dice", "roll_on", "roll"), "die"),
}
_OF_QUANTITY = {
    **dict.fromkeys(("dice", "hits"), "die"),
    **dict.fromkeys(("cover", "flags"), "shield"),
    **dict.fromkeys(("range", "sight"), "eye"),
    **dict.fromkeys(("move", "battle-move", "charge"), "arrow"),
}
_NAMED = re.compile(r"(?:\bis|\.(?:class|type|symbol) ==) (?!not\b)([\w-]+)")
_IN_SECTION = re.compile(r"(?<!not )in_section\(\w+, *(\w+)\)")


class Motif(NamedTuple):
    sections: dict[str, str]
    """What is written in each section that gets orders: a number, `All` or nothing."""
    looks: tuple[str, ...] = ()
    face: str = ""
    """A die face, shown before the looks."""
    note: str = ""
    """The one figure that says most about the card."""


def motif_of(card: Card, rules: Rules) -> Motif:
    effects = list(_effects(card.do, rules, set()))
    note = _note(card, effects)
    formulas = " ".join([card.among, *(f"{effect.among} {effect.to}" for effect in effects)])
    named = dict.fromkeys((*card.classes, *_NAMED.findall(formulas))) or _others(formulas, rules)
    units = tuple(look for word in named if symbols.has_picture(look := _look_of(word, rules)))[:2]
    own: tuple[str, ...] = (card.look,) if symbols.has_picture(card.look) else ()
    if sections := _sections(card, effects):
        return Motif(sections, own or units)
    if looks := own or _OF_EFFECT.get(card.effect):
        return Motif({}, looks, note=note)
    if looks := _deed(effects, rules):
        return Motif({}, looks)
    if card.effect == "roll-orders":
        return Motif({}, face=next(iter((*card.wild, *rules.die)), "star"), note=note)
    face = next((word for word in named if word in rules.faces and not _look_of(word, rules)), "")
    return Motif({}, units or (() if face else _bearing(card, effects)), face, note)


def _others(formulas: str, rules: Rules) -> list[str]:
    """The classes that `is not` leaves, if it rules out most of the unit types."""
    barred = re.findall(r"\bis not ([\w-]+)", formulas)
    left = [kind.unit_class for kind in rules.units.values() if kind.unit_class not in barred]
    return list(dict.fromkeys(left)) if 2 * len(left) < len(rules.units) else []


def _effects(script: Iterable[Effect], rules: Rules, seen: set[str]) -> Iterator[Effect]:
    """With those of the scripts that it runs. One that stops on a condition is a fallback, and is left out."""
    for effect in script:
        if effect.run in rules.scripts and effect.run not in seen:
            seen.add(effect.run)
            yield from _effects(rules.scripts[effect.run].do, rules, seen)
        elif not (effect.stop and effect.condition):
            yield effect


def _amount(count: int | str) -> str:
    """A number of orders. A formula is left to the card's text."""
    return "All" if str(count) == str(ALL) else str(count) if re.fullmatch(r"[1-9]\d?", str(count)) else ""


def _sections(card: Card, effects: list[Effect]) -> dict[str, str]:
    if not card.do:
        return {part: _amount(count) for part, count in card.sections.items() if count}
    found: dict[str, str] = {}
    for effect in effects:
        for part in (effect.section, *_IN_SECTION.findall(f"{effect.among} {effect.to}")):
            if part in PARTS:
                before, count = found.get(part, "0"), _amount(effect.order)
                found[part] = (
                    str(int(before) + int(count)) if before.isdecimal() and count.isdecimal() else count
                )
    return found


def _look_of(word: str, rules: Rules) -> str:
    """That of a unit type. A class that has several die faces is shown by a type with the middle one."""
    if word in rules.units:
        return rules.units[word].look
    kinds = [kind for kind in rules.units.values() if kind.unit_class == word]
    faces = list(dict.fromkeys(kind.symbol for kind in kinds))
    return next((kind.look for kind in kinds if kind.symbol == faces[(len(faces) - 1) // 2]), "")


def _deed(effects: list[Effect], rules: Rules) -> tuple[str, ...]:
    """The symbol for what a script does besides giving orders."""
    markers = (rules.markers[effect.mark].look for effect in effects if effect.mark in rules.markers)
    verbs = {verb for effect in effects for verb in verbs_of(effect)}
    looks = (
        *filter(symbols.has_picture, markers),
        *(look for verb, look in _OF_VERB.items() if verb in verbs),
    )
    return looks[:1] or ("sandbags",) * any(effect.terms.digs for effect in effects)


def _bearing(card: Card, effects: list[Effect]) -> tuple[str, ...]:
    """The symbol for how a card's units fight or move."""
    if any(effect.terms.battles not in ("", "0", "1") for effect in effects):
        return ("crosshair",)
    changed = (modifier.changes for modifier in card.modifiers.values())
    return tuple(_OF_QUANTITY[quantity] for quantity in changed if quantity in _OF_QUANTITY)[:1]


def _note(card: Card, effects: list[Effect]) -> str:
    if card.effect == "strike":
        return f"×{card.units}" if card.units > 1 else ""
    dice = (each.by for each in card.modifiers.values() if each.changes == "dice")
    for bonus in (str(card.bonus), *(effect.terms.bonus for effect in effects), *dice):
        if re.fullmatch(r"-?[1-9]", bonus):
            return signed(int(bonus))
    picks = [effect.most for effect in effects if effect.pick == "units"]
    orders = [effect.order for effect in effects if effect.order]
    counts = picks or orders or [str(card.units)]
    return _amount(counts[0]) if len(counts) == 1 else ""
