"""The panel that says why each rule did or did not fire in a step."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QTextBrowser, QWidget

from hexwright.editor.art import ink
from hexwright.editor.modes.play.screen import Screen
from hexwright.editor.widgets.background import Background
from hexwright.editor.widgets.basic import check_box, combo_box, search_box
from hexwright.editor.widgets.layouts import Grow, column
from hexwright.engine.language.formulas.filled import Part
from hexwright.engine.play.playthrough import Playthrough, explain
from hexwright.engine.play.story import Story
from hexwright.engine.play.why import HEADINGS, Case, Verdict, Why, step_in_question

_MOST_STEPS, _MOST_CASES = 60, 4
_COLOURS = {True: ("#11733f", "#6fd89a"), False: ("#b3261e", "#ff9d8f")}
"""For a part that holds and one that fails: on a light page, and on a dark one."""


class WhyPanel(QWidget):
    def __init__(self, background: Background) -> None:
        super().__init__()
        self._background, self._story = background, Story()
        self._screen: Screen | None = None
        self._why: Why | None = None
        self._asked: object = None
        self._chosen: tuple[int, int] | None = None
        """A step that the user has picked, and the person's last click at that time."""
        self._answer: list[Verdict] | str = ""
        self._steps = combo_box(
            "Step", lambda _: self.choose(self._steps.currentData()), hint="The step to explain"
        )
        self._search = search_box("Find a rule", self._write)
        hint = "Those that were not involved, too."
        self._all = check_box("All of the ruleset's own rules", self._write, hint)
        self.page = QTextBrowser(openLinks=False)
        self.page.setAccessibleName("Why")
        self.setLayout(column(self._steps, self._search, Grow(self.page), self._all, margin=6, spacing=4))

    def follow(self, screen: Screen) -> None:
        self._screen, self._chosen, self._story = screen, None, Story()
        screen.refreshed.connect(self._refresh)

    def let_go(self) -> None:
        self._screen = self._why = self._asked = None

    def choose(self, step: int) -> None:
        if self._screen:
            self._chosen = step, _last_click(self._screen.play)
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not (self._screen and self.isVisible()):
            return
        play, open_sides = self._screen.play, self._screen.controls.open_sides
        if self._chosen and (self._chosen[1] != _last_click(play) or self._chosen[0] > play.position):
            self._chosen = None
        step = self._chosen[0] if self._chosen else step_in_question(play, self._screen.bot_driver.paused)
        self._list_steps(play, open_sides, step)
        if self._why is None or self._why.history is not play.history:
            self._why = Why(play.history)
        asked = play.history.steps[step : step + 3], open_sides
        if asked != self._asked:
            if not (isinstance(self._asked, tuple) and self._asked[1] == open_sides):
                self._show(self._asked, "")
            self._asked = asked
            self._background.submit(
                self, partial(_answer, self._why.job(step, open_sides)), partial(self._show, asked)
            )

    def _list_steps(self, play: Playthrough, open_sides: frozenset[int], shown: int) -> None:
        titles = {shown: ""}
        for line in self._story.lines(play, open_sides):
            if not titles.get(line.step) and (line.step > play.position - _MOST_STEPS or line.step == shown):
                titles[line.step] = ink.printable(line.text)
        self._steps.clear()
        for step in sorted(titles, reverse=True):
            self._steps.addItem(f"{step}. {titles[step]}" if step else "Set-up", step)
        self._steps.setCurrentIndex(self._steps.findData(shown))

    def _show(self, asked: object, answer: list[Verdict] | str) -> None:
        if asked is self._asked:
            self._answer = answer
            self._write()

    def _write(self) -> None:
        if isinstance(self._answer, str):
            self.page.setPlainText(self._answer)
            return
        sought, everything = self._search.text().strip(), self._all.isChecked()
        found = [v for v in self._answer if v.matches(sought) and (sought or everything or v.is_telling)]
        blocks, heading = [], ""
        for verdict in found:
            if heading != (heading := HEADINGS[verdict.state]):
                blocks.append(
                    f'<p style="margin: 10px 0 0 0; color: {self._quiet}"><b>{heading.upper()}</b></p>'
                )
            blocks.append(f'<p style="margin: 5px 0 0 0"><b>{escape(verdict.title)}</b></p>')
            blocks.append(f'<p style="margin: 0; color: {self._quiet}">{escape(verdict.moment)}</p>')
            blocks += map(self._case, verdict.cases[:_MOST_CASES])
        nothing = (
            "No rule has that name."
            if sought
            else "No house rule is in force, and none of the ruleset's was tried."
        )
        self.page.setHtml("".join(blocks) or escape(nothing))

    @property
    def _quiet(self) -> str:
        return self.palette().placeholderText().color().name()

    def _case(self, case: Case) -> str:
        said = escape(
            f"{case.subject}: {case.reason[:1].lower()}{case.reason[1:]}" if case.subject else case.reason
        )
        table = f'<table style="margin-left: 4px">{"".join(map(self._part, case.parts))}</table>' * bool(
            case.parts
        )
        return f'<p style="margin: 1px 0 0 0">{said}</p>{table}'

    def _part(self, part: Part) -> str:
        colour = _COLOURS[bool(part.holds)][not ink.is_light(self.palette().base().color().name())]
        words = escape(part.words or part.text)
        text = words if part.holds else f'<b style="color: {colour}">{words}</b>'
        found = f'<br><span style="color: {self._quiet}">{escape(part.found)}</span>' * bool(part.values)
        return f'<tr><td style="color: {colour}">{"✓" if part.holds else "✗"}&nbsp;</td><td>{text}{found}</td></tr>'


def _last_click(play: Playthrough) -> int:
    return next((step for step in range(play.position, 0, -1) if play.history.steps[step].by_hand), 0)


def _answer(job: Callable[[], list[Verdict]]) -> list[Verdict] | str:
    try:
        return job()
    except Exception as error:
        return explain(error)
