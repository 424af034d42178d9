kind: variant
format: 1
id: italian-command
name: Italian command
description: |
  One side starts with a large hand, and loses a card at random for each of the first units that it loses.
needs: {command: cards}
parameters:
  who: {name: Whose command, type: side, default: second, description: The side whose hand shrinks.}
  start: {name: Cards at the start, type: number, default: 6, min: 2, max: 20, description: Its hand at the start.}
  losses: {name: Most cards lost, type: number, default: 3, min: 1, max: 12, description: How many cards it can lose.}
rules:
  command:
    with: {hand: cards + $who * ($start - cards)}
  triggers:
    italian-command:
      when: unit-destroyed
      side: $who
      if: side.cards > 1
      once: per-side
      times: $losses
      do: [{draw: -1}]
