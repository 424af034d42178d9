"""What the figures mean, in plain words. Each finding gives the figure that it rests on."""

from collections.abc import Iterator
from itertools import islice
from math import fsum
from typing import Literal

from hexwright.engine.analysis import causes, naming
from hexwright.engine.analysis.faults import trial_warnings
from hexwright.engine.analysis.figures import Figures, ObjectiveFigures, UnitFigures
from hexwright.engine.analysis.naming import the
from hexwright.engine.analysis.stats import percent, points, quantile, rate, span, with_span
from hexwright.engine.analysis.tally import EARLY
from hexwright.engine.analysis.trials import STRONGER_BOT
from hexwright.engine.analysis.verdicts import TOO_FEW, Finding, differ, disagree, favourite, verdict
from hexwright.engine.analysis.written import Kind, of_kinds
from hexwright.engine.base.words import counted, does, is_plural, listed
from hexwright.engine.core.game import TURN_LIMIT
from hexwright.schema.base.problems import quoted
from hexwright.schema.model.board import PARTS

_ENOUGH = 30
"""With fewer games than this, detailed findings would be noise."""
_MOST_ALIKE = 3
_MOST_NAMED = 8
_UNUSED: dict[Kind, tuple[str, str, str]] = {
    "trigger": ("never-fired", "rule", "never fired"),
    "modifier": ("never-fired", "rule", "never changed a number"),
    "row": ("never-fired", "table row", "never came up"),
    "card": ("never-played", "card", "never got played"),
    "option": ("never-taken", "option", "never got picked"),
}
_PLURAL_VERBS = (("is ", "are "), ("does ", "do "), ("never fires ", "never fire "))


def findings(figures: Figures) -> list[Finding]:
    """Faults first, and then what a designer may want to change."""
    found = [*_faults(figures), *_unused(figures), *_second_opinions(figures)]
    if figures.score.finished >= _ENOUGH:
        reasons = (causes.out_of_reach, causes.advantages, causes.endings, causes.scoring)
        details = (_first_move, _objectives, _idle_units, _key_units, _groups, _sections, _length, _tension)
        found += [finding for part in (*reasons, *details) for finding in part(figures)]
    found = [each._replace(text=each.text[:1].upper() + each.text[1:]) for each in found]
    return sorted(found, key=lambda finding: ("fault", "concern", "note").index(finding.weight))


def _faults(figures: Figures) -> Iterator[Finding]:
    score = figures.score
    if figures.failures:
        _, seed, cause = figures.failures[0]
        text = (
            f"{naming.games(score.failed)} of {score.games:,} broke down, the first with seed {seed}: {cause}"
        )
        yield Finding("failed", text, "fault")
    if score.unfinished:
        text = (
            f"{naming.games(score.unfinished)} of {score.games:,} had no winner after {TURN_LIMIT:,} turns, "
            "and so no part in the other figures. Can both sides reach what they need?"
        )
        yield Finding("unfinished", text, "fault")
    for fault in trial_warnings(figures.trial_faults):
        yield Finding(fault.code, fault.message, "fault")
    if score.draws:
        share = score.draws / score.finished
        yield Finding("draws", f"{percent(share)} of games are drawn.", "concern" if share > 0.15 else "note")


def _unused(figures: Figures) -> Iterator[Finding]:
    for kind, (code, noun, never) in _UNUSED.items():
        names = [
            each.title + f" ({each.variant})" * (each.variant.lower() not in each.title.lower())
            for each in of_kinds(figures.unused, kind)
        ]
        if len(names) > _MOST_NAMED + 1:
            names[_MOST_NAMED:] = [f"{len(names) - _MOST_NAMED} more"]
        if names:
            text = f"The {noun}{'s' * (len(names) > 1)} {listed(names)} {never} in {naming.games(figures.score.games)}."
            yield Finding(code, text, "concern")


