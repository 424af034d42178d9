"""A game on the screen. Whatever changes the game comes here, and ends in `refresh`."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, QTimer, Signal

from hexwright.editor.canvas.tool import Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.play import markers
from hexwright.editor.modes.play.banner import Banner
from hexwright.editor.modes.play.bot_driver import BotDriver
from hexwright.editor.modes.play.docks import Record, Tray
from hexwright.editor.modes.play.generals import CommandStrip
from hexwright.editor.modes.play.measuring import MeasuringTool
from hexwright.editor.modes.play.tool import PlayTool
from hexwright.editor.shell.protocol import Shell
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Action
from hexwright.engine.core.pieces import Piece
from hexwright.engine.play import hints, questions, trail
from hexwright.engine.play.by_link import LinkGame
from hexwright.engine.play.choices import Choices, has_stacks
from hexwright.engine.play.controls import Answer, Controls, Question, Reply
from hexwright.engine.play.dice_tray import Die
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.secrecy import position
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.scenario import Troops

_LAYERS = ("standing", "offered", "moves", "results", "pointed", "counters")
_RESULTS_TIME = 2600
"""Milliseconds for which dice lie on the map in the way of a person who has a choice to make."""


class Screen(QObject):
    """It lasts for as long as one game is in front."""

    changed = Signal()
    """The game may have changed, and is about to be shown."""
    refreshed = Signal()

    def __init__(
        self,
        shell: Shell,
        view: MapView,
        play: Playthrough,
        tray: Tray,
        record: Record,
        bot_driver: BotDriver,
    ) -> None:
        super().__init__(shell.widget)
        self.play, self.controls, self.bot_driver = play, Controls(play), bot_driver
        self._shell, self._view, self._tray, self._record = shell, view, tray, record
        self._banner = Banner(view)
        self.strips = [CommandStrip(view, play, side) for side in (0, 1) if play.game.command.has_generals]
        self._shown: list[Piece] = []
        """The piece that each unit on the map stands for."""
        self.tool = PlayTool(view)
        self.measuring = MeasuringTool(shell, self, view)
        self._fading = QTimer(self, singleShot=True, interval=_RESULTS_TIME)
        self._fading.timeout.connect(self._clear_results)
        self._links = [
            self.tool.clicked.connect(self._click_hex),
            self.tool.looked.connect(self._look),
            bot_driver.stepped.connect(self.refresh),
            tray.hand.picked.connect(self.pick_card),
            tray.hand.pointed.connect(self._point_at_card),
            tray.asking.pointed.connect(self.tool.show_pointed),
            tray.asking.die_clicked.connect(self._click_die),
            tray.asking.number_given.connect(self.apply),
            record.sought.connect(self.seek),
            record.scoreboard.seated.connect(self.seat),
            *(strip.picked.connect(self.apply) for strip in self.strips),
            *(strip.pointed.connect(self.tool.show_pointed) for strip in self.strips),
        ]
        view.set_tool(self.tool)

    def close(self) -> None:
        self.bot_driver.follow(None)
        self._fading.stop()
        for link in self._links:
            QObject.disconnect(link)
        self.tool.choices = None
        self._view.set_tool(Tool())
        for layer in _LAYERS:
            self._view.set_marks(f"play.{layer}", ())
        self._view.show_tokens({}, {})
        self._banner.withdraw()
        self._banner.deleteLater()
        for strip in self.strips:
            strip.hide()
            strip.deleteLater()
        self.deleteLater()

    @property
    def choices(self) -> Choices | None:
        """What a person can do now, if it is for one to act."""
        return self.controls.choices

    # What the user does

    def apply(self, *actions: Action) -> None:
        """Take actions as one click's worth, or say which rule forbids them."""
        reply = self.controls.take(*actions)
        self.refresh()
        if reply.refusal:
            self._banner.warn(reply.refusal)

    def pick_card(self, card: str) -> None:
        self._click(
            lambda choices: self.controls.click_card(choices, card), self._tray.hand.mapToGlobal(QPoint())
        )

    def _click_die(self, die: Die) -> None:
        self._click(lambda _: self.controls.click_die(die), QPoint())

    def _click_hex(self, at: Hex) -> None:
        place = self.play.game.grid.number(at)
        point = self._view.viewport().mapToGlobal(self._view.point_of(at))
        self._click(lambda choices: self.controls.click_hex(choices, place), point)

    def _click(self, respond: Callable[[Choices], Reply], point: QPoint) -> None:
        """`point` is where a menu opens, if the click could mean several things."""
        self.measuring.put_away()
        choices, before = self.choices, (self.play.moment, self.play.failure)
        if choices is None:
            if self.play.game.outcome():
                self._banner.withdraw()
            else:
                self._banner.warn(self._tray.asking.question.text)
            return

        def choose(action: Action) -> None:
            if choices is self.choices:
                self._click(lambda _: self.controls.choose(action), point)

        picked, reply = (choices.selected, choices.held), respond(choices)
        if before != (self.play.moment, self.play.failure):
            self.refresh()
        elif picked != (choices.selected, choices.held):
            self._tray.show_cards(self.controls)
            self._show_choices()
        if reply.menu:
            self.tool.ask_which(choices, reply.menu, point, choose)
        elif reply.refusal:
            self._banner.warn(reply.refusal)

    def pick_number(self, number: int) -> None:
        """That die, or the card in that place of the hand, or else that button."""
        cards, answers = self._tray.hand.cards, self._tray.asking.question.answers
        if dice := self._tray.asking.question.dice:
            for die in dice[number - 1 : number]:
                self._click_die(die)
        elif self.choices and self.choices.cards:
            if number <= len(cards):
                self.pick_card(cards[number - 1].held.id)
        elif self._tray.asking.question.numbered and number <= len(answers):
            answers[number - 1].run()

    def confirm(self) -> None:
        """Click the hex that the arrow keys are on, or else the main button."""
        if self.tool.by_keys:
            self.tool.click()
        elif answer := next((each for each in self._tray.asking.question.answers if each.primary), None):
            answer.run()

    def next_unit(self, step: int) -> None:
        if self.choices:
            self.choices.select_next(step)
            self._show_choices()

    def seat(self, player: str, name: str) -> None:
        self.play.seat(player, name)
        self._view.setFocus()
        self.refresh()

    def seek(self, step: int) -> None:
        self.controls.ignoring = None
        self.play.seek(step)
        self.pause(not (self.play.is_latest and self.play.sides_with_people))

    def take_back(self) -> None:
        self.controls.ignoring = None
        self.play.take_back()
        self.pause(not (self.play.awaits_person or isinstance(self.play, LinkGame)))

    def play_on(self) -> None:
        self.play.play_on()
        self.pause(False)

    def pause(self, paused: bool) -> None:
        self.bot_driver.paused = paused
        self.refresh()

    def step(self) -> None:
        self.pause(True)
        self.bot_driver.step()

    def _answer(self, run: Callable[[], object]) -> None:
        self.measuring.put_away()
        run()
        self.refresh()

    def _point_at_card(self, card: str) -> None:
        ways = self.choices.cards.get(card) if self.choices else None
        self.tool.show_pointed(*ways or ())

    # What is shown

    def refresh(self) -> None:
        play, view, controls = self.play, self._view, self.controls
        controls.refresh()
        self.changed.emit()
        game = play.game
        shown, self._shown = position(play, controls.open_sides)
        self.tool.choices = self.choices
        view.show_scenario(shown, play.setup.rules)
        markers.show_on_map(view, game, controls.open_sides)
        self._tray.show_cards(controls)
        self._record.show_game(play, controls.open_sides)
        self._show_choices()
        view.set_marks("play.moves", trail.moves(play))
        urgent = self.choices.spots() if self.choices and self.choices.display.after_roll else ()
        view.set_marks("play.results", trail.results(play, urgent))
        if self.choices and not urgent and not self._tray.asking.question.dice:
            self._fading.start()
        else:
            self._fading.stop()
        if (outcome := game.outcome()) and not play.failure:
            self._banner.announce(*questions.verdict(play, outcome))
        if (place := trail.place_to_show(play)) != OFF:
            view.reveal_hex(game.grid.hexes[place])
        self.measuring.refresh()
        self.bot_driver.follow(play)
        self._shell.commands.refresh()
        self.refreshed.emit()

    def _show_choices(self) -> None:
        play, choices = self.play, self.choices
        self._banner.withdraw()
        self._clear_results()
        self._view.set_marks("play.standing", hints.standing(play.game, play.facts, choices, self._shown))
        self._view.set_marks("play.offered", hints.offered(choices, play.facts) if choices else ())
        self.tool.offer(choices)
        for strip in self.strips:
            strip.show_game(choices)
        if question := self.controls.question():
            answers = (each._replace(run=partial(self._answer, each.run)) for each in question.answers)
            question = question._replace(answers=tuple(answers))
        self._tray.asking.ask(question or self._state_of_play(), play.setup.rules)

    def _look(self, at: Hex | None, action: Action | None) -> None:
        """Fill the spotlight: with the odds of what is pointed at, or else with units."""
        game, choices, spotlight = self.play.game, self.choices, self._tray.spotlight
        if not has_stacks(game):
            return
        scenario, rules = self._view.scenario, game.setup.rules
        seen = self.controls.close_look(game.grid.number(at) if at else OFF, action)
        if isinstance(seen, tuple):
            spotlight.show_odds(*seen)
            return
        at = game.grid.hexes.get(seen)
        units: list[tuple[Troops, str]] = [(unit, unit.side) for unit in scenario.units if unit.at == at]
        if not units and choices and choices.piece:
            units = [(game.combat.troops(choices.piece), game.setup.sides[choices.piece.side].id)]
        spotlight.show_units(scenario, rules, units)

    def _clear_results(self) -> None:
        self._view.set_marks("play.results", ())

    def _command(self, text: str, command_id: str, primary: bool = False) -> Answer:
        return Answer(text, partial(self._shell.commands.run, command_id), primary)

    def _state_of_link(self, link: LinkGame) -> Question | None:
        heading, command, is_paused = questions.heading(link), self._command, self.bot_driver.paused
        if not link.is_latest:
            text = "You are looking back at the game." if is_paused else "This is what has happened."
            onward = command("Back to the game" if is_paused else "Skip", "play.last", True)
            return Question(
                heading, text, answers=(command("Watch" if is_paused else "Pause", "play.pause"), onward)
            )
        if outcome := link.game.outcome():
            is_due = link.awaits_sending and not link.is_sent
            ways = [command("Send the last turn…", "link.send", is_due)] * link.awaits_sending
            ways.append(command("Result for the designer…", "play.result", not is_due))
            return Question(*questions.verdict(link, outcome), answers=tuple(ways))
        if not link.awaits_sending:
            return None if is_paused else Question(heading, "Your opponent's standing orders apply.")
        if len(link.history) == 1:
            ways = [command("Send the game…", "link.send", True), command("Open their turn…", "link.open")]
            advice = "Send them the game, and open their link or file when it comes."
        elif link.is_sent:
            ways = [command("Open their turn…", "link.open", True), command("Send again…", "link.send")]
            advice = "Open their link or file when it comes. You can close Hexwright meanwhile."
        else:
            ways = [command("Send your turn…", "link.send", True)]
            advice = "Once it is sent, it cannot be taken back."
        return Question(heading, "It is your opponent's move.", advice, tuple(ways))

    def _state_of_play(self) -> Question:
        """Why no person is being asked anything, and the ways on."""
        play, heading, command = self.play, questions.heading(self.play), self._command
        if isinstance(play, LinkGame) and not play.failure and (state := self._state_of_link(play)):
            return state
        edit = command("Edit", "mode-play")
        if play.failure:
            again = ("Take back", "play.take-back") if play.position else ("Restart", "play.restart")
            return Question("The game cannot go on", play.failure, answers=(command(*again), edit))
        if outcome := play.game.outcome():
            ways: tuple[Answer, ...] = (
                command("New game", "play.new"),
                command("Save log…", "play.save-log"),
                edit,
            )
            if play.is_event:
                export = command("Export standings…", "event.export")
                ways = (export, command("Scoreboard", "event.scoreboard"), edit)
                return Question("The event is over", outcome.reason, answers=ways)
            if play.match and play.match.awaits_second(play.game):
                ways = (
                    command("Swap sides and play on", "play.second-game", True),
                    command("Save match…", "play.save"),
                    edit,
                )
            if "campaign.return" in self._shell.commands and self._shell.commands.can_run("campaign.return"):
                ways = (command("Go on with the campaign", "campaign.return", True), ways[1])
            return Question(*questions.verdict(play, outcome), answers=ways)
        watch = command("Watch" if self.bot_driver.paused else "Pause", "play.pause", True)
        if not play.is_latest:
            text = "You are looking back at the game."
            if play.source:
                text = f"This is the log “{play.source.name}”."
            advice = "Playing on from here drops the later steps."
            return Question(heading, text, advice, (command("Play on from here", "play.play-on"), watch))
        bot = (play.player and play.player.name) or f"The bot “{play.chooser}”"
        if self.bot_driver.paused:
            onward = (command("Step", "play.step"), command("Go on", "play.pause", True))
            return Question(heading, f"{bot} is paused.", answers=onward)
        return Question(heading, f"{bot} is playing.", answers=(command("Pause", "play.pause"),))
