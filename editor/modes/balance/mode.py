"""Balance mode's place in the window. All else is built when it is first used, so the window starts fast."""

from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDockWidget, QSizePolicy, QWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.balance.estimate import Estimate
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.dock import Area, Dock
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.mode import Mode
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.layouts import column, holding
from hexwright.engine.play.log_files import is_game_log, is_result
from hexwright.schema.base.problems import HexwrightError, quoted

if TYPE_CHECKING:
    from hexwright.editor.modes.balance.controller import BalanceController
    from hexwright.editor.modes.balance.inbox import Inbox

_DOCKS: dict[str, tuple[str, Area]] = {
    "results": ("Results", "right"),
    "compare": ("Compare", "right"),
    "sweep": ("Sweep", "right"),
    "tune": ("Tune", "right"),
    "versions": ("Versions", "right"),
    "plots": ("Plots", "bottom"),
    "units": ("Units", "bottom"),
    "objectives": ("Objectives", "bottom"),
    "groups": ("Groups", "bottom"),
    "impact": ("House Rules", "bottom"),
}
_SIZES = {"right": 380, "bottom": 204}


class BalanceMode(Mode):
    # It edits, so that applying a proposal or going back to a version can be undone here.
    id, title, key, edits, panels = "balance", "Balance", "F7", True, ()
    listed_as = ("Balance", "Balance Mode")

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.estimate = Estimate(self, shell)
        self._slots = {name: column() for name in (*_DOCKS, "toolbar")}
        self._holders = {name: holding(slot) for name, slot in self._slots.items()}
        self._holders["toolbar"].setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._built = False

    @cached_property
    def controller(self) -> "BalanceController":
        from hexwright.editor.modes.balance.controller import BalanceController

        controller = BalanceController(self, self.shell)
        for name, widget in controller.widgets.items():
            self._slots[name].addWidget(widget)
            if isinstance(dock := self._holders[name].parentWidget(), QDockWidget):
                dock.visibilityChanged.connect(widget.set_in_view)
        controller.state.measured.connect(self.estimate.learn)
        self._built = True
        return controller

    @cached_property
    def inbox(self) -> "Inbox":
        from hexwright.editor.modes.balance.inbox import Inbox

        inbox = Inbox(self, self.shell)
        inbox.filed.connect(lambda title: self.controller.history.show_latest_of(title))
        return inbox

    def _opens(self, path: Path) -> bool:
        """Play mode has had the first look, and taken a saved game that is to be resumed."""
        if found := is_game_log(path) or is_result(path):
            self.inbox.take(path)
        return found

    def commands(self) -> Iterable[Command]:
        def has_games() -> bool:
            return self.controller.state.session.has_games

        playing = partial(Command, menu="Balance", section=30)
        hint = "Let the bots play, going on from the games so far."
        run, can_run = lambda: self.controller.state.play(), lambda: self.controller.state.can_play
        yield playing(
            "balance.run", "Run the Games", run, shortcut="Ctrl+R", icon="play", hint=hint, enabled=can_run
        )
        hint = "Stop playing, and keep the results so far."
        stop, is_busy = lambda: self.controller.state.stop(), lambda: self.controller.state.runner.busy
        yield playing("balance.stop", "Stop", stop, shortcut="Esc", icon="stop", hint=hint, enabled=is_busy)
        hint = "Another seed gives other games."
        yield playing(
            "balance.seed", "Choose the Seed…", lambda: self.controller.results.ask_seed(), hint=hint
        )
        hint = "Switch each house rule off in turn, on the same seeds."
        yield playing(
            "balance.impact", "What Each Rule Does", self._switch_each_off, hint=hint, enabled=has_games
        )
        record, hint = lambda: self.controller.history.record(), "Note who won a game between people."
        yield Command("balance.playtest", "Record a Table Game…", record, "Balance", 40, hint=hint)
        export = partial(Command, menu="Balance", section=50, enabled=has_games)
        hint = "One web page, with the plots and maps."
        yield export("balance.report", "Export Report…", lambda: self.controller.export_report(), hint=hint)
        hint = "A row for each game, for a spreadsheet."
        yield export("balance.csv", "Export Games as CSV…", lambda: self.controller.export_games(), hint=hint)

    def standing_commands(self) -> Iterable[Command]:
        keep = partial(Command, menu="Balance", section=39, enabled=self.shell.is_editing)
        hint = "Keep the scenario as it is now, under a name."
        yield keep("balance.keep", "Keep This Version…", self._keep_version, hint=hint)
        hint = "Check the games that playtesters sent back, and file each under the version that was played."
        title, browse = "Add Results from Files…", lambda: self.inbox.browse()
        yield Command("balance.results", title, browse, "Balance", 40, hint=hint, opens=self._opens)
        switch = partial(Command, menu="Balance", section=60, checked=lambda: self.estimate.is_on)
        hint = "Bots play in the background as you design, and the status bar says who wins."
        yield switch("balance.estimate", "Live Estimate", self._toggle_estimate, hint=hint)

    def _switch_each_off(self) -> None:
        self.shell.show_dock("balance-impact")
        self.controller.impact.start()

    def _keep_version(self) -> None:
        from hexwright.schema.edits import versions

        shell, document = self.shell, self.shell.document
        assert document is not None
        if shell.mode is self:
            shell.show_dock("balance-versions")
        name = shell.ask("Keep This Version", "Its name:", versions.free_name(document.scenario))
        if name is None:
            return
        with dialogs.reporting(shell.widget, "That cannot be done", HexwrightError):
            document.edit("Keep a version", versions.keep(document.scenario, name))
            shell.status(f"Kept as {quoted(name.strip())}. Balance mode lists the versions.")

    def _toggle_estimate(self) -> None:
        self.estimate.toggle()
        self.notice()

    def docks(self) -> Iterable[Dock]:
        return [
            Dock(f"balance-{name}", title, self._holders[name], area, _SIZES[area])
            for name, (title, area) in _DOCKS.items()
        ]

    def toolbar(self) -> Iterable[str | QWidget | None]:
        return [self._holders["toolbar"]]

    def indicator(self) -> QWidget:
        return self.estimate.button

    def admits(self, document: Document) -> bool:
        """Even with errors, since its versions are here. The panels are built now, before their docks show."""
        return self.controller is not None

    def enter(self, document: Document, view: MapView) -> None:
        self.controller.enter(document, view)

    def leave(self) -> None:
        self.controller.leave()

    def notice(self) -> None:
        shell = self.shell
        self.estimate.follow(shell.document if shell.is_editing() and shell.mode is not self else None)
        if self._built:
            self.controller.state.forget_closed(self.shell.documents)

    def close(self) -> None:
        self.estimate.close()
        if self._built:
            self.controller.state.runner.close()
