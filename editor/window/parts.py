"""The window's modes and panels, in the order in which it shows them. Adding one is a line here."""

from hexwright.editor.modes.balance.mode import BalanceMode
from hexwright.editor.modes.design.mode import DesignMode
from hexwright.editor.modes.play.mode import PlayMode
from hexwright.editor.modes.rules.mode import RulesMode
from hexwright.editor.panels.briefing import BriefingPanel
from hexwright.editor.panels.forces import Forces
from hexwright.editor.panels.history import History
from hexwright.editor.panels.inspector import Inspector
from hexwright.editor.panels.layers import Layers
from hexwright.editor.panels.problems import Problems
from hexwright.editor.panels.reinforcements import Reinforcements
from hexwright.editor.shell.mode import Mode
from hexwright.editor.shell.panel import Panel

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
