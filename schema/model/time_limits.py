"""A scenario's time limit, which is kept when a variant changes the victory rule."""

from collections.abc import Mapping
from typing import NamedTuple

from hexwright.schema.base.data import Data, value_at

KEYS = ("last_round", "final", "tie")
"""The settings that give a victory rule its last round, and say who then wins."""


class Setting(NamedTuple):
    key: str
    default: int
    """0 for no limit."""
    most: int


USUAL = Setting("last_round", 0, 999)
OWN = {"objectives": Setting("rounds", 8, 200), "points": Setting("turns", 20, 100)}
"""For the victory rules that always have a last round, and judge it in their own way."""


def carried(old: Data, use: Data) -> dict[str, tuple[str, Data]]:
    """What the victory rule called `use` takes over from another: by its old key, each new key and value."""
    was, now = (OWN.get(str(name), USUAL) for name in (value_at(old, ("use",)), use))
    had = _settings(old)
    last = had.get(was.key, was.default)
    if not last or (isinstance(last, int) and last > now.most):
        return {}
    verdict = {key: (key, had[key]) for key in KEYS if key in had} if was is now is USUAL else {}
    return verdict | {was.key: (now.key, last)}


def kept_in(new: Data, old: Data, use: Data) -> Data:
    """What the victory rule called `use` starts from, with the time limit of the one that it replaces."""
    moved = carried(old, use)
    if not moved:
        return new
    rest = {key: value for key, value in _settings(new).items() if key not in moved}
    return {"with": rest | dict(moved.values())}


def _settings(rule: Data) -> Mapping[str, Data]:
    given = value_at(rule, ("with",))
    return given if isinstance(given, Mapping) else {}
