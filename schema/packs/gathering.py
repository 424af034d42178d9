"""Collecting scenarios and every file that they name, as they will lie in a pack."""

import os
import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from hexwright.schema import campaign_files
from hexwright.schema.base.filenames import file_stem, folded, numbered
from hexwright.schema.base.problems import FileError, HexwrightError, quoted
from hexwright.schema.base.records import changed
from hexwright.schema.catalog import library
from hexwright.schema.catalog.art_sets import fault_in
from hexwright.schema.catalog.documents import WrongKind, kind_of, read_source
from hexwright.schema.catalog.layers import file_named
from hexwright.schema.catalog.sharing import as_shared, part_at, with_clean_pictures
from hexwright.schema.edits import campaigns, versions
from hexwright.schema.edits.art_sets import relinked_file
from hexwright.schema.edits.references import Reference, references, relinked
from hexwright.schema.model.art_sets import ART_SET
from hexwright.schema.model.campaigns import CAMPAIGN
from hexwright.schema.model.manifest import FOLDERS, kind_at
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.versions import Version
from hexwright.schema.opening import Opened, open_scenario, source_of
from hexwright.schema.packs.archive import MAX_BYTES, check_sizes
from hexwright.schema.packs.comments import without_private_comments
from hexwright.schema.storage.files import read_bytes
from hexwright.schema.storage.pictures import suffixes_for, without_metadata
from hexwright.schema.storage.source import Source
from hexwright.schema.storage.splice import splices
from hexwright.schema.storage.writing import to_yaml

_MISSING = "missing.none.yaml"
"""No packed file has this name, since theirs have one dot."""
_WHOLE = "The pack"
_TWICE = "It was given twice, and is packed once."


class Private(NamedTuple):
    """Something of the designer's own that a file had."""

    file: str
    kind: Literal["tracing", "versions", "playtests", "camera-data", "comments"]
    number: int
    packed: bool = False


