"""Hexwright for programs: load, edit, validate, play and balance scenarios.

This module and `hexwright.api.plugins` are the whole public interface, and keep working from release to
release. Everything else in `hexwright` is private. The manual's page "Python" has examples.
"""

from hexwright.api._balancing import Balance, Difference, Proposal, balance, compare, tune
from hexwright.api._editing import add_unit, change, draw_path, move_unit, paint, remove_unit, with_variant
from hexwright.api._files import from_data, load, new, save, to_data, validate
from hexwright.api._playing import Game, play
from hexwright.engine.analysis.stats import Estimate
from hexwright.engine.checks import Unplayable
from hexwright.engine.core.actions import Action, Event, Outcome, Refused
from hexwright.engine.text.narration import tell
from hexwright.schema.base.problems import FileError, HexwrightError, Problem
from hexwright.schema.model.scenario import Scenario

__all__ = [
    "Action",
    "Balance",
    "Difference",
    "Estimate",
    "Event",
    "FileError",
    "Game",
    "HexwrightError",
    "Outcome",
    "Problem",
    "Proposal",
    "Refused",
    "Scenario",
    "Unplayable",
    "add_unit",
    "balance",
    "change",
    "compare",
    "draw_path",
    "from_data",
    "load",
    "move_unit",
    "new",
    "paint",
    "play",
    "remove_unit",
    "save",
    "tell",
    "to_data",
    "tune",
    "validate",
    "with_variant",
]
