"""Which rules can apply, found by what their conditions read, so that the others cost next to nothing.

| A part of a condition reads | It is tried |
|---|---|
| Only the round, the turn, scores, counters and what the unit is | Once, until one of those changes |
| Also the target's type, places, strengths or orders | Once for each combination of those that it reads |
| Anything else | Each time |
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement, product, takewhile
from typing import Any, NamedTuple, TypeAlias

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import OFF, members
from hexwright.engine.board.ground import Ground
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import placed
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.effects.owners import GROUND, Binding, Holder
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.compiler import Clause
from hexwright.engine.language.formulas.values import NO_UNIT, Getter, Scope
from hexwright.schema.base.data import KeyPath

_KEPT = 4000
_WHO = frozenset({"side", "unit"})
_OF_THE_UNIT = (*_WHO, "place", "tile", "figures", "moved")
_FEW_VALUED = (*_WHO, "target", "tile", "figures")
_STRONGEST = 12
Sort: TypeAlias = tuple[int, str, str, tuple[str, ...]]


def sort_of(piece: Piece) -> Sort:
    """All about a unit that play does not change, as a rule does."""
    troops = piece.troops
    return piece.side, troops.type, troops.badge, troops.squad.tokens


def _places(scope: Scope) -> tuple[int, int]:
    return scope.place_of(scope.unit), scope.target.hex if scope.target_place < 0 else scope.target_place


_OF_THE_GAME: dict[str, Callable[[Game], Hashable]] = {
    "round": lambda game: game.round,
    "active": lambda game: game.active,
    "score": lambda game: tuple(game.scores),
    "markers": lambda game: tuple(sorted(marker[:2] for marker in placed(game))),
}
_OF_THE_CASE: dict[str, Getter] = {
    "target": lambda s: sort_of(s.target),
    "place": _places,
    "tile": lambda s: tuple(map(s.game.ground.tiles.get, _places(s))),
    "distance": vocabulary.distance,
    "figures": lambda s: (s.unit.figures, s.unit.full, s.target.figures, s.target.full),
    "moved": lambda s: (vocabulary.has_moved(s, s.unit), vocabulary.has_moved(s, s.target)),
    "orders": lambda s: s.orders.played,
    "attack": lambda s: s.orders.attack,
    "face": lambda s: s.values.get("face"),
}


@dataclass(eq=False)
class Rule:
    """A compiled modifier or trigger."""

    path: KeyPath
    title: str
    key: str
    """Its quantity, or the kind of event that it listens to."""
    holder: Holder
    binding: Binding
    clauses: Sequence[Clause]
    order: tuple[Any, ...] = field(default=(), kw_only=True)
    is_shorthand: bool = field(default=False, kw_only=True)

    @property
    def id(self) -> str:
        return ".".join(map(str, self.path[1:]))

    def cases(self, scope: Scope, clauses: Iterable[Clause]) -> Iterator[Scope]:
        """Each way in which it applies, given the clauses that are still to be tried."""
        for case in self.binding.cases(scope) if self.binding.cases else (scope,):
            for clause in clauses:
                if not clause.test(case):
                    break
            else:
                yield case


Pending: TypeAlias = tuple[Any, tuple[Clause, ...]]
"""A rule, with those of its clauses that are still to be tried."""


def _is_slow(tag: str) -> bool:
    return tag in _OF_THE_GAME or tag.startswith("counter.")


def _early(rule: Rule, clauses: Iterable[Clause], known: Iterable[str]) -> list[Clause]:
    """The clauses that can be tried ahead of time. One after a roll cannot, or the roll might not be made."""
    allowed = frozenset(() if rule.binding.fills else known)
    before_dice = takewhile(lambda clause: "dice" not in clause.reads, clauses)
    return [clause for clause in before_dice if all(tag in allowed or _is_slow(tag) for tag in clause.reads)]


def _sifted(rules: Iterable[Pending], scope: Scope, known: Iterable[str]) -> Iterator[Pending]:
    for rule, clauses in rules:
        early = _early(rule, clauses, known)
        if all(clause.test(scope) for clause in early):
            yield rule, tuple(clause for clause in clauses if clause not in early)


class Sieve:
    """The rules of one quantity or moment that can apply to one sort of unit."""

    def __init__(self, rules: list[Pending]) -> None:
        self.rules, self._known = tuple(rules), (*_WHO, *_OF_THE_CASE)
        reads = {
            tag for rule, rest in rules for clause in _early(rule, rest, self._known) for tag in clause.reads
        }
        self._facts = [fact for tag, fact in _OF_THE_CASE.items() if tag in reads]
        self._passing: dict[Hashable, tuple[Pending, ...]] = {}

    def passing(self, scope: Scope) -> tuple[Pending, ...]:
        if not self._facts:
            return self.rules
        key = tuple([fact(scope) for fact in self._facts])
        if (found := self._passing.get(key)) is None:
            if len(self._passing) > _KEPT:
                self._passing.clear()
            found = self._passing[key] = tuple(_sifted(self.rules, scope, self._known))
        return found


class Sieves(dict[str, Sieve]):
    """By quantity and kind of event: the rules that can apply to one sort of unit."""

    def __init__(self, rules: Iterable[Pending]) -> None:
        grouped: dict[str, list[Pending]] = {}
        for rule, rest in rules:
            grouped.setdefault(rule.key, []).append((rule, rest))
        super().__init__({key: Sieve(each) for key, each in grouped.items()})
        self._at: dict[Hashable, frozenset[str]] = {}
        clauses = (
            c for each in grouped.values() for rule, rest in each for c in _early(rule, rest, _OF_THE_UNIT)
        )
        self._by_hex = any("place" in clause.reads for clause in clauses)
        self.authored = frozenset(
            key for key, each in grouped.items() if not all(r.is_shorthand for r, _ in each)
        )

    def at(self, game: Game, piece: Piece, origin: int) -> frozenset[str]:
        """Those that can still apply to a unit as it is, if it stood on a hex."""
        moved = piece.moved or origin != piece.hex
        key = self._by_hex and origin, game.ground.tiles.get(origin), piece.figures, piece.full, moved
        if (found := self._at.get(key)) is None:
            if len(self._at) > _KEPT:
                self._at.clear()
            scope = Scope(game, piece.side, piece, origin)
            live = (name for name, sieve in self.items() if any(_sifted(sieve.rules, scope, _OF_THE_UNIT)))
            found = self._at[key] = frozenset(live)
        return found


class _Roster(NamedTuple):
    sorts: frozenset[Sort]
    strongest: int
    """The most figures that any unit has."""


class _Stage:
    """The rules that are left once the round, scores and counters have had their say."""

    __slots__ = ("by_sort", "reads_tiles", "rules", "slow")

    def __init__(self, rules: tuple[Pending, ...]) -> None:
        self.rules = rules
        reads = {tag for _, rest in rules for clause in rest for tag in clause.reads}
        self.slow, self.reads_tiles = sorted(filter(_is_slow, reads)), "tile" in reads
        self.by_sort: Memo[Hashable, dict[tuple[int, Sort], Sieves]] = Memo(lambda _: {}, _KEPT)


class _Now:
    """What is known of one game until its round, turn, ground or score changes. Its copies share it."""

    __slots__ = ("active", "by_sort", "by_unit", "ground", "roster", "round", "scores", "stage", "tiles")
    stage: _Stage
    by_sort: dict[tuple[int, Sort], Sieves]

    def __init__(self, game: Game, before: "_Now | None") -> None:
        self.round, self.active, self.ground, self.scores = (
            game.round,
            game.active,
            game.ground,
            [*game.scores],
        )
        self.roster: _Roster = before.roster if before and before.round == game.round else _roster_of(game)
        self.tiles: frozenset[object] = (
            before.tiles if before and before.ground is game.ground else _tiles(game.ground)
        )
        self.by_unit: dict[int, tuple[object, int, Sieves]] = {}


def _roster_of(game: Game) -> _Roster:
    return _Roster(
        frozenset(map(sort_of, game.pieces)), max([piece.full for piece in game.pieces], default=0)
    )


def _tiles(ground: Ground) -> frozenset[object]:
    return frozenset([tile for tile, hexes in ground.where.items() if hexes])


class InForce:
    def __init__(self, rules_for: Callable[[frozenset[Sort]], list[Rule]]) -> None:
        self._rosters: Memo[frozenset[Sort], _Stage] = Memo(
            lambda sorts: _Stage(tuple((rule, tuple(rule.clauses)) for rule in rules_for(sorts))), 200
        )
        self._stages: Memo[tuple[Pending, ...], _Stage] = Memo(_Stage, _KEPT)
        self._by_facts: dict[Hashable, _Stage] = {}
        self._possible: Memo[Hashable, list[bool]] = Memo(lambda _: [], 10 * _KEPT)

    def on(self, game: Game, piece: Piece, side: int = -1) -> Sieves:
        """The rules that can apply to a unit now, or with `NO_UNIT` to a side."""
        now = game.in_force
        if (
            now is None
            or now.active != game.active
            or now.ground is not game.ground
            or now.round != game.round
            or now.scores != game.scores
        ):
            now = self._refreshed(game)
        found = now.by_unit.get(piece.number)
        if found is None or found[0] is not piece.troops or found[1] != side or piece.number < 0:
            key = (piece.side if side < 0 else side, sort_of(piece))
            if key not in now.by_sort:
                now.by_sort[key] = self._sieves(now, Scope(game, key[0], piece))
            found = now.by_unit[piece.number] = piece.troops, side, now.by_sort[key]
        sieves: Sieves = found[2]
        return sieves

    def _refreshed(self, game: Game) -> _Now:
        before = game.in_force
        now = game.in_force = _Now(game, before)
        whole = self._rosters[now.roster.sorts]
        key = whole, *[_fact(game, tag) for tag in whole.slow]
        if (stage := self._by_facts.get(key)) is None:
            if len(self._by_facts) > _KEPT:
                self._by_facts.clear()
            stage = self._by_facts[key] = self._stages[tuple(_sifted(whole.rules, Scope(game), ()))]
        facts = [_fact(game, tag) for tag in stage.slow]
        now.stage, now.by_sort = stage, stage.by_sort[now.roster, stage.reads_tiles and now.tiles, *facts]
        if before and before.by_sort is now.by_sort:
            now.by_unit = before.by_unit
        return now

    def _sieves(self, now: _Now, scope: Scope) -> Sieves:
        return Sieves(
            (rule, rest)
            for rule, rest in _sifted(now.stage.rules, scope, _WHO)
            if _has_its_ground(rule, scope.game)
            and all(self._could_hold(now, clause, scope) for clause in _early(rule, rest, _FEW_VALUED))
        )

    def _could_hold(self, now: _Now, clause: Clause, scope: Scope) -> bool:
        """Whether a clause is true of any target in the game, kind of hex on the board, or strength."""
        game, reads = scope.game, clause.reads
        is_of_both = reads >= {"unit", "target"} and not reads.isdisjoint(("tile", "figures"))
        if is_of_both or ("figures" in reads and now.roster.strongest > _STRONGEST):
            return True
        facts = [_fact(game, tag) for tag in sorted(reads) if _is_slow(tag)]
        known = self._possible[clause, scope.side, sort_of(scope.unit), now.roster, now.tiles, *facts]
        if not known:
            known.append(any(map(clause.test, _every_case(scope, reads, now.roster.strongest))))
        return known[0]


def _has_its_ground(rule: Rule, game: Game) -> bool:
    """False for the rule of a terrain or an obstacle that is nowhere on the board."""
    return rule.holder.table not in GROUND or rule.binding.fills or bool(game.ground.having[rule.holder.id])


def _every_case(scope: Scope, reads: frozenset[str], strongest: int) -> Iterator[Scope]:
    game = scope.game
    targets = {sort_of(p): p for p in (NO_UNIT, *game.pieces)}.values() if "target" in reads else [NO_UNIT]
    places = [members(hexes)[0] for hexes in game.ground.where.values() if hexes and "tile" in reads]
    strengths = combinations_with_replacement(range(strongest + 1 if "figures" in reads else 1), 2)
    for target, place, strength in product(targets, (OFF, *places), strengths):
        pair = scope.unit.copy(), target.copy()
        for piece in pair:
            piece.hex, (piece.figures, piece.full) = OFF, strength
        yield Scope(game, scope.side, pair[0], place, pair[1], place)


def _fact(game: Game, tag: str) -> Hashable:
    return _OF_THE_GAME[tag](game) if tag in _OF_THE_GAME else tuple(game.state.get(tag, {}).items())
