"""The variants that a scenario lists or could list, and the edits that are made to that list. No Qt."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from hexwright.engine.authoring.rules_text import rules_in_force
from hexwright.engine.checks import variants as variant_checks
from hexwright.engine.rules.assemble import assemble
from hexwright.schema.base.data import EMPTY, Data
from hexwright.schema.base.problems import FileError, Problem
from hexwright.schema.base.records import changed, write_record
from hexwright.schema.catalog import library
from hexwright.schema.catalog.layers import readable_chain, variant_of
from hexwright.schema.catalog.outputs import Kind, write_output
from hexwright.schema.catalog.rulebook import TYPE_TABLES
from hexwright.schema.edits.keyed import set_at, unused_id
from hexwright.schema.edits.references import path_from
from hexwright.schema.edits.variants import switch_on
from hexwright.schema.model.rules import RulesFile
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.variants import Variant, VariantUse
from hexwright.schema.storage.writing import to_yaml


class Offer(NamedTuple):
    use: VariantUse
    number: int | None
    """Its place in the scenario's list, if it has one."""
    variant: Variant | None
    path: Path | None = None
    fault: str = ""
    """Why it cannot be read."""
    fits: bool = True
    """False for one of the library's that is not meant for the scenario's ruleset and parts."""

    @property
    def id(self) -> str:
        return self.variant.id if self.variant and self.variant.id else self.use.id

    @property
    def title(self) -> str:
        return self.variant.title if self.variant and self.variant.title else self.use.id

    @property
    def is_on(self) -> bool:
        return self.number is not None and self.use.enabled

    def has_words(self, words: str) -> bool:
        text = f"{self.id} {self.title} {self.variant.description if self.variant else ''}".casefold()
        return all(word in text for word in words.casefold().split())

    @property
    def in_library(self) -> bool:
        return self.use.use in library.files_of("variant")

    @property
    def origin(self) -> str:
        if self.use.embedded:
            return "Embedded in this scenario"
        if self.path and library.is_bundled(self.path):
            return "Comes with Hexwright"
        return f"Installed, as {self.path}" if self.in_library else f"From the file {self.use.use}"


def _offer(scenario: Scenario, use: VariantUse, number: int | None) -> Offer:
    try:
        return Offer(use, number, *variant_of(use, scenario.folder))
    except FileError as error:
        return Offer(use, number, None, fault=str(error), fits=False)


def from_library(scenario: Scenario) -> list[Offer]:
    """Those that fit the scenario come first."""
    setup = assemble(scenario)
    found = (_offer(scenario, VariantUse(use=name), None) for name in library.files_of("variant"))
    judged = (o._replace(fits=variant_checks.applies(setup, o.variant)) if o.variant else o for o in found)
    return sorted(judged, key=lambda offer: (not offer.fits, offer.title.casefold()))


def offers(scenario: Scenario, others: Sequence[Offer] = ()) -> list[Offer]:
    """Those that the scenario lists, in its order, and then the rest of the library's, or of `others`."""
    listed = [_offer(scenario, use, number) for number, use in enumerate(scenario.variants)]
    taken = {offer.id for offer in listed}
    return listed + [each for each in others or from_library(scenario) if each.id not in taken]


def switched(scenario: Scenario, offer: Offer, on: bool) -> Scenario:
    """One that is switched off stays listed if it has anything that would be lost."""
    if offer.number is None:
        return changed(scenario, variants=(*scenario.variants, offer.use)) if on else scenario
    if on or offer.use.settings or not offer.in_library:
        return set_at(scenario, ("variants", offer.number, "enabled"), on)
    return set_at(scenario, ("variants", offer.number), None)


def place_of(scenario: Scenario, offer: Offer) -> int:
    """Where it is in the list, or would be."""
    return len(scenario.variants) if offer.number is None else offer.number


class Preview(NamedTuple):
    """What comes of switching on one of the offers."""

    id: str = ""
    objections: Sequence[Problem] = ()
    changes: Sequence[str] = ()
    """What it does to this scenario, in sentences."""


def try_out(scenario: Scenario, offer: Offer) -> Preview:
    with_it = switched(scenario, offer, True)
    path = ("variants", place_of(scenario, offer))
    return Preview(
        offer.id,
        [problem for problem in variant_checks.problems(assemble(with_it)) if problem.path[:2] == path],
        [line.text for line in rules_in_force(with_it) if line.changed_by == offer.title],
    )


def reference_to(scenario: Scenario, kind: str, path: Path) -> str:
    """What a scenario should call a rules file: its id if it is installed, or else its path."""
    for name, installed in library.files_of(kind).items():
        if installed.resolve() == path.resolve():
            return name
    return path_from(Path(scenario.folder), path) if scenario.folder else path.absolute().as_posix()


def with_file(scenario: Scenario, path: Path) -> Scenario:
    """Raises `FileError` if the file is not a variant."""
    return switch_on(scenario, reference_to(scenario, "variant", path))


def with_embedded(scenario: Scenario, variant: Variant) -> Scenario:
    """Add a variant, under an id that no other has."""
    taken = {offer.id for offer in offers(scenario)}
    name = unused_id(variant.id or variant.name, taken, "variant")
    variant = changed(variant, id=name, name=variant.name or name)
    return changed(scenario, variants=(*scenario.variants, VariantUse(embedded=variant)))


def own_rules_as_variant(scenario: Scenario, name: str) -> Variant:
    """Changes to unit types and the like mean something only under the ruleset that has them."""
    chain = [ruleset.id for ruleset in readable_chain(scenario.ruleset, scenario.folder).values()]
    applies_to = tuple(chain[-1:]) if scenario.rules.keys() & set(TYPE_TABLES) else ()
    return Variant(
        id=unused_id(name, set(), "variant"), name=name, applies_to=applies_to, rules=scenario.rules
    )


def write_rules_file(rules: RulesFile, path: Path, kind: Kind = Kind.VARIANT) -> None:
    """Raises `FileError`."""
    data: dict[str, Data] = write_record(rules)
    write_output(path, to_yaml({"kind": data.pop("kind"), **data}), kind)


def using_file(scenario: Scenario, number: int | None, path: Path) -> Scenario:
    """The scenario with a file in place of an embedded variant, or with None, of its own rules."""
    name = reference_to(scenario, "variant", path)
    if number is None:
        others = (use for use in scenario.variants if use.use != name)
        return changed(scenario, rules=EMPTY, variants=(VariantUse(use=name), *others))
    uses = list(scenario.variants)
    uses[number] = replace(uses[number], use=name, embedded=None)
    return changed(scenario, variants=tuple(uses))
