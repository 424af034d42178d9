"""What a plug-in builds on. The manual's page "Plug-ins" says how."""

from hexwright.engine.actions import DONE, Action, Event, Outcome
from hexwright.engine.board.grid import Grid, members
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.movement import Reach
from hexwright.engine.board.tiles import Effect as DiceTerm
from hexwright.engine.board.tiles import Tile
from hexwright.engine.bots import Bot
from hexwright.engine.chance import Stream
from hexwright.engine.game import Game
from hexwright.engine.pieces import Orders, Piece, Status
from hexwright.engine.seams import CombatModel, CommandSystem, FaceUp, Listener, Odds, Sight, VictoryRule
from hexwright.engine.setup import Setup
from hexwright.engine.steps import Decision, Step, Then
from hexwright.engine.view import View
from hexwright.schema.model import Scenario, Side, Troops
from hexwright.schema.problems import Fix, Problem
from hexwright.schema.records import Record, entry, record
from hexwright.schema.rules import UnitType
from hexwright.schema.squads import Barrage

__all__ = [
    "DONE",
    "Action",
    "Barrage",
    "Bot",
    "CombatModel",
    "CommandSystem",
    "Decision",
    "DiceTerm",
    "Event",
    "FaceUp",
    "Fix",
    "Game",
    "Grid",
    "Ground",
    "Listener",
    "Odds",
    "Orders",
    "Outcome",
    "Piece",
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
