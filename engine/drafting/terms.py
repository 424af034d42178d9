"""A battle's terms: the medals, hands, clock and digging-in that can be tuned with its forces locked."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from hexwright.engine.analysis.naming import the
from hexwright.engine.drafting.deployment import cover_at, is_foot
from hexwright.engine.drafting.field import Field
from hexwright.engine.drafting.objectives import EXIT, Objective
from hexwright.engine.rules.victory.attrition import Attrition
from hexwright.engine.rules.victory.medals import Medals
from hexwright.engine.rules.victory.time_limit import takes_time_settings
from hexwright.schema.base.data import Data, freeze, merged
from hexwright.schema.base.hexes import disc
from hexwright.schema.base.records import changed
from hexwright.schema.base.words import attributive
from hexwright.schema.model.features import has_headquarters, has_objectives
from hexwright.schema.model.scenario import Medal, Obstacle, Scenario, Side
from hexwright.schema.model.squads import Control
from hexwright.schema.model.time_limits import OWN, USUAL

Values = Mapping[str, int]

WORTH = 2
"""Medals for an objective. At one, fighting decides more games than the objectives do."""
_MOST_WIRE = 6
BRIEFLY, ANY, MOST, ALL = range(4)
"""How many objectives the attacker needs, where they are captured and kept."""


class Term(NamedTuple):
    id: str
    title: str
    usual: int
    low: int
    high: int
    helps: int
    """1 if a higher value helps the attacker, and -1 if it helps the defender."""
    cost: float
    """How unwelcome each step from the usual value is. Tuning takes the cheapest steps first."""
    names: tuple[str, ...] = ()
    """For a choice, what each value is called."""

    def shown(self, value: int) -> str:
        return self.names[value] if self.names else str(value)


class Terms:
    def __init__(self, field: Field, scenario: Scenario, objectives: Sequence[Objective]) -> None:
        """`scenario` is the field's, set up."""
        self._field, self._scenario, self.objectives = field, scenario, objectives
        self._rules, self._victory = field.setup.rules, field.setup.victory
        self._held = [it for it in objectives if it.kind != EXIT]
        self._defences = {
            "dug-in": self._works("sandbag"),
            "strongpoints": self._works("bunker"),
            "wire": self._wire(),
        }
        found = (*self._goals(), *self._clock(), *self._command(), *self._digging())
        self.all = [it._replace(usual=max(it.low, min(it.usual, it.high))) for it in found]

    @property
    def usual(self) -> dict[str, int]:
        return {term.id: term.usual for term in self.all}

    def _count(self, side: Side) -> int:
        return sum(not self._field.kind(each).joins for each in self._field.troops(side.id))

    def _of(self, side: Side, what: str) -> str:
        return f"{attributive(side.title)} {what}"

    # What can be tuned

    def _goals(self) -> Iterator[Term]:
        attacker, defender = self._field.attacker, self._field.defender
        attackers, defenders, offer = self._count(attacker), self._count(defender), WORTH * len(self._held)
        if has_objectives(self._rules):
            if len(self._held) > 1:
                amounts = (
                    "one, for a round",
                    "any one",
                    "most" if len(self._held) > 2 else "the furthest",
                    "all",
                )
                yield Term("needed", "Objectives to take", MOST, BRIEFLY, ALL, -1, 4.6, amounts)
        elif isinstance(self._victory, Attrition):
            names = tuple(f"{5 * twentieths}% of the enemy" for twentieths in range(20))
            yield Term("share", "Points to win", 10, 6, 19, -1, 0.6, names)
            yield Term("worth", "Points for an objective", 4, 3, 8, 1, 1.2)
        elif isinstance(self._victory, Medals):
            usual = round(0.6 * offer) + min(4, round(0.4 * defenders))
            yield Term(
                "attacker-medals",
                self._of(attacker, "medals"),
                usual,
                3,
                max(3, defenders + offer - 1),
                -1,
                1,
            )
            usual, high = offer + min(5, round(0.4 * attackers)), offer + max(2, attackers - 1)
            yield Term("defender-medals", self._of(defender, "medals"), usual, offer + 2, high, 1, 1.1)

    def _clock(self) -> Iterator[Term]:
        field = self._field
        if not (self._rules.victory.use in OWN or takes_time_settings(self._victory)):
            return
        furthest = max(field.steps.get(it.at, 0) for it in self.objectives)
        arrivals = max((group.turn for group in self._scenario.reinforcements), default=0)
        title = f"Last {field.setup.command.round_name}"
        if has_headquarters(self._rules):
            # Every unit acts in every round.
            low = max(3, arrivals + 1)
            usual = max(low, 2 + math.ceil(furthest / 2))
            yield Term("rounds", title, usual, low, usual + 3, 1, 1)
        else:
            usual, low = 2 * furthest + 6, max(furthest + 1, 6, arrivals + 2)
            yield Term("rounds", title, usual, low, max(usual, low) + 8, 1, 5 / usual)

    def _command(self) -> Iterator[Term]:
        attacker, defender = self._field.attacker, self._field.defender
        if self._field.setup.command.uses_cards:
            yield Term("attacker-cards", self._of(attacker, "hand"), 5, 4, 7, 1, 1.6)
            yield Term("defender-cards", self._of(defender, "hand"), 4, 3, 6, -1, 1.6)
        if has_headquarters(self._rules):
            yield Term("attacker-actions", self._of(attacker, "actions"), 3, 2, 4, 1, 2.2)
            yield Term("defender-actions", self._of(defender, "actions"), 3, 2, 4, -1, 2.2)
        # With command points, whoever moves first is the attacker.
        if self._field.setup.command.uses_cards or has_headquarters(self._rules):
            yield Term("first", "Moving first", 0, 0, 1, -1, 3.5, (the(attacker.title), the(defender.title)))

    def _obstacle(self, look: str) -> str:
        return next((id_ for id_, kind in self._rules.obstacles.items() if kind.look == look), "")

    def _wire(self) -> list[Obstacle]:
        """On the open ground just short of the objectives."""
        field, wire = self._field, self._obstacle("wire")
        taken = {it.at for it in (*self._scenario.obstacles, *self._scenario.units)} | {
            it.at for it in self._held
        }
        taken.update(place for zone in self._scenario.zones for place in zone.hexes)
        before = (
            (it.at.distance(at), field.steps[at], at)
            for it in self._held
            for at in disc(it.at, 2)
            if wire and at not in taken and 2 <= field.steps.get(at, 0) < field.steps[it.at]
        )
        hexes = dict.fromkeys(
            at for *_, at in sorted(before) if not (cover_at(field, at) or field.is_wet(at))
        )
        return [Obstacle(at=place, type=wire) for place in hexes][:_MOST_WIRE]

    def _works(self, look: str) -> list[Obstacle]:
        """One for each defender on foot that could have it: first those in the open, and those on objectives."""
        field = self._field
        works = self._obstacle(look)
        taken, prizes = {it.at for it in self._scenario.obstacles}, {it.at for it in self._held}
        own = (
            it.at for it in self._scenario.units if it.side == field.defender.id and is_foot(field.kind(it))
        )
        hexes = [at for at in dict.fromkeys(own) if works and not (at in taken or field.is_wet(at))]
        if look == "sandbag":
            hexes = [at for at in hexes if not field.tile(at).no_digging]
        else:
            hexes = [at for at in hexes if at in prizes and self._rules.obstacles[works].stats.fortification]
        hexes.sort(key=lambda at: (cover_at(field, at) >= 1, at not in prizes, field.steps.get(at, 99)))
        return [Obstacle(at=place, type=works) for place in hexes]

    def _digging(self) -> Iterator[Term]:
        if trenches := self._defences["dug-in"]:
            exposed = sum(cover_at(self._field, it.at) < 1 for it in trenches)
            yield Term("dug-in", "Defenders dug in", math.ceil(exposed / 2), 0, len(trenches), -1, 0.9)
        if forts := self._defences["strongpoints"]:
            yield Term("strongpoints", "Objectives fortified", 0, 0, len(forts), -1, 1.8)
        if wire := self._defences["wire"]:
            # Squad battles have few other small steps.
            yield Term(
                "wire", "Hexes of wire", 0, 0, len(wire), -1, 1.2 if has_objectives(self._rules) else 3
            )

    # The scenario

    def applied(self, values: Values) -> Scenario:
        field, scenario = self._field, self._scenario
        roles = {field.attacker.id: "attacker", field.defender.id: "defender"}
        return changed(
            scenario,
            sides=tuple(self._side(side, roles[side.id], values) for side in scenario.sides),
            first=list(roles)[values.get("first", 0)],
            medals=tuple(self._medals(values)),
            obstacles=(
                *scenario.obstacles,
                *(it for id_, works in self._defences.items() for it in works[: values.get(id_, 0)]),
            ),
            rules=freeze(merged(scenario.rules, self._victory_rules(values))),
            locks=("units", "arrivals"),
        )

    def _side(self, side: Side, role: str, values: Values) -> Side:
        side = changed(
            side, cards=values.get(f"{role}-cards", 0), medals=values.get(f"{role}-medals", side.medals)
        )
        return changed(side, hq=replace(side.hq, actions=values.get(f"{role}-actions")))

    def _victory_rules(self, values: Values) -> dict[str, Data]:
        use, settings = self._rules.victory.use, dict[str, Data]()
        if "rounds" in values:
            settings[OWN.get(use, USUAL).key] = values["rounds"]
            settings |= {} if use in OWN else {"final": 0, "tie": self._field.defender.id}
        if "share" in values:
            settings["target"] = f"ceil(total * {5 * values['share']} / 100)"
        return {"victory": {"use": use, "with": settings}} if settings else {}

    def _medals(self, values: Values) -> Iterator[Medal]:
        attacker, defender = self._field.attacker.id, self._field.defender.id
        furthest = max(self.objectives, key=lambda it: self._field.steps[it.at])
        for objective in self.objectives:
            medal = Medal(at=(objective.at,), name=objective.name, worth=WORTH)
            if objective.kind == EXIT:
                yield replace(medal, kind="exit", side=attacker, worth=1)
            elif has_objectives(self._rules):
                # The worths never allow a draw. One that counts for a single side outweighs the furthest.
                is_key, needed = objective is furthest, values.get("needed", MOST)
                side = "" if is_key else (attacker, attacker, "", defender)[needed]
                control = Control(owner=defender, score=2 * (needed == BRIEFLY and not is_key))
                is_double = side or (needed == MOST and is_key and len(self._held) % 2 == 0)
                yield replace(medal, side=side, worth=2 if is_double else 1, control=control)
            elif "worth" in values:
                yield replace(medal, side=attacker, worth=values["worth"])
            else:
                yield medal
