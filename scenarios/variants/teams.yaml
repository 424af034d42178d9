kind: variant
format: 1
id: teams
name: Teams
description: |
  Up to three players a side. They share the side's hand, and each orders, moves and battles the units in
  their own section. The first player has the centre, plays the cards and commands on the section lines;
  in a team of two, that player has the left as well.
parameters:
  bottom: {name: Players at the bottom, type: number, default: 3, min: 1, max: 3, description: Players of the side at the bottom of the board.}
  top: {name: Players at the top, type: number, default: 3, min: 1, max: 3, description: Players of the side at the top of the board.}
rules:
  players: {bottom: $bottom, top: $top}
