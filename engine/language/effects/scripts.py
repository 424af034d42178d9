"""Compiling lists of effects, and the tables, choices and scripts that they call on."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from hexwright.engine.base.words import listed
from hexwright.engine.board.grid import members
from hexwright.engine.language.effects import changes, marking, orders, picks, squad_verbs, unit_verbs, verbs
from hexwright.engine.language.effects.choices import offering
from hexwright.engine.language.effects.runaway import count_firing
from hexwright.engine.language.effects.running import Instruction, Rest, Script, Waiting, run, stop, within
from hexwright.engine.language.effects.sites import Site
from hexwright.engine.language.effects.tables import rolling_on
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.context import FormulaContext
from hexwright.engine.language.formulas.sets import units_where
from hexwright.engine.language.formulas.values import HEX, HEXES, TRUTH, UNIT, UNITS, Scope
from hexwright.schema.base.data import KeyPath
from hexwright.schema.model.rules import Rules
from hexwright.schema.model.scripts import ANY_EFFECT, VERBS, Effect, stray_keys, verbs_of

_CALLED = {"roll_on": "tables", "offer": "choices", "run": "scripts"}
_MOST_WAYS = 40
"""In how many different settings one table, choice or script may be called."""
_COMPILERS: dict[str, Callable[[Site], Instruction]] = {
    **verbs.VERBS,
    **unit_verbs.VERBS,
    **changes.VERBS,
    **marking.VERBS,
    **picks.VERBS,
    **squad_verbs.VERBS,
}


class Scripts:
    def __init__(self, rules: Rules, formulas: FormulaContext, credit: Callable[[KeyPath, str], str]) -> None:
        self.rules, self.formulas, self.credit = rules, formulas, credit
        self.verbs: set[str] = set()
        """Those that have been compiled."""
        self._called: dict[tuple[str, str], dict[object, list[Instruction]]] = {}
        self._due: list[tuple[str, str, Compiler, list[Instruction]]] = []
        self._is_busy = False

    def check_uncalled(self) -> None:
        """Compile what no rule calls on, for its mistakes."""
        for table in _CALLED.values():
            for name in getattr(self.rules, table):
                if (table, name) not in self._called:
                    self.callee(table, name, self.formulas.rolling)

    def compile(self, effects: tuple[Effect, ...], compiler: Compiler, rule: str, path: KeyPath) -> Script:
        script: list[Instruction] = []
        for number, effect in enumerate(effects):
            site = Site(self, effect, next(iter(verbs_of(effect)), ""), compiler, rule, (*path, "do", number))
            if self._is_sound(site):
                instruction = self._instruction(site)
                if not (script and orders.joined(script[-1], instruction)):
                    script.append(instruction)
                if site.gives and not effect.each:
                    compiler = compiler.with_value(*site.gives)
        return tuple(script)

    def callee(self, table: str, name: str, caller: Compiler) -> Callable[[Scope], Rest | None]:
        """A table, choice or script, which knows all the names that its caller does."""
        names = {key: word for key, word in caller.names.items() if key != "other"}
        compiler = replace(caller, names=names, loops=(), depth=0).with_names(
            "side", "enemy", "unit", "target"
        )
        setting = frozenset((key, word.kind) for key, word in compiler.names.items()), compiler.moment
        ways = self._called.setdefault((table, name), {})
        if setting not in ways and len(ways) >= _MOST_WAYS:
            message = (
                f"{self.rules.name_of(table, name)} is called in more than {_MOST_WAYS} different settings."
            )
            self.formulas.fault("bad-effect", message, ("rules", table, name))
        elif setting not in ways and name in getattr(self.rules, table):
            self._due.append((table, name, compiler, ways.setdefault(setting, [])))
            self._compile_due()
        made = ways.get(setting, [])
        return lambda scope: made[0](scope) if made else None

    def _compile_due(self) -> None:
        """One after another and not within each other, since a chain of them may be long."""
        if self._is_busy:
            return
        self._is_busy = True
        while self._due:
            table, name, compiler, made = self._due.pop()
            make = {"tables": rolling_on, "choices": offering, "scripts": _running}[table]
            made.append(make(name, self, compiler))
        self._is_busy = False

    def _is_sound(self, site: Site) -> bool:
        effect, found = site.effect, verbs_of(site.effect)
        if len(found) > 1:
            site.fault(f"an effect does {listed(found)} at once. Give each its own line.")
        elif not (found or effect.stop):
            site.fault(f"an effect does not say what to do. It can: {listed(VERBS, 'or')}.")
        else:
            verb = site.verb or "stop"
            for key in stray_keys(effect, verb):
                takes = listed((f"“{each}”" for each in (*VERBS.get(verb, ()), *ANY_EFFECT)), "or")
                message = f"{site.rule}: “{key}” has no effect on “{verb}”, which takes {takes}."
                self.formulas.fault("stray-key", message, (*site.path, key), "warning")
            return True
        return False

    def _instruction(self, site: Site) -> Instruction:
        self.verbs.add(site.verb)
        repeat = _for_each(site) if site.effect.each else None
        act = _calling(site) if site.verb in _CALLED else _COMPILERS[site.verb](site) if site.verb else None
        if isinstance(act, orders.Ordering):
            return repeat(act) if repeat else act
        applies, stops = site.optional("if", TRUTH), site.effect.stop and not repeat
        if act and not (applies or stops):
            return repeat(act) if repeat else act

        def once(scope: Scope) -> Rest | None:
            if applies and not applies(scope):
                return None
            rest = act(scope) if act else None
            return rest if not stops else (lambda _: rest(())) if rest else stop

        return repeat(once) if repeat else once


def _running(name: str, scripts: Scripts, compiler: Compiler) -> Instruction:
    called = scripts.rules.scripts[name]
    script = scripts.compile(called.do, compiler, called.name, ("rules", "scripts", name))

    def do(scope: Scope) -> None:
        count_firing(scope.game, called.name)
        within(script, scope)

    return do


def _calling(site: Site) -> Instruction:
    side_of, unit_of = site.side(needed=site.verb == "offer"), site.unit(needed=False)
    called = site.scripts.callee(_CALLED[site.verb], site.text_of(site.verb), site.compiler)

    def call(scope: Scope) -> None:
        side, piece = side_of(scope), unit_of(scope)
        if side in (0, 1):
            called(replace(scope, side=side, unit=piece, place=scope.place if piece is scope.unit else -1))

    return call


def _for_each(site: Site) -> Callable[[Instruction], Instruction]:
    """Compile `for_each`, and let the rest of the effect speak of each unit or hex."""
    kind, stops = site.compiler.kind_of(site.effect.each), site.effect.stop
    is_zone = site.effect.each in site.compiler.known.get("zone", ())
    kind = HEXES if kind in (HEXES, HEX, "zone") or is_zone else UNITS if kind in (UNITS, UNIT) else TRUTH
    each = "hex" if kind == HEXES else "other"
    alias = site.name(HEX if kind == HEXES else UNIT) if site.effect.name else ""
    inner = site.compiler.over(each, alias)
    among = site.value(
        "for_each", kind, compiler=site.compiler.over(each) if kind == TRUTH else site.compiler
    )
    site.compiler = replace(inner, depth=site.compiler.depth)

    def case(scope: Scope, number: int) -> Scope:
        one = replace(scope, other=scope.other if each == "hex" else scope.game.pieces[number])
        for name in filter(None, (alias, "hex" * (each == "hex"))):
            one.name(name, number)
        return one

    def repeating(act: Instruction) -> Instruction:
        def once(number: int, scope: Scope) -> None:
            within((act,), case(scope, number))

        def repeat(scope: Scope) -> Rest | None:
            game = scope.game
            if kind == TRUTH:
                numbers = tuple(p.number for p in units_where(scope, among, game.army[0] + game.army[1]))
                run(game, tuple(partial(once, n) for n in numbers), scope)
            else:
                # Each is a step of its own, so that a unit is scored before the next is struck.
                numbers = members(among(scope)) if kind == HEXES else among(scope)
                game.push(*(Waiting((act,), case(scope, n).paused()) for n in numbers))
            return stop if stops and numbers else None

        return repeat

    return repeating
