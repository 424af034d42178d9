"""Why each rule did or did not fire in a step, in words, and with no secret given away."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from typing import Literal, NamedTuple

from hexwright.engine.core import referee
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.in_force import Rule
from hexwright.engine.language.effects.marking import MARKER
from hexwright.engine.language.effects.modifiers import QUANTITIES, CompiledModifier
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.effects.templates import in_words
from hexwright.engine.language.effects.triggers import CompiledTrigger
from hexwright.engine.language.formulas.context import identifier
from hexwright.engine.language.formulas.english import whether
from hexwright.engine.language.formulas.filled import Part
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.language.formulas.values import UNIT, Scope
from hexwright.engine.play.history import History
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.play.tracing import Trace, Tracer, Trial
from hexwright.engine.text.paths import context_at
from hexwright.schema.base.problems import HexwrightError
from hexwright.schema.catalog.layers import author_of

State = Literal["fired", "offered", "failed", "secret", "not-involved", "not-now"]
HEADINGS: dict[State, str] = {
    "fired": "Fired",
    "offered": "On offer",
    "failed": "Did not fire",
    "secret": "Secret",
    "not-involved": "Not involved",
    "not-now": "Not its moment",
}
"""The most telling first."""
STATES = list(HEADINGS)
_SECRET = "That depends on a secret."
_SUMS = {"to": "starts from", "by": "adds", "at_least": "at least", "at_most": "at most"}


class Case(NamedTuple):
    state: State
    subject: str
    """Whom it was tried for."""
    reason: str
    parts: tuple[Part, ...] = ()


class Verdict(NamedTuple):
    id: str
    title: str
    moment: str
    """When it is tried, or what it changes."""
    is_house_rule: bool
    """False for the ruleset's own."""
    cases: tuple[Case, ...]
    """The most telling first. There is always one."""

    @property
    def state(self) -> State:
        return self.cases[0].state

    @property
    def is_telling(self) -> bool:
        """A ruleset has dozens of rules that have nothing to do with any one step."""
        return self.is_house_rule or self.state not in ("not-involved", "not-now")

    def matches(self, words: str) -> bool:
        return all(word in f"{self.title} {self.id}".lower() for word in words.lower().split())


class Why:
    """Questions about one game."""

    def __init__(self, history: History) -> None:
        self.history = history
        self._tracer: Tracer | None = None

    def job(self, step: int, open_sides: Collection[int] = (0, 1)) -> Callable[[], list[Verdict]]:
        """Work that can be done on any thread, one job at a time. It may raise `HexwrightError`."""
        history, setup, first, last = self.history, self.history.setup, step, step
        # A reply that was only offered belongs to the step before it, or its being offered would show.
        # So does the answer to a rule's question, or the rule would seem not to have fired.
        while first and (
            self._awaits_reply(first - 1)
            or bool((asked := history[first - 1].shown.decision) and asked.is_question)
        ):
            first -= 1
        while last < len(history) - 1 and self._awaits_reply(last):
            last += 1
        is_open = len(open_sides) == 2 or not self._awaits_reply(last)
        earlier, steps = (
            [s for s in some if s.check] for some in (history.steps[:first], history.steps[first : last + 1])
        )

        def work() -> list[Verdict]:
            if not is_open:
                raise HexwrightError("This step is not over yet. Answer the question first.")
            self._tracer = self._tracer or Tracer(setup, history.seed)
            found = _Judge(history, self._tracer.trace(earlier, steps), open_sides).verdicts()
            return sorted(found, key=lambda each: (STATES.index(each.state), not each.is_house_rule))

        return work

    def _awaits_reply(self, step: int) -> bool:
        asked = self.history[step].shown.decision
        return bool(asked and (asked.is_stand_in or asked.display.brief or asked.display.repeats))


def step_in_question(play: Playthrough, is_paused: bool) -> int:
    """A person's last action, unless they are looking at another step or must answer one."""
    asked, steps = play.game.decision, play.history.steps
    if is_paused or not play.is_latest or (play.awaits_person and asked and asked.side != play.game.active):
        return play.position
    clicks = (
        n
        for n in range(play.position, 0, -1)
        if steps[n].by_hand and (action := steps[n].action) and action.verb not in referee.VERBS
    )
    return next(clicks, play.position)


