"""Commands about what a file may hold."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from hexwright.editor.cli.arguments import PATH, opened
from hexwright.editor.cli.output import json_option, print_json, say
from hexwright.engine import checks
from hexwright.engine.words import counted, listed
from hexwright.schema import library
from hexwright.schema.codecs import YAML_SUFFIXES
from hexwright.schema.data import Data
from hexwright.schema.documents import KINDS, WrongKind, read_source
from hexwright.schema.model import blank_scenario
from hexwright.schema.problems import FileError, Problem, errors_in, quoted, suggestion
from hexwright.schema.records import read_record, write_record
from hexwright.schema.rules import Ruleset
from hexwright.schema.storage import write_atomically
from hexwright.schema.structure import json_schema, structure_problems

_COLOURS = {"error": "red", "warning": "yellow", "note": None}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@json_option
@click.pass_context
def validate(ctx: click.Context, files: tuple[str, ...], as_json: bool) -> None:
    """List all that is wrong with scenarios or rulesets.

    An error stops play, and makes the exit status 1. A warning is odd but playable.
    """
    reports = []
    for file in files:
        problems = _problems_in(file)
        reports.append({"file": file, "ok": not errors_in(problems), "problems": [*map(_as_data, problems)]})
        if not as_json:
            _tell(file, problems)
    failed = sum(not report["ok"] for report in reports)
    if as_json:
        print_json({"files": reports})
    elif len(files) > 1:
        say(f"Checked {counted(len(files), 'file')}: {failed or 'none'} with errors.", bold=True)
    ctx.exit(1 if failed else 0)


def _problems_in(file: str) -> list[Problem]:
    try:
        is_name = not file.lower().endswith(YAML_SUFFIXES) and not library.find("scenario", file)
        if is_name and (ruleset := library.find("ruleset", file)):
            return _ruleset_problems(ruleset)
        try:
            draft = opened(file)
        except WrongKind as other:
            return _ruleset_problems(Path(other.file))
        return checks.validate(draft.scenario, draft.source)
    except FileError as error:
        return [Problem("error", "unreadable", error.cause, line=error.line)]


def _ruleset_problems(path: Path) -> list[Problem]:
    source = read_source(path, "ruleset")
    ruleset = read_record(Ruleset, source.data)
    found = structure_problems(write_record(ruleset), json_schema("ruleset"))
    if ruleset.extends and not library.find("ruleset", ruleset.extends, str(path.parent)):
        hint = suggestion(ruleset.extends, library.files_of("ruleset"))
        message = f"There is no ruleset called {quoted(ruleset.extends)}. {hint}"
        found.append(Problem("error", "unknown-ruleset", message, ("extends",)))
    else:
        # The engine checks rules as part of a scenario, so give it an empty one.
        trial = replace(blank_scenario(ruleset=path.name), folder=str(path.parent))
        seen = {problem.path for problem in found}
        found += [p for p in checks.validate(trial) if p.path[:1] == ("rules",) and p.path not in seen]
    return checks.in_order(found, source)


def _as_data(problem: Problem) -> Data:
    return {
        "severity": problem.severity,
        "code": problem.code,
        "message": problem.message,
        "line": problem.line,
        "hex": problem.hex.label if problem.hex and min(problem.hex) >= 0 else None,
    }


def _tell(file: str, problems: list[Problem]) -> None:
    counts = Counter(problem.severity for problem in problems)
    verdict = listed(counted(count, severity) for severity, count in counts.items()) or "no problems"
    say(f"{file}: {verdict}", "red" if counts["error"] else "green", bold=True)
    for problem in map(_as_data, problems):
        place = ", ".join(filter(None, [problem["line"] and f"line {problem['line']}", problem["hex"]]))
        heading = f"{problem['severity']} ({place})" if place else problem["severity"]
        say(f"  {heading}: {problem['message']}", _COLOURS[problem["severity"]])


@click.command()
@click.argument("kind", type=click.Choice(list(KINDS), case_sensitive=False), default="scenario")
@click.option("--all-into", type=PATH, metavar="FOLDER", help="Write every kind's schema there instead.")
def schema(kind: str, all_into: Path | None) -> None:
    """Print the JSON Schema of a kind of file."""
    if all_into is None:
        print_json(json_schema(kind))
        return
    for each in KINDS:
        path = all_into / f"{each}.json"
        write_atomically(path, json.dumps(json_schema(each), indent=2) + "\n")
        say(f"Wrote {path}.")
