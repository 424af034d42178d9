"""The changes that designers make to even a scenario out. Each is one small edit, and can be repeated."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from hexwright.engine.analysis.naming import TIME_LIMITS, unit_name
from hexwright.engine.analysis.trials import first_side
from hexwright.engine.board.grid import members
from hexwright.engine.core.game import Game
from hexwright.engine.core.setup import Setup
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import Data, freeze, merged
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.layers import variant_of
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.entries import added, removed
from hexwright.schema.model.scenario import Obstacle, Scenario, Troops, Unit
from hexwright.schema.model.variants import Parameter

KINDS = {
    "medals": "Medals to win",
    "time": "Time limit",
    "cards": "Hand size",
    "first": "Who moves first",
    "units": "Units",
    "sandbags": "Sandbags",
    "arrivals": "Arrival turns",
    "parameters": "Variants' parameters",
}
"""What can be locked: a whole kind, or one subject of it, such as `units:axis`."""

_FEWEST_MEDALS, _FEWEST_CARDS, _MOST_CARDS = 2, 2, 7
_FEWEST_ROUNDS = 2
_CARDS_CHANGED = 2
"""The most that a hand size is changed by. It models leadership, so more would rewrite the history."""
_KINDS_TRIED = 2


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


def tidy_lock(lock: str) -> str:
    return ":".join(part.strip() for part in lock.lower().split(":"))


def levers(setup: Setup, helping: int, locks: Collection[str] = ()) -> list[Lever]:
    """The changes that might help a side, leaving out locked ones."""
    locked, scenario = set(map(tidy_lock, locks)), setup.scenario
    makers = (_medals, _time, _cards, _first, _units, _sandbags, _arrivals, _parameters)
    found = (lever for maker in makers for lever in maker(setup, helping))
    return [each for each in found if not {each.kind, each.lock} & locked and each.pull(scenario) != scenario]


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
    sided = [f"{kind}:{side.id}" for kind in ("medals", "cards", "units", "sandbags") for side in setup.sides]
    known = {*KINDS, *sided, *(each for locks in lockable(setup).values() for each in locks)}
    if tidy_lock(lock) not in known:
        raise HexwrightError(f"There is nothing to lock called {quoted(lock)}. {suggestion(lock, known)}")


def _for_side(setup: Setup, kind: str, side: int, detail: str, pull: Callable[[Scenario], Scenario]) -> Lever:
    return Lever(kind, setup.sides[side].id, setup.sides[side].title, detail, pull)


def _count_changed(side: int, name: str, by: int, low: int, high: int, scenario: Scenario) -> Scenario:
    sides, value = list(scenario.sides), getattr(scenario.sides[side], name) + by
    sides[side] = changed(sides[side], **{name: value})
    return changed(scenario, sides=tuple(sides)) if (value >= low if by < 0 else value <= high) else scenario


def _medals(setup: Setup, helping: int) -> Iterator[Lever]:
    for side, by in ((1 - helping, 1), (helping, -1)):
        pull = partial(_count_changed, side, "medals", by, _FEWEST_MEDALS, 99)
        # Some victory rules work their targets out from other things.
        if assemble(pull(setup.scenario)).victory.shown_target(side) != setup.victory.shown_target(side):
            yield _for_side(setup, "medals", side, "", pull)


def _time(setup: Setup, helping: int) -> Iterator[Lever]:
    last = setup.victory.last_round()
    for key in (key for key in TIME_LIMITS if last and getattr(setup.victory.settings, key, None) == last):
        for by in (1, -1):
            yield Lever("time", "", KINDS["time"], str(by), partial(_time_changed, key, by), sure=False)


def _time_changed(key: str, by: int, scenario: Scenario) -> Scenario:
    last = (assemble(scenario).victory.last_round() or 0) + by
    longer = changed(scenario, rules=freeze(merged(scenario.rules, {"victory": {"with": {key: last}}})))
    return longer if last >= _FEWEST_ROUNDS and assemble(longer).victory.last_round() == last else scenario


def _cards(setup: Setup, helping: int) -> Iterator[Lever]:
    for side, by in ((helping, 1), (1 - helping, -1)) if setup.command.uses_cards else ():
        hand = setup.sides[side].cards
        least = max(_FEWEST_CARDS, hand - _CARDS_CHANGED)
        most = min(max(_MOST_CARDS, hand + 1), hand + _CARDS_CHANGED)
        yield _for_side(setup, "cards", side, "", partial(_count_changed, side, "cards", by, least, most))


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
                yield _for_side(setup, "units", side, name, partial(_one_more, id_, kind, kind))
            else:
                yield _for_side(setup, "units", side, name, partial(_one_less, id_, kind, 0))
                yield _for_side(setup, "units", side, f"{name} in front", partial(_one_less, id_, kind, -1))
        for usual, _ in kinds.most_common(side == helping):
            for kind in _other_arms(setup, side):
                name = unit_name(setup.scenario, setup.rules, id_, kind)
                yield _for_side(setup, "units", side, name, partial(_one_more, id_, usual, kind))
        groups = [(n, group) for n, group in enumerate(setup.scenario.reinforcements) if group.side == id_]
        for number, group in sorted(groups, key=lambda each: -len(each[1].units))[:1]:
            yield _for_side(setup, "units", side, group.id, partial(_group_resized, number, side == helping))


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


def _with_group(scenario: Scenario, number: int, **values: Data) -> Scenario:
    groups = list(scenario.reinforcements)
    groups[number] = changed(groups[number], **values)
    return changed(scenario, reinforcements=tuple(groups))


def _group_resized(number: int, larger: bool, scenario: Scenario) -> Scenario:
    units = list(scenario.reinforcements[number].units)
    usual = Counter(unit for unit in units if not unit.name and not unit.squad.aboard).most_common(1)
    if not usual or (len(units) == 1 and not larger):
        return scenario
    (units.append if larger else units.remove)(usual[0][0])
    return _with_group(scenario, number, units=tuple(units))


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


def _arrivals(setup: Setup, helping: int) -> Iterator[Lever]:
    def shifted(number: int, by: int, scenario: Scenario) -> Scenario:
        turn = scenario.reinforcements[number].turn + by
        return _with_group(scenario, number, turn=turn) if turn >= 1 else scenario

    for number, group in enumerate(setup.scenario.reinforcements):
        if group.arrives in ("turn", "roll", "paradrop"):
            by = -1 if group.side == setup.sides[helping].id else 1
            yield Lever("arrivals", group.id, group.title, "", partial(shifted, number, by))


def _parameters(setup: Setup, helping: int) -> Iterator[Lever]:
    for number, use in enumerate(setup.scenario.variants):
        if use.enabled:
            variant = variant_of(use, setup.scenario.folder)[0]
            for name, value in variant.values(use.settings).items():
                parameter = variant.parameters[name]
                title = f"{variant.title}: {(parameter.name or name.replace('_', ' ')).lower()}"
                step = max(1, abs(value) // 4) if parameter.type == "number" else 0
                for by in (step, -step) if step else ():
                    pull = partial(_parameter_changed, number, name, parameter, value, by)
                    yield Lever(
                        "parameters", f"{variant.id}.{name}".lower(), title, str(by), pull, sure=False
                    )


def _parameter_changed(
    number: int, name: str, parameter: Parameter, start: int, by: int, scenario: Scenario
) -> Scenario:
    uses = list(scenario.variants)
    value = int(uses[number].settings.get(name, start)) + by
    # Zero switches most rules off, which is no small change.
    if not parameter.lowest <= value <= parameter.highest or (value == 0 and parameter.lowest == 0):
        return scenario
    uses[number] = changed(uses[number], settings=freeze({**uses[number].settings, name: value}))
    return changed(scenario, variants=tuple(uses))
