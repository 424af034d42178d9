"""The window's modes and panels, in the order in which it shows them. Adding one is a line here."""

from hexwright.editor.balance.mode import BalanceMode
from hexwright.editor.design import DesignMode
from hexwright.editor.modes import Mode
from hexwright.editor.panels.base import Panel
from hexwright.editor.panels.briefing import BriefingPanel
from hexwright.editor.panels.forces import Forces
from hexwright.editor.panels.history import History
from hexwright.editor.panels.inspector import Inspector
from hexwright.editor.panels.layers import Layers
from hexwright.editor.panels.problems import Problems
from hexwright.editor.panels.reinforcements import Reinforcements
from hexwright.editor.play.mode import PlayMode
from hexwright.editor.workbench.mode import RulesMode

MODES: tuple[type[Mode], ...] = (
    DesignMode,
    RulesMode,
    PlayMode,
    BalanceMode,
)
"""A scenario opens in the first. The start page offers to go straight to one whose id is `play`."""

PANELS: tuple[type[Panel], ...] = (
    Inspector,
    Forces,
    Reinforcements,
    BriefingPanel,
    Problems,
    History,
    Layers,
)
