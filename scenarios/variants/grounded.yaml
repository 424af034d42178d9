kind: variant
format: 1
id: grounded
name: Grounded
description: |
  One side cannot play Air Power. It discards that card as it draws it, and draws again.
applies_to: [card-battles]
needs: {command: cards}
parameters:
  who: {name: Who is grounded, type: side, default: second, description: The side that cannot play Air Power.}
  both: {name: Both sides, type: yes-no, default: false, description: The other side cannot either.}
rules:
  cards:
    air-power: {redraw_if: $both or side == $who}
  modifiers:
    # A Counter-Attack could still copy the enemy's.
    grounded: {changes: may-strike, if: card == air-power and ($both or side == $who), at_most: 0}
