kind: variant
format: 1
id: suppression
name: Suppression
description: |
  A unit that ignores flags is slowed and shoots worse.
needs: {combat: symbol-dice}
rules:
  markers:
    suppressed:
      until: next-turn-ends
      turns: 2
      modifiers:
        fewer-dice: {changes: dice, by: -1}
        slower: {changes: move, by: -1}
  scripts:
    suppress:
      do:
        - {mark: suppressed}
        - {let: left, to: left - 1}
        - {run: suppress, if: left > 0}
  triggers:
    suppression:
      when: flags-ignored
      do:
        - {let: left, to: amount}
        - {run: suppress}
