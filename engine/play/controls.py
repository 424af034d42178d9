"""What people at one screen may see and click. A screen draws this, passes clicks on, and calls `refresh`."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action, Refused
from hexwright.engine.core.display import By
from hexwright.engine.core.players import has_finished
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.core.stand_ins import IGNORE
from hexwright.engine.play import questions
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.dice_tray import Die, dice_to_pick
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.previews import allowed_after
from hexwright.engine.play.secrecy import Secrecy

_MOST_NUMBERS = 8


class Answer(NamedTuple):
    text: str
    run: Callable[[], object]
    primary: bool = False
    """Whether Enter gives it."""
    action: Action | None = None


class Question(NamedTuple):
    heading: str
    text: str = ""
    advice: str = ""
    answers: tuple[Answer, ...] = ()
    numbered: bool = False
    """Whether the number keys give the answers."""
    dice: tuple[Die, ...] = ()
    """Those to click, with `click_die`."""
    numbers: tuple[Action, ...] = ()
    """Actions that differ only in their amount, and are too many for a button each."""


class Reply(NamedTuple):
    """What is left to do after a click."""

    refusal: str = ""
    menu: tuple[tuple[str, Action], ...] = ()
    """What it could mean. Give the one that the player picks to `choose`."""


class Controls:
    def __init__(self, play: Playthrough) -> None:
        self.play, self.secrecy = play, Secrecy()
        self.choices: Choices | None = None
        """What a person can do now, if it is for one to act."""
        self.open_sides = frozenset[int]()
        """The sides whose secrets show."""
        self.ignoring: tuple[int, int] | None = None
        """A side that wants no more of a question that repeats, and the turn that this is for."""

    def refresh(self) -> None:
        """Call it after every change to the game."""
        play = self.play
        while play.awaits_person and (asked := play.game.decision) and asked.display.repeats:
            if self.ignoring != (asked.side, play.game.turns):
                break
            play.apply(IGNORE, by_hand=False)
        # A person who is done is not asked again once the other generals are.
        if play.awaits_person and play.game.command.has_generals and has_finished(play.game):
            self.take(*[DONE] * (DONE in play.facts.labels), by_hand=False)
        self.secrecy.follow(play)
        selected = self.choices.selected if self.choices else -1
        is_asked = play.awaits_person and not self.secrecy.must_hand_over(play)
        self.choices = Choices(play.game, play.facts, selected) if is_asked else None
        self.open_sides = self.secrecy.open_sides(play)

    # Clicks

    def take(self, *actions: Action, by_hand: bool = True) -> Reply:
        """Take actions as one click's worth, or say which rule forbids them."""
        play = self.play
        try:
            for number, action in enumerate(actions):
                asked = play.game.decision
                if not (number and play.failure):
                    play.apply(action, by_hand=by_hand and not number)
                # People at one screen act for their generals together, and are done together.
                while action == DONE and play.awaits_person and self._is_passed_on(asked):
                    play.apply(DONE, by_hand=False)
        except Refused as error:
            return Reply(str(error))
        return Reply()

    def _is_passed_on(self, decision: object) -> bool:
        return self.play.game.command.has_generals and self.play.game.decision is decision

    def choose(self, action: Action) -> Reply:
        """Take a legal action, or one that selects another unit in place of the last."""
        if action not in self.play.facts.labels:
            self.play.take_back()
        return self.take(action)

    def click_card(self, choices: Choices, card: str) -> Reply:
        if len(choices.cards.get(card, ())) > 1 and By.CARD | By.HEX in choices.display.by:
            choices.hold(card)
            return Reply()
        if card in choices.cards:
            return self._one_of(choices.cards[card])
        return Reply(choices.decision.why_not_card(choices.game, card) if card else "")

    def click_hex(self, choices: Choices, place: int) -> Reply:
        game = choices.game
        if actions := choices.meanings(place) + [a for a in self._reselections() if choices.spot(a) == place]:
            return self._one_of(actions)
        if (unit := choices.actor_at(place)) >= 0:
            choices.selected = unit
            return Reply()
        shortcut = choices.decision.shortcut_to(game, choices.selected, place)
        if shortcut and allowed_after(game, *shortcut):
            return self.take(*shortcut)
        toggled = choices.picks[:1] if choices.display.toggles else []
        picks = tuple(
            pick._replace(unit=piece.number) for pick in toggled for piece in game.at.get(place, ())
        )
        if place in self.play.facts.captions and (last := self.play.moment.action):
            picks = (
                *picks,
                *(
                    a
                    for a in self.play.picks_just_made(last.verb)[-len(self.play.facts.captions) :]
                    if choices.spot(a) == place
                ),
            )
        if place == choices.here or any(map(self.play.withdraw, picks)):
            return Reply()
        return Reply(choices.why_not(place))

    def click_die(self, die: Die) -> Reply:
        """A second click puts it back."""
        if die.action is None:
            return Reply("That die cannot be picked.")
        if not die.is_picked:
            return self.take(die.action)
        self.play.withdraw(die.action, silent=True)
        return Reply()

    def _one_of(self, actions: list[Action]) -> Reply:
        if len(actions) == 1:
            return self.choose(actions[0])
        labels, pieces = self.play.facts.labels, self.play.game.pieces
        return Reply(
            menu=tuple((labels.get(a) or f"Act with {pieces[a.unit].name} instead", a) for a in actions)
        )

    def _back_label(self) -> str:
        moment, decision = self.play.moment, self.play.game.decision
        return decision.back_label(moment.action) if decision and moment.action and moment.by_hand else ""

    def _reselections(self) -> list[Action]:
        """Until a unit that was picked has done something, a click on another picks that one."""
        play, picked = self.play, self.play.moment.action
        if not (picked and picked.unit >= 0 and self._back_label()):
            return []
        before = play.history[play.position - 1].game.legal_actions()
        return [action for action in before if action != picked == action._replace(unit=picked.unit)]

    def _ignore(self, side: int) -> None:
        self.ignoring = side, self.play.game.turns
        self.take(IGNORE)

    def _delegate(self, batch: tuple[str, object]) -> None:
        play = self.play
        play.delegate(lambda: bool((now := play.game.decision) and batch in now.batches(play.game).items()))

    # What is shown

    def question(self) -> Question | None:
        """What a person is asked, if one is."""
        play, choices = self.play, self.choices
        if not (play.awaits_person and play.player):
            return None
        heading, look = questions.heading(play), partial(self.secrecy.hand_over, play)
        if choices is None:
            text = f"Hand over to {play.player.title}. The other player should look away."
            return Question(heading, text, answers=(Answer(self._look_label(), look, True),))
        game, decision = choices.game, choices.decision
        usual = decision.default_action(game)
        dice, buttons = tuple(dice_to_pick(play)), choices.buttons()
        numbers = tuple(a for a in buttons if a != DONE and choices.labels[a] == str(a.amount))
        numbers = numbers if len(numbers) > _MOST_NUMBERS else ()
        buttons = [a for a in buttons if a == DONE or not (dice or a in numbers)]
        answers = [Answer(choices.labels[a], partial(self.take, a), a == usual, a) for a in buttons]
        if len(choices.actors) > 1 and any(game.pieces[unit].hex == OFF for unit in choices.actors):
            answers.append(Answer("Another unit", choices.select_next))
        picked = play.moment.action
        if (back := self._back_label()) and picked and (picked.unit < 0 or self._reselections()):
            answers.insert(0, Answer(back, play.take_back))
        if choices.display.repeats:
            answers.insert(-1, Answer("Not this turn", partial(self._ignore, decision.side)))
        answers += [
            Answer(batch[0], partial(self._delegate, batch)) for batch in decision.batches(game).items()
        ]
        if self.secrecy.may_look(play):
            answers.append(Answer(self._look_label(), look))
        recap = questions.recap(play) if choices.display.recaps else ""
        prompt, advice = (recap, "") if recap else (play.facts.prompt, questions.advice(choices))
        if dice:
            advice = "Click the dice. A second click puts one back."
        elif choices.held:
            prompt, advice = questions.about_held(choices)
        elif numbers:
            advice = f"From {numbers[0].amount} to {numbers[-1].amount}."
        return Question(heading, prompt, advice, tuple(answers), not (choices.cards or dice), dice, numbers)

    def _look_label(self) -> str:
        play = self.play
        if play.player and play.facts.hands[play.player.hand]:
            return "Show my cards"
        return "Show my units" if play.game.combat.conceals else "Show my secrets"

    def close_look(self, place: int, action: Action | None) -> tuple[str, Odds] | int:
        """For the hex or the action that is pointed at: the odds of an attack with a title, or else a hex."""
        choices, pieces = self.choices, self.play.game.pieces
        if choices is None:
            return place
        concerned = action or (
            choices.picks[0] if choices.picks and By.BUTTON in choices.display.by else None
        )
        if concerned and concerned.unit >= 0 and pieces[concerned.unit].hex != OFF:
            place = pieces[concerned.unit].hex
        if not (action and choices.odds_of(action)):
            action = choices.foremost(OFF if concerned else place)
        if not (action and (odds := choices.odds_of(action))):
            return place
        title = choices.labels[action].removesuffix(f": {questions.dice_words(odds)}")
        return "As it stands" if action == DONE else title, odds
