"""Squads that are rolled on a table: what may go into one, and the exact odds of each."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.words import listed, lowered
from hexwright.engine.rules.combat.firepower.profiles import together
from hexwright.schema.model import tables
from hexwright.schema.model.effects import Row
from hexwright.schema.model.factions import Faction, Gives
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Troops
from hexwright.schema.model.squads import Fielding, slots_filled

DEEPEST = 5
"""How many tables may lead one to the next."""
MOST_REROLLS = 100
"""After so many for one place in a squad, it takes the first row that fits."""


class Squad(NamedTuple):
    type: str
    figures: tuple[str, ...] = ()
    badge: str = ""
    whole: bool = False
    """Whether it is a unit as its type has it, such as a vehicle, with nothing more to roll."""

    def troops(self) -> Troops:
        return Troops(type=self.type, badge=self.badge, squad=Fielding(figures=self.figures))


class Rolling(NamedTuple):
    """A squad that is being rolled."""

    squad: Squad
    table: str
    """The table to roll on next. Nothing once the squad is complete."""
    depth: int = 0
    rerolls: int = 0


class Rolled(NamedTuple):
    then: Rolling
    row: Row | None
    refusal: str = ""
    """Why the roll must be made again."""


class SquadRoller:
    """A faction, compiled."""

    def __init__(self, rules: Rules, faction: Faction) -> None:
        self.rules, self.faction = rules, faction
        self.slots = rules.units[faction.unit].figures if faction.unit in rules.units else 0
        self._order = {name: place for place, name in enumerate(rules.figures)}
        self._chances = Memo[str, list[Fraction]](lambda name: tables.chances(rules.tables[name]))
        self._specializes = Memo[str, bool](
            lambda name: (
                name in rules.badges and together([rules.badges[name].abilities], rules).specialization
            )
        )
        self._open = Memo[tuple[Squad, str, int], tuple[int, ...]](self._open_rows)
        self._outcomes = Memo[tuple[Rolling, int], Rolled](self._outcome)

    # What a squad may have

    def _heavy(self, figures: tuple[str, ...]) -> set[str]:
        known = self.rules.figures
        return {name for name in figures if name in known and known[name].heavy_weapon}

    def _called(self, figure: str) -> str:
        return lowered(self.rules.name_of("figures", figure))

    def fault(self, squad: Squad) -> str:
        """The limit that a squad breaks, if it breaks one."""
        for figure, count in Counter(squad.figures).items():
            if count > (most := self.faction.limits.get(figure, count)):
                return f"a squad may have {most or 'no'} {self._called(figure)}{'s' * (most != 1)}"
        heavy = self._heavy(squad.figures)
        if heavy and self._specializes[squad.badge]:
            return "a squad cannot have both a specialization and a heavy weapon"
        if len(heavy) > 1 and not self.faction.mixed_weapons:
            return "a squad may have one kind of heavy weapon"
        return "there is no room for it" * (self.filled(squad.figures) > self.slots)

    def filled(self, figures: tuple[str, ...]) -> int:
        return slots_filled(figures, self.rules.figures)

    def arranged(self, figures: tuple[str, ...]) -> tuple[str, ...]:
        """In one order however they were rolled, with the specialists first."""
        return tuple(sorted(figures, key=lambda name: -self._order.get(name, 0)))

    def _with(self, squad: Squad, gives: Gives) -> Squad | str:
        """A new squad with what a row gives, or why it cannot have that."""
        if gives.unit:
            if self._specializes[squad.badge]:
                return "a squad keeps its specialization"
            return Squad(gives.unit, gives.figures, gives.badge, whole=True)
        if not (gives.figures or gives.badge):
            return "it gives nothing"
        if gives.badge and squad.badge:
            return "a squad may have one specialization"
        # A specialization is kept, and the places of any crews are rolled again.
        gone = self._heavy(squad.figures) if self._specializes[gives.badge] else ()
        figures = (*(name for name in squad.figures if name not in gone), *gives.figures)
        grown = Squad(squad.type, self.arranged(figures), gives.badge or squad.badge)
        return self.fault(grown) or grown

    # Rolling

    def refusal(self, squad: Squad, gives: Gives, depth: int = 0) -> str:
        """Why a row would be rolled again for a squad, or nothing if it would be taken."""
        if not gives.table:
            return found if isinstance(found := self._with(squad, gives), str) else ""
        if self._open[squad, gives.table, depth + 1]:
            return ""
        rows = self.rules.tables[gives.table].rows if gives.table in self.rules.tables else ()
        plain = (self.refusal(squad, row.gives, depth) for row in rows if not row.gives.table)
        return next(filter(None, plain), "nothing on that table fits")

    def _open_rows(self, case: tuple[Squad, str, int]) -> tuple[int, ...]:
        """The rows of a table that can be rolled, and would not be rolled again."""
        squad, table, depth = case
        if depth > DEEPEST or table not in self.rules.tables:
            return ()
        rows = enumerate(zip(self.rules.tables[table].rows, self._chances[table], strict=True))
        return tuple(n for n, (row, chance) in rows if chance and not self.refusal(squad, row.gives, depth))

    def _going_on(self, squad: Squad) -> Rolling:
        short = not squad.whole and self.filled(squad.figures) < self.slots
        return Rolling(
            squad, self.faction.table if short and self._open[squad, self.faction.table, 0] else ""
        )

    def _taking(self, rolling: Rolling, row: Row) -> Rolling:
        if row.gives.table:
            return Rolling(rolling.squad, row.gives.table, rolling.depth + 1)
        grown = self._with(rolling.squad, row.gives)
        assert isinstance(grown, Squad)
        return self._going_on(grown)

    def begin(self) -> Rolling:
        return self._going_on(Squad(self.faction.unit))

    def take(self, rolling: Rolling, total: int) -> Rolled:
        """What one roll on `rolling.table` comes to."""
        return self._outcomes[rolling, total]

    def _outcome(self, case: tuple[Rolling, int]) -> Rolled:
        rolling, total = case
        table, rows = self.rules.tables[rolling.table], self._open[rolling[:3]]
        number = tables.row_for(table, total)
        if number not in rows and rolling.rerolls >= MOST_REROLLS:
            number = rows[0]
        if number is not None and number in rows:
            return Rolled(self._taking(rolling, table.rows[number]), table.rows[number])
        row = None if number is None else table.rows[number]
        why = self.refusal(rolling.squad, row.gives, rolling.depth) if row else "no row has that roll"
        return Rolled(rolling._replace(rerolls=rolling.rerolls + 1), row, why)

    def roll(self, die: Callable[[int], int]) -> Squad:
        """A whole squad. `die` rolls one die with so many faces."""
        rolling = self.begin()
        while rolling.table:
            table = self.rules.tables[rolling.table]
            rolling = self.take(rolling, sum(die(table.die) for _ in range(table.dice))).then
        return rolling.squad

    def beginnings(self) -> Iterator[Squad]:
        """Every way in which a squad gets its first figure, or ends without one."""
        pending, seen = [self.begin()], set()
        while pending:
            rolling = pending.pop()
            if rolling.squad.figures or not rolling.table:
                yield rolling.squad
            elif rolling not in seen:
                seen.add(rolling)
                rows = self.rules.tables[rolling.table].rows
                pending += [self._taking(rolling, rows[number]) for number in self._open[rolling[:3]]]

    def odds(self) -> dict[Squad, Fraction]:
        """The exact chance of every squad, rerolls allowed for, with the likeliest first."""
        pending = {self.begin(): Fraction(1)}
        result: dict[Squad, Fraction] = {}
        while pending:
            before, pending = pending, {}
            for rolling, chance in before.items():
                if not rolling.table:
                    result[rolling.squad] = result.get(rolling.squad, 0) + chance
                    continue
                rows, chances = self._open[rolling[:3]], self._chances[rolling.table]
                share = chance / sum(chances[number] for number in rows)
                for number in rows:
                    then = self._taking(rolling, self.rules.tables[rolling.table].rows[number])
                    pending[then] = pending.get(then, 0) + share * chances[number]
        return dict(sorted(result.items(), key=lambda pair: (-pair[1], pair[0])))

    # Supply

    def supplied(self, squad: Squad, gives: Gives) -> dict[tuple[str, ...], Squad] | str:
        """Each way for a squad to take supplies, by the figures that it gives up. Or why there is none."""
        if not (gives.figures or gives.badge):
            return "it gives nothing"
        if gives.badge and squad.badge:
            return "a squad may have one specialization"
        ways, why = {}, "there are too few figures to serve it"
        for given in self._spare(squad, self.filled(gives.figures)):
            kept = Counter(squad.figures) - Counter(given)
            figures = self.arranged((*kept.elements(), *gives.figures))
            after = Squad(squad.type, figures, gives.badge or squad.badge)
            if not (broken := self.fault(after)):
                ways[given] = after
            why = broken or why
        # A limit says more than a want of hands.
        crews = filter(self._heavy(squad.figures).__contains__, squad.figures)
        alone = Squad(squad.type, (*crews, *gives.figures), gives.badge or squad.badge)
        return ways or self.fault(alone) or why

    def _spare(self, squad: Squad, slots: int) -> list[tuple[str, ...]]:
        heavy = self._heavy(squad.figures)
        hands = self.arranged(tuple(name for name in squad.figures if name not in heavy))
        picks = (pick for count in range(min(slots, len(hands)) + 1) for pick in combinations(hands, count))
        return list(dict.fromkeys(pick for pick in picks if self.filled(pick) == slots))

    def at_full_strength(self, squad: Squad, lost: tuple[str, ...], filler: str) -> tuple[str, ...]:
        """A squad's figures with the lost ones back, as far as the limits still allow those."""
        for figure in (*lost, *[filler] * self.slots):
            if not self.fault(grown := squad._replace(figures=(*squad.figures, figure))):
                squad = grown
        return self.arranged(squad.figures)

    # In words

    def figures_in_words(self, figures: tuple[str, ...]) -> str:
        """`officer and 3 elites`."""
        counts = Counter(figures).items()
        return listed(f"{n} {self._called(name)}s" if n > 1 else self._called(name) for name, n in counts)

    def in_words(self, squad: Squad) -> str:
        """`Officer and 3 elites (Medic)`, or `Tiger I`."""
        rules = self.rules
        kind = rules.name_of("units", squad.type)
        words = kind if squad.whole or not squad.figures else self.figures_in_words(squad.figures)
        badge = f" ({rules.badges[squad.badge].name})" if squad.badge in rules.badges else ""
        return f"{words[:1].upper()}{words[1:]}{badge}"


def gives_in_words(rules: Rules, gives: Gives) -> str:
    """What a row gives, for a list of a table's rows."""

    if gives.table:
        return f"roll on the table {rules.name_of('tables', gives.table)}"
    counts = Counter(gives.figures).items()
    parts = [
        f"{rules.name_of('units', gives.unit)}, in place of the squad" * bool(gives.unit),
        *(f"{count} × " * (count > 1) + rules.name_of("figures", key) for key, count in counts),
        rules.name_of("badges", gives.badge),
    ]
    return listed(filter(None, parts))
