kind: variant
format: 1
id: panic
name: Panic
description: |
  The friends beside a unit that falls may run.
needs: {combat: symbol-dice}
rules:
  scripts:
    next-to-panic:
      do:
        - {pick: unit, among: shaken, for: enemy, as: friend}
        - {roll: 1, as: nerve}
        - {retreat: "showing(flag, nerve)", on: friend}
        - {let: shaken, to: shaken - friend}
        - {run: next-to-panic}
  triggers:
    panic:
      when: attack-resolved
      if: distance == 1 and not target.on_map
      do:
        - {let: shaken, to: "enemies(distance(other, target) == 1)"}
        - {run: next-to-panic}
