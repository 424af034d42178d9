kind: variant
format: 1
id: line-command
name: Line Command
description: |
  A card that orders a whole line of infantry.
needs: {command: cards, combat: symbol-dice}
rules:
  cards:
    line-command:
      name: Line Command
      count: 4
      do:
        - {order: 1, if: not friends(other is infantry), stop: true}
        - pick: units
          among: other.side == side and other is infantry and joins(other, line)
          as: line
        - {order: 99, among: line, with: {move: 1, move_and_battle: 1}}
