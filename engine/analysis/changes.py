"""What differs between two scenarios, in plain words."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from hexwright.engine.analysis.naming import TIME_LIMITS, places, unit_name
from hexwright.engine.analysis.trials import first_side
from hexwright.engine.base.words import counted, does, listed
from hexwright.engine.core.setup import Setup
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.rules.assemble import assemble
from hexwright.engine.text.entries import describe_entry
from hexwright.schema.base.data import Data, KeyPath, freeze, thaw, value_at
from hexwright.schema.base.hexes import NOWHERE, Hex
from hexwright.schema.base.problems import quoted
from hexwright.schema.base.records import Record, fields_of
from hexwright.schema.catalog.layers import readable_variant
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.edits.embedding import with_rules_embedded
from hexwright.schema.edits.entries import hexes_of
from hexwright.schema.edits.versions import bare
from hexwright.schema.model.scenario import Briefing, Group, Medal, Obstacle, Scenario, Unit

R = TypeVar("R", bound=Record)
P = TypeVar("P", Unit, Obstacle)

_LONGEST_VALUE = 40
_WORDED = ("modifiers", "triggers", "markers", "counters", "dice", "scripts", "choices", "paragraphs")
_SCRIPTED = ("modifiers", "triggers", "do")


def changes(before: Scenario, after: Scenario) -> list[str]:
    """A line for each change, those that matter most to play first. Empty only if the two are alike."""
    inside = with_rules_embedded(before), with_rules_embedded(after)
    # Two rules files of one name may differ, and a version holds its own copy of one.
    if inside[0].ruleset == inside[1].ruleset:
        before, after = inside
    parts = (_sides, _rules, _units, _groups, _medals, _obstacles, _ground, _words)
    lines = [f"{line[:1].upper()}{line[1:]}" for part in parts for line in part(before, after)]
    if not lines and bare(before) != bare(after):
        return ["Only the order of entries, or details that are not shown on the map"]
    return lines


def _value(data: Data) -> str:
    if isinstance(data, bool):
        return "yes" if data else "no"
    if isinstance(data, list | tuple):
        data = ", ".join(map(_value, data))
    text = "none" if data in (None, "") else " ".join(str(data).split())
    return text if len(text) <= _LONGEST_VALUE else f"{text[:_LONGEST_VALUE]}…"


def _fields(name: str, old: R, new: R, skip: Sequence[str] = ()) -> Iterator[str]:
    for key, field in fields_of(type(old)).items():
        was, now = getattr(old, field.name), getattr(new, field.name)
        if was == now or key in (*skip, "m44"):
            continue
        title = (field.spec.title or key.replace("_", " ")).lower()
        if isinstance(was, Record):
            yield from _fields(name, was, now)
        elif field.spec.long or any(
            isinstance(each, tuple) and each and isinstance(each[0], Record) for each in (was, now)
        ):
            yield f"{name}: {title} changed"
        else:
            was, now = (None if each is None else field.codec.write(each) for each in (was, now))
            yield f"{name}: {title} {_value(now)} instead of {_value(was)}"


def _matched(
    old: Sequence[R],
    new: Sequence[R],
    key: Callable[[R], Hashable],
    name: Callable[[R], str],
    skip: Sequence[str] = (),
) -> Iterator[str]:
    """Compares things that are matched by a key, such as an id."""
    was, now = {key(each): each for each in old}, {key(each): each for each in new}
    yield from (f"{name(each)} removed" for id_, each in was.items() if id_ not in now)
    for id_, each in now.items():
        yield from _fields(name(each), was[id_], each, skip) if id_ in was else [f"{name(each)} added"]


def _sides(before: Scenario, after: Scenario) -> Iterator[str]:
    for new in after.sides:
        old = before.side(new.id) or new
        if old.medals != new.medals:
            yield f"{does(new.title, 'need')} {counted(new.medals, 'medal')} to win instead of {old.medals}"
        if old.cards != new.cards:
            yield f"{does(new.title, 'hold')} {counted(new.cards, 'card')} instead of {old.cards}"
    yield from _matched(before.sides, after.sides, lambda s: s.id, lambda s: s.title, ("medals", "cards"))
    if len(before.sides) == len(after.sides) == 2:
        was, now = (each.sides[first_side(each)] for each in (before, after))
        if was.id != now.id:
            yield f"{does(now.title, 'move')} first instead of {was.title}"


def _variants(scenario: Scenario) -> dict[str, tuple[Data, Data]]:
    """Each variant in force by its name, with every parameter's value and, if it is embedded, its rules."""
    found: dict[str, tuple[Data, Data]] = {}
    for use in scenario.variants:
        if variant := readable_variant(use, scenario.folder):
            title, values = variant.title, variant.values(use.settings)
            named = {variant.parameters[key].name or key: value for key, value in values.items()}
        else:
            title, named = use.id, dict(use.settings)
        if use.enabled:
            found[title] = named, use.embedded.rules if use.embedded else {}
    return found


