kind: variant
format: 1
id: blitz
name: Blitz
description: |
  One side has the air and the better tanks. It may play a Recon card as an air strike in that card's section, and
  its enemy's armor moves only 2 hexes.
applies_to: [card-battles]
needs: {command: cards}
parameters:
  who: {name: Who attacks, type: side, default: first, description: The side that has the air.}
rules:
  cards:
    recon-left: {played_as: air-strike, played_as_if: side == $who}
    recon-centre: {played_as: air-strike, played_as_if: side == $who}
    recon-right: {played_as: air-strike, played_as_if: side == $who}
    air-strike:
      name: Air strike
      description: >-
        Roll 2 dice (Axis: 1) at each of up to 4 enemy units in a chain, at least one of them in the Recon card's
        section. A star hits too; no cover, and flags cannot be ignored.
      count: 0
      effect: strike
      if: may_strike(side, card) and enemies(other in card.area and may_be_struck(other))
      including: other in card.area
      units: 4
      dice: 2
      dice_for: {axis: 1}
      wild: [star]
  modifiers:
    outclassed-armor: {changes: move, if: unit.class == armor and side != $who, at_most: 2}