class _Judge:
    def __init__(self, history: History, trace: Trace, open_sides: Collection[int]) -> None:
        self._setup, self._trace, self._open = history.setup, trace, open_sides
        setup, self._sees_all = history.setup, len(open_sides) == 2
        markers = {n for n, kind in setup.rules.markers.items() if kind.seen_by != "all" or kind.disguise}
        counters = {name for name, kind in setup.counters.all.items() if kind.seen_by != "all"}
        self._secret_markers = set() if self._sees_all else markers
        self._secret_words = set() if self._sees_all else {identifier(name) for name in markers | counters}
        self._conceals = any(piece.hidden and piece.side not in open_sides for piece in trace.game.pieces)

    def verdicts(self) -> Iterator[Verdict]:
        merged: dict[str, list[Rule]] = {}
        for rule in self._trace.rules:
            merged.setdefault(rule.id, []).append(rule)
        names = Counter(rules[0].title for rules in merged.values())
        for rules in merged.values():
            rule = rules[0]
            assert isinstance(rule, CompiledTrigger | CompiledModifier)
            title = house_rules_of(self._setup).credit(rule.path, rule.source.name)
            if names[rule.title] > 1:
                title += f": {str(rule.path[-1]).replace('-', ' ')}"
            cases = [case for each in rules for case in self._cases(each)] or [self._unmet(rules)]
            yield self._verdict(rule.path[1:], title, _moment(rule), cases)
        for name, card in house_rules_of(self._setup).cards.reactions.items():
            moment = f"A card, played when {TRIGGER_POINTS[card.when or 'turn-starts'].words}"
            yield self._verdict(("cards", name), card.name, moment, list(self._of_card(name)))

    def _verdict(self, path: tuple[str | int, ...], title: str, moment: str, cases: list[Case]) -> Verdict:
        ordered = sorted(dict.fromkeys(cases), key=lambda case: STATES.index(case.state))
        if any(case.parts for case in ordered):
            context = context_at(Context(self._setup.rules, self._setup.scenario), (*path, "if"))
            ordered = [_worded(case, context) for case in ordered]
        is_house_rule = not author_of(self._setup.layers, path).is_base
        return Verdict(".".join(map(str, path)), title, moment, is_house_rule, tuple(ordered))

    def _unmet(self, rules: list[Rule]) -> Case:
        rule = rules[0]
        assert isinstance(rule, CompiledTrigger | CompiledModifier)
        if not any(each in self._trace.trials for each in rules):
            is_trigger = isinstance(rule, CompiledTrigger)
            return Case(
                "not-now", "", "Its moment did not come." if is_trigger else "Nothing in this step used that."
            )
        table, key = rule.holder[:2]
        if not table:
            return Case("secret", "", _SECRET)
        kinds = self._setup.markers.kinds if table == "markers" else getattr(self._setup.rules, table)
        name, seen = (
            kinds[key].name if key in kinds else key,
            " that you can see" * self._is_of_a_secret(rule),
        )
        role = {"target": " as the target", "placer": " through the unit that put it down"}.get(
            rule.source.role, ""
        )
        return Case("not-involved", "", f"It belongs to {name}, and none{seen} was involved{role}.")

    def _is_of_a_secret(self, rule: Rule) -> bool:
        return rule.holder.table == "markers" and rule.holder.id in self._secret_markers

    def _cases(self, rule: Rule) -> Iterator[Case]:
        assert isinstance(rule, CompiledTrigger | CompiledModifier)
        source = rule.source
        formulas = " ".join(str(getattr(source, key, "")) for key in ("condition", *_SUMS))
        for trial in self._trace.trials.get(rule, ()):
            scope, marker = trial.scope, trial.scope.values.get(MARKER)
            if any(piece.hidden and piece.side not in self._open for piece in (scope.unit, scope.target)):
                continue
            is_unseen = self._is_of_a_secret(rule) and not (
                marker and marker in scope.game.setup.markers.seen(scope.game, self._open)
            )
            if is_unseen or self._reads_a_secret(formulas, scope):
                if trial.is_told:
                    yield Case("fired", _subject(scope), "It fired.")
                elif not is_unseen:
                    yield Case("secret", _subject(scope), _SECRET)
            elif trial.fired:
                reason = _sums(rule, scope) if isinstance(rule, CompiledModifier) else "It fired."
                yield Case("fired", _subject(scope), reason, tuple(trial.parts))
            else:
                limit = (
                    f"It is used up: it fires {_how_often(rule)}."
                    if isinstance(rule, CompiledTrigger)
                    else ""
                )
                only = [f"for {side}" for side in [getattr(source, "side", "")] if side]
                only += [f"in the zone {zone}" for zone in [getattr(source, "zone", "")] if zone]
                yield _not_fired(trial, limit, f"It is only {' and '.join(only)}.")

    def _reads_a_secret(self, formulas: str, scope: Scope) -> bool:
        text = identifier(formulas)
        if self._conceals and re.search(r"\(|\.(unit|partner|units|figures)\b", text):
            return True
        counters = self._setup.counters.all
        for name in (
            name for name, kind in counters.items() if kind.seen_by == "owner" and scope.side in self._open
        ):
            text = re.sub(rf"(?<![\w.])(side|unit)\.{re.escape(identifier(name))}\b", "", text)
        return any(word in text for word in self._secret_words)

    def _of_card(self, name: str) -> Iterator[Case]:
        setup, card = self._setup, self._setup.rules.cards[name]
        played = [
            event.side for event in self._trace.events if event.kind == "played" and name in event.words
        ]
        yield from (Case("fired", setup.sides[side].title, "It was played.") for side in played)
        trials = [trial for trial in self._trace.trials.get(name, ()) if trial.scope.side in self._open]
        for trial in (trial for trial in trials if trial.scope.side not in played):
            if self._reads_a_secret(card.condition, trial.scope):
                yield Case("secret", _subject(trial.scope), _SECRET)
            else:
                spent, barred = (
                    "No more cards of its deck may be played this turn.",
                    "It is for the other side's part in this.",
                )
                yield _not_fired(trial, spent, barred)
        if not (played or trials):
            holders = "nobody held it" if self._sees_all else "you did not hold it"
            yield Case("not-now", "", f"Its moment did not come, or {holders}.")


