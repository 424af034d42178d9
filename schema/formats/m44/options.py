"""The special rules that a .m44 file switches on."""

from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.problems import quoted

_NO_AIR_POWER = "AIR_POWER_AS_ARTILLERY_BOMBARD_DECK"


def options_in_force(root: Part) -> dict[str, Part]:
    """Each option that departs from the base game. Some files have them outside `game_info`."""
    given = {
        key: part[key] for part in (root["options"], root["game_info"]["options"]) for key in part.mapping()
    }
    # Reshuffling is the one rule that is on unless a file says otherwise.
    return {key: part for key, part in given.items() if part and _is_off(part) == (key == "deck_reshuffling")}


def _is_off(option: Part) -> bool:
    return str(option.data).strip().lower() in ("false", "0")


def slow_sides(options: dict[str, Part]) -> set[str]:
    """The sides whose armor moves only 2."""
    sides = {"allies"} if "blitz_rules" in options else set()
    if partial := options.get("partial_blitz_rules"):
        side = partial.choice(("ALLIES", "AXIS", "ALL")).lower()
        sides |= {"allies", "axis"} if side == "all" else {side}
    return sides


def apply_options(options: dict[str, Part], draft: Draft) -> None:
    """Put each option that is not a matter of units into the rules, or say that it is not enforced."""
    for key, option in options.items():
        if key == "deck_name" and option.text().upper() == _NO_AIR_POWER:
            draft.rules["cards"] = {"air-power": {"count": 0}, "artillery-bombard": {"count": 2}}
        elif key not in ("airdrop", "partial_blitz_rules"):
            draft.tell(table("options").get(key) or f"The option {quoted(key)} is kept but not enforced.")
