"""Building a `Setup`: the scenario's fixed tables, its house rules, and the three parts that it names."""

from collections.abc import Collection
from typing import Any

from hexwright.engine.core import plugins
from hexwright.engine.core.seams.combat import CombatModel
from hexwright.engine.core.seams.command import CommandSystem
from hexwright.engine.core.seams.victory import VictoryRule
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.effects.house_rules import HouseRules
from hexwright.engine.rules.adapter import adapted
from hexwright.engine.rules.victory.time_limit import TimeLimit
from hexwright.engine.text.describe import describe_card
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import read_record
from hexwright.schema.model.scenario import Scenario

_DECISIVE = ("scored", "eliminated", "exited", "lost", "refereed")
"""Events after which the game may be over, whoever listens."""
_BASES: dict[str, type] = {"command": CommandSystem, "combat": CombatModel, "victory": VictoryRule}
_STAND_INS = {"command": "cards", "combat": "symbol-dice", "victory": "medals"}


def assemble(scenario: Scenario, open_kinds: Collection[str] = ()) -> Setup:
    """Any draft compiles: what makes no sense is left out, and listed in `faults`."""
    setup = Setup(scenario, open_kinds)
    setup.house_rules = house_rules = HouseRules(
        setup, open_kinds, lambda card, mirrored: describe_card(setup.rules.cards[card], mirrored=mirrored)
    )
    setup.combat = _part(setup, "combat")
    setup.combat.muster(setup.pieces)
    setup.command = _part(setup, "command")
    setup.seat_players()
    setup.victory = _part(setup, "victory")
    setup.time_limit = TimeLimit(setup)
    setup.parts = [setup.command, setup.combat, setup.victory, house_rules]
    setup.listeners = {kind: [] for kind in _DECISIVE}
    for part in (setup.victory, setup.time_limit, setup.combat, setup.command, setup.arrivals, house_rules):
        for kind, listener in part.listeners().items():
            setup.listeners.setdefault(kind, []).append(listener)
    setup.moments = house_rules.listeners().keys()
    return setup


def _part(setup: Setup, group: str) -> Any:
    seam = getattr(setup.rules, group)
    try:
        made = plugins.load(group, seam.use, _BASES[group])
        made = adapted(made) if group == "combat" else made
        part = made(setup, read_record(made.Settings, seam.settings))
        dict(part.listeners())
        return part
    except plugins.PluginError as error:
        message = str(error)
    except Exception as error:
        message = str(plugins.broken(group, seam.use, error))
    setup.faults.append(Problem("error", "plug-in", message, ("rules", group)))
    made = plugins.load(group, _STAND_INS[group])
    return made(setup, made.Settings())
