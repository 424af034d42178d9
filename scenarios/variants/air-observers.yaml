kind: variant
format: 1
id: air-observers
name: Air observers
description: |
  While one side has a unit on some high ground, it may play a Recon card as an air strike in that card's section.
applies_to: [card-battles]
needs: {command: cards}
parameters:
  who: {name: Who has observers, type: side, default: first, description: The side that can call in aircraft.}
  posted:
    name: When they can see
    type: formula
    default: count(other.side == side and other.height > 0) > 0
    description: "This means: while one of their units is on any hill. For a zone called ridge, write: holds(side, ridge) > 0"
  at_night: {name: At night too, type: yes-no, default: true, description: The observers can call strikes in the dark.}
rules:
  cards:
    recon-left: {played_as: air-strike, played_as_if: side == $who and $posted}
    recon-centre: {played_as: air-strike, played_as_if: side == $who and $posted}
    recon-right: {played_as: air-strike, played_as_if: side == $who and $posted}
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
    flares: {changes: may-strike, if: card == air-strike and $at_night, at_least: 1}
