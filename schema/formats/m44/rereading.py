"""Changing which of a briefing's rules a scenario has, and giving an earlier import the fuller rules.

Both write the scenario out as a file, change that, and import it. What then differs is taken over, except where
the designer has put something of their own.
"""

from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, TypeVar

from hexwright.schema.base.data import freeze
from hexwright.schema.base.hexes import NOWHERE, Hex
from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.base.records import changed
from hexwright.schema.catalog.layers import readable_chain
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.legend import with_terrain
from hexwright.schema.edits.starting import with_board_rules
from hexwright.schema.formats.m44.addenda import GROWING_HAND, is_addendum, read_back
from hexwright.schema.formats.m44.amending import MARK, Amender, undo
from hexwright.schema.formats.m44.cues import Rule, every_rule
from hexwright.schema.formats.m44.draft import APPROXIMATED, IN_WORDS, KEPT, NO_RULE
from hexwright.schema.formats.m44.editions import EDITION, is_imported, is_outdated
from hexwright.schema.formats.m44.exporting import Transcript, transcribed
from hexwright.schema.formats.m44.fitting import fitted, usual_ids, with_side_ids
from hexwright.schema.formats.m44.forces import AIRDROP
from hexwright.schema.formats.m44.importing import briefed, in_words, scenario_of, sentences_of
from hexwright.schema.formats.m44.options import SLOW_LANDING, variants_by_option
from hexwright.schema.formats.m44.pieces import EXPANDED, table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.formats.m44.sentences import Sentence
from hexwright.schema.model.scenario import DEFAULT_RULESET, NOTE, Medal, Obstacle, Scenario, Unit
from hexwright.schema.model.variants import VariantUse

_Piece = TypeVar("_Piece", bound=Unit | Obstacle | Medal)
_Entry = TypeVar("_Entry")
_LOOKS_ONLY = {"name", "look", "colour", "extends"}


class Switch(NamedTuple):
    rule: Rule
    is_on: bool


class Reading(NamedTuple):
    """What has become of a sentence."""

    text: str
    switches: tuple[Switch, ...]
    state: str
    """`read`, `skipped`, `unread`, `flavour`, or `settled` where the designer has switched its rules."""


def _root(data: object) -> Part:
    return Part(deepcopy(data), Path("m44"))


def _transcript(scenario: Scenario) -> Transcript:
    if scenario.board.is_short(0):
        raise HexwrightError("The rules of a .m44 briefing need a board whose first row is a long one.")
    return transcribed(fitted(scenario)[0])


def _like(mine: Scenario, imported: Scenario) -> Scenario:
    """An import with the ids that a scenario has for its sides."""
    return with_side_ids(imported, {usual: own for own, usual in usual_ids(mine).items()})


def _settled(scenario: Scenario) -> dict[str, list[str]]:
    """The keys of the rules that the designer has left, or put, on some sentences."""
    entries = Part.of(scenario.m44.get("settled")).items()
    return {each["sentence"].text(): [key.text() for key in each["rules"].items()] for each in entries}


def _is_on(scenario: Scenario, written: Transcript, rule: Rule, sentence: str) -> bool | None:
    """None if the map has nothing for the rule to be about."""
    in_force = {use.id for use in scenario.variants if use.enabled}
    if in_force & {*rule.cue.like} or (
        rule.id == GROWING_HAND and any(side.draws for side in scenario.sides)
    ):
        return True
    root = _root(written.data)
    had = variants_by_option(root["game_info"])
    amender = Amender(root, {at for _, at in written.own})
    if not amender.apply(rule, sentence):
        return None
    # A variant counts with any settings, though the file's option stands for only some.
    wanted = {
        use.id
        for key, uses in variants_by_option(root["game_info"]).items()
        if key not in had
        for use in uses
    }
    is_dropped = AIRDROP in rule.cue.options and any(g.arrives == "paradrop" for g in scenario.reinforcements)
    return not amender.changes or is_dropped or bool(wanted and wanted <= in_force and not rule.cue.pieces)


def readings(scenario: Scenario) -> list[Reading]:
    """The briefing's sentences that are, or may be, rules. Of prose typed in Hexwright, only those that name one."""
    chain = readable_chain(scenario.ruleset, scenario.folder).values()
    if is_outdated(scenario) or DEFAULT_RULESET not in (ruleset.id for ruleset in chain):
        return []
    try:
        return list(_readings(scenario))
    except HexwrightError:
        return []  # A draft that no file could hold has no such rules.


