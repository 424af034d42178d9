"""Whose cards may be on the screen."""

from hexwright.editor.play.playthrough import Playthrough

BOTH = frozenset({0, 1})


class Secrecy:
    """Between two people, a hand turns face down whenever the other side has a choice to make."""

    def __init__(self) -> None:
        self.revealed = False
        self._holder: tuple[Playthrough, int] | None = None

    def follow(self, play: Playthrough) -> None:
        """Call it after every change to the game."""
        if not (play.awaits_person and play.player and self._holder == (play, play.player.side)):
            self._holder = None

    def hand_over(self, play: Playthrough) -> None:
        """The player who must choose has the screen to themselves."""
        self._holder = (play, play.player.side) if play.player else None

    def open_sides(self, play: Playthrough) -> frozenset[int]:
        """The sides whose secrets show."""
        people = play.sides_with_people
        if self.revealed or not people or play.source or play.moments[-1].game.outcome():
            return BOTH
        if len(people) == 1:
            return people
        return frozenset({self._holder[1]}) if self._holder else frozenset()

    def may_look(self, play: Playthrough) -> bool:
        """Whether a person has a choice to make while their own cards are face down."""
        player = play.player if play.awaits_person else None
        return bool(player and play.facts.hands[player.side] and player.side not in self.open_sides(play))

    def must_hand_over(self, play: Playthrough) -> bool:
        """A retreat can be chosen with both players looking on. A card cannot."""
        return bool(self.may_look(play) and play.player and play.facts.cards_on_offer(play.player.side))
