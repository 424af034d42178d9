"""Building, checking and installing packs. A pack is sound only if all that is in it can be played."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import tee
from pathlib import Path

from hexwright.engine import checks
from hexwright.engine.base.words import counted
from hexwright.engine.checks.rules_files import validate_rules_file
from hexwright.engine.core import plugins
from hexwright.engine.play.campaigns import checks as campaign_checks
from hexwright.schema.base.data import value_at
from hexwright.schema.base.filenames import file_stem
from hexwright.schema.base.problems import HexwrightError, Problem, errors_in, quoted
from hexwright.schema.base.records import changed, read_record, write_record
from hexwright.schema.campaign_files import open_campaign
from hexwright.schema.catalog import art_sets
from hexwright.schema.catalog.layers import layers_of, read_rules_file
from hexwright.schema.catalog.rulebook import SEAMS, rules_for
from hexwright.schema.edits.references import references
from hexwright.schema.model.art_sets import ART_SET
from hexwright.schema.model.campaigns import CAMPAIGN
from hexwright.schema.model.manifest import LONGEST_TITLE, USUAL_ID_ENDING, Manifest, PlugIn, kind_at
from hexwright.schema.packs.archive import Pack, read_pack
from hexwright.schema.packs.gathering import Gathering, Private
from hexwright.schema.packs.opening import OpenedPack, unpacked

FIRST_VERSION = "1.0"
_MOST_TOLD = 20

Progress = Callable[[int], object]
"""It is told how many files have been checked."""
_Seams = Iterator[tuple[str, set[tuple[str, str]]]]
"""Files' paths in the pack, each with its choice at the seams."""


class Faulty(HexwrightError):
    """Some of a pack's files have errors."""

    def __init__(self, headline: str, faults: list[tuple[str, Problem]]) -> None:
        super().__init__(headline, faults)
        self.headline, self.faults = headline, faults

    @property
    def lines(self) -> list[str]:
        told = [f"{file}{f', line {p.line}' if p.line else ''}: {p.message}" for file, p in self.faults]
        return told[:_MOST_TOLD] + [f"…and {len(told) - _MOST_TOLD} more."] * (len(told) > _MOST_TOLD)

    def __str__(self) -> str:
        return "\n  ".join([self.headline, *self.lines])


@dataclass(frozen=True)
class Checked:
    """A pack with no errors."""

    pack: Pack
    notes: tuple[str, ...] = ()
    """What its maker or user should know."""
    private: tuple[Private, ...] = ()
    """What a build found of the designer's own, whether it went in or not."""


def build(
    files: Sequence[str | Path],
    about: Manifest | None = None,
    *,
    tracings: bool = False,
    history: bool = False,
    progress: Progress = lambda done: None,
) -> Checked:
    """Pack scenarios and rules files with all that they need. What `about` leaves empty comes from them.

    Traced pictures go in only with `tracings`, and earlier versions and playtests only with `history`.
    """
    gathering = Gathering(tracings=tracings, history=history)
    for file in files:
        gathering.add(file)
    if not gathering.given:
        raise HexwrightError("A pack needs at least one scenario, campaign, ruleset, variant or art set.")
    about = _filled_in(about or Manifest(), gathering)
    # It is the packed copies that are checked, so that nothing can work only on this machine.
    pack = Pack.of(about, gathering.files)
    with unpacked(pack, "") as opened:
        # Lazily, so that each file's rules are still cached when it is checked.
        files_to_check, seams = tee(_to_check(opened))
        found = _problems(opened, files_to_check, progress)
        needed = sorted({*_plug_ins(seams)}, key=lambda plug_in: (plug_in.seam, plug_in.use))
    named = {file: str(gathering.given.get(file, file)) for file in found}
    if faults := [(named[file], problem) for file in found for problem in errors_in(found[file])]:
        raise Faulty("The pack cannot be built until these are put right:", faults)
    notes = [
        f"{Path(named[file]).name}: It has {counted(count, 'warning')}, and can be played."
        for file, problems in found.items()
        if (count := sum(problem.severity == "warning" for problem in problems))
    ]
    notes += [
        f"It needs {_described(each)}. That is not in the pack: players must install it." for each in needed
    ]
    if tuple(needed) != about.plug_ins:
        pack = Pack.of(changed(about, plug_ins=tuple(needed)), gathering.files)
    return Checked(pack, (*gathering.notes, *notes), tuple(gathering.private))