def _second_opinions(figures: Figures) -> Iterator[Finding]:
    score, stronger, people = figures.score, figures.stronger, figures.at_the_table
    if not score.finished:
        return
    side = int(score.wins[1] > score.wins[0])
    name, expected = the(figures.names[side]), score.share(side)
    if stronger.finished:
        sums = (
            f"{does(name, 'win')} {with_span(stronger.win_rate(side))} of {naming.games(stronger.finished)} "
            f"with it on both sides"
        )
        if differ(score, stronger):
            lead = "does not hold" if disagree(score, stronger) else "holds, by a different margin,"
            yield Finding("stronger", f"The verdict {lead} with the {STRONGER_BOT} bot: {sums}.", "concern")
        elif (theirs := verdict(stronger, figures.names)) != TOO_FEW and (
            theirs == verdict(score, figures.names) or favourite(stronger) == side
        ):
            yield Finding("stronger", f"The verdict holds with the {STRONGER_BOT} bot: {sums}.")
        else:
            text = f"The {STRONGER_BOT} bot neither confirms nor overturns the verdict: {sums}."
            yield Finding("stronger", text)
    if people.finished:
        agrees = people.share(side).holds(expected.value)
        text = (
            f"At the table, {name} won {people.wins[side]} of {naming.games(people.finished)} "
            f"({span(people.win_rate(side))}), which {'fits' if agrees else 'does not fit'} "
            f"the bots' {percent(score.win_rate(side).value)}."
        )
        yield Finding("table", text, "note" if agrees else "concern")


def _first_move(figures: Figures) -> Iterator[Finding]:
    swapped, side = figures.swapped, figures.setup.first
    if swapped and swapped.pairs >= _ENOUGH:
        worth = -swapped.difference[side]
        first, second = (percent(score.win_rate(side).value) for score in swapped.scores)
        sums = f"{does(the(figures.names[side]), 'win')} {first} moving first and {second} moving second"
        interval = f"{points(worth.low)} to {points(worth.high)} points"
        if worth.holds(0):
            effect = "makes no clear difference"
        else:
            effect = f"{'is worth' if worth.value > 0 else 'costs'} {counted(round(100 * abs(worth.value)), 'point')}"
        yield Finding("first-move", f"Moving first {effect} ({interval}): {sums}.")


def _objective(figures: Figures, each: ObjectiveFigures) -> Finding | None:
    score, side = figures.score, the(figures.names[each.side])
    taken, having = rate(each.taken, score.finished), rate(each.won, each.taken)
    lacking = rate(score.wins[each.side] - each.won, score.finished - each.taken)
    verb, doing, done = ("reach", "reaching", "reached") if each.is_exit else ("take", "taking", "taken")
    takes = f"{does(side, verb)} {each.name}"
    if having.low > lacking.high and having.value - lacking.value > 0.15 and taken.low <= 0.85:
        text = (
            f"{does(side, 'win')} {percent(having.value)} of games after {doing} {each.name}, and "
            f"{percent(lacking.value)} without it. It is {done} in {percent(taken.value)}."
        )
        return Finding("objective-key", text, "note", each.hexes)
    if taken.high < 0.15:
        share = f"only {percent(taken.value)}" if each.taken else "none"
        # One that the enemy starts with counts all the more for never falling.
        defended = any(other.owned and other.hexes == each.hexes for other in figures.objectives)
        so = "" if defended else ", so it hardly counts"
        return Finding("objective-idle", f"{takes} in {share} of the games{so}.", "concern", each.hexes)
    if taken.low > 0.85 and each.round:
        text = f"{takes} in {percent(taken.value)} of games, usually by {figures.round_name} {each.round}"
        kept = 1.0
        if not each.is_exit:
            kept = each.held_at_end / score.finished
            text += f", and {'hold' if is_plural(side) else 'holds'} it at the end in {percent(kept)}"
        # One that changes hands again is fought over, and no gift.
        return Finding("objective-sure", f"{text}.", "concern" if kept > 0.7 else "note", each.hexes)
    return None


def _objectives(figures: Figures) -> Iterator[Finding]:
    found = (_objective(figures, each) for each in figures.objectives if not each.owned)
    return islice(filter(None, found), 2 * _MOST_ALIKE)


def _called(unit: UnitFigures) -> str:
    name = unit.name if unit.is_named or unit.name.lower().startswith("the ") else f"the {unit.name}"
    if unit.at is None:
        return f"{name} of {quoted(unit.origin)}"
    is_on_flank, whose = unit.section in ("left", "right"), "their" if is_plural(unit.name) else "its"
    flank = f", on {'the' if unit.is_named else whose} {unit.section} flank," if is_on_flank else ""
    return f"{name} at {unit.origin}{flank}"


