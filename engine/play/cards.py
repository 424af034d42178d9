"""The cards that lie in front of the player."""

from typing import NamedTuple

from hexwright.engine.core.actions import Event
from hexwright.engine.core.display import By
from hexwright.engine.core.players import Player
from hexwright.engine.core.seams.command import FaceUp
from hexwright.engine.play.controls import Controls
from hexwright.engine.play.playthrough import PERSON, Playthrough
from hexwright.engine.play.previews import prospect
from hexwright.schema.model.board import PARTS


class ShownCard(NamedTuple):
    id: str
    """Empty if it lies face down."""
    face_up: FaceUp | None = None
    playable: bool = False
    faded: bool = False
    tag: str = ""
    """A few words across its foot."""


def side_on_show(play: Playthrough, open_sides: frozenset[int]) -> int:
    """The side whose cards are laid out."""
    if len(open_sides) == 1:
        return min(open_sides)
    return play.player.side if play.player else play.game.active


def _holder(play: Playthrough, side: int) -> Player:
    """The player whose hand is laid out: a person if the side has one, and the one who is asked if several.

    A commander keeps his in sight while his generals act, since the map shows theirs.
    """
    team = play.setup.teams[side]
    if play.game.command.has_generals and (play.playing[team[0].id] == PERSON or play.revealed):
        return team[0]
    people = [each for each in team if play.playing[each.id] == PERSON] or team[:1]
    return next((each for each in people if play.player and each.id == play.player.id), people[0])


def cards_on_show(controls: Controls) -> list[ShownCard]:
    """Section cards lie as their sections do on the screen. Then come tactics, further decks and those face up."""
    play, choices, side = controls.play, controls.choices, side_on_show(controls.play, controls.open_sides)
    parts = PARTS[::-1] if play.setup.sides[side].seat == "top" else PARTS

    def place(card: str) -> tuple[str, float, str]:
        used = [n for n, name in enumerate(parts) if play.setup.rules.cards[card].sections.get(name)]
        return play.setup.rules.cards[card].deck, (sum(used) / len(used) if used else len(parts)), card

    held = play.facts.hands[_holder(play, side).hand]
    hand = sorted(held, key=place) if side in controls.open_sides else []
    shown = [ShownCard("")] * (len(held) - len(hand))
    offered = choices.cards if choices else {}
    picking = bool(offered or (choices and By.CARD in choices.display.by))
    face_up = [(each.id, each) for each in play.facts.face_up[side] if each.cost is not None]
    aside = list(play.game.command.set_aside(play.game, side))
    for card, face in (*((card, None) for card in hand), *face_up):
        ways = offered.get(card, [])
        is_tried = choices and ways and choices.display.plays_card
        idle = is_tried and not any(any(prospect(play.game, way)) for way in ways)
        is_aside = card in aside
        if is_aside:
            aside.remove(card)
        tags = (str(len(shown) + 1) * bool(ways and len(shown) < 9), "set aside" * is_aside)
        tag = " · ".join(filter(None, (*tags, "no effect" * bool(idle))))
        faded = card != choices.held if choices and choices.held else picking and not ways
        shown.append(ShownCard(card, face, bool(ways), faded, tag))
    return shown


def last_played(play: Playthrough) -> Event | None:
    """The event of the last card that was played or turned up. Those that generals have are on the map."""
    has_generals = play.game.command.has_generals
    this_turn = True
    for event in play.recent_events():
        this_turn &= event.kind != "turn-started"
        is_shown = event.kind in ("played", "card-up") and event.words
        card = play.setup.rules.cards.get(event.words[0]) if is_shown else None
        if card and has_generals and not (card.when or card.deck or card.effect == "ambush"):
            return None
        # Once a turn is over, what matters is the card that a counter-attack would copy.
        if card and (this_turn or not (card.when or card.deck or card.effect == "ambush")):
            return event
    return None
