kind: variant
format: 1
id: air-power-as-artillery
name: Air Power as artillery
description: |
  One side has no aircraft, and plays Air Power as Artillery Bombard.
applies_to: [card-battles]
needs: {command: cards}
parameters:
  who: {name: Who has no aircraft, type: side, default: second, description: The side whose guns fire instead.}
rules:
  cards:
    air-power: {if: side != $who, played_as: artillery-bombard, played_as_if: side == $who}