def _about(code: str, unit: UnitFigures, text: str, weight: Literal["concern", "note"]) -> Finding:
    if is_plural(unit.name) and not unit.is_named:
        text = next((text.replace(one, many, 1) for one, many in _PLURAL_VERBS if text.startswith(one)), text)
    return Finding(code, f"{_called(unit)} {text}.", weight, (unit.at,) if unit.at else ())


def _idle_units(figures: Figures) -> Iterator[Finding]:
    seen = [unit for unit in figures.units if unit.games >= _ENOUGH]
    for unit in sorted((unit for unit in seen if unit.cut_down >= 0.3), key=lambda unit: -unit.cut_down)[:2]:
        when = f"by {figures.round_name} {EARLY}, before any order, in {percent(unit.cut_down)} of games"
        yield _about("cut-down", unit, f"is eliminated {when}", "concern")
    seen = [unit for unit in seen if unit.cut_down < 0.3]
    idle = sorted((unit for unit in seen if unit.never_ordered >= 0.5), key=lambda unit: -unit.never_ordered)
    for unit in idle[:_MOST_ALIKE]:
        share = f"{percent(unit.never_ordered)} of games" if unit.never_ordered < 1 else "any game"
        yield _about("never-ordered", unit, f"is never ordered in {share}", "concern")
    if rest := idle[_MOST_ALIKE:]:
        text = f"The same goes for {counted(len(rest), 'more unit')}: no order in 50% of games or more."
        yield Finding("never-ordered", text, "concern", tuple(unit.at for unit in rest if unit.at))
    silent = [
        unit for unit in seen if unit.is_armed and unit.never_fires >= 0.75 and unit.never_ordered < 0.5
    ]
    for unit in sorted(silent, key=lambda unit: -unit.never_fires)[:2]:
        yield _about("never-fires", unit, f"never fires in {percent(unit.never_fires)} of games", "note")


def _key_units(figures: Figures) -> Iterator[Finding]:
    for side in (0, 1):
        army = [unit for unit in figures.units if unit.side == side and unit.games >= _ENOUGH]
        total = fsum(unit.damage * unit.games for unit in army)
        if len(army) > 2 and total:
            best = max(army, key=lambda unit: unit.damage * unit.games)
            if (share := best.damage * best.games / total) >= 2 / len(army):
                text = f"does {percent(share)} of the damage that the side's {len(army)} units do"
                yield _about("key-unit", best, text, "note")
        if army and (frailest := min(army, key=lambda unit: unit.survives)).survives <= 0.15:
            text = f"is eliminated in {percent(1 - frailest.survives)} of games"
            yield _about("doomed", frailest, text, "note")


def _groups(figures: Figures) -> Iterator[Finding]:
    rare = [(rate(group.arrived, figures.score.finished), group) for group in figures.groups]
    for arrived, group in sorted(rare)[:_MOST_ALIKE]:
        if arrived.high < 0.75:
            text = f"In {percent(1 - arrived.value)} of games the group {quoted(group.name)} never arrives."
            yield Finding("group-late", text, "concern", group.hexes)


def _sections(figures: Figures) -> Iterator[Finding]:
    grid, fire = figures.setup.grid, [*figures.heat["fire", 0].items(), *figures.heat["fire", 1].items()]
    total = sum(count for _, count in fire)
    for name in PARTS if total else ():
        mask = grid.areas["bottom"][name]
        share = sum(count for place, count in fire if mask >> grid.number(place) & 1) / total
        if mask and share < 0.12:
            text = f"The {name} of the map sees little fighting: {percent(share)} of attacks come from there."
            yield Finding("quiet-section", text, "note", tuple(grid.places(mask)))


def _length(figures: Figures) -> Iterator[Finding]:
    low, middle, high = (quantile(figures.spread("rounds"), share) for share in (0.1, 0.5, 0.9))
    spread = f"; 80% take {low} to {high}" * (low < high)
    yield Finding("length", f"A typical game takes {counted(middle, figures.round_name)}{spread}.")


def _tension(figures: Figures) -> Iterator[Finding]:
    games, opened = figures.score.finished, figures.first_to_score.total()
    if figures.by_score and opened >= games / 2:
        changing = 1 - figures.spread("lead_changes")[0] / games
        text = (
            f"The lead changes hands in {percent(changing)} of games, and the side that scores first wins "
            f"{percent(figures.first_to_score[True] / opened)}."
        )
        yield Finding("tension", text, "concern" if changing < 0.2 else "note")
