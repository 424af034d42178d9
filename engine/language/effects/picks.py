"""Asking a player for a unit, a hex, some dice, a number, or a yes or no."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.grid import OFF, mask_of, members
from hexwright.engine.core.actions import DONE, Action, Event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.steps import remembered
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.limits import ALLOWANCE, give_back
from hexwright.engine.language.effects.running import (
    SECRETS,
    Instruction,
    Question,
    Rest,
    Script,
    headed,
    restored,
    run,
    stop,
    withheld,
)
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.effects.templates import in_words
from hexwright.engine.language.formulas.dice import attack_dice
from hexwright.engine.language.formulas.sets import less
from hexwright.engine.language.formulas.values import (
    DICE,
    HEX,
    HEXES,
    NUMBER,
    SIDE,
    TRUTH,
    UNIT,
    UNITS,
    Getter,
    Paused,
    Scope,
)
from hexwright.engine.language.formulas.vocabulary import LAST_PLAYED

MOST_NUMBERS = 1000
"""How many numbers a player can be asked to pick from."""
_KINDS = {
    "unit": (UNIT, "other", "a unit"),
    "units": (UNITS, "other", "units, one at a time"),
    "hex": (HEX, "hex", "a hex"),
    "hexes": (HEXES, "hex", "hexes, one at a time"),
    "dice": (DICE, "face", "dice, one at a time"),
    "number": (NUMBER, "", "a number"),
    "side": (SIDE, "", "a side"),
    "section": ("section", "", "a section"),
    "yes": (TRUTH, "", ""),
}
"""What can be picked: the kind of the result, the name of each candidate, and its words."""


class Picking:
    """A compiled pick. `candidates` gives all that could be picked, before `among` has its say."""

    def __init__(
        self, site: Site, what: str, name: str, candidates: Callable[[Scope], Sequence[Any]], side_of: Getter
    ) -> None:
        effect = self.effect = site.effect
        site.keep_secret()
        self.kind, self.each, words = _KINDS[what]
        self.rule, self.name, self.side_of, self._candidates = site.rule, name, side_of, candidates
        self.is_several = self.kind in (UNITS, HEXES, DICE)
        self.may_decline = effect.optional or self.kind == TRUTH
        self.mover: Getter | None = None
        """The unit that goes to the hex, if that is what the pick is for."""
        self.question = site.words("text", f"{site.rule}: pick {words}.")
        inner = site.pure.with_names("face") if self.each == "face" else site.pure
        if self.each in ("other", "hex"):
            inner = inner.over(self.each, "" if self.is_several or not effect.name else name)
        inner = inner.with_value(name, self.kind)
        self._among_kind = site.compiler.kind_of(effect.among)
        self._among = self._filter(site, inner)
        self._including = site.optional("including", TRUTH, inner) if self.is_several else None
        self._appeal = site.optional("appeal", NUMBER, inner)
        self._least = site.value("least", NUMBER, "0" if what == "number" else "1", site.pure)
        self._most = site.value("most", NUMBER, "" if what == "number" else "999", site.pure)

    def _filter(self, site: Site, inner: Any) -> Getter | None:
        """`among` is a condition, or else the very units, hexes or dice to pick from."""
        text, known = site.effect.among, site.compiler.known
        if self.each in ("other", "hex") and (
            self._among_kind in (UNITS, HEXES, "zone") or text in known.get("zone", ())
        ):
            given = site.value("among", UNITS if self.each == "other" else HEXES, compiler=site.pure)
            self._candidates = given if self.each == "other" else lambda scope: members(given(scope))
        elif self.each == "face" and self._among_kind == DICE:
            self._candidates = site.value("among", DICE, compiler=site.pure)
        else:
            return site.optional("among", TRUTH, inner)
        return None

    def __call__(self, scope: Scope) -> Rest:
        side = self.side_of(scope)
        if self.kind == "section" and scope.played and scope.played.section:
            return lambda rest: self.go_on(scope, side, rest, (scope.played.section,) if scope.played else ())
        return (
            stop
            if side not in (0, 1)
            else lambda rest: scope.game.push(Pick(side, self, withheld(scope, side), rest))
        )

    def result(self, taken: tuple[Any, ...]) -> Any:
        return mask_of(taken) if self.kind == HEXES else taken if self.is_several else taken[0]

    def trying(self, scope: Scope, taken: tuple[Any, ...], option: Any) -> Scope:
        """A scope in which formulas can speak of one candidate, and of those picked before it."""
        values = {**scope.values, self.name: self.result(taken) if self.is_several else option}
        if self.each == "other":
            return scope.seeing(values, scope.game.pieces[option])
        return scope.seeing(values | {self.each: option}, scope.other)

    def limits(self, scope: Scope) -> tuple[int, int]:
        return int(self._least(scope)), int(self._most(scope))

    def candidates(self, scope: Scope, side: int, taken: tuple[Any, ...] = ()) -> list[Any]:
        least, most = self.limits(scope)
        if self.is_several and len(taken) >= most:
            return []
        every = (
            range(least, min(most + 1, least + MOST_NUMBERS))
            if self.kind == NUMBER
            else self._candidates(scope)
        )
        left = list(dict.fromkeys(less(tuple(every), taken)))
        if self.each == "other":
            pieces = map(scope.game.pieces.__getitem__, left)
            return [p.number for p in pieces if p.hex != OFF and (p.side == side or not p.hidden)]
        return left

    def is_among(self, scope: Scope, taken: tuple[Any, ...], option: Any) -> bool:
        return self._passes(scope, taken, option) and (
            not self._including or self._can_complete(scope, (*taken, option))
        )

    def _passes(self, scope: Scope, taken: tuple[Any, ...], option: Any) -> bool:
        return not self._among or bool(self._among(self.trying(scope, taken, option)))

    def is_complete(self, scope: Scope, taken: tuple[Any, ...]) -> bool:
        """Whether those picked include what they must."""
        test = self._including
        return not test or any(test(self.trying(scope, taken[:n], each)) for n, each in enumerate(taken))

    def _can_complete(self, scope: Scope, taken: tuple[Any, ...]) -> bool:
        """Whether more can be picked until they do. Each is tried only by the shortest way to it."""
        ways, seen = [taken], set(taken)
        for way in ways:  # It grows as it is read.
            if self.is_complete(scope, way):
                return True
            onward = self.candidates(scope, self.side_of(scope), way)
            fresh = [each for each in onward if each not in seen and self._passes(scope, way, each)]
            ways += [(*way, each) for each in fresh]
            seen.update(fresh)
        return False

    def options(self, scope: Scope, side: int, taken: tuple[Any, ...] = ()) -> Iterator[Any]:
        """One at a time, since trying every hex is slow and two are often enough to know."""
        return (each for each in self.candidates(scope, side, taken) if self.is_among(scope, taken, each))

    def appeal(self, scope: Scope, taken: tuple[Any, ...], option: Any) -> float:
        return self._appeal(self.trying(scope, taken, option)) if self._appeal else 1

    def go_on(
        self, scope: Scope, side: int, rest: Script, taken: tuple[Any, ...], asked: Sequence[Any] = ()
    ) -> None:
        game, result = scope.game, self.result(taken)
        scope.values = {**scope.values, self.name: result, ALLOWANCE: None}
        if self.effect.secret and asked:
            ring = (*asked, *asked)
            others = tuple(self.result(ring[n : n + len(taken)]) for n in range(len(asked)))
            scope.name(SECRETS, (*scope.values.get(SECRETS, ()), (self.name, side, others)))
        if (
            self.kind == "section"
            and scope.played
            and not (scope.played.section or scope.played.within)
            and scope.played == game.state.get(LAST_PLAYED[side])
        ):
            scope.played = game.state[LAST_PLAYED[side]] = scope.played._replace(facing=side, section=result)
        had_choice = len(asked) > 1 or self.may_decline or self.effect.secret
        if asked and taken and had_choice and not (self.effect.step or self.mover):
            self.tell(scope, side, scope.piece(result) if self.kind == UNIT else result)
        run(game, rest, scope)

    def tell(self, scope: Scope, side: int, result: Any) -> None:
        words, secret = in_words(scope, self.kind, result), self.effect.secret
        if self.kind == TRUTH and not secret:
            scope.game.emit(Event("chose", side, text=f"yes to {self.rule}"))
        else:
            scope.game.emit(
                Event("picked", side, words=(words,), text=scope.rule or self.rule, secret=secret)
            )


@dataclass(slots=True)
class Pick(Question):
    side: int
    picking: Picking
    scope: Paused
    rest: Script
    taken: tuple[Any, ...] = ()

    @property
    def kind(self) -> str:  # type: ignore[override]
        return self.picking.effect.step or "pick"

    @property
    def display(self) -> Display:  # type: ignore[override]
        picking = self.picking
        advice = "Left and right are as seen from your own edge. You can also click the map."
        return Display(
            By.HEX if picking.each in ("other", "hex") or picking.kind == "section" else By.BUTTON,
            advice if picking.kind == "section" else None,
            after_roll=picking.kind == DICE,
            secret=picking.effect.secret,
        )

    @remembered
    def _candidates(self, game: Game) -> list[Any]:
        return self.picking.candidates(restored(game, self.scope), self.side, self.taken)

    def _answers(self, game: Game, most: int | None = None) -> dict[Action, Any]:
        """Each action, or the first few, with what it picks. `DONE` picks nothing."""
        picking, scope = self.picking, restored(game, self.scope)
        options = islice(filter(partial(picking.is_among, scope, self.taken), self._candidates(game)), most)
        found = {self._action(game, scope, each): each for each in options}
        is_enough = picking.is_several and len(self.taken) >= picking.limits(scope)[0]
        is_enough = is_enough and picking.is_complete(scope, self.taken)
        may_decline = picking.may_decline and not self.taken
        return {**found, DONE: None} if found and (is_enough or may_decline) else found

    def _meant(self, game: Game, action: Action) -> list[Any]:
        """What an action picks: one thing, or none if it is not allowed."""
        picking, scope = self.picking, restored(game, self.scope)
        every = self._candidates(game)
        if picking.each in ("hex", "other"):
            every = [n for n in dict.fromkeys((action.hex, action.unit, action.target)) if n in every]
        named = (each for each in every if self._action(game, scope, each) == action)
        return [each for each in islice(named, 1) if picking.is_among(scope, self.taken, each)]

    def allows(self, game: Game, action: Action) -> bool:
        return DONE in self._answers(game, 1) if action == DONE else bool(self._meant(game, action))

    def _action(self, game: Game, scope: Scope, option: Any) -> Action:
        picking, verb = self.picking, self.kind
        if picking.each == "other":
            return (
                Action(verb, option) if game.pieces[option].side == self.side else Action(verb, target=option)
            )
        if picking.each == "hex":
            return Action(verb, picking.mover(scope).number if picking.mover else -1, option)
        if picking.kind == SIDE:
            return Action(verb, option=game.setup.sides[option].id)
        return Action(verb, amount=option) if picking.kind == NUMBER else Action(verb, option=option)

    def best(self, game: Game) -> list[Action]:
        """The answers that the rule's author rates highest. Where it may, the side declines any worth 0 or less."""
        scope = restored(_as_known(game, self.side) if self.picking.effect.appeal else game, self.scope)
        rated = {
            action: 0 if action == DONE else self.picking.appeal(scope, self.taken, option)
            for action, option in self._answers(game).items()
        }
        top = max(rated.values(), default=0)
        return [DONE] if DONE in rated and top <= 0 else [action for action in rated if rated[action] == top]

    def first(self, game: Game) -> Action:
        """Any answer, without trying all the others."""
        return next(iter(self._answers(game, 1)), DONE)

    def waits(self, game: Game) -> bool:
        needed = 1 if self.picking.effect.step else 2
        return len(self._answers(game, needed)) >= needed and game.chooses(self.side)

    def run(self, game: Game) -> None:
        self.carry_out(game, next(iter(self.best(game)), DONE))

    def actions(self, game: Game) -> list[Action]:
        return list(self._answers(game))

    def prompt(self, game: Game) -> str:
        picking, scope = self.picking, restored(game, self.scope)
        so_far = in_words(scope, picking.kind, picking.result(self.taken)) if self.taken else ""
        return picking.question(scope) + f" So far: {so_far}." * bool(so_far)

    def why_not(self, game: Game, action: Action) -> str:
        return f"That cannot be picked. {self.prompt(game)}"

    def label(self, game: Game, action: Action) -> str:
        kind, unit = self.picking.kind, max(action.unit, action.target)
        if action == DONE:
            is_another = self.picking.name in restored(game, self.scope).values
            passing = "Stay" if self.picking.mover else "No more" if is_another else "Not now"
            declining = {TRUTH: "No", DICE: "Keep the dice"}.get(kind, passing)
            return "Done" if self.taken else declining
        if action.hex != OFF:
            return "Move to " * bool(self.picking.mover) + game.grid.label(action.hex)
        if kind == SIDE:
            return game.setup.sides[game.setup.side_numbers[action.option]].title
        return (
            game.unit_label(game.pieces[unit])
            if unit >= 0
            else action.option.capitalize() or str(action.amount)
        )

    def area_of(self, game: Game, action: Action) -> int:
        return (
            game.setup.section(self.side, action.option)
            if self.picking.kind == "section" and action.option
            else 0
        )

    def captions(self, game: Game) -> dict[int, str]:
        places = [game.pieces[n].hex for n in self.taken] if self.picking.kind == UNITS else self.taken
        return (
            {place: str(n) for n, place in enumerate(places, 1)}
            if self.picking.kind in (UNITS, HEXES)
            else {}
        )

    def carry_out(self, game: Game, action: Action) -> None:
        with headed(game):
            self._answer(game, action)

    def _answer(self, game: Game, action: Action) -> None:
        picking, scope = self.picking, restored(game, self.scope)
        taken = self.taken if action == DONE else (*self.taken, *self._meant(game, action))
        if action != DONE and picking.is_several:
            if action.target >= 0 and not picking.effect.secret:
                game.emit(
                    Event("targeted", self.side, target=action.target, to=game.pieces[action.target].hex)
                )
            game.push(replace(self, taken=taken))
        elif taken or (picking.is_several and picking.limits(scope)[0] <= 0):
            # What else could have been picked matters only to a secret, or to the line in the log.
            most = None if picking.effect.secret else 0 if picking.effect.step or picking.mover else 2
            asked = islice(picking.options(scope, self.side), most) if most != 0 else ()
            picking.go_on(scope, self.side, self.rest, taken, list(asked))
        else:
            give_back(scope)
            if picking.kind == TRUTH and picking.effect.secret:
                # A yes is logged, so silence would give a no away.
                picking.tell(scope, self.side, result=False)


