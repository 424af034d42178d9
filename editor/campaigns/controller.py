"""What the campaign editor's pages and forms work on."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from hexwright.editor.campaigns import probing
from hexwright.editor.campaigns.parts import part_at, within_battle
from hexwright.editor.modes.rules.controller import LayeredRules, RulesController
from hexwright.editor.modes.rules.probing import Prospect, Reading
from hexwright.editor.shell.campaign_document import CampaignDocument
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.choices import PickerItem
from hexwright.engine.authoring.campaign_text import context_of, rules_of
from hexwright.engine.authoring.rules_text import Line
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.play.campaigns.battles import titled
from hexwright.engine.play.campaigns.checks import examined
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.schema.base.data import Data, KeyPath, freeze, merged
from hexwright.schema.base.problems import Problem
from hexwright.schema.base.records import write_record
from hexwright.schema.campaign_files import Scenarios, scenarios_of, source_of
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.campaigns import DRAW, END, Campaign
from hexwright.schema.model.scenario import blank_scenario
from hexwright.schema.storage.source import Source

_TABLES = {"counter": "counters", "table": "tables", "choice": "choices", "script": "scripts", "die": "dice"}


class Checked(NamedTuple):
    """All that is slow to work out from a campaign."""

    plan: Plan | None = None
    context: Context | None = None
    lines: Sequence[Line] = ()
    problems: Sequence[Problem] = ()


def checked(campaign: Campaign, saved: Source | None, unsaved: Scenarios) -> Checked:
    """Lines are those that the file would have if it were saved now."""
    source = source_of(campaign, saved) if saved else None
    plan, problems = examined(campaign, source, {**scenarios_of(campaign), **unsaved})
    if plan is None:
        return Checked(problems=problems)
    return Checked(plan, context_of(plan, generated=True), rules_of(plan, generated=True), problems)


class CampaignController(RulesController):
    """To the workbench's forms, a rule for use in battle is one of a scenario's, and any other is its own."""

    def __init__(self, shell: Shell, draft: CampaignDocument) -> None:
        super().__init__(shell)
        self.draft, self.checked = draft, Checked()
        """`checked` lags a moment behind an edit."""
        self._in_battle = False
        for signal in (draft.changed, draft.selection_changed, draft.problems_changed):
            signal.connect(self._follow)

    @property
    def campaign(self) -> Campaign:
        return self.draft.value

    def title_of(self, battle_id: str) -> str:
        number, plan = self.campaign.number_of(battle_id), self.checked.plan
        own = self.campaign.battles[number].name if number >= 0 else ""
        return "The end" if battle_id == END else own or (plan.title(battle_id) if plan else battle_id)

    def _follow(self) -> None:
        campaign, path, (plan, context, *_) = self.campaign, self.draft.selection, self.checked
        self._in_battle = within_battle(path)[:1] == ("rules",)
        if self._in_battle:
            battle = campaign.battles[int(path[1])] if path[0] == "battles" else None
            scenarios = plan.scenarios if plan else {}
            scenario = scenarios.get(battle.id if battle else campaign.first) or blank_scenario()
            counters = {"counters": {id_: write_record(it) for id_, it in titled(campaign.counters).items()}}
            rules = merged(merged(scenario.rules, counters), campaign.rules)
            rules = freeze(merged(rules, battle.rules) if battle else rules)
            self.stack = LayeredRules(replace(scenario, rules=rules), None)
        else:
            self.stack = LayeredRules((context and context.scenario) or blank_scenario(), None)
            own = {table: titled(getattr(campaign, table)) for table in _TABLES.values()}
            self.stack.rules = replace(context.rules if context else self.stack.rules, **own)  # type: ignore[arg-type]
        self.changed.emit()

    def edit(self, name: str, campaign: Campaign, merge: object = None, at: KeyPath | None = None) -> None:
        """Make an edit and select a place, and show the result even if that is no change."""
        if not self.draft.edit(name, campaign, merge, at):
            self.changed.emit()

    def remove(self, path: KeyPath) -> None:
        """Take away a link or a rule, with any table of rules that this leaves empty."""
        campaign, name = set_at(self.campaign, path, None), f"Remove the {part_at(path)[1].noun}"
        if within_battle(path)[0] == "rules":
            holder = campaign.battles[int(path[1])] if path[0] == "battles" else campaign
            campaign = campaign if holder.rules.get(str(path[-2])) else set_at(campaign, path[:-1], None)
        self.edit(name, campaign, at=path[:2] if path[0] == "battles" else ())

    def sentences_at(self, path: KeyPath) -> str:
        lines = self.checked.lines if path else ()
        return "\n".join(line.text for line in lines if line.path[: len(path)] == path)

    def problems_under(self, path: KeyPath) -> list[Problem]:
        """But for those of a part within it that has a form of its own."""
        return [
            problem
            for problem in self.draft.problems
            if problem.path[: len(path)] == path and len(part_at(problem.path)[0]) <= len(path)
        ]

    def reading_at(self, path: KeyPath) -> Reading:
        if self._in_battle or not self.checked.plan:
            return super().reading_at(within_battle(path) if self._in_battle else ("rules",))
        return probing.reading_at(self.campaign, self.checked.plan, path, self.words_at(path))

    def words_at(self, path: KeyPath) -> Context:
        context = self.checked.context
        return super().words_at(within_battle(path)) if self._in_battle or not context else context

    def prospects(self, path: KeyPath, script: Sequence[Data]) -> dict[str, Prospect]:
        if self._in_battle:
            return super().prospects(within_battle(path), script)
        plan = self.checked.plan
        return probing.prospects(self.campaign, plan, path, script, self.words_at(path)) if plan else {}

    def idle_verbs(self, path: KeyPath) -> frozenset[str]:
        return super().idle_verbs(path) if self._in_battle else probing.idle_verbs(self.campaign, path)

    def choices(self, kind: str) -> Sequence[PickerItem] | None:
        campaign = self.campaign
        sides = {side.id: side.title for side in campaign.sides}
        battles = {battle.id: self.title_of(battle.id) for battle in campaign.battles}
        own = {
            "side": sides,
            "result": {**sides, DRAW: "Neither: a draw"},
            "battle": battles,
            "next-battle": {**battles, END: "The end"},
            "named-unit": {unit.id: unit.title for unit in campaign.units},
        }
        if self._in_battle or kind not in own:
            return super().choices(kind)
        return [PickerItem(id_, title) for id_, title in own[kind].items()]
