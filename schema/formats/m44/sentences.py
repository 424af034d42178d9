"""Reading a briefing: its sentences, and the rules that they name outright."""

import html
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Literal, NamedTuple

from hexwright.schema.formats.m44.addenda import is_addendum
from hexwright.schema.formats.m44.cues import Cue, Rule, cues, has, pattern
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.model.scenario import Briefing

MOST_SENTENCES = 300
_LONGEST = 700
"""The most characters of a sentence that are searched."""
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_BREAK = re.compile(r"</?(?:br|p|li|div|tr|h[1-6])\b[^<>]*>", re.IGNORECASE)
_END = re.compile(
    r"(?<!\b[A-Zp])(?<!\b(?:St|Mt|No|no|pp|pg|Lt|vs))(?<!Ste|Gen|Col|e\.g|i\.e)([.!?][”\"')]*)"
    r"(?:\s+(?![^()]{0,200}\))(?=[^\sa-z(])|(?=[A-Z][a-z]))"
)

Status = Literal["read", "skipped", "unread"]


class Sentence(NamedTuple):
    text: str
    rules: tuple[Rule, ...] = ()
    status: Status = "read"
    """One that is `unread` may have rules too, if only a part of it was understood."""


def split(text: str) -> Iterator[str]:
    """The sentences of a text that may have HTML in it. A paragraph that an export wrote is one."""
    text = html.unescape(re.sub(r"</?[A-Za-z][^<>]{0,200}>", "", _BREAK.sub("\n\n", text)))
    for line in re.sub(r"(?<=[^.:!?\n])\n(?=[a-z(])", " ", text).splitlines():
        line = " ".join(line.split()).lstrip("-–•* ")
        parts = [line] if is_addendum(line) else _END.sub("\\1\n", line).splitlines()
        yield from (part for part in parts if any(map(str.isalpha, part)))


def plain(text: str) -> str:
    """A sentence as the table's patterns expect it."""
    text = text[:_LONGEST].lower().replace("’", "'").replace("armour", "armor").replace("manoeuv", "maneuv")
    text = re.sub(r"'s\b|(?<!\w)'|'(?!\w)|[\"“”‘«»#*_]", "", text)
    text = re.sub(rf"\b({'|'.join(_NUMBERS)})\b", lambda word: str(_NUMBERS.index(word[1]) + 1), text)
    return " ".join(re.sub(r"[-\u2010-\u2015\u2212\u00ad]", " ", text).split()).rstrip(".! ")


def sides_in(words: str) -> list[str]:
    """The sides that some plain words name, in their order."""
    found = (
        (match.start(), side)
        for side, names in table("sides").items()
        for match in pattern(names).finditer(words)
    )
    return list(dict.fromkeys(side for _, side in sorted(found)))


def _without_asides(words: str) -> str:
    return " ".join(re.sub(r"\([^()]*\)|\[[^][]*\]", " ", words).split()).rstrip(". ")


def _said(cue: Cue, clause: str) -> str | None:
    """The words by which a clause meets a cue, if it does."""
    # A kind of medal is often added in brackets.
    bare = re.sub(r"[()]", "", clause) if cue.is_for_medals else _without_asides(clause)
    for match in filter(None, (pattern(each).search(bare) for each in cue.says)):
        lead = " ".join(bare[: match.start()].split()[-2:])
        if cue.denies or not has("denial", f"{lead} {match[0]}"):
            return match[0]
    is_named = pattern(cue.name).search(bare) and has("in_effect", bare)
    is_named = is_named or (pattern(cue.name).fullmatch(bare) and "rules" in clause)
    return "" if (is_named or pattern(cue.card).search(clause)) and not has("denial", bare) else None


def _sides_for(cue: Cue, said: str, clause: str) -> list[str]:
    """The side of each rule that a clause gives by a cue: none if it should name one and does not."""
    if not cue.side:
        return [""]
    near, named = sides_in(said), sides_in(clause)
    if cue.by_enemy:
        owner = pattern(r"{side} (?:tanks?|armor|panzers?)").search(clause)
        return (
            sides_in(owner[0])
            if owner
            else [s for s in table("sides") if named and s != named[0]] or [cue.side]
        )
    if cue.side == "any":
        # The places of a medal are often the enemy's, so the side that it is for comes first.
        scorer = pattern(r"for (?:the )?{side}").search(clause) if cue.is_for_medals else None
        named = sides_in(scorer[0]) if scorer else near or named * cue.is_for_medals
        return named if len(named) == 1 else [""]
    if (has("both", clause) and not near and cue.side != "one") or (not said and len(named) > 1):
        return list(table("sides"))
    if cue.side in ("named", "one") and not (near or cue.wins) and len(named) > 1:
        return []
    return (near or named)[:1] or [cue.side] * (cue.side in table("sides"))


