"""No screen tests a decision's kind, class or verbs by name. It asks the decision instead."""

import ast
import re
from pathlib import Path

import pytest

from hexwright.engine.core import referee

ROOT = Path(__file__).parents[4]
SCREENS = [*ROOT.glob("editor/**/*.py"), *ROOT.glob("cli/*.py"), *ROOT.glob("engine/play/*.py")]
"""Not engine/play/campaigns, which holds rules and the bots' answers to them."""


def decision_classes():
    bases = dict(
        found
        for path in (ROOT / "engine").rglob("*.py")
        for found in re.findall(r"^class (\w+)\((\w+)\)", path.read_text("utf-8"), re.MULTILINE)
    )
    names = {"Decision"}
    while more := {name for name, base in bases.items() if base in names} - names:
        names |= more
    return names - {"Decision"}


CLASSES = decision_classes()


def uses_by_name(source):
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.ImportFrom(module=str(module)) if re.match(r"hexwright\.engine(?!\.play)", module):
                yield from (alias.name for alias in node.names if alias.name in CLASSES)
            case ast.Call(func=ast.Name(id="isinstance"), args=[_, kinds]):
                yield from CLASSES.intersection(re.findall(r"\.(\w+)", ast.unparse(kinds)))
            case ast.Attribute(attr="kind") if re.search(r"(decision|asked)\.kind$", ast.unparse(node)):
                yield ast.unparse(node)
            case ast.Compare(left=ast.Attribute(attr="verb"), comparators=[other]):
                # A referee's commands answer no decision.
                if {part.value for part in ast.walk(other) if isinstance(part, ast.Constant)} - set(
                    referee.VERBS
                ):
                    yield ast.unparse(node)


def test_no_screen_knows_a_decision_by_name():
    sources = {path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in SCREENS}
    about_play = {name: text for name, text in sources.items() if re.search("decision|action", text)}
    assert {name: found for name, text in about_play.items() if (found := list(uses_by_name(text)))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "game.decision.kind == 'move'",
        "isinstance(now, dice.RealDice)",
        "from hexwright.engine.core.arrivals import Drop",
        "action.verb in ('play', 'buy')",
    ],
)
def test_each_way_of_naming_one_is_noticed(line):
    assert list(uses_by_name(line))
