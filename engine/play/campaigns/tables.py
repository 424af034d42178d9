"""How a campaign stands, as rows of text for the window and the terminal. The first row has the headings."""

from collections.abc import Sequence

from hexwright.engine.play.campaigns.battles import titled
from hexwright.engine.play.campaigns.progress import Progress
from hexwright.schema.model.effects import Counter

Rows = list[tuple[str, ...]]


def score(progress: Progress, readers: Sequence[int] = ()) -> Rows:
    """A column for each side. A secret counter is shown only to its side, if that is among the `readers`."""
    plan, standing, points = progress.plan, progress.standing, progress.points
    rows: Rows = [("", *(side.title for side in plan.campaign.sides))]
    for result in standing.results:
        cells = (f"{medals}{' (won)' * (side == result.winner)}" for side, medals in enumerate(result.medals))
        rows.append((plan.title(result.battle), *cells))
    if any(side.track for side in plan.campaign.sides):
        rows.append(("Objectives", *(str(standing.total("objectives", side)) for side in (0, 1))))
        rows.append(("Bonus from the track", *(f"{bonus:+}" if bonus else "0" for bonus in progress.bonuses)))
    if any(standing.scores):
        rows.append(("Scored between battles", *map(str, standing.scores)))
    rows.append(("Points" if progress.ending else "Points if it ended now", *map(str, points)))
    for name, counter in titled(plan.campaign.counters).items():
        values = standing.counters.get(name, ())
        is_idle = not (
            any(values)
            or any(plan.start.counters.get(name, ()))
            or counter.labels
            or counter.seen_by == "owner"
        )
        if values and counter.seen_by != "nobody" and not is_idle:
            shown = (_shown(counter, value, side in readers) for side, value in enumerate(values))
            rows.append((counter.name, *shown, *[""] * (len(values) == 1)))
    return rows


def named_units(progress: Progress, readers: Sequence[int] = ()) -> Rows:
    """Nothing, if there are none."""
    campaign, rules = progress.plan.campaign, progress.plan.camp.setup.rules
    counters = {
        n: c for n, c in titled(campaign.counters).items() if c.per == "unit" and c.seen_by != "nobody"
    }
    rows: Rows = [
        (
            unit.name,
            campaign.sides[side].title,
            rules.name_of("units", unit.type),
            f"{unit.left} of {unit.full}" if unit.left else "eliminated",
            rules.name_of("badges", unit.badge),
            *(
                _shown(each, unit.counters.get(name, each.start), side in readers)
                for name, each in counters.items()
            ),
        )
        for unit in progress.standing.units
        for side in [campaign.side_number(unit.side)]
    ]
    return rows and [
        ("Unit", "Side", "Type", "Figures", "Badge", *(each.name for each in counters.values())),
        *rows,
    ]


def _shown(counter: Counter, value: int, is_own: bool) -> str:
    if counter.seen_by == "owner" and not is_own:
        return "secret"
    return dict(enumerate(counter.labels, counter.lowest)).get(value, str(value))
