"""One game in the page. Each public method is a command of the script's, and `frame` is what then shows."""

import time
from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import Any

from hexwright.editor.export.playable.worker import panels
from hexwright.editor.export.playable.worker.board import Board
from hexwright.editor.export.playable.worker.nodes import Node, node
from hexwright.editor.export.playable.worker.panels import button
from hexwright.editor.export.playable.worker.pictures import Art, Pictures, key
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import Action
from hexwright.engine.play import hints, marks, questions, trail
from hexwright.engine.play.by_link import STANDING_ORDERS, LinkGame
from hexwright.engine.play.cards import cards_on_show
from hexwright.engine.play.controls import Controls, Question, Reply
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.secrecy import position
from hexwright.engine.play.story import Story
from hexwright.engine.play.tokens import counter_chips, describe_token, tokens_of
from hexwright.engine.text.describe import describe_hex
from hexwright.schema.base.hexes import Hex

_ARROWS = {"ArrowLeft": (0, -1), "ArrowRight": (0, 1), "ArrowUp": (-1, 0), "ArrowDown": (1, 0)}
_LONGEST_RUN = 0.4
"""Seconds of steps that are taken at once, before the screen is brought up to date."""

Regions = dict[str, Iterable[Node | None]]
"""Elements, by the id of what holds them."""


