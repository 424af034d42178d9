"""The steps from a map and a table to a battle, which the command and the dialog share."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hexwright.editor.dialogs.importing.reports import room_in
from hexwright.engine.analysis.naming import games, the
from hexwright.engine.analysis.stats import with_span
from hexwright.engine.analysis.trials import gameplay_of
from hexwright.engine.base.words import counted, does, listed, lowered, sentence
from hexwright.engine.drafting.balancing import Outcome
from hexwright.engine.drafting.briefing import briefed
from hexwright.engine.drafting.deployment import deployed
from hexwright.engine.drafting.field import Field, Formation
from hexwright.engine.drafting.objectives import EXIT, Features, Objective, proposed, within_reach
from hexwright.engine.drafting.terms import Terms, Values
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.starting import new_scenario
from hexwright.schema.formats.forces.fitting import at_playable_scale, with_sides
from hexwright.schema.formats.forces.headings import MEASURES
from hexwright.schema.formats.forces.importing import ANYWHERE, Choices, Entry, ForcesImport, add_forces
from hexwright.schema.formats.forces.matching import Sides
from hexwright.schema.formats.forces.places import Gazetteer, Places, key_of, place_words
from hexwright.schema.formats.forces.rows import ForcesTable
from hexwright.schema.model.features import has_squads
from hexwright.schema.model.scenario import Scenario

SEATS = ("bottom", "top")
FEWEST_UNITS = 2
_STANDARD = 113
"""Hexes."""


@dataclass(frozen=True)
class Muster:
    """A table's forces, at a playable scale, on a map."""

    table: ForcesTable
    ground: Scenario
    """With its sides named, and no units."""
    gazetteer: Gazetteer
    choices: Choices
    """With the ratios that were fitted."""
    wanted_attacker: str = ""

    @cached_property
    def forces(self) -> ForcesImport:
        return add_forces(self.table, self.ground, room_in(self.ground), self.choices, self.gazetteer)

    @property
    def scenario(self) -> Scenario:
        return self.forces.scenario

    def entries(self, side: str) -> list[Entry]:
        return [
            it for it in self.forces.entries if it.side and it.side.id == side and it.amount and not it.fault
        ]

    @cached_property
    def attacker(self) -> str:
        """Unless it is given: a side that lands or drops, or else the one with more units."""
        if text := self.wanted_attacker:
            said = (
                name.meaning
                for name in self.forces.names
                if name.topic == "side" and key_of(name.text) == key_of(text)
            )
            if side := self.ground.side(
                next(said, "") or Sides(self.ground, self.choices.mapping).match(text) or ""
            ):
                return side.id
            hint = suggestion(text, [side.id for side in self.ground.sides])
            raise HexwrightError(
                f"The attacker must be one of the sides, and there is no {quoted(text)}. {hint}"
            )

        def drive(side: str) -> tuple[bool, int]:
            own = self.entries(side)
            lands = any(it.row.place == "landing" or it.coming.how == "paradrop" for it in own)
            return lands, sum(it.units for it in own)

        return max((side.id for side in self.ground.sides), key=drive)

    @property
    def formations(self) -> list[Formation]:
        """Rows of one name and place make one formation."""
        found: dict[object, Formation] = {}
        for entry in self.forces.entries:
            if entry.side and entry.troops and entry.is_unplaced:
                empty = Formation(entry.side.id, entry.row["formation"], (), entry.spot.hexes)
                so_far = found.setdefault(key := empty if empty.name else id(entry), empty)
                found[key] = so_far._replace(troops=so_far.troops + entry.troops)
        return list(found.values())

    @property
    def scale(self) -> str:
        used = {entry.measure for entry in self.forces.entries if entry.troops}
        ratios = {each: self.choices.ratio(each) for each in MEASURES if each in used}
        parts = (f"{ratio:,g} {each.removesuffix('s' * (ratio == 1))}" for each, ratio in ratios.items())
        return f"A unit stands for about {listed(parts, 'or')}." if ratios else ""

    def so_far(self) -> Scenario:
        """For a battle that cannot be finished: the map, with each side along its own edge."""
        vague = (it for it in self.forces.entries if it.row.place and not it.spot.is_exact)
        places = {it.row.place: it.spot.hexes[0].label if it.spot.hexes else ANYWHERE for it in vague}
        choices = replace(self.choices, deploy=False, places=places)
        return add_forces(self.table, self.ground, room_in(self.ground), choices).scenario

    def check(self) -> None:
        """Raises `HexwrightError` unless there are two sides with enough to fight with."""
        counts = {side: sum(it.units for it in self.entries(side.id)) for side in self.ground.sides}
        if not all(counts.values()):
            there = [the(side.title) for side, count in counts.items() if count]
            has = f"forces for one side only, {there[0]}" if there else "no forces"
            raise HexwrightError(f"The table has {has}. A battle needs two sides: add rows for the other.")
        for side, count in counts.items():
            if count < FEWEST_UNITS:
                smaller = "" if has_squads(rules_for(self.ground)) else ", or make it a squad battle"
                raise HexwrightError(
                    f"There are too few forces: {does(the(side.title), 'make')} only {counted(count, 'unit')}, and a "
                    f"side needs at least {FEWEST_UNITS}. Add rows or strengths to the table{smaller}."
                )

    def seated(self, seat: str) -> "Muster":
        """With the attacker at that edge."""
        sides = tuple(
            changed(side, seat=seat if side.id == self.attacker else SEATS[seat == "bottom"])
            for side in self.ground.sides
        )
        return replace(self, ground=changed(self.ground, sides=sides), wanted_attacker=self.attacker)