def _is_off(rule: Mapping[str, Data]) -> bool:
    return not rule.get("enabled", True)


def _data(name: str, old: Data, new: Data, path: tuple[str, ...] = ()) -> Iterator[str]:
    if old == new:
        return
    is_house_rule = len(path) == 2 and path[0] in ("modifiers", "triggers")
    are_mappings = isinstance(old, Mapping) and isinstance(new, Mapping)
    if is_house_rule and are_mappings and _is_off(old) != _is_off(new):
        yield f"The rule {quoted(str(new.get('name') or path[1]))} is switched {'off' if _is_off(new) else 'on'}"
        yield from _data(name, {**old, "enabled": True}, {**new, "enabled": True}, path)
    elif isinstance(old or new, Mapping) and isinstance(new or old, Mapping):
        old, new = old or {}, new or {}
        for key in {**old, **new}:
            yield from _data(name, old.get(key), new.get(key), (*path, str(key).replace("_", " ").lower()))
    elif any(isinstance(each, tuple) and any(isinstance(x, Mapping) for x in each) for each in (old, new)):
        yield f"{name}: {', '.join(path)} changed"
    else:
        was, now = ("the usual" if each is None else _value(each) for each in (old, new))
        if new and path[:2] == ("victory", "with") and (limit := TIME_LIMITS.get(path[-1].replace(" ", "_"))):
            yield f"The game ends after {limit} {now} instead of {was}"
        else:
            what = ", ".join(step for step in path if step != "with")
            yield f"{name}: {what} {'is as usual' if new is None else now} instead of {was}"


def _in_the_language(rules: Mapping[str, Data]) -> Iterator[KeyPath]:
    """The paths of the entries that are rules and scripts, and not a few numbers."""
    for table, entries in rules.items():
        for name, entry in entries.items() if isinstance(entries, Mapping) else ():
            if table in _WORDED or (isinstance(entry, Mapping) and not entry.keys().isdisjoint(_SCRIPTED)):
                yield table, name


def _reworded(name: str, old: Data, new: Data, before: Context, after: Context) -> Iterator[str]:
    """Compares two sets of changes to the rules: by their sentences where those differ, and else by their keys."""
    old, new = thaw(old or {}), thaw(new or {})
    for path in dict.fromkeys([*_in_the_language(old), *_in_the_language(new)]):
        pair = [value_at(getattr(context.rules, str(path[0]), None), path[1:]) for context in (before, after)]
        is_on = all(getattr(entry, "enabled", True) for entry in pair)
        if value_at(old, path) == value_at(new, path) or not is_on:
            continue
        was, now = (
            describe_entry(entry, path, c) if entry else ""
            for entry, c in zip(pair, (before, after), strict=True)
        )
        if was != now:
            title = quoted((pair[1] or pair[0]).name)
            yield (
                f"{title} now reads: {now} It was: {was}"
                if was and now
                else f"{title} is {'added' if now else 'removed'}: {now or was}"
            )
            for rules in (old, new):
                if isinstance(entries := rules.get(path[0]), dict):
                    entries.pop(path[1], None)
    yield from _data(
        name, *(freeze({key: part for key, part in rules.items() if part != {}}) for rules in (old, new))
    )


def _rules(before: Scenario, after: Scenario) -> Iterator[str]:
    contexts = [Context(rules_for(each), each, generated=True) for each in (before, after)]
    if before.ruleset != after.ruleset:
        yield f"The ruleset is {after.ruleset} instead of {before.ruleset}"
    was, now = _variants(before), _variants(after)
    yield from (f"The variant {quoted(title)} is switched off" for title in was if title not in now)
    for title, values in now.items():
        if title in was:
            yield from _data(title, was[title][0], values[0])
            yield from _reworded(title, was[title][1], values[1], *contexts)
        else:
            yield f"The variant {quoted(title)} is switched on"
    yield from _reworded("Scenario rules", before.rules, after.rules, *contexts)
    if before.ruleset != after.ruleset or was.keys() != now.keys():
        yield from _time_limit(assemble(before), assemble(after))


def _time_limit(before: Setup, after: Setup) -> Iterator[str]:
    was, now = before.victory.last_round(), after.victory.last_round()
    if was and not now:
        yield f"There is no longer a time limit of {counted(was, before.command.round_name)}"
    elif now and not was:
        yield f"There is now a time limit of {counted(now, after.command.round_name)}"


