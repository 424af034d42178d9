"""Carrying out a card, and offering those that are played at a moment of their own."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Protocol

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.words import listed, sentence
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.stand_ins import Reaction
from hexwright.engine.core.steps import Decision, Then
from hexwright.engine.language.effects import before_orders
from hexwright.engine.language.effects.marking import put_down
from hexwright.engine.language.effects.moments import TRIGGER_POINTS, knowing, scope_of
from hexwright.engine.language.effects.runaway import count_firing
from hexwright.engine.language.effects.running import Script, run
from hexwright.engine.language.formulas.values import TRUTH, Getter, Paused, Played, Scope
from hexwright.engine.language.formulas.vocabulary import LAST_PLAYED, ROLLING
from hexwright.schema.model.rules import Card

if TYPE_CHECKING:
    from hexwright.engine.language.effects.scripts import Scripts

IN_PLAY = "card {}"
"""The id of the marker that stands for a card while its own rules hold."""


class CompiledCard(NamedTuple):
    script: Script
    playable: Getter | None
    has_double: Getter | None
    """Whether it may be played as another."""
    is_redrawn: Getter | None


class Hand(Protocol):
    """A side's cards of one deck."""

    verb: str
    """What game files call playing one at its moment."""

    def held(self, game: Game, side: int) -> tuple[str, ...]: ...

    def unseen(self, game: Game) -> Collection[str]:
        """The cards that are in the pile or in any hand."""

    def may_play(self, game: Game, side: int) -> bool: ...

    def spend(self, game: Game, side: int, card: str) -> None: ...

    def discard(self, game: Game, side: int, card: str) -> None: ...


