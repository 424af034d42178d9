kind: variant
format: 1
id: air-strikes
name: Air strikes
description: |
  One side may play a Recon card as an air strike in that card's section.
applies_to: [card-battles]
needs: {command: cards}
parameters:
  who: {name: Who has aircraft, type: side, default: first, description: The side that can call in air strikes.}
  both: {name: Both sides, type: yes-no, default: false, description: The other side can too.}
rules:
  cards:
    recon-left: {played_as: air-strike, played_as_if: $both or side == $who}
    recon-centre: {played_as: air-strike, played_as_if: $both or side == $who}
    recon-right: {played_as: air-strike, played_as_if: $both or side == $who}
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
