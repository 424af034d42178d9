"""The pictures of an art set that is being made, and the fields that say what the picked ones show."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QKeySequence, QPainter, QPaintEvent, QPalette, QShortcut
from PySide6.QtWidgets import QComboBox, QFormLayout, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hexwright.editor.art import icons, photos
from hexwright.editor.widgets.basic import combo_box, emphasised, tip
from hexwright.engine.authoring.art_matching import Match, described, fallback_rules
from hexwright.schema.base.records import changed
from hexwright.schema.model.art_sets import ArtPicture, ArtTable
from hexwright.schema.model.nations import NATIONS, nation_code
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Scenario, Troops

Types = dict[ArtTable, dict[str, str]]

_ICON = 44
_INVITATION = (
    "Drop a folder of pictures here.\n\nNames such as forest.jpg, German tank.png,\n"
    "cards/barrage.png or dice/grenade.png are matched up for you."
)
_TABLES = {
    "terrain": "Terrain",
    "obstacles": "An obstacle",
    "units": "A unit",
    "badges": "A badge",
    "cards": "A card",
    "faces": "A die face",
    "markers": "A marker",
}
_WHOLES = {"terrain": "tile", "obstacles": "tile", "units": "counter", "faces": "face"}
_BOARDS = {"": "Any", "countryside": "Countryside", "beach": "Beach", "winter": "Winter", "desert": "Desert"}


class PictureList(QTreeWidget):
    removed = Signal()

    def __init__(self, scenario: Scenario, types: Types) -> None:
        super().__init__()
        self._scenario, self._types = scenario, types
        self.matches: list[Match] = []
        self.setAccessibleName("Pictures")
        self.setHeaderLabels(["Picture", "Shows"])
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setRootIsDecorated(False)
        self.setWordWrap(True)
        self.setIconSize(QSize(_ICON, _ICON))
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        delete = QShortcut(QKeySequence(Qt.Key.Key_Delete), self, self.take_out)
        delete.setKeys([delete.key(), QKeySequence(Qt.Key.Key_Backspace)])
        delete.setContext(Qt.ShortcutContext.WidgetShortcut)

    def _rows(self) -> list[int]:
        return sorted(self.indexOfTopLevelItem(item) for item in self.selectedItems())

    @property
    def picked(self) -> list[ArtPicture]:
        """Those of the selection that can be used."""
        return [self.matches[row].picture for row in self._rows() if not self.matches[row].fault]

    def add(self, match: Match) -> None:
        self.matches.append(match)
        item = QTreeWidgetItem(self, [match.path.name])
        item.setSizeHint(0, QSize(0, _ICON + 6))
        item.setToolTip(0, tip(str(match.path)))
        photo = photos.from_file(match.path, match.picture.shown_as, match.picture.table == "cards")
        item.setIcon(0, icons.photo_icon(photo) if photo else icons.tool_icon("warning"))

    def take_out(self) -> None:
        rows = self._rows()
        self.clearSelection()
        for row in reversed(rows):
            del self.matches[row]
            self.takeTopLevelItem(row)
        self.removed.emit()

    def change_picked(self, **values: object) -> None:
        for row in self._rows():
            self.matches[row] = self.matches[row]._replace(
                picture=changed(self.matches[row].picture, **values)
            )

    def pick_first_unmatched(self) -> None:
        row = next((n for n, each in enumerate(self.matches) if not (each.picture.type or each.fault)), 0)
        if item := self.topLevelItem(row):
            self.setCurrentItem(item)

    def show_results(self, rules: Rules) -> None:
        """Each picture's use in words, and as it will be drawn."""
        usual = fallback_rules()
        for row, (_, picture, fault) in enumerate(self.matches):
            item, is_used = self.topLevelItem(row), bool(picture.type and not fault)
            assert item
            if item.data(1, Qt.ItemDataRole.UserRole) == (state := repr((picture, rules.art.style))):
                continue
            item.setData(1, Qt.ItemDataRole.UserRole, state)
            item.setText(
                1, described(picture, self._types) if is_used else fault or "Not matched: say what it shows"
            )
            item.setToolTip(1, tip(item.text(1)))
            item.setFont(1, emphasised(self.font(), bold=not is_used))
            has_it = picture.table == "faces" or picture.type in {
                *getattr(rules, picture.table),
                *rules.badges,
            }
            alone = replace(
                rules if has_it else usual, art=replace(rules.art, pictures=(changed(picture, board=None),))
            )
            item.setIcon(1, self._result(picture, alone) if is_used else QIcon())

    def _result(self, picture: ArtPicture, rules: Rules) -> QIcon:
        scenario, table, key = self._scenario, picture.table, picture.type
        if table in icons.GROUND_ICONS:
            return icons.GROUND_ICONS[table](rules, key, picture.board or scenario.board.face)
        if table == "units":
            sides = (
                each.id for each in scenario.sides if nation_code(each.country) == nation_code(picture.nation)
            )
            side = picture.side or next(sides, "") or next((each.id for each in scenario.sides), "")
            classes = rules.badges[key].classes if key in rules.badges and key not in rules.units else None
            troops = (
                Troops(type=key)
                if classes is None
                else Troops(type=next(iter(classes), "infantry"), badge=key)
            )
            return icons.unit_icon(scenario, rules, changed(troops, country=picture.nation), side)
        if table == "faces":
            return icons.die_icon(key, rules)
        if table == "cards":
            return icons.card_icon(rules, key)
        draw = icons.badge_icon if table == "badges" else icons.marker_icon
        return draw(rules, key) if key in getattr(rules, table) else QIcon()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self.matches:
            with QPainter(self.viewport()) as painter:
                painter.setPen(self.palette().color(QPalette.ColorRole.PlaceholderText))
                painter.drawText(self.viewport().rect(), Qt.AlignmentFlag.AlignCenter, _INVITATION)