def mustered(table: ForcesTable, ground: Scenario, gazetteer: Gazetteer, choices: Choices) -> Muster:
    year = str(ground.source.year or "") if ground.source else ""
    sides = new_scenario(ground.board, ground.ruleset).sides
    ground = changed(ground, sides=sides, about=changed(ground.about, date=year))
    ground, choices = with_sides(table, ground, replace(choices, spread=True))
    room = min(3, (len(list(ground.board.hexes())) / _STANDARD) ** 0.6)
    fewest, most = (5, 12) if has_squads(rules_for(ground)) else (6, 15)
    playable = range(max(3, round(fewest * room)), max(4, round(most * room)) + 1)
    first = Muster(table, ground, gazetteer, choices)
    return replace(first, choices=at_playable_scale(first.forces.entries, choices, playable))


class Attack:
    """Who comes from where, and what there is to take."""

    def __init__(self, muster: Muster, seat: str, notes: Sequence[str] = ()) -> None:
        self.muster, self.seat, self.notes = muster.seated(seat), seat, notes
        self.field = Field(self.muster.scenario, muster.attacker, self.muster.formations)
        self.features = Features(self.field, muster.gazetteer.landmarks)
        self.reachable = within_reach(self.field, self.features.all)
        self.proposed = proposed(self.field, self.reachable)

    def with_crossing(self) -> "Attack":
        """A river that nothing crosses gets a ford or a bridge, if the battle cannot be fought without."""
        field, ground = self.field, self.muster.ground
        is_cut_off = any(
            at not in field.steps and not field.is_wet(at) for at in field.given_places(field.defender.id)
        )
        if (self.proposed and not is_cut_off) or not (crossing := field.crossing()):
            return self
        note = f"Nothing crosses the river on this map, so there is now a {crossing.type} at {crossing.at.label}."
        muster = replace(self.muster, ground=changed(ground, obstacles=(*ground.obstacles, crossing)))
        return Attack(muster, self.seat, [note])

    def objective(self, text: str) -> Objective:
        """From its name, a hex or a position, perhaps after `NAME=`."""
        name, _, where = text.rpartition("=")
        found = next((it for it in self.features.all if key_of(it.name) == key_of(where)), None)
        if not found:
            hexes = (
                Places(self.field.scenario, self.muster.gazetteer)
                .spot(where.strip(), self.field.defender)
                .hexes
            )
            if not hexes:
                raise HexwrightError(f"The objective {quoted(text)} names no place.")
            found = self.features.at(hexes[0])
        return found._replace(name=name.strip() or found.name)

    def words_for(self, objective: Objective) -> str:
        """What `objective` reads as this one, even after the grid has moved."""
        same = (it.name for it in self.features.all if (it.at, it.kind) == (objective.at, objective.kind))
        return f"{objective.name}={next(same, '') or place_words(self.field.scenario, objective.at)}"


def attack_of(muster: Muster, seat: str = "") -> Attack:
    """Raises `HexwrightError` unless there are two sides with enough to fight with."""
    muster.check()
    return max(
        (Attack(muster, each).with_crossing() for each in ([seat] if seat else _seats(muster))), key=_promise
    )


