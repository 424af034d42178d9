"""The exact chances of an attack."""

from functools import lru_cache
from math import comb

from hexwright.engine.base.words import counted
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.squad_roles import SQUAD_STATES
from hexwright.engine.rules.combat.firepower.profiles import DISRUPTED, REMOVED, Profile

VEHICLE_STATES = ("intact", "light damage", "heavy damage", "destroyed")


def _binomial(dice: int, needs: int) -> list[float]:
    chance = (7 - needs) / 6
    return [comb(dice, count) * chance**count * (1 - chance) ** (dice - count) for count in range(dice + 1)]


@lru_cache(maxsize=20_000)
def hit_chances(
    dice: int, needs: int, rerolls: int, defence: int, saves_on: int, sure: int
) -> tuple[float, ...]:
    """The chance of each number of hits, from none. `sure` failed defence dice count as successes."""
    successes = [0.0] * (dice + 1)
    for first, chance in enumerate(_binomial(dice, needs)):
        for more, then in enumerate(_binomial(min(rerolls, dice - first), needs)):
            successes[first + more] += chance * then
    hits = [0.0] * (dice + 1)
    for saved, chance in enumerate(_binomial(defence, saves_on)):
        for count, then in enumerate(successes):
            hits[max(0, count - min(defence, saved + sure))] += chance * then
    return tuple(hits)


def shaken_after(piece: Piece, hits: int, steps: tuple[int, ...]) -> int:
    """How shaken a vehicle, or a squad under suppressive fire, would be after one attack."""
    return level_after(piece.condition.profile, piece.condition.shaken, hits, steps)


def level_after(profile: Profile, shaken: int, hits: int, steps: tuple[int, ...]) -> int:
    level, abilities = min(REMOVED, shaken + sum(map(hits.__ge__, steps))), profile.abilities
    if profile.vehicle:
        return REMOVED if abilities.fragile and hits and level == DISRUPTED else level
    return min(level, DISRUPTED) if abilities.never_routed else level


def outcomes(
    target: Piece, chances: tuple[float, ...], suppressive: bool, steps: tuple[int, ...]
) -> tuple[tuple[str, float], ...]:
    """Each result in words with its chance, mildest first."""
    vehicle, found = target.condition.profile.vehicle, dict[str, float]()
    for hits, chance in enumerate(chances):
        if vehicle or suppressive:
            level = shaken_after(target, hits, steps)
            states = VEHICLE_STATES if vehicle else SQUAD_STATES
            words = "no effect" if level == target.condition.shaken else states[level]
        elif hits >= target.figures:
            words = "eliminated"
        else:
            words = f"loses {counted(hits, 'figure')}" if hits else "no effect"
        found[words] = found.get(words, 0) + chance
    return tuple(found.items())
