"""The abilities of squad battles that change a number, as modifiers."""

from hexwright.engine.language.shorthand.writing import Written, given
from hexwright.schema.base.data import Data
from hexwright.schema.model.squads import Abilities, Figure

_AIMED = "attack not in [assault, area]"
_IN_BUILDING = f"target.squad and target.in_building and {_AIMED}"


def _steadiness(dice: int) -> dict[str, Data]:
    return given(changes="cover", role="target", if_="suppressive and target.squad", by=dice)


def _modifiers(able: Abilities) -> dict[str, dict[str, dict[str, Data]]]:
    """By the key that they stand for, and then by id."""
    return {
        "move": {"move": given(changes="move", by=able.move)},
        "squad_move": {"squad-move": given(changes="move", if_="unit.squad", by=able.squad_move)},
        "firepower": {
            "firepower": given(changes="dice", by=able.firepower),
            "firepower-when-assaulted": given(changes="reply", by=able.firepower),
        },
        "vehicle_firepower": {
            "vehicle-firepower": given(
                changes="dice", if_=f"target.vehicle and {_AIMED}", by=able.vehicle_firepower
            )
        },
        "vehicle_range": {
            "vehicle-range": given(
                changes="weapon-range",
                if_=f"target.vehicle and {_AIMED}",
                to=f"max(usual, {able.vehicle_range})",
            )
        },
        "close_firepower": {
            "close-firepower": given(
                changes="dice", if_=f"distance <= 1 and {_AIMED}", by=able.close_firepower
            )
        },
        "close_cover": {
            "close-cover": given(
                changes="cover", if_="distance <= 1 and attack != assault", by=-able.close_cover
            )
        },
        "building_range": {
            "building-range": given(changes="weapon-range", if_=_IN_BUILDING, by=able.building_range)
        },
        "building_firepower": {
            "building-firepower": given(changes="dice", if_=_IN_BUILDING, by=able.building_firepower)
        },
        "penetration": {
            "penetration": given(changes="armor", by=-able.penetration),
            "no-thick-armor": given(changes="sure-saves", if_="target.vehicle", at_most=0),
        },
        "thick_armor": {
            "thick-armor": given(
                changes="sure-saves", role="target", if_="target.vehicle", by=able.thick_armor
            )
        },
        "steadiness": {"steadiness": _steadiness(able.steadiness)},
    }


KEYS = tuple(_modifiers(Abilities()))


def write(able: Abilities | Figure) -> Written:
    """The bots' estimates are worked out by these conditions, so they read only what `firepower.numbers` keeps."""
    able = Abilities(steadiness=able.steadiness) if isinstance(able, Figure) else able
    used = (rules for key, rules in _modifiers(able).items() if getattr(able, key))
    return Written(given(modifiers={name: rule for rules in used for name, rule in rules.items()}), KEYS)
