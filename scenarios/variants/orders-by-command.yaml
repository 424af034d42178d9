kind: variant
format: 1
id: orders-by-command
name: Orders by command
description: |
  A card that orders as many armor units as its player holds cards.
applies_to: [card-battles]
needs: {command: cards, combat: symbol-dice}
parameters:
  copies: {type: number, default: 2, min: 1, max: 12, description: How many are in the deck.}
rules:
  paragraphs:
    orders-by-command:
      name: Orders by command
      text: >-
        A new card, of which the deck has {copies}. It orders as many armor units as its player holds cards,
        counting itself. Each has one more die at close range if the player is behind in medals as it is played.
  cards:
    orders-by-command:
      name: Orders by Command
      description: >-
        Order as many armor units as you hold cards, counting this one. If you are behind in medals, each has
        one more die at close range.
      count: $copies
      do:
        - order: side.cards + 1  # The card has left the hand by now.
          among: other is armor
          with: {bonus: 1 if side.score < enemy.score else 0, bonus_close_only: true}
