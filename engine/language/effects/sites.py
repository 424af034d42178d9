"""One effect as it is being compiled: its formulas, and whom and where it falls on."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from hexwright.engine.base.words import listed
from hexwright.engine.board.grid import OFF
from hexwright.engine.language.effects.moments import TRIGGER_POINTS
from hexwright.engine.language.effects.templates import wording
from hexwright.engine.language.formulas import vocabulary
from hexwright.engine.language.formulas.compiler import Compiler
from hexwright.engine.language.formulas.context import identifier
from hexwright.engine.language.formulas.values import HEXES, NO_UNIT, NUMBER, SIDE, UNIT, Getter, Scope
from hexwright.schema.base.data import KeyPath
from hexwright.schema.base.problems import quoted
from hexwright.schema.base.records import fields_of
from hexwright.schema.model.scripts import Effect

if TYPE_CHECKING:
    from hexwright.engine.language.effects.scripts import Scripts

PICKED = "picked"


@dataclass
class Site:
    scripts: "Scripts"
    effect: Effect
    verb: str
    compiler: Compiler
    rule: str
    path: KeyPath
    gives: tuple[str, str] | None = None
    """The name that later effects know its result by, and the kind of that."""

    def fault(self, message: str, key: str = "") -> None:
        self.scripts.formulas.fault("bad-effect", f"{self.rule}: {message}", (*self.path, *[key] * bool(key)))

    def text_of(self, key: str) -> str:
        return str(getattr(self.effect, fields_of(Effect)[key].name) or "")

    def value(self, key: str, kind: str, default: str = "", compiler: Compiler | None = None) -> Getter:
        """A key's formula. With no `default`, the key must be given."""
        if not (text := self.text_of(key) or default):
            self.fault(f"“{self.verb}” needs “{key}”.")
        formulas = self.scripts.formulas
        with formulas.muted(not text):
            return formulas.compile(compiler or self.compiler, text, kind, self.rule, (*self.path, key))

    def optional(self, key: str, kind: str, compiler: Compiler | None = None) -> Getter | None:
        return self.value(key, kind, compiler=compiler) if self.text_of(key) else None

    def number(self, key: str = "", default: str = "") -> Callable[[Scope], int]:
        get = self.value(key or self.verb, NUMBER, default)
        return lambda scope: int(get(scope))

    def words(self, key: str, default: str = "") -> Callable[[Scope], str]:
        if not self.text_of(key):
            return lambda _: default
        compiler = self.compiler if self.verb == "say" else self.pure
        return wording(self.scripts.formulas, compiler, self.text_of(key), self.rule, (*self.path, key))

    @property
    def pure(self) -> Compiler:
        return self.compiler.without(*vocabulary.ROLLING)

    def knows(self, name: str) -> bool:
        """Whether the rule has one of our names, and not a counter that is called the same."""
        return name in self.compiler.names and name not in self.compiler.kept

    def keep_secret(self) -> None:
        if self.effect.secret:
            self.scripts.formulas.rolling.seen.add("secret")

    def deck(self, key: str) -> str:
        """A further deck, if the key names one."""
        name = self.text_of(key)
        if (deck := self.scripts.rules.decks.get(name)) and deck.cards:
            self.fault(f"{quoted(name)} is a strategy deck, which “{self.verb}” cannot use.", key)
        return name

    def side(self, *, needed: bool = True) -> Getter:
        """The side that it falls on. That may be none, if it is the side of an attacker that there was not."""
        names = self.compiler.names
        own = "side" if "side" in names else "other.side" if self.effect.each and "other" in names else ""
        if self.effect.side or own:
            return self.value("for", SIDE, own)
        if needed:
            self.fault(f"“{self.verb}” needs a side. Add “for”, such as “for: first”.")
        return lambda scope: scope.game.active

    def unit(self, *, needed: bool = True) -> Getter:
        own = next((name for name in ("other", "unit") if name in self.compiler.names), "")
        if self.effect.unit or own:
            return self.value("on", UNIT, own)
        if needed:
            self.fault(f"“{self.verb}” needs a unit. Add “for_each”, or “at” a zone.")
        return lambda _: NO_UNIT

    def hexes(self) -> Getter:
        """The mask of the hexes that it falls on."""
        effect, zones = self.effect, self.compiler.known.get("zone", ())
        zone = "-".join(effect.at.lower().split())
        own = "" if effect.unit else "hex" if "hex" in self.compiler.loops else "here" * self.knows("here")
        if zone in zones:
            at: Getter = lambda scope: scope.game.setup.zones[zone]  # noqa: E731
        elif effect.at or own:
            at = self.value("at", HEXES, own)
        else:
            unit = self.unit()
            at = lambda s: 0 if (place := s.place_of(unit(s))) == OFF else 1 << place  # noqa: E731
        around = 0 if zone in zones else effect.around

        def area(scope: Scope) -> int:
            game = scope.game
            mask = game.grid.widened(at(scope), around) & ~game.ground.void
            mask &= game.ground.having[effect.where] if effect.where else mask
            return mask & ~(game.occupied[0] | game.occupied[1]) if effect.empty else mask

        return area

    def name(self, kind: str, key: str = "as") -> str:
        """Give later effects its result."""
        typed = self.text_of(key) or PICKED
        name = identifier("-".join(typed.split()))
        is_ours = name in (*vocabulary.ALWAYS, *vocabulary.RESERVED) or (
            name in vocabulary.SOMETIMES and vocabulary.SOMETIMES[name].kind != kind
        )
        earlier = self.compiler.names.get(name)
        if is_ours or not re.fullmatch(r"[^\W\d]\w*", name):
            self.fault(
                f"{quoted(typed)} cannot be a name here. Use a word that formulas do not know already.", key
            )
        elif earlier and earlier.kind != kind and self.effect.condition:
            self.fault(f"{quoted(typed)} stands for another kind of thing already. Use a new name.", key)
        self.gives = name, kind
        return name

    def only_at(self, *moments: str) -> None:
        if self.compiler.moment not in moments:
            when = listed((f"“{moment}”" for moment in moments if moment in TRIGGER_POINTS), "or")
            self.fault(f"“{self.verb}” works only in a rule for {when}.", self.verb)
