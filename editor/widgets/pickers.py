"""Fields that are set by choosing: one of a list, several of a list, or a colour."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QComboBox, QMenu, QPushButton, QSizePolicy

from hexwright.editor.widgets.basic import accepted, combo_box, literal, menu_button, tip
from hexwright.editor.widgets.choices import PickerItem, in_words
from hexwright.editor.widgets.fields import MIXED, MIXED_TEXT, Field, Slot
from hexwright.schema.base.data import Data

COLOURS = {
    "Olive": "#5a7040",
    "Field grey": "#5d6b78",
    "Khaki": "#a08850",
    "Red": "#a8322a",
    "Maroon": "#7a2236",
    "Blue": "#27488f",
    "Sky blue": "#3d7ea6",
    "Green": "#2f7a4a",
    "Gold": "#b8861a",
    "Brown": "#6e4a2c",
    "Black": "#2b2b2b",
    "White": "#e8e4d8",
}
_OTHER = object()


def options_of(slot: Slot, schema: Data) -> Sequence[PickerItem] | None:
    if "enum" in schema:
        titles, offered = schema.get("x-titles", {}), schema.get("x-offered", lambda: schema["enum"])()
        return [PickerItem(option, titles.get(option) or in_words(option)) for option in offered]
    refers = schema.get("x-refers") or slot.schema.get("x-refers")
    found = slot.choices(refers) if refers else None
    if found is None:
        return None
    # Two things of one name are told apart by their ids.
    counts = Counter(each.title for each in found)
    return [
        replace(each, title=f"{each.title} ({each.id})") if counts[each.title] > 1 else each for each in found
    ]


class ChoiceField(Field):
    widget: QComboBox

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self.widget = combo_box(chosen=lambda position: self.pick(self._listed[position].id))
        self.widget.setPlaceholderText(MIXED_TEXT)
        self._listed: list[PickerItem] = []
        self.value: Data = None

    def pick(self, value: Data) -> None:
        if value != self.value:
            self.commit(value)

    def options(self, value: Data, usual: Data) -> list[PickerItem]:
        options = list(options_of(self.slot, self.schema) or ())
        blank = None if "enum" in self.schema else ""
        if value == blank or (not self.slot.required and self.schema.get("default", blank) == blank):
            fallback = "Choose…" if self.slot.required else "None"
            options.insert(0, PickerItem(blank, self.schema.get("x-blank", fallback)))
        if value is not MIXED and all(option.id != value for option in options):
            options.append(PickerItem(value, f"{value} (unknown)"))
        return options

    def show(self, value: Data, usual: Data = None) -> None:
        self.value = "" if value is None and "enum" not in self.schema else value
        options = self.options(self.value, usual)
        if options != self._listed:
            self._listed = options
            self.widget.clear()
            for option in options:
                self.widget.addItem(option.icon() if option.icon else QIcon(), option.title)
        ids = [option.id for option in options]
        self.widget.setCurrentIndex(ids.index(self.value) if self.value in ids else -1)


def swatch(colour: str | QColor) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(QColor(colour))
        painter.setPen(QColor("#808080"))
        painter.drawRoundedRect(QRectF(6, 6, 52, 52), 12, 12)
    return QIcon(pixmap)


class ColourField(ChoiceField):
    def options(self, value: Data, usual: Data) -> list[PickerItem]:
        def choice(id_: str, title: str, colour: str) -> PickerItem:
            return PickerItem(
                id_, title, (lambda: swatch(colour)) if QColor(colour).isValid() else None, colour
            )

        options = [choice("", "Usual", str(usual or ""))]
        options += [choice(colour, name, colour) for name, colour in COLOURS.items()]
        if value is not MIXED and all(option.id != value for option in options):
            options.append(choice(value, in_words(value), value))
        return [*options, PickerItem(_OTHER, "Another colour…")]

    def pick(self, value: Data) -> None:
        if value is _OTHER:
            dialog = QColorDialog(QColor(self.value if isinstance(self.value, str) else ""), self.widget)
            before = dialog.currentColor()
            taken = accepted(dialog) and dialog.currentColor() != before
            value = dialog.currentColor().name() if taken else self.value
            self.widget.setCurrentIndex(next((i for i, o in enumerate(self._listed) if o.id == value), -1))
        super().pick(value)


class SeveralField(Field):
    widget: QPushButton

    def __init__(self, slot: Slot) -> None:
        super().__init__(slot)
        self._chosen: list[Data] = []
        self.widget = menu_button("", self._list)
        self.widget.setAutoDefault(False)
        self.widget.setProperty("role", "picker")
        self.widget.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def _titles(self) -> dict[Data, str]:
        titles = {option.id: option.title for option in options_of(self.slot, self.schema["items"]) or ()}
        return titles | {each: f"{each} (unknown)" for each in self._chosen if each not in titles}

    def _list(self, menu: QMenu) -> None:
        for id_, title in self._titles().items():
            action = menu.addAction(literal(title), partial(self._toggle, id_))
            action.setCheckable(True)
            action.setChecked(id_ in self._chosen)

    def _toggle(self, id_: Data) -> None:
        others = [each for each in self._chosen if each != id_]
        self.commit(others if id_ in self._chosen else [*others, id_])

    def show(self, value: Data, usual: Data = None) -> None:
        self._chosen = [each for each in value if isinstance(each, str | int)] if type(value) is list else []
        titles = self._titles()
        text = ", ".join(titles[each] for each in self._chosen) or self.schema.get("x-blank", "None")
        self.widget.setText(MIXED_TEXT if value is MIXED else literal(text))
        self.widget.setToolTip(tip(f"{text}\n{self.schema.get('description', '')}"))