def _readings(scenario: Scenario) -> Iterator[Reading]:
    settled, written = _settled(scenario), None
    sentences = sentences_of(scenario)
    # A sentence that has since been reworded can still be settled.
    listed = (
        line.removeprefix(IN_WORDS)[1:-1] for line in scenario.unenforced if line.startswith(f"{IN_WORDS}“")
    )
    sentences += [Sentence(text) for text in listed if all(each.text != text for each in sentences)]
    for sentence in sentences:
        given = {rule.key: rule for rule in sentence.rules}
        attached = {key: every_rule()[key] for key in settled.get(sentence.text, ()) if key in every_rule()}
        switches = []
        for rule in (attached | given).values():
            written = written or _transcript(scenario)
            if (is_on := _is_on(scenario, written, rule, sentence.text)) is not None:
                switches.append(Switch(rule, is_on))
        if in_words(sentence.text) in scenario.unenforced:
            state = "unread"
        elif sentence.text in settled:
            state = "settled" if switches else "flavour"
        elif switches or (is_addendum(sentence.text) and read_back(scenario, sentence.text)):
            state = "read"
        elif is_imported(scenario):
            state = "skipped" if sentence.status == "skipped" else "flavour"
        else:
            continue
        yield Reading(sentence.text, tuple(switches), state)


def named_but_off(scenario: Scenario) -> Iterator[tuple[Rule, str]]:
    """Each known rule that the briefing names and play lacks, unless the designer has settled its sentence."""
    if any(sentence.rules for sentence in sentences_of(scenario)):
        for each in readings(scenario):
            if each.text not in _settled(scenario):
                yield from ((switch.rule, each.text) for switch in each.switches if not switch.is_on)


def _settling(scenario: Scenario, sentence: str, keys: Iterable[str] | None) -> Scenario:
    """With None, the sentence is open again."""
    settled = {text: rules for text, rules in _settled(scenario).items() if text != sentence}
    settled |= {} if keys is None else {sentence: list(dict.fromkeys(keys))}
    kept = {key: value for key, value in scenario.m44.items() if key != "settled"}
    kept |= (
        {"settled": [{"sentence": text, "rules": rules} for text, rules in settled.items()]}
        if settled
        else {}
    )
    lines = [line for line in scenario.unenforced if line != in_words(sentence)]
    return changed(scenario, m44=freeze(kept), unenforced=(*lines, *[in_words(sentence)] * (keys is None)))


def mark_as_flavour(scenario: Scenario, sentence: str, is_flavour: bool = True) -> Scenario:
    return _settling(scenario, sentence, _settled(scenario).get(sentence, ()) if is_flavour else None)


def switch(scenario: Scenario, sentence: str, rule: Rule, on: bool) -> Scenario:
    """Switch a sentence's rule, or attach one to it. Raises `HexwrightError` with the cause if that cannot be."""
    sentences, written = sentences_of(scenario), _transcript(scenario)
    own = next((each for each in sentences if each.text == sentence), Sentence(sentence))
    rule = next((each for each in own.rules if each.key == rule.key), rule)
    root, spared = _root(written.data), {at for _, at in written.own}
    if on:
        if not Amender(root, spared).apply(rule, sentence):
            raise HexwrightError(f"The map has nothing that “{rule.title}” could apply to.")
    else:
        undo(root.data, rule.key.__eq__, keeps_notes=True)
        for key in rule.cue.options:
            if root.data["game_info"].get("options", {}).get(key) == written.data["game_info"].get(
                "options", {}
            ).get(key):
                root.data["game_info"].get("options", {}).pop(key, None)
        for other in (each for each in sentences if each.text != sentence and rule in each.rules):
            if _is_on(scenario, written, rule, other.text):
                Amender(root, spared).apply(rule, other.text)
    result = _merged(
        scenario, written, *(_like(scenario, scenario_of(each)) for each in (_root(written.data), root))
    )
    if not on:
        uses = (replace(use, enabled=False) if use.id in rule.cue.like else use for use in result.variants)
        result = changed(result, variants=tuple(uses))
        if _is_on(result, _transcript(result), rule, sentence):
            raise HexwrightError(
                f"“{rule.title}” comes from the pieces on the map. Change those to be rid of it."
            )
    keys = [key for key in _settled(scenario).get(sentence, ()) if key != rule.key]
    if rule not in own.rules:
        keys += [rule.key] * on
        return _settling(result, sentence, keys or (() if own.rules else None))
    if in_words(sentence) in scenario.unenforced:
        return result
    return _settling(result, sentence, keys) if keys or not on else _unsettled(result, sentence)


