"""The rules as YAML. They take effect as they are typed."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidgetItem

from hexwright.editor.modes.rules import yaml_text
from hexwright.editor.modes.rules.code_edit import CodeEdit
from hexwright.editor.modes.rules.controller import RulesController
from hexwright.editor.modes.rules.page import ERROR, Page, dot, problem_colour
from hexwright.editor.widgets.basic import label, list_box, push_button
from hexwright.editor.widgets.layouts import Grow, column, row
from hexwright.editor.widgets.views import keeping_place
from hexwright.schema.base.data import KeyPath

_EXAMPLE = """\
Type or paste rules here, such as:

modifiers:
  high-ground:
    changes: dice
    if: unit.height > target.height
    by: 1"""
_LINE = Qt.ItemDataRole.UserRole


class YamlPage(Page):
    def __init__(self, controller: RulesController) -> None:
        super().__init__(controller)
        self._run = object()
        self._text = ""
        self._meant: object = None
        """What the text in the box stands for. While that is so, its layout and comments are left alone."""
        self._typing = False
        self._edit = CodeEdit()
        self._edit.setObjectName("yaml")
        self._edit.setAccessibleName("The rules as YAML")
        self._edit.setPlaceholderText(_EXAMPLE)
        self._edit.textChanged.connect(self._typed)
        self._status = label(role="quiet")
        self._discard = push_button(
            "Discard this text", self._drop_draft, "Go back to the rules that are in force."
        )
        self._faults = list_box("Faults")
        self._faults.setObjectName("faults")
        self._faults.setWordWrap(True)
        self._faults.setFixedHeight(self.fontMetrics().lineSpacing() * 6)
        self._faults.itemClicked.connect(lambda item: self._edit.go_to(item.data(_LINE)))
        self.setLayout(column(self._edit, row(Grow(self._status), self._discard), self._faults))

    def _meaning(self) -> object:
        stack = self.controller.stack
        draft = yaml_text.draft_of(self.controller.scenario, stack)
        return id(self.controller.document), stack.home, stack.variant or stack.own, draft

    def _typed(self) -> None:
        controller = self.controller
        if (text := self._edit.toPlainText()) != self._text:
            self._text, self._typing = text, True
            try:
                controller.commit(
                    "Type rules", yaml_text.with_text(controller.scenario, controller.stack, text), self._run
                )
            finally:
                self._typing = False

    def _drop_draft(self) -> None:
        after = yaml_text.without_draft(self.controller.scenario, self.controller.stack)
        self.controller.commit("Discard the unfinished YAML", after)

    def reveal(self, path: KeyPath) -> None:
        self.refresh()
        reading = yaml_text.read(self._text, self.controller.stack)
        if reading.source and path:
            within = ("rules",) if self.controller.stack.variant else reading.within
            self._edit.go_to(reading.source.line_of((*within, *path)))

    def refresh(self) -> None:
        controller, stack = self.controller, self.controller.stack
        draft = yaml_text.draft_of(controller.scenario, stack)
        if not self._typing and self._meaning() != self._meant:
            self._text, self._run = yaml_text.text_of(stack) if draft is None else draft, object()
            with QSignalBlocker(self._edit), keeping_place(self._edit):
                self._edit.setPlainText(self._text)
        self._meant = self._meaning()
        reading = yaml_text.read(self._text, stack)
        self._discard.setVisible(draft is not None)
        if reading.error:
            faults = [(reading.error.line or 1, ERROR, reading.error.cause)]
            status = "This cannot be read yet, so the rules stay as they were. It is saved with the scenario."
        else:
            home, source = yaml_text.path_of(stack), reading.source
            faults = []
            for problem in controller.problems_under(home):
                line = source.line_of((*reading.within, *problem.path[len(home) :])) if source else 1
                faults.append((line, problem_colour([problem]), problem.message))
            status = "It takes effect as you type." + " Comments are not saved." * bool(
                source and source.comments
            )
        self._status.setText(status)
        self._edit.mark({line: colour for line, colour, _ in reversed(faults) if colour})
        self._faults.clear()
        self._faults.setVisible(bool(faults))
        for line, colour, message in sorted(faults):
            QListWidgetItem(dot(colour), f"Line {line}: {message}", self._faults).setData(_LINE, line)
