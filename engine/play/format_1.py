"""Game files of format 1. They have no position: only each step's action, its words and a check of its events."""

import contextlib
import json
import re
import zlib
from collections.abc import Iterable
from dataclasses import replace

from hexwright.engine.bots.playing import summary
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.play.history import History
from hexwright.engine.play.retelling import Retelling
from hexwright.engine.play.step_records import StepRecord
from hexwright.engine.rules.hosted import names, standings
from hexwright.engine.text.narration import tell
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import HexwrightError

NOT_OVER = "The game is not over."
_KINDS = frozenset(
    """assault-lost assault-won assigned attacked badged barrage bid blocked board-rolled boarded called captured
    chose cleared cornered counted damaged declared defended discarded drew drifted eliminated ended enlisted exited
    fortified fought-back game-started hero-lost income initiative joined knocked-out laid landed lost marched mined
    misdropped moved no-landing note objective order-drawn ordered passed phase played rally-points recovered
    refereed refreshed released repaired reshuffled rested restored revealed rolled round-ended round-started rule
    sat-out scored seated set-up shelled signed-up spent squad-die squad-rolled stood stood-down stood-easy struck
    supplied supply-left supply-rolled suppressed table targeted tired took-over transferred turn-ended turn-started
    turned-up unfortified unloaded watching withdrew""".split()  # noqa: SIM905
)
"""The kinds of event that there were. Any other has been added since."""


class Damaged(HexwrightError):
    def __str__(self) -> str:
        return f"The file is damaged: {self.args[0]}."


def migrate(setup: Setup, log: dict[str, Data]) -> tuple[History, Game | None]:
    """The game played again by its actions. If that does not end as it did, also its end as its story has it."""
    old, result = log["steps"], log["result"]
    steps = [_read_step(setup, step, number) for number, step in enumerate(old)]
    ending = str(result["reason"])
    winners = (None, *setup.side_numbers) if result["finished"] else (None,)
    if result["seed"] != log["seed"] or result["winner"] not in winners:
        raise Damaged("its result does not belong to it")
    if result["finished"] if ending == NOT_OVER else ending not in old[-1]["told"]:
        raise Damaged("the steps do not lead to the result that it gives")
    history = History(Game(setup, log["seed"]))
    differs_at = None if _agrees(history.game, old[0]) else 0
    for number, step in enumerate(steps[1:], 1):
        before = history.game
        with contextlib.suppress(Exception):  # A refusal, or a rule or plug-in that breaks.
            history.apply(step.action or DONE, by_hand=step.by_hand)
        if differs_at is None and not (len(history) > number and _agrees(history.game, old[number])):
            differs_at = number
            if _is_altered(before, step.action, old[number - 1], old[number]):
                raise Damaged(f"step {number} has been changed since it was saved")
        if len(history) == number:
            break
        history.forget(number - 1)
    now = summary(history.game)
    same_end = len(history) == len(old) and all(now[key] == result[key] for key in now.keys() - {"reason"})
    if differs_at is None:
        if not same_end:
            raise Damaged("the steps do not lead to the result that it gives")
        return history, None
    return _retold(history, steps, log, differs_at, same_end)


def _retold(
    played: History, steps: list[StepRecord], log: dict[str, Data], differs_at: int, same_end: bool
) -> tuple[History, Game | None]:
    """From the step that differs, the story is the stored one, and an event's standings are read from it."""
    retelling = Retelling(played[max(0, differs_at - 1)].game)
    retold = [retelling.add(step, old["told"]) for step, old in zip(steps, log["steps"], strict=True)]
    plays_on = same_end and standings.as_data(retelling.game) == standings.as_data(played.game)
    if plays_on:
        retold = [replace(step, check=new.check) for step, new in zip(retold, played.steps, strict=True)]
    history = History(Game(played.setup, played.seed), [*played.steps[:differs_at], *retold[differs_at:]])
    history.differs_at, end, result = differs_at, retelling.game, log["result"]
    end.turns, end.scores = int(result["turns"]), [int(result["scores"][side.id]) for side in end.setup.sides]
    return history, None if plays_on else end


def _read_step(setup: Setup, step: Data, number: int) -> StepRecord:
    with contextlib.suppress(LookupError, TypeError, ValueError, AttributeError, OverflowError):
        record = StepRecord.read(setup.grid, step)
        if re.fullmatch("[0-9a-f]{8}", record.check) and (record.action is None) == (number == 0):
            told = step["told"] = str(step.get("told", ""))
            if told and record.action and not _tells_of(record.action, told):
                raise Damaged(f"step {number} has been changed since it was saved")
            return record
    raise Damaged(f"step {number} cannot be read")


def _tells_of(action: Action, told: str) -> bool:
    """A check leaves out what a referee typed, but the words repeat it."""
    if action.verb in ("sign-up", "rename"):
        return names.likeness(action.option) in names.likeness(told)
    return action.verb not in ("tally", "correct-score") or bool(
        re.search(rf" (for|to) {action.amount}\b", told)
    )


def _check(game: Game, events: Iterable[Event]) -> str:
    facts = [event._replace(text="")[:10] for event in events], game.scores
    return f"{zlib.crc32(json.dumps(facts).encode()):08x}"


def _agrees(game: Game, step: dict[str, Data]) -> bool:
    """Whether a step led to the same events or to the same words, leaving out events that have been added."""
    if _check(game, game.events) == step["check"]:
        return True
    known = [e for e in game.events if e.kind in _KINDS and (e.kind != "note" or e.text in step["told"])]
    told = " ".join(filter(None, (tell(game, event) for event in known)))
    # Thin ice is now rolled for in the middle of a move, and was once it had ended.
    return bool(_check(game, known) == step["check"] or sorted(told.split()) == sorted(step["told"].split()))


def _is_altered(game: Game, action: Action | None, before: dict[str, Data], step: dict[str, Data]) -> bool:
    """Whether a step that differs contradicts the file itself, which no change of rules could bring about."""
    if step == before and step["told"]:
        return True
    for other in game.legal_actions() if step["told"] else ():
        with contextlib.suppress(Exception):
            trial = game.copy()
            if other != action and _check(trial, trial.apply(other)) == step["check"]:
                return True
    return False