def _unsettled(scenario: Scenario, sentence: str) -> Scenario:
    return changed(_settling(scenario, sentence, None), unenforced=scenario.unenforced)


def with_fuller_rules(scenario: Scenario) -> Scenario:
    """An outdated import as it would be imported now, with the designer's edits. Any other stays as it is."""
    if not is_outdated(scenario):
        return scenario
    written = _transcript(scenario)
    try:
        after = _like(scenario, briefed(_root(written.data), {at for _, at in written.own}))
    except FileError as error:
        raise HexwrightError(f"What the scenario keeps under “m44” cannot be read: {error.cause}") from None
    given = (
        Part.of(written.data)["game_info"]["options"].mapping() | Part.of(written.data)["options"].mapping()
    )
    former = {use for key, use in table("first_edition")["options"].items() if key in given}
    former |= {SLOW_LANDING} if AIRDROP in given else set()
    groups = {group.id for group in scenario.reinforcements}
    before = replace(
        after,
        variants=tuple(use for use in scenario.variants if use.id in former and use.enabled),
        reinforcements=tuple(
            g
            for g in after.reinforcements
            if g.id in groups or (g.drops_before_play and _has_drops(scenario))
        ),
        zones=tuple(zone for zone in after.zones if zone.id.startswith("group-") or scenario.zone(zone.id)),
        unenforced=tuple(
            line
            for line in scenario.unenforced
            if line.startswith((APPROXIMATED, NO_RULE, KEPT, IN_WORDS))
            or (line.startswith(NOTE) and "standard deck" in line)
        ),
    )
    result = with_board_rules(_merged(scenario, written, before, after))
    # The first edition put the bibliography in the notes.
    text = {**result.text, result.language: changed(result.briefing, notes=after.briefing.notes)}
    about = changed(result.about, sources=after.about.sources)
    return changed(result, text=freeze(text), about=about, m44=freeze({**result.m44, "edition": EDITION}))


def _has_drops(scenario: Scenario) -> bool:
    return any(group.arrives == "paradrop" for group in scenario.reinforcements)


def _three_way(
    mine: Iterable[_Entry], before: Iterable[_Entry], after: Iterable[_Entry]
) -> tuple[_Entry, ...]:
    old, new = list(before), list(after)
    kept = [each for each in mine if each not in old or each in new]
    return (*kept, *(each for each in new if each not in old and each not in kept))


def _variants(mine: Scenario, before: Scenario, after: Scenario) -> tuple[VariantUse, ...]:
    old, new = ({use.id: use for use in each.variants} for each in (before, after))
    uses = [use for use in mine.variants if use.id in new or use.id not in old]
    for number, use in enumerate(uses):
        if use.id in new and new[use.id] != old.get(use.id):
            # Settings that the designer has changed stand.
            own = {k: v for k, v in use.settings.items() if use.id not in old or is_outdated(mine)}
            uses[number] = replace(use, enabled=True, settings=freeze({**new[use.id].settings, **own}))
    listed = {*old, *(use.id for use in uses)}
    return (*uses, *(use for id_, use in new.items() if id_ not in listed))


def _place(piece: Unit | Obstacle | Medal) -> Hex:
    return piece.at if isinstance(piece.at, Hex) else next(iter(piece.at), NOWHERE)


def _pieces(
    name: str, mine: tuple[_Piece, ...], theirs: tuple[_Piece, ...], written: Transcript, after: Scenario
) -> tuple[_Piece, ...]:
    """Hex by hex, those of the new import in place of the scenario's, in the scenario's order."""

    def sort(piece: Unit | Obstacle | Medal) -> str:
        return piece.kind if isinstance(piece, Medal) else piece.type

    def is_own(piece: Unit | Obstacle | Medal) -> bool:
        hexes = piece.at if isinstance(piece, Medal) else (piece.at,)
        return not hexes or any(at not in after.board for at in hexes)

    spared = {_place(piece) for piece in mine if is_own(piece)} | {
        at for kind, at in written.own if kind == name
    }
    waiting: list[_Piece] = [each for each in theirs if _place(each) not in spared]
    found: list[_Piece] = []
    for piece in mine:
        if _place(piece) in spared:
            found.append(piece)
        elif here := [each for each in waiting if _place(each) == _place(piece)]:
            twin = next((each for each in here if sort(each) == sort(piece)), here[0])
            waiting.remove(twin)
            names = (
                *["country"] * bool(getattr(piece, "country", "")),
                "name",
                "value",
                "squad",
                "control",
                "extra",
            )
            found.append(replace(twin, **{key: getattr(piece, key) for key in names if hasattr(piece, key)}))
    return (*found, *waiting)


