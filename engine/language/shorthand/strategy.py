"""A strategy card's `effect`, and the keys that go with it, as a script."""

from hexwright.engine.base.chance import D6
from hexwright.engine.base.words import counted
from hexwright.engine.language.shorthand import abilities
from hexwright.engine.language.shorthand.writing import Written, every, given, plain_text, word
from hexwright.schema.base.data import Data
from hexwright.schema.base.records import write_record
from hexwright.schema.model.squads import Abilities, StrategyCard

Effects = list[dict[str, Data]]
SHORTHAND = ("effect", "units", "who", "may_move", "may_fire", "at_vehicles", "brings", "barrage")
_D6 = {"dice": {"d6": {"name": "Six-sided die", "faces": list(D6)}}}
_SPOTTERS = "friends(not other.fatigued and not other.riding)"


def _on_units(card: StrategyCard, has_squads: bool) -> Effects:
    if card.effect == "refresh":
        purpose, state, then = "to make fresh", "other.fatigued", [given(refresh="chosen")]
    elif card.effect == "prepare":
        purpose, state = "to prepare op fire", "other.fresh and other.can_prepare"
        then = [given(prepare="chosen")]
    else:
        purpose, state = "to act", "other.fresh and other.can_act"
        terms = given(move=None if card.may_move else 0, battles=None if card.may_fire else 0, supported=True)
        then = [given(order=1, among="chosen", with_=terms)]
        then += [given(fatigue="chosen", quiet=True)] * (not has_squads)
    tags = " or ".join(f"tagged(other, {word(tag)})" for tag in card.who)
    among = every(
        state,
        f"({tags})" if len(card.who) > 1 else tags,
        "can_attack(other)" * (card.effect == "act" and not card.may_move),
    )
    script: Effects = []
    for left in range(card.units, 0, -1):
        text = f"{plain_text(card.name)}: pick a unit {purpose} ({counted(left, 'pick')} left)."
        pick = given(
            pick="unit",
            among=f"friends({among})",
            optional=left < card.units,
            as_="chosen",
            text=text,
            step="pick",
        )
        script += [pick, *then]
    return script


def _artillery(card: StrategyCard) -> Effects:
    barrage, missed = card.barrage, "sum(contact) < needed"
    stray = " The shells may drift, and spare no friend." * (barrage.drift != "none")
    return [
        given(let="seen", to="seen_by(unit) if unit.on_map else seen_by(friends(not other.fatigued))"),
        given(let="needed", to=f"max(1, {barrage.contact} - unit.spotting)"),
        given(fatigue="unit", quiet=True),
        given(roll=1, die="d6", as_="contact", text="contact (needs {needed}+)"),
        given(say="No contact. The card is kept, and can be tried again next round.", if_=missed),
        given(keep_card=True, if_=missed, stop=True),
        given(
            pick="hex",
            among="seen",
            text=f"{plain_text(card.name)}: pick a hex that your spotters see.{stray}",
            step="shell",
        ),
        given(
            shell=barrage.dice,
            at="picked",
            around=barrage.radius or None,
            drift=None if barrage.drift == "none" else barrage.drift,
            suppressive=barrage.suppressive,
            lays=barrage.lays,
        ),
    ]


def _modifiers(card: StrategyCard) -> dict[str, Data]:
    found: dict[str, Data] = dict(abilities.write(card.abilities).entry.get("modifiers", {}))
    if card.at_vehicles or (card.abilities != Abilities() and not card.do):
        barred = "action in [assault, op-fire, special]" if card.at_vehicles else "action == assault"
        missed = "attack == area" + " or not target.vehicle" * card.at_vehicles
        found["actions"] = given(changes="may-act", if_=barred, at_most=0)
        found["targets"] = given(changes="dice", if_=missed, at_most=0)
    return found


def write(card: StrategyCard, has_squads: bool) -> Written:
    entry = given(modifiers=_modifiers(card) if has_squads else {})
    if card.do:
        return Written(entry, ("at_vehicles",))
    if card.effect == "reinforce":
        script = [{"reinforce": write_record(card)["brings"]}] if card.brings else []
        return Written(entry | {"phase": "command", "do": script}, SHORTHAND)
    if card.effect == "artillery":
        able = every(_SPOTTERS, card.condition and f"({card.condition})")
        return Written(entry | {"spotter": True, "if": able, "do": _artillery(card)}, SHORTHAND, _D6)
    return Written(entry | {"do": _on_units(card, has_squads)}, SHORTHAND)
