"""Play mode: starts games, and keeps each scenario's."""

import secrets
from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.play.autosave import GameAutosave
from hexwright.editor.modes.play.bot_driver import BotDriver
from hexwright.editor.modes.play.briefing import Briefing
from hexwright.editor.modes.play.commands import play_commands, standing_commands
from hexwright.editor.modes.play.docks import Record, Tray
from hexwright.editor.modes.play.referee.panel import RefereePanel
from hexwright.editor.modes.play.saving import Saving
from hexwright.editor.modes.play.screen import Screen
from hexwright.editor.shell.commands import Command
from hexwright.editor.shell.dock import Dock
from hexwright.editor.shell.document import Document
from hexwright.editor.shell.mode import Mode
from hexwright.editor.shell.protocol import Shell
from hexwright.editor.widgets.basic import accepted, combo_box, label, push_button
from hexwright.editor.widgets.dialogs import ask_seed, reporting
from hexwright.editor.widgets.layouts import column, holding, row
from hexwright.engine.base.words import with_article
from hexwright.engine.core.setup import Setup
from hexwright.engine.play.by_link import LinkGame
from hexwright.engine.play.history import History
from hexwright.engine.play.log_files import is_game_log, is_result, is_turn
from hexwright.engine.play.match import second_game
from hexwright.engine.play.playthrough import Playthrough, explain
from hexwright.engine.play.trail import PACES
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.edits.versions import bare

if TYPE_CHECKING:
    from hexwright.editor.modes.play.by_link.exchange import Exchange
    from hexwright.editor.modes.play.hosting.hosting import Hosting
    from hexwright.editor.modes.play.why_panel import WhyPanel

_SEEDS = 100_000
"""New games get seeds that are short enough to note down."""
_LONGEST_SEED = 18
_MOST_LISTED = 12
_WORTH_KEEPING = 12
"""Clicks after which New Game does not throw an unfinished game away without asking."""
_SAVE_FIRST = "To keep it, choose Save Game from the Play menu first."