def _seats(muster: Muster) -> Sequence[str]:
    """Where the attacker may sit. The table's places can settle it."""
    middle = (muster.ground.board.rows - 1) / 2
    rows = Counter[bool]()
    for side in muster.ground.sides:
        own = [it for it in muster.entries(side.id) if it.spot.hexes and it.coming.how != "paradrop"]
        own = [it for it in own if not it.coming.how] or own
        rows[side.id == muster.attacker] = round(
            10 * sum(it.spot.hexes[0].row - middle for it in own) / (len(own) or 1)
        )
    return [SEATS[rows[True] < rows[False]]] if abs(rows[True] - rows[False]) >= 10 else SEATS


def _promise(attack: Attack) -> float:
    """The main objective counts most, and the bottom edge is the usual one."""
    merits = sum((1 + it.merit) / rank for rank, it in enumerate(attack.proposed, 1))
    return merits + 0.6 * (attack.seat == "bottom") - 2 * len(attack.notes)


class Battle:
    """Set up, with objectives. Only its terms are left to tune."""

    def __init__(self, attack: Attack, objectives: Sequence[Objective] | None = None) -> None:
        """Raises `HexwrightError` if there is nothing that the attackers can take."""
        self.attack, self.muster, self.field = attack, attack.muster, attack.field
        self.objectives = list(attack.proposed if objectives is None else objectives)
        attackers = the(self.field.attacker.title)
        if objectives is None and not attack.features.all:
            raise HexwrightError(
                "There is nothing on this ground to fight for: no village, bridge, height, wood or road. "
                "Move the centre, make the hexes larger, or pick the objectives yourself."
            )
        if objectives is None and not self.objectives:
            raise HexwrightError(
                f"There is nothing for {attackers} to fight for: {listed(it.name for it in attack.features.all[:5])} "
                "cannot be reached, or lie on their start line. Move or turn the grid, or pick the objectives yourself."
            )
        if not self.objectives:
            raise HexwrightError("There are no objectives. Pick at least one.")
        for each in self.objectives:
            if each.at not in self.field.steps:
                raise HexwrightError(sentence(f"{attackers} cannot reach {each.name} at {each.at.label}"))
        self.objectives.sort(key=lambda it: it.kind == EXIT)
        self.terms = Terms(
            self.field, deployed(self.field, [it.at for it in self.objectives]), self.objectives
        )

    def plays_as(self, other: "Battle") -> bool:
        """Names make no difference."""
        one, two = (it.terms.applied(it.terms.usual) for it in (self, other))
        bare = (
            changed(it, medals=tuple(replace(medal, name="") for medal in it.medals)) for it in (one, two)
        )
        return gameplay_of(next(bare)) == gameplay_of(next(bare))

    def scenario(self, values: Values | None = None) -> Scenario:
        forces = {side.id: list(self._forces(side.id)) for side in self.muster.ground.sides}
        return briefed(self.field, self.terms, values or self.terms.usual, forces, self.muster.scale)

    def _forces(self, side: str) -> Iterator[str]:
        """Those that are there at the start: `A Squadron (19 tanks)`, or with no name, `600 men`."""
        parts: dict[str, list[str]] = {}
        entries = self.muster.entries(side)
        for entry in [it for it in entries if it.coming.how not in ("turn", "roll")] or entries:
            assert entry.kind
            kind = lowered(entry.kind.title(self.field.setup.rules))
            what = entry.measure.removesuffix("s" * (entry.amount == 1))
            size = (
                f"{entry.amount:,.0f} {what}" if what else f"{counted(round(entry.amount), 'unit')} of {kind}"
            )
            parts.setdefault(entry.row["formation"], []).append(size)
        yield from (f"{name} ({listed(sizes)})" for name, sizes in parts.items() if name)
        yield from parts.get("", ())

    def verdict(self, outcome: Outcome) -> str:
        attacker, defender = self.field.attacker, self.field.defender
        if not outcome.score.finished:
            return "No game finished, so the battle is not tuned."
        rate = sentence(
            f"{does(the(attacker.title), 'win')} {with_span(outcome.share)} of {games(outcome.score.finished)}"
        )
        if outcome.is_even:
            return rate
        is_behind = outcome.share.value < 0.5
        weaker = the((attacker if is_behind else defender).title)
        feat = "eliminating a unit or two" if is_behind else "holding out for a few turns"
        return (
            f"No setting that was tried makes it even, and this is the nearest. {rate} Give it uneven victory "
            f"conditions: let {weaker} win by {feat}, or play it twice, changing sides, and add up the scores."
        )
