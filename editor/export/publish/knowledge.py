"""A set-up as one side knows it."""

from dataclasses import replace

from hexwright.engine.base.words import listed
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import HexwrightError, quoted
from hexwright.schema.model.scenario import Scenario, Side, Troops, Unit
from hexwright.schema.model.squads import CONCEALED, Fielding

MARKER = Troops(type=CONCEALED, squad=Fielding(concealed=True))


def side_called(scenario: Scenario, name: str) -> Side:
    """The side with this id or name."""
    sides = scenario.sides[:2]
    found = [side for side in sides if side.id == name] or [
        side for side in sides if name.strip().casefold() in (side.id, side.title.casefold())
    ]
    if not found:
        known = listed(side.id for side in sides) or "none"
        raise HexwrightError(f"{scenario.title} has no side called {quoted(name)}. Its sides are {known}.")
    return found[0]


def has_secrets(setup: Setup) -> bool:
    return any(piece.hidden for piece in setup.pieces)


def known_to(scenario: Scenario, side: Side) -> Scenario:
    """Each enemy that starts concealed, on the map or in a group, is a marker. The design notes are gone."""
    setup = assemble(scenario)
    view = Game(setup, started=False).view(side.id)
    secret = [piece.hidden and piece.side != view.side for piece in view.pieces]
    # The engine numbers the units that it can place in their order, and then each group's.
    placed = [unit for unit in scenario.units if unit.side in setup.side_numbers and scenario.on_map(unit.at)]
    hidden = [unit for unit, hide in zip(placed, secret, strict=False) if hide]
    shown = [unit for unit, hide in zip(placed, secret, strict=False) if not hide]
    # Whoever rides in a concealed transport would give away what it is.
    covered = {(unit.at, unit.side) for unit in hidden}
    shown = [unit for unit in shown if not (unit.squad.aboard and (unit.at, unit.side) in covered)]
    markers = [Unit(type=MARKER.type, squad=MARKER.squad, at=unit.at, side=unit.side) for unit in hidden]
    groups = []
    for column in setup.arrivals.columns:
        pairs = list(zip(column.group.units, column.pieces, strict=True))
        open_ones = [troops for troops, number in pairs if not secret[number]]
        groups.append(replace(column.group, units=(*open_ones, *[MARKER] * (len(pairs) - len(open_ones)))))
    return replace(
        scenario,
        units=(*shown, *sorted(markers, key=lambda marker: marker.at)),
        reinforcements=tuple(groups),
        text=freeze({code: replace(words, notes="") for code, words in scenario.text.items()}),
    )
