kind: variant
format: 1
id: slow-armor
name: Slow armor
description: |
  Armor moves only 2 hexes. It can be one side's, or all.
applies_to: [card-battles]
parameters:
  who: {name: Whose armor, type: side, default: first, description: The side whose armor is slow.}
  both: {name: Both sides, type: yes-no, default: false, description: The other side's armor is slow too.}
rules:
  modifiers:
    slow-armor: {changes: move, if: unit.class == armor and ($both or side == $who), at_most: 2}
