"""What hits do: lost figures, pins and damage."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from hexwright.engine.base.chance import D6
from hexwright.engine.base.words import counted
from hexwright.engine.board.grid import OFF
from hexwright.engine.core import moments
from hexwright.engine.core.actions import DONE, Action, Event, new_event
from hexwright.engine.core.display import By, Display
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.core.squad_roles import SQUAD_STATES, manner
from hexwright.engine.core.steps import Decision
from hexwright.engine.rules.combat.firepower import concealment, stacks
from hexwright.engine.rules.combat.firepower.defending import Defence, Fire
from hexwright.engine.rules.combat.firepower.numbers import Encounter
from hexwright.engine.rules.combat.firepower.odds import VEHICLE_STATES, shaken_after
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT, REMOVED, Profile, Profiles
from hexwright.schema.model.squads import Figure

_BY_RULE = manner("extra", suppressive=True)


def profiles_of(game: Game) -> Profiles:
    combat: Any = game.combat
    profiles: Profiles = combat.profiles
    return profiles


def roll(game: Game, dice: int, needs: int, rerolls: int = 0) -> tuple[tuple[str, ...], int]:
    """The faces as they finally lie, and how many succeed."""
    faces = _faces(game, dice, needs, rerolls)
    return faces, _showing(faces, needs)


def _faces(game: Game, dice: int, needs: int, rerolls: int) -> tuple[str, ...]:
    faces = game.roll(dice, D6)
    if not rerolls:
        return faces
    failed = [n for n, face in enumerate(faces) if face < str(needs)][:rerolls]
    again = dict(zip(failed, game.roll(len(failed), D6), strict=True))
    return tuple(again.get(n, face) for n, face in enumerate(faces))


def _showing(faces: tuple[str, ...], needs: int) -> int:
    return sum(map(faces.count, D6[needs - 1 :]))


def roll_attack(
    game: Game, attack: Event, dice: int, rerolls: int, fire: Fire, then: Callable[..., None], *arguments: Any
) -> None:
    """Roll the dice of an event whose amount is what they need, and call `then(game, successes, *arguments)`."""
    faces = _faces(game, dice, attack.amount, rerolls)
    proposed = new_event("rolling", *attack[1:7], faces)
    shown = new_event("rolled", attack.side, words=faces, text="the attack")
    moments.propose(game, proposed, _count, attack, fire, then, arguments, shown=shown)


def _count(
    game: Game,
    rolled: Event,
    attack: Event,
    fire: Fire,
    then: Callable[..., None],
    arguments: tuple[Any, ...],
) -> None:
    faces, needs = rolled.words, attack.amount
    game.emit(new_event(*attack[:7], faces, attack.text))
    successes = _showing(faces, needs)
    if game.setup.modifiers.of["hits"]:
        target = game.pieces[attack.target] if attack.target != NO_UNIT else None
        target = target if target and target.hex != OFF else None
        meeting = Encounter(
            game, game.pieces[fire.by], fire.origin, attack.to, target, fire.orders, fire.manner
        )
        successes = sum(meeting.number("hits", _showing((face,), needs), face=face) for face in faces)
    then(game, successes, *arguments)


def roll_defence(
    game: Game,
    target: Piece,
    successes: int,
    fire: Fire,
    defence: Defence,
    then: Callable[..., None],
    *arguments: Any,
) -> None:
    """Call `then(game, defended, *arguments)` with an event that has the dice, and the hits that are left."""
    faces = game.roll(defence.dice, D6)
    proposed = new_event(
        "defending", target.side, target.number, fire.by, target.hex, -1, successes, faces, fire.manner
    )
    shown = new_event("rolled", target.side, words=faces, text="the defence") if faces else None
    moments.propose(game, proposed, _save, defence, then, arguments, shown=shown)


def _save(
    game: Game, rolled: Event, defence: Defence, then: Callable[..., None], arguments: tuple[Any, ...]
) -> None:
    faces, saved = rolled.words, _showing(rolled.words, defence.saves_on)
    thick = min(defence.sure, len(faces) - saved)
    hits, note = max(0, rolled.amount - saved - thick), ", and thick armor" * bool(thick)
    defended = new_event("defended", rolled.side, rolled.unit, NO_UNIT, rolled.hex, OFF, hits, faces, note)
    if faces:
        game.emit(defended)
    then(game, defended, *arguments)


def eliminate(game: Game, piece: Piece, by: int) -> None:
    for unit in (piece, *stacks.riders(game, piece)):
        concealment.reveal(game, unit)
        unit.figures = 0
        game.remove(unit, "eliminated", by)


def suppress(
    game: Game, piece: Piece, hits: int, by: int = NO_UNIT, how: str = _BY_RULE, faces: tuple[str, ...] = ()
) -> None:
    """A squad takes suppressive hits, if the rules let it. `faces` are the defence dice that it rolled."""
    if hits > 0 and piece.hex != OFF and not piece.condition.profile.vehicle:
        concealment.reveal(game, piece)
        event = Event("suppressing", piece.side, piece.number, by, piece.hex, OFF, hits, faces, how)
        moments.propose(game, event, _shake_by)


def _shake_by(game: Game, event: Event) -> None:
    _shake(game, game.pieces[event.unit], event.amount, event.target)


def rally(game: Game, piece: Piece, steps: int) -> None:
    if steps > 0 and piece.condition.shaken and not piece.condition.profile.vehicle:
        level = max(0, piece.condition.shaken - steps)
        piece.condition = piece.condition._replace(shaken=level)
        game.emit(Event("recovered", piece.side, piece.number, hex=piece.hex, text=SQUAD_STATES[level]))


def _shake(game: Game, piece: Piece, hits: int, by: int) -> None:
    """Suppress a squad, or damage a vehicle, by the hits of one attack."""
    if hits <= 0 or piece.hex == OFF:
        return
    concealment.reveal(game, piece)
    level = shaken_after(piece, hits, game.combat.settings.hit_steps)
    vehicle = piece.condition.profile.vehicle
    if level == piece.condition.shaken:
        return
    words = (VEHICLE_STATES if vehicle else SQUAD_STATES)[level]
    kind = "damaged" if vehicle else "suppressed"
    game.emit(
        new_event(kind, piece.side, piece.number, by, piece.hex, amount=hits, words=(words,), text=words)
    )
    if level == REMOVED:
        eliminate(game, piece, by)
        return
    piece.condition = piece.condition._replace(shaken=level)
    if piece.stance == "op-fire" and not vehicle:
        piece.stance = "fatigued"


def propose_loss(
    game: Game, piece: Piece, hits: int, by: int, cause: str, then: Callable[..., None], *arguments: Any
) -> None:
    loss = new_event("losing", piece.side, piece.number, by, piece.hex, OFF, hits, (), cause)
    if hits > 0 and piece.hex != OFF:
        moments.propose(game, loss, then, *arguments)
    else:
        then(game, loss._replace(amount=0), *arguments)


def suffer(game: Game, piece: Piece, hits: int, by: int = NO_UNIT, cause: str = "dice") -> None:
    """A unit takes normal hits, if the rules let it. A vehicle takes them as the hits of one attack."""
    if hits > 0:
        propose_loss(game, piece, hits, by, cause, _suffer)


def _suffer(game: Game, loss: Event) -> None:
    piece, hits, by = game.pieces[loss.unit], loss.amount, loss.target
    if hits <= 0 or piece.hex == OFF:
        return
    if piece.condition.profile.vehicle:
        _shake(game, piece, hits, by)
        return
    if loss.text != "dice":
        # The least useful figures go, with nobody asked.
        Casualties(piece.side, (piece.number,), hits, by).take(game, DONE)
        return
    concealment.reveal(game, piece)
    shifts = piece.condition.profile.abilities.shifts_losses
    others = stacks.squads_in(game, piece.hex, piece.side) if shifts else []
    units = (*(unit.number for unit in others if unit is not piece), piece.number)
    game.push(Casualties(piece.side, units, hits, by))


def _worth(kind: Figure) -> float:
    """What one hit on a figure costs its squad. A hit crew leaves a man behind."""
    return kind.v_infantry.firepower + 1.5 * len(kind.traits) + 0.1 * kind.steadiness


@lru_cache(maxsize=4096)
def _losses(*units: tuple[int, Profile]) -> tuple[Action, ...]:
    """Each way for some units to take a hit, cheapest first."""
    ranked: dict[Action, tuple[bool, bool, float]] = {}
    for unit, profile in units:
        if profile.vehicle:
            ranked[Action("lose", unit)] = (True, False, 0)
        for name, kind in profile.named.items():
            cost = (profile.abilities.shifts_losses, profile.slots == 1, _worth(kind))
            ranked[Action("lose", unit, OFF, NO_UNIT, name)] = cost
    return tuple(sorted(ranked, key=ranked.__getitem__))


def _without(game: Game, piece: Piece, figure: str) -> tuple[str, ...]:
    profile = piece.condition.profile
    index = profile.figures.index(figure)
    left = (game.combat.settings.replacement,) * (profile.kinds[index].slots - 1)
    return (*profile.figures[:index], *left, *profile.figures[index + 1 :])


@dataclass(slots=True)
class Casualties(Decision):
    """The owner shares out normal hits. Nobody is asked unless the choice makes a difference."""

    kind = "casualties"
    display = Display(By.UNIT | By.BUTTON, "", wordy=True)
    by_unit = True
    side: int
    units: tuple[int, ...]
    hits: int
    by: int
    in_order: bool = False
    """Whether the first unit must be used up before the others."""
    dents: tuple[int, ...] = ()
    """A vehicle for each hit put on one. They count as one attack, once all are shared out."""

    def _able(self, game: Game) -> list[Piece]:
        steps, able = game.combat.settings.hit_steps, []
        for unit in self.units:
            piece = game.pieces[unit]
            if piece.hex != OFF and not (
                self.dents and shaken_after(piece, self.dents.count(unit), steps) >= REMOVED
            ):
                able.append(piece)
        return able[:1] if self.in_order and able and able[0].number == self.units[0] else able

    def _options(self, game: Game) -> tuple[Action, ...]:
        units = []
        for piece in self._able(game):
            units.append((piece.number, piece.condition.profile))
        return _losses(*units)

    def waits(self, game: Game) -> bool:
        if not (self.hits and game.chooses(self.side) and len(self._options(game)) > 1):
            return False
        able = self._able(game)
        return any(p.condition.profile.vehicle for p in able) or sum(p.figures for p in able) > self.hits

    def run(self, game: Game) -> None:
        if self.hits and (options := self._options(game)):
            self.carry_out(game, options[0])
            return
        for unit in dict.fromkeys(self.dents):
            _shake(game, game.pieces[unit], self.dents.count(unit), self.by)

    def actions(self, game: Game) -> list[Action]:
        return [*self._options(game), DONE]

    def prompt(self, game: Game) -> str:
        piece = self._able(game)[-1]
        who = piece.name if len(self._able(game)) == 1 else "Your units"
        return f"{who} at {game.grid.label(piece.hex)}: {counted(self.hits, 'hit')} to take. Pick who falls."

    def label(self, game: Game, action: Action) -> str:
        if action == DONE:
            return "Lose the least useful"
        piece = game.pieces[action.unit]
        if not action.option:
            return f"Put a hit on {piece.name}"
        whose = f" of {piece.name}" if len(self._able(game)) > 1 else ""
        figure = game.setup.rules.figures[action.option]
        return f"{'Break up' if figure.slots > 1 else 'Lose'} one {figure.name.lower()}{whose}"

    def why_not(self, game: Game, action: Action) -> str:
        return f"The hits must be taken first. {self.prompt(game)}"

    def carry_out(self, game: Game, action: Action) -> None:
        if (rest := self.take(game, action)).hits or rest.dents:
            game.push(rest)

    def take(self, game: Game, action: Action) -> "Casualties":
        """Take a hit, and any more that leave nothing to ask. Returns what is left."""
        rest = Casualties(self.side, self.units, self.hits, self.by, self.in_order, self.dents)
        lost: dict[int, list[str]] = {}
        while rest.hits and (options := rest._options(game)):
            picked = options[0] if action == DONE or lost or rest.dents != self.dents else action
            piece = game.pieces[picked.unit]
            rest.hits -= 1
            if picked.option:
                lost.setdefault(piece.number, []).append(picked.option)
                profiles_of(game).refit(piece, _without(game, piece, picked.option))
            else:
                rest.dents += (piece.number,)
            if not piece.figures or (action != DONE and rest.waits(game)):
                break
        for unit, figures in lost.items():
            piece = game.pieces[unit]
            concealment.reveal(game, piece)
            game.emit(new_event("damaged", self.side, unit, self.by, piece.hex, amount=len(figures)))
            if not piece.figures:
                eliminate(game, piece, self.by)
        return rest


def reinforce(game: Game, piece: Piece, count: int, most: int) -> int:
    """Fill some of a squad's empty slots, up to `most` in all. Returns how many."""
    count = max(0, min(count, most - piece.figures))
    if count and piece.hex != OFF:
        figures = piece.condition.profile.figures + (game.combat.settings.replacement,) * count
        profiles_of(game).refit(piece, figures)
        game.emit(Event("restored", piece.side, piece.number, hex=piece.hex, amount=count))
    return count