class CardScripts:
    def __init__(
        self, scripts: "Scripts", written: dict[str, Card], wording: Callable[[str, bool], str]
    ) -> None:
        """`written` has every card with its shorthand written out."""
        self.all, self._scripts = written, scripts
        self.compiled: Memo[str, CompiledCard] = Memo(self._compile)
        self.wording: Memo[tuple[str, bool], str] = Memo(lambda key: wording(*key))
        """What a card does, by its id and whether its left and right are the other side's."""
        self._repeating = {name for name, card in written.items() if any(effect.repeat for effect in card.do)}
        self.reactions = {name: card for name, card in written.items() if card.when}
        self.redrawn = {name for name, card in written.items() if card.redraw_if}

    def _compile(self, name: str) -> CompiledCard:
        card, formulas, path = self.all[name], self._scripts.formulas, ("rules", "cards", name)
        own = self._scripts.rules.cards[name]
        is_all_ours = not (
            own.do or own.among or own.including or own.condition or own.played_as_if or own.redraw_if
        )
        compiler = formulas.for_shorthand if is_all_ours else formulas.rolling
        compiler = replace(compiler, kept=(), moment="" if card.deck else "card")
        compiler = (knowing(compiler, card.when) if card.when else compiler).with_names(
            "side", "enemy", "card"
        )
        pure = compiler.without(*ROLLING)
        if card.when in ("before-deal", "instead-of-move", "instead-of-battle"):
            message = f"{card.name}: no card can be played at “{card.when}”. Make it a trigger, or pick another moment."
            formulas.fault("bad-trigger", message, (*path, "when"))
        formulas.optional(pure.over("other"), own.among, TRUTH, card.name, (*path, "among"))
        formulas.optional(pure.over("other"), own.including, TRUTH, card.name, (*path, "including"))
        redrawn = formulas.optional(pure, own.redraw_if, TRUTH, card.name, (*path, "redraw_if"))
        formulas.optional(pure, own.condition, TRUTH, card.name, (*path, "if"))
        test = (card.played_as_if or "true") if card.played_as in self.all else ""
        double = formulas.optional(pure, test, TRUTH, card.name, (*path, "played_as_if"))
        with formulas.muted():
            playable = formulas.optional(pure, card.condition, TRUTH, card.name, path)
        with formulas.muted(not own.do):
            script = self._scripts.compile(card.do, compiler, card.name, path)
        return CompiledCard(script, playable, double, redrawn)

    def scope_for(self, game: Game, side: int, played: Played) -> Scope:
        return Scope(game, side, values={"card": played.card}, played=played, rule=self.all[played.card].name)

    def is_playable(self, name: str, scope: Scope) -> bool:
        playable = self.compiled[name].playable
        return playable is None or bool(playable(replace(scope, values={**scope.values, "card": name})))

    def is_redrawn(self, game: Game, side: int, name: str) -> bool:
        test = self.compiled[name].is_redrawn
        return bool(test and test(self.scope_for(game, side, Played(name, side))))

    def ways(self, game: Game, side: int, played: Played) -> list[Played]:
        """How a card can take effect: as itself, as another, or neither."""
        card, double, found = self.all[played.card], self.compiled[played.card].has_double, [played]
        if double and double(self.scope_for(game, side, played)):
            found.append(played._replace(card=card.played_as, origin=played.card))
        return [each for each in found if self.is_playable(each.card, self.scope_for(game, side, each))]

    def carry_out(self, game: Game, side: int, played: Played | None) -> None:
        """Push the steps of a command card."""
        ways = self.ways(game, side, played) if played and self.all[played.card].played_as else []
        if len(ways) > 1:
            game.push(PlayAs(side, ways[0], ways[1], self))
        else:
            self.take_effect(game, side, ways[0] if ways else played)

    def take_effect(self, game: Game, side: int, played: Played | None) -> None:
        card = self.all[played.card] if played else None
        if played and card and played.origin:
            game.emit(Event("chose", side, words=(played.card,), text=f"it counts as {card.name}"))
        game.state[LAST_PLAYED[side]] = played
        if played and card and not card.when:
            self._put_in_play(game, side, played.card)
            game.push(Then(self._run, side, played))

    def _run(self, game: Game, side: int, played: Played) -> None:
        if played.card in self._repeating:
            count_firing(game, self.all[played.card].name)
        script = self.compiled[played.card].script
        if self.has_moment(game, played):
            script = before_orders.with_moment(script)
        run(game, script, self.scope_for(game, side, played))

    def has_moment(self, game: Game, played: Played) -> bool:
        """Whether a rule waits for a card's orders. A roll for initiative is no card."""
        return before_orders.EVENT in game.setup.moments and bool(self.all[played.original.card].count)

    def play_now(self, name: str, scope: Scope) -> None:
        """Carry out a card in the scope of the moment at which it is played."""
        count_firing(scope.game, self.all[name].name)
        self._put_in_play(scope.game, scope.side, name)
        values = {**scope.values, "card": name}
        own = replace(scope, values=values, played=None, rule=self.all[name].name, depth=scope.depth + 1)
        run(scope.game, self.compiled[name].script, own)

    def _put_in_play(self, game: Game, side: int, name: str) -> None:
        if (kinds := game.setup.markers.kinds) and (kind := IN_PLAY.format(name)) in kinds:
            put_down(game, kind, side, quiet=True)

    def offer(self, game: Game, event: Event, hand: Hand, deck: str) -> None:
        """Let each side play the cards of a deck that are for an event. The side that acts is asked first."""
        acting = event.side if event.side >= 0 else game.active
        for side in (1 - acting, acting):
            roles = ("either", "unit" if side == acting or event.side < 0 else "target")
            cards = tuple(
                name
                for name, card in self.reactions.items()
                if card.deck == deck and card.role in roles and card.when and _is_at(card.when, event)
            )
            # It is there whatever a further hand holds, or a bot's guess at the game would give the hand away.
            if cards and (deck or side in game.watched or not set(cards).isdisjoint(hand.held(game, side))):
                scope = replace(scope_of(game, event), side=side)
                PlayNow(side, cards, scope.paused(), hand, self).offer(game)


