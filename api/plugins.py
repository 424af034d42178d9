"""What a plug-in builds on. The manual's page "Plug-ins" says how."""

from hexwright.engine.actions import DONE, Action, Event, Outcome
from hexwright.engine.board.grid import Grid, members
from hexwright.engine.board.movement import Reach
from hexwright.engine.bots import Bot
from hexwright.engine.chance import Stream
from hexwright.engine.game import Game
from hexwright.engine.pieces import Orders, Piece
from hexwright.engine.seams import CombatModel, CommandSystem, Listener, Odds, Sight, VictoryRule
from hexwright.engine.setup import Setup
from hexwright.engine.steps import Decision, Then
from hexwright.engine.view import View
from hexwright.schema.problems import Problem
from hexwright.schema.records import Record, entry, record

__all__ = [
    "DONE",
    "Action",
    "Bot",
    "CombatModel",
    "CommandSystem",
    "Decision",
    "Event",
    "Game",
    "Grid",
    "Listener",
    "Odds",
    "Orders",
    "Outcome",
    "Piece",
    "Problem",
    "Reach",
    "Record",
    "Setup",
    "Sight",
    "Stream",
    "Then",
    "VictoryRule",
    "View",
    "entry",
    "members",
    "record",
]
