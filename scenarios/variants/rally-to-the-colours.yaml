kind: variant
format: 1
id: rally-to-the-colours
name: Rally to the colours
description: |
  A card that orders a commander and the worn units around it. Give some units the Commander badge.
needs: {command: cards}
parameters:
  copies: {type: number, default: 2, min: 1, max: 12, description: How many are in the deck.}
  others: {name: Other units, type: number, default: 3, min: 1, max: 12, description: How many it orders besides the commander.}
  hexes: {type: number, default: 2, min: 1, max: 12, description: How near to the commander they must be.}
rules:
  paragraphs:
    rally-to-the-colours:
      name: Rally to the colours
      text: >-
        A new card, of which the deck has {copies}. It can be played only while its side has a unit with the
        Commander badge. It orders one such unit, and up to {others} others within {hexes} hexes of it that have
        lost a figure. Otherwise it may only be discarded, as a turn.
  badges:
    commander: {name: Commander, look: star, colour: "#5a2d82"}
  cards:
    rally-to-the-colours:
      name: Rally to the Colours
      description: >-
        Order a commander, and up to {others} units within {hexes} hexes of it that have lost a figure.
        With no commander, discard this as your turn.
      count: $copies
      if: friends(other.badge == commander)
      do:
        - pick: unit
          among: other.side == side and other.badge == commander
          as: chief
          text: "Rally to the Colours: pick a commander."
          appeal: near(other, side, $hexes)
        - order: 1
          among: chief
          text: "Order {chief}, and up to $others worn units near it."
        - order: $others
          among: other != chief and other.lost > 0 and distance(other, chief) <= $hexes
