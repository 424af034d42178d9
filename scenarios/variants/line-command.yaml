kind: variant
format: 1
id: line-command
name: Line Command
description: |
  A card that orders a whole line of infantry.
applies_to: [card-battles, horse-and-musket]
needs: {command: cards, combat: symbol-dice}
parameters:
  copies: {type: number, default: 4, min: 1, max: 12, description: How many are in the deck.}
rules:
  paragraphs:
    line-command:
      name: Line Command
      text: >-
        The deck has {copies} more cards, Line Command. It orders any number of infantry units that form one
        connected group of adjacent hexes when it is played. Each moves at most 1 hex, and may battle.
        A player with no infantry orders any one unit.
  cards:
    line-command:
      name: Line Command
      description: >-
        Order one connected group of infantry. Each unit moves at most 1 hex, and may battle.
        With no infantry, order any one unit.
      count: $copies
      do:
        - order: 1
          if: not friends(other is infantry)
          text: Order any one unit.
          with: {plain: true}
          stop: true
        - pick: units
          among: other.side == side and other is infantry and joins(other, group)
          as: group
          text: "Line Command: pick infantry units, each next to one that you have picked."
          appeal: 1 + near(other, side, 1)
        - {order: 99, among: group, with: {move: 1, move_and_battle: 1}}
      modifiers:
        one-hex: {name: Line Command, changes: may-pass, at_most: 0}  # even along a road
