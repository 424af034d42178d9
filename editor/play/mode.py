"""Play mode: starts games, keeps each scenario's, and opens and saves their logs."""

import secrets
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexwright.editor.canvas import MapView
from hexwright.editor.commands import Command
from hexwright.editor.document import Document
from hexwright.editor.forms.widgets import combo_box, holding, push_button, row, tip
from hexwright.editor.modes import Dock, Mode, Shell
from hexwright.editor.play.commands import play_commands
from hexwright.editor.play.docks import Record, Tray
from hexwright.editor.play.pacer import PACES, Pacer
from hexwright.editor.play.playthrough import Playthrough, explain
from hexwright.editor.play.screen import Screen
from hexwright.editor.referee.match import Match, swapped
from hexwright.editor.referee.panel import RefereePanel
from hexwright.editor.window import dialogs
from hexwright.editor.window.files import file_stem
from hexwright.engine.setup import Setup
from hexwright.schema.problems import FileError, quoted

_SEEDS = 100_000
"""New games get seeds that are short enough to note down."""
_LONGEST_SEED = 18
_MOST_LISTED = 12
_WORTH_KEEPING = 12
"""Clicks after which an unfinished game is not thrown away without asking."""


class PlayMode(Mode):
    id, title, key = "play", "Play", "F5"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.tray, self.record, self.referee = Tray(), Record(), RefereePanel()
        pace = shell.settings.get("pace", "")
        self.pacer = Pacer(self, shell.background, pace if pace in PACES else "Normal")
        self._games: WeakKeyDictionary[Document, Playthrough] = WeakKeyDictionary()
        self._setups: WeakKeyDictionary[Document, Setup] = WeakKeyDictionary()
        """Each scenario as it was last played. Its game may be another's, if that is an opened log."""
        self._screen: Screen | None = None
        self._revealed = False
        self._seed = push_button(
            "", self.ask_seed, "The same seed gives the same cards and dice. Click to set it."
        )
        self._seed.setFlat(True)
        self._pace = combo_box()
        self._pace.addItems(list(PACES))
        self._pace.setCurrentText(self.pacer.pace)
        self._pace.setAccessibleName("Pace")
        self._pace.setToolTip(tip("How fast bots play"))
        self._pace.textActivated.connect(self.set_pace)
        for widget in (self._seed, self._pace):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def commands(self) -> Iterable[Command]:
        return play_commands(self)

    def docks(self) -> Iterable[Dock]:
        return [
            Dock("tray", "Hand", self.tray, "bottom", 176),
            Dock("game", "Game", self.record, "right", 300),
            Dock("referee", "Referee", self.referee, "left", 250, starts_open=False),
        ]

    def toolbar(self) -> Iterable[str | QWidget | None]:
        new = push_button("New game", partial(self.shell.commands.run, "play.new"), "Deal again (F2)")
        referee = push_button("Referee", partial(self.shell.commands.run, "play.referee"), "Stage a test (R)")
        match = push_button("New match", self.new_match, "Two games with the sides swapped (Ctrl+F2)")
        for button in (new, referee, match):
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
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
            "play.reveal",
            holding(row(referee, match, spacing=4)),
        ]

    @property
    def screen(self) -> Screen:
        """The game in front. There is one between `enter` and `leave`."""
        assert self._screen is not None
        return self._screen

    # Coming and going

    def admits(self, document: Document) -> bool:
        """A game goes on where it was left, unless the scenario or its rules have changed since."""
        # Validation is slow to import, and the window should be up first.
        from hexwright.engine.checks import Unplayable, prepare

        try:
            setup, before = prepare(document.scenario), self._setups.get(document)
            if not (before and (before.scenario, before.rules) == (setup.scenario, setup.rules)):
                seats = self._games[document].seats if before else None
                self._games[document] = Playthrough(setup, secrets.randbelow(_SEEDS), seats)
                self._setups[document] = setup
        except Unplayable as error:
            lines = [f"• {problem.message}" for problem in error.problems]
            if len(lines) > _MOST_LISTED:
                lines[_MOST_LISTED:] = [f"… and {len(lines) - _MOST_LISTED} more, in the Problems panel."]
            self.shell.show_dock("problems")
            self.shell.tell("The scenario cannot be played yet", "\n".join(lines))
        except Exception as error:
            self.shell.tell("The game cannot start", explain(error))
        else:
            return True
        return False

    def enter(self, document: Document, view: MapView) -> None:
        play = self._games[document]
        self._seed.setText(f"Seed {play.seed}")
        self.pacer.paused = not play.is_latest
        self._screen = Screen(self.shell, view, play, self.tray, self.record, self.pacer)
        self.referee.follow(self._screen, view)
        self.reveal(self._revealed)

    def leave(self) -> None:
        self.referee.let_go()
        self.screen.close()
        self._screen = None

    def _put_in_front(self, play: Playthrough) -> None:
        document, view = self.shell.document, self.shell.view
        assert document is not None and view is not None
        self.leave()
        self._games[document] = play
        self.enter(document, view)

    # Commands

    def new_game(self, seed: int | None = None) -> None:
        assert self.shell.document is not None
        self._start(self._setups[self.shell.document], secrets.randbelow(_SEEDS) if seed is None else seed)

    def restart(self) -> None:
        self._start(self.screen.play.setup, self.screen.play.seed, self.screen.play.match)

    def new_match(self) -> None:
        assert self.shell.document is not None
        self._start(self._setups[self.shell.document], secrets.randbelow(_SEEDS), Match())

    def second_game(self) -> None:
        play = self.screen.play
        self._start(play.setup, play.seed + 1, Match((play.game,)), swapped(play.setup, play.seats))

    def watch(self, setup: Setup, seed: int, seats: Mapping[str, str]) -> None:
        """Show a game between bots, in place of the one in front."""
        self._start(setup, seed, seats=seats)

    def _start(
        self, setup: Setup, seed: int, match: Match | None = None, seats: Mapping[str, str] | None = None
    ) -> None:
        if not self._may_abandon():
            return
        try:
            play = Playthrough(setup, seed, seats or self.screen.play.seats)
            play.match = match
        except Exception as error:
            self.shell.tell("The game cannot start", explain(error))
        else:
            self._put_in_front(play)

    def _may_abandon(self) -> bool:
        moments = self.screen.play.moments
        if moments[-1].game.outcome() or sum(moment.by_hand for moment in moments) < _WORTH_KEEPING:
            return True
        text = "To keep it, choose Save Game Log from the Play menu first."
        return self.shell.confirm("Abandon the game in progress?", text, "Abandon")

    def ask_seed(self) -> None:
        prompt = "Start a game with this seed. The same seed and choices give the same cards and dice."
        typed = self.shell.ask("New Game from a Seed", prompt, str(self.screen.play.seed))
        if typed is None:
            return
        if typed.strip().isdecimal() and len(typed.strip()) <= _LONGEST_SEED:
            self.new_game(int(typed))
        else:
            rule = f"A seed is a whole number of up to {_LONGEST_SEED} digits, such as 1944."
            self.shell.tell(f"{quoted(typed)} is not a seed", rule)

    def set_pace(self, pace: str) -> None:
        self.pacer.pace = pace
        self.shell.settings.set("pace", pace)
        self._pace.setCurrentText(pace)
        self.screen.refresh()

    def reveal(self, revealed: bool) -> None:
        self._revealed = self.screen.secrecy.revealed = revealed
        self.screen.refresh()

    def _log_folder(self) -> Path:
        document, last = self.shell.document, self.shell.settings.get("log-folder", "")
        return Path(last) if last else document.path.parent if document and document.path else Path.home()

    def save_log(self) -> None:
        play = self.screen.play
        suggested = self._log_folder() / f"{file_stem(play.setup.scenario.title)}-{play.seed}.json"
        if path := dialogs.file_to_write(
            self.shell.widget, "Save Game Log", suggested, {"Game log": [".json"]}
        ):
            try:
                play.save_log(path)
            except FileError as error:
                self.shell.tell("The log was not saved", str(error))
            else:
                self.shell.settings.set("log-folder", str(path.parent))
                self.shell.status(f"Saved the log as {path.name}")

    def open_log(self) -> None:
        if not self._may_abandon():
            return
        kinds = ["Game log (*.json)", "All files (*)"]
        for path in dialogs.files_to_open(self.shell.widget, "Open Game Log", self._log_folder(), kinds)[:1]:
            self.shell.status(f"Opening {path.name}…")
            self.shell.background.submit("log", partial(_read_log, path), partial(self._watch, self._screen))

    def _watch(self, asked_from: Screen | None, opened: Playthrough | str) -> None:
        self.shell.status("")
        if isinstance(opened, str):
            self.shell.tell("The log cannot be opened", opened)
        elif asked_from is self._screen:
            opened.seats.update(
                (id_, name) for id_, name in self.screen.play.seats.items() if id_ in opened.seats
            )
            self._put_in_front(opened)


def _read_log(path: Path) -> Playthrough | str:
    """The game, or why it cannot be had."""
    try:
        return Playthrough.from_log(path)
    except Exception as error:
        return explain(error)
