kind: variant
format: 1
id: one-deck
name: Once through the deck
description: |
  The deck is never reshuffled. When a turn ends with no card left to draw, one side wins, whatever the score.
needs: {command: cards}
parameters:
  winner: {name: Who then wins, type: side, default: top, description: The side that has only to hold out.}
rules:
  command:
    with: {reshuffle: false, spent_deck_wins: $winner}
