"""The units of a .m44 scenario, their badges, and its paradrops."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from hexwright.schema.base.data import freeze
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import quoted
from hexwright.schema.formats.m44.draft import APPROXIMATED, KEPT, NO_RULE, Draft
from hexwright.schema.formats.m44.pieces import EQUIPMENT, Piece, by_name, pieces, table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.nations import nation_code
from hexwright.schema.model.scenario import Group, Troops, Unit

WORTH_TWO_MEDALS = "GERMAN_2VICTANK"
IDLE = "CANNOT_BE_ACTIVATED_TILL_TURN"
CANNOT_EXIT = "CANNOT_EXIT"
AIRDROP, DAYLIGHT_DROP = "airdrop", "airdrop2"
DROPS = {AIRDROP: "", DAYLIGHT_DROP: "daylight()"}
"""The options for paradrops, each with what its groups wait for."""
BOAT = "boat"
_PLAIN = ("inf", "tank", "gun")
_COMMONWEALTH = ("GB", "AU", "NZ")
_ELITE_ITALIANS = {"inf2": "elite-italians", "tank2": "elite-italian-armor"}


def is_vessel(name: str) -> bool:
    """Whether a name is that of a ship or a train, which the file has under `rect_terrain`."""
    return name in by_name("units") and bool(by_name("units")[name].layer)


def split_name(name: str) -> tuple[str, str]:
    """A unit's name as its type and its nation: `inf2` and `brit`."""
    nation = next((nation for nation in table("nations") if name.endswith(nation)), "")
    return name.removesuffix(nation), nation


def drop_counts(drop: Part) -> list[int]:
    """The units in each drop. The last number that is given serves for any further drops."""
    counts = [count.number(1, 50) for count in drop["nbr_units"].items()]
    if not 0 < len(counts) <= 50:
        drop["nbr_units"].refuse("must give the number of units in each of 1 to 50 drops.")
    drops = drop["nbr_drops"].number(0, 50, 0) or len(counts)
    return (counts + counts[-1:] * drops)[:drops]


class Forces:
    def __init__(self, draft: Draft, units: list[Part], seats: dict[str, str]) -> None:
        self.draft, self.seats = draft, seats
        counts = Counter(split_name(unit.name())[1] for unit in units)
        self.nations = {
            table("nations")[nation]: nation for nation, _ in counts.most_common()[::-1] if nation
        }
        """Each side's usual nation. Only the units of another keep theirs."""
        self.countries: dict[str, str] = {}
        """Each side's, once it is known."""
        self._usual_insignia: dict[tuple[str, str], str] = {}

    def side_of(self, unit: Part, at: Hex) -> str:
        if nation := split_name(unit.name())[1]:
            return str(table("nations")[nation])
        if is_vessel(unit.name()):
            return self.seats["bottom"]
        self.draft.tell(
            f"The nation of {quoted(unit.name())} is unknown, so it joins the nearer side.", APPROXIMATED
        )
        return self.seats["top" if at.row < self.draft.board.rows // 2 else "bottom"]

    def unit(self, unit: Part, at: Hex) -> Unit:
        side = self.side_of(unit, at)
        return Unit(at=at, side=side, **vars(self.troops(unit, side)))

    def paradrops(self, key: str, drop: Part) -> Iterator[Group]:
        """One group for each drop of an option."""
        side, counts = drop["side"].side(), drop_counts(drop)
        troops = self.troops(drop["unit"], side, dropped=True)
        for number, count in enumerate(counts, 1):
            name = ("Paradrop" if key == AIRDROP else "Daylight drop") + f" {number}" * (len(counts) > 1)
            yield Group(
                id=name.lower().replace(" ", "-"),
                name=name,
                side=side,
                arrives="paradrop",
                scatter=drop["range"].number(0, 30, Group().scatter),
                units=(troops,) * count,
                condition=DROPS[key],
            )

    def troops(self, unit: Part, side: str, *, dropped: bool = False) -> Troops:
        draft = self.draft
        prefix, nation = split_name(unit.name())
        behavior = unit["behavior"].text().upper()
        figures = unit["nbr_units"].number(0, 99, 0) or None
        kind = draft.use_named("units", prefix or unit.name())
        if (kind, nation) == ("infantry", "jp"):
            kind = draft.use("units", pieces("units")["japanese-infantry"])
        if behavior not in (WORTH_TWO_MEDALS, *[IDLE] * dropped, *by_name("badges")):
            kind = draft.behaving("units", kind, behavior)
        gear = unit[EQUIPMENT].text()
        has_boat = gear.lower() == BOAT and not dropped
        if gear and not has_boat and _equipped(unit) is None:
            draft.tell(f"Units with the equipment {quoted(gear)} play as if they had none.", KEPT)
        is_usual = nation == self.nations.get(side) and prefix in _PLAIN
        # British figures have a rule of their own, whatever their side's country is.
        is_odd = side in self.countries and (nation == "brit") != (self.countries[side] in _COMMONWEALTH)
        country = nation_code(nation) * (is_odd or nation != self.nations.get(side, nation))
        as_written = unit["nbr_units"].data == str(figures)
        return Troops(
            type=kind,
            badge=self._badge(unit, side, is_tiger=(unit.name(), figures) == ("tank2ger", 1)),
            figures=figures,
            country="IT" if unit["badge"].text() in pieces("badges")["italians"].names else country,
            medals=2 if behavior == WORTH_TWO_MEDALS else None,
            m44=freeze(
                unit.without(
                    "nbr_units" * as_written, "name" * is_usual, EQUIPMENT * (has_boat and gear == BOAT)
                )
            ),
        )

    def _badge(self, unit: Part, side: str, *, is_tiger: bool) -> str:
        """A unit has one badge: that of its role, which may be drawn as its insignia."""
        named, worn = by_name("badges"), unit["badge"].text()
        prefix = split_name(unit.name())[0]
        role = named.get(unit["behavior"].text().upper()) or named.get(worn) or named.get(prefix)
        if is_tiger:
            role = pieces("badges")["tiger"]
        elif role and role.id == "italians" and prefix in _ELITE_ITALIANS:
            role = pieces("badges")[_ELITE_ITALIANS[prefix]]
        if (gear := _equipped(unit)) and (gear.id == "wittmann" or not (role or worn)):
            role = gear
        known = worn in named or worn in table("insignia")
        if role is None:
            if worn in table("insignia"):
                return self.draft.use("badges", _insignia(worn))
            return self.draft.use_named("badges", worn) if worn else ""
        if worn and not known:
            self.draft.tell(f"{quoted(worn)} changes nothing.", NO_RULE)
        role = replace(role, id=self.draft.use("badges", role))
        # Two corps of a side's special forces are told apart; a single one needs no badge of its own.
        if self._usual_insignia.setdefault((side, role.id), worn) == worn or worn not in table("insignia"):
            return role.id
        insignia = _insignia(worn)
        name = f"{role.id.replace('-', ' ').capitalize()} ({insignia.rules['name'].lower()})"
        rules = {**insignia.rules, "name": name, "extends": role.id}
        return self.draft.use("badges", replace(insignia, id=f"{role.id}-{insignia.id}", rules=rules))


def _equipped(unit: Part) -> Piece | None:
    """The badge that a unit's equipment stands for."""
    piece = by_name("badges").get(unit[EQUIPMENT].text().lower())
    return piece if piece and piece.layer == EQUIPMENT else None


def _insignia(badge: str) -> Piece:
    number = badge.removeprefix("badge")
    return Piece(f"insignia-{number}", rules={"name": f"Insignia {number}", **table("insignia")[badge]})
