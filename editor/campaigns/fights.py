"""The battles that a named unit fights in, with a tick for each."""

from functools import partial

from PySide6.QtWidgets import QCheckBox, QWidget

from hexwright.editor.campaigns.controller import CampaignController
from hexwright.editor.widgets.basic import check_box, discard, label, literal, tip
from hexwright.editor.widgets.layouts import column
from hexwright.schema.edits.campaigns import with_battle
from hexwright.schema.model.campaigns import Campaign, NamedUnit, Placement


def brought(campaign: Campaign, unit_id: str, battle_id: str, is_brought: bool = True) -> Campaign:
    others = (each for each in campaign.battle(battle_id).units if each.unit != unit_id)
    return with_battle(campaign, battle_id, units=(*others, *[Placement(unit=unit_id)] * is_brought))


class Fights(QWidget):
    def __init__(self, controller: CampaignController) -> None:
        super().__init__()
        self._controller, self._unit = controller, ""
        self._ticks: list[QCheckBox] = []
        self._box = column(margin=(12, 0, 0, 0), spacing=4)
        self.setLayout(column(label("Fights in"), self._box, spacing=4))

    def show_unit(self, unit: NamedUnit) -> None:
        controller, self._unit = self._controller, unit.id
        battles, plan = controller.campaign.battles, controller.checked.plan
        while len(self._ticks) > len(battles):
            discard(self._ticks.pop())
        while len(self._ticks) < len(battles):
            self._ticks.append(check_box("", partial(self._toggle, len(self._ticks))))
            self._box.addWidget(self._ticks[-1])
        for tick, battle in zip(self._ticks, battles, strict=True):
            fixture = plan.fixtures.get(battle.id) if plan else None
            is_brought, anyway = any(each.unit == unit.id for each in battle.units), ""
            if fixture and fixture.namesakes(unit):
                anyway = ": in place of the unit with its name"
            elif any(each.side == unit.side and not each.unit for each in battle.units):
                anyway = ": with all its side's named units"
            tick.setText(literal(controller.title_of(battle.id)[:60] + anyway))
            tick.setToolTip(tip("It starts on its side's edge, unless the battle's form gives it a place."))
            tick.setChecked(is_brought or bool(anyway))
            tick.setEnabled(is_brought or not anyway)

    def _toggle(self, number: int, _checked: bool = False) -> None:
        campaign, is_on = self._controller.campaign, self._ticks[number].isChecked()
        self._controller.edit(
            "Bring a named unit" if is_on else "Leave out a named unit",
            brought(campaign, self._unit, campaign.battles[number].id, is_on),
        )
