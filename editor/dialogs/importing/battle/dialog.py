"""The guided path from real ground and a table of forces to a scenario and its sheet."""

from contextlib import suppress
from dataclasses import replace
from enum import IntEnum
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QCloseEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QStackedWidget, QTabBar

from hexwright.editor.art.marks import GOLD, Outline, Tint
from hexwright.editor.canvas.tool import Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.dialogs.importing.battle.balance_panel import BalancePanel
from hexwright.editor.dialogs.importing.battle.forces_page import ForcesPage
from hexwright.editor.dialogs.importing.battle.panels import AttackPanel, BriefingPanel, ObjectivesPanel
from hexwright.editor.dialogs.importing.battle.plan import Attack, Battle, Muster, attack_of
from hexwright.editor.dialogs.importing.ground_dialog import GroundDialog
from hexwright.editor.dialogs.importing.picking import Picker
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import push_button, selectable, set_role
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.engine.base.words import sentence
from hexwright.engine.drafting.objectives import Objective
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.scenario import Scenario

_SIZE, _LEAST = QSize(1280, 840), QSize(940, 620)
_SIDE_WIDTH = 370


class Step(IntEnum):
    GROUND = 0
    FORCES = 1
    ATTACK = 2
    OBJECTIVES = 3
    BALANCE = 4
    SHEET = 5


class _Built(NamedTuple):
    attack: Attack | None = None
    objectives: list[Objective] | None = None
    battle: Battle | None = None
    fault: str = ""


def _build(muster: Muster, seat: str, wanted: list[str] | None) -> _Built:
    """Objectives that the designer chose are dropped if the ground no longer has them within reach."""
    built = _Built()
    try:
        attack = attack_of(muster, seat)
        found = list[Objective]()
        for text in wanted or ():
            with suppress(HexwrightError):
                found.append(attack.objective(text))
        chosen = [each for each in found if each.at in attack.field.steps]
        built = _Built(attack, chosen if chosen or wanted == [] else None)
        return built._replace(battle=Battle(attack, built.objectives))
    except HexwrightError as error:
        return built._replace(fault=str(error))


