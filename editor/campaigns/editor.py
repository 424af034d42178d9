"""A campaign's tab: its battles, its rules and its balance."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from hexwright.editor.campaigns.balance import BalancePage
from hexwright.editor.campaigns.battles import Battles
from hexwright.editor.campaigns.controller import CampaignController, Checked, checked
from hexwright.editor.campaigns.details import Details
from hexwright.editor.campaigns.graph import EditableGraph
from hexwright.editor.campaigns.parts import BATTLE, LINK, WHOLE, part_at
from hexwright.editor.campaigns.rules_page import RulesPage
from hexwright.editor.export.campaign_tree import Look
from hexwright.editor.modes.rules.page import problem_colour
from hexwright.editor.panels.problems import ProblemList
from hexwright.editor.shell.autosave import Slot
from hexwright.editor.shell.campaign_document import CampaignDocument
from hexwright.editor.shell.page import DraftPage
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import icon_button, label, menu_button, push_button
from hexwright.editor.widgets.dropping import FileDrops
from hexwright.editor.widgets.form import finish_typing
from hexwright.editor.widgets.layouts import Grow, column, holding, row
from hexwright.editor.widgets.waiting import busy
from hexwright.engine.checks import Unplayable
from hexwright.engine.play.campaigns.checks import prepare
from hexwright.engine.play.campaigns.plans import Plan
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import Problem
from hexwright.schema.campaign_files import Scenarios, scenarios_of
from hexwright.schema.edits.keyed import apply_fix
from hexwright.schema.model.campaigns import Campaign

PAGES = ("Battles", "Rules", "Balance")
_HINT = "Drag from a round handle to link. Click a link for its condition. Double-click a battle to edit it."
_MOST_LISTED = 8


class CampaignEditor(DraftPage):
    manual_page = "campaigns"

    def __init__(self, shell: Shell, draft: CampaignDocument, slot: Slot | None) -> None:
        super().__init__(draft, shell.background, slot)
        self._shell, self._unsaved = shell, dict[str, object]()
        self.controller = controller = CampaignController(shell, draft)
        controller.setParent(self)
        self.graph = EditableGraph()
        self.battles = Battles(controller, self.graph)
        self.details = Details(controller, self.battles.list_actions)
        self.rules = RulesPage(controller, self.battles.list_actions)
        self.balance = BalancePage(controller, self.playable)
        self.problems, self._all_well = ProblemList(self._go_to_problem, self._fix), label(role="quiet")
        self._pages = QStackedWidget()
        for page in (self._battles_page(), self.rules, self.balance):
            self._pages.addWidget(page)
        self._switches = [push_button(name, partial(self.turn_to, name), focus="none") for name in PAGES]
        self._foot = holding(column(self.problems, self._all_well, margin=(8, 4, 8, 4), spacing=0))
        self.setLayout(column(self.watch, Grow(self._pages), self._foot, spacing=0))
        self.graph.picked.connect(self._pick)
        self.graph.opened.connect(self.battles.open)
        self.graph.linked.connect(self.battles.link)
        self.graph.moved.connect(partial(controller.edit, "Move a battle"))
        self.graph.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.graph.customContextMenuRequested.connect(self._pop_up)
        FileDrops(self.graph.viewport(), self.battles.add)
        for view in (self.graph, self.rules.list):
            delete = QShortcut(view)
            delete.setContext(Qt.ShortcutContext.WidgetShortcut)
            delete.setKeys([QKeySequence(Qt.Key.Key_Delete), QKeySequence(Qt.Key.Key_Backspace)])
            delete.activated.connect(partial(shell.commands.run, "campaign.remove"))
        controller.changed.connect(self._refresh)
        controller.sought.connect(self.go_to)
        draft.selection_changed.connect(self._follow_selection)
        self._timer.stop()
        self._check()
        self._refresh()

    def toolbar(self) -> Iterable[str | QWidget | None]:
        commands, switch = self._shell.commands, holding(row(*self._switches, margin=2, spacing=0))
        switch.setObjectName("modes")
        play, booklet = (
            push_button(text, partial(commands.run, f"campaign.{id_}"), focus="none")
            for id_, text in (("play", "Play the campaign…"), ("booklet", "Booklet…"))
        )
        own = holding(row(menu_button("Add a battle", self._list_sources), play, booklet, spacing=4))
        return [switch, None, "new", "open", "save", None, "undo", "redo", None, own]

    def _battles_page(self) -> QWidget:
        graph, run = self.graph, self._shell.commands.run
        self._empty = holding(
            column(
                None,
                label("A campaign is a chain of scenarios", "subtitle", align="centre"),
                label(
                    "Add its battles, or drop their .yaml or .m44 files here. Then link them.", align="centre"
                ),
                row(
                    None,
                    push_button("From the library…", partial(run, "campaign.add-library"), role="primary"),
                    push_button("From files…", partial(run, "campaign.add-files"), role="large"),
                    None,
                ),
                None,
                spacing=12,
            )
        )
        FileDrops(self._empty, self.battles.add)
        tools = row(
            Grow(label(_HINT, "quiet")),
            push_button("Tidy", self.battles.tidy, "Lay the battles out by their links.", role="link"),
            icon_button("zoom-out", "Zoom out", partial(graph.zoom_by, 0.8)),
            icon_button("zoom-in", "Zoom in", partial(graph.zoom_by, 1.25)),
            icon_button("fit", "Fit the whole campaign", graph.fit),
            margin=(8, 2, 4, 2),
        )
        self._drawn = holding(column(Grow(graph), tools, spacing=0))
        split = QSplitter(childrenCollapsible=False)
        split.addWidget(holding(row(self._empty, self._drawn)))
        split.addWidget(self.details)
        self.details.setMinimumWidth(400)
        split.setStretchFactor(0, 1)
        split.setSizes([900, 420])
        return split

    def _list_sources(self, menu: QMenu) -> None:
        menu.addActions([self._shell.commands.action(f"campaign.add-{id_}") for id_ in ("library", "files")])

    def _pop_up(self, point: QPoint) -> None:
        menu = QMenu(self.graph)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        (self.battles.list_actions if self.graph.selection else self._list_sources)(menu)
        menu.popup(self.graph.mapToGlobal(point))

    # Pages

    @property
    def page_name(self) -> str:
        return PAGES[self._pages.currentIndex()]

    def turn_to(self, name: str) -> None:
        finish_typing()
        if name != self.page_name:
            self._pages.setCurrentIndex(PAGES.index(name))
            self.draft.select(())
        self._refresh()
        if name == "Balance":
            self.balance.enter()

    def _pick(self, path: KeyPath) -> None:
        finish_typing()
        self.draft.select(path)

    def go_to(self, path: KeyPath) -> None:
        """Select a part, on the page that has it."""
        self._pages.setCurrentIndex(0 if part_at(path)[1] in (WHOLE, BATTLE, LINK) else 1)
        self.draft.select(path)
        self._refresh()

    def _follow_selection(self) -> None:
        """Undo may have selected something on another page."""
        if self.draft.selection:
            self.go_to(self.draft.selection)

    def _go_to_problem(self, problem: Problem) -> None:
        self.go_to(part_at(problem.path)[0])
        self._shell.status(problem.message)

    def _fix(self, problem: Problem) -> None:
        # A fix names its entry by position, which an edit since the check may have changed.
        if problem.fix and self.draft.problems_are_current:
            self.controller.edit(
                f"Fix: {problem.fix.label}", apply_fix(self.controller.campaign, problem.fix)
            )

    def _refresh(self) -> None:
        if self._closed:
            return
        draft, name = self.draft, self.page_name
        for button in self._switches:
            button.setCheckable(True)
            button.setChecked(button.text() == name)
        {"Battles": self._show_battles, "Rules": self.rules.refresh, "Balance": self.balance.refresh}[name]()
        self.problems.show_problems(draft.problems)
        self.problems.setVisible(bool(draft.problems))
        self.problems.setFixedHeight(5 * (self.fontMetrics().height() + 10) // 2)
        self._all_well.setVisible(not draft.problems)
        self._all_well.setText(
            "No problems. It is ready to play." if draft.problems_are_current else "Checking…"
        )
        self._foot.setFixedHeight(self.problems.height() + 8)
        self._foot.setVisible(name != "Balance")

    def _show_battles(self) -> None:
        controller, selection = self.controller, self.draft.selection
        campaign, (plan, context, *_) = controller.campaign, controller.checked
        places = {part_at(problem.path)[0] for problem in self.draft.problems}
        looks = {path: Look(colour=problem_colour(controller.problems_under(path))) for path in places}
        looks[selection] = Look(colour=self.palette().accent().color().name())
        for number, battle in enumerate(campaign.battles):
            if battle.scenario in self._unsaved:
                looks["battles", number] = looks.get(("battles", number), Look())._replace(
                    note="Has unsaved changes"
                )
        self._empty.setVisible(not campaign.battles)
        self._drawn.setVisible(bool(campaign.battles))
        self.graph.selection = selection
        self.graph.show_campaign(campaign, plan, context, looks)
        self.details.show_part(selection)

    # Checking

    @property
    def busy(self) -> bool:
        return super().busy or self.graph.busy or self.balance.busy

    def showEvent(self, event: QShowEvent) -> None:
        self.watch.look()
        if self.page_name == "Battles":
            self.graph.setFocus()
        if self.battles.unsaved() != self._unsaved:
            self._check()

    def _check(self) -> None:
        draft, unsaved = self.draft, self.battles.unsaved()
        self._unsaved = dict(unsaved)
        job = partial(checked, draft.value, draft.source if draft.path else None, unsaved)
        self._background.submit(draft, job, partial(self._checked, draft.value))

    def _checked(self, campaign: Campaign, found: Checked) -> None:
        if not self._closed:
            self.controller.checked = found
            self.draft.report(campaign, found.problems)

    def playable(self, to: str) -> Plan | None:
        """The campaign as it now is. If it has errors, the user is told why it cannot be played, or the like."""
        finish_typing()
        campaign = self.controller.campaign
        scenarios: Scenarios = {**scenarios_of(campaign), **self.battles.unsaved()}
        try:
            with busy():
                return prepare(campaign, None, scenarios)[0]
        except Unplayable as error:
            lines = [f"•  {problem.message}" for problem in error.problems]
            more = [f"… and {len(lines) - _MOST_LISTED} more."] * (len(lines) > _MOST_LISTED)
            self.go_to(part_at(error.problems[0].path)[0])
            self._shell.tell(f"The campaign cannot be {to} yet", "\n".join([*lines[:_MOST_LISTED], *more]))
            return None

    def dispose(self) -> None:
        super().dispose()
        self.graph.stop()
        self.balance.dispose()
