"""Looking ahead in a squad battle: the fire that a unit would draw in a hex, and could give from it next round."""

from hexwright.engine.bots.greedy.squads.commander import Commander
from hexwright.engine.bots.greedy.squads.worth import prospects
from hexwright.engine.bots.search.threats import ANYWAY, likely_total
from hexwright.engine.core.game import Game
from hexwright.engine.core.pieces import Piece
from hexwright.engine.rules.combat.firepower.profiles import NO_UNIT
from hexwright.engine.rules.combat.firepower.view import SquadView

TRIED = 8
"""Hexes that are looked into: those that seem best at a glance."""
FAR_OFF = 16
"""With no enemy nearer than this, there is nothing to look into."""
REPLY = 0.8
"""The share of the enemy's possible fire that is feared at the start. None is, by the last round."""
LATER = 0.5
"""The same for an enemy that has acted in this round, as a share of that."""
NEXT_ROUND = 0.5
"""What a shot in the next round is worth, beside one now."""


class Scout(Commander):
    def standing(self, piece: Piece, places: int) -> dict[int, float]:
        values = super().standing(piece, places)
        if not self.is_enemy_near(piece, FAR_OFF) or self.view.unit(piece.number) is not piece:
            return values
        tried = {*sorted(values, key=values.__getitem__)[-TRIED:], piece.hex} & values.keys()
        game = self.view.guess(self.stream)
        gains = {place: self._trial(game, game.pieces[piece.number], place) for place in sorted(tried)}
        least = min(gains.values())
        return {place: value + gains.get(place, least) for place, value in values.items()}

    def _trial(self, game: Game, piece: Piece, place: int) -> float:
        """Both sides' best fire, with a unit put on a hex of a game that is made up to fit what is known."""
        if place != piece.hex:
            piece.condition = piece.condition._replace(fortification="")
        else:
            piece.condition = self.view.unit(piece.number).condition
        game.put(piece, place, "move")
        piece.moved = False
        ours, theirs = (SquadView(game, game.setup.teams[side][0]) for side in (self.side, 1 - self.side))
        attack_values = []
        for enemy in game.army[1 - self.side]:
            if self._seen[place] >> enemy.hex & 1 and enemy.condition.carrier == NO_UNIT:
                shots = prospects(theirs, enemy, enemy.hex)
                here = max((value for value, at in shots if at == place), default=0)
                other = max((value for value, at in shots if at != place), default=0)
                attack_values.append(
                    (here - ANYWAY * min(here, other)) * (LATER if enemy.stance == "fatigued" else 1)
                )
        shot = max(prospects(ours, piece, place), default=(0, 0))[0]
        return NEXT_ROUND * shot - REPLY * (1 - self.haste) * likely_total(attack_values)