class PlayMode(Mode):
    id, title, key = "play", "Play", "F5"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.tray, self.record, self.referee = Tray(), Record(), RefereePanel()
        self.briefing = Briefing(shell.background)
        self._why_box = column()
        self.why_holder = holding(self._why_box)
        self.record.log.why_asked.connect(self.ask_why)
        pace = shell.settings.get("pace", "")
        self.bot_driver = BotDriver(self, shell.background, pace if pace in PACES else "Normal")
        self.saving = Saving(self)
        self._hosting: Hosting | None = None
        self._no_event = label("This game is not an event, so it has no roster.", "quiet")
        self._event_box = column(self._no_event)
        self._games: dict[Document, GameAutosave] = {}
        self._setups: dict[Document, Setup] = {}
        """Each scenario as it was last played. Its game may be another's, if that is an opened log."""
        self._warnings: dict[Document, list[str]] = {}
        self._screen: Screen | None = None
        self._revealed = False
        hint = "The same seed gives the same cards and dice. Click to set it."
        self._seed = push_button("", self.ask_seed, hint, focus="none")
        run = partial(shell.commands.run, "play.referee")
        self._staging = push_button("Referee", run, "Stage a test (R)", focus="none")
        self._seed.setFlat(True)
        self._pace = combo_box("Pace", hint="How fast bots play")
        self._pace.addItems(list(PACES))
        self._pace.setCurrentText(self.bot_driver.pace)
        self._pace.textActivated.connect(self.set_pace)
        self._pace.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def commands(self) -> Iterable[Command]:
        return play_commands(self)

    def standing_commands(self) -> Iterable[Command]:
        return standing_commands(self)

    def manual_page(self) -> str:
        return "events" if self._screen and self._screen.play.is_event else ""

    def docks(self) -> Iterable[Dock]:
        return [
            Dock("tray", "Hand", self.tray, "bottom", 176),
            Dock("game", "Game", self.record, "right", 300),
            Dock("play-briefing", "Briefing", self.briefing, "right", 300),
            Dock("event", "Event", holding(self._event_box), "left", 320, starts_open=False),
            Dock("referee", "Referee", self.referee, "left", 250, starts_open=False),
            Dock("why", "Why", self.why_holder, "left", 290, starts_open=False),
        ]

    def toolbar(self) -> Iterable[str | QWidget | None]:
        button, run = partial(push_button, focus="none"), self.shell.commands.run
        new = button("New game", partial(run, "play.new"), "Deal again (F2)")
        why = button("Why?", partial(run, "play.why"), "Why each rule did or did not fire (Y)")
        match = button("New match", self.new_match, "Two games with the sides swapped (Ctrl+F2)")
        return [
            holding(row(new, self._seed, spacing=2)),
            "play.restart",
            None,
            "play.take-back",
            None,
            "play.back",
            "play.pause",
            "play.step",
            self._pace,
            None,
            "play.sight",
            "play.ruler",
            None,
            "play.reveal",
            # Apart, since a narrow window hides whole widgets.
            *(holding(row(each, margin=(2, 0, 0, 0))) for each in (self._staging, why, match)),
        ]

    @property
    def screen(self) -> Screen:
        """The game in front. There is one between `enter` and `leave`."""
        assert self._screen is not None
        return self._screen

    @property
    def autosave(self) -> GameAutosave:
        assert self.shell.document is not None
        return self._games[self.shell.document]

    @property
    def hosting(self) -> "Hosting":
        if self._hosting is None:
            from hexwright.editor.modes.play.hosting.hosting import Hosting

            self._hosting = Hosting(self.shell, self.tray, lambda: self.screen, lambda: self.saving.folder)
            self._event_box.addWidget(self._hosting.panel)
        return self._hosting

    @cached_property
    def why(self) -> "WhyPanel":
        """It is made with the first game, because the window should be up first."""
        from hexwright.editor.modes.play.why_panel import WhyPanel

        self._why_box.addWidget(panel := WhyPanel(self.shell.background))
        return panel

    @cached_property
    def exchange(self) -> "Exchange":
        from hexwright.editor.modes.play.by_link.exchange import Exchange

        return Exchange(self)

    @property
    def link(self) -> LinkGame | None:
        """The game in front, if it is played by link."""
        return self.screen.play if isinstance(self.screen.play, LinkGame) else None

    def shows(self, screen: Screen) -> bool:
        return screen is self._screen

    def autosave_of(self, path: Path) -> GameAutosave | None:
        """The open game that is kept in a file, if any."""
        return next((k for k in self._games.values() if k.path and k.path.resolve() == path.resolve()), None)

    # Coming and going

    def admits(self, document: Document) -> bool:
        """A game goes on where it was left, unless the scenario or its rules have changed since."""
        # Validation is slow to import, and the window should be up first.
        from hexwright.engine.checks import Unplayable, prepare_with_warnings

        try:
            (setup, warnings), before = prepare_with_warnings(document.scenario), self._setups.get(document)
            self._warnings[document] = [warning.message for warning in warnings]
            if before is None:
                self._take_on(document, GameAutosave(Playthrough(setup, secrets.randbelow(_SEEDS))))
            elif (bare(before.scenario), before.rules) != (bare(setup.scenario), setup.rules):
                play = self._games[document].play
                lasting = self._lasting(document)
                choice = self._ask_about_changes(lasting) if lasting else ""
                if choice is None:
                    return False
                if choice != "Go On":
                    fresh = Playthrough(setup, secrets.randbelow(_SEEDS), play.next_seats)
                    self._take_on(document, GameAutosave(fresh))
            self._setups[document] = setup
        except Unplayable as error:
            lines = [f"• {problem.message}" for problem in error.problems]
            if len(lines) > _MOST_LISTED:
                lines[_MOST_LISTED:] = [f"… and {len(lines) - _MOST_LISTED} more, in the Problems panel."]
            if lasting := self._lasting(document):
                # The room must not wait for a half-made change that the event does not even use.
                text = "\n".join(
                    [f"{_keeps_its_rules(lasting)} Put this right before the next one:", "", *lines]
                )
                return bool(self.shell.choose(f"Go on with the {lasting} as it was?", text, ["Go On"]))
            self.shell.show_dock("problems")
            self.shell.tell("The scenario cannot be played yet", "\n".join(lines))
        except Exception as error:
            self.shell.tell("The game cannot start", explain(error))
        else:
            return True
        return False

    def _lasting(self, document: Document) -> str:
        """`event` or `match`, if one is under way. An edit does not end it."""
        return autosave.lasting if (autosave := self._games.get(document)) else ""

    def _ask_about_changes(self, lasting: str) -> str | None:
        text = f"{_keeps_its_rules(lasting)} Your changes will be in the next one."
        anew = "Start a New Event" if lasting == "event" else "Start a New Game"
        return self.shell.choose(
            f"The scenario has changed since the {lasting} began.", text, ["Go On", anew]
        )

    def _take_on(self, document: Document, autosave: GameAutosave) -> None:
        if before := self._games.get(document):
            before.close()
        self._games[document] = autosave

    def enter(self, document: Document, view: MapView) -> None:
        autosave = self._games[document]
        play = autosave.play
        by_link = isinstance(play, LinkGame)
        self._seed.setText("By link" if by_link else f"Seed {play.seed}")
        for button in (self._seed, self._staging):
            button.setEnabled(not by_link)
        self.bot_driver.paused = not play.is_latest
        self._screen = Screen(self.shell, view, play, self.tray, self.record, self.bot_driver)
        self._screen.changed.connect(partial(self._keep, autosave))
        if by_link:
            self.shell.hide_dock("referee")
        else:
            self.referee.follow(self._screen, view)
        self.why.follow(self._screen)
        is_own = bare(play.setup.scenario) == bare(self._setups[document].scenario)
        self.record.warn_of(self._warnings.get(document, []) if is_own else [])
        self._no_event.setVisible(not play.is_event)
        if self._hosting:
            self._hosting.panel.setVisible(play.is_event)
        if play.is_event:
            self.shell.show_dock("event")
            self.hosting.follow(self._screen, view)
        else:
            self.shell.hide_dock("event")
        self.reveal(self._revealed)

    def _keep(self, autosave: GameAutosave) -> None:
        autosave.keep()
        self.record.show_saved(*autosave.notice, is_fault=bool(autosave.fault))

    def leave(self) -> None:
        self.referee.let_go()
        self.why.let_go()
        if self._hosting:
            self._hosting.let_go()
        self.screen.close()
        self._screen = None

    def notice(self) -> None:
        """A game goes with its tab, unless the whole window is closing."""
        for document in (
            self._games.keys() - set(self.shell.documents) if self.shell.widget.isVisible() else ()
        ):
            self._games.pop(document).close()
            self._setups.pop(document, None)
            self._warnings.pop(document, None)

    def recover(self) -> None:
        self.saving.recover()

    def opens(self, path: Path) -> bool:
        """Balance mode takes results, and while it is in use, any game."""
        is_measured = is_result(path) or (self.shell.mode and self.shell.mode.id == "balance")
        if found := is_game_log(path) and not is_measured:
            self.saving.resume(path)
        return found

    def opens_turn(self, path: Path) -> bool:
        if found := is_turn(path):
            self.exchange.open(path)
        return found

    def close(self) -> None:
        for autosave in self._games.values():
            autosave.close(for_now=True)
        self._games.clear()
        if self._hosting:
            self._hosting.close()

    def put_in_front(self, autosave: GameAutosave) -> None:
        assert self.shell.document is not None
        self.leave()
        self._take_on(self.shell.document, autosave)
        self._enter_front()

    def _enter_front(self) -> None:
        document, view = self.shell.document, self.shell.view
        assert document is not None and view is not None
        self.enter(document, view)

    def open_in_new_tab(self, document: Document, autosave: GameAutosave) -> None:
        """Show a game that has come with its own scenario."""
        self.shell.add(document)
        self._games[document], self._setups[document] = autosave, autosave.play.setup
        self.shell.switch_mode(self.id)

    def put_away(self, path: Path) -> None:
        """The game that is kept in this file is about to open afresh. Its tab goes, unless it has been edited."""
        for document in [each for each, autosave in self._games.items() if autosave.path == path]:
            if not (document.path or document.modified):
                self.shell.remove(document)
                continue
            autosave = GameAutosave(Playthrough(self._setups[document], secrets.randbelow(_SEEDS)))
            if self._screen and document is self.shell.document:
                self.put_in_front(autosave)
            else:
                self._take_on(document, autosave)

    # Commands

    def show_playtest(self, history: History, name: str) -> None:
        """Watch a game that was sent back, in a tab of its own."""
        play = Playthrough.resume(history)
        play.source = Path(name.replace("/", " ").replace("\\", " "))
        play.seek(0)
        self.open_in_new_tab(Document(history.setup.scenario), GameAutosave(play))
        self.screen.pause(False)

    def new_game(self, seed: int | None = None) -> None:
        assert self.shell.document is not None
        self._start(self._setups[self.shell.document], secrets.randbelow(_SEEDS) if seed is None else seed)

    def restart(self) -> None:
        play = self.screen.play
        self._start(play.setup, play.seed, play.history.earlier)

    def new_match(self) -> None:
        assert self.shell.document is not None
        if self.screen.play.is_event:
            self.shell.tell("An event has no second game", "Its players change sides as they sign up again.")
        else:
            self._start(self._setups[self.shell.document], secrets.randbelow(_SEEDS), ())

    def second_game(self) -> None:
        play = self.screen.play
        play.seek(len(play.history))
        self.leave()
        self.autosave.go_on_with(Playthrough.resume(second_game(play.history)))
        self._enter_front()

    def watch(self, setup: Setup, seed: int, seats: Mapping[str, str]) -> None:
        """Show a game between bots, in place of the one in front."""
        before = self.screen.play
        self._start(setup, seed, seats=seats, worth_keeping=1)
        if self.screen.play is not before:
            self.screen.play.lent = before.next_seats

    def _start(
        self,
        setup: Setup,
        seed: int,
        earlier: tuple[History, ...] | None = None,
        seats: Mapping[str, str] | None = None,
        worth_keeping: int = _WORTH_KEEPING,
    ) -> None:
        if not self.may_abandon(worth_keeping, keeps_match=bool(earlier)):
            return
        try:
            play = Playthrough(setup, seed, seats or self.screen.play.next_seats)
            play.history.earlier = earlier
        except Exception as error:
            self.shell.tell("The game cannot start", explain(error))
        else:
            self.put_in_front(GameAutosave(play))

    def may_abandon(self, worth_keeping: int = 1, *, keeps_match: bool = False) -> bool:
        """It asks if the game has no file, and has had so many clicks."""
        play, path = self.screen.play, None if self.autosave.fault else self.autosave.path
        games = (*(play.history.earlier or ()), play.history)
        if self.autosave.lasting == "match" and not (path or keeps_match) and games[0].game.outcome():
            return self.shell.confirm("Abandon the match?", _SAVE_FIRST, "Abandon")
        if play.history.game.outcome():
            return True
        if play.is_hosted and path:
            text = f"It is saved, and Resume Game or Event goes on with it:\n{path}"
            return self.shell.confirm("Leave the event?", text, "Leave")
        if path or (sum(step.by_hand for step in play.history.steps) < worth_keeping and not play.is_hosted):
            return True
        return self.shell.confirm("Abandon the game in progress?", _SAVE_FIRST, "Abandon")

    def ask_seed(self) -> None:
        prompt = "Start a game with this seed. The same seed and choices give the same cards and dice."
        parent, seed = self.shell.widget, self.screen.play.seed
        if (chosen := ask_seed(parent, "New Game from a Seed", prompt, seed, _LONGEST_SEED)) is not None:
            self.new_game(chosen)

    def toggle_briefing(self) -> None:
        self.shell.show_dock("play-briefing" if self.briefing.visibleRegion().isEmpty() else "game")

    def ask_why(self, step: int) -> None:
        self.shell.show_dock("why")
        self.why.choose(step)

    def save_example(self) -> None:
        from hexwright.editor.modes.play.example_dialog import ExampleDialog
        from hexwright.engine.checks import prepare

        document, screen = self.shell.document, self.screen
        assert document is not None
        was_paused = screen.bot_driver.paused
        screen.pause(True)
        with reporting(self.shell.widget, "There is no example to save", HexwrightError):
            if screen.play.setup.rules != document.rules:
                raise HexwrightError("This game has other rules than the scenario. Start a new one.")
            dialog = ExampleDialog(self.shell.widget, document, screen.play, screen.controls.open_sides)
            if accepted(dialog):
                # The rules are the same, so the game goes on.
                self._setups[document] = prepare(document.scenario)
                self.shell.status(f"The example is in {dialog.saved_in}.")
        screen.pause(was_paused)

    def set_pace(self, pace: str) -> None:
        self.bot_driver.pace = pace
        self.shell.settings.set("pace", pace)
        self._pace.setCurrentText(pace)
        self.screen.refresh()

    def reveal(self, revealed: bool) -> None:
        play = self.screen.play
        self._revealed, play.revealed = revealed, revealed and not self.link
        self.briefing.follow(play.setup, revealed=play.revealed)
        self.screen.refresh()


def _keeps_its_rules(lasting: str) -> str:
    return f"{with_article(lasting).capitalize()} keeps the map and rules that it started with."
