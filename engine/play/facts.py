"""All that the screen asks a game's parts at one moment, asked in one place because a plug-in may fail."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from hexwright.engine.core.actions import Action
from hexwright.engine.core.display import By
from hexwright.engine.core.game import Game
from hexwright.engine.core.players import Player
from hexwright.engine.core.seams.command import FaceUp
from hexwright.engine.core.steps import Decision
from hexwright.engine.rules.hosted import roster

_PHASE = "Phase"


@dataclass(frozen=True)
class Facts:
    prompt: str = ""
    labels: Mapping[Action, str] = field(default_factory=dict)
    """Every legal action, in the engine's order, with its name."""
    captions: Mapping[int, str] = field(default_factory=dict)
    markers: tuple[tuple[int, int, str], ...] = ()
    hands: Mapping[int, tuple[str, ...]] = field(default_factory=lambda: defaultdict(tuple))
    """By `Player.hand`: the cards that the rules describe. Any others of a plug-in's are offered as buttons."""
    face_up: tuple[tuple[FaceUp, ...], ...] = ((), ())
    phase: str = ""
    """The part of the round, where a round has parts."""
    statuses: tuple[Mapping[str, str], ...] = ({}, {})
    shared: Mapping[str, str] = field(default_factory=dict)
    """The counters that belong to neither side."""
    targets: tuple[int | None, ...] = (None, None)
    last_round: int | None = None
    player: Player | None = None
    """Who must choose."""
    cards: Mapping[str, list[Action]] = field(default_factory=dict)
    """The cards that can be picked now, each with the ways to play it."""


def facts_of(game: Game) -> Facts:
    decision, parts, cards = game.decision, game.setup.parts, game.setup.rules.cards
    counters = game.setup.counters
    shared = {
        counter.name: counters.shown(key, counters.get(game, key))
        for key, counter in counters.all.items()
        if counter.per == "game" and counter.seen_by == "all"
    }
    on_the_map = [counter.name for counter in counters.all.values() if counter.per == "hex"]
    facts = Facts(
        prompt=decision.prompt(game) if decision else "",
        labels={action: decision.label(game, action) for action in game.legal_actions()} if decision else {},
        captions=decision.captions(game) if decision else {},
        markers=tuple(game.command.markers(game)),
        hands={
            player.hand: tuple(card for card in game.command.hand_of(game, player) if card in cards)
            + game.setup.house_rules.hand(game, player.side)
            for player in game.setup.players.values()
        },
        face_up=tuple(tuple(game.command.face_up(game, side)) for side in (0, 1)),
        phase=game.command.status(game, 0).get(_PHASE, ""),
        statuses=tuple(
            {
                heading: text
                for part in parts
                for heading, text in part.status(game, side).items()
                if heading not in (*shared, *on_the_map, _PHASE)
            }
            for side in (0, 1)
        ),
        shared=shared,
        targets=tuple(game.victory.target(side) for side in (0, 1)),
        last_round=roster.last_turn(game) or None,
        player=decision.answerers(game)[0] if decision else None,
    )
    return replace(facts, cards=_cards_on_offer(decision, facts)) if decision else facts


def shared_by(game: Game, facts: Facts, seats: Collection[str]) -> Facts:
    """With generals: the people at one screen act for all of their seats at once, and for no bot's."""
    decision, player = game.decision, facts.player
    if not (decision and player and decision.by_unit):
        return facts
    asked = {each.id for each in decision.answerers(game) if each.id in seats}
    labels = {
        action: label
        for action, label in facts.labels.items()
        if action.unit < 0 or game.command.commander_of(game, decision.side, action.unit).id in asked
    }
    if len(asked) > 1:
        player = player._replace(title=game.setup.sides[player.side].title, area=0)
    return replace(facts, labels=labels, player=player)


def _cards_on_offer(decision: Decision, facts: Facts) -> dict[str, list[Action]]:
    face_up = {card.id for card in facts.face_up[decision.side] if By.CARD in decision.display.by}
    hand = facts.hands[facts.player.hand] if facts.player else ()
    found: dict[str, list[Action]] = {}
    for action in facts.labels:
        from_hand = action.option in hand and max(action.unit, action.hex, action.target) < 0
        if from_hand or action.option in face_up:
            found.setdefault(action.option, []).append(action)
    return found
