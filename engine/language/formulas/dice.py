"""The words for dice."""

from hexwright.engine.base.chance import D6
from hexwright.engine.core import moments
from hexwright.engine.core.actions import Event
from hexwright.engine.language.formulas.values import DICE, NUMBER, Scope, Word

MOST_DICE = 100
PROPOSAL = ".proposal"
"""The name under which a scope keeps the index of the proposal that its rule can change."""


def proposal(scope: Scope) -> Event | None:
    return moments.pending(scope.game)[scope.values[PROPOSAL]] if PROPOSAL in scope.values else None


def attack_dice(scope: Scope) -> tuple[str, ...]:
    event = proposal(scope)
    faces: tuple[str, ...] = (
        event.words if event and event.kind in ("rolling", "defending") else scope.values.get("dice", ())
    )
    return faces


def _roll(scope: Scope, count: float, faces: tuple[str, ...]) -> tuple[str, ...]:
    dice = scope.game.roll(max(0, min(MOST_DICE, int(count))) if faces else 0, faces)
    if dice:
        scope.game.emit(Event("rolled", max(0, scope.side), words=dice, text=scope.rule))
    return dice


def _stars(scope: Scope, count: float) -> int:
    faces = scope.game.setup.rules.die
    return _roll(scope, count, faces).count("star") if "star" in faces else _roll(scope, count, D6).count("6")


def _these(scope: Scope, dice: tuple[str, ...] | None) -> tuple[str, ...]:
    return attack_dice(scope) if dice is None else dice


def _numbers(dice: tuple[str, ...]) -> list[int]:
    return [int(face) for face in dice if face.isdecimal() and len(face) < 10]


FUNCTIONS = {
    "showing": Word(
        NUMBER,
        lambda s, face, dice=None: _these(s, dice).count(face),
        "How many of some dice show a face. Left out, they are the attack's.",
        ("face", DICE),
        optional=1,
    ),
    "some": Word(
        DICE,
        lambda s, most, dice: dice[: max(0, int(most))],
        "No more than so many of some dice: `some(1, grenade)`.",
        (NUMBER, DICE),
    ),
    "sum": Word(NUMBER, lambda s, dice: sum(_numbers(dice)), "The numbers on some dice, added up.", (DICE,)),
    "successes": Word(
        NUMBER,
        lambda s, dice, least: sum(number >= least for number in _numbers(dice)),
        "How many of some dice show at least a number.",
        (DICE, NUMBER),
    ),
    "roll": Word(
        NUMBER,
        lambda s, n: sum(map(int, _roll(s, n, D6))),
        "Roll so many d6 and add them up.",
        (NUMBER,),
        "dice",
    ),
    "sixes": Word(
        NUMBER,
        lambda s, n: _roll(s, n, D6).count("6"),
        "Roll so many d6 and count the sixes.",
        (NUMBER,),
        "dice",
    ),
    "stars": Word(
        NUMBER,
        _stars,
        "Roll so many battle dice and count the stars. Where those have none, roll d6 and count the sixes.",
        (NUMBER,),
        "dice",
    ),
    "roll_for": Word(
        NUMBER,
        lambda s, n, face: _roll(s, n, s.game.setup.rules.die).count(face),
        "Roll so many battle dice and count those that show a face.",
        (NUMBER, "face"),
        "dice",
    ),
}
