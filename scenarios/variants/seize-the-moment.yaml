kind: variant
format: 1
id: seize-the-moment
name: Seize the moment
description: |
  A star in a close attack lets a friend join in.
needs: {command: cards, combat: symbol-dice}
rules:
  triggers:
    seize-the-moment:
      when: attack-ends
      if: distance == 1 and showing(star) > 0
      once: per-turn
      do:
        - {pick: unit, among: "other.side == side and not other.ordered and distance(other, unit) == 1", optional: true}
        - {order: 1, among: picked, with: {move: 1, move_and_battle: 1}}