def _as_known(game: Game, side: int) -> Game:
    """The game with the other side's secrets made up, so that `appeal` cannot go by them."""
    rules: Any = game.setup.house_rules
    if not rules.has_secrets:
        return game
    return View(game, game.setup.teams[side][0]).guess(Stream.named(game.turns, "appeal"))


def _every_unit(scope: Scope) -> list[int]:
    return [piece.number for side in (0, 1) for piece in scope.commanded(side)]


_CANDIDATES: dict[str, Callable[[Scope], Sequence[Any]]] = {
    "other": _every_unit,
    "hex": lambda scope: members(scope.game.grid.all & ~scope.game.ground.void),
    "face": attack_dice,
    "side": lambda _: (0, 1),
    "section": lambda scope: scope.game.grid.section_names,
    "number": lambda _: (),
}


def _pick(site: Site) -> Instruction:
    what = site.text_of("pick")
    kind, each, _ = _KINDS[what]
    if (
        what == "dice"
        and "dice" not in site.compiler.names
        and site.compiler.kind_of(site.effect.among) != DICE
    ):
        site.fault("there are no dice to pick from. Name those of an earlier “roll”, with “among”.", "pick")
    return Picking(site, what, site.name(kind), _CANDIDATES[each or what], site.side())


def _ask(site: Site) -> Instruction:
    picking = Picking(site, "yes", ".answer", lambda _: ("yes",), site.side())
    picking.question = site.words("ask")
    return picking


VERBS: dict[str, Callable[[Site], Instruction]] = {"pick": _pick, "ask": _ask}