class Gathering:
    def __init__(self, *, tracings: bool = False, history: bool = False) -> None:
        self._tracings, self._history = tracings, history
        self._files: dict[str, bytes] = {}
        self._names: dict[tuple[str, str], str] = {}
        """The path in the pack of each file that has been taken, by its kind and real path."""
        self._taken: set[str] = set()
        self._taking: set[tuple[str, str]] = set()
        self._battles: set[tuple[str, str]] = set()
        self.given: dict[str, Path] = {}
        """The files that were asked for, by their paths in the pack."""
        self.scenarios: list[Scenario] = []
        self.notes: list[str] = []
        self.private: list[Private] = []

    @property
    def files(self) -> dict[str, bytes]:
        """The scenarios in their order, and then what they need."""
        first = [name for name in self.given if kind_at(name) == "scenario"]
        return {name: self._files[name] for name in (*first, *sorted(self._files.keys() - set(first)))}

    def add(self, name: str | Path) -> None:
        """Add a file of any kind, by its path or id. Raises `FileError` if anything is not to be had."""
        if campaign_files.is_campaign(name):
            self._add_campaign(campaign_files.open_campaign(name))
            return
        if not os.path.lexists(name) and not library.find("scenario", str(name)):
            for kind in ("ruleset", "variant", ART_SET):
                if path := library.find(kind, str(name)):
                    self.given[self._take(kind, path, by_id=True)] = path
                    return
        try:
            opened = open_scenario(name)
        except WrongKind as other:
            path = Path(other.file)
            if (kind := kind_of(read_source(path), path)) == "pack":
                raise
            self.given[self._take(kind, path, by_id=False)] = path
        else:
            self._add_scenario(opened)

    def _add_campaign(self, opened: campaign_files.OpenedCampaign) -> None:
        key, campaign = (CAMPAIGN, os.path.realpath(opened.path)), opened.campaign
        if key in self._names:
            self._note(opened.path, _TWICE)
            return
        # Its name is taken first, so that a pack is called after it and not after its first battle.
        packed = self._names[key] = self._store(CAMPAIGN, opened.path.stem, ".yaml", b"")
        self.given[packed] = opened.path

        def rename(name: str) -> str:
            try:
                battle = campaign_files.open_battle(name, campaign.folder)
            except FileError as error:
                number = [each.scenario for each in campaign.battles].index(name)
                raise FileError(opened.path, str(error), opened.source.line_of(("battles", number))) from None
            self._battles.add(taken := ("scenario", os.path.realpath(battle.path)))
            self._add_scenario(battle)
            return f"../{self._names[taken]}"

        source = campaign_files.source_of(
            with_clean_pictures(campaigns.relinked(campaign, rename)),
            self._uncommented(opened.source, opened.path, []),
        )
        self._files[packed] = source.text.encode()

    def _add_scenario(self, opened: Opened) -> None:
        key, scenario = ("scenario", os.path.realpath(opened.path)), opened.scenario
        if key in self._names:
            if key not in self._battles:
                self._note(opened.path, _TWICE)
            return
        scenario = relinked(self._shared(opened), lambda reference: self._rename(reference, opened.path))
        parts = ["tracing"] * (not self._tracings) + ["versions"] * (not self._history)
        earlier = opened.source and self._uncommented(opened.source, opened.path, parts)
        source = source_of(scenario, earlier)
        if earlier and source is not earlier and Counter(earlier.comments) - Counter(source.comments):
            self._note(opened.path, "Some of its comments are not in the packed copy.")
        self._names[key] = self._store("scenario", opened.path.stem, ".yaml", source.text.encode())
        self.given[self._names[key]] = opened.path
        self.scenarios.append(scenario)

    def _shared(self, opened: Opened) -> Scenario:
        whole, share = opened.scenario, partial(as_shared, tracing=self._tracings)
        scenario = share(whole)
        if self._history:
            line = partial(_shared_line, share=share)
            kept = (changed(it, snapshot=line(it.snapshot), rules=line(it.rules)) for it in whole.versions)
            scenario = changed(scenario, versions=tuple(kept))
        had, has = _pictures(whole), _pictures(scenario)
        strays = Counter(part_at(key, value) for key, value in whole.extra.items())
        playtests = sum(len(version.playtests) for version in whole.versions)
        own = whole.rules, whole.variants, whole.text
        self._found(
            opened.path,
            Private("", "tracing", len(has) + bool(scenario.source), packed=True),
            Private(
                "", "tracing", len(had - has) + strays["tracing"] + bool(whole.source and not scenario.source)
            ),
            Private("", "versions", len(whole.versions), self._history),
            Private("", "versions", strays["versions"]),
            Private("", "playtests", playtests, self._history),
            Private("", "camera-data", int(with_clean_pictures(own) != own)),
        )
        return scenario

    def _uncommented(self, source: Source, path: Path, parts: list[str]) -> Source:
        left = without_private_comments(source, parts)
        if left is not source:
            self._found(path, Private("", "comments", len(source.comments) - len(left.comments)))
        return left

    def _found(self, file: Path, *things: Private) -> None:
        self.private += [each._replace(file=file.name) for each in things if each.number]

    def _note(self, file: Path, text: str) -> None:
        if (note := f"{file.name}: {text}") not in self.notes:
            self.notes.append(note)

    def _rename(self, reference: Reference, named_in: Path) -> str:
        """Take a file, and give what the packed copy of `named_in` must call it."""
        try:
            path = reference.find() or self._nearly(reference, named_in)
            if reference.kind == "picture" and not reference.needed and (fault := fault_in(path)):
                raise FileError(path, fault)
            packed = self._take(reference.kind, path, by_id=not reference.is_path)
        except FileError as error:
            if not reference.needed and error.file != _WHOLE:
                kind = reference.kind.replace("-", " ")
                cause = "There is no such file." if error.file == str(named_in) else error.cause
                self._note(named_in, f"The {kind} {quoted(reference.name)} was left out. {cause}")
                return ""
            if reference.in_use:
                raise
            note = f"The {reference.kind} {quoted(reference.name)} is not in use, and was left out."
            self._note(named_in, f"{note} {error.cause}")
            packed = f"{FOLDERS[reference.kind]}/{_MISSING}"
        return (
            reference.name if packed == f"{FOLDERS[reference.kind]}/{reference.name}.yaml" else f"../{packed}"
        )

    def _nearly(self, reference: Reference, named_in: Path) -> Path:
        """The file that a name would find on a system that takes no account of letter case."""
        if not reference.is_path:
            try:
                return file_named(reference.kind, reference.name, reference.folder)
            except FileError as error:
                raise FileError(named_in, error.cause) from None
        found = _in_any_case(Path(reference.folder, reference.name.replace("\\", "/")).absolute())
        named = f"the {reference.kind} {quoted(reference.name)}"
        if not found:
            advice = " Trace it again, or leave traced pictures out of the pack." * (
                reference.kind == "picture"
            )
            raise FileError(named_in, f"It names {named}, and there is no such file.{advice}")
        if len(found) > 1:
            twins = " or ".join(quoted(path.name) for path in found)
            raise FileError(named_in, f"It names {named}, which could be {twins}. Give the name exactly.")
        note = f"It names {named}, and the file is {quoted(found[0].name)}. The packed copy has it right."
        self._note(named_in, note)
        return found[0]

    def _take(self, kind: str, path: Path, *, by_id: bool) -> str:
        key = kind, os.path.realpath(path)
        if key in self._taking:
            raise FileError(path, "This ruleset extends itself.")
        if key not in self._names:
            self._taking.add(key)
            try:
                suffix, content = self._packed(kind, path)
            finally:
                self._taking.remove(key)
            # In the pack, a file called attrition.yaml would be what “attrition” means.
            is_own = not by_id or path.parent == library.own_folder(kind)
            shadows = kind != "picture" and is_own and file_stem(path.stem) in library.bundled_files(kind)
            stem = path.stem + library.OWN_ENDING * shadows
            same = (name for name, other in self._files.items() if other == content and kind_at(name) == kind)
            self._names[key] = next(same, "") or self._store(kind, stem, suffix, content)
        return self._names[key]

    def _packed(self, kind: str, path: Path) -> tuple[str, bytes]:
        if kind != "picture":
            return ".yaml", self._packed_rules(kind, path).encode()
        content = read_bytes(path, MAX_BYTES)
        try:
            cleaned = without_metadata(content)
        except HexwrightError as error:
            raise FileError(path, str(error)) from None
        self._found(path, Private("", "camera-data", int(cleaned != content)))
        return suffixes_for(cleaned)[0], cleaned

    def _packed_rules(self, kind: str, path: Path) -> str:
        source = relinked_file(path, kind, lambda base: self._rename(base, path))
        source = self._uncommented(source, path, [])
        if (cleaned := with_clean_pictures(source.data)) == source.data:
            return source.text
        self._found(path, Private("", "camera-data", 1))
        results = (each.text for each in splices(source, source.data, cleaned) if each.data == cleaned)
        return next(results, None) or to_yaml(cleaned)

    def _store(self, kind: str, stem: str, suffix: str, content: bytes) -> str:
        names = (f"{FOLDERS[kind]}/{each}{suffix}" for each in numbered(file_stem(stem)))
        name = next(name for name in names if folded(name) not in self._taken)
        self._taken.add(folded(name))
        self._files[name] = content
        check_sizes({name: len(content) for name, content in self._files.items()}, _WHOLE)
        return name


def _shared_line(packed: str, share: Callable[[Scenario], Scenario]) -> str:
    """A version's packed line. What a damaged one holds cannot be checked, so only a mark of it stays."""
    holder = Scenario(versions=(Version(snapshot=packed),))
    if not versions.readable(holder):
        return packed and "damaged"
    return versions.revised(holder, share).versions[0].snapshot


def _pictures(scenario: Scenario) -> set[str]:
    """Those that it was traced from."""
    return {each.name for each in references(scenario) if each.kind == "picture" and each.needed}


def _in_any_case(path: Path) -> list[Path]:
    def plain(name: str) -> str:
        return unicodedata.normalize("NFC", name).casefold()

    def within(folder: Path, part: str) -> list[Path]:
        if os.path.lexists(folder / part):
            return [folder / part]
        try:
            return sorted(each for each in folder.iterdir() if plain(each.name) == plain(part))
        except (OSError, ValueError):
            return []

    found = [Path(path.anchor)]
    for part in path.parts[1:]:
        found = [each for folder in found for each in within(folder, part)]
    return list(filter(os.path.isfile, found))
