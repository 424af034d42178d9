"""The verbs for the score, the log, names, dice, cards and the ground."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import product
from typing import Any

from hexwright.engine.board.grid import members
from hexwright.engine.board.tiles import NOBODY, TileLayer
from hexwright.engine.core.actions import Event, Outcome
from hexwright.engine.core.game import SWAPPED, Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.effects.runaway import runaway
from hexwright.engine.language.effects.running import SECRETS, Instruction
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.formulas.dice import MOST_DICE
from hexwright.engine.language.formulas.values import DICE, NUMBER, Scope
from hexwright.engine.language.formulas.vocabulary import LAST_PLAYED, ROLLING
from hexwright.schema.model.named import lineage

MOST_EXTRA_TURNS = 50
"""In one round."""
_EXTRA_TURNS = "effects.extra-turns"


def for_side(site: Site, act: Callable[[Scope, int], object], *, needed: bool = True) -> Instruction:
    """An effect on a side. For the side of a unit that there was not, it does nothing."""
    side_of = site.side(needed=needed)

    def instruction(scope: Scope) -> None:
        if (side := side_of(scope)) in (0, 1):
            act(scope, side)

    return instruction


def _rules(scope: Scope) -> Any:
    return scope.game.setup.house_rules


def _score(site: Site) -> Instruction:
    amount, reason = site.number(), site.words("text", site.rule)
    return for_side(site, lambda s, side: s.game.award(side, amount(s), reason(s)))


def _end(site: Site) -> Instruction:
    def end(scope: Scope, side: int) -> None:
        winner = {"win": side, "lose": 1 - side}.get(site.effect.end or "")
        title = None if winner is None else scope.game.setup.sides[winner].id
        scope.game.end(Outcome(title, f"{site.rule} ends the game."))

    return for_side(site, end, needed=site.effect.end != "draw")


def _extra_turn(site: Site) -> Instruction:
    def extra_turn(scope: Scope, side: int) -> None:
        game = scope.game
        number, count = game.state.get(_EXTRA_TURNS, (0, 0))
        count = count * (number == game.round) + 1
        if count > MOST_EXTRA_TURNS:
            raise runaway((site.rule,))
        game.state[_EXTRA_TURNS] = game.round, count
        game.queue_turn(side)

    return for_side(site, extra_turn)


def _swap_sides(_site: Site) -> Instruction:
    def swap(scope: Scope) -> None:
        scope.game.state[SWAPPED] = not scope.game.state.get(SWAPPED)
        scope.game.emit(Event("swapped"))

    return swap


def _say(site: Site) -> Instruction:
    words = site.words("say")
    if site.effect.secret:
        return for_side(
            site, lambda s, side: s.game.emit(Event("told", side, words=(words(s),), secret=True))
        )
    return lambda scope: scope.game.emit(Event("note", text=words(scope)))


def _let(site: Site) -> Instruction:
    value = site.value("to", kind := site.compiler.kind_as_value(site.effect.to) or NUMBER)
    name, words = site.name(kind, "let"), set(re.findall(r"\w+", site.effect.to.lower().replace("-", "_")))
    words.update(re.findall(r"\w+", site.effect.to.lower()))

    def let(scope: Scope) -> None:
        secrets = scope.values.get(SECRETS, ())
        # What is worked out from a secret is as secret.
        derived = tuple(
            (
                name,
                side,
                tuple(_kept(value(replace(scope, values={**scope.values, used: way}))) for way in ways),
            )
            for used, side, ways in secrets
            if used in words and words.isdisjoint(ROLLING)
        )
        scope.name(name, value(scope))
        if secrets:
            scope.name(SECRETS, (*(secret for secret in secrets if secret[0] != name), *derived[:1]))

    return let


def _kept(value: object) -> object:
    return value.number if isinstance(value, Piece) else value


def _drawn(game: Game, die: str, faces: tuple[str, ...]) -> str:
    bag = list(game.state.get(f"bag.{die}") or faces)
    face = game.dice.choice(bag) if len(set(bag)) > 1 else bag[0]
    bag.remove(face)
    game.state[f"bag.{die}"] = tuple(bag)
    return face


def _roll(site: Site) -> Instruction:
    effect, rules = site.effect, site.scripts.rules
    count, reason, faces = site.number(), site.words("text", site.rule), rules.faces_of(effect.die)
    is_bag = effect.die in rules.dice and rules.dice[effect.die].bag
    if not faces:
        site.fault("the die has no faces. Name one that has, with “die”.", "roll")
    side_of, name = site.side(needed=effect.secret), site.name(DICE)
    site.keep_secret()

    def roll(scope: Scope) -> None:
        game, side, dice = scope.game, side_of(scope), max(0, min(MOST_DICE, count(scope))) * bool(faces)
        shown = (
            tuple(_drawn(game, effect.die, faces) for _ in range(dice)) if is_bag else game.roll(dice, faces)
        )
        scope.name(name, shown)
        if effect.secret:
            ways = tuple(
                tuple(faces[(n + turn) % len(faces)] for n in range(dice)) for turn in range(len(faces))
            )
            scope.name(SECRETS, (*scope.values.get(SECRETS, ()), (name, side, ways)))
        if shown and not effect.quiet:
            kind = "rolled-secretly" if effect.secret else "rolled"
            game.emit(Event(kind, max(0, side), words=shown, text=reason(scope), secret=effect.secret))

    return roll


def _draw(site: Site) -> Instruction:
    count, deck = site.number(), site.deck("deck")
    question = site.words("text")

    def draw(scope: Scope, side: int) -> None:
        cards = max(-99, min(99, count(scope)))
        if cards < 0 and site.effect.text and deck in _rules(scope).hands:
            _rules(scope).ask_to_discard(scope.game, side, deck, -cards, question(scope))
        elif deck:
            _rules(scope).decks[deck].deal(scope.game, side, cards)
        else:
            scope.game.command.deal(scope.game, side, cards)

    return for_side(site, draw)


def _turn_up(site: Site) -> Instruction:
    deck = site.deck("turn_up")
    return for_side(site, lambda s, side: _rules(s).decks[deck].turn_up(s, side), needed=False)


def _repeat(site: Site) -> Instruction:
    site.only_at("card")

    def repeat(scope: Scope) -> None:
        theirs = scope.game.state.get(LAST_PLAYED[1 - scope.side])
        _rules(scope).cards.carry_out(scope.game, scope.side, theirs and theirs.original)

    return repeat


def _bring_on(site: Site) -> Instruction:
    def bring_on(scope: Scope) -> None:
        arrivals = scope.game.setup.arrivals
        for column in arrivals.columns:
            if column.group.id == site.effect.bring_on:
                arrivals.call(scope.game, column)

    return bring_on


def _lay(site: Site) -> Instruction:
    hexes, name, rules = site.hexes(), site.effect.lay, site.scripts.rules
    table = next((table for table in ("terrain", "paths") if name in getattr(rules, table)), "obstacles")
    table = "obstacles" if name in rules.obstacles and name not in rules.terrain else table

    def lay(scope: Scope) -> None:
        game = scope.game
        for place in members(hexes(scope)):
            owner = game.at[place][0].side if table == "obstacles" and place in game.at else NOBODY
            game.lay(place, TileLayer(table, name, owner))

    return lay


def _remove(site: Site) -> Instruction:
    hexes, name, obstacles = site.hexes(), site.effect.remove, site.scripts.rules.obstacles
    kinds = (
        [each for each in obstacles if name in lineage(each, obstacles)] if site.effect.any_kind else [name]
    )

    def remove(scope: Scope) -> None:
        for place, kind in product(members(hexes(scope)), kinds):
            scope.game.clear(place, kind)

    return remove


VERBS: dict[str, Callable[[Site], Instruction]] = {
    "score": _score,
    "end": _end,
    "extra_turn": _extra_turn,
    "swap_sides": _swap_sides,
    "say": _say,
    "let": _let,
    "roll": _roll,
    "draw": _draw,
    "turn_up": _turn_up,
    "repeat": _repeat,
    "bring_on": _bring_on,
    "lay": _lay,
    "remove": _remove,
}