def _filled_in(about: Manifest, gathering: Gathering) -> Manifest:
    """Nothing here depends on where the pack is written, or when."""
    scenarios, (first, origin) = gathering.scenarios, next(iter(gathering.given.items()))
    is_campaign = kind_at(first) == CAMPAIGN
    rules_file = None if scenarios and not is_campaign else read_rules_file(origin, kind_at(first))[0]
    title = write_record(rules_file).get("name") if rules_file else scenarios[0].title
    more = f" and {len(scenarios) - 1} more" * (len(scenarios) > 1 and not is_campaign)
    licences = {scenario.about.licence.strip() for scenario in scenarios}
    return changed(
        about,
        id=about.id.strip().lower() or usual_id(origin),
        version=about.version.strip() or FIRST_VERSION,
        title=_one_line(about.title)
        or _one_line(str(title or origin.stem))[: LONGEST_TITLE - len(more)] + more,
        authors=_names(about.authors) or _names(scenario.about.author for scenario in scenarios),
        licence=about.licence.strip() or (licences.pop() if len(licences) == 1 else ""),
        description=about.description.strip(),
    )


def usual_id(first: Path) -> str:
    return file_stem(first.stem) + USUAL_ID_ENDING


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _names(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(_one_line, names))))


def verify(path: Path, progress: Progress = lambda done: None) -> Checked:
    """Read a pack and check all that is in it. Raises `HexwrightError` if it is not fit to install."""
    return check(read_pack(path), path, progress)


def check(pack: Pack, path: Path, progress: Progress = lambda done: None) -> Checked:
    """The same, for a pack that has been read from `path` already."""
    with unpacked(pack, path) as opened:
        found = problems_in(opened, progress)
    if faults := [(file, problem) for file in found for problem in errors_in(found[file])]:
        raise Faulty(f"{path}: It cannot be played, because of errors in what it holds:", faults)
    return Checked(pack, tuple(lacking(pack.manifest)))


def lacking(manifest: Manifest) -> list[str]:
    """A sentence for each plug-in that a pack needs and this machine does not have."""
    return [
        f"It needs {_described(each)}, which is not installed. Scenarios that use it cannot be played without."
        for each in manifest.plug_ins
        if each.use not in plugins.names(each.seam)
    ]


def _described(plug_in: PlugIn) -> str:
    package = f", from the Python package {quoted(plug_in.package)}" * bool(plug_in.package)
    return f"the plug-in {plugins.GROUPS[plug_in.seam]} {quoted(plug_in.use)}{package}"


def problems_in(pack: OpenedPack, progress: Progress = lambda done: None) -> dict[str, list[Problem]]:
    """What is wrong with each file, by its path in the pack. One that needs a missing plug-in cannot be checked."""
    return _problems(pack, _to_check(pack), progress)


def _problems(pack: OpenedPack, files: _Seams, progress: Progress) -> dict[str, list[Problem]]:
    missing = {
        (each.seam, each.use) for each in pack.manifest.plug_ins if each.use not in plugins.names(each.seam)
    }
    found: dict[str, list[Problem]] = {}
    for file, seams in files:
        if not seams & missing:
            if draft := pack.opened.get(file):
                found[file] = checks.validate(draft.scenario, draft.source)
            elif kind_at(file) == CAMPAIGN:
                opened = open_campaign(pack.folder / file)
                found[file] = campaign_checks.validate(opened.campaign, opened.source)
            elif kind_at(file) == ART_SET:
                found[file] = art_sets.problems_in_file(pack.folder / file)
            else:
                found[file] = validate_rules_file(pack.folder / file, kind_at(file))
        progress(len(found))
    return found


def _to_check(pack: OpenedPack) -> _Seams:
    """The scenarios, and the rules files and art sets that none of them names, each with its choice at the seams."""
    named: set[Path | None] = set()
    every: set[tuple[str, str]] = set()
    for file, draft in pack.opened.items():
        rules = rules_for(draft.scenario)
        named |= {layer.file for layer in layers_of(draft.scenario)}
        named |= {reference.find() for reference in references(draft.scenario)}
        every |= (seams := {(seam, getattr(rules, seam).use) for seam in SEAMS})
        yield file, seams
    yield from ((file, every) for file in pack.manifest.files(CAMPAIGN) if (pack.folder / file).is_file())
    used = {(path.parent.name, path.name) for path in (each.resolve() for each in named if each)}
    for file in (
        *pack.manifest.files("ruleset"),
        *pack.manifest.files("variant"),
        *pack.manifest.files(ART_SET),
    ):
        if tuple(file.split("/")) not in used:
            data = write_record(read_rules_file(pack.folder / file, kind_at(file))[0])
            uses = (
                (seam, value_at(data, ("rules", seam, "use")) or value_at(data, ("needs", seam)))
                for seam in SEAMS
            )
            yield file, {(seam, use) for seam, use in uses if isinstance(use, str)}


def _plug_ins(files: _Seams) -> Iterator[PlugIn]:
    for _, seams in files:
        for seam, use in seams:
            if (package := plugins.package_of(seam, use)) not in (None, "hexwright"):
                yield read_record(PlugIn, {"seam": seam, "use": use, "package": package})