class BattleDialog(QDialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell.widget)
        self.setWindowTitle("Draft a battle from history")
        self._shell, self._built = shell, _Built()
        self._attacker = self._seat = ""
        self._objectives: list[str] | None = None
        self._muster: Muster | None = None
        self._building: object = None
        self.prints = False
        """Whether the designer asked for the sheet on finishing."""
        self.ground = GroundDialog(shell).as_page()
        self.forces = ForcesPage(shell, self.ground).as_page()
        self.attack, self.objectives = AttackPanel(self._choose_attack), ObjectivesPanel()
        self.balance, self.briefing, self.map = BalancePanel(), BriefingPanel(), MapView()
        self._picker = Picker(self.map, self._toggle_objective)
        self._lay_out()
        self.ground.reported.connect(self._follow)
        self.forces.reported.connect(self._follow)
        self.objectives.chosen.connect(self._choose_objectives)
        self.objectives.pointed.connect(lambda at: self.map.set_marks("row", [Outline([at], dashed=True)]))
        self.balance.changed.connect(self._show)
        self.resize(_SIZE.boundedTo(shell.widget.size() - QSize(40, 40)).expandedTo(_LEAST))
        self._show()

    def _lay_out(self) -> None:
        self.steps, self._pages, self._panels = QTabBar(), QStackedWidget(), QStackedWidget()
        for step in Step:
            self.steps.addTab(f"{step + 1}. {step.name.capitalize()}")
        self.steps.currentChanged.connect(self._enter)
        for panel in (self.attack, self.objectives, self.balance, self.briefing):
            self._panels.addWidget(panel)
        self._panels.setFixedWidth(_SIDE_WIDTH)
        self.status = selectable()
        beside = holding(column(Grow(row(Grow(self.map), self._panels, spacing=14)), self.status, spacing=10))
        for page in (self.ground, self.forces, beside):
            self._pages.addWidget(page)
        hint = "Stop here, and go on by hand with what has been done."
        self.leave = push_button("Open in the Editor", self.accept, hint)
        self.back = push_button("Back", partial(self._go, -1))
        self.next = push_button("Next", partial(self._go, 1), role="primary")
        buttons = row(push_button("Cancel", self.close), None, self.leave, 16, self.back, self.next)
        self.setLayout(column(self.steps, Grow(self._pages), buttons, margin=14, spacing=10))

    @property
    def step(self) -> Step:
        return Step(self.steps.currentIndex())

    @property
    def scenario(self) -> Scenario:
        """As much as has been done."""
        if not self.forces.is_current:
            return self.ground.scenario
        if battle := self._built.battle:
            return self.briefing.applied(battle.scenario(self.balance.values))
        return self.forces.muster.so_far() if self.forces.muster else self.ground.scenario

    # Moving between the steps

    def _go(self, by: int) -> None:
        if self.step + by in list(Step):
            self.steps.setCurrentIndex(self.step + by)
        else:
            self.prints = True
            self.accept()

    def _enter(self) -> None:
        step = self.step
        self._pages.setCurrentIndex(min(step, Step.ATTACK))
        self._panels.setCurrentIndex(max(0, step - Step.ATTACK))
        self.map.set_marks("row", ())
        self.map.set_tool(self._picker if step == Step.OBJECTIVES else Tool())
        if step >= Step.BALANCE:
            self.balance.tune_once()
        self._follow()

    def _furthest(self) -> Step:
        if not self.ground.is_ready:
            return Step.GROUND
        if not (self.forces.is_current and self.forces.is_ready and self._built.attack):
            return Step.FORCES
        return Step.OBJECTIVES if self._building or not self._built.battle else Step.SHEET

    def _show(self) -> None:
        step, furthest = self.step, self._furthest()
        for each in Step:
            self.steps.setTabEnabled(each, each <= max(step, furthest))
        is_waiting = step >= Step.BALANCE and self.balance.is_tuning
        self.back.setEnabled(step > Step.GROUND)
        self.next.setText("Open and Print the Sheet…" if step == Step.SHEET else "Next")
        self.next.setEnabled(not is_waiting if step == Step.SHEET else step < furthest)
        is_behind = self.forces.busy or self._building or (self.forces.muster and not self.forces.is_current)
        self.leave.setEnabled(self.ground.is_ready and not is_behind)
        if step >= Step.ATTACK and (attack := self._built.attack):
            self._show_battle(attack, self._built.battle)

    def _show_battle(self, attack: Attack, battle: Battle | None) -> None:
        scenario = battle.scenario(self.balance.values) if battle else attack.field.scenario
        self.map.show_scenario(scenario, rules_for(scenario))
        line = [Tint(attack.field.start_line, opacity=0.3)] * (self.step == Step.ATTACK)
        aims = [
            Outline([it.at], GOLD) for it in (battle.objectives if battle else ()) if self.step < Step.BALANCE
        ]
        self.map.set_marks("draft", [*line, *aims])
        self.briefing.show_briefing(scenario)
        words = {
            Step.ATTACK: " ".join((scenario.briefing.background, *attack.notes)),
            Step.SHEET: self.balance.verdict.text(),
        }
        self._say(
            self._built.fault or words.get(self.step, scenario.briefing.victory), bool(self._built.fault)
        )

    def _say(self, text: str, is_fault: bool) -> None:
        self.status.setText(text)
        set_role(self.status, "warning" if is_fault else "")

    # The designer's choices

    def _follow(self) -> None:
        # While the ground is being moved about, its preview should not wait for the forces.
        if self.step > Step.GROUND:
            self.forces.follow_ground()
        if self.forces.is_ready and self.forces.muster is not self._muster:
            self._muster = self.forces.muster
            self._rebuild()
        elif not self.forces.is_ready:
            self._muster, self._built, self._building = None, _Built(), None
        self._show()

    def _choose_attack(self, attacker: str, seat: str) -> None:
        self._attacker, self._seat = attacker, seat
        self._rebuild()

    def _choose_objectives(self, chosen: list[Objective] | None) -> None:
        if attack := self._built.attack:
            # The other seat would have other objectives.
            self._seat = attack.seat
            self._objectives = None if chosen is None else list(map(attack.words_for, chosen))
            self._rebuild()

    def _toggle_objective(self, place: Hex) -> None:
        attack, chosen = self._built.attack, self._chosen()
        if not attack or self._building:
            return
        if any(each.at == place for each in chosen):
            self._choose_objectives([each for each in chosen if each.at != place])
        elif place in attack.field.steps:
            self._choose_objectives([*chosen, attack.features.at(place)])
        else:
            self._say(sentence(f"the attackers cannot reach {place.label}"), is_fault=True)

    def _chosen(self) -> list[Objective]:
        attack, objectives = self._built[:2]
        return objectives if objectives is not None else attack.proposed if attack else []

    def _rebuild(self) -> None:
        def done(built: _Built) -> None:
            if self._building is job:
                self._built, self._building = built, None
                self.balance.take(built.battle)
                if built.attack:
                    self.attack.show_attack(built.attack)
                    self.objectives.show_objectives(built.attack, self._chosen())
                self._show()

        if muster := self._muster:
            muster = replace(
                muster, wanted_attacker=self._attacker * bool(muster.ground.side(self._attacker))
            )
            job = self._building = partial(_build, muster, self._seat, self._objectives)
            self._shell.background.submit((self, "battle"), job, done)
            self._show()

    # Closing

    def closeEvent(self, event: QCloseEvent) -> None:
        text = "You can open it in the editor instead, and go on from there."
        if self.forces.muster and not dialogs.choose(self, "Discard this draft?", text, ["Discard"]):
            event.ignore()
        else:
            super().closeEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Cancel):
            self.close()
        else:
            super().keyPressEvent(event)

    def done(self, result: int) -> None:
        self._building = None
        self.balance.runner.close()
        self.ground.done(0)
        self.forces.done(0)
        super().done(result)
