"""A choice in a squad battle, as numbers: the battle, the unit that acts, its goal, where it ends up and what it does.

Each is about 1 at its greatest. `weights.json` has a row for each, by name.
"""

from typing import NamedTuple


class Battle(NamedTuple):
    soon: float
    is_last_round: bool
    is_last_but_one: bool
    has_clock: bool
    kills_score: bool
    goals_lead: float
    """If the round ended now."""
    score_lead: float
    strength_lead: float
    fresh: float
    enemy_fresh: float
    enemy_is_done: bool
    is_last_action: bool
    coming: float
    enemy_coming: float
    rounds_left: float
    has_initiative: bool
    watchers: float
    enemy_watchers: float


class Unit(NamedTuple):
    worth: float = 0
    is_vehicle: bool = False
    is_gun: bool = False
    assault: float = 0
    range: float = 0
    shaken: float = 0
    is_hidden: bool = False
    has_moved: bool = False
    may_fire: bool = False
    shot: float = 0
    goal_is_ours: bool = False
    friends_on_goal: float = 0
    enemies_on_goal: float = 0
    goal_can_be_stormed: bool = False
    friends_near_goal: float = 0
    enemies_near_goal: float = 0
    fresh_friends_near_goal: float = 0
    fresh_enemies_near_goal: float = 0
    health: float = 0
    errand: float = 0
    is_mortar: bool = False
    is_tireless: bool = False
    anti_tank: float = 0
    leads: bool = False
    is_dug_in: bool = False


class Goal(NamedTuple):
    """The unit's own. Troops are counted by their dice in an assault."""

    goal_cover: float = 0
    garrison: float = 0
    stormers: float = 0
    """Those who could get to it and assault in one action."""
    fresh_stormers: float = 0
    stormers_beside: float = 0
    enemy_garrison: float = 0
    enemy_stormers: float = 0
    fresh_enemy_stormers: float = 0
    enemy_stormers_beside: float = 0
    fire_on_goal: float = 0


class Place(NamedTuple):
    rounds_to_goal: float = 0
    progress: float = 0
    spare_rounds: float = 0
    is_too_late: bool = False
    is_goal: bool = False
    is_alone_on_goal: bool = False
    is_beside_goal: bool = False
    is_a_move_from_goal: bool = False
    is_an_assault_from_goal: bool = False
    cover: float = 0
    friends: float = 0
    nearness: float = 0
    is_seen: bool = False
    danger_now: float = 0
    danger_later: float = 0
    worst_danger: float = 0
    storm_now: float = 0
    storm_later: float = 0
    shot_later: float = 0
    shot_at_goal: float = 0
    covers_goal: bool = False
    hexes_to_goal: float = 0
    friends_beside: float = 0
    enemies_beside: float = 0
    lurkers: float = 0
    """Fresh enemies who cannot see it, but could move and fire."""
    shot_at_fresh: float = 0
    covers_approach: float = 0
    """The share of the hexes around the goal that it could fire at."""


class Deed(NamedTuple):
    shortfall: float = 0
    """How much worse it looks to `greedy` than its best."""
    merit: float = 0
    activates: bool = False
    moves: bool = False
    fires: bool = False
    assaults: bool = False
    watches: bool = False
    supports: bool = False
    replies: bool = False
    regroups: bool = False
    op_fire_on_the_way: float = 0
    shot_on_arrival: float = 0
    may_assault_on_arrival: bool = False
    harm: float = 0
    loss: float = 0
    takes_hex: float = 0
    takes_goal: float = 0
    kill_chance: float = 0
    hit_chance: float = 0
    suppresses: bool = False
    then_moves: bool = False
    at_vehicle: bool = False
    at_fresh: bool = False
    at_watcher: bool = False
    at_shaken: bool = False
    at_goal: bool = False
    at_a_move_from_goal: bool = False
    at_assault_troops: bool = False
    menace: float = 0
    at_worth: float = 0
    at_health: float = 0
    at_beside_goal: bool = False
    backing: float = 0
    """What other fresh units could do to the same target."""


NAMES = (*Battle._fields, *Unit._fields, *Goal._fields, *Place._fields, *Deed._fields)
Description = tuple[Battle, Unit, Goal, Place, Deed]
