"""Finishing a network as a cartographer would: no stubs, no needless loops, and no line that just stops."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import pairwise

from hexwright.schema.base.hexes import Direction, Hex
from hexwright.schema.model.board import Board
from hexwright.schema.model.paths import Exits
from hexwright.schema.model.underlays import plane_point

# Lengths are in hexes.
_REACH = 3.4
"""How far a line is carried on where the data goes on without it."""
_LESSER = 0.55
"""What a step counts for where a lesser line, such as a lane, shows the way."""
_STUB = 3
_SMALL_LOOP, _WAY_ROUND = 7, 14


@dataclass(frozen=True)
class Surroundings:
    real_ends: Collection[Hex]
    """Where a line may stop, as at a tunnel or a shore."""
    goals: Collection[Hex]
    """What it may also be carried on to, such as a town for a road or a lake for a river."""
    barred: Collection[Hex]
    """It is not carried on through these, nor taken out of them: a bridge is neither made up nor lost."""
    is_cut: Callable[[Hex], bool]
    """Whether the data ends about here."""
    lesser: Callable[[], Collection[Hex]]


class Network:
    def __init__(self, exits: Exits, board: Board) -> None:
        self._board, self._own = board, set(exits)
        self._links: dict[Hex, set[Hex]] = {place: set() for place in exits}
        for place, sides in exits.items():
            for side in sides:
                self._link(place, place.step(side))

    @property
    def exits(self) -> Exits:
        return {
            place: frozenset(side for side in Direction if place.step(side) in self._links[place])
            for place in sorted(self._own)
            if self._links[place]
        }

    def _link(self, one: Hex, other: Hex) -> None:
        self._links.setdefault(one, set()).add(other)
        self._links.setdefault(other, set()).add(one)

    def _remove(self, chain: list[Hex]) -> None:
        for one, other in pairwise(chain):
            self._links[one].discard(other)
            self._links[other].discard(one)

    def _is_plain(self, place: Hex) -> bool:
        return place in self._own and len(self._links[place]) == 2

    def _chain(self, start: Hex, onward: Hex) -> list[Hex]:
        """As far as the next junction or end."""
        chain = [start, onward]
        while self._is_plain(chain[-1]) and chain[-1] != start:
            chain += self._links[chain[-1]] - {chain[-2]}
        return chain

    def _chains(self) -> Iterator[list[Hex]]:
        for start in sorted(self._links):
            if not self._is_plain(start):
                chains = (self._chain(start, near) for near in sorted(self._links[start]))
                yield from (chain for chain in chains if chain[:2] <= chain[:-3:-1])

    def _steps_from(self, start: Hex, most: int) -> dict[Hex, int]:
        steps, reached = {start: 0}, [start]
        for place in reached:
            if steps[place] < most and place in self._own:
                onward = self._links[place].difference(steps)
                steps |= dict.fromkeys(onward, steps[place] + 1)
                reached += onward
        return steps

    def finish(self, around: Surroundings) -> int:
        """Carry each loose end on, or take its stub away. Returns how many were carried past the data."""
        carried, ends = 0, sorted(self._own)
        for end in ends:
            if len(self._links[end]) != 1 or end in around.real_ends:
                continue
            branch = self._chain(end, *self._links[end])
            is_spur = branch[-1] in self._own and len(self._links[branch[-1]]) > 2
            is_needed = any(place in around.barred for place in branch[:-1])
            is_cut = around.is_cut(end)
            if end in around.goals and not is_cut and (is_needed or len(branch) > 2 or is_spur):
                continue
            is_slight = is_spur and len(branch) == 2 and not (is_needed or is_cut)
            way = [] if is_slight else self._way_on(branch, around, is_cut=is_cut)
            if way:
                for pair in pairwise(way):
                    self._link(*pair)
                self._own.update(
                    place for place in way if place in self._board and place not in around.barred
                )
                carried += len(way) > _REACH + 1 and is_cut
            elif len(branch) <= _STUB + 1 and not is_needed:
                self._remove(branch)
                ends += [branch[-1]] * (branch[-1] in self._own)
        return carried

    def _way_on(self, branch: list[Hex], around: Surroundings, *, is_cut: bool) -> list[Hex]:
        """The cheapest way from a loose end to somewhere that it can stop, keeping its heading."""
        end, lesser = branch[0], around.lesser()
        # A road that the data has cut goes on through a town.
        goals = set(around.goals).intersection(around.barred) if is_cut else around.goals
        heading = plane_point(end) - plane_point(branch[: _STUB + 1][-1]) or 1
        behind = {*branch, *self._steps_from(end, _SMALL_LOOP - 2)}.intersection(self._own) - {end}
        queue, seen = [(0.0, [end])], set(behind)
        while queue:
            cost, way = heappop(queue)
            if cost > _REACH and not is_cut:
                break
            here = way[-1]
            if here != end and (here not in self._board or here in goals or self._links.get(here)):
                return way
            if here in seen:
                continue
            seen.add(here)
            for near in here.neighbours():
                if near in seen or (near in around.barred and near not in goals):
                    continue
                ahead = ((plane_point(near) - plane_point(here)) * heading.conjugate()).real / abs(heading)
                step = 0.3 if near not in self._board else _LESSER if near in lesser else 1
                alongside = not behind.isdisjoint(near.neighbours())
                heappush(queue, (cost + step + 0.7 * (1 - ahead) + alongside, [*way, near]))
        return []

    def drop_scraps(self, kept: Collection[Hex], longest: int) -> None:
        """Take away what only clips the board's border."""
        for chain in self._chains():
            is_alone = chain[0] not in self._board and chain[-1] not in self._board
            if is_alone and len(chain) - 2 <= longest and not any(place in kept for place in chain):
                self._remove(chain)

    def thin(self, most: int, kept: Collection[Hex], main: Collection[Hex]) -> None:
        """Open small loops. While there are more hexes than `most`, take out the roads that are least missed."""
        count = len(self.exits)
        chains = [chain for chain in self._chains() if not any(place in kept for place in chain[1:-1])]
        mains = {tuple(chain) for chain in chains if sum(place in main for place in chain) > 0.7 * len(chain)}
        for chain in sorted(chains, key=lambda chain: (tuple(chain) in mains, -len(chain))):
            ends = [place for place in (chain[0], chain[-1]) if place in self._own]
            if any(len(self._links[place]) < 3 for place in ends):
                continue
            self._remove(chain)
            if len(ends) == 2:
                detour = self._steps_from(chain[0], _WAY_ROUND).get(chain[-1])
                goes = detour is not None and (count > most or detour + len(chain) - 1 <= _SMALL_LOOP)
            else:
                # It leads off the board. So must what is left, and close by unless there is too much.
                reach = 0 if tuple(chain) in mains else _WAY_ROUND if count > most else 2 * (len(chain) <= 3)
                goes = any(at not in self._board for end in ends for at in self._steps_from(end, reach))
                goes |= not ends and reach == _WAY_ROUND and count > 1.5 * most
            if goes:
                count -= len(chain) - 2
            else:
                for pair in pairwise(chain):
                    self._link(*pair)
