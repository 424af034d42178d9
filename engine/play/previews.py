"""What a card or a button would lead to, found by trying it in a game that holds no secrets."""

from typing import NamedTuple

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.display import By
from hexwright.engine.core.game import Game


class Prospect(NamedTuple):
    units: frozenset[int] = frozenset()
    """Those that could then be ordered, picked or aimed at."""
    by_chance: bool = False
    """Whether dice decide which."""


def prospect(game: Game, action: Action) -> Prospect:
    if action == DONE or game.to_act is None:
        return Prospect()
    try:
        return _after(game.view(game.to_act).guess(Stream(0)), action)
    except Exception:
        # A rule that breaks is reported when the action is really taken.
        return Prospect(by_chance=True)


def _after(game: Game, action: Action) -> Prospect:
    trial = game.copy()
    events = trial.decision.preview(trial, action) if trial.decision else []
    events = events[: next((n for n, event in enumerate(events) if event.kind == "turn-ended"), None)]
    if any(event.kind in ("rolled", "attacked", "struck") for event in events):
        return Prospect(by_chance=True)
    units = {event.unit for event in events if event.kind == "ordered"}
    if not units and trial.decision and trial.turns == game.turns:
        for following in trial.decision.actions(trial):
            picks_area = following.unit == following.hex == -1 and By.HEX in trial.decision.display.by
            if picks_area and trial.decision.area_of(trial, following):
                units |= _after(trial, following).units
            units.add(following.target if following.unit < 0 else following.unit)
    return Prospect(frozenset(unit for unit in units if unit >= 0 and game.pieces[unit].hex != OFF))


def allowed_after(game: Game, first: Action, second: Action) -> bool:
    """Whether the same player could follow one action with another."""
    trial = game.copy()
    try:
        trial.apply(first)
        return trial.to_act == game.to_act and not trial.refusal(second)
    except Exception:
        return False
