"""The rules of special troops and difficult ground, in phrases."""

from collections.abc import Iterator

from hexwright.engine.base.words import counted, listed, that_apply
from hexwright.schema.model.rules import GroundType, UnitType
from hexwright.schema.model.specials import Hazard, Knack, Slope

_EVERY_FLAG = 30


def flags(kind: GroundType) -> str:
    many = "all flags" if kind.ignore_flags >= _EVERY_FLAG else counted(kind.ignore_flags, "flag")
    return f"{listed(kind.flags_for)} may ignore {many}".strip()


def _slope(slope: Slope) -> str:
    slow = listed(that_apply((slope.slow_up, "up"), (slope.slow_down, "down")), "or")
    terms = that_apply(
        (slope.impassable, "no way in" if slope.one_way else "no way up or down"),
        (slope.only, f"{listed(slope.only)} only" + ", on the way up" * slope.one_way),
        (slow, f"2 moves {slow}"),
        (not slope.take_ground, "no taking ground up it"),
    )
    return f"from {listed(slope.foot, 'or') or 'low ground'}: {listed(terms) or 'no hindrance'}"


def _hazard(hazard: Hazard) -> str:
    least, most = min(hazard.dice, default=0), max(hazard.dice, default=0)
    dice = counted(most, "die") if least == most else f"{least} to {most} dice"
    return (
        f"rolls {dice} at a unit that enters"
        + " or retreats into it" * hazard.in_retreat
        + f" (each {listed(hazard.hits, 'or')} hits)" * bool(hazard.hits)
        + f" ({counted(hazard.decoy_medals, 'medal')} for the first decoy)" * bool(hazard.decoy_medals)
    )


def ground_phrases(kind: GroundType) -> Iterator[str]:
    yield from that_apply(
        (kind.battle_within is not None, f"no battle after a move of more than {kind.battle_within} into it"),
        (kind.no_battle_for, f"{listed(kind.no_battle_for)} cannot battle from it"),
        (kind.bogs, f"{listed(kind.bogs)} cannot battle on entering or leaving"),
        (kind.advance_unmoved, f"{listed(kind.advance_unmoved)} takes ground into it only if unmoved"),
        *((far, f"{name} fires to range {far} from it") for name, far in kind.ranges.items()),
        (kind.blocks_sight_from, f"{counted(kind.blocks_sight_from, 'hex')} of it block sight"),
        (kind.screens, f"{listed(kind.screens)} cannot fire across it"),
        (kind.home_of, f"each {listed(kind.home_of, 'or')} keeps to it and is not hindered"),
        (kind.keeps_away, f"no {listed(kind.keeps_away, 'or')} may come next to it"),
        (kind.open_at_ends, "entered and left only at its ends"),
        (kind.level_crossing, "does not stop a move along a road"),
        (kind.if_bare, f"is {kind.if_bare.replace('-', ' ')} where there is no road, railway or bridge"),
        (kind.tags, f"counts as {listed(kind.tags)}"),
        (kind.carried, "goes with its unit"),
        (kind.towed, "follows its unit one hex behind"),
        (kind.closed_to, f"closed to {kind.closed_to.capitalize()}"),
        (kind.holds_cards, f"its capture costs its owner {counted(kind.holds_cards, 'card')} until retaken"),
    )
    if kind.slope:
        yield _slope(kind.slope)
    if kind.hazard:
        yield _hazard(kind.hazard)


def _knack(knack: Knack) -> str:
    effects = that_apply(
        (knack.forbidden, "no attack"),
        (knack.dice, f"{'−' if knack.dice < 0 else '+'}{counted(abs(knack.dice), 'die')}"),
        (knack.indirect, "needs no sight"),
        (knack.cover is not None, f"cover is at most {knack.cover}" if knack.cover else "ignores cover"),
        (knack.wild, f"a {listed(knack.wild, 'or')} hits"),
        (knack.range, f"fires to range {knack.range}"),
    )
    conditions = that_apply(
        (knack.against, f"against {listed(knack.against, 'or')}"),
        (knack.ranged_in, "on a unit that it has hit, until either moves"),
        (knack.close, "at range 1"),
        (knack.full_strength, "at full strength"),
        (knack.unmoved, "if unmoved"),
    )
    return " ".join([listed(effects), *conditions]) if effects else ""


def unit_phrases(kind: UnitType) -> list[str]:
    ignored = counted(kind.must_ignore_flags, "flag")
    return that_apply(
        (kind.charge, f"may move {kind.charge} and close assault"),
        (kind.must_ignore_flags, f"must ignore {ignored} (one more in shelter)"),
        *((phrase, phrase) for phrase in map(_knack, kind.knacks.values())),
        (
            kind.clears,
            f"clears a {listed([name.replace('-', ' ') for name in kind.clears], 'or')} instead of battling",
        ),
        (kind.clears_in_battle, f"clears {listed(kind.clears_in_battle)} as it battles"),
        (kind.confirmed_by, f"each hit on it is rolled again and needs a {listed(kind.confirmed_by, 'or')}"),
    )
