"""Do the rules hang together, and does the scenario name only what they have?"""

from collections.abc import Iterator
from dataclasses import replace

from hexwright.engine.checks.names import dangling, known_names, unknown
from hexwright.engine.setup import Setup
from hexwright.schema import library
from hexwright.schema.data import thaw
from hexwright.schema.problems import Problem, quoted
from hexwright.schema.records import read_record, record_schema, write_record
from hexwright.schema.rulebook import TYPE_TABLES, ruleset_chain
from hexwright.schema.structure import structure_problems


def problems(setup: Setup) -> Iterator[Problem]:
    scenario, rules = setup.scenario, setup.rules
    if not ruleset_chain(scenario.ruleset, scenario.folder):
        yield unknown(scenario.ruleset, "ruleset", library.files_of("ruleset"), ("ruleset",))
    known = known_names(scenario, rules)
    yield from dangling(scenario, known, ())
    yield from dangling(rules, known, ("rules",))
    yield from _families(setup)
    if not setup.faults:
        for seam, part in zip(("command", "combat", "victory"), setup.parts, strict=True):
            settings = write_record(read_record(part.Settings, thaw(getattr(rules, seam).settings)))
            for problem in structure_problems(settings, record_schema(part.Settings)):
                message = f"{part.title}: {problem.message.replace('the file', 'its settings')}"
                yield replace(problem, message=message, path=("rules", seam, "with", *problem.path), fix=None)


def _families(setup: Setup) -> Iterator[Problem]:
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
