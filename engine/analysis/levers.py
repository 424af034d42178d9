"""The changes that designers make to even a scenario out. Each is one small edit, and can be repeated."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import islice

from hexwright.engine.analysis.moves import objective_moved, unit_moved
from hexwright.engine.analysis.naming import unit_name
from hexwright.engine.analysis.numbers import Number, numbers, with_group
from hexwright.engine.analysis.trials import first_side
from hexwright.engine.board.grid import members
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.entries import added, removed
from hexwright.schema.model.scenario import Obstacle, Scenario, Troops, Unit

KINDS = {
    "medals": "Medals to win",
    "time": "Time limit",
    "cards": "Hand size",
    "first": "Who moves first",
    "forces": "Number of units",
    "sandbags": "Sandbags",
    "arrivals": "Arrival turns",
    "parameters": "Variants' parameters",
    "positions": "Where units start",
    "objectives": "Where objectives lie",
}
"""What can be locked: a whole kind, or one subject of it, such as `forces:axis`."""

_OF_UNITS = ("forces", "positions")
_FEWEST_MEDALS, _FEWEST_CARDS, _MOST_CARDS = 2, 2, 7
_FEWEST_ROUNDS = 2
_CARDS_CHANGED = 2
"""The most that a hand size is changed by. It models leadership, so more would rewrite the history."""
_KINDS_TRIED = _OBJECTIVES_TRIED = 2


@dataclass(frozen=True)
class Lever:
    kind: str
    subject: str
    subject_title: str
    detail: str
    """Distinguishes it from the other levers of its subject."""
    pull: Callable[[Scenario], Scenario] = field(compare=False, repr=False)
    """Returns the same scenario if no further change is possible."""
    sure: bool = True
    """False where only play can tell which side it helps."""

    @property
    def lock(self) -> str:
        return f"{self.kind}:{self.subject}" if self.subject else self.kind


def tidy_locks(locks: Iterable[str]) -> set[str]:
    """`units` stands for both their number and their positions."""
    parts = [[part.strip() for part in lock.lower().split(":")] for lock in locks]
    return {
        ":".join([kind, *rest])
        for name, *rest in parts
        for kind in (_OF_UNITS if name == "units" else [name])
    }


def levers(setup: Setup, helping: int, locks: Collection[str] = ()) -> list[Lever]:
    """The changes that might help a side, leaving out locked ones."""
    locked, scenario = tidy_locks(locks), setup.scenario
    makers = (_numbers, _first, _units, _sandbags, _positions, _objectives)
    found = [lever for maker in makers for lever in maker(setup, helping)]
    found.sort(key=lambda lever: list(KINDS).index(lever.kind))
    return [each for each in found if not {each.kind, each.lock} & locked and each.pull(scenario) != scenario]


def levers_both_ways(setup: Setup, helping: int, locks: Collection[str] = ()) -> list[Lever]:
    """For changing a game's length too: those that help either side, and both targets raised or lowered at once."""
    ours, theirs = levers(setup, helping, locks), levers(setup, 1 - helping, locks)
    targets = [lever for lever in ours + theirs if lever.kind == "medals"]
    pairs = [[lever for lever in targets if lever.detail == by] for by in ("1", "-1")]
    both = [
        Lever("medals", "", "", pair[0].detail, partial(pulled, pair), sure=False)
        for pair in pairs
        if pair[1:]
    ]
    return [*both, *ours, *(replace(lever, detail=f"{lever.detail} back", sure=False) for lever in theirs)]


def pulled(plan: Iterable[Lever], scenario: Scenario) -> Scenario:
    for lever in plan:
        scenario = lever.pull(scenario)
    return scenario


def lockable(setup: Setup) -> dict[str, dict[str, str]]:
    """Each kind that this scenario has, with the title of each of its locks."""
    found: dict[str, dict[str, str]] = {kind: {} for kind in KINDS}
    for lever in (*levers(setup, 0), *levers(setup, 1)):
        found[lever.kind][lever.lock] = lever.subject_title
    order = [side.title for side in setup.sides]
    return {
        kind: dict(sorted(locks.items(), key=lambda lock: lock[1] != order[0]))
        for kind, locks in found.items()
        if locks
    }


def check_lock(setup: Setup, lock: str) -> None:
    """Raises `HexwrightError` for a lock that matches nothing, such as a misspelt one."""
    sided = [
        f"{kind}:{side.id}"
        for kind in ("medals", "cards", "units", "sandbags", *_OF_UNITS)
        for side in setup.sides
    ]
    known = {*KINDS, "units", *sided, *(each for locks in lockable(setup).values() for each in locks)}
    if not tidy_locks([lock]) <= known:
        raise HexwrightError(f"There is nothing to lock called {quoted(lock)}. {suggestion(lock, known)}")


