"""The rarer keys of ground, such as `hazard` and `bogs`, as modifiers and triggers."""

import re

from hexwright.engine.language.shorthand.writing import Written, every, given, one_of, plain_text, word
from hexwright.schema.base.data import Data
from hexwright.schema.model.rules import GroundType
from hexwright.schema.model.specials import Hazard


def _modifiers(name: str, kind: GroundType) -> dict[str, Data]:
    def classes(names: tuple[str, ...]) -> str:
        return one_of("unit.class", [each for each in names if each not in kind.home_of])

    found: dict[str, Data] = {}
    if kind.battle_within is not None:
        test = f"steps > {kind.battle_within} and not fights_in(unit, {word(name)})"
        found["long-move"] = {"changes": "may-battle", "if": test, "at_most": 0}
    if test := classes(kind.bogs):
        found["bogs"] = {"changes": "may-battle", "role": "either", "if": test, "at_most": 0}
    if test := classes(kind.no_battle_for):
        found["no-battle-after"] = {"changes": "may-battle", "if": test, "at_most": 0}
        found["no-battle"] = {"changes": "dice", "if": test, "at_most": 0}
    for unit_class, far in kind.ranges.items():
        test = one_of("unit.class", [unit_class])
        found[f"{unit_class}-range"] = {"changes": "range", "if": test, "to": f"max(usual, {far})"}
    return found


def _hazard(table: str, name: str, title: str, hazard: Hazard) -> tuple[dict[str, Data], dict[str, Data]]:
    """The trigger, and the counters and die that it needs."""
    stem, dice = re.sub(r"\W", "-", name), hazard.dice or (0,)
    strength, decoys = f"strength-of-{stem}", f"decoys-of-{stem}"
    where, clears = f"the {plain_text(title.lower())} at {{here}}", f"stopping and clears(unit, {word(name)})"
    lifting: list[Data] = [
        {"let": "lifted", "to": f"{clears} and unit.battles_left > 0"},
        {"spend": "battle", "if": "lifted"},
        {"remove": name, "if": "lifted", "stop": True},
    ]
    script = lifting if table == "obstacles" else []
    counters: dict[str, Data] = {}
    bag: dict[str, Data] = {}
    count: Data = dice[0]
    if len(set(dice)) > 1:
        count = f"here.{strength.replace('-', '_')}"
        counters[strength] = {
            "name": f"{title} dice",
            "per": "hex",
            "start": -1,
            "min": -1,
            "seen_by": "nobody",
        }
        pool = "-".join([hazard.pool, *map(str, dice)]) if hazard.pool else stem
        bag[pool] = {
            "name": f"{hazard.pool.capitalize() or title} strength",
            "faces": [str(each) for each in dice],
            "bag": True,
        }
        script += [
            {"roll": 1, "die": pool, "as": "drawn", "quiet": True, "if": f"{count} < 0"},
            {"set": strength, "to": "sum(drawn)", "if": "drawn"},
        ]
    hits = " + ".join(f"showing({word(face)}, blast)" for face in dict.fromkeys(hazard.hits)) or "blast"
    script += [{"roll": count, "as": "blast", "text": where}, {"damage": hits, "if": "blast", "stop": True}]
    if 0 in dice:
        script += [{"say": f"T{where[1:]} is a decoy."}, *[{"remove": name}] * (table != "terrain")]
    if 0 in dice and hazard.decoy_medals:
        counters[decoys] = {"name": f"{title} decoys found", "seen_by": "nobody"}
        first = f"{decoys.replace('-', '_')} == 0"
        script += [{"score": hazard.decoy_medals, "text": "finding a decoy", "if": first}, {"change": decoys}]
    test = every("side != owner", "how != retreat" * (not hazard.in_retreat))
    return {"when": "unit-steps", "if": test, "quiet": True, "do": script}, given(counters=counters, dice=bag)


def write(table: str, name: str, kind: GroundType) -> Written:
    trigger, shared = _hazard(table, name, kind.name, kind.hazard) if kind.hazard else ({}, {})
    entry = given(modifiers=_modifiers(name, kind), triggers={"hazard": trigger} if trigger else {})
    return Written(entry, ("battle_within", "bogs", "no_battle_for", "ranges", "hazard"), shared)
