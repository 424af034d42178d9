"""What a unit can do, worked out from its type, figures and badges."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from hexwright.engine.base.cache import Memo
from hexwright.engine.base.words import listed
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.passability import MoveProfile
from hexwright.schema.base.records import fields_of
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scenario import Side
from hexwright.schema.model.squads import Abilities, Figure, UnitStats, Weapon

PINNED, DISRUPTED, REMOVED = 1, 2, 3
"""How shaken a unit is. For a vehicle the first two are light and heavy damage."""
NO_UNIT = -1


class Volley(NamedTuple):
    """Some of a unit's weapons, firing together."""

    range: int
    firepower: int
    suppressive: int
    words: str = ""
    """Who fires, if not all do."""
    heavy: bool = False
    sustained: bool = False
    area: bool = False
    min_range: int = 0


class Make(NamedTuple):
    """All that a profile depends on."""

    type: str
    unit_class: str
    stats: UnitStats
    badges: tuple[str, ...]
    figures: tuple[str, ...]
    side: int


class Profile:
    """Units of the same make share one."""

    armed_as: "Profile"
    """The first that has the same weapons and abilities."""

    def __init__(self, make: Make, rules: Rules, side: Side, high_ground: int) -> None:
        self.make, self.figures = make, make.figures
        stats = make.stats
        self.vehicle, self.armor, self.carries = stats.vehicle, stats.armor, stats.carries
        self.kinds = [rules.figures.get(name) or Figure(name=name) for name in make.figures]
        self.named = dict(zip(self.figures, self.kinds, strict=True))
        """Each kind of figure that it has, once."""
        self.slots = sum(kind.slots for kind in self.kinds)
        self.heavy_weapon = any(kind.heavy_weapon for kind in self.kinds)
        self._operations = [
            use.card
            for use in side.hq.operations
            if use.card in rules.operations and use.bearer in ("", *make.badges)
        ]
        sources = [
            Abilities(traits=(*stats.traits, *(name for kind in self.kinds for name in kind.traits))),
            *(rules.badges[name].abilities for name in make.badges if name in rules.badges),
            *(rules.operations[name].abilities for name in self._operations),
        ]
        self.abilities = together(sources, rules)
        self.with_card: Memo[str, Abilities] = Memo(
            lambda card: together([*sources, rules.strategy[card].abilities], rules)
        )
        able = self.abilities
        self.move_profile = MoveProfile(
            make.unit_class, self.vehicle, able.heavy, able.equipment, able.road_hexes or 1, able.ignores
        )
        self.voice = able.voice if able.leads else -1
        """How far off its officer leads other squads, if it has one."""
        self.tags = frozenset((make.type, make.unit_class, *make.badges, *self.abilities.traits))
        self.volleys = (self._volleys("v_infantry"), self._volleys("v_vehicles"))
        """Against a squad, and against a vehicle."""
        self.mortar = next((volley for volley in self.volleys[0] if volley.area), None)
        self.assault = stats.v_infantry.firepower + sum(kind.v_infantry.firepower for kind in self.kinds)
        """Its whole firepower against squads."""
        self.range = max((volley.range for each in self.volleys for volley in each), default=0)
        self.longest = max(self.range + able.building_range, able.vehicle_range)
        """Its normal range at best, high ground aside."""
        self.farthest = 2 * (self.longest + high_ground)
        """Its long range at best."""
        self.is_concussive = bool(able.building_range or able.building_firepower)
        self.watches = any(not volley.area for each in self.volleys for volley in each)

    def owners(self, card: str) -> list[tuple[str, str]]:
        """The table and id of all that gives it abilities while it acts on a card, or on none."""
        owners = {
            "figures": self.figures,
            "traits": (self.with_card[card] if card else self.abilities).traits,
            "badges": self.make.badges,
            "operations": self._operations,
            "strategy": [card],
        }
        return [(table, name) for table, names in owners.items() for name in names]

    def _volleys(self, against: str) -> tuple[Volley, ...]:
        if self.vehicle:
            weapon: Weapon = getattr(self.make.stats, against)
            return (Volley(weapon.range, weapon.firepower, weapon.firepower),) if weapon.firepower else ()
        armed = [kind for kind in self.kinds if getattr(kind, against).firepower]
        direct = [kind for kind in armed if not kind.area]
        ranges = sorted({getattr(kind, against).range for kind in direct})
        teams = [
            *([kind for kind in direct if getattr(kind, against).range >= least] for least in ranges),
            [kind for kind in direct if kind.sustained],
            [kind for kind in direct if not kind.heavy_weapon],
            [kind for kind in armed if kind.area],
        ]
        return tuple(dict.fromkeys(_volley(team, against, team == direct) for team in teams if team))