def _count(cue: Cue, *texts: str) -> int:
    match = next(filter(None, (pattern(cue.count).search(text) for text in texts)), None)
    return min(20, int(next(filter(None, match.groups()))[:3])) if match else 0


def _has_other_names(clause: str, rules: list[Rule]) -> bool:
    """Whether "A and B rules are in effect" lists one that is not known."""
    listed, found, _ = _without_asides(clause).partition(" in effect")
    for known in (*(rule.cue.name for rule in rules), table("words")["filler"]):
        listed = pattern(known).sub("", listed)
    return bool(found and " and " in clause.partition(found)[0] and re.search(r"[a-z]", listed))


def _sentence(text: str, everything: str) -> Sentence:
    words = plain(text)
    if is_addendum(text):
        return Sentence(text, status="unread")
    # What is said of a second rule leaves the first standing.
    if (rest := re.search(table("words")["another_rule_off"], words)) and has(
        "in_effect", words[: rest.start()]
    ):
        words = words[: rest.start()]
    if has("optional", words):
        return Sentence(text, status="skipped")
    clauses = [
        each for each in re.split(r"(?:;|,? but) (?![^()]*\))", words) if not has("not_in_effect", each)
    ]
    rules, is_whole = list[Rule](), not has("limit", words)
    for clause in clauses:
        found = [
            Rule(id_, side, _count(cue, clause, everything * (not cue.is_for_medals)))
            for id_, cue in cues().items()
            if (said := _said(cue, clause)) is not None
            for side in _sides_for(cue, said, clause)
        ]
        is_explained = any(pattern(rule.cue.explained).search(clause) for rule in rules)
        is_whole &= is_explained or (bool(found) and not _has_other_names(clause, found))
        rules += found
    if not clauses:
        return Sentence(text, status="skipped")
    return Sentence(text, tuple(rules), "read" if is_whole else "unread")


def read(briefing: Briefing, on_map: Collection[str] = ()) -> tuple[Sentence, ...]:
    """The sentences that are, or may be, rules. `on_map` are keys of the table's `repeats`, such as medals."""
    repeats = (table("repeats")[key] for key in ("", *on_map))
    return _read(replace(briefing, title="", subtitle="", background="", notes=""), "|".join(repeats))


@lru_cache(maxsize=16)
def _read(briefing: Briefing, repeats: str) -> tuple[Sentence, ...]:
    setup = list(split(briefing.setup))
    ruling = [*split(briefing.special_rules), *split(briefing.victory)]
    texts = list(dict.fromkeys([*setup, *ruling]))
    everything = " . ".join(plain(text) for text in texts[:MOST_SENTENCES] if not is_addendum(text))
    sentences = [_sentence(text, everything) for text in texts[:MOST_SENTENCES]]
    given = [rule for sentence in sentences for rule in sentence.rules]
    taken = {key for rule in given for key in rule.cue.replaces}
    found = []
    for sentence in sentences:
        words = _without_asides(plain(sentence.text))
        if sentence.status == "unread" and not sentence.rules and not is_addendum(sentence.text):
            # The set-up text is mostly story, and a remark in brackets is no rule by itself.
            is_story = (sentence.text not in ruling or not words) and not (
                has("ruling", words) or (not words and re.search(r"\d", plain(sentence.text)))
            )
            is_known = not has("limit", words) and (
                pattern(repeats).search(words) or any(pattern(r.cue.explained).search(words) for r in given)
            )
            if is_story or is_known:
                continue
        # A rule has one switch, beside the first sentence that calls for it. Medals differ by their places.
        rules = tuple(rule for rule in dict.fromkeys(sentence.rules) if taken.isdisjoint((rule.key, rule.id)))
        taken |= {rule.key for rule in rules if not rule.cue.is_for_medals}
        if rules or sentence.status != "read":
            found.append(sentence._replace(rules=rules))
    if rest := texts[MOST_SENTENCES:]:
        found.append(Sentence(f"{rest[0]} (and all that follows it)", status="unread"))
    return tuple(found)