def _placed(old: Sequence[P], new: Sequence[P], name: Callable[[P], str]) -> Iterator[str]:
    """Compares things on hexes. One removed and an equal one added elsewhere count as a move."""
    had, has = Counter(old), Counter(new)
    gone, come = list((had - has).elements()), list((has - had).elements())
    staying = {(each.at, each.type, each.side): each for each in come}
    for was in gone.copy():
        if (now := staying.pop((was.at, was.type, was.side), None)) is not None:
            gone.remove(was)
            come.remove(now)
            yield from _fields(f"{name(was)} at {was.at.label}", was, now)
    alike: dict[P, tuple[list[Hex], list[Hex]]] = {}
    for column, things in enumerate((gone, come)):
        for each in things:
            alike.setdefault(replace(each, at=NOWHERE), ([], []))[column].append(each.at)
    for kind, (starts, ends) in alike.items():
        moves = min(len(starts), len(ends))
        if moves:
            yield f"{name(kind)} moved from {places(starts[:moves])} to {places(ends[:moves])}"
        if starts[moves:]:
            yield f"{name(kind)} at {places(starts[moves:])} removed"
        if ends[moves:]:
            yield f"{name(kind)} added at {places(ends[moves:])}"


def _units(before: Scenario, after: Scenario) -> Iterator[str]:
    rules = rules_for(after)
    yield from _placed(before.units, after.units, lambda unit: unit_name(after, rules, unit.side, unit))
    yield from _matched(
        before.tokens,
        after.tokens,
        lambda token: (token.side, token.badge),
        lambda token: f"The token {quoted(token.badge)} of {after.side_title(token.side)}",
    )


def _groups(before: Scenario, after: Scenario) -> Iterator[str]:
    def name(group: Group) -> str:
        return f"The group {quoted(group.title)}"

    yield from _matched(before.reinforcements, after.reinforcements, lambda g: g.id, name, ("turn", "units"))
    earlier, rules = {group.id: group for group in before.reinforcements}, rules_for(after)
    for new in after.reinforcements:
        old = earlier.get(new.id, new)
        if old.turn != new.turn:
            yield f"{name(new)} is due on turn {new.turn} instead of {old.turn}"
        for verb, more, fewer in (("loses", old, new), ("gains", new, old)):
            if troops := Counter(more.units) - Counter(fewer.units):
                kinds = (
                    f"{count} {unit_name(after, rules, new.side, each)}" for each, count in troops.items()
                )
                yield f"{name(new)} {verb} {listed(kinds)}"


def _medals(before: Scenario, after: Scenario) -> Iterator[str]:
    def name(medal: Medal) -> str:
        return f"The objective {quoted(medal.name) if medal.name else f'at {places(medal.at)}'}"

    old = list(before.medals)
    for number, (was, now) in enumerate(zip(old, after.medals, strict=False)):
        if was not in after.medals and now not in old and replace(was, at=now.at) == now:
            old[number] = now
            called = f"The objective {quoted(was.name)}" if was.name else "The objective"
            yield f"{called} moved from {places(was.at)} to {places(now.at)}"
    yield from _matched(old, after.medals, lambda m: (m.side, m.name or m.at), name)
    yield from _matched(before.zones, after.zones, lambda z: z.id, lambda z: f"The zone {quoted(z.title)}")


def _obstacles(before: Scenario, after: Scenario) -> Iterator[str]:
    names = {id_: kind.name for id_, kind in rules_for(after).obstacles.items()}
    return _placed(before.obstacles, after.obstacles, lambda each: names.get(each.type, each.type))


def _ground(before: Scenario, after: Scenario) -> Iterator[str]:
    yield from _fields("The board", before.board, after.board)
    names = {id_: kind.name.lower() for id_, kind in rules_for(after).terrain.items()}
    repainted: dict[tuple[str, str], list[Hex]] = {}
    for place in after.board.hexes() if before.map != after.map else ():
        if place in before.board and (was := before.terrain_at(place)) != (now := after.terrain_at(place)):
            repainted.setdefault((names.get(was, was), names.get(now, now)), []).append(place)
    for (was, now), hexes in repainted.items():
        yield f"{now} instead of {was} at {places(hexes)}"
    for table in ("paths", "edges"):
        old, new = (set(getattr(each, table)) for each in (before, after))
        for kind in sorted({thing.type for thing in old ^ new}):
            had, has = ({h for t in things if t.type == kind for h in hexes_of(t)} for things in (old, new))
            for verb, hexes_ in (("removed", had - has), ("added", has - had)):
                yield from [f"{kind} {verb} at {places(hexes_)}"] if hexes_ else []
            yield from [f"{kind} redrawn"] if had == has else []


def _words(before: Scenario, after: Scenario) -> Iterator[str]:
    yield from _matched(
        before.labels, after.labels, lambda it: it.text, lambda it: f"The name {quoted(it.text)}"
    )
    for language in {**before.text, **after.text}:
        name = "Briefing" if language == after.language else f"Briefing ({language})"
        yield from _fields(name, before.text.get(language, Briefing()), after.text.get(language, Briefing()))
    yield from _fields("About", before.about, after.about)
    if before.unenforced != after.unenforced:
        yield "The list of rules that are not enforced changed"