class Screen:
    def __init__(self, play: Playthrough, art: Art) -> None:
        self.play, self.controls, self._pictures = play, Controls(play), Pictures(art)
        self._board, self._story = Board(self._pictures, play.setup.scenario), Story()
        colours = [art["colours"][key("side", side.id)] for side in play.setup.sides]
        self._log_line = lru_cache(maxsize=4096)(partial(panels.log_line, board=self._board, colours=colours))
        self.pace, self.by_touch = "Normal", False
        self.serial = 0
        """It changes with the question, so that a click which was meant for the last one does nothing."""
        self._sent: dict[str, list[Node]] = {}
        self._drawn: object = None
        self._reply, self._is_paused = Reply(), False
        self._at: Hex | None = None
        self._by_keys, self._card, self._told = False, -1, ""
        self._actions: tuple[Action, ...] = ()
        self._refresh()

    def _refresh(self) -> None:
        self.controls.refresh()
        self._shown, self._pieces = position(self.play, self.controls.open_sides)
        self._tokens = tokens_of(self.play.game, self.controls.open_sides)
        self._forget_pointer()
        self._reply, self._drawn = Reply(), None

    def _forget_pointer(self) -> None:
        self._by_keys, self._card, self._told, self._actions = False, -1, "", ()
        self._at = None if self.by_touch else self._at

    # Pointing

    def point_at_hex(self, row: int, col: int) -> None:
        self._forget_pointer()
        self._at = Hex(row, col) if self._shown.on_map(Hex(row, col)) else None

    def point_at_action(self, *fields: Any) -> None:
        self.tell("")
        self._actions = (Action(*fields),)

    def point_at_card(self, number: int) -> None:
        for card in cards_on_show(self.controls)[number : number + 1]:
            self.tell(panels.card_words(self.play, card))
            choices = self.controls.choices
            self._card, self._actions = number, tuple(choices.cards.get(card.id, ()) if choices else ())

    def tell(self, words: str) -> None:
        self._forget_pointer()
        self._at, self._told = None, words

    # Clicks

    def _answered(self, before: object, reply: Reply) -> None:
        if before != (self.play.moment, self.play.failure):
            self._refresh()
        self._reply = reply

    def hex(self, row: int, col: int) -> None:
        """A finger cannot hover, so its first tap on a target shows the odds."""
        was, choices, place = self._at, self.controls.choices, self.play.game.grid.number(Hex(row, col))
        self.point_at_hex(row, col)
        self._reply = Reply()
        if not (choices and self._at):
            return
        if self.by_touch and was != self._at and place in choices.odds():
            self._told = "Tap it again to attack."
        else:
            self._answered((self.play.moment, self.play.failure), self.controls.click_hex(choices, place))

    def card(self, number: int) -> None:
        cards, choices = cards_on_show(self.controls), self.controls.choices
        if number < len(cards) and choices and not (self.by_touch and self._card != number):
            self._answered(
                (self.play.moment, self.play.failure), self.controls.click_card(choices, cards[number].id)
            )
        else:
            self.point_at_card(number)

    def die(self, number: int) -> None:
        for die in self._question().dice[number : number + 1]:
            self._answered(None, self.controls.click_die(die))

    def number(self, index: str) -> None:
        self._answered(None, self.controls.take(self._question().numbers[int(index)]))

    def answer(self, number: int) -> None:
        for answer in self._question().answers[number : number + 1]:
            reply = answer.run()
            self._answered(None, reply if isinstance(reply, Reply) else Reply())

    def take(self, *fields: Any) -> None:
        if self.controls.choices:
            self._answered(None, self.controls.choose(Action(*fields)))

    def cancel(self) -> None:
        self._reply = Reply()
        self.tell("")

    def press(self, name: str) -> None:
        """A key, by the name that browsers give it."""
        choices, question = self.controls.choices, self._question()
        if name in _ARROWS and choices:
            at = hints.next_stop(choices, self._at if self._by_keys else None, *_ARROWS[name])
            self.tell("")
            self._at, self._by_keys = at, at is not None
        elif name == "Enter" and self._by_keys and self._at:
            self.hex(*self._at)
        elif name == "Enter":
            self.answer(
                next((n for n, each in enumerate(question.answers) if each.primary), len(question.answers))
            )
        elif name in ("n", "N") and choices:
            choices.select_next(1 if name == "n" else -1)
        elif name.isdecimal():
            pick = self.die if question.dice else self.answer if question.numbered else self.card
            pick(int(name) - 1)

    # Going on, and going back

    def step(self) -> None:
        """Show the next step, or let a bot take it."""
        play, end = self.play, time.monotonic() + _LONGEST_RUN
        while self._wait() is not None:
            if play.is_latest:
                play.accept(play.thinker()())
            else:
                play.seek(play.position + 1)
            if self._wait() or time.monotonic() > end:
                break
        self._refresh()

    def _wait(self) -> int | None:
        goes_on = not self._is_paused and (self.play.awaits_bot or not self.play.is_latest)
        return trail.time_on_show(self.play, self.pace) if goes_on else None

    def seek(self, step: int) -> None:
        """Look at a step, or with -1 come back to the game."""
        self.play.seek(step if step >= 0 else len(self.play.history))
        self._is_paused = not self.play.is_latest
        self._refresh()

    def watch(self) -> None:
        self._is_paused = False
        self._refresh()

    def take_back(self) -> None:
        if self._can_take_back():
            self.controls.ignoring, self._is_paused = None, False
            self.play.take_back()
            self._refresh()

    def _can_take_back(self) -> bool:
        play = self.play
        has_click = (
            play.can_take_back if isinstance(play, LinkGame) else any(s.by_hand for s in play.history.steps)
        )
        # The end shows every secret.
        return has_click and play.is_latest and not play.game.outcome()

    def order(self, orders: str) -> None:
        if isinstance(self.play, LinkGame) and orders in STANDING_ORDERS:
            self.play.orders[self.play.side] = orders

    # What is shown

    def _question(self) -> Question:
        return self.controls.question() or self._state_of_play()[0]

    def _state_of_play(self) -> tuple[Question, list[Node]]:
        """Why nobody here is being asked anything, and the ways on. The script itself takes those with a dash."""
        play, heading = self.play, questions.heading(self.play)
        link = play if isinstance(play, LinkGame) else None
        if play.failure:
            return Question("The game cannot go on", play.failure), [button("Take back", ("take_back",))]
        if not play.is_latest:
            text = "You are looking back at the game." if self._is_paused else "This is what has happened."
            onward = [button("Watch from here", ("watch",))] * self._is_paused
            back = button("Back to the game" if self._is_paused else "Skip", ("seek", -1), primary=True)
            return Question(heading, text), [*onward, back]
        sending = bool(link and link.awaits_sending)
        if outcome := play.game.outcome():
            ways = [button("Send the last turn…", ("-send",), primary=True)] * sending
            ways += [button("Send the result to the designer…", ("-result",), primary=not sending)]
            return Question(*questions.verdict(play, outcome)), [*ways, button("New game", ("-leave",))]
        if link and sending and link.is_sent:
            ways = [button("Open their turn…", ("-open",), primary=True), button("Send again…", ("-send",))]
            return Question(
                heading, "It is your opponent's move.", "Open their link or file when it comes."
            ), ways
        if sending:
            advice = "Once it is sent, it cannot be taken back."
            return Question(heading, "It is your opponent's move.", advice), [
                button("Send your turn…", ("-send",), primary=True)
            ]
        return Question(
            heading, "Your opponent's standing orders apply." if link else "The bot is playing."
        ), []

    def _position(self) -> Regions:
        play, board, controls, choices = self.play, self._board, self.controls, self.controls.choices
        units = board.units(self._shown, self._pieces)
        urgent = choices.spots() if choices and choices.display.after_roll else ()
        laid = board.lay(
            (
                *(hints.offered(choices, play.facts) if choices else ()),
                *hints.standing(play.game, play.facts, choices, self._pieces),
                *trail.moves(play),
                *counter_chips(play.game),
            )
        )
        results = board.lay(trail.results(play, urgent))
        question = controls.question()
        # Dice must not lie for long in the way of a person who has a choice to make.
        kind = "fading" * bool(choices and not urgent and question and not question.dice)
        step = key(play.position, play.moment.step.check)
        question, ways_on = (question, []) if question else self._state_of_play()
        zones = key("names", *(zone.id for zone in self._shown.zones))
        return {
            "ground": [self._pictures.in_text("ground")],
            "changes": board.ground(self._shown),
            "names": [self._pictures.in_text(zones)],
            "under": laid["under"],
            "units": units,
            "over": [*board.medals(self._shown), *board.tokens(self._tokens, play), *laid["over"]],
            "results": [node("g", kind, *results["over"], key=step)],
            "verdict": [node("span", "", question.heading)] if play.game.outcome() else [],
            "spots": self._spots(),
            "words": [
                *board.generals(play, choices),
                *laid["words"],
                node("div", kind, *results["words"], key=step),
            ],
            "question": panels.asked(question, board, ways_on, by_touch=self.by_touch),
            "scores": panels.scoreboard(controls, self._pictures, self._tokens),
            "log": map(self._log_line, self._story.lines(play, controls.open_sides)),
        }

    def _spots(self) -> Iterator[Node]:
        """The hexes that can be clicked, for the pointer's shape and for screen readers."""
        if choices := self.controls.choices:
            game, spots = choices.game, choices.spots()
            for place in sorted({*spots, *(game.pieces[unit].hex for unit in choices.actors)} - {OFF}):
                at, labels = game.grid.hexes[place], [choices.labels[each] for each in spots.get(place, ())]
                strikes = any(choices.strikes(each, place) for each in spots.get(place, ()))
                kind = "target" if strikes else "spot" if labels else "actor"
                words = f"{at.label}: {'; '.join(labels) or 'select'}"
                yield node(
                    "path",
                    kind,
                    d=self._board.hexagons([at]),
                    role="button",
                    aria_label=words,
                    do=("hex", *at),
                )

    def _pointed(self) -> Regions:
        choices, at = self.controls.choices, self._at
        place = self.play.game.grid.number(at) if at else OFF
        cursor = [marks.Cursor(at)] if at and (self._by_keys or self.by_touch) else []
        laid = self._board.lay(
            [*(hints.under_pointer(choices, place, self._actions) if choices else ()), *cursor]
        )
        return {f"pointed-{name}": nodes for name, nodes in laid.items()} | {"look": self._look(place)}

    def _look(self, place: int) -> Iterator[Node]:
        """The odds and the rules of what is pointed at."""
        choices, game, at = self.controls.choices, self.play.game, self._at
        yield from panels.told_of(self._told)
        if self._card >= 0 or (self._told and not at):
            return
        seen = self.controls.close_look(place, self._actions[0] if self._actions else None)
        if isinstance(seen, tuple) and seen[1].outcomes:
            yield from panels.odds_in_full(*seen)
        elif choices and (odds := choices.odds().get(place)):
            yield from panels.told_of(questions.odds_line(game, place, odds))
        if at:
            words = describe_hex(self._shown, game.setup.rules, at)
            yield from panels.told_of(words.replace(" · ", "\n", 1))
            yield from panels.paragraphs_named(self.play, words)
            for token in (token for token in self._tokens if token.hex == place):
                yield from panels.told_of(describe_token(game, token))

    def _menu(self) -> Iterator[Node]:
        choices = self.controls.choices
        for words, action in self._reply.menu:
            odds = choices.odds_of(action) if choices else None
            chance = f" · {odds.hit_chance:.0%} to hit" if odds and odds.outcomes else ""
            yield button(words + chance, ("take", *action), point=("point_at_action", *action))
        if self._reply.menu:
            yield button("Cancel", ("cancel",))

    def _in_sight(self) -> list[tuple[float, float]]:
        """On a map that is zoomed in, one of these should show."""
        game, choices = self.play.game, self.controls.choices
        places = [trail.place_to_show(self.play)]
        if self._by_keys and self._at:
            places = [game.grid.number(self._at)]
        elif choices and self._card >= 0:
            places = [
                game.pieces[unit].hex for each in self._actions for unit in choices.units_affected(each)
            ]
        elif choices:
            places = [choices.here] if choices.here != OFF else list(choices.spots())
            places = places or [piece.hex for piece in game.army[choices.decision.side]]
        return [self._board.centre(game.grid.hexes[place]) for place in places if place != OFF]

    def frame(self) -> dict[str, Any]:
        """Each region has how many of its elements stay, and those that follow them."""
        play, choices = self.play, self.controls.choices
        state = (
            choices and (choices.selected, choices.held),
            self.by_touch,
            isinstance(play, LinkGame) and play.is_sent,
        )
        regions: Regions = {}
        is_new = state != self._drawn
        if is_new:
            self.serial += self._drawn is None
            self._drawn, regions = state, self._position()
        if is_new or self.by_touch:
            regions["hand"] = panels.hand(self.controls, self._pictures, self._card, by_touch=self.by_touch)
        regions |= self._pointed() | {"menu": self._menu()}
        changes = {}
        for name, made in regions.items():
            nodes, old = list(filter(None, made)), self._sent.get(name)
            if nodes != old:
                pairs = enumerate(zip(old or (), nodes, strict=False))
                kept = next((n for n, (was, now) in pairs if was != now), min(len(old or ()), len(nodes)))
                changes[name], self._sent[name] = (kept, nodes[kept:]), nodes
        refusal, self._reply = self._reply.refusal, self._reply._replace(refusal="")
        return {
            "regions": changes,
            "pictures": self._pictures.take_new(),
            "serial": self.serial,
            "wait": self._wait(),
            "refusal": refusal,
            "inSight": self._in_sight()
            if is_new or self._by_keys or (self.by_touch and self._card >= 0)
            else [],
            "canTakeBack": self._can_take_back(),
            "byKeys": self._by_keys,
        }
