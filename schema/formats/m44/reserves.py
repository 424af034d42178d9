"""Options that name the units which they bring on, and the settings of their variants."""

from collections.abc import Mapping

from hexwright.schema.base.data import Data
from hexwright.schema.formats.m44.draft import APPROXIMATED, Draft
from hexwright.schema.formats.m44.forces import CANNOT_EXIT, Forces
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.formats.m44.troops import UnitWriter
from hexwright.schema.model.scenario import Scenario, Troops

BREAKTHROUGH, SUPPLY_TRAIN = "armor_breakthrough_rules", "supply_train_rules"
_PREFIXES = ("", "enemy_")
"""Of the settings for the side that is named first, and for the other."""
_MOST_UNITS = 12


def _kind(unit: Part, side: str, draft: Draft, usual: str, *ours: str) -> dict[str, Data]:
    """A unit may be given as just its name, or not at all."""
    entry = unit.without(*ours) if isinstance(unit.data, dict) else {"name": unit.text()}
    named = Part(entry | {"name": entry.get("name") or usual}, unit.file, unit.place)
    troops = Forces(draft, [], {}).troops(named, side)
    return {"unit": troops.type} | ({"badge": troops.badge} if troops.badge else {})


def _breakthrough(option: Part, draft: Draft) -> dict[str, Data]:
    sides = [key for key in option.mapping() if key.upper() in ("ALLIES", "AXIS") and option[key]]
    settings: dict[str, Data] = {"who": sides[0].lower()} if sides else {"units": 0}
    for prefix, key in zip(_PREFIXES, sides, strict=False):
        unit = option[key]
        is_barred = unit["behavior"].text().upper() == CANNOT_EXIT
        own = {"units": unit["nbr_units"].number(0, _MOST_UNITS, 2)}
        own |= _kind(unit, key.lower(), draft, "tank", "nbr_units", "behavior" * is_barred)
        own |= {"may_exit": False} if is_barred else {}
        settings |= {prefix + name: value for name, value in own.items()}
    return settings


def _supply_train(option: Part, draft: Draft) -> dict[str, Data]:
    draft.expanded = True
    given = option["unit"].items() if isinstance(option.data, dict) else []
    kinds = [_kind(unit, "", draft, "inf") for unit in given]
    if any(kind != kinds[0] for kind in kinds):
        draft.tell("Each car of the supply train carries a unit like that in the first.", APPROXIMATED)
    return kinds[0] if kinds else {}


def settings_of(key: str, option: Part, draft: Draft) -> dict[str, Data]:
    """Nothing for any other option."""
    reader = {BREAKTHROUGH: _breakthrough, SUPPLY_TRAIN: _supply_train}.get(key)
    return reader(option, draft) if reader else {}


def option_for(key: str, values: Mapping[str, Data], scenario: Scenario, writer: UnitWriter) -> Data:
    def entry(prefix: str, side: str) -> dict[str, Data]:
        return writer.entry_of(Troops(type=values[f"{prefix}unit"], badge=values[f"{prefix}badge"]), side)

    sides = sorted(
        scenario.sides,
        key=lambda side: side.id != values.get("who") if "who" in values else side.seat == "top",
    )
    if key == SUPPLY_TRAIN:
        return {"side": sides[0].id.upper(), "unit": entry("", sides[0].id)}
    return {
        side.id.upper(): entry(prefix, side.id)
        | {"nbr_units": values[f"{prefix}units"]}
        | ({} if values[f"{prefix}may_exit"] else {"behavior": CANNOT_EXIT})
        for prefix, side in zip(_PREFIXES, sides, strict=True)
        if values[f"{prefix}units"] or not prefix
    }
