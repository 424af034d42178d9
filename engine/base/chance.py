"""Random streams that are the same on every machine and cost nothing to copy."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from math import comb, fsum
from typing import TypeVar

from hexwright.engine.base.cache import Memo

T = TypeVar("T")

D6 = ("1", "2", "3", "4", "5", "6")
_MULTIPLIER, _INCREMENT, _MASK = 6364136223846793005, 1442695040888963407, 2**64 - 1


@lru_cache(maxsize=4096)
def chance_of_at_least(hits: int, dice: int, chance: float) -> float:
    return fsum(comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(hits, dice + 1))


def face_chances(die: Sequence[str]) -> Memo[tuple[str, ...], float]:
    """That a die shows one of some faces."""
    return Memo(lambda faces: sum(face in faces for face in die) / max(1, len(die)))


def without(cards: tuple[T, ...], card: T) -> tuple[T, ...]:
    """A pile with one card taken out."""
    index = cards.index(card)
    return cards[:index] + cards[index + 1 :]


class Stream:
    """Knuth's 64-bit linear congruential generator, read from its high bits.

    `random.Random` promises neither its shuffles across Python versions nor a cheap copy.
    """

    __slots__ = ("state",)

    def __init__(self, state: int) -> None:
        self.state = state

    @classmethod
    def named(cls, seed: int, name: str) -> "Stream":
        """One of a seed's separate streams, so that a bot's thinking never shifts the dice."""
        digest = hashlib.blake2b(f"{seed}/{name}".encode(), digest_size=8).digest()
        return cls(int.from_bytes(digest, "big"))

    def below(self, count: int) -> int:
        state = self.state = (self.state * _MULTIPLIER + _INCREMENT) & _MASK
        return (state >> 32) * count >> 32

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def choices(self, options: Sequence[T], count: int) -> tuple[T, ...]:
        """As so many calls of `choice`, and quicker."""
        chosen, state, size = [], self.state, len(options)
        for _ in range(count):
            state = (state * _MULTIPLIER + _INCREMENT) & _MASK
            chosen.append(options[(state >> 32) * size >> 32])
        self.state = state
        return tuple(chosen)

    def shuffled(self, items: Sequence[T]) -> tuple[T, ...]:
        result = list(items)
        for index in range(len(result) - 1, 0, -1):
            other = self.below(index + 1)
            result[index], result[other] = result[other], result[index]
        return tuple(result)
