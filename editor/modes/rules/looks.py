"""What a type is drawn with: our art, or a picture from a file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QImageReader

from hexwright.editor.art import icons, symbols
from hexwright.editor.export.pictures import data_address, encoded
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.choices import PickerItem, in_words
from hexwright.editor.widgets.fields import Slot
from hexwright.editor.widgets.pickers import ChoiceField
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import FileError, quoted
from hexwright.schema.model.rules import Face, Rules
from hexwright.schema.model.scenario import Scenario, Troops
from hexwright.schema.storage.pictures import without_metadata

LONGEST_SIDE = 256
"""Pixels that are kept of a picture. It is saved inside the scenario."""
_MOST_PIXELS = 50_000_000
_FROM_FILE = object()
_TAKE_SYMBOLS = ("markers", "faces", "cards")
_TAKE_PICTURES = ("units", "badges", "terrain", "obstacles", "edges", *_TAKE_SYMBOLS)


def icon_of(scenario: Scenario, rules: Rules, table: str, key: str) -> QIcon:
    if table in icons.GROUND_ICONS:
        return icons.GROUND_ICONS[table](rules, key, scenario.board.face)
    if table == "units":
        return icons.unit_icon(scenario, rules, Troops(type=key), next((s.id for s in scenario.sides), ""))
    if table == "faces":
        return icons.die_icon(key, rules)
    draw = {"badges": icons.badge_icon, "markers": icons.marker_icon}.get(table)
    return draw(rules, key) if draw else QIcon()


def looks_of(table: str) -> tuple[str, ...]:
    return symbols.LOOKS if table in _TAKE_SYMBOLS else icons.LOOKS.get(table, ())


def look_from(path: Path) -> str:
    """A picture file, scaled down, as a `data:` address. Raises `FileError`."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if reader.size().width() * reader.size().height() > _MOST_PIXELS:
        raise FileError(
            path, f"It has more than {_MOST_PIXELS // 1_000_000} million pixels. Scale it down first."
        )
    image = reader.read()
    if image.isNull():
        raise FileError(path, "It is not a picture that can be read. Use a PNG or JPEG file.")
    if max(image.width(), image.height()) > LONGEST_SIDE:
        size = image.size().scaled(LONGEST_SIDE, LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        image = image.scaled(size.expandedTo(QSize(1, 1)), mode=Qt.TransformationMode.SmoothTransformation)
    kind, quality = ("png", 0) if image.hasAlphaChannel() else ("jpeg", 88)
    return data_address(kind, without_metadata(encoded(image, kind, quality)))


class LookField(ChoiceField):
    def __init__(self, controller: RulesController, table: str, key: Callable[[], str], slot: Slot) -> None:
        super().__init__(slot)
        self._controller, self._table, self._key = controller, table, key
        self.widget.setIconSize(QSize(26, 26))
        self.widget.setMaxVisibleItems(14)

    def _icon(self, look: str) -> QIcon:
        rules, key = self._controller.stack.rules, self._key()
        if self._table == "cards":
            return icons.die_icon(key, replace(rules, faces={key: Face(look=look)})) if look else QIcon()
        types = getattr(rules, self._table)
        trial: Data = {self._table: {**types, key: replace(types[key], look=look)}}
        return icon_of(self._controller.scenario, replace(rules, **trial), self._table, key)

    def options(self, value: Data, usual: Data) -> list[PickerItem]:
        titles = {look: in_words(look) for look in looks_of(self._table)}
        if isinstance(value, str) and value not in titles:
            own = "Your picture" if value.startswith("data:") else f"{value} (unknown)" if value else "Plain"
            titles = {value: own, **titles}
        options = [PickerItem(look, title, partial(self._icon, look)) for look, title in titles.items()]
        return [PickerItem(_FROM_FILE, "A picture from a file…")] * (self._table in _TAKE_PICTURES) + options

    def pick(self, value: Data) -> None:
        if value is _FROM_FILE:
            value, shell = self.value, self._controller.shell
            self.show(value)
            folder = Path(self._controller.scenario.folder) if self._controller.document.path else Path.home()
            kind = "Pictures (*.png *.jpg *.jpeg *.gif *.bmp *.webp)"
            for path in dialogs.files_to_open(shell.widget, "Choose a picture", folder, kind)[:1]:
                try:
                    value = look_from(path)
                except FileError as error:
                    shell.tell(f"{quoted(path.name)} cannot be used.", error.cause)
        super().pick(value)