def _for_side(setup: Setup, kind: str, side: int, detail: str, pull: Callable[[Scenario], Scenario]) -> Lever:
    return Lever(kind, setup.sides[side].id, setup.sides[side].title, detail, pull)


def _nudged(number: Number, by: int, least: int, most: int, scenario: Scenario) -> Scenario:
    value = number.get(scenario) + by
    return number.put(scenario, value) if (value >= least if by < 0 else value <= most) else scenario


def _numbers(setup: Setup, helping: int) -> Iterator[Lever]:
    found = numbers(setup)
    # The usual remedies come first: a higher target for the stronger side, a card more for the weaker.
    for each in sorted(found, key=lambda each: (each.side == helping) != (each.kind == "cards")):
        least, most, way = each.lowest, each.highest, -1 if each.side == helping else 1
        if each.kind == "medals":
            least = _FEWEST_MEDALS
        elif each.kind == "time":
            least = _FEWEST_ROUNDS
        elif each.kind == "cards":
            least, way = max(_FEWEST_CARDS, each.value - _CARDS_CHANGED), -way
            most = min(max(_MOST_CARDS, each.value + 1), each.value + _CARDS_CHANGED)
        elif least == 0:
            least = 1  # Zero switches most rules off, which is no small change.
        for by in (way,) if each.side >= 0 else (each.step, -each.step):
            pull = partial(_nudged, each, by, least, most)
            yield Lever(each.kind, each.subject.lower(), each.subject_title, str(by), pull, each.side >= 0)


def _first(setup: Setup, helping: int) -> Iterator[Lever]:
    second = setup.sides[1 - first_side(setup.scenario)].id
    yield Lever("first", "", KINDS["first"], "", lambda scenario: changed(scenario, first=second), sure=False)


def _danger(scenario: Scenario, unit: Unit) -> int:
    """How far a unit is from the nearest enemy or, with none on the map, from the enemy's edge."""
    side = scenario.side(unit.side)
    across = unit.at.row if side and side.seat == "bottom" else scenario.board.rows - unit.at.row
    return min((unit.at.distance(it.at) for it in scenario.units if it.side != unit.side), default=across)


def _rank_and_file(scenario: Scenario, side: str, kind: Troops) -> list[int]:
    """A side's unnamed units of a kind, the farthest from the enemy first."""
    units, wanted = scenario.units, (side, kind.type, kind.badge, "")
    alike = [n for n, it in enumerate(units) if (it.side, it.type, it.badge, it.name) == wanted]
    return sorted(alike, key=lambda number: -_danger(scenario, units[number]))


def _units(setup: Setup, helping: int) -> Iterator[Lever]:
    for side in (1 - helping, helping):
        id_ = setup.sides[side].id
        kinds = Counter(
            Troops(type=u.type, badge=u.badge) for u in setup.scenario.units if u.side == id_ and not u.name
        )
        for kind, _ in kinds.most_common(_KINDS_TRIED):
            name = unit_name(setup.scenario, setup.rules, id_, kind)
            if side == helping:
                yield _for_side(setup, "forces", side, name, partial(_one_more, id_, kind, kind))
            else:
                yield _for_side(setup, "forces", side, name, partial(_one_less, id_, kind, 0))
                yield _for_side(setup, "forces", side, f"{name} in front", partial(_one_less, id_, kind, -1))
        for usual, _ in kinds.most_common(side == helping):
            for kind in _other_arms(setup, side):
                name = unit_name(setup.scenario, setup.rules, id_, kind)
                yield _for_side(setup, "forces", side, name, partial(_one_more, id_, usual, kind))
        groups = [(n, group) for n, group in enumerate(setup.scenario.reinforcements) if group.side == id_]
        for number, group in sorted(groups, key=lambda each: -len(each[1].units))[:1]:
            yield _for_side(setup, "forces", side, group.id, partial(_group_resized, number, side == helping))


def _other_arms(setup: Setup, side: int) -> list[Troops]:
    """For a side of only one class, the rules' first type of some others. A named model may be the enemy's."""
    has = {piece.kind.unit_class for piece in setup.pieces if piece.side == side}
    first: dict[str, Troops] = {}
    for id_, kind in setup.rules.units.items() if len(has) == 1 else ():
        if kind.unit_class not in has and kind.stats is None:
            first.setdefault(kind.unit_class, Troops(type=id_))
    return list(first.values())[:_KINDS_TRIED]


