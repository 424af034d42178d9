"""Random squad battles to learn from: python tools/training/battles.py FOLDER FIRST_SEED COUNT

Most are made from nothing, with units added until `greedy` finds them about even. With the name of a scenario
after COUNT, they are that one with some of its ground, units and rounds changed.
"""

import contextlib
import sys
from collections import Counter
from pathlib import Path
from random import Random
from typing import Any

from hexwright import api
from hexwright.engine.bots.playing import play
from hexwright.engine.checks import prepare
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.scenario import Scenario

SIDES = ("allies", "axis")
"""The first attacks from the bottom, unless the battle is a meeting."""
_TERRAIN = "FFFTTHHrrfhh"
_LEGEND = {"F": "forest", "T": "town", "H": "hedgerow", "r": "rough", "f": "fields", "h": "hill"}
_SQUADS = [
    *[{"type": "squad"}] * 6,
    *[{"type": name} for name in ("command-squad", "machine-gun-squad") * 2],
    *[{"type": name} for name in ("elite-squad", "german-machine-gun-squad", "mortar-squad")],
    *[{"type": "squad", "badge": name} for name in ("anti-tank", "anti-tank", "engineer", "flamethrower")],
]
_VEHICLES = ("sherman", "sherman", "panzer-iii", "panzer-iii", "panzer-iv", "crusader", "half-track", "tiger")
_GAMES = 16


class Battle:
    def __init__(self, seed: int) -> None:
        self.random = random = Random(seed)
        self.columns, self.rows = random.randint(9, 13), random.randint(8, 12)
        self.rounds, self.is_meeting = random.randint(4, 8), random.random() < 0.2
        self.armour, self.hides = random.choice((0, 0.15, 0.25, 0.45)), random.random() < 0.3
        density = random.uniform(0.12, 0.4)
        self.map = {
            place: random.choice(_TERRAIN) if random.random() < density else "."
            for row in range(self.rows)
            for place in self._row(row)
        }
        depth = self.rows // 2 if self.is_meeting else random.randint(1, 3)
        near = [place for row in (depth - 1, depth, depth + 1) for place in self._row(row)[1:-1]]
        self.goals = random.sample(near, random.choice((1, 1, 1, 2, 3)))
        for place in self.goals:
            self.map[place] = random.choice("TTTFrrh.")
        self.units: list[dict[str, Any]] = []
        self.relief = [[self._squad() for _ in range(random.choice((0, 0, 1, 2, 3)))] for _ in SIDES]
        self.rest = self._rest()
        for side in (0, 1):
            for _ in range(random.randint(4, 6) - side):
                self.add(side)

    def _row(self, row: int) -> list[Hex]:
        return [Hex(row, 2 * column + row % 2) for column in range(self.columns - row % 2)]

    def _squad(self) -> dict[str, Any]:
        return dict(self.random.choice(_SQUADS))

    def add(self, side: int) -> None:
        random, defends = self.random, side == 1 and not self.is_meeting
        if defends:
            places = [place for place in self.map if min(map(place.distance, self.goals)) <= 2]
        else:
            places = [place for row in (0, 1) for place in self._row(row if side else self.rows - 1 - row)]
        taken = {unit["at"] for unit in self.units}
        place = random.choice([place for place in places if place.label not in taken])
        troops = [self._squad()]
        if self.map[place] not in "TH" and random.random() < self.armour:
            is_gun = defends and random.random() < 0.6
            troops = (
                [{"type": "six-pounder"}, {"type": "squad"}]
                if is_gun
                else [{"type": random.choice(_VEHICLES)}]
            )
        squad = (
            {"concealed": self.hides, "stance": random.choice(("fresh", "fresh", "op-fire"))}
            if defends
            else {}
        )
        self.units += [{"at": place.label, "side": SIDES[side], "squad": squad, **each} for each in troops]

    def _rest(self) -> dict[str, Any]:
        random, victory = self.random, {"use": "objectives", "with": {"rounds": self.rounds}}
        has_decks, by_cards, by_medals = (random.random() < share for share in (0.2, 0.06, 0.1))
        control = {} if self.is_meeting else {"owner": SIDES[1]}
        control |= {"score": 1} if self.is_meeting and random.random() < 0.5 else {}
        sides = [
            {"id": side, "seat": seat, "cards": 4 if by_cards else 2 * has_decks, "medals": 4}
            | {"headquarters": {"decks": ["artillery", "tank-buster"] * has_decks}}
            for side, seat in zip(SIDES, ("bottom", "top"), strict=True)
        ]
        command = (
            {"use": "cards"} if by_cards else {"use": "actions", "with": {"actions": random.randint(2, 3)}}
        )
        return {
            "sides": sides,
            "first": random.choice(SIDES),
            "medals": [
                {"at": place.label, "control": control | {"points": has_decks * 1}} for place in self.goals
            ],
            "zones": [
                {
                    "id": side,
                    "kind": "entry",
                    "side": side,
                    "hexes": [place.label for place in self._row(row)[2:-2]],
                }
                for side, row in zip(SIDES, (self.rows - 1, 0), strict=True)
            ],
            "reinforcements": [
                {"id": side, "side": side, "arrives": "turn", "turn": random.randint(1, self.rounds - 1)}
                | {"zone": side, "units": units}
                for side, units in zip(SIDES, self.relief, strict=True)
                if units
            ],
            "rules": {"command": command, "victory": {"use": "medals"} if by_medals or by_cards else victory},
        }

    def scenario(self) -> Scenario:
        rows = [
            " " * (row % 2) + " ".join(map(self.map.__getitem__, self._row(row))) for row in range(self.rows)
        ]
        return api.from_data(
            {"kind": "scenario", "format": 1, "ruleset": "squad-battles", "units": self.units}
            | {"board": {"size": f"{self.columns}x{self.rows}"}, "map": {"legend": _LEGEND, "rows": rows}}
            | self.rest
        )

    def evened(self) -> Scenario | None:
        for _ in range(5):
            if min(wins := _wins(scenario := self.scenario())) >= _GAMES / 4:
                return scenario
            for _ in range(2 if min(wins) <= 1 else 1):
                self.add(wins.index(min(wins)))
            if len(self.units) > 17:
                break
        return None