def _worded(case: Case, context: Context) -> Case:
    return case._replace(parts=tuple(part._replace(words=whether(part.text, context)) for part in case.parts))


def _not_fired(trial: Trial, spent: str, barred: str) -> Case:
    subject = _subject(trial.scope)
    if trial.is_barred or trial.is_spent:
        return Case("failed", subject, barred if trial.is_barred else spent)
    if trial.holds:
        return Case("offered", subject, "It is on offer.", tuple(trial.parts))
    return Case("failed", subject, "Its condition is not met.", tuple(trial.parts))


def _moment(rule: CompiledTrigger | CompiledModifier) -> str:
    if isinstance(rule, CompiledTrigger):
        return f"When {TRIGGER_POINTS[rule.source.when].words}"
    return f"Changes {QUANTITIES[rule.source.changes].words}"


def _how_often(rule: CompiledTrigger) -> str:
    times = {1: "once", 2: "twice"}.get(rule.source.times, f"{rule.source.times} times")
    return f"{times} per {' and '.join((rule.source.once or '').split('-')[1:])}"


def _sums(rule: CompiledModifier, scope: Scope) -> str:
    sums = [f"{words} {get(scope):g}" for key, words in _SUMS.items() if (get := getattr(rule, key))]
    return f"It applied: {', '.join(sums).replace('adds -', 'takes away ')}." if sums else "It applied."


def _subject(scope: Scope) -> str:
    """`Infantry at C3 and Armor at D3`, or else the side."""
    units = [in_words(scope, UNIT, piece) for piece in (scope.unit, scope.target) if piece.number >= 0]
    face = f", for a {face}" if (face := scope.values.get("face")) else ""
    side = scope.game.setup.sides[scope.side].title if scope.side >= 0 else ""
    return " and ".join(units) + face if units else side
