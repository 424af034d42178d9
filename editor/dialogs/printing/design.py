"""The designer's choices about a sheet. Each is an edit of the scenario, which can be undone."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QSpinBox, QTabWidget

from hexwright.editor.art.photos import read_image
from hexwright.editor.dialogs.printing.panes import Pane, TickList
from hexwright.editor.export.publish import languages, sections
from hexwright.editor.export.publish.options import LAYOUTS
from hexwright.editor.shell.document import Document
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import combo_box, emphasised, icon_button, label, push_button
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import quoted
from hexwright.schema.base.records import changed
from hexwright.schema.edits.references import path_from
from hexwright.schema.model.scenario import Briefing
from hexwright.schema.model.sheet import SMALLEST_MAP, SheetDesign

_PICTURES = "Pictures (*.png *.jpg *.jpeg *.bmp *.gif *.tif *.tiff *.webp)"
_SECTIONS = {
    "map": "Map",
    "sides": "A box for each side",
    "photo": "Photograph",
    "briefing": "Briefing (set-up)",
    "generated": "Special rules, generated",
    "pieces": "What you need, as a list",
    "balance": "Balance (in a booklet)",
}
"""Where its heading would not do."""
_TEXTS = {
    "background": "Background",
    "setup": "Set-up",
    "special_rules": "Special rules",
    "victory": "Victory",
    "notes": "Design notes",
}
_AUTOMATIC = SMALLEST_MAP - 5
_MARKER = re.compile(r"^(?:[-*•]|\d{1,2}[.)]) +")


class _DesignPane(Pane):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.document = document
        self.form.setContentsMargins(8, 8, 8, 8)

    @property
    def design(self) -> SheetDesign:
        return self.document.scenario.sheet

    def edit(self, name: str, merge: object = None, **values: Any) -> None:
        self.document.edit(name, changed(self.document.scenario, sheet=changed(self.design, **values)), merge)


class LayoutPane(_DesignPane):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._layout = combo_box(chosen=self._set_layout, items=LAYOUTS)
        self.add("Layout", self._layout, "One page is for players who know the game.")
        self._size = QSpinBox(minimum=_AUTOMATIC, maximum=100, singleStep=5, suffix="%")
        self._size.setSpecialValueText("As large as fits")
        self.add("Map size", self._size, "Against the largest that the page holds.")
        self._size.valueChanged.connect(self._set_size)
        self._list = TickList("Sections")
        self._list.setMinimumHeight(150)
        self._list.changed.connect(self._set_sections)
        self.form.addRow(self._list)
        self._reset = push_button("Usual Sections", lambda: self._choose(()))
        self.form.addRow(row(self._reset, None, *self._list.buttons()))

    @property
    def _is_brief(self) -> bool:
        return self.design.layout == "one-page"

    def refresh(self) -> None:
        self._layout.setCurrentIndex(self._layout.findData(self.design.layout))
        self._size.blockSignals(True)
        self._size.setValue(self.design.map_size or _AUTOMATIC)
        self._size.blockSignals(False)
        self._reset.setEnabled(bool(sections.chosen(self.design, self._is_brief)))

    def show_sections(self, printed: Sequence[str]) -> None:
        """Those that are left out keep their usual places."""
        if tuple(printed) == self._list.ticked():
            return
        remaining, current = iter(printed), self._list.currentRow()
        titles = {**languages.phrases_in("en"), **_SECTIONS}
        self._list.clear()
        for name in [next(remaining) if each in printed else each for each in sections.ALL]:
            self._list.add(titles[name], name, name in printed)
        self._list.setCurrentRow(current)

    def _set_layout(self) -> None:
        self.edit("Change the sheet's layout", layout=self._layout.currentData())

    def _set_size(self, size: int) -> None:
        # One step from the automatic size is the largest, not the smallest.
        if self.design.map_size is None and size == SMALLEST_MAP and not self._size.lineEdit().isModified():
            size = 100
        chosen = None if size == _AUTOMATIC else max(size, SMALLEST_MAP)
        self.edit("Resize the sheet's map", self._size, map_size=chosen)

    def _choose(self, names: tuple[str, ...]) -> None:
        key = "sections" if self._is_brief else "full_sections"
        self.edit("Choose the sheet's sections", None, **{key: names})

    def _set_sections(self) -> None:
        self._choose(self._list.ticked())
        self.changed.emit()


class PicturesPane(_DesignPane):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self._names = {"photograph": label(role="quiet"), "logo": label(role="quiet")}
        self._removers = {
            kind: icon_button("delete", f"Remove the {kind}", partial(self._set_picture, kind, ""))
            for kind in self._names
        }
        self._words = {"caption": QLineEdit(), "credit": QLineEdit()}
        self._add_picture("photograph")
        for key, field in self._words.items():
            field.textEdited.connect(partial(self._set_words, key))
            self.add(key.capitalize(), field)
        self._add_picture("logo")

    def _add_picture(self, kind: str) -> None:
        choose = push_button(f"{kind.capitalize()}…", partial(self._browse, kind))
        self.form.addRow(row(choose, Grow(self._names[kind]), self._removers[kind]))

    def refresh(self) -> None:
        photo = self.design.photo
        for kind, name in (("photograph", photo.picture), ("logo", self.design.logo)):
            self._names[kind].setText(Path(name).name or "None")
            self._removers[kind].setEnabled(bool(name))
        for key, field in self._words.items():
            field.setEnabled(bool(photo.picture))
            if field.text() != getattr(photo, key):
                field.setText(getattr(photo, key))
                field.setCursorPosition(0)

    def _browse(self, kind: str) -> None:
        folder = self.document.scenario.folder
        for path in dialogs.files_to_open(self, f"Choose a {kind}", Path(folder or Path.home()), _PICTURES)[
            :1
        ]:
            with dialogs.reporting(self, f"{quoted(path.name)} could not be used."):
                read_image(path, 16)
                self._set_picture(kind, path_from(Path(folder), path) if folder else path.as_posix())

    def _set_picture(self, kind: str, name: str) -> None:
        value = {"logo": name} if kind == "logo" else {"photo": changed(self.design.photo, picture=name)}
        self.edit(f"{'Choose' if name else 'Remove'} the sheet's {kind}", None, **value)

    def _set_words(self, key: str, words: str) -> None:
        photo = changed(self.design.photo, **{key: words})
        self.edit(f"Change the photograph's {key}", self._words[key], photo=photo)


class TextPane(_DesignPane):
    def __init__(self, document: Document) -> None:
        super().__init__(document)
        self.language = ""
        self._part = combo_box("Part of the briefing", self.refresh, _TEXTS)
        self._text = QPlainTextEdit(tabChangesFocus=True, undoRedoEnabled=False)
        self._text.setAccessibleName("Text")
        self._text.textChanged.connect(self._set_text)
        buttons = []
        for name, signs, key in (("Bold", "**", "Ctrl+B"), ("Italic", "*", "Ctrl+I")):
            mark, hint = partial(self._emphasise, signs), f"Select words first, or type {signs}so{signs}."
            buttons.append(push_button(name, mark, hint, focus="tab"))
            QShortcut(QKeySequence(key), self._text, mark, context=Qt.ShortcutContext.WidgetShortcut)
        buttons[0].setFont(emphasised(buttons[0].font()))
        for name, marker in (("• List", "- "), ("1. List", "{}. ")):
            buttons.append(push_button(name, partial(self._make_list, marker), focus="tab"))
        for button in buttons:
            button.setMinimumWidth(1)
        self.form.addRow(column(self._part, row(*buttons, spacing=4)))
        self.form.addRow(self._text)

    def _written(self) -> tuple[str, Briefing]:
        scenario = self.document.scenario
        language = languages.language_for(scenario, self.language)
        return language, scenario.text.get(language, Briefing())

    def refresh(self) -> None:
        text = getattr(self._written()[1], self._part.currentData())
        if text != self._typed():
            place = self._text.textCursor().position()
            self._text.blockSignals(True)
            self._text.setPlainText(text)
            self._text.blockSignals(False)
            self._select(*[min(place, self._text.document().characterCount() - 1)] * 2)

    def _typed(self) -> str:
        """Qt's plain text would lose the no-break spaces."""
        return re.sub("[\u2028\u2029]", "\n", self._text.document().toRawText())

    def _set_text(self) -> None:
        scenario, part, (language, briefing) = (
            self.document.scenario,
            self._part.currentData(),
            self._written(),
        )
        text = freeze({**scenario.text, language: changed(briefing, **{part: self._typed()})})
        self.document.edit("Change the briefing", changed(scenario, text=text), (self._text, part, language))

    def _select(self, start: int, end: int) -> QTextCursor:
        cursor = self._text.textCursor()
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        self._text.setTextCursor(cursor)
        return cursor

    def _replace(self, cursor: QTextCursor, lines: Sequence[str]) -> None:
        """What is put in stays selected, so that the same button takes it out again."""
        start = cursor.selectionStart()
        cursor.insertText("\n".join(lines))
        self._select(start, cursor.position())
        self._text.setFocus()

    def _emphasise(self, signs: str) -> None:
        cursor, document = self._text.textCursor(), self._text.document()
        if not cursor.hasSelection():
            cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        start, end = cursor.selectionStart(), cursor.selectionEnd()
        while document.characterAt(start - 1) == document.characterAt(end) == "*":
            start, end = start - 1, end + 1

        def marked(found: re.Match[str]) -> str:
            before, stars, words, after = found.groups("")
            has_it = len(stars) >= 2 if signs == "**" else len(stars) % 2
            stars = stars.removesuffix(signs) if has_it else stars + signs
            return f"{before}{stars}{words}{stars}{after}"

        cursor, parts = self._select(start, end), rf"({_MARKER.pattern}|\s*)(\**)(\S.*?)\2(\s*)$"
        self._replace(cursor, [re.sub(parts, marked, line) for line in cursor.selectedText().split("\u2029")])

    def _make_list(self, marker: str) -> None:
        cursor, find = self._text.textCursor(), self._text.document().findBlock
        first, last = find(cursor.selectionStart()), find(cursor.selectionEnd())
        cursor = self._select(first.position(), last.position() + last.length() - 1)
        lines = [line for line in cursor.selectedText().split("\u2029") if line.strip()] or [""]
        bare = [_MARKER.sub("", line) for line in lines]
        listed = [marker.format(number) + line for number, line in enumerate(bare, 1)]
        self._replace(cursor, bare if listed == lines else listed)


class DesignTabs(QTabWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.panes = self.sections, _, self.text = (
            LayoutPane(document),
            PicturesPane(document),
            TextPane(document),
        )
        for pane, name in zip(self.panes, ("Layout", "Pictures", "Text"), strict=True):
            self.addTab(pane, name)
        self.refresh()

    def refresh(self) -> None:
        for pane in self.panes:
            pane.refresh()
