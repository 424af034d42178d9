"""Checks that the rules are consistent, and that the scenario names only what they define."""

from collections.abc import Iterator
from dataclasses import replace

from hexwright.engine.base.words import counted
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.names import known_names
from hexwright.engine.language.references import dangling, unknown
from hexwright.engine.rules.victory.time_limit import TimeSettings, takes_time_settings
from hexwright.schema.base.data import KeyPath, thaw
from hexwright.schema.base.problems import Problem, quoted
from hexwright.schema.base.records import read_record, write_record
from hexwright.schema.catalog.rulebook import SEAMS, TYPE_TABLES
from hexwright.schema.catalog.structure import record_problems
from hexwright.schema.model import tables
from hexwright.schema.model.effects import Table


def problems(setup: Setup) -> Iterator[Problem]:
    scenario, rules = setup.scenario, setup.rules
    known = {
        kind: names for kind, names in known_names(scenario, rules).items() if kind not in setup.open_kinds
    }
    yield from dangling(replace(scenario, variants=()), known, ())
    yield from dangling(rules, known, ("rules",))
    yield from _inheritance(setup)
    for seam in SEAMS:
        if not any(fault.path == ("rules", seam) for fault in setup.faults):
            yield from _settings(setup, seam)
    for name, table in rules.tables.items():
        yield from table_problems(table, ("rules", "tables", name))
    for name, counter in rules.counters.items():
        if not counter.lowest <= counter.start <= counter.highest:
            message = f"{counter.name} starts at {counter.start}, outside its {counter.lowest} to {counter.highest}."
            yield Problem("error", "bad-counter", message, ("rules", "counters", name, "start"))
    for table_name in ("terrain", "obstacles", "edges", "paths"):
        for name, kind in getattr(rules, table_name).items():
            if table_name in ("terrain", "paths") and kind.stats.fortification:
                message = f"{kind.name}: only an obstacle can be a fortification. Move it to “obstacles”."
                yield Problem(
                    "error", "bad-value", message, ("rules", table_name, name, "stats", "fortification")
                )
            for key in ("cover", "penalty"):
                for unit_class in sorted(getattr(kind, key, {}).keys() - set(known["class"])):
                    problem = unknown(
                        unit_class, "class", known["class"], ("rules", table_name, name, key, unit_class)
                    )
                    yield replace(problem, severity="warning", fix=None)


def advised(fault: Problem) -> Problem:
    """A card's `if` is easily taken for the test of which units it orders."""
    if fault.path[:2] + fault.path[3:] == ("rules", "cards", "if") and "no “unit”" in fault.message:
        advice = "To say which units a card orders, use “among”, and call each of them “other”."
        return replace(fault, message=f"{fault.message} {advice}")
    return fault


def _settings(setup: Setup, seam: str) -> Iterator[Problem]:
    part = getattr(setup, seam)
    settings = write_record(read_record(part.Settings, thaw(getattr(setup.rules, seam).settings)))
    is_timed = part is setup.victory and takes_time_settings(part)
    for problem in record_problems(settings, part.Settings, *[TimeSettings] * is_timed):
        message = f"{part.title}: {problem.message.replace('the file', 'its settings')}"
        yield replace(problem, message=message, path=("rules", seam, "with", *problem.path), fix=None)


def _inheritance(setup: Setup) -> Iterator[Problem]:
    for table in TYPE_TABLES:
        types = getattr(setup.rules, table)
        for name, kind in types.items():
            path = ("rules", table, name, "extends")
            if kind.extends and kind.extends not in types:
                yield unknown(kind.extends, f"entry of “{table}”", types.keys() - {name}, path)
            line, parent = [name], kind.extends
            while parent in types and parent not in line:
                line.append(parent)
                parent = types[parent].extends
            if parent == name and name == min(line):
                circle = " extends ".join(map(quoted, [*line, name]))
                yield Problem("error", "extends-itself", f"{circle}: a type cannot come from itself.", path)


def table_problems(table: Table, path: KeyPath) -> Iterator[Problem]:
    unread = [number for number, row in enumerate(table.rows) if tables.spans(row.roll) is None]
    for number in unread:
        message = f"{table.name}: {quoted(table.rows[number].roll)} is not a roll. Write 4, 1-3, 5+ or 2, 12."
        yield Problem("error", "bad-roll", message, (*path, "rows", number, "roll"))
    if unread:
        return
    low, high = tables.ends(table) if table.plus and table.rows else (table.dice, table.dice * table.die)
    given = {total: tables.row_for(table, total) for total in range(low, high + 1)}
    dice = f"{table.dice}d{table.die}".removeprefix("1") if table.dice == 1 else f"{table.dice}d{table.die}"
    for number, row in enumerate(table.rows):
        if number not in given.values():
            hidden = any(total in span for total in given for span in tables.spans(row.roll) or ())
            why = (
                "an earlier row takes all its rolls" if hidden else f"a roll of {dice} gives {low} to {high}"
            )
            message = f"{table.name}: no roll reaches the row for {row.roll}{f' ({row.name})' * bool(row.name)}: {why}."
            yield Problem("error", "row-out-of-reach", message, (*path, "rows", number, "roll"))
    if gaps := [str(total) for total, number in given.items() if number is None]:
        shown = ", ".join(gaps[:12]) + f" and {counted(len(gaps) - 12, 'other')}" * (len(gaps) > 12)
        yield Problem(
            "error", "roll-not-covered", f"{table.name}: no row covers a roll of {shown}.", (*path, "rows")
        )
