"""What a player can work out from the rules and from what is on the table."""

from collections.abc import Collection
from functools import cached_property

from hexwright.engine.base.chance import Stream
from hexwright.engine.board.ground import Ground
from hexwright.engine.board.movement import Reach
from hexwright.engine.board.tiles import NOBODY
from hexwright.engine.bots.judging.interests import Kind, kind_of
from hexwright.engine.bots.judging.survey import NOTHING, HexValues, Survey, survey_of
from hexwright.engine.core.actions import Action
from hexwright.engine.core.pieces import Orders, Piece
from hexwright.engine.core.seams.combat import Footing
from hexwright.engine.core.seams.command import Handed
from hexwright.engine.core.view import View
from hexwright.engine.language.effects.cards import CardScripts
from hexwright.engine.language.effects.house_rules import house_rules_of
from hexwright.engine.language.effects.orders import Ordering
from hexwright.engine.language.effects.picks import Pick
from hexwright.engine.language.effects.running import restored
from hexwright.engine.language.formulas.values import Played, Scope
from hexwright.engine.rules.combat.symbol_dice.battle_phase import Battle
from hexwright.engine.rules.combat.symbol_dice.model import BARRING, LENGTHS
from hexwright.engine.rules.combat.symbol_dice.moving import Move
from hexwright.engine.rules.combat.symbol_dice.room import enterable
from hexwright.engine.rules.combat.symbol_dice.targeting import confirmation
from hexwright.engine.rules.command.cards.generals import LIMIT, HandOut
from hexwright.engine.rules.command.cards.preselection import Preselect
from hexwright.engine.rules.victory.time_limit import TimeLimit


