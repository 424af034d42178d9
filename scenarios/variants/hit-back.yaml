kind: variant
format: 1
id: hit-back
name: Hitting back
description: |
  A unit that a close assault leaves in place with one figure hits back with a die, which no cover lessens.
  Commonwealth troops fight this way.
needs: {combat: symbol-dice}
parameters:
  who: {name: Who hits back, type: side, default: first, description: The side whose units hit back.}
rules:
  modifiers:
    hit-back: {changes: reply, if: side == $who and unit.figures == 1, by: 1}
