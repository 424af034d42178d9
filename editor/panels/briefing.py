"""The briefing: the scenario's texts in each language, and who made it."""

import re
from functools import partial

from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLayout, QMenu

from hexwright.editor.shell.panel import Panel
from hexwright.editor.widgets.basic import combo_box, icon_button, label, menu_button, push_button, say
from hexwright.editor.widgets.layouts import Grow, column, row, scrolling
from hexwright.editor.widgets.records import RecordForm, values_of
from hexwright.engine.base.words import counted
from hexwright.schema.base.problems import quoted
from hexwright.schema.edits.keyed import remove_at, set_at
from hexwright.schema.model.scenario import About, Briefing

_COMMON = ("en", "fr", "de", "es", "it", "nl", "pl", "pt", "cs", "ru", "uk", "sv", "ja", "zh")
_CODE = re.compile(r"[a-z]{2,3}(-[A-Za-z0-9]{2,8})?")


def language_name(code: str) -> str:
    language = QLocale.codeToLanguage(code.partition("-")[0])
    known = language not in (QLocale.Language.AnyLanguage, QLocale.Language.C)
    return f"{QLocale.languageToString(language)} ({code})" if known else code


class BriefingPanel(Panel):
    id = "briefing"
    title = "Briefing"
    _wanted = ""

    @property
    def language(self) -> str:
        """The language being edited."""
        return self._wanted if self._wanted in self.scenario.text else self.scenario.language

    def build(self) -> QLayout:
        self._languages = combo_box("Language", lambda: self._show_language(self._languages.currentData()))
        add = menu_button("Add language", self._list_languages)
        self._remove = icon_button("delete", "Remove this language", self._remove_language)
        self._texts = RecordForm(Briefing)
        self._texts.edited.connect(lambda edit: self.apply(("text", self.language), edit))
        self._about = RecordForm(About)
        self._about.edited.connect(partial(self.apply, ("about",)))
        top = row(Grow(self._languages), add, self._remove)
        credits = label("Credits", "heading")
        self._open = label(role="warning")
        hint = "See which rules the briefing names, switch them, and settle the sentences that are not understood."
        self._report = push_button(
            "Rules in the Briefing…", lambda: self.shell.commands.run("import-report"), hint
        )
        rules = column(self._open, row(self._report, None))
        return column(
            scrolling(column(top, rules, self._texts, credits, self._about, None, margin=10, spacing=8))
        )

    def refresh(self) -> None:
        scenario, codes = self.scenario, list(self.scenario.text) or [self.language]
        if codes != [self._languages.itemData(position) for position in range(self._languages.count())]:
            self._languages.clear()
            for code in codes:
                self._languages.addItem(language_name(code), code)
        self._languages.setCurrentIndex(codes.index(self.language))
        self._remove.setEnabled(len(codes) > 1)
        # An empty field of a translation shows the words that are still to be translated.
        original = values_of(scenario.briefing) if self.language != scenario.language else {}
        self._texts.show_records([scenario.text.get(self.language, Briefing())], original)
        self._about.show_records([scenario.about])
        self._show_rules()

    def _show_rules(self) -> None:
        from hexwright.schema.formats.m44.editions import is_imported, is_outdated
        from hexwright.schema.formats.m44.rereading import readings

        found = readings(self.scenario)
        unread = sum(each.state == "unread" for each in found)
        off = sum(not switch.is_on for each in found if each.state == "read" for switch in each.switches)
        notes = (
            f"Not understood: {counted(unread, 'sentence')}." * bool(unread),
            f"Named but off: {counted(off, 'rule')}." * bool(off),
            "This import can be given fuller rules." * is_outdated(self.scenario),
        )
        say(self._open, " ".join(filter(None, notes)))
        self._report.setVisible(bool(found) or is_imported(self.scenario))

    def _show_language(self, code: str) -> None:
        self._wanted = code
        self.catch_up()

    def _list_languages(self, menu: QMenu) -> None:
        for code in _COMMON:
            if code not in self.scenario.text:
                menu.addAction(language_name(code), partial(self._add_language, code))
        menu.addSeparator()
        menu.addAction("Another…", self._ask_language)

    def _ask_language(self) -> None:
        typed = self.shell.ask("Add language", "Its code, such as “fi” or “pt-BR”:")
        language, dash, region = (typed or "").strip().replace("_", "-").partition("-")
        if _CODE.fullmatch(code := language.lower() + dash + region):
            self._add_language(code)
        elif code:
            self.shell.tell(
                f"{quoted(typed)} is not a language code.", "A code has two or three letters, as “fi” has."
            )

    def _add_language(self, code: str) -> None:
        if code not in self.scenario.text:
            # The title carries over: a new language may become the one that the scenario is shown in.
            texts = {"title": self.scenario.briefing.title}
            self.document.edit(f"Add {language_name(code)}", set_at(self.scenario, ("text", code), texts))
        self._show_language(code)

    def _remove_language(self) -> None:
        name = language_name(self.language)
        texts = values_of(self.scenario.text[self.language])
        written = any(text for key, text in texts.items() if key != "title")
        if not written or self.shell.confirm(
            f"Remove {name}?", "Its texts will be removed with it.", "Remove"
        ):
            self.commit(f"Remove {name}", remove_at(self.scenario, ("text", self.language)))
