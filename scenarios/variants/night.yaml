kind: variant
format: 1
id: night
name: Night attack
description: |
  The battle starts in the dark, when no unit fires beyond the visibility and nothing strikes from the air or by
  barrage. At the start of each of one side's turns it rolls some dice, and each star adds a hex, until it is day.
parameters:
  start: {name: Visibility at the start, type: number, default: 1, min: 1, max: 6, description: How far units can fire at first.}
  dice: {type: number, default: 4, min: 1, max: 10, description: Dice rolled each round. Where the dice have no star a six counts.}
  roller: {name: Who rolls, type: side, default: first, description: The side at the start of whose turn the light grows.}
rules:
  counters:
    visibility: {start: $start, min: 1, max: 6, labels: [1 hex, 2 hexes, 3 hexes, 4 hexes, 5 hexes, daylight]}
  modifiers:
    darkness: {changes: range, if: visibility < 6, at_most: visibility}
    no-strikes: {name: Darkness, changes: may-strike, if: visibility < 6, by: -1}
  triggers:
    dawn:
      when: turn-starts
      side: $roller
      if: visibility < 6
      do:
        - {change: visibility, by: "stars($dice)"}
