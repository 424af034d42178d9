"""A game on the screen. Whatever changes the game comes here, and ends in `refresh`."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QPoint, QTimer, Signal

from hexwright.editor.canvas.tool import Tool
from hexwright.editor.canvas.view import MapView
from hexwright.editor.modes.play import hints, trail
from hexwright.editor.modes.play.asking import Answer, Question
from hexwright.editor.modes.play.banner import Banner
from hexwright.editor.modes.play.bot_driver import BotDriver
from hexwright.editor.modes.play.docks import Record, Tray
from hexwright.editor.modes.play.spotlight import dice_words
from hexwright.editor.modes.play.tool import PlayTool
from hexwright.editor.shell.protocol import Shell
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action, Outcome, Refused
from hexwright.engine.core.arrivals import Place
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.stand_ins import IGNORE, apparent
from hexwright.engine.play import questions
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.secrecy import Secrecy, position
from hexwright.engine.play.stacks import choices_for, other_units
from hexwright.engine.rules.combat.firepower.op_fire import OpFire
from hexwright.schema.base.hexes import Hex
from hexwright.schema.model.scenario import Troops

_LAYERS = ("standing", "offered", "moves", "results", "pointed")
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
        self.play, self.secrecy, self.bot_driver = play, Secrecy(), bot_driver
        self._shell, self._view, self._tray, self._record = shell, view, tray, record
        self._banner = Banner(view)
        self._shown: list[Piece] = []
        """The piece that each unit on the map stands for."""
        self._holding: tuple[int, int] | None = None
        """A side that wants no more questions about op fire, and the turn that this is for."""
        self.tool = PlayTool(view, self._object_to)
        self._fading = QTimer(self, singleShot=True, interval=_RESULTS_TIME)
        self._fading.timeout.connect(self._clear_results)
        self._links = [
            self.tool.chosen.connect(lambda actions: self.apply(*actions)),
            self.tool.selected.connect(self._show_choices),
            self.tool.switched.connect(self._switch),
            self.tool.looked.connect(self._look),
            bot_driver.stepped.connect(self.refresh),
            tray.hand.picked.connect(self.pick_card),
            tray.hand.pointed.connect(self._point_at_card),
            tray.asking.pointed.connect(self.tool.show_pointed),
            record.sought.connect(self.seek),
            record.scoreboard.seated.connect(self.seat),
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
        elif len(ways := self.choices.ways_to_play(card)) > 1:
            self.tool.ask_which(self.choices, ways, self._tray.hand.mapToGlobal(QPoint()))
        elif ways:
            self.apply(ways[0])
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

    def seek(self, step: int) -> None:
        self._holding = None
        self.play.seek(step)
        self.pause(not (self.play.is_latest and self.play.sides_with_people))

    def take_back(self) -> None:
        self._holding = None
        self.play.take_back()
        self.pause(not self.play.awaits_person)

    def play_on(self) -> None:
        self.play.play_on()
        self.pause(False)

    def pause(self, paused: bool) -> None:
        self.bot_driver.paused = paused
        self.refresh()

    def step(self) -> None:
        self.pause(True)
        self.bot_driver.step()

    def _switch(self, action: Action) -> None:
        self.play.take_back()
        self.apply(action)

    def _delegate(self, *, whole_side: bool) -> None:
        """Let the bot place the rest of a group, or all that the side has to set up."""
        play, asked = self.play, self.play.game.decision

        def goes_on() -> bool:
            now = play.game.decision
            if whole_side:
                return not play.game.round and now is not None and now.kind in ("place", "token")
            return isinstance(now, Place) and isinstance(asked, Place) and now.column == asked.column

        play.delegate(goes_on)
        self.refresh()

    def _hold_fire(self, side: int) -> None:
        self._holding = side, self.play.game.turns
        self.apply(IGNORE)

    def _is_holding_fire(self) -> bool:
        play = self.play
        asked = apparent(play.game.decision)
        return (
            play.awaits_person
            and isinstance(asked, OpFire)
            and self._holding == (asked.side, play.game.turns)
        )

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
        while self._is_holding_fire():
            play.apply(IGNORE, by_hand=False)
        self.changed.emit()
        game = play.game
        secrecy.follow(play)
        in_hand = self.choices.selected if self.choices else -1
        asked = play.awaits_person and not secrecy.must_hand_over(play)
        self.tool.choices = choices_for(game, play.facts, in_hand) if asked else None
        self.tool.instead = other_units(play) if asked else {}
        open_sides = secrecy.open_sides(play)
        shown, self._shown = position(play, open_sides)
        if game.round:
            # Only a rule can still refer to a deployment zone, and its name would hide units.
            shown = replace(shown, zones=tuple(zone for zone in shown.zones if zone.kind != "deployment"))
        if play.facts.markers:
            # The flag of the zone where a general started would be taken for the general.
            shown = replace(shown, zones=tuple(zone for zone in shown.zones if zone.kind != "general"))
        view.show_scenario(shown, play.setup.rules)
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
        self._tray.asking.ask(self._ask_person(choices) if choices else self._state_of_play())

    def _look(self, at: Hex | None, action: Action | None) -> None:
        """Fill the spotlight: with the odds of what is pointed at, or else with units."""
        game, choices, spotlight = self.play.game, self.choices, self._tray.spotlight
        if game.combat.stacking == 1:
            return
        scenario, rules = self._view.scenario, game.setup.rules
        concerned = action or (
            next(iter(choices.labels)) if choices and choices.decision.kind == "casualties" else None
        )
        if concerned and concerned.unit >= 0 and game.pieces[concerned.unit].hex != OFF:
            at = game.grid.hexes[game.pieces[concerned.unit].hex]
        if choices and not (action and choices.odds_of(action)):
            action = choices.foremost(game.grid.number(at) if at and not concerned else OFF)
        if choices and action and (odds := choices.odds_of(action)):
            title = choices.labels[action].removesuffix(f": {dice_words(odds)}")
            spotlight.show_odds("As it stands" if action == DONE else title, odds)
            return
        units: list[tuple[Troops, str]] = [(unit, unit.side) for unit in scenario.units if unit.at == at]
        if not units and choices and choices.piece:
            units = [(game.combat.troops(choices.piece), game.setup.sides[choices.piece.side].id)]
        spotlight.show_units(scenario, rules, units)

    def _clear_results(self) -> None:
        self._view.set_marks("play.results", ())

    def _follow_action(self) -> None:
        """On a map that is zoomed in, keep in sight what a bot does, and where a new squad comes down."""
        moment = self.play.moment
        places = [event.hex if event.to == OFF else event.to for event in moment.shown.events]
        dropped = next((event.to for event in moment.shown.events if event.kind == "landed"), None)
        if dropped is not None:
            self._view.reveal_hex(moment.game.grid.hexes[dropped])
        elif (
            not moment.by_hand and (place := next((each for each in places if each != OFF), None)) is not None
        ):
            self._view.reveal_hex(moment.game.grid.hexes[place])

    def _verdict(self, outcome: Outcome) -> tuple[str, str]:
        """A match's last game ends with the result of the whole."""
        play = self.play
        headline, text = questions.verdict(play.game, outcome)
        if overall := play.match and play.match.verdict(play.game, play.seats):
            return overall[0], f"{overall[1]}\nGame 2: {outcome.reason}"
        return headline, text

    def _ask_person(self, choices: Choices) -> Question:
        answers = [
            Answer(choices.labels[action], partial(self.apply, action), choices.is_usual(action), action)
            for action in choices.buttons()
        ]
        if len(choices.actors) > 1 and any(choices.game.pieces[unit].hex == OFF for unit in choices.actors):
            answers.append(Answer("Another unit", partial(self.next_unit, 1)))
        if choices.decision.kind == "group" and self.play.moment.by_hand:
            answers.append(Answer("Another action", self.take_back))
        if isinstance(apparent(choices.decision), OpFire):
            answers.insert(-1, Answer("Not this turn", partial(self._hold_fire, choices.decision.side)))
        if self.tool.instead:
            answers.insert(0, Answer("Another unit", self.take_back))
        if choices.decision.kind == "place":
            answers.append(Answer("Place this group for me", partial(self._delegate, whole_side=False)))
        if choices.decision.kind in ("place", "token") and not choices.game.round:
            answers.append(Answer("Set up all the rest for me", partial(self._delegate, whole_side=True)))
        if self.secrecy.may_look(self.play):
            answers.append(Answer("Show my cards", self._hand_over))
        prompt, advice = self.play.facts.prompt, questions.advice(choices)
        if news := questions.table_news(self.play):
            prompt, advice = news, ""
        return Question(
            questions.heading(self.play), prompt, advice, tuple(answers), numbered=not choices.cards
        )

    def _state_of_play(self) -> Question:
        """Why no person is being asked anything, and the ways on."""
        play, heading = self.play, questions.heading(self.play)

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
            if play.is_event:
                ways = (
                    command("Export standings…", "event.export"),
                    command("Scoreboard", "event.scoreboard"),
                    edit,
                )
                return Question("The event is over", outcome.reason, answers=ways)
            if play.match and play.match.awaits_second(play.game):
                ways = (command("Swap sides and play on", "play.second-game", True), *ways[1:])
            return Question(*self._verdict(outcome), answers=ways)
        watch = command("Watch" if self.bot_driver.paused else "Pause", "play.pause", True)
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
            secrets = "cards" if play.facts.hands[play.player.side] else "units"
            return Question(heading, text, answers=(Answer(f"Show my {secrets}", self._hand_over, True),))
        bot = play.facts.entrant.name if play.facts.entrant else f"The bot “{play.chooser}”"
        if self.bot_driver.paused:
            onward = (command("Step", "play.step"), command("Go on", "play.pause", True))
            return Question(heading, f"{bot} is paused.", answers=onward)
        return Question(heading, f"{bot} is playing.", answers=(command("Pause", "play.pause"),))
