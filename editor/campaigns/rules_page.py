"""All of a campaign but its battles and links: a list of its parts, and the form for one."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from html import escape
from itertools import groupby

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtWidgets import QFrame, QMenu, QStackedWidget, QTextBrowser, QWidget

from hexwright.editor.campaigns.controller import CampaignController
from hexwright.editor.campaigns.details import Details
from hexwright.editor.campaigns.fights import brought
from hexwright.editor.campaigns.parts import LISTED, Part, part_at
from hexwright.editor.modes.rules.page import dot, problem_colour, side_list
from hexwright.editor.widgets.basic import emphasised, literal, menu_button, tip
from hexwright.editor.widgets.choices import in_words
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.editor.widgets.views import keeping_place, rows_of
from hexwright.schema.base.data import KeyPath, value_at
from hexwright.schema.base.records import write_record
from hexwright.schema.campaign_files import kits, open_campaign
from hexwright.schema.edits.campaigns import add_unit, with_rules_of
from hexwright.schema.edits.keyed import set_at, unused_id
from hexwright.schema.model.campaigns import Campaign
from hexwright.schema.model.scenario import Troops


def text_view(name: str) -> QTextBrowser:
    made = QTextBrowser(openLinks=False)
    made.setFrameShape(QFrame.Shape.NoFrame)
    made.setAccessibleName(name)
    made.document().setDocumentMargin(12)
    return made


def add_rule(controller: CampaignController, home: KeyPath, part: Part) -> None:
    """Ask for its name, which gives the id that formulas know it by."""
    if name := (
        controller.shell.ask(f"New {part.noun}", f"{part.about}\n\nWhat is it called?") or ""
    ).strip():
        taken = value_at(write_record(controller.campaign), home) or {}
        path = (*home, unused_id(name, taken, part.noun.split()[0]))
        campaign = set_at(controller.campaign, path, {"name": name, **part.first})
        controller.edit(f"Add a {part.noun}", campaign, at=path)


class RulesPage(QWidget):
    def __init__(self, controller: CampaignController, list_actions: Callable[[QMenu], object]) -> None:
        super().__init__()
        self._controller = controller
        self._paths: list[KeyPath | None] = []
        self.list = side_list("Rules", 250, 10)
        self.list.currentRowChanged.connect(self._pick)
        self.details = Details(controller, list_actions)
        self.details.setMaximumWidth(860)
        self.summary = text_view("All the rules, in words")
        self.summary.anchorClicked.connect(self._follow_link)
        self._html = ""
        self._stack = QStackedWidget()
        for each in (self.summary, self.details):
            self._stack.addWidget(each)
        side = column(self.list, menu_button("Add", self._list_additions), margin=8)
        self.setLayout(row(side, Grow(self._stack), spacing=0))

    def _entries(self) -> Iterator[tuple[str, KeyPath, str]]:
        """Each with its heading and its title."""
        controller = self._controller
        data = write_record(controller.campaign)
        yield "", (), "All the rules, in words"
        yield "", ("victory",), "The final score"
        homes = [(part.heading, home) for home, part in LISTED.items()]
        homes += [
            (f"In {controller.title_of(battle.id)}", ("battles", number, *home))
            for number, battle in enumerate(controller.campaign.battles)
            for home in LISTED
            if home[0] == "rules"
        ]
        for heading, home in homes:
            held = value_at(data, home)
            held = held if isinstance(held, Mapping | list | tuple) else ()
            for key, entry in held.items() if isinstance(held, Mapping) else enumerate(held):
                title = value_at(entry, ("name",)) or in_words(value_at(entry, ("id",)) or key)
                yield heading, (*home, key), str(title)

    def refresh(self) -> None:
        controller, lines = self._controller, list[tuple[KeyPath | None, str]]()
        for heading, entries in groupby(self._entries(), lambda entry: entry[0]):
            lines += [(None, heading)] * bool(heading) + [(path, title) for _, path, title in entries]
        self._paths = [path for path, _ in lines]
        selection = controller.draft.selection if controller.draft.selection in self._paths else ()
        with QSignalBlocker(self.list), keeping_place(self.list):
            for item, (path, title) in zip(rows_of(self.list, len(lines)), lines, strict=True):
                item.setText(title)
                item.setFont(emphasised(self.list.font(), path is None))
                item.setIcon(dot(problem_colour(controller.problems_under(path)) if path else ""))
                flags = Qt.ItemFlag
                item.setFlags(
                    flags.NoItemFlags if path is None else flags.ItemIsEnabled | flags.ItemIsSelectable
                )
        with QSignalBlocker(self.list):
            self.list.setCurrentRow(self._paths.index(selection))
        self._stack.setCurrentWidget(self.details if selection else self.summary)
        if selection:
            self.details.show_part(selection)
        else:
            self._summarise()

    def _summarise(self) -> None:
        html, ink = "", self.palette().text().color().name()
        for heading, lines in groupby(
            enumerate(self._controller.checked.lines), lambda each: each[1].heading
        ):
            html += f"<h3>{escape(heading)}</h3>" + "".join(
                f'<p style="margin: 4px 0"><a href="{number}" style="color: {ink}; text-decoration: none">'
                f"{escape(line.text)}</a></p>"
                for number, line in lines
            )
        if html != self._html or not html:
            self._html = html
            with keeping_place(self.summary):
                self.summary.setHtml(html or "Add a battle first. Every rule is then told here.")

    def _follow_link(self, url: QUrl) -> None:
        for line in self._controller.checked.lines[int(url.toString()) :][:1]:
            self._controller.sought.emit(part_at(line.path)[0])

    def _pick(self, position: int) -> None:
        if position >= 0 and (path := self._paths[position]) is not None:
            self._controller.draft.select(path)

    def _list_additions(self, menu: QMenu) -> None:
        controller = self._controller
        menu.setToolTipsVisible(True)
        for home, part in LISTED.items():
            if home == ("units",):
                self._list_units(menu.addMenu("A named unit"))
            elif home != ("sides",):
                action = menu.addAction(f"A {part.noun}…", partial(add_rule, controller, home, part))
                action.setToolTip(tip(part.about))
        menu.addSection("Ready-made rules")
        for kit in (open_campaign(path).campaign for path in kits().values()):
            menu.addAction(literal(kit.title), partial(self._add_kit, kit)).setToolTip(tip(kit.description))

    def _add_kit(self, kit: Campaign) -> None:
        self._controller.edit(f"Add {kit.title}", with_rules_of(self._controller.campaign, kit), at=())
        self._controller.shell.status(f"Added {kit.title}. Each side's form has what it starts with.")

    def _list_units(self, menu: QMenu) -> None:
        campaign, plan = self._controller.campaign, self._controller.checked.plan
        menu.setEnabled(bool(plan and plan.fixtures))
        listed = {(unit.side, unit.name) for unit in campaign.units}
        for fixture in plan.fixtures.values() if plan else ():
            ours = {it.id: side for it, side in zip(fixture.scenario.sides, campaign.sides, strict=False)}
            for unit in fixture.scenario.units:
                if unit.name and (side := ours.get(unit.side)) and (side.id, unit.name) not in listed:
                    listed.add((side.id, unit.name))
                    menu.addAction(
                        literal(f"{unit.name} ({side.title})"), partial(self._add_unit, side.id, unit)
                    )
        menu.addSeparator()
        for side in campaign.sides:
            menu.addAction(literal(f"A new one for {side.title}…"), partial(self._add_new_unit, side.id))

    def _add_new_unit(self, side: str) -> None:
        prompt = "It takes the place of any unit of this name. If there is none, it joins every battle.\n\nIts name:"
        if name := (self._controller.shell.ask("New named unit", prompt) or "").strip():
            self._add_unit(side, Troops(type=next(iter(self._controller.stack.rules.units), ""), name=name))

    def _add_unit(self, side: str, troops: Troops) -> None:
        campaign, plan = add_unit(self._controller.campaign, side, troops), self._controller.checked.plan
        unit, fixtures = campaign.units[-1], plan.fixtures if plan else {}
        if not any(fixture.namesakes(unit) for fixture in fixtures.values()):
            for battle in campaign.battles:
                if battle.id in fixtures and unit.type in fixtures[battle.id].setup.rules.units:
                    campaign = brought(campaign, unit.id, battle.id)
        self._controller.edit("Add a named unit", campaign, at=("units", len(campaign.units) - 1))
