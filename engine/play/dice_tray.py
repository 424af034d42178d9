"""The dice that lie on the table while a player picks some of them."""

from typing import NamedTuple

from hexwright.engine.core import moments
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.play.playthrough import Playthrough


class Die(NamedTuple):
    action: Action | None
    """What picks it, if it can be picked or has been."""
    face: str
    is_picked: bool = False


def is_face(play: Playthrough, word: str) -> bool:
    rules = play.setup.rules
    return word.isdecimal() or any(word in rules.faces_of(die) for die in ("", *rules.dice))


def dice_to_pick(play: Playthrough) -> list[Die]:
    """None, unless the decision follows a roll and each of its answers is a face."""
    decision, offered = play.game.decision, [action for action in play.facts.labels if action != DONE]
    if not (
        decision and decision.display.after_roll and offered and all(is_face(play, a.option) for a in offered)
    ):
        return []
    by_face = {action.option: action for action in offered}
    picked = [a for a in play.picks_just_made(offered[0].verb, silent=True) if is_face(play, a.option)]
    events = (*moments.pending(play.game)[::-1], *play.recent_events())
    rolls = (
        e.words for e in events if (not e.secret or e.side == decision.side) and by_face.keys() <= {*e.words}
    )
    dice = []
    for face in next(rolls, None) or (*by_face, *(action.option for action in picked)):
        if action := next((action for action in picked if action.option == face), None):
            picked.remove(action)
        dice.append(Die(action or by_face.get(face), face, action is not None))
    return dice
