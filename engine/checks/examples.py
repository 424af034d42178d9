"""Playing the examples of a variant or a ruleset, and saying where they turn out otherwise than expected."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from hexwright.engine.base.words import listed
from hexwright.engine.board.grid import OFF
from hexwright.engine.checks.staging import BadExample, Staged, name_of, scenario_of, words_of
from hexwright.engine.core.actions import DONE, Action, BrokenRule
from hexwright.engine.core.game import Game
from hexwright.engine.core.stand_ins import Reaction
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.formulas.filled import Part, filled
from hexwright.engine.language.formulas.values import NUMBER, FormulaError, Scope
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import freeze
from hexwright.schema.base.problems import Elsewhere, FileError, Problem, errors_in, quoted
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import read_rules_file, variant_of
from hexwright.schema.catalog.rulebook import SEAMS, rules_for
from hexwright.schema.model.examples import Example
from hexwright.schema.model.rules import Rules, RulesFile
from hexwright.schema.model.scenario import DEFAULT_RULESET, Scenario, blank_scenario
from hexwright.schema.model.variants import Variant, VariantUse

SECONDS = 20
"""For all the examples of one file."""
_MOST_PASSES, _MOST_LISTED = 30, 8
_CODE = "example-fails"


class _OutOfTime(Exception):
    pass


def problems_in_file(path: Path, kind: str) -> list[Problem]:
    """Errors, each with its line. Raises `FileError` if the file cannot be read at all."""
    record, source = read_rules_file(path, kind)
    assert isinstance(record, RulesFile)
    if isinstance(record, Variant):
        trial = trial_of(record, str(path.absolute().parent))
    else:
        trial = blank_scenario(ruleset=str(path.absolute()))
    found = _problems(record.examples, trial, trial.folder, rules_for(trial)) if record.examples else ()
    return [replace(problem, line=source.line_of(problem.path)) for problem in found]


def problems_in_scenario(scenario: Scenario) -> Iterator[Problem]:
    """Warnings, for the variants in force that did not come with Hexwright. The scenario can still be played."""
    for number, use in enumerate(scenario.variants):
        try:
            variant, file = variant_of(use, scenario.folder)
        except FileError:
            continue
        if not (use.enabled and variant.examples) or (file and library.is_bundled(file)):
            continue
        if file:
            for each in problems_in_file(file, "variant"):
                inside = Elsewhere(str(file), each.line or 1, each.message)
                message = f"In {file.name}, line {each.line}: {each.message}"
                yield Problem("warning", each.code, message, ("variants", number), elsewhere=inside)
        else:
            trial = trial_of(variant, scenario.folder)
            for each in _problems(variant.examples, trial, trial.folder, rules_for(trial)):
                yield replace(each, severity="warning", path=("variants", number, "embedded", *each.path))


def trial_of(variant: Variant, folder: str) -> Scenario:
    """An empty scenario with nothing but a variant, and the ruleset and parts that it needs."""
    ruleset = next((r for r in variant.applies_to if library.find("ruleset", r, folder)), DEFAULT_RULESET)
    seams = freeze({seam: {"use": name} for seam, name in variant.needs.items() if seam in SEAMS})
    uses = (VariantUse(embedded=replace(variant, examples=())),)
    return replace(blank_scenario(ruleset=ruleset), variants=uses, rules=seams, folder=folder)


@lru_cache(maxsize=32)
def _problems(examples: tuple[Example, ...], trial: Scenario, _folder: str, _rules: Rules) -> list[Problem]:
    """The window validates after every edit. The last arguments are there to tell when a rules file has changed."""
    found, deadline = list[Problem](), time.monotonic() + SECONDS

    def check_time() -> None:
        if time.monotonic() > deadline:
            raise _OutOfTime

    for number, example in enumerate(examples):
        try:
            faults = faults_of(example, trial, check_time)
        except _OutOfTime:
            message = f"The examples take more than {SECONDS} seconds, so the rest were not played."
            return [*found, Problem("error", _CODE, message, ("examples", number))]
        found += [
            Problem(
                "error", _CODE, f"Example {quoted(example.name)}: {each}", ("examples", number, *each.path)
            )
            for each in faults
        ]
    return found


def faults_of(
    example: Example, trial: Scenario, check_time: Callable[[], None] = lambda: None
) -> list[BadExample]:
    if not (example.expect or example.refused):
        return [BadExample("It expects nothing. Add “expect” or “refused”.")]
    try:
        game = played(example, trial, check_time)
    except BadExample as error:
        return [error]
    except BrokenRule as error:
        return [BadExample(str(error))]
    faults = []
    for number, text in enumerate(example.expect):
        if why := why_untrue(game, text):
            faults.append(BadExample(why, "expect", number))
    for number, text in enumerate(example.refused):
        if why := _why_allowed(game.copy(), text):
            faults.append(BadExample(why, "refused", number))
    return faults


def staged(example: Example, trial: Scenario, check_time: Callable[[], None] = lambda: None) -> Staged:
    """Its position. Raises `BadExample`."""
    # The package's own checks call this module.
    from hexwright.engine.checks import problems_of

    setup = assemble(scenario_of(example, trial))
    for problem in errors_in(problems_of(setup, finds_dead=False)):
        is_own = problem.path[:1] in (("units",), ("board",))
        place = problem.path if is_own else ("with",) if "with" in problem.path[2:3] else ()
        raise BadExample(problem.message, *place)
    return Staged(setup, example, check_time)


def played(example: Example, trial: Scenario, check_time: Callable[[], None] = lambda: None) -> Staged:
    """The game after its actions. Raises `BadExample` or `BrokenRule`."""
    game = staged(example, trial, check_time)
    for number, text in enumerate(example.do):
        check_time()
        if _is_needless(game, text):
            continue
        asked = game.copy()
        if action := _reached(game, text):
            game.apply(action)
        else:
            raise BadExample(f"{quoted(text)} cannot be done. {_why_not(game, asked, text)}", "do", number)
        # Cards that were dealt at random must not get in the way.
        while isinstance(reply := game.decision, Reaction) and not game.refusal(DONE):
            if game.setup.sides[reply.side].id in example.hands or game.combat.conceals:
                break
            game.apply(DONE)
    return game


def parts_of(game: Staged, formula: str) -> list[Part]:
    compiler = house_rules_of(game.setup).formulas.pure.with_value("dice_rolled", NUMBER)
    return filled(compiler, formula, Scope(game, game.active, values={"dice_rolled": len(game.rolled)}))


def why_untrue(game: Staged, formula: str) -> str:
    try:
        failed = [part for part in parts_of(game, formula) if not part.holds]
    except FormulaError as error:
        return f"In {quoted(formula)}: {error}"
    if not failed:
        return ""
    found = ", ".join(filter(None, (part.found for part in failed))) or "that is false"
    unlisted = game.rolled != game.example.dice[: len(game.rolled)]
    note = f" The dice that fell were: {', '.join(game.rolled)}." * unlisted
    return f"Expected {quoted(formula)}, but {found}.{note}"


# Actions in words


def text_of(game: Game, action: Action) -> str:
    """`battle C3 D3`: the verb, and then the unit, the hex, the target, the option and the amount that it has."""
    unit, target = (name_of(game, each) if each >= 0 else "" for each in (action.unit, action.target))
    place = game.grid.label(action.hex) if action.hex != OFF else ""
    rest = " ".join(filter(None, (unit, place, target, action.option, str(action.amount or ""))))
    return f"{action.verb} {rest}".strip()


def _meant(game: Game, text: str) -> Action | None:
    """The legal action that some words stand for. They may also be those on its button."""
    decision, words = game.decision, words_of(text)
    if decision is None:
        return None
    actions, spelt = game.legal_actions(), [word.removesuffix(":1") for word in words if word != "0"]
    found = [action for action in actions if words_of(text_of(game, action)) == spelt]
    labels = ((action, words_of(decision.label(game, action))) for action in actions)
    labelled = (action for action, label in labels if words in (label, [action.verb, *label]))
    return next(iter(found), None) or next(labelled, None)


def has_verb(game: Game, verb: str) -> bool:
    return any(action.verb == verb for action in game.legal_actions())


def _reached(game: Game, text: str) -> Action | None:
    """Players say “done” until one is asked for an action of this kind."""
    for _ in range(_MOST_PASSES):
        action = _meant(game, text)
        if action or has_verb(game, "".join(words_of(text)[:1])) or game.refusal(DONE):
            return action
        game.apply(DONE)
    return None


def _is_needless(game: Game, text: str) -> bool:
    """Where there are orders enough for all, nobody is asked."""
    ordered = (Action("order", piece.number) for army in game.army for piece in army if piece.orders)
    return any(words_of(text_of(game, action)) == words_of(text) for action in ordered)


def _why_not(game: Game, asked: Game, text: str) -> str:
    """`asked` is the game before anybody said “done”."""
    verb, *names = words_of(text) or [""]
    game = game if has_verb(game, verb) else asked
    if game.decision is None:
        return "The game is over."
    actions = game.legal_actions()
    model = next((action for action in actions if action.verb == verb), None)
    if model and (tried := _shaped(game, model, names)):
        return game.refusal(tried)
    offered = [quoted(text_of(game, action)) for action in actions[:_MOST_LISTED]]
    offered += ["others"] * (len(actions) > _MOST_LISTED)
    return f"The question is {quoted(game.decision.prompt(game))}, and the answers are {listed(offered)}."


def _shaped(game: Game, model: Action, names: list[str]) -> Action | None:
    """An action like a legal one but on the hexes named, so that the rules can say what forbids it."""
    units = {name_of(game, piece.number).lower(): piece.number for army in game.army for piece in army}
    hexes = {label.lower(): place for place, label in game.grid.labels.items()}
    slots = [
        (k, t) for k, t in (("unit", units), ("hex", hexes), ("target", units)) if getattr(model, k) >= 0
    ]
    pairs = list(zip(slots, names, strict=False))
    if not slots or len(slots) != len(names) or any(name not in table for (_, table), name in pairs):
        return None
    return model._replace(**{key: table[name] for (key, table), name in pairs})  # type: ignore[arg-type]


def _why_allowed(game: Game, text: str) -> str:
    try:
        return f"Expected {quoted(text)} to be refused, but it is allowed." * bool(_reached(game, text))
    except BrokenRule as error:
        return str(error)
