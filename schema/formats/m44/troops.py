"""Writing units and paradrops."""

import re

from hexwright.schema.base.data import Data
from hexwright.schema.catalog.rulebook import unit_type_of
from hexwright.schema.formats.m44.draft import Draft
from hexwright.schema.formats.m44.editions import is_outdated, readings
from hexwright.schema.formats.m44.forces import (
    IDLE,
    WORTH_TWO_MEDALS,
    Forces,
    drop_counts,
    is_vessel,
    split_name,
)
from hexwright.schema.formats.m44.pieces import EQUIPMENT, behaviors_on, pieces, table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.named import lineage
from hexwright.schema.model.nations import nation_code
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Group, Scenario, Troops

_NATIONS = {"GB": "brit", "AU": "brit", "NZ": "brit", "SU": "ru", "JP": "jp", "US": "us", "DE": "ger"}
_USUAL_NATIONS = {"allies": "us", "axis": "ger"}
_LOOK_ALIKES = {"star": "badge25", "wings": "badge9"}
_INSIGNIA = re.compile(r"-?insignia-([0-9]+)$")
_MEANINGFUL = ("name", "badge", "behavior", "nbr_units")
_GEAR = ("wittmann", "motorized")
_ELITE = (
    "special-forces",
    "elite-armor",
    "resistance",
    "tiger",
    "wittmann",
    "elite-italians",
    "elite-italian-armor",
)


def without_insignia(badge: str) -> str:
    return "" if badge in _LOOK_ALIKES else _INSIGNIA.sub("", badge)


class UnitWriter:
    """Gives each of a scenario's units its entry: the one that it came from, while that still matches."""

    def __init__(self, scenario: Scenario, rules: Rules, year: int) -> None:
        self._scenario, self._rules, self._year = scenario, rules, year

    def entry_of(self, troops: Troops, side: str) -> dict[str, Data]:
        kept, usual = Part.of(troops.m44), self._usual(troops, side)
        strength = {"nbr_units": str(troops.figures)} if troops.figures else {}
        if kept["nbr_units"].number(0, 99, -1) == (troops.figures or 0):
            strength = {"nbr_units": kept["nbr_units"].data}
        entry = {"name": usual["name"]} | kept.without("nbr_units") | strength
        prefix, nation = split_name(usual["name"])
        if "name" not in kept.mapping():
            entry["name"] = prefix.removesuffix("2") + nation
        if self.gives(entry, troops, side):
            return entry
        usual |= strength | kept.without(*_MEANINGFUL, EQUIPMENT * (kept[EQUIPMENT].text() in _GEAR))
        ways = (usual, *(usual | {"behavior": name} for name in behaviors_on("units")))
        return next((each for each in ways if self.gives(each, troops, side)), usual)

    def gives(self, entry: dict[str, Data], troops: Troops, side: str) -> bool:
        forms = readings(entry, outdated=is_outdated(self._scenario))
        return any(self._is_read_as(Part.of(each), troops, side) for each in forms)

    def _is_read_as(self, unit: Part, troops: Troops, side: str) -> bool:
        found = Forces(Draft(self._scenario.board, self._year), [], {}).troops(unit, side, dropped=True)
        worn = unit["badge"].text().replace("badge", "insignia-")
        return (
            table("nations").get(split_name(unit.name())[1], side) == side
            and (found.type, found.medals) == (troops.type, troops.medals)
            and troops.badge in (found.badge, f"{found.badge}-{worn}")
        )

    def _nation(self, troops: Troops, side: str) -> str:
        own = split_name(Part.of(troops.m44)["name"].text())[1]
        given = Part.of(self._scenario.m44.get("nations"))[side].text()
        country = nation_code(each.country) if (each := self._scenario.side(side)) else ""
        choices = (own, _NATIONS.get(nation_code(troops.country), ""), given, _NATIONS.get(country, ""))
        return next((each for each in choices if table("nations").get(each) == side), _USUAL_NATIONS[side])

    def _usual(self, troops: Troops, side: str) -> dict[str, Data]:
        """The entry of the nearest type and badge that the format has."""
        family = (*lineage(troops.type, self._rules.units), unit_type_of(self._rules, troops).unit_class)
        known = pieces("units")
        piece = next((p for kind in family if (p := known.get(kind)) and p.names), known["infantry"])
        name, nation, entry = piece.names[0], self._nation(troops, side), dict[str, Data]()
        if is_vessel(name):
            return {"name": name}
        if name == "inf" and side == "axis":
            nation = "jp" if "japanese-infantry" in family else "ger"
        roles = {kind: each for each in pieces("badges").values() for kind in (each.id, each.early) if kind}
        role = next(
            (roles[kind] for kind in lineage(troops.badge, self._rules.badges) if kind in roles), None
        )
        if insignia := _INSIGNIA.search(troops.badge):
            entry["badge"] = f"badge{insignia[1]}"
        elif troops.badge in _LOOK_ALIKES:
            entry["badge"] = _LOOK_ALIKES[troops.badge]
        if role and role.names and role.names[0].startswith("badge"):
            entry["badge"] = role.names[0]
        elif role and role.layer == EQUIPMENT:
            entry[EQUIPMENT] = role.names[0]
        elif role and "italian" in role.id:
            entry["badge"] = pieces("badges")["italians"].names[0]
        if role and role.id in _ELITE and len(piece.names) > 1:
            name = piece.names[1]
        if role and role.id in ("tiger", "wittmann") and side == "axis":
            nation, entry["nbr_units"] = "ger", "1"
        if troops.medals == 2:
            entry["behavior"] = WORTH_TWO_MEDALS
        return {"name": name + nation, **entry}

    def airdrop(self, groups: list[Group], kept: Part, idle_turns: int) -> dict[str, Data]:
        """The option for some paradrops, which are all taken to be like the first."""
        first, counts = groups[0], [min(50, len(group.units)) for group in groups[:50]]
        unit = self.entry_of(first.units[0], first.side)
        if unit.get("behavior") == IDLE:
            unit = {key: value for key, value in unit.items() if key not in ("behavior", "turn")}
        if idle_turns:
            unit |= {"behavior": IDLE, "turn": idle_turns}
        drop = kept.mapping() | {"side": first.side.upper(), "range": first.scatter, "unit": unit}
        # The first edition took no account of `nbr_drops`.
        given = Part.of(kept.without("nbr_drops")) if is_outdated(self._scenario) else kept
        if kept["nbr_drops"] and kept["nbr_units"] and counts == drop_counts(given):
            return drop
        drop.pop("nbr_drops", None)
        if len(counts) == 1 and not isinstance(kept["nbr_units"].data, list):
            return drop | {"nbr_units": counts[0]}
        return drop | {"nbr_units": counts, "nbr_drops": len(counts)}
