"""Checks that the ruleset and variants can be read and fit together, and finds the file that a problem is in."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations

from hexwright.engine.base.words import listed
from hexwright.engine.core.setup import Setup
from hexwright.schema.base.data import Data, KeyPath, thaw, value_at
from hexwright.schema.base.problems import Elsewhere, FileError, Fix, Problem, quoted, suggestion
from hexwright.schema.base.records import write_record
from hexwright.schema.catalog.comments import cut_texts
from hexwright.schema.catalog.layers import (
    RulesLayer,
    author_of,
    read_rules_file,
    readable_chain,
    ruleset_chain,
    variant_of,
)
from hexwright.schema.catalog.library import bundled_folder, is_bundled, passed_over
from hexwright.schema.catalog.rulebook import SEAMS, after_layers
from hexwright.schema.catalog.structure import is_tidy, record_problems, structure_problems
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.time_limits import carried
from hexwright.schema.model.variants import PLACEHOLDER, Variant


def problems(setup: Setup) -> Iterator[Problem]:
    scenario = setup.scenario
    try:
        rulesets = [ruleset.id for ruleset in ruleset_chain(scenario.ruleset, scenario.folder).values()]
    except FileError as error:
        rulesets = []
        yield _unreadable(error, ("ruleset",), None)
    if message := passed_over("ruleset", scenario.ruleset, scenario.folder):
        yield Problem("warning", "own-file-passed-over", message, ("ruleset",))
    seen = set()
    for number, use in enumerate(scenario.variants):
        path: KeyPath = ("variants", number)
        try:
            variant, _ = variant_of(use, scenario.folder)
        except FileError as error:
            if use.enabled:
                yield _unreadable(error, path, Fix("Remove the variant", path))
            continue
        if not use.enabled:
            continue
        if not use.embedded and (message := passed_over("variant", use.use, scenario.folder)):
            yield Problem("warning", "own-file-passed-over", message, path)
        if variant.id in seen:
            yield Problem("warning", "repeated-variant", f"{variant.title} is listed twice.", path)
        seen.add(variant.id)
        yield from _mismatches(setup, variant, rulesets, path)
        for problem in _setting_problems(variant, thaw(variant.tidy(use.settings))):
            message = f"{variant.title}: {problem.message.replace('the file', 'its parameters')}"
            fix = Fix("Use the default", (*path, "with", *problem.path))
            yield replace(problem, message=message, path=fix.path, fix=fix)
    for layer in setup.layers:
        yield from _own_faults(layer)
    yield from _clashes([layer for layer in setup.layers if layer.variant])
    for number, layer in enumerate(setup.layers):
        for seam in SEAMS:
            if layer.variant and value_at(layer.rules, (seam, "use")):
                yield from _dropped_settings(setup, number, seam)


def applies(setup: Setup, variant: Variant) -> bool:
    """Whether a variant is meant for a scenario's ruleset and parts."""
    chain = readable_chain(setup.scenario.ruleset, setup.scenario.folder)
    return not any(_mismatches(setup, variant, [ruleset.id for ruleset in chain.values()], ()))


def _setting_problems(variant: Variant, settings: Mapping[str, Data]) -> list[Problem]:
    known = variant.parameters
    fits = all(name in known and is_tidy(value, known[name].codec) for name, value in settings.items())
    return [] if fits else structure_problems(settings, variant.form())


def _unreadable(error: FileError, path: KeyPath, fix: Fix | None) -> Problem:
    if error.file:
        return Problem("error", "unreadable-rules", str(error), path, fix=fix)
    return Problem("error", "unknown-name", error.cause, path, fix=fix)


def _mismatches(setup: Setup, variant: Variant, rulesets: list[str], path: KeyPath) -> Iterator[Problem]:
    off, scenario = Fix("Switch it off", (*path, "enabled"), False), setup.scenario
    if variant.applies_to and rulesets and not set(variant.applies_to) & set(rulesets):
        message = (
            f"The variant {quoted(variant.id)} is for {listed(variant.applies_to, 'or')}, and does not apply to "
            f"{quoted(scenario.title)}, which uses {scenario.ruleset}."
        )
        yield Problem("error", "variant-does-not-apply", message, path, fix=off)
    for seam, needed in variant.needs.items():
        if seam not in SEAMS:
            message = f"{variant.title} needs {quoted(seam)}, which is no part of the rules. {suggestion(seam, SEAMS)}"
            yield Problem("error", "unknown-name", message, path)
        elif (chosen := getattr(setup.rules, seam).use) != needed:
            chooser = author_of(setup.layers, (seam, "use"))
            culprit = quoted(chooser.variant.id if chooser.variant else scenario.title)
            message = (
                f"The variant {quoted(variant.id)} needs {needed} for its {seam}, and {culprit} has {chosen}."
            )
            yield Problem("error", "variant-does-not-apply", message, path, fix=off)


