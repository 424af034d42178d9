"""The Tune panel: the target, what is locked, and the proposals."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QSizePolicy, QSpinBox, QTreeWidget, QTreeWidgetItem

from hexwright.editor.modes.balance.results import STALE, BalancePage
from hexwright.editor.modes.balance.state import BalanceState, Tuned
from hexwright.editor.modes.balance.widgets import Lines
from hexwright.editor.widgets.basic import ignore_wheel, label, push_button, say
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.editor.widgets.views import keeping_place
from hexwright.engine.analysis.levers import KINDS, lockable, tidy_locks
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.study import Progress
from hexwright.engine.analysis.trials import gameplay_of
from hexwright.engine.analysis.tune import EVEN, Band, Proposal, Tuner
from hexwright.engine.base.words import plural
from hexwright.engine.checks import prepare
from hexwright.schema.base.records import changed
from hexwright.schema.base.words import attributive
from hexwright.schema.model.scenario import Scenario

_LOCK = Qt.ItemDataRole.UserRole
_ON, _OFF = Qt.CheckState.Checked, Qt.CheckState.Unchecked


def _percent_box(name: str, prefix: str, low: int, high: int, share: float) -> QSpinBox:
    box = QSpinBox(prefix=prefix, suffix="%", minimum=low, maximum=high, value=round(100 * share))
    box.setAccessibleName(name)
    ignore_wheel(box)
    return box


def _children(item: QTreeWidgetItem) -> list[QTreeWidgetItem]:
    return list(filter(None, map(item.child, range(item.childCount()))))


class TunePage(BalancePage):
    picked = Signal(object)
    """The hexes that the selected proposal changes."""

    def __init__(self, state: BalanceState) -> None:
        super().__init__(state)
        self._offered: dict[str, dict[str, str]] = {}
        self._shown: Scenario | None = None
        self._gameplay: Scenario | None = None
        self._aim = label()
        self._target = _percent_box("Target", "", 5, 95, EVEN.target)
        self._within = _percent_box("Give or take", "± ", 1, 25, EVEN.within)
        self.length = QSpinBox(minimum=0, maximum=99)
        self.length.setSpecialValueText("any")
        self.length.setAccessibleName("Game length")
        self.length.setMinimumWidth(90)
        ignore_wheel(self.length)
        self.locks = QTreeWidget()
        self.locks.setHeaderHidden(True)
        self.locks.setAccessibleName("What may change")
        self.locks.setMinimumHeight(60)
        self.locks.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        # One click can tick a whole kind, and is one undo step.
        self._ticked = QTimer(self, singleShot=True)
        self._ticked.timeout.connect(self._keep_locks)
        self.locks.itemChanged.connect(lambda: self._ticked.start())
        self._start = push_button(
            "Find changes",
            self._tune,
            "It plays a fixed number of games, in a few minutes at most. You can go on designing.",
        )
        self._verdict, self.proposals = label(), Lines("Proposals")
        self.proposals.itemSelectionChanged.connect(self._pick)
        self._apply = push_button(
            "Apply", self._apply_proposal, "Make these changes. One Undo takes them back."
        )
        aim = row(Grow(self._aim), self._target, self._within)
        intro = label("What may change. Untick what history fixes.", "quiet")
        asking = (
            aim,
            row(Grow(label("Aim for a game length of")), self.length),
            intro,
            Grow(self.locks, 2),
            row(self._start, None),
        )
        found = (self._verdict, Grow(self.proposals, 3), row(self._apply, None))
        self.setLayout(column(*asking, *found, margin=10))

    def refresh(self) -> None:
        session, scenario = self.state.session, self.state.document.scenario
        setup = session.results.figures.setup if session.results else None
        if setup and setup.scenario is scenario and scenario is not self._shown:
            self._shown, self._gameplay = scenario, gameplay_of(scenario)
            self._show_locks(lockable(setup), scenario)
            self.length.setSuffix(f" {plural(setup.command.round_name)}")
        name = scenario.sides[0].title if scenario.sides else ""
        self._aim.setText(f"Aim for {attributive(name)} wins of")
        running, tuned = self.state.doing == "tune", session.tuned
        self._start.setEnabled(setup is not None and not running)
        self.locks.setEnabled(not running)
        stale = STALE if tuned and not self._is_current(tuned) else ""
        say(self._verdict, tuned.verdict + stale if tuned else "Searching…" * running)
        self.proposals.show_lines([_described(name, each) for each in tuned.proposals] if tuned else [])
        if self.proposals.count() and not self.proposals.selectedItems():
            self.proposals.setCurrentRow(0)
        self._pick()

    def set_in_view(self, in_view: bool) -> None:
        if self.in_view and not in_view:
            self.picked.emit(())
        super().set_in_view(in_view)

    def _is_current(self, tuned: Tuned) -> bool:
        scenario = self.state.document.scenario
        return tuned.gameplay == (self._gameplay if scenario is self._shown else gameplay_of(scenario))

    def _show_locks(self, offered: dict[str, dict[str, str]], scenario: Scenario) -> None:
        locked = tidy_locks(scenario.locks)
        self.locks.blockSignals(True)
        if offered != self._offered:
            self._offered = offered
            with keeping_place(self.locks):
                self.locks.clear()
                for kind, subjects in offered.items():
                    parent = QTreeWidgetItem(self.locks, [KINDS[kind]])
                    parent.setData(0, _LOCK, kind)
                    parent.setFlags(parent.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                    for lock, title in subjects.items():
                        if lock != kind:
                            QTreeWidgetItem(parent, [title]).setData(0, _LOCK, lock)
        for parent, children in self._items():
            for item in children or [parent]:
                item.setCheckState(0, _OFF if {parent.data(0, _LOCK), item.data(0, _LOCK)} & locked else _ON)
        self.locks.blockSignals(False)

    def _items(self) -> Iterator[tuple[QTreeWidgetItem, list[QTreeWidgetItem]]]:
        for parent in _children(self.locks.invisibleRootItem()):
            yield parent, _children(parent)

    def _keep_locks(self) -> None:
        """Locks that this scenario has no use for just now are left in its file."""
        document, locks = self.state.document, []
        for parent, children in self._items():
            items = [parent] if parent.checkState(0) == _OFF else children
            locks += [item.data(0, _LOCK) for item in items if item.checkState(0) == _OFF]
        offered = {*self._offered, *(lock for subjects in self._offered.values() for lock in subjects)}
        others = [lock for lock in document.scenario.locks if offered.isdisjoint(tidy_locks([lock]))]
        document.edit("Change what is locked", changed(document.scenario, locks=(*others, *locks)))

    def _tune(self) -> None:
        session, scenario = self.state.session, self.state.document.scenario
        band = Band(self._target.value() / 100, self._within.value() / 100, self.length.value() or None)
        bots, seed, games = session.bots, session.seed, min(self.state.games, 3000)

        def work(workers: Workers) -> Iterator[tuple[Progress, Tuned]]:
            tuner, key = (
                Tuner(prepare(scenario), band, bots=bots, seed=seed, games=games),
                gameplay_of(scenario),
            )
            for progress, proposals in tuner.run(workers):
                waiting = f"Searching: {tuner.played:,} of at most {tuner.budget:,} games…"
                yield progress, Tuned(key, waiting, proposals)
            yield Progress("Tuning", 1, 1), Tuned(key, tuner.verdict, tuner.proposals)

        session.tuned = None
        refuse = partial(self.shell.tell, "It cannot be tuned")
        self.state.start("tune", work, partial(setattr, session, "tuned"), refuse)

    def _chosen(self) -> Proposal | None:
        tuned, number = self.state.session.tuned, self.proposals.currentRow()
        proposals = tuned.proposals if tuned and self._is_current(tuned) else []
        return proposals[number] if 0 <= number < len(proposals) else None

    def _pick(self) -> None:
        proposal, before = self._chosen(), self.state.document.scenario
        self._apply.setEnabled(proposal is not None)
        after = proposal.applied(before) if proposal else before
        things = {*before.units, *before.obstacles} ^ {*after.units, *after.obstacles}
        medals = (place for medal in {*before.medals} ^ {*after.medals} for place in medal.at)
        if self.in_view:
            self.picked.emit((*(thing.at for thing in things), *medals))

    def _apply_proposal(self) -> None:
        if proposal := self._chosen():
            document = self.state.document
            self.state.runner.stop()
            self.state.session.paused = False
            what = f"{len(proposal.changes)} changes" if proposal.changes[1:] else proposal.changes[0]
            document.edit(f"Tune: {what}", proposal.applied(document.scenario))
            self.shell.status("Applied. Check that the briefing still matches; Undo takes it back.")


def _described(side: str, proposal: Proposal) -> str:
    return "\n".join([proposal.headline(side), *(f"•  {line}" for line in proposal.changes)])