class SurveyView(View):
    _charted: tuple[Ground | None, dict[Kind, HexValues]] = (None, {})
    """The values of the hexes on some ground, by kind of unit."""

    @cached_property
    def survey(self) -> Survey:
        return survey_of(self.setup)

    @cached_property
    def scripts(self) -> CardScripts:
        return house_rules_of(self.setup).cards

    def scope_for(self, played: Played) -> Scope:
        return self.scripts.scope_for(self._game, self.side, played)

    def ways(self, played: Played) -> list[Played]:
        return self.scripts.ways(self._game, self.side, played)

    def attacks(self, decision: Battle) -> list[tuple[Piece, Piece, int]]:
        """Each of the player's units that may battle, with each target and the dice."""
        found = decision.attacks(self._game)
        return found if self._alone else [each for each in found if self.commands(each[0])]

    def moves(self, decision: Move, piece: Piece) -> tuple[Reach, int]:
        """Where a unit may move, and the mask of where it may leave the board."""
        return decision.options(self._game, piece)

    def rated(self, pick: Pick) -> list[Action]:
        return pick.best(self._game)

    def orders_from(self, pick: Pick, step: Ordering) -> Orders:
        """Those that a later step of a script would give, as things stand."""
        return step.orders(restored(self._game, pick.scope))

    def hand_outs(self, decision: HandOut) -> dict[Action, Played | None]:
        return decision.options(self._game)

    def picked_ahead(self, decision: Preselect) -> int:
        return len(decision.picked(self._game))

    @property
    def handed(self) -> list[Handed]:
        return self._game.command.handed(self._game, self.side)

    @property
    def set_aside(self) -> tuple[str, ...]:
        return self._game.command.set_aside(self._game, self.side)

    @property
    def short_of_hand(self) -> int:
        """With generals: how many cards the side would lack, if it drew for its turn now."""
        drawn: int = self._game.command.settings.most_drawn
        return int(self._game.state[LIMIT[self.side]]) - len(self.hand) - drawn

    def hex_values(self, piece: Piece) -> HexValues:
        """For a unit of either side. The enemy's secret aims are left out."""
        survey = self.survey
        if not survey.interests.has_places or piece.number < 0:
            return NOTHING
        if not survey.interests.goes_by_ground:
            return survey.hexes(self._game, piece, self.side)
        if self._charted[0] is not self._game.ground:
            self._charted = self._game.ground, {}
        if (kind := kind_of(piece)) not in (known := self._charted[1]):
            known[kind] = survey.hexes(self._game, piece, self.side)
        return known[kind]

    def changed(self, piece: Piece) -> Collection[str]:
        """The quantities that a rule might change for a unit, and the moments at which one might fire."""
        return (
            self.setup.modifiers.on(self._game, piece)
            if self.setup.moments or self.setup.modifiers.any
            else ()
        )

    def moves_as_usual(self, piece: Piece) -> bool:
        """Whether no modifier has a say in where it can go next. A guess can overlook where it may battle."""
        changed = self.setup.modifiers.on(self._game, piece)
        return not changed or (
            BARRING.isdisjoint(changed)
            and (LENGTHS.isdisjoint(changed) or LENGTHS.isdisjoint(changed.at(self._game, piece, piece.hex)))
        )

    def aims_as_usual(self, piece: Piece) -> bool:
        """Whether it has much the same targets as its type's dice give, though a knack may add a die or a face."""
        changed = self.setup.modifiers.on(self._game, piece)
        knacks = piece.kind.knacks.values()
        return (
            bool(knacks)
            and changed.authored.isdisjoint(("dice", "cover", "hits"))
            and "range" not in changed
            and all(k.close or not (k.forbidden or k.indirect or k.cover is not None) for k in knacks)
        )

    def die_chances(self, piece: Piece, origin: int, target: Piece, place: int) -> tuple[float, float]:
        """That one die is a hit, and that it is a flag, if two units stood on two hexes."""
        combat, rules = self._game.combat, self.setup.rules
        die, worth = rules.faces_of(piece.kind.die), combat.faces(self._game, piece, origin, target, place)
        hits, flags = (sum([worth[face][index] for face in die]) / max(1, len(die)) for index in (0, 1))
        # A combat model that has no faces to tell of still gives a chance.
        return hits * confirmation(rules.die, target.kind) or combat.hit_chance(target) * (not flags), flags

    def cornered(self, piece: Piece, place: int) -> float:
        return self._game.combat.cornered(self._game, piece, place)

    def dice_between(self, piece: Piece, origin: int, place: int) -> int:
        return self._game.combat.dice_between(self._game, piece, origin, place)

    def footing(self, piece: Piece, place: int) -> Footing:
        return self._game.combat.footing(self._game, piece, place)

    def opened(self, piece: Piece) -> int:
        """The mask of the hexes that what a unit has with it, such as a boat, lets it enter."""
        ground = self._game.ground
        if not (carried := ground.tiles[piece.hex].carried):
            return 0
        usual = ground.passability[piece.kind.unit_class].passable
        key, known = (carried, piece.side, piece.troops, usual), ground.board_cache
        if key not in known.entries:
            known.remember(key, enterable(self._game, piece) & ~usual)
        return int(known.entries[key])

    def may_fire(self, piece: Piece, place: int, moments: frozenset[str]) -> bool:
        """Whether a rule of some moments might fire for a unit on a hex."""
        return not moments.isdisjoint(self.setup.modifiers.on(self._game, piece).at(self._game, piece, place))

    def controlled(self) -> list[int]:
        """The mask of the objectives that each side controls."""
        posts, masks = self.survey.posts, [0, 0]
        for post, owner in zip(posts.all, posts.owners(self._game), strict=True):
            if owner != NOBODY:
                masks[owner] |= post.mask
        return masks

    def ahead_on_time(self) -> int:
        """The side that would win if time ran out now, or -1."""
        game = self.guess(Stream(0)) if house_rules_of(self.setup).has_secrets else self._game
        if isinstance(limit := self.setup.time_limit, TimeLimit) and limit.settings.last_round:
            return limit.leader(game)
        return -1 if game.scores[0] == game.scores[1] else int(game.scores[1] > game.scores[0])
