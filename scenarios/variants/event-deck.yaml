kind: variant
format: 1
id: event-deck
name: Event deck
description: |
  A card is turned up each round.
rules:
  decks:
    events: {name: Events}
  cards:
    quiet: {deck: events, count: 4}
    mud: {deck: events, count: 2, until: round-ends, modifiers: {mud: {changes: move, at_most: 1}}}
    fog: {deck: events, until: round-ends, modifiers: {fog: {changes: range, at_most: 2}}}
    dispatch: {deck: events, leaves: true, do: [{draw: 1, for: first}, {draw: 1, for: second}]}
  triggers:
    event: {when: round-starts, if: round >= 2, do: [{turn_up: events}]}
