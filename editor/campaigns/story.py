"""The page of a campaign in progress: the score and the story so far, and what is to be done next."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QShowEvent, QTextCursor
from PySide6.QtWidgets import QGridLayout, QLabel, QMenu, QTabWidget, QWidget

from hexwright.editor.art.marks import BLUE, GOLD, Outline
from hexwright.editor.campaigns.dialogs import ResultDialog, seat_titles
from hexwright.editor.campaigns.graph import Graph
from hexwright.editor.campaigns.rules_page import text_view
from hexwright.editor.campaigns.run import Run
from hexwright.editor.canvas.tool import Pointer, Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.export.campaign_tree import Look
from hexwright.editor.export.publish.collection import retitled
from hexwright.editor.export.publish.knowledge import known_to
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.page import Page
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets import dialogs
from hexwright.editor.widgets.basic import accepted, discard, label, literal, menu_button, push_button, say
from hexwright.editor.widgets.layouts import Grow, column, holding, row, scrolling
from hexwright.engine.authoring.campaign_text import context_of, rules_of
from hexwright.engine.bots import DEFAULT_BOT
from hexwright.engine.core.actions import Refused
from hexwright.engine.play.campaigns import tables
from hexwright.engine.play.campaigns.progress import Option, Progress
from hexwright.engine.play.playthrough import PERSON
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.base.hexes import Hex
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.campaigns import END

_STYLES = {
    "heading": '<h3 style="margin: 12px 0 2px 0">{}</h3>',
    "story": '<p style="margin: 4px 0"><i>{}</i></p>',
    "rule": '<p style="margin: 6px 0 0 0"><b>{}</b></p>',
    "event": '<p style="margin: 2px 0">{}</p>',
    "result": '<p style="margin: 6px 0"><b>{}</b></p>',
}
_ROW_WIDTH, _MOST_ROWS = 880, 3


def _table(rows: tables.Rows, align: str) -> str:
    def line(cells: Sequence[str], tag: str) -> str:
        sides = ("left", *[align] * len(cells))
        return "".join(
            f'<{tag} align="{side}">{escape(it)}</{tag}>' for it, side in zip(cells, sides, strict=False)
        )

    body = "".join(f"<tr>{line(cells, 'td' if number else 'th')}</tr>" for number, cells in enumerate(rows))
    return f'<table width="100%" cellspacing="0" cellpadding="2">{body}</table>'


class _Picking(Tool):
    def __init__(self, pick: Callable[[Hex], object]) -> None:
        self._pick = pick

    def press(self, pointer: Pointer) -> None:
        if pointer.button == Qt.MouseButton.LeftButton:
            self._pick(pointer.hex)


class StoryPage(Page):
    manual_page = "campaigns"

    def __init__(self, shell: Shell, run: Run) -> None:
        super().__init__()
        self._shell, self.run = shell, run
        run.setParent(self)
        self._context = context_of(run.progress.plan)
        self._shown: Progress | None = None
        self.score, self.story = QLabel(textFormat=Qt.TextFormat.RichText), text_view("The story so far")
        self.view, self.graph = MapView(), Graph()
        self.units, rules = text_view("Named units"), text_view("The campaign's rules")
        self.story.verticalScrollBar().rangeChanged.connect(self._show_latest)
        self.view.set_tool(_Picking(self._pick_hex))
        headings = [""]
        for line in rules_of(run.progress.plan):
            if line.heading != headings[-1]:
                headings.append(line.heading)
                rules.append(_STYLES["heading"].format(escape(line.heading)))
            rules.append(_STYLES["event"].format(escape(line.text)))
        rules.moveCursor(QTextCursor.MoveOperation.Start)
        self._tabs = QTabWidget(documentMode=True)
        for view, title in (
            (self.view, "Map"),
            (self.graph, "Battles"),
            (self.units, "Named units"),
            (rules, "Rules"),
        ):
            self._tabs.addTab(view, title)
        self.heading, self.prompt = label(role="subtitle"), label()
        self._saved, self._fault = label(role="quiet"), label(role="warning")
        self._back = push_button(
            "Take back", self._take_back, "Undo your last answer, or else the last result."
        )
        self._auto = push_button(
            "Choose for me", self._let_bot_answer, "Let a bot answer until the battle is ready."
        )
        self._answers = QGridLayout()
        self._room = scrolling(column(self._answers, None))
        self._arrange()
        run.changed.connect(self.refresh)
        self.refresh()

    def _arrange(self) -> None:
        title = label(self.run.progress.plan.campaign.title[:120], "subtitle")
        side = column(title, self.score, Grow(self.story), self._fault, self._saved, margin=12, spacing=8)
        top = row(Grow(self.heading), self._auto, self._back)
        self._asking = holding(column(top, self.prompt, self._room, margin=12))
        self.setLayout(
            row(holding(side, width=420), Grow(column(Grow(self._tabs), self._asking, spacing=0)), spacing=0)
        )

    def toolbar(self) -> Iterable[str | QWidget | None]:
        own = row(menu_button("Players", self._list_seats), push_button("Save as…", self._save_as), margin=2)
        return ["new", "open", None, holding(own)]

    @property
    def name(self) -> str:
        return f"Playing {' '.join(self.run.progress.plan.campaign.title.split())}"

    @property
    def file(self) -> Path:
        return self.run.file.path

    @property
    def opened(self) -> Document | None:
        return self.run.document

    @property
    def busy(self) -> bool:
        return self.run.is_working or self.graph.busy

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def may_close(self) -> bool:
        if self.run.fault:
            self.run.save()
        text = f"{self.run.fault}\n\nThe steps since it was last saved will be lost."
        choices = ["Save As…", "Close Anyway"]
        choice = self.run.fault and self._shell.choose("The campaign is not saved.", text, choices)
        return self._save_as() if choice == choices[0] else choice is not None

    def dispose(self) -> None:
        self.run.close()
        self.graph.stop()

    # What is shown

    def refresh(self) -> None:
        run = self.run
        self._asking.setEnabled(not run.is_working)
        self._saved.setText("Saved after every step." * (not run.fault))
        self._saved.setToolTip(escape(str(run.file.path)))
        say(self._fault, run.fault and f"The last step is not saved. {run.fault}")
        if self.isVisible() and not run.is_working:
            if run.progress is not self._shown:
                self._shown = run.progress
                self._show_standing(run.progress)
            self._ask(run.progress)

    def _show_latest(self) -> None:
        bar = self.story.verticalScrollBar()
        bar.setValue(bar.maximum())

    def _show_standing(self, progress: Progress) -> None:
        question, people = progress.question, [n for n, seat in enumerate(progress.seats) if seat == PERSON]
        # Two people share the screen, so each has their secrets shown only while they are asked.
        readers = people if len(people) == 1 else [question.side] if question else []
        self.score.setText(_table(tables.score(progress, readers), "right"))
        self.story.setHtml(
            "".join(_STYLES[it.kind].format(escape(it.text)) for it in progress.story(readers))
        )
        self._show_latest()
        units = tables.named_units(progress, readers)
        self.units.setHtml(_table(units, "left"))
        self._tabs.setTabVisible(2, bool(units))
        had_map = self._tabs.isTabVisible(0)
        if scenario := progress.scenario:
            for side in readers or (0, 1):
                scenario = known_to(scenario, scenario.sides[side])
            self.view.show_scenario(scenario, rules_for(scenario))
        self._tabs.setTabVisible(0, bool(scenario))
        if had_map != bool(scenario):
            self._tabs.setCurrentWidget(self.view if scenario else self.graph)
        plan, looks = progress.plan, dict[KeyPath, Look]()
        for result in progress.standing.results:
            won = f"Won by {plan.campaign.sides[result.winner].title}" if result.winner >= 0 else "Drawn"
            looks["battles", plan.campaign.number_of(result.battle)] = Look(won)
        results = progress.standing.results
        route = [*(result.battle for result in results), progress.battle or END * bool(progress.ending)]
        for path, battle, link in plan.campaign.all_links():
            went = {to for result, to in zip(results, route[1:], strict=True) if result.battle == battle.id}
            if went and not went & {link.to, ""}:
                looks[path] = Look(share=0)
        if progress.battle:
            accent = self.palette().accent().color().name()
            looks["battles", plan.campaign.number_of(progress.battle)] = Look("Now", accent)
        self.graph.show_campaign(plan.campaign, plan, self._context, looks)

    def _ask(self, progress: Progress) -> None:
        question, ending, sides = progress.question, progress.ending, progress.plan.campaign.sides
        options = question.options if question else []
        if question:
            heading, prompt = f"{sides[question.side].title} to choose", question.prompt
            prompt += " Click a marked hex, or a button." * any(option.hex for option in options)
            buttons = [push_button(it.label, partial(self._answer, n)) for n, it in enumerate(options)]
        elif ending:
            heading, prompt, buttons = "The campaign is over", ending.text, []
        else:
            heading, is_begun = progress.plan.title(progress.battle), self.run.game is not None
            prompt = (
                "The battle is under way." if is_begun else "All is set up. Fight it here, or at a table."
            )
            buttons = [
                push_button(
                    "Go on with the battle" if is_begun else "Fight the battle",
                    self.run.fight,
                    role="primary",
                ),
                push_button(
                    "Print its sheet…", self._print, "With the forces that are carried over.", role="large"
                ),
                push_button("Type in a result…", self._type_in, "For a battle at a table.", role="large"),
            ]
        self.heading.setText(heading)
        self.prompt.setText(prompt)
        self._auto.setVisible(bool(question))
        self._back.setEnabled(bool(self.run.game) or _can_take_back(progress))
        while item := self._answers.takeAt(0):
            if old := item.widget():
                discard(old)
        widest = max((each.sizeHint().width() + 6 for each in buttons), default=1)
        columns = max(1, min(len(buttons), _ROW_WIDTH // widest))
        for number, each in enumerate(buttons):
            each.setProperty("option", number)
            each.installEventFilter(self)
            self._answers.addWidget(each, *divmod(number, columns))
            each.show()
        for number in range(max(columns + 1, self._answers.columnCount())):
            self._answers.setColumnStretch(number, int(number == columns))
        rows = min(_MOST_ROWS, -(-len(buttons) // columns))
        # The map must not jump from one question to the next.
        self._room.setFixedHeight(max(2, rows) * (self.fontMetrics().height() + 17))
        self._mark(options)
        if buttons:
            buttons[0].setFocus()

    def _mark(self, options: Sequence[Option], pointed: int = -1) -> None:
        marks = [Outline([it.hex], GOLD if n == pointed else BLUE) for n, it in enumerate(options) if it.hex]
        self.view.set_marks("options", sorted(marks, key=lambda mark: mark.colour == GOLD))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            event.type() == QEvent.Type.Enter
            and not self.run.is_working
            and (asked := self.run.progress.question)
        ):
            self._mark(asked.options, watched.property("option"))
        return False

    # What the user does

    def _answer(self, number: int) -> None:
        self.run.step(lambda progress: progress.answered(number))

    def _pick_hex(self, place: Hex) -> None:
        question = None if self.run.is_working else self.run.progress.question
        found = [n for n, option in enumerate(question.options) if option.hex == place] if question else []
        if len(found) == 1:
            self._answer(found[0])
        elif found:
            self._shell.status("That hex has several answers. Use the buttons.")

    def _let_bot_answer(self) -> None:
        if question := self.run.progress.question:
            bots = [
                seat or DEFAULT_BOT * (n == question.side) for n, seat in enumerate(self.run.progress.seats)
            ]
            self.run.step(lambda progress: progress.answered_by(bots))

    def _may_drop_battle(self) -> bool:
        text = "The campaign as it stands is kept beside its file, as a backup."
        return self.run.game is None or self._shell.confirm(
            "Abandon the battle that is under way?", text, "Abandon"
        )

    def _take_back(self) -> None:
        if self._may_drop_battle():
            self.run.step((lambda progress: progress) if self.run.game else Progress.undone)

    def _type_in(self) -> None:
        if self._may_drop_battle() and accepted(dialog := ResultDialog(self, self.run.progress)):
            result = dialog.typed
            self.run.step(lambda progress: progress.recorded(result))

    def _print(self) -> None:
        from hexwright.editor.dialogs.printing.dialog import PrintDialog

        progress = self.run.progress
        scenario = retitled(progress.ready_scenario(), progress.plan.title(progress.battle))
        suggested = self._shell.files.folder() / f"{file_stem(scenario.title)}.pdf"
        accepted(PrintDialog(self._shell, Document(scenario), [scenario], suggested, "sheet"))

    def _list_seats(self, menu: QMenu) -> None:
        progress = self.run.progress
        if self.run.game is not None:
            menu.addAction("During a battle, change them in its own tab").setEnabled(False)
            return
        for number, side in enumerate(progress.plan.campaign.sides):
            seats = menu.addMenu(literal(side.title))
            for seat, title in seat_titles().items():
                wanted = [seat if n == number else old for n, old in enumerate(progress.seats)]
                action = seats.addAction(
                    title, partial(self.run.step, partial(Progress.with_seats, seats=wanted))
                )
                action.setCheckable(True)
                action.setChecked(seat == progress.seats[number])

    def _save_as(self) -> bool:
        if path := dialogs.file_to_write(self, "Save as", self.file, {"Campaign in progress": (".json",)}):
            with dialogs.reporting(self, "The campaign was not saved there."):
                self.run.save_as(path)
                return True
        return False


def _can_take_back(progress: Progress) -> bool:
    try:
        progress.undone()
    except Refused:
        return False
    return True