def _wins(scenario: Scenario) -> list[int]:
    setup = prepare(scenario)
    winners = Counter(each.winner for seed in range(_GAMES) if (each := play(setup, seed).outcome()))
    return [winners[side.id] for side in scenario.sides]


def varied(name: str, seed: int) -> Scenario | None:
    random, scenario = Random(seed), api.load(name)
    places = [place.label for place in scenario.board.hexes()]
    for place in random.sample(places, 6):
        scenario = api.paint(scenario, random.choice(("open", "open", "forest", "rough")), place)
    for unit in random.sample(scenario.units, 3):
        near = [place.label for place in scenario.board.hexes() if 0 < place.distance(unit.at) <= 2]
        with contextlib.suppress(api.HexwrightError):
            scenario = api.move_unit(scenario, unit.at.label, random.choice(near))
    rounds = (prepare(api.load(name)).victory.last_round() or 6) + random.choice((0, 0, 1))
    scenario = api.change(scenario, "rules.victory.with.rounds", rounds)
    is_sound = not any(problem.severity == "error" for problem in api.validate(scenario))
    return scenario if is_sound and min(_wins(scenario)) >= _GAMES / 4 else None


def main(folder: str, first: str, count: str, name: str = "") -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    for seed in range(int(first), int(first) + int(count)):
        if scenario := varied(name, seed) if name else Battle(seed).evened():
            api.save(scenario, Path(folder, f"{name}{seed}.yaml"))


if __name__ == "__main__":
    main(*sys.argv[1:])