def _is_at(moment: str, event: Event) -> bool:
    point = TRIGGER_POINTS[moment]  # type: ignore[index]
    return point.event == event.kind and point.only in ("", event.text)


@dataclass(slots=True)
class PlayNow(Reaction):
    side: int
    cards: tuple[str, ...]
    """All that are for this moment, held or not."""
    scope: Paused
    hand: Hand
    scripts: CardScripts

    @property
    def kind(self) -> str:  # type: ignore[override]
        return "ambush" if self.hand.verb == "ambush" else "play-now"

    @property
    def display(self) -> Display:  # type: ignore[override]
        return Display(By.CARD, "Click a card to play it now, or keep it for later.", brief=True, secret=True)

    def _playable(self, game: Game, cards: Collection[str]) -> list[str]:
        scope = self.scope.resumed(game)
        may_play = self.hand.may_play(game, self.side)
        return [
            name
            for name in self.cards
            if may_play and name in cards and self.scripts.is_playable(name, scope)
        ]

    def waits(self, game: Game) -> bool:
        return game.chooses(self.side) and bool(self._playable(game, self.hand.held(game, self.side)))

    def could_wait(self, game: Game) -> bool:
        # The other hand counts too, or not being asked would tell this side who has the card.
        return bool(self.hand.held(game, self.side) and self._playable(game, self.hand.unseen(game)))

    def actions(self, game: Game) -> list[Action]:
        held = self._playable(game, self.hand.held(game, self.side))
        return [*(Action(self.hand.verb, option=name) for name in held), DONE]

    def prompt(self, game: Game) -> str:
        names = [self.scripts.all[action.option].name for action in self.actions(game)[:-1]]
        return f"{self._news(game)} Play {listed(names, 'or')}?"

    def why_no_choice(self, game: Game) -> str:
        return f"{self._news(game)} You have no card to play now."

    def _news(self, game: Game) -> str:
        scope, moment = self.scope.resumed(game), self.scripts.all[self.cards[0]].when
        if scope.target.hex >= 0 and scope.target.side == self.side and moment == "unit-attacks":
            return f"{game.unit_label(scope.target)}: under attack from {game.grid.label(scope.place)}."
        words = TRIGGER_POINTS[moment].words if moment else ""
        words = words.replace(
            "a side's turn", "your turn" if game.active == self.side else "the enemy's turn"
        )
        words = words.replace("a unit", game.unit_label(scope.unit)) if not scope.unit.hidden else words
        return sentence(
            words.replace("a side's", "a").replace("a side has", "you have").replace("its card", "your card")
        )

    def label(self, game: Game, action: Action) -> str:
        return "Keep the card" if action == DONE else f"Play {self.scripts.all[action.option].name}"

    def carry_out(self, game: Game, action: Action) -> None:
        if action != DONE:
            self.hand.spend(game, self.side, action.option)
            game.emit(Event("played", self.side, words=(action.option,)))
            if self.scripts.all[action.option].deck:
                self.offer(game)
            self.scripts.play_now(action.option, self.scope.resumed(game))


@dataclass(slots=True)
class PlayAs(Decision):
    kind = "play-as"
    side: int
    played: Played
    other: Played
    scripts: CardScripts

    def actions(self, game: Game) -> list[Action]:
        return [Action("play-as", amount=number) for number in (0, 1)]

    def meaning(self, action: Action) -> Played:
        return self.other if action.amount else self.played

    def prompt(self, game: Game) -> str:
        cards = game.setup.rules.cards
        return f"{cards[self.played.card].name} may be played as {cards[self.other.card].name}."

    def label(self, game: Game, action: Action) -> str:
        return f"As {game.setup.rules.cards[self.meaning(action).card].name}"

    def carry_out(self, game: Game, action: Action) -> None:
        self.scripts.take_effect(game, self.side, self.meaning(action))
