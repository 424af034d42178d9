"""A unit's `knacks`, `confirmed_by` and `clears_in_battle` as modifiers and triggers."""

from collections.abc import Iterator, Mapping

from hexwright.engine.language.shorthand.writing import Written, every, given, one_of, plain_text, word
from hexwright.schema.base.data import Data
from hexwright.schema.base.records import read_record
from hexwright.schema.model.rules import Rules, UnitType
from hexwright.schema.model.specials import Knack

_MARKER = "ranged-in-on-{}"


def _ranged_in(most: int) -> dict[str, Data]:
    name = _MARKER.format(most)
    lifts = {"when": "unit-enters", "quiet": True, "do": [{"unmark": name}]}
    triggers = {"target-moves": lifts, "firer-moves": lifts | {"role": "placer"}}
    return {
        name: {"name": "Ranged in", "per": "unit", "most": most, "seen_by": "nobody", "triggers": triggers}
    }


def shared(rules: Rules) -> Mapping[str, Data]:
    """The markers that any unit may need, whatever badge it wears."""
    knacks = [knack for kind in rules.units.values() for knack in kind.knacks.values()]
    for badge in rules.badges.values():
        if isinstance(changed := badge.changes.get("knacks"), Mapping):
            knacks += [read_record(Knack, knack) for knack in changed.values()]
    markers = {name: kind for k in knacks if k.ranged_in for name, kind in _ranged_in(k.ranged_in).items()}
    return given(markers=markers)


def _modifiers(name: str, knack: Knack, marker: str) -> Iterator[tuple[str, dict[str, Data]]]:
    ready = every("not unit.moved" * knack.unmoved, "unit.lost == 0" * knack.full_strength)
    ranged_in = f"marked_by(target, {word(marker)}, unit) and unit.hex.unit == unit" * bool(knack.ranged_in)
    bears = every("distance == 1" * knack.close, one_of("target.class", knack.against), ready, ranged_in)
    changes: dict[str, dict[str, Data] | None] = {
        "": given(changes="dice", if_=bears, by=knack.dice) if knack.dice else None,
        "cover": given(changes="cover", if_=bears, at_most=knack.cover) if knack.cover is not None else None,
        "hits": given(changes="hits", if_=every(one_of("face", knack.wild), bears), at_least=1)
        if knack.wild
        else None,
        "sight": given(changes="sight", if_=bears, sees_through=True) if knack.indirect else None,
        "range": given(changes="range", if_=ready, to=f"max(usual, {knack.range})") if knack.range else None,
        "ban": given(changes="dice", if_=bears, at_most=0) if knack.forbidden else None,
    }
    title = name.replace("-", " ").capitalize()
    return ((f"{name}-{key}".strip("-"), {"name": title, **rule}) for key, rule in changes.items() if rule)


def write(kind: UnitType) -> Written:
    most = max((knack.ranged_in for knack in kind.knacks.values()), default=0)
    marker, triggers = _MARKER.format(most), dict[str, Data]()
    modifiers = {
        key: rule for name, knack in kind.knacks.items() for key, rule in _modifiers(name, knack, marker)
    }
    if most:
        test = f"cause == dice and not marked_by(unit, {word(marker)}, attacker)"
        mark = {"mark": marker, "by": "attacker", "for": "enemy"}
        triggers["ranging-in"] = {
            "when": "unit-damaged",
            "role": "target",
            "if": test,
            "quiet": True,
            "do": [mark],
        }
    if kind.confirmed_by:
        text = f"the hits on the {plain_text(kind.name.lower())}"
        confirmed = " + ".join(f"showing({word(face)}, again)" for face in dict.fromkeys(kind.confirmed_by))
        script = [
            {"roll": "amount", "as": "again", "text": text, "for": "enemy"},
            {"adjust": f"{confirmed} - amount"},
        ]
        triggers["second-roll"] = {
            "when": "unit-would-lose",
            "if": "cause == dice",
            "quiet": True,
            "do": script,
        }
    if kind.clears_in_battle:
        script = [{"remove": obstacle} for obstacle in kind.clears_in_battle]
        triggers["clearing"] = {"when": "attack-rolled", "quiet": True, "do": script}
    needed = given(markers=_ranged_in(most) if most else {})
    return Written(
        given(modifiers=modifiers, triggers=triggers), ("knacks", "confirmed_by", "clears_in_battle"), needed
    )
