"""A game on the screen. Whatever changes the game comes here, and ends in `refresh`."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from hexwright.editor.canvas import MapView, Tool
from hexwright.editor.modes import Shell
from hexwright.editor.play import hints, questions, trail
from hexwright.editor.play.asking import Answer, Question
from hexwright.editor.play.banner import Banner
from hexwright.editor.play.choices import Choices
from hexwright.editor.play.docks import Record, Tray
from hexwright.editor.play.pacer import Pacer
from hexwright.editor.play.playthrough import Playthrough
from hexwright.editor.play.secrecy import Secrecy
from hexwright.editor.play.tool import PlayTool
from hexwright.engine.actions import DONE, Action, Outcome, Refused
from hexwright.engine.board.grid import OFF
from hexwright.engine.snapshot import snapshot

_LAYERS = ("standing", "offered", "moves", "results", "pointed")
_RESULTS_TIME = 2600
"""Milliseconds for which dice lie on the map in the way of a person who has a choice to make."""


class Screen(QObject):
    """It lasts for as long as one game is in front."""

    refreshed = Signal()

    def __init__(
        self, shell: Shell, view: MapView, play: Playthrough, tray: Tray, record: Record, pacer: Pacer
    ) -> None:
        super().__init__(shell.widget)
        self.play, self.secrecy, self.pacer = play, Secrecy(), pacer
        self._shell, self._view, self._tray, self._record = shell, view, tray, record
        self._banner = Banner(view)
        self.tool = PlayTool(view, self._object_to)
        self._fading = QTimer(self, singleShot=True, interval=_RESULTS_TIME)
        self._fading.timeout.connect(self._clear_results)
        self._links = [
            self.tool.chosen.connect(lambda actions: self.apply(*actions)),
            self.tool.selected.connect(self._show_choices),
            pacer.stepped.connect(self.refresh),
            tray.hand.picked.connect(self.pick_card),
            tray.hand.pointed.connect(self._point_at_card),
            tray.asking.pointed.connect(self.tool.show_pointed),
            record.sought.connect(self.seek),
            record.scoreboard.seated.connect(self.seat),
        ]
        view.set_tool(self.tool)

    def close(self) -> None:
        self.pacer.follow(None)
        self._fading.stop()
        for link in self._links:
            QObject.disconnect(link)
        self.tool.choices = None
        self._view.set_tool(Tool())
        for layer in _LAYERS:
            self._view.set_marks(f"play.{layer}", ())
        self._banner.withdraw()
        self._banner.deleteLater()
        self.deleteLater()

    @property
    def choices(self) -> Choices | None:
        """What a person can do now, if it is for one to act."""
        return self.tool.choices

    # What the user does

    def apply(self, *actions: Action) -> None:
        """Take actions as one click's worth, or say which rule forbids them."""
        refusal = ""
        try:
            for number, action in enumerate(actions):
                if not (number and self.play.failure):
                    self.play.apply(action, by_hand=not number)
        except Refused as error:
            refusal = str(error)
        self.refresh()
        if refusal:
            self._banner.warn(refusal)

    def pick_card(self, card: str) -> None:
        if self.choices is None:
            self._object_to(OFF)
        elif card in self.choices.cards:
            self.apply(self.choices.cards[card])
        elif card:
            self.apply(Action("play", option=card))

    def pick_number(self, number: int) -> None:
        """The card in that place of the hand, or else that button."""
        cards, answers = self._tray.hand.cards, self._tray.asking.question.answers
        if self.choices and self.choices.cards:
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

    def seek(self, position: int) -> None:
        self.play.seek(position)
        self.pause(not (self.play.is_latest and self.play.sides_with_people))

    def take_back(self) -> None:
        self.play.take_back()
        self.pause(not self.play.awaits_person)

    def play_on(self) -> None:
        self.play.play_on()
        self.pause(False)

    def pause(self, paused: bool) -> None:
        self.pacer.paused = paused
        self.refresh()

    def step(self) -> None:
        self.pause(True)
        self.pacer.step()

    def _hand_over(self) -> None:
        self.secrecy.hand_over(self.play)
        self.refresh()

    def _point_at_card(self, card: str) -> None:
        self.tool.show_pointed(self.choices.cards.get(card) if self.choices else None)

    def _object_to(self, place: int) -> None:
        play, choices = self.play, self.choices
        if choices is None:
            if play.game.outcome():
                self._banner.withdraw()
            else:
                self._banner.warn(self._tray.asking.question.text)
            return
        ordered = (piece for piece in play.game.at.get(place, ()) if choices.decision.kind == "order")
        if any(play.withdraw(Action("order", piece.number)) for piece in ordered):
            self.refresh()
        else:
            self._banner.warn(choices.why_not(place))

    # What is shown

    def refresh(self) -> None:
        play, view, secrecy = self.play, self._view, self.secrecy
        game = play.game
        secrecy.follow(play)
        in_hand = self.choices.selected if self.choices else -1
        asked = play.awaits_person and not secrecy.must_hand_over(play)
        self.tool.choices = Choices(game, play.facts, in_hand) if asked else None
        shown = snapshot(game)
        if play.facts.markers:
            # The flag of the zone where a general started would be taken for the general.
            shown = replace(shown, zones=tuple(zone for zone in shown.zones if zone.kind != "general"))
        view.show_scenario(shown, play.setup.rules)
        open_sides = secrecy.open_sides(play)
        self._tray.show_cards(play, open_sides, self.choices)
        self._record.show_game(play, open_sides)
        self._show_choices()
        view.set_marks("play.moves", trail.moves(play))
        urgent = self.choices.spots() if self.choices and self.choices.decision.kind == "retreat" else ()
        view.set_marks("play.results", trail.results(play, urgent))
        if self.choices and not urgent:
            self._fading.start()
        else:
            self._fading.stop()
        if (outcome := game.outcome()) and not play.failure:
            self._banner.announce(*self._verdict(outcome))
        self._follow_action()
        self.pacer.follow(play)
        self._shell.commands.refresh()
        self.refreshed.emit()

    def _show_choices(self) -> None:
        play, choices = self.play, self.choices
        self._banner.withdraw()
        self._clear_results()
        self._view.set_marks("play.standing", hints.standing(play.game, play.facts, choices))
        self._view.set_marks("play.offered", hints.offered(choices, play.facts) if choices else ())
        self.tool.offer(choices)
        self._tray.asking.ask(self._ask_person(choices) if choices else self._state_of_play())

    def _clear_results(self) -> None:
        self._view.set_marks("play.results", ())

    def _follow_action(self) -> None:
        """On a map that is zoomed in, keep what a bot does in sight."""
        moment = self.play.moment
        places = [event.hex if event.to == OFF else event.to for event in moment.game.events]
        if not moment.by_hand and (place := next((each for each in places if each != OFF), None)) is not None:
            self._view.reveal_hex(moment.game.grid.hexes[place])

    def _verdict(self, outcome: Outcome) -> tuple[str, str]:
        """A match's last game ends with the result of the whole."""
        play = self.play
        headline, text = questions.verdict(play.game, outcome)
        if overall := play.match and play.match.verdict(play.game, play.seats):
            return overall[0], f"{overall[1]}\nGame 2: {outcome.reason}"
        return headline, text

    def _heading(self) -> str:
        play = self.play
        turn = f"Turn {play.game.round}" if play.game.round else "Set-up"
        if play.game.round and play.facts.last_round:
            turn += f" of {play.facts.last_round}"
        return f"{turn} · {play.player.title}" if play.player else turn

    def _ask_person(self, choices: Choices) -> Question:
        answers = [
            Answer(choices.labels[action], partial(self.apply, action), action == DONE, action)
            for action in choices.buttons()
        ]
        if len(choices.actors) > 1 and any(choices.game.pieces[unit].hex == OFF for unit in choices.actors):
            answers.append(Answer("Another unit", partial(self.next_unit, 1)))
        if choices.decision.kind == "group" and self.play.moment.by_hand:
            answers.append(Answer("Another action", self.take_back))
        if self.secrecy.may_look(self.play):
            answers.append(Answer("Show my cards", self._hand_over))
        prompt, advice = self.play.facts.prompt, questions.advice(choices)
        return Question(self._heading(), prompt, advice, tuple(answers), numbered=not choices.cards)

    def _state_of_play(self) -> Question:
        """Why no person is being asked anything, and the ways on."""
        play, heading = self.play, self._heading()

        def command(text: str, command_id: str, primary: bool = False) -> Answer:
            return Answer(text, partial(self._shell.commands.run, command_id), primary)

        edit = command("Edit", "mode-play")
        if play.failure:
            again = (
                command("Take back", "play.take-back")
                if play.position
                else command("Restart", "play.restart")
            )
            return Question("The game cannot go on", play.failure, answers=(again, edit))
        if outcome := play.game.outcome():
            ways = (command("New game", "play.new"), command("Save log…", "play.save-log"), edit)
            if play.match and play.match.awaits_second(play.game):
                ways = (command("Swap sides and play on", "play.second-game", True), *ways[1:])
            return Question(*self._verdict(outcome), answers=ways)
        watch = command("Watch" if self.pacer.paused else "Pause", "play.pause", True)
        if not play.is_latest:
            text = (
                f"This is the log “{play.source.name}”."
                if play.source
                else "You are looking back at the game."
            )
            advice = "Playing on from here drops the later steps."
            return Question(heading, text, advice, (command("Play on from here", "play.play-on"), watch))
        assert play.player is not None
        if play.awaits_person:
            text = f"Hand over to {play.player.title}. The other player should look away."
            return Question(heading, text, answers=(Answer("Show my cards", self._hand_over, True),))
        bot = f"The bot “{play.seats[play.player.id]}”"
        if self.pacer.paused:
            onward = (command("Step", "play.step"), command("Go on", "play.pause", True))
            return Question(heading, f"{bot} is paused.", answers=onward)
        return Question(heading, f"{bot} is playing.", answers=(command("Pause", "play.pause"),))
