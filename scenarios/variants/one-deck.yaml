kind: variant
format: 1
id: one-deck
name: Once through the deck
description: |
  The deck is never reshuffled. If both hands run out before anyone has won, the higher score wins.
needs: {command: cards}
rules:
  command:
    with: {reshuffle: false}
