kind: variant
format: 1
id: nightfall
name: Nightfall
description: |
  The light is going, and no unit fires beyond the visibility. At the start of each of one side's turns it rolls some
  dice, and each star takes a hex off. Below 6 hexes, nothing strikes from the air or by barrage.
parameters:
  start: {name: Visibility at the start, type: number, default: 6, min: 1, max: 6, description: How far units can fire at first.}
  dice: {type: number, default: 4, min: 1, max: 10, description: Dice rolled each round. Where the dice have no star a six counts.}
  roller: {name: Who rolls, type: side, default: first, description: The side at the start of whose turn the light fades.}
rules:
  counters:
    visibility: {start: $start, min: 1, max: 6, labels: [1 hex, 2 hexes, 3 hexes, 4 hexes, 5 hexes, 6 hexes]}
  modifiers:
    darkness: {changes: range, at_most: visibility}
    no-strikes: {name: Darkness, changes: may-strike, if: visibility < 6, by: -1}
  triggers:
    dusk:
      when: turn-starts
      side: $roller
      if: visibility > 1
      do:
        - {change: visibility, by: "-stars($dice)"}
