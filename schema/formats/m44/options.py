"""The special rules that a .m44 file switches on, and the variants that enforce them."""

from collections.abc import Iterator, Mapping

from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.problems import quoted
from hexwright.schema.formats.m44.draft import APPROXIMATED, KEPT, Draft
from hexwright.schema.formats.m44.forces import IDLE, split_name
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.scenario import Zone
from hexwright.schema.model.variants import VariantUse

AIRDROP = "airdrop"
SLOW_LANDING = "slow-landing"


def options_in_force(root: Part) -> dict[str, Part]:
    """Each option that departs from the base game. Some files have them outside `game_info`."""
    given = {
        key: part[key] for part in (root["options"], root["game_info"]["options"]) for key in part.mapping()
    }
    return {key: part for key, part in given.items() if is_in_force(key, part)}


def is_in_force(key: str, option: Part) -> bool:
    is_off = str(option.data).strip().lower() in ("false", "0")
    # Reshuffling is the one rule that is on unless a file says otherwise.
    return bool(option) and is_off == (table("options").get(key, {}).get("value") is False)


def variant_for(key: str, option: Part) -> VariantUse | None:
    """The variant that enforces an option which is in force, if there is one."""
    if key == AIRDROP and option["unit"]["behavior"].text().upper() == IDLE:
        turns = option["unit"]["turn"].number(0, 9, 1)
        return VariantUse(use=SLOW_LANDING, settings=freeze({"turns": turns})) if turns else None
    row: Mapping[str, Data] | None = table("options").get(key)
    if row is None or (isinstance(row.get("value"), str) and option.text().upper() != row["value"]):
        return None
    settings = dict(row.get("with", {}))
    if "side" in row and option.text().lower() not in ("true", "1"):
        side = option.choice(("ALLIES", "AXIS", "ALL") if row["use"] == "slow-armor" else ("ALLIES", "AXIS"))
        settings |= {"both": True} if side == "ALL" else {row["side"]: side.lower()}
    return VariantUse(use=row["use"], settings=freeze(settings))


def variants(options: dict[str, Part], units: list[Part], draft: Draft) -> Iterator[VariantUse]:
    """The variants for a file's options. The designer is told of those that have none."""
    for key, option in options.items():
        if use := variant_for(key, option):
            yield use
        elif key != AIRDROP:
            draft.tell(table("kept_options").get(key) or f"The option {quoted(key)} does nothing.", KEPT)
    nations = {split_name(unit.name())[1] for unit in units}
    if "british_commonwealth" in options and nations & {"us", "ru"}:
        draft.tell(
            "Every Allied unit hits back with its last figure, not only the British ones.", APPROXIMATED
        )
    if "italy_royal_army" in options:
        draft.expanded = True
        if not any(unit["badge"].text() in table("badges")["italians"]["names"] for unit in units):
            draft.tell(
                "No unit is marked as Italian. Give the Italians badge to those that are.", APPROXIMATED
            )


def option_zones(options: dict[str, Part], draft: Draft) -> Iterator[Zone]:
    """The hexes that options name, which their variants know as zones."""
    for key, option in options.items():
        if zone := table("options").get(key, {}).get("zone"):
            hexes = tuple(dict.fromkeys(draft.hexes(option)))
            yield Zone(id=zone, name=zone.replace("-", " ").capitalize(), hexes=hexes)