def _one_less(side: str, kind: Troops, which: int, scenario: Scenario) -> Scenario:
    alike = _rank_and_file(scenario, side, kind)
    if len(alike) <= (which != 0) or sum(unit.side == side for unit in scenario.units) < 2:
        return scenario
    at, obstacles = scenario.units[alike[which]].at, rules_for(scenario).obstacles
    leaving = {id_ for id_, obstacle in obstacles.items() if obstacle.leaves_with_unit}
    dug = [n for n, it in enumerate(scenario.obstacles) if it.at == at and it.type in leaving]
    return removed(removed(scenario, "units", [alike[which]]), "obstacles", dug)


def _one_more(side: str, fellow: Troops, kind: Troops, scenario: Scenario) -> Scenario:
    """The new unit stands beside a friendly one in the middle of the line, and no nearer to the enemy."""
    alike = _rank_and_file(scenario, side, fellow)
    if not alike:
        return scenario
    model, setup = scenario.units[alike[len(alike) // 2]], assemble(scenario)
    game, grid = Game(setup, started=False), setup.grid
    piece = setup.pieces[alike[len(alike) // 2]]
    if kind != fellow:
        model = Unit(at=model.at, side=side, type=kind.type)
        piece = setup.piece_of(piece.number, model, piece.side, piece.hex)
    prizes = grid.mask(place for medal in scenario.medals for place in medal.at)
    room = game.combat.room_for(game, piece) & grid.within[3][piece.hex]
    room &= ~(game.occupied[0] | game.occupied[1] | prizes)
    spots = [replace(model, at=grid.hexes[number], m44=freeze({})) for number in members(room)]
    safe = [unit for unit in spots if _danger(scenario, unit) >= _danger(scenario, model)]
    best = min(safe, key=lambda unit: (unit.at.distance(model.at), _danger(scenario, unit)), default=None)
    return added(scenario, "units", best) if best else scenario


def _group_resized(number: int, larger: bool, scenario: Scenario) -> Scenario:
    units = list(scenario.reinforcements[number].units)
    usual = Counter(unit for unit in units if not unit.name and not unit.squad.aboard).most_common(1)
    if not usual or (len(units) == 1 and not larger):
        return scenario
    (units.append if larger else units.remove)(usual[0][0])
    return with_group(scenario, number, units=tuple(units))


def _sandbags(setup: Setup, helping: int) -> Iterator[Lever]:
    """The obstacle that units get by digging in, such as sandbags."""
    dug = [id_ for id_, kind in setup.rules.obstacles.items() if kind.leaves_with_unit]
    for obstacle in dug[:1]:
        for side, pull in ((helping, _dig_in), (1 - helping, _fill_in)):
            yield _for_side(setup, "sandbags", side, "", partial(pull, setup.sides[side].id, obstacle))


def _dig_in(side: str, obstacle: str, scenario: Scenario) -> Scenario:
    """For the foremost infantry that stands where it could dig, with nothing else in its hex."""
    rules, taken = rules_for(scenario), {each.at for each in scenario.obstacles}

    def can_dig(unit: Unit) -> bool:
        ground = rules.terrain.get(scenario.terrain_at(unit.at))
        on_foot = rules.units[unit.type].unit_class == "infantry"
        return on_foot and unit.at not in taken and not (ground and (ground.no_digging or ground.no_battle))

    diggers = [unit for unit in scenario.units if unit.side == side and can_dig(unit)]
    first = min(diggers, key=partial(_danger, scenario), default=None)
    return added(scenario, "obstacles", Obstacle(at=first.at, type=obstacle)) if first else scenario


def _fill_in(side: str, obstacle: str, scenario: Scenario) -> Scenario:
    danger = {unit.at: _danger(scenario, unit) for unit in scenario.units if unit.side == side}
    obstacles = enumerate(scenario.obstacles)
    dug = [(danger[it.at], n) for n, it in obstacles if it.type == obstacle and it.at in danger]
    return removed(scenario, "obstacles", [min(dug)[1]]) if dug else scenario


def _positions(setup: Setup, helping: int) -> Iterator[Lever]:
    for side, foremost in ((helping, True), (helping, False), (1 - helping, True)):
        pull = partial(unit_moved, side, foremost, side == helping)
        yield replace(_for_side(setup, "positions", side, str(foremost), pull), sure=False)


def _objectives(setup: Setup, helping: int) -> Iterator[Lever]:
    """An exit stays on its edge."""
    found = []
    for number, medal in enumerate(setup.scenario.medals):
        side = setup.side_numbers.get(medal.side, helping)
        if medal.kind != "exit" and medal.at:
            pull = partial(objective_moved, number, medal.at[0], side, side == helping)
            found.append(Lever("objectives", "", KINDS["objectives"], str(number), pull, sure=False))
    return islice((each for each in found if each.pull(setup.scenario) != setup.scenario), _OBJECTIVES_TRIED)