def _volley(team: list[Figure], against: str, whole: bool) -> Volley:
    weapons: list[Weapon] = [getattr(kind, against) for kind in team]
    pairs = zip(team, weapons, strict=True)
    return Volley(
        min(weapon.range for weapon in weapons),
        sum(weapon.firepower for weapon in weapons),
        sum(w.firepower if k.suppressive is None else k.suppressive for k, w in pairs),
        "" if whole else f"{listed(dict.fromkeys(kind.name.lower() for kind in team))} only",
        any(kind.heavy_weapon for kind in team),
        all(kind.sustained for kind in team),
        team[0].area,
        max(kind.min_range for kind in team),
    )


def _with_traits(sources: Iterable[Abilities], rules: Rules) -> Iterator[Abilities]:
    queue, met = list(sources), set()
    for source in queue:
        yield source
        for name in source.traits:
            if name in rules.traits and name not in met:
                met.add(name)
                queue.append(rules.traits[name])


def together(sources: Iterable[Abilities], rules: Rules) -> Abilities:
    """Several sets of abilities as one, with those of their traits."""
    each = list(_with_traits(sources, rules))
    total: dict[str, Any] = {}
    for field in fields_of(Abilities).values():
        values = [value for source in each if (value := getattr(source, field.name))]
        if not values:
            continue
        if isinstance(field.default, tuple):
            total[field.name] = tuple(dict.fromkeys(name for names in values for name in names))
        elif isinstance(field.default, bool) or field.name in ("vehicle_range", "road_hexes", "takes_over"):
            total[field.name] = max(values)
        else:
            total[field.name] = min(values) if field.name == "heals_on" else sum(values)
    return Abilities(**total)


class Condition(NamedTuple):
    """A unit's `Piece.condition`."""

    profile: Profile
    shaken: int = 0
    carrier: int = NO_UNIT
    fortification: str = ""


class Profiles(Memo[Make, Profile]):
    def __init__(self, rules: Rules, sides: tuple[Side, ...], high_ground: int) -> None:
        """`high_ground` is what that adds to a range."""
        armed: dict[object, Profile] = {}

        def profile_of(make: Make) -> Profile:
            profile = Profile(make, rules, sides[make.side], high_ground)
            profile.armed_as = armed.setdefault(
                (profile.vehicle, profile.volleys, profile.abilities), profile
            )
            return profile

        super().__init__(profile_of)
        self.with_figures: Memo[tuple[Profile, tuple[str, ...]], Profile] = Memo(
            lambda key: self[key[0].make._replace(figures=key[1])]
        )
        self.gives = Memo[str, Abilities](
            lambda name: together([rules.badges[name].abilities], rules)
        ).__getitem__
        """What a badge gives, with its traits."""

    def of(self, piece: Piece, figures: tuple[str, ...]) -> Profile:
        troops = piece.troops
        badges = tuple(filter(None, (troops.badge, *troops.squad.tokens)))
        stats = piece.kind.stats or UnitStats()
        return self[Make(troops.type, piece.kind.unit_class, stats, badges, figures, piece.side)]

    def refit(self, piece: Piece, figures: tuple[str, ...] | None = None) -> None:
        """Give a unit new figures, or else bring it up to date with its type and badges."""
        old, *state = piece.condition
        profile = self.of(piece, old.figures) if figures is None else self.with_figures[old, figures]
        piece.condition = Condition(profile, *state)
        if not profile.vehicle:
            piece.figures = profile.slots
            piece.full = max(piece.full, piece.figures)

    def wear(self, piece: Piece, tokens: tuple[str, ...]) -> None:
        piece.troops = replace(piece.troops, squad=replace(piece.troops.squad, tokens=tokens))
        self.refit(piece)


def abilities_of(piece: Piece, card: str = "") -> Abilities:
    profile: Profile = piece.condition.profile
    return profile.with_card[card] if card else profile.abilities


def halved(dice: int) -> int:
    """Halves round up."""
    return (dice + 1) // 2
