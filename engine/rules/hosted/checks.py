"""Do an event's factions, tables and boards make sense?"""

from collections.abc import Iterator

from hexwright.engine.base.words import counted, listed
from hexwright.engine.language.references import unknown
from hexwright.engine.rules.combat.firepower.model import Firepower
from hexwright.engine.rules.hosted.settings import EventRules
from hexwright.engine.rules.hosted.squads import DEEPEST, SquadRoller
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import Fix, Problem, quoted
from hexwright.schema.model.effects import Row
from hexwright.schema.model.factions import Gives

_MOST_LISTED = 12


def problems(rules: EventRules) -> Iterator[Problem]:
    setup = rules.setup
    if not setup.rules.factions:
        return
    if not isinstance(setup.combat, Firepower):
        message = (
            f"Squads that are rolled need squad firepower, and these rules have {setup.combat.title.lower()}."
        )
        yield Problem("error", "needs-squads", message, ("rules", "factions"))
        return
    for name, faction in setup.rules.factions.items():
        path: KeyPath = ("rules", "factions", name)
        if name in rules.factions:
            side = rules.factions.index(name)
            yield from _faction(rules.roller(side), path)
            yield from () if "zone" in setup.open_kinds else _arrival(rules, side, path)
        elif faction.side in ("", *setup.side_numbers):
            message = f"{faction.name} has no side of its own. Each of the two sides can have one faction."
            yield Problem("error", "faction-without-side", message, path)
    zone = rules.settings.rally_zone
    if zone and zone not in setup.zones and "zone" not in setup.open_kinds:
        yield unknown(zone, "zone", setup.zones, ("rules", "command", "with", "rally_zone"))


def _faction(roller: SquadRoller, path: KeyPath) -> Iterator[Problem]:
    faction, rules = roller.faction, roller.rules
    for figure in faction.limits.keys() - rules.figures.keys():
        yield unknown(figure, "figure", rules.figures, (*path, "limits", figure))
    kind = rules.units.get(faction.unit)
    if kind and (kind.stats is None or kind.stats.vehicle):
        message = f"{faction.name}: {kind.name} is not a squad, so no figures can be rolled for it."
        yield Problem("error", "not-a-squad", message, (*path, "unit"))
    if not faction.table:
        message = f"{faction.name} has no table to roll its squads on. Pick one."
        yield Problem("error", "no-squad-table", message, (*path, "table"))
    elif (
        kind and faction.table in rules.tables and not all(s.figures or s.whole for s in roller.beginnings())
    ):
        message = (
            f"{faction.name}: the table {rules.tables[faction.table].name} can leave a squad with no figures. "
            "Say what each row gives."
        )
        yield Problem("error", "empty-squad", message, (*path, "table"))
    for first, supply in ((faction.table, False), (faction.supply, True)):
        yield from _tables(roller, (first,), set(), supply=supply)


def _tables(
    roller: SquadRoller, trail: tuple[str, ...], seen: set[str], *, supply: bool
) -> Iterator[Problem]:
    table = roller.rules.tables.get(trail[-1])
    if table is None or trail[-1] in seen:
        return
    seen.add(trail[-1])
    path: KeyPath = ("rules", "tables", trail[-1])
    if table.plus or any(r.do or r.condition or r.reroll or r.limit is not None for r in table.rows):
        message = (
            f"{table.name} is rolled for a squad, so its rows do only what they give. Effects, conditions and "
            "anything added to the roll are left out."
        )
        yield Problem("warning", "not-enforced", message, path)
    for number, row in enumerate(table.rows):
        here, name = (*path, "rows", number, "gives"), f"{table.name}: the row for {row.roll}"
        if row.gives.table in trail or (row.gives.table and len(trail) > DEEPEST):
            is_loop = row.gives.table in trail
            why = "goes round in a circle" if is_loop else f"is more than {DEEPEST} tables deep"
            yield Problem("error", "table-loop", f"{name} leads to a table that {why}.", (*here, "table"))
        elif row.gives.table:
            yield from _tables(roller, (*trail, row.gives.table), seen, supply=supply)
        elif why := _useless(roller, row, supply=supply):
            yield Problem("warning", "row-never-taken", f"{name} {why}.", here)


def _useless(roller: SquadRoller, row: Row, *, supply: bool) -> str:
    if supply:
        return "gives a unit, which supply cannot bring" * bool(row.gives.unit)
    if row.gives == Gives():
        return "gives nothing, so it is always rolled again"
    why = roller.refusal(roller.begin().squad, row.gives)
    return f"is always rolled again: {why}" * bool(why)


def _arrival(rules: EventRules, side: int, path: KeyPath) -> Iterator[Problem]:
    setup, faction = rules.setup, rules.roller(side).faction
    kind = setup.rules.units.get(faction.unit)
    if kind and not setup.ground.passability[kind.unit_class].passable & rules.land:
        yield Problem(
            "error", "no-entry", f"{faction.name}: no hex of the map is open to its squads.", ("map",)
        )
    if faction.arrives == "entry":
        if not rules.zones("entry", side):
            message = f"{faction.name}: there is no entry zone, so new units come on along their own edge."
            yield Problem("warning" if rules.entries[side] else "error", "no-entry", message, ("zones",))
        return
    boards = rules.zones("board", side)
    if not boards:
        message = f"{faction.name}: there are no boards, so every drop is aimed at the middle of the map."
        yield Problem("warning", "no-boards", message, ("zones",))
    if not (numbers := {zone.number for zone in boards if zone.number}):
        return
    die = faction.board_die
    for zone in boards:
        place: KeyPath = ("zones", setup.scenario.zones.index(zone), "number")
        if not zone.number:
            message = f"The board {quoted(zone.title)} has no number, so nobody drops on it."
            yield Problem("warning", "board-out-of-reach", message, place, zone.hexes[0])
        elif zone.number > die:
            message = f"No roll reaches the board {quoted(zone.title)}: {faction.name} roll a d{die} for it."
            yield Problem("error", "board-out-of-reach", message, place, zone.hexes[0])
    if gaps := [str(number) for number in range(1, die + 1) if number not in numbers]:
        shown = gaps[:_MOST_LISTED] + [counted(len(gaps) - _MOST_LISTED, "other")] * (
            len(gaps) > _MOST_LISTED
        )
        message = f"{faction.name} drop by a d{die}, and no board has the number {listed(shown, 'or')}."
        whole = len(numbers) == max(numbers) > 1
        fix = Fix(f"Roll a d{len(numbers)}", (*path, "board_die"), len(numbers)) if whole else None
        yield Problem("error", "roll-not-covered", message, (*path, "board_die"), fix=fix)