class UseFields(QWidget):
    """A field changes that one thing in all the picked pictures, so a whole army gets its nation at once."""

    def __init__(self, scenario: Scenario, types: Types, change: Callable[..., object]) -> None:
        super().__init__()
        self._types = types
        self._owners = {"": "Any side"} | {
            f"side {side.id}": f"The side: {side.title}" for side in scenario.sides
        }
        codes = (*(nation_code(side.country) for side in scenario.sides if side.country), *NATIONS)
        self._owners |= {f"nation {code}": NATIONS.get(code, code) for code in codes}

        def change_table() -> None:
            change(table=self.table.currentData(), type="", side="", nation="", board=None)

        def change_owner() -> None:
            key, _, value = self.owner.currentData().partition(" ")
            change(side=value * (key == "side"), nation=value * (key == "nation"))

        self.table = combo_box("It is", change_table)
        self.type = combo_box("It shows", lambda: change(type=self.type.currentData()))
        self.owner = combo_box("For", change_owner)
        self.board = combo_box("On a board of", lambda: change(board=self.board.currentData() or None))
        self.shown_as = combo_box("Shown as", lambda: change(shown_as=self.shown_as.currentData() or None))
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for field in (self.table, self.type, self.owner, self.board, self.shown_as):
            form.addRow(field.accessibleName(), field)

    def show_pictures(self, pictures: Sequence[ArtPicture]) -> None:
        tables = {each.table for each in pictures}
        table = next(iter(tables)) if len(tables) == 1 else None
        types = dict(sorted(self._types[table].items(), key=lambda each: each[1].casefold())) if table else {}
        whole = _WHOLES.get(table or "", (table or "pieces").removesuffix("s"))
        ways = {
            "": "As suits the picture",
            "figure": f"A figure on our {whole}",
            "whole": f"The whole {whole}",
        }
        _offer(self.table, _TABLES, {*tables}, bool(pictures))
        _offer(self.type, {"": "Nothing yet"} | types, {each.type for each in pictures}, bool(table))
        _offer(self.owner, self._owners, set(map(_owner_of, pictures)), table == "units")
        _offer(
            self.board,
            _BOARDS,
            {each.board or "" for each in pictures},
            table in ("terrain", "obstacles", "units"),
        )
        _offer(self.shown_as, ways, {each.shown_as or "" for each in pictures}, bool(pictures))


def _owner_of(picture: ArtPicture) -> str:
    return (
        f"nation {nation_code(picture.nation)}" if picture.nation else picture.side and f"side {picture.side}"
    )


def _offer(box: QComboBox, items: Mapping[str, str], values: set[str], is_enabled: bool) -> None:
    """It shows nothing where the pictures differ."""
    box.clear()
    for value, title in {**items, **{value: value for value in values if value not in items}}.items():
        box.addItem(title, value)
    box.setCurrentIndex(box.findData(next(iter(values))) if len(values) == 1 and is_enabled else -1)
    box.setEnabled(is_enabled)
