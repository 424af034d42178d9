kind: variant
format: 1
id: event-deck
name: Event deck
description: |
  A card is turned up each round: quiet, mud, fog or a dispatch.
needs: {command: cards, combat: symbol-dice}
parameters:
  round: {name: First round, type: number, default: 2, min: 1, max: 20, description: When the first card is turned up.}
rules:
  paragraphs:
    event-deck:
      name: Event deck
      text: >-
        Eight cards are shuffled. From round {round}, one is turned up as each round starts, and lasts for that
        round: 4 Quiet, 2 Mud (no unit moves more than 1 hex), 1 Fog (no attacks beyond 2 hexes, guns included)
        and 1 Dispatch (each side draws a command card, and this one leaves the game). The discards are shuffled
        only when the deck is empty.
  decks:
    events: {name: Event deck}
  cards:
    quiet: {description: Nothing happens., deck: events, count: 4}
    mud:
      description: No unit moves more than 1 hex in this round.
      deck: events
      count: 2
      until: round-ends
      modifiers:
        mud: {changes: move, at_most: 1}
        muddy-roads: {name: Mud, changes: may-pass, at_most: 0}
    fog:
      description: No unit attacks beyond 2 hexes in this round.
      deck: events
      until: round-ends
      modifiers:
        fog: {changes: range, at_most: 2}
    dispatch:
      description: Each side draws a command card. This card then leaves the game.
      deck: events
      leaves: true
      do: [{draw: 1, for: first}, {draw: 1, for: second}]
  triggers:
    event-deck: {when: round-starts, if: round >= $round, quiet: true, do: [{turn_up: events}]}
