kind: variant
format: 1
id: air-observers
name: Air observers
description: |
  While one side has a unit on some high ground, it may play a Recon card as Air Power.
applies_to: [card-battles]
needs: {command: cards}
parameters:
  who: {name: Who has observers, type: side, default: first, description: The side that can call in aircraft.}
  posted:
    name: When they can see
    type: formula
    default: count(other.side == side and other.height > 0) > 0
    description: "This means: while one of their units is on any hill. For a zone called ridge, write: holds(side, ridge) > 0"
rules:
  cards:
    recon-left: {played_as: air-power, played_as_if: side == $who and $posted}
    recon-centre: {played_as: air-power, played_as_if: side == $who and $posted}
    recon-right: {played_as: air-power, played_as_if: side == $who and $posted}
