"""The paths across each hex, kept up to date as stretches come and go."""

from collections.abc import Iterable
from functools import lru_cache

from hexwright.editor.art.courses import PATH_LOOKS
from hexwright.editor.art.geometry import mask_of, with_neighbours
from hexwright.editor.art.terrain import PONDS
from hexwright.editor.art.type_marks import PLAINEST
from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.model.paths import exits_of
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Path

Courses = dict[str, int]
"""The exits of each look of path in one hex, in the order of `PATH_LOOKS`."""

_LARGEST_POOL = 5


@lru_cache(maxsize=256)
def _exits(route: tuple[Hex | Direction, ...]) -> dict[Hex, int]:
    return {place: mask_of(sides) for place, sides in exits_of([Path(route=route)]).items()}


def courses_of(paths: Iterable[Path], rules: Rules, within: set[Hex] | None = None) -> dict[Hex, Courses]:
    """The courses that some stretches make: everywhere, or only `within` some hexes."""
    by_look: dict[str, list[Path]] = {look: [] for look in PATH_LOOKS}
    for path in paths:
        if within is None or not within.isdisjoint(path.route):
            look = rules.paths[path.type].look if path.type in rules.paths else ""
            by_look[look if look in PATH_LOOKS else PLAINEST["paths"]].append(path)
    found: dict[Hex, Courses] = {}
    for look, stretches in by_look.items():
        for exits in (_exits(path.route) for path in stretches):
            for place in exits if within is None else within.intersection(exits):
                here = found.setdefault(place, {})
                here[look] = here.get(look, 0) | exits[place]
    return found


class Networks:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._paths: tuple[Path, ...] = ()
        self.courses: dict[Hex, Courses] = {}
        self.pools: set[Hex] = set()
        """The hexes of river paths that only curl up in a small clump, as river tiles laid for a pond do."""
        self._rivers: set[Hex] = set()

    def update(self, paths: tuple[Path, ...]) -> set[Hex]:
        """Switch to a scenario's paths, and give the hexes that they now cross differently."""
        if paths is self._paths:
            return set()
        before, after = ({(path.type, path.route) for path in each} for each in (self._paths, paths))
        self._paths = paths
        touched = {stop for _, route in before ^ after for stop in route if isinstance(stop, Hex)}
        fresh = courses_of(paths, self._rules, touched)
        changed = {place for place in touched if self.courses.get(place) != fresh.get(place)}
        self.courses |= fresh
        for place in touched - fresh.keys():
            del self.courses[place]
        wet = {place for place in changed if not PONDS.keys().isdisjoint(fresh.get(place, ()))}
        return changed | self._move_rivers(wet ^ (self._rivers & changed))

    def _move_rivers(self, turned: set[Hex]) -> set[Hex]:
        """Add or remove river hexes, and give those that joined or left a pool as a result."""
        near = with_neighbours(turned)
        before = set().union(*map(self._pool_at, near & self.pools))
        self._rivers ^= turned
        differing = before ^ set().union(*map(self._pool_at, near & self._rivers))
        self.pools ^= differing
        return differing

    def _pool_at(self, start: Hex) -> list[Hex]:
        clump = [start]
        for place in clump:
            touching = self._rivers.intersection(place.neighbours())
            clump += touching.difference(clump)
            if len(touching) < 2 or len(clump) > _LARGEST_POOL:
                return []
        return clump
