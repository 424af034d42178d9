"""What a plug-in builds on. The manual's page "Plug-ins" says how."""

from typing import TYPE_CHECKING

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import Grid, members
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.movement import Reach
from hexwright.engine.board.tiles import DiceTerm, Tile
from hexwright.engine.bots import Bot
from hexwright.engine.core.actions import DONE, Action, Event, Outcome
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.pieces import Orders, Piece, Status
from hexwright.engine.core.players import Player
from hexwright.engine.core.seams.combat import CombatModel, Footing, Odds, Sight
from hexwright.engine.core.seams.command import CommandSystem, FaceUp, Handed
from hexwright.engine.core.seams.part import Listener
from hexwright.engine.core.seams.victory import VictoryRule
from hexwright.engine.core.setup import Setup
from hexwright.engine.core.steps import Decision, Step, Then
from hexwright.engine.core.view import View
from hexwright.schema.base.problems import Fix, Problem
from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.rules import UnitType
from hexwright.schema.model.scenario import Scenario, Side, Troops
from hexwright.schema.model.squads import Barrage

if TYPE_CHECKING:
    from hexwright.engine.core.game import Game
else:
    # The same game, which can also be started from a scenario.
    from hexwright.api._playing import Game

__all__ = [
    "DONE",
    "Action",
    "Barrage",
    "Bot",
    "By",
    "CombatModel",
    "CommandSystem",
    "Decision",
    "DiceTerm",
    "Display",
    "Event",
    "FaceUp",
    "Fix",
    "Footing",
    "Game",
    "Grid",
    "Ground",
    "Handed",
    "Listener",
    "Odds",
    "Orders",
    "Outcome",
    "Piece",
    "Player",
    "Problem",
    "Reach",
    "Record",
    "Scenario",
    "Setup",
    "Side",
    "Sight",
    "Status",
    "Step",
    "Stream",
    "Then",
    "Tile",
    "Troops",
    "UnitType",
    "VictoryRule",
    "View",
    "entry",
    "members",
    "record",
]