def _own_faults(layer: RulesLayer) -> Iterator[Problem]:
    """What is wrong with a ruleset or variant as it is written. The first pass has seen an embedded one."""
    found: list[Problem] = []
    if layer.file and not is_bundled(layer.file):
        kind = "variant" if layer.variant else "ruleset"
        record, source = read_rules_file(layer.file, kind)
        found += [*record_problems(write_record(record), type(record)), *cut_texts(source)]
    if layer.variant:
        found += _parameters(layer.variant)
        if layer.variant.parameters:
            filled = record_problems(thaw(layer.rules), Rules)
            found += [replace(p, path=("rules", *p.path), fix=None) for p in filled if p.severity == "error"]
    return (
        _moved(problem, layer) for problem in {problem.path: problem for problem in reversed(found)}.values()
    )


def _parameters(variant: Variant) -> Iterator[Problem]:
    form = variant.form()["properties"]
    for name, parameter in variant.parameters.items():
        if parameter.default is not None and name not in variant.values({}):
            schema = {"type": "object", "properties": {name: form[name]}}
            for problem in structure_problems({name: thaw(parameter.default)}, schema):
                yield replace(problem, path=("parameters", name, "default"), fix=None)
    for path, value in _leaves(variant.rules, ("rules",)):
        for name in PLACEHOLDER.findall(str(value)):
            if name not in variant.parameters:
                message = (
                    f"There is no parameter called {quoted(name)}. {suggestion(name, variant.parameters)}"
                )
                yield Problem("error", "unknown-parameter", message, path)


def _leaves(data: Data, path: KeyPath = (), *, in_lists: bool = True) -> Iterator[tuple[KeyPath, Data]]:
    if isinstance(data, Mapping) or (in_lists and isinstance(data, tuple)):
        for key, value in data.items() if isinstance(data, Mapping) else enumerate(data):
            yield from _leaves(value, (*path, key), in_lists=in_lists)
    else:
        yield path, data


def _clashes(layers: list[RulesLayer]) -> Iterator[Problem]:
    changes = [dict(_leaves(layer.rules, in_lists=False)) for layer in layers]
    for (earlier, before), (later, after) in combinations(zip(layers, changes, strict=True), 2):
        shared = [" / ".join(map(str, path)).removesuffix(" / use") for path in after if path in before]
        if shared and earlier.title != later.title:
            things = listed(shared[:3] + [f"{len(shared) - 3} more"] * (len(shared) > 3))
            message = f"{earlier.title} and {later.title} both change {things}. {later.title} comes later, and wins."
            yield Problem("warning", "variants-clash", message, later.named_at)


def _dropped_settings(setup: Setup, number: int, seam: str) -> Iterator[Problem]:
    """The settings that are lost as a layer replaces a part."""
    *earlier, layer = setup.layers[: number + 1]
    old, new = (after_layers(setup.scenario, count).get(seam) for count in (number, number + 1))
    had, has = (value_at(part, ("with",)) for part in (old, new))
    was, now = (str(value_at(part, ("use",)) or "") for part in (old, new))
    kept = {*(has if isinstance(has, Mapping) else ()), *(carried(old, now) if seam == "victory" else ())}
    lost = [
        quoted(key)
        for key in (had if isinstance(had, Mapping) else ())
        if key not in kept and not _is_bundled_ruleset(author_of(earlier, (seam, "with", key)))
    ]
    if lost:
        message = (
            f"{layer.title} puts {quoted(now)} in place of {quoted(was)} for the {seam}, so "
            f"{'these settings no longer apply' if lost[1:] else 'this setting no longer applies'}: {listed(lost)}."
        )
        yield Problem("warning", "settings-dropped", message, layer.named_at)


def _is_bundled_ruleset(layer: RulesLayer) -> bool:
    """A bundled ruleset, or a pack's copy of one. Replacing its settings is what a variant is for."""
    return layer.is_base and layer.file is not None and (bundled_folder("ruleset") / layer.file.name).exists()


def attributed(problem: Problem, layers: list[RulesLayer]) -> Problem:
    """A problem with the rules in force, moved to the place where that rule is written or brought in."""
    if problem.path[:1] != ("rules",):
        return problem
    layer = author_of(layers, problem.path[1:])
    return problem if layer.written_at == ("rules",) else _moved(problem, layer)


def _moved(problem: Problem, layer: RulesLayer) -> Problem:
    """`problem.path` is within the layer's own file, or its embedded variant."""
    if layer.file is None:
        base = (layer.written_at or ())[:-1]
        fix = problem.fix and replace(problem.fix, path=(*base, *problem.fix.path))
        return replace(problem, path=(*base, *problem.path), fix=fix)
    line = read_rules_file(layer.file, "variant" if layer.variant else "ruleset")[1].line_of(problem.path)
    inside = Elsewhere(str(layer.file), line, problem.message)
    message = f"In {layer.file.name}, line {line}: {problem.message}"
    return replace(
        problem, message=message, path=(*layer.named_at, *problem.path), fix=None, elsewhere=inside
    )
