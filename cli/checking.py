"""The `validate` and `schema` commands."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import click

from hexwright.cli.arguments import PATH, Changes, opened, variant_options
from hexwright.cli.output import json_option, print_json, say
from hexwright.engine.base.words import counted, listed
from hexwright.engine.checks import in_full
from hexwright.schema.base.codecs import YAML_SUFFIXES
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import FileError, HexwrightError, Problem, errors_in
from hexwright.schema.campaign_files import is_campaign
from hexwright.schema.catalog import library
from hexwright.schema.catalog.documents import KINDS, WrongKind, kind_of, read_source
from hexwright.schema.catalog.json_schemas import json_schema
from hexwright.schema.catalog.outputs import Kind, write_output

_COLOURS = {"error": "red", "warning": "yellow", "note": None}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@variant_options
@json_option
@click.pass_context
def validate(ctx: click.Context, files: tuple[str, ...], changes: Changes, as_json: bool) -> None:
    """List all that is wrong with scenarios, campaigns, variants, rulesets, art sets or packs, and play their examples.

    An error stops play, and makes the exit status 1. A warning is odd but playable.
    """
    reports = []
    for file in files:
        problems = _problems_in(file, changes)
        reports.append({"file": file, "ok": not errors_in(problems), "problems": [*map(_as_data, problems)]})
        if not as_json:
            _print_problems(file, problems)
    failed = sum(not report["ok"] for report in reports)
    if as_json:
        print_json({"files": reports})
    elif len(files) > 1:
        say(f"Checked {counted(len(files), 'file')}: {failed or 'none'} with errors.", bold=True)
    ctx.exit(1 if failed else 0)


def _problems_in(file: str, changes: Changes) -> list[Problem]:
    try:
        if library.is_pack(file):
            return _problems_in_pack(file)
        if is_campaign(file):
            from hexwright.cli.campaign_balance import problems_in

            return problems_in(file, changes)
        if not file.lower().endswith(YAML_SUFFIXES) and not library.find("scenario", file):
            for kind in ("ruleset", "variant", "art-set"):
                if path := library.find(kind, file):
                    return in_full.validate_rules_file(path, kind)
        try:
            draft = opened(file, changes)
        except WrongKind as other:
            path = Path(other.file)
            if (kind := kind_of(read_source(path), path)) == "pack":
                cause = "This is a pack's manifest. Give the pack's file or id instead."
                raise FileError(path, cause) from None
            return in_full.validate_rules_file(path, kind)
        return in_full.validate(draft.scenario, draft.source)
    except FileError as error:
        if any(changes) and error.file not in ("", file):
            return [Problem("error", "unreadable", str(error))]
        return [Problem("error", "unreadable", error.cause, line=error.line)]
    except HexwrightError as error:
        return [Problem("error", "bad-value", str(error))]


def _problems_in_pack(file: str) -> list[Problem]:
    from hexwright.engine.authoring import packing
    from hexwright.schema.packs.opening import open_pack

    pack = open_pack(file)
    found = [Problem("warning", "plug-in", text) for text in packing.lacking(pack.manifest)]
    for name, problems in packing.problems_in(pack).items():
        found += [replace(problem, message=f"In {name}: {problem.message}") for problem in problems]
    return found


def _as_data(problem: Problem) -> Data:
    return {
        "severity": problem.severity,
        "code": problem.code,
        "message": problem.message,
        "line": problem.line,
        "hex": problem.hex.label if problem.hex and min(problem.hex) >= 0 else None,
    }


def _print_problems(file: str, problems: list[Problem]) -> None:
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
        write_output(path, json.dumps(json_schema(each), indent=2) + "\n", Kind.SCHEMA)
        say(f"Wrote {path}.")