def _in_use(scenario: Scenario) -> set[tuple[str, str]]:
    troops = [*scenario.units, *(unit for group in scenario.reinforcements for unit in group.units)]
    used = {("terrain", scenario.terrain_at(at)) for at in scenario.board.hexes()}
    used |= {("obstacles", each.type) for each in scenario.obstacles}
    used |= {pair for each in troops for pair in (("units", each.type), ("badges", each.badge))}
    for name, value in (setting for use in scenario.variants for setting in use.settings.items()):
        used |= {(f"{kind}s", str(value)) for kind in ("unit", "badge") if name.endswith(kind)}
    types = {kind: Part.of(scenario.rules.get(kind)) for kind in ("terrain", "obstacles", "units", "badges")}
    while more := {(kind, types[kind][id_]["extends"].text()) for kind, id_ in used} - used:
        used |= more
    return used


def _rules(mine: Scenario, result: Scenario, after: Scenario) -> dict[str, object]:
    """The scenario's own rules, with the types that its pieces now need and without those that they have left."""
    rules, was, now = (
        Part.of(mine.rules).mapping(),
        _in_use(mine),
        _in_use(replace(result, rules=after.rules)),
    )
    now |= _in_use(result)
    standard = rules_for(replace(after, rules=freeze({}), variants=()))
    for kind, id_ in sorted(was | now):
        own, new = rules.setdefault(kind, {}), Part.of(after.rules.get(kind)).mapping().get(id_)
        is_stand_in = is_outdated(mine) and "name" in own.get(id_, ()) and own[id_].keys() <= _LOOKS_ONLY
        if (kind, id_) not in now or (
            is_stand_in and new is None and id_ in getattr(standard, kind) and id_ in table(kind)
        ):
            own.pop(id_, None)
        elif new is not None and (id_ not in own or is_stand_in):
            own[id_] = new
    return {key: value for key, value in rules.items() if value or mine.rules.get(key) == value}


def _country(side_id: str, scenario: Scenario) -> str:
    return side.country if (side := scenario.side(side_id)) else ""


def _merged(mine: Scenario, written: Transcript, before: Scenario, after: Scenario) -> Scenario:
    repainted = {
        at: after.terrain_at(at)
        for at in after.board.hexes()
        if mine.on_map(at)
        and ("terrain", at) not in written.own
        and after.terrain_at(at) != mine.terrain_at(at)
    }
    if not is_outdated(mine):
        # A piece that the change does not touch stays just as it is.
        for name in ("units", "obstacles", "medals"):
            touched = set(map(_place, {*getattr(before, name)} ^ {*getattr(after, name)}))
            places = {_place(each) for scenario in (mine, after) for each in getattr(scenario, name)}
            written = written._replace(own=written.own | {(name, at) for at in places - touched})
    laid = {path.type for path in mine.paths}
    gone = {group.id for group in before.reinforcements} - {group.id for group in after.reinforcements}
    groups = [group for group in mine.reinforcements if group.id not in gone]
    amended = [tile for tile in after.m44.get("tiles", ()) if MARK in tile]
    kept = after.m44 if is_imported(mine) else {"tiles": amended} if amended else {}
    result = changed(
        with_terrain(mine, repainted) if repainted else mine,
        ruleset=EXPANDED
        if mine.ruleset == DEFAULT_RULESET != after.ruleset
        and (is_outdated(mine) or before.ruleset != after.ruleset)
        else mine.ruleset,
        sides=tuple(
            changed(s, country=s.country or _country(s.id, after) * is_outdated(mine)) for s in mine.sides
        ),
        variants=_variants(mine, before, after),
        paths=(*mine.paths, *(path for path in after.paths if path.type not in laid and is_outdated(mine))),
        units=_pieces("units", mine.units, after.units, written, after),
        obstacles=_pieces("obstacles", mine.obstacles, after.obstacles, written, after),
        medals=_pieces("medals", mine.medals, after.medals, written, after),
        zones=_three_way(mine.zones, before.zones, after.zones),
        reinforcements=(*groups, *(g for g in after.reinforcements if g not in before.reinforcements)),
        unenforced=_three_way(mine.unenforced, before.unenforced, after.unenforced),
        m44=freeze({**kept, **{key: mine.m44[key] for key in mine.m44.keys() & {"settled"}}}),
    )
    return changed(result, rules=freeze(_rules(mine, result, after)))
