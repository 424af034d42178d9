"""The form for whatever is selected in a campaign, under what it says in English."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from hexwright.editor.campaigns import probing
from hexwright.editor.campaigns.controller import CampaignController
from hexwright.editor.campaigns.fights import Fights
from hexwright.editor.campaigns.parts import BATTLE, LINK, WHOLE, Part, data_at, part_at
from hexwright.editor.modes.rules.page import card
from hexwright.editor.modes.rules.rule_form import RuleForm
from hexwright.editor.shell.panel import step_name
from hexwright.editor.widgets.basic import discard, label, menu_button, push_button, say, selectable
from hexwright.editor.widgets.choices import in_words
from hexwright.editor.widgets.fields import Field, Slot
from hexwright.editor.widgets.form import Edit, SchemaForm, pass_edits
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.engine.play.campaigns.battles import their_sides, titled
from hexwright.schema.base.data import Data, KeyPath
from hexwright.schema.edits.keyed import set_at
from hexwright.schema.model.campaigns import Campaign, NamedUnit
from hexwright.schema.model.effects import Counter

_MOST_LINES = 8


class _StartsField(Field):
    """What a side's or a unit's counters start at: a line for each that it has."""

    wide = True

    def __init__(self, controller: CampaignController, slot: Slot) -> None:
        super().__init__(slot)
        self._controller, self._form = controller, SchemaForm({})
        self._properties: dict[str, Data] = {}
        self._none = label(f"No counter is kept for each {self.schema['x-per']} yet.", "quiet")
        self._box = column(self._none, self._form, margin=(12, 0, 0, 0))
        self.widget = holding(self._box)

    def show(self, value: Data, usual: Data = None) -> None:
        counters = titled(self._controller.campaign.counters).items()
        properties = {id_: _schema_of(it) for id_, it in counters if it.per == self.schema["x-per"]}
        if properties != self._properties:
            discard(self._form)
            self._properties, self._form = properties, SchemaForm({"properties": properties})
            pass_edits(self._form, self.slot)
            self._box.addWidget(self._form)
        self._none.setVisible(not properties)
        self._form.show_values([value if isinstance(value, Mapping) else {}])


def _schema_of(counter: Counter) -> dict[str, Data]:
    words = dict(enumerate(counter.labels, counter.lowest))
    values = {"enum": list(words), "x-titles": words} if words else {}
    limits = {"minimum": counter.lowest, "maximum": counter.highest}
    return {"type": "integer", "title": counter.name, "default": counter.start, **limits, **values}


class Details(QWidget):
    def __init__(self, controller: CampaignController, list_actions: Callable[[QMenu], object]) -> None:
        super().__init__()
        self._controller = controller
        self._forms: dict[str, RuleForm] = {}
        self._path: KeyPath = ()
        self._list_actions = list_actions
        self._title, self._note, self._words = label(role="subtitle"), label(role="quiet"), selectable()
        self._box, self._fights = column(spacing=0), Fights(controller)
        # It is under the form, which must not jump as the words grow.
        self._card = scrolling(column(card(self._words), None, margin=(12, 4, 12, 0)))
        self._more = menu_button("More", self._list_more)
        run = partial(controller.shell.commands.run, "campaign.open-battle")
        self._open = push_button("Open", run, "Edit its map and forces, in a tab of its own.")
        head = row(Grow(self._title), self._open, self._more)
        self._scroll = scrolling(
            column(head, self._note, self._box, self._fights, None, margin=12, spacing=10)
        )
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setLayout(column(Grow(self._scroll), self._card, spacing=0))

    @property
    def form(self) -> RuleForm:
        return self._form_for(part_at(self._path)[1])

    def _form_for(self, part: Part) -> RuleForm:
        if part.noun not in self._forms:
            starts = {"x-field": partial(_StartsField, self._controller)}
            patches = {key: {**it, **starts} if "x-per" in it else it for key, it in part.patches.items()}
            form = RuleForm(self._controller, lambda: self._path, part.kind, part.shown, patches)
            form.edited.connect(self._take)
            self._box.addWidget(self._forms.setdefault(part.noun, form))
        return self._forms[part.noun]

    def _take(self, edit: Edit) -> None:
        controller, noun = self._controller, part_at(self._path)[1].noun
        # A key that is emptied is left out.
        value = None if edit.value in ("", []) and len(edit.path) == 1 else edit.value
        campaign = set_at(controller.campaign, (*self._path, *edit.path), value)
        if self._path[:1] == ("battles",) and len(self._path) == 2 and isinstance(value, list):
            campaign = self._filled_in(campaign, str(edit.path[0]), value)
        controller.edit(step_name(edit, f"the {noun}"), campaign, edit.run)

    def _filled_in(self, campaign: Campaign, key: str, entries: list[Data]) -> Campaign:
        """What has just been added to a battle starts as something that plays, and not as a mistake."""
        controller, last = self._controller, (*self._path, key, len(entries) - 1)
        battle = controller.campaign.battles[int(self._path[1])]
        if key not in ("units", "before", "after") or len(entries) <= len(getattr(battle, key)):
            return campaign
        if key == "units":
            placed = {each.unit for each in battle.units}
            unit = next((each.id for each in campaign.units if each.id not in placed), None)
            return set_at(campaign, (*last, "unit"), unit) if unit else campaign
        if (plan := controller.checked.plan) and probing.lacks_side(campaign, plan, last):
            return set_at(campaign, (*last, "for"), "winner" if key == "after" else campaign.sides[0].id)
        return campaign

    def _list_more(self, menu: QMenu) -> None:
        self.form.list_tucked(menu)
        menu.addSeparator()
        self._list_actions(menu)

    def show_part(self, path: KeyPath) -> None:
        controller, campaign, part = self._controller, self._controller.campaign, part_at(path)[1]
        if path != self._path:
            self._scroll.verticalScrollBar().setValue(0)
        self._path, data = path, data_at(campaign, path)
        title, note = (
            str(data.get("name") or in_words(data.get("id") or (path or ["Untitled"])[-1])),
            part.about,
        )
        if part in (BATTLE, LINK):
            battle = campaign.battles[int(path[1])]
            title = controller.title_of(battle.id)
            if part is LINK:
                title, count = f"After {title}", len(battle.links)
                note = f"Link {int(path[3]) + 1} of {count}. The first that applies is taken." * (count > 1)
            elif battle.sides:
                pairs = zip(campaign.sides, their_sides(campaign, battle), strict=True)
                note = " ".join(f"{side.title}: the scenario's “{in_words(id_)}”." for side, id_ in pairs)
        self._title.setText("The final score" if path == ("victory",) else title)
        say(self._note, note)
        self._words.setText(words := controller.sentences_at(path))
        self._card.setVisible(bool(words))
        height = self._words.heightForWidth(max(360, self.width()) - 56) + 26
        self._card.setFixedHeight(min(height, _MOST_LINES * self.fontMetrics().lineSpacing()))
        self._open.setVisible(part is BATTLE)
        self._more.setVisible(part is not WHOLE and path[0] not in ("sides", "victory"))
        self._fights.setVisible(is_unit := part.kind is NamedUnit)
        if is_unit:
            self._fights.show_unit(campaign.units[int(path[1])])
        form = self._form_for(part)
        for each in self._forms.values():
            each.setVisible(each is form)
        form.show_data(data, tucked=[key for key in part.tucked if key != "units" or not campaign.units])
