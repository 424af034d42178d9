"""Adding, opening and changing a campaign's battles and links."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from frozendict import frozendict
from PySide6.QtWidgets import QMenu

from hexwright.editor.campaigns.controller import CampaignController
from hexwright.editor.campaigns.graph import EditableGraph
from hexwright.editor.campaigns.parts import BATTLE, LINK, LISTED, part_at
from hexwright.editor.campaigns.rules_page import add_rule
from hexwright.editor.export.campaign_tree import PITCH
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.draft import same_file
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import literal
from hexwright.engine.play.campaigns.battles import their_sides
from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.base.records import changed
from hexwright.schema.campaign_files import open_battle
from hexwright.schema.edits import campaigns as edits
from hexwright.schema.model.campaigns import END, MAX_BATTLES, Battle, Campaign
from hexwright.schema.model.scenario import Scenario


class Battles:
    def __init__(self, controller: CampaignController, graph: EditableGraph) -> None:
        self._controller, self._graph, self._shell = controller, graph, controller.shell
        self._opened: dict[Document, str] = {}
        """The examples and imports that were opened from here, with what the campaign calls each."""

    @property
    def campaign(self) -> Campaign:
        return self._controller.campaign

    @property
    def selected(self) -> Battle | None:
        path = self._controller.draft.selection
        return self.campaign.battles[int(path[1])] if part_at(path)[1] is BATTLE else None

    # Adding

    def from_library(self) -> list[Path]:
        from hexwright.editor.dialogs.library.dialog import pick_scenarios

        return pick_scenarios(self._shell.widget, self._shell.widget, campaigns=False)

    def from_files(self) -> list[Path]:
        return dialogs.files_to_open(
            self._shell.widget, "Add battles", self._shell.files.folder(), dialogs.SCENARIOS
        )

    def _read(self, paths: Sequence[Path]) -> list[tuple[str, Scenario]]:
        found, faults, folder = [], [], self.campaign.folder
        for path in paths:
            try:
                if not edits.is_path(path.name):
                    raise FileError(path, "A battle is a .yaml or .m44 file.")
                name = edits.name_for(path, folder)
                found.append((name, open_battle(name, folder).scenario))
            except FileError as error:
                faults.append(str(error))
        if faults:
            self._shell.tell("Only scenarios that can be read can be battles.", "\n\n".join(faults))
        return found

    def add(self, paths: Sequence[Path]) -> None:
        """They go in a row, to the right of all the others."""
        if len(self.campaign.battles) + len(paths) > MAX_BATTLES:
            self._shell.tell("That is too many battles.", f"A campaign can have up to {MAX_BATTLES}.")
        elif found := self._read(paths):
            campaign = self._graph.pinned()
            x, y = max((battle.position for battle in campaign.battles), default=(-PITCH.width(), 0))
            for step, (name, scenario) in enumerate(found, 1):
                campaign = edits.add_battle(campaign, name, scenario, (int(x + step * PITCH.width()), int(y)))
            self._controller.edit("Add battles", campaign, at=("battles", len(campaign.battles) - 1))

    def link(self, battle_id: str, to: str) -> None:
        before, campaign = self.campaign.battle(battle_id).links, edits.add_link(self.campaign, battle_id, to)
        links = campaign.battle(battle_id).links
        number = next(
            (n for n in reversed(range(len(links))) if links[n].to == to and links[n] not in before), 0
        )
        self._controller.edit(
            "Add a link", campaign, at=("battles", campaign.number_of(battle_id), "next", number)
        )

    # Their own tabs

    def open(self) -> None:
        if not (battle := self.selected):
            return
        with dialogs.reporting(self._shell.widget, f"{quoted(battle.scenario)} could not be opened."):
            path = open_battle(battle.scenario, self.campaign.folder).path
            document = self._shell.document if self._shell.files.open(path) else None
            if document and not document.path and document not in self._opened:
                self._opened[document] = battle.scenario
                document.status_changed.connect(self._follow_saves)

    def _follow_saves(self) -> None:
        """An example or an import that has been saved under a new name is the battle from now on."""
        for document, old in list(self._opened.items()):
            if document.path and self._controller.draft in self._shell.drafts:
                del self._opened[document]
                new = edits.name_for(document.path, self.campaign.folder)
                campaign = edits.relinked(self.campaign, lambda name: new if name == old else name)  # noqa: B023
                self._controller.edit(f"Use {document.name}", campaign)

    def unsaved(self) -> dict[str, Scenario]:
        """By what the campaign calls it: each battle that has changes in its own tab."""
        campaign = self.campaign
        return {
            battle.scenario: document.scenario
            for document in self._shell.documents
            if document.modified
            for battle in campaign.battles
            if self._opened.get(document) == battle.scenario
            or (document.path and same_file(document.path, edits.file_of(battle.scenario, campaign.folder)))
        }

    # What can be done to the part that is selected

    def remove(self) -> None:
        if battle := self.selected:
            self._controller.edit("Remove the battle", edits.remove_battle(self.campaign, battle.id), at=())
        else:
            self._controller.remove(self._controller.draft.selection)

    def tidy(self) -> None:
        battles = tuple(changed(battle, position=()) for battle in self.campaign.battles)
        self._controller.edit("Tidy the battles", changed(self.campaign, battles=battles))
        self._graph.fit()

    def list_actions(self, menu: QMenu) -> None:
        path = self._controller.draft.selection
        part = part_at(path)[1]
        if battle := self.selected:
            self._list_for_battle(menu, battle)
        elif part is LINK:
            battle, number = self.campaign.battles[int(path[1])], int(path[3])
            for title, place in (("Try It Earlier", number - 1), ("Try It Later", number + 1)):
                moved = edits.move_link(self.campaign, battle.id, number, place)
                run = partial(self._controller.edit, "Reorder the links", moved, at=(*path[:3], place))
                menu.addAction(title, run).setEnabled(0 <= place < len(battle.links))
        elif path[0] == "triggers":
            for title, by in (("Do It Earlier", -1), ("Do It Later", 1)):
                order = list(self.campaign.triggers)
                place = order.index(str(path[1])) + by
                order.insert(max(0, place), order.pop(place - by))
                moved = self._with_triggers(order)
                run = partial(self._controller.edit, "Reorder the rules", moved)
                menu.addAction(title, run).setEnabled(0 <= place < len(order))
        menu.addSeparator()
        menu.addAction(
            f"Remove the {part.noun.split()[-1 if path[0] == 'units' else 0].title()}", self.remove
        )

    def _with_triggers(self, order: list[str]) -> Campaign:
        return replace(
            self.campaign, triggers=frozendict({id_: self.campaign.triggers[id_] for id_ in order})
        )

    def _list_for_battle(self, menu: QMenu, battle: Battle) -> None:
        controller, campaign = self._controller, self.campaign
        links = menu.addMenu("Link It To")
        for to in (*(each.id for each in campaign.battles), END):
            links.addAction(literal(controller.title_of(to)), partial(self.link, battle.id, to))
        first = partial(controller.edit, "Change the first battle", changed(campaign, start=battle.id))
        menu.addAction("Make It the First Battle", first).setEnabled(campaign.first != battle.id)
        pairs = zip(campaign.sides, their_sides(campaign, battle)[::-1], strict=True)
        swapped = edits.with_battle(
            campaign, battle.id, sides=frozendict({a.id: b for a, b in pairs if a.id != b})
        )
        menu.addAction("Swap Its Sides", partial(controller.edit, "Swap the sides", swapped))
        others = menu.addMenu("Use Another Scenario")
        others.addAction("From the Library…", lambda: self._exchange(battle, self.from_library()))
        others.addAction("From a File…", lambda: self._exchange(battle, self.from_files()))
        own = menu.addMenu("Add a Rule for It Alone")
        for home, part in (each for each in LISTED.items() if each[0][0] == "rules"):
            place = (*controller.draft.selection, *home)
            own.addAction(f"A {part.noun}…", partial(add_rule, controller, place, part))

    def _exchange(self, battle: Battle, paths: Sequence[Path]) -> None:
        for name, scenario in self._read(paths[:1]):
            sides = edits.add_battle(self.campaign, name, scenario).battles[-1].sides
            campaign = edits.with_battle(self.campaign, battle.id, scenario=name, sides=sides)
            self._controller.edit("Use another scenario", campaign)
