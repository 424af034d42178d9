"""Which rules can apply, found by what their conditions read, so that the others cost next to nothing.

| A part of a condition reads | It is tried |
|---|---|
| Only the round, the turn, scores, counters and what the unit is | Once, until one of those changes |
| Also the target's type, places, strengths or orders | Once for each combination of those that it reads |
| Anything else | Each time |
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, TypeAlias

from hexwright.engine.base.cache import Memo
from hexwright.engine.board.grid import members
from hexwright.engine.board.ground import Ground
from hexwright.engine.core.game import Game
from hexwright.engine.core.markers import placed
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.effects.owners import Binding, Holder
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.compiler import Clause
from hexwright.engine.language.formulas.values import NO_UNIT, Getter, Scope
from hexwright.schema.base.data import KeyPath

_KEPT = 4000
_WHO = frozenset({"side", "unit"})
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

    @property
    def id(self) -> str:
        return ".".join(map(str, self.path[1:]))

    def cases(self, scope: Scope, clauses: Iterable[Clause]) -> Iterator[Scope]:
        """Each way in which it applies, given the clauses that are still to be tried."""
        for case in self.binding.cases(scope) if self.binding.cases else (scope,):
            if all(clause.test(case) for clause in clauses):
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


Sieves: TypeAlias = dict[str, Sieve]


class _Now:
    """What is known of one game until its round, turn, ground or score changes. Its copies share it."""

    __slots__ = ("active", "by_sort", "by_unit", "ground", "roster", "round", "scores", "tiles")

    def __init__(self, game: Game, before: "_Now | None") -> None:
        self.round, self.active, self.ground, self.scores = (
            game.round,
            game.active,
            game.ground,
            [*game.scores],
        )
        is_same = before and before.round == game.round
        self.roster: frozenset[Sort] = (
            before.roster if before and is_same else frozenset(map(sort_of, game.pieces))
        )
        self.tiles: frozenset[object] = (
            before.tiles if before and before.ground is game.ground else _tiles(game.ground)
        )
        self.by_sort: dict[tuple[int, Sort], Sieves] = {}
        self.by_unit: dict[int, tuple[object, int, Sieves]] = {}


def _tiles(ground: Ground) -> frozenset[object]:
    return frozenset([tile for tile, hexes in ground.where.items() if hexes])


class InForce:
    def __init__(self, rules_for: Callable[[frozenset[Sort]], list[Rule]]) -> None:
        self._rosters: Memo[frozenset[Sort], tuple[list[Rule], list[str]]] = Memo(
            lambda roster: _with_reads(rules_for(roster)), 200
        )
        self._situations: Memo[Hashable, dict[tuple[int, Sort], Sieves]] = Memo(lambda _: {}, _KEPT)
        self._possible: Memo[Hashable, list[bool]] = Memo(lambda _: [], 10 * _KEPT)

    def on(self, game: Game, piece: Piece, side: int = -1) -> Sieves:
        """By quantity and kind of event: the rules that can apply to a unit, or with `NO_UNIT` to a side."""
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
                now.by_sort[key] = self._sieves(game, now, Scope(game, key[0], piece))
            found = now.by_unit[piece.number] = piece.troops, side, now.by_sort[key]
        sieves: Sieves = found[2]
        return sieves

    def _refreshed(self, game: Game) -> _Now:
        now = game.in_force = _Now(game, game.in_force)
        facts = [_fact(game, tag) for tag in self._rosters[now.roster][1]]
        now.by_sort = self._situations[now.roster, now.tiles, *facts]
        return now

    def _sieves(self, game: Game, now: _Now, scope: Scope) -> Sieves:
        grouped: dict[str, list[Pending]] = {}
        for rule, rest in _sifted(
            ((rule, tuple(rule.clauses)) for rule in self._rosters[now.roster][0]), scope, _WHO
        ):
            if all(
                self._could_hold(now, clause, scope)
                for clause in _early(rule, rest, (*_WHO, "target", "tile"))
            ):
                grouped.setdefault(rule.key, []).append((rule, rest))
        return {key: Sieve(rules) for key, rules in grouped.items()}

    def _could_hold(self, now: _Now, clause: Clause, scope: Scope) -> bool:
        """Whether a clause is true for any target in the game, or on any kind of hex on the board."""
        game, reads = scope.game, clause.reads
        if reads >= {"unit", "target", "tile"}:
            return True
        facts = [_fact(game, tag) for tag in sorted(reads) if _is_slow(tag)]
        known = self._possible[clause, scope.side, sort_of(scope.unit), now.roster, now.tiles, *facts]
        if not known:
            targets = (
                {sort_of(p): p for p in (NO_UNIT, *game.pieces)}.values() if "target" in reads else [NO_UNIT]
            )
            places = (
                [members(hexes)[0] for hexes in game.ground.where.values() if hexes]
                if "tile" in reads
                else []
            )
            # A unit that is off the map is on no ground, so -1 is tried with a copy that is.
            unit = scope.unit.copy()
            unit.hex = -1
            cases = (
                Scope(game, scope.side, unit, at, target, at) for target in targets for at in (-1, *places)
            )
            known.append(any(map(clause.test, cases)))
        return known[0]


def _with_reads(rules: list[Rule]) -> tuple[list[Rule], list[str]]:
    return rules, sorted(
        {tag for rule in rules for clause in rule.clauses for tag in clause.reads if _is_slow(tag)}
    )


def _fact(game: Game, tag: str) -> Hashable:
    return _OF_THE_GAME[tag](game) if tag in _OF_THE_GAME else tuple(game.state.get(tag, {}).items())
