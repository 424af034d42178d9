kind: variant
format: 1
id: blitz
name: Blitz
description: |
  One side has the air and the better tanks. It may play a Recon card as Air Power, and its enemy's armor
  moves only 2 hexes.
applies_to: [card-battles]
needs: {command: cards}
parameters:
  who: {name: Who attacks, type: side, default: first, description: The side that has the air.}
rules:
  cards:
    recon-left: {played_as: air-power, played_as_if: side == $who}
    recon-centre: {played_as: air-power, played_as_if: side == $who}
    recon-right: {played_as: air-power, played_as_if: side == $who}
  modifiers:
    outclassed-armor: {changes: move, if: unit.class == armor and side != $who, at_most: 2}
