"""What a campaign's formulas can speak of, beside the words that they share with a battle's."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from hexwright.engine.board.grid import OFF
from hexwright.engine.core.pieces import Piece
from hexwright.engine.language.formulas import dice, vocabulary
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.context import identifier
from hexwright.engine.language.formulas.values import NUMBER, SIDE, TRUTH, UNIT, UNITS, Scope, Word
from hexwright.engine.play.campaigns.standing import Result, Standing
from hexwright.schema.model.campaigns import Campaign

BATTLE = "battle"
STANDING, NOW, NAMED = "campaign.standing", "campaign.battle", "campaign.named"
"""Keys in a staged game's state: the standing, the battle's id, and each named unit's number by its id."""


def _standing(scope: Scope) -> Standing:
    standing: Standing = scope.game.state[STANDING]
    return standing


def _units(scope: Scope, *, fought: bool = False) -> tuple[int, ...]:
    numbers = scope.game.state[NAMED]
    present = (numbers[u.id] for u in _standing(scope).units if u.id in numbers and (u.fought or not fought))
    return tuple(number for number in present if scope.game.pieces[number].hex != OFF)


def _of_last(read: Callable[[Result], Any]) -> Callable[[Scope], Any]:
    return lambda scope: read(_standing(scope).last)


def _fought(scope: Scope, battle: str) -> list[Result]:
    return [result for result in _standing(scope).results if result.battle == battle]


NAMES = {
    "battle": Word(BATTLE, lambda s: s.game.state[NOW], "the battle"),
    "battles": Word(NUMBER, lambda s: len(_standing(s).results), "the number of battles fought"),
    "winner": Word(SIDE, _of_last(lambda it: it.winner), "the last battle's winner"),
    "loser": Word(
        SIDE, _of_last(lambda it: 1 - it.winner if it.winner >= 0 else -1), "the last battle's loser"
    ),
    "drawn": Word(TRUTH, _of_last(lambda it: bool(it.battle) and it.winner < 0), "the last battle is drawn"),
    "margin": Word(NUMBER, _of_last(lambda it: it.margin), "the margin of victory"),
    "rounds": Word(NUMBER, _of_last(lambda it: it.rounds), "the number of rounds that the battle lasted"),
    "named": Word(UNITS, _units, "the named units"),
    "survivors": Word(UNITS, partial(_units, fought=True), "the named units that came through the battle"),
}
OF_A_SIDE = {
    "wins": Word(NUMBER, lambda s, n: _standing(s).wins(n), "number of battles won"),
    "medals": Word(NUMBER, lambda s, n: _standing(s).last.medals[n], "score in the last battle"),
    "objectives": Word(NUMBER, lambda s, n: _standing(s).last.objectives[n], "objectives in the last battle"),
    "losses": Word(NUMBER, lambda s, n: _standing(s).last.losses[n], "units lost in the last battle"),
    "total_medals": Word(NUMBER, lambda s, n: _standing(s).total("medals", n), "medals from all battles"),
    "total_objectives": Word(
        NUMBER, lambda s, n: _standing(s).total("objectives", n), "objectives from all battles"
    ),
    "total_losses": Word(NUMBER, lambda s, n: _standing(s).total("losses", n), "units lost in all battles"),
    "score": Word(NUMBER, lambda s, n: s.game.scores[n], "points scored between battles"),
}
OF_A_BATTLE = {
    "fought": Word(NUMBER, lambda s, it: len(_fought(s, it)), "times fought"),
    "winner": Word(SIDE, lambda s, it: [Result(), *_fought(s, it)][-1].winner, "winner"),
    "margin": Word(NUMBER, lambda s, it: [Result(), *_fought(s, it)][-1].margin, "margin of victory"),
}
"""Each word's `meaning` is what a sentence calls it."""

_IN_PLAY = ("round", "active", "needs", "exited", "points", "moved", "ordered", "battles_left")
_OFF_THE_BOARD = (
    *("side", "type", "class", "badge", "name", "figures", "full", "lost", "range", "move"),
    *("units", "opponent", "last", *vocabulary.ARITHMETIC, *dice.FUNCTIONS),
)
"""The words of a battle that mean something where there is no board."""


def _named_unit(id_: str, scope: Scope) -> Piece:
    return scope.piece(scope.game.state[NAMED].get(id_, -1))


def for_campaign(compiler: Compiler, campaign: Campaign, *, has_board: bool) -> Compiler:
    """A battle's compiler, less what only play can tell, and with the campaign's words."""
    counters = set(map(identifier, campaign.counters))

    def kept(words: Any) -> dict[str, Word]:
        return {
            name: word
            for name, word in words.items()
            if name in counters or (name not in _IN_PLAY if has_board else name in _OFF_THE_BOARD)
        }

    ids = [side.id for side in campaign.sides]
    known = {**compiler.known, SIDE: ids, BATTLE: [battle.id for battle in campaign.battles]}
    own = {identifier(each): Word(BATTLE, lambda _, it=each: it, "") for each in known[BATTLE]}
    own |= {identifier(unit.id): Word(UNIT, partial(_named_unit, unit.id), "") for unit in campaign.units}
    # A zone or a type keeps its name, where a battle or a named unit has the same.
    taken = {identifier(name) for kind, names in compiler.known.items() for name in names}
    names = {name: word for name, word in own.items() if name not in (*taken, *vocabulary.SOMETIMES)}
    names |= {identifier(side): Word(SIDE, lambda _, n=number: n, "") for number, side in enumerate(ids)}
    attributes = {kind: kept(words) for kind, words in compiler.attributes.items()}
    return replace(
        compiler,
        names=kept(compiler.names) | names | NAMES,
        attributes=attributes | {SIDE: attributes[SIDE] | OF_A_SIDE, BATTLE: OF_A_BATTLE},
        functions=kept(compiler.functions),
        known=known,
        hexes=compiler.hexes if has_board else {},
    )
