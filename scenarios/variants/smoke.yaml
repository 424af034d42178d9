kind: variant
format: 1
id: smoke
name: Smoke
description: |
  Twice in a game a side may lay smoke.
needs: {command: cards, combat: symbol-dice}
rules:
  markers:
    smoke:
      per: hex
      until: next-turn-starts
      blocks_sight: true
      modifiers:
        smoke: {changes: dice, role: either, by: -1}
  triggers:
    lay-smoke:
      when: orders-given
      once: per-side
      times: 2
      do:
        - pick: hex
          among: friends(other.ordered and distance(other, hex) <= 3 and sees(other, hex))
          optional: true
        - {mark: smoke, at: picked}
