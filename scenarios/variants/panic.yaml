kind: variant
format: 1
id: panic
name: Panic
description: |
  The friends beside a unit that falls to a close attack may run.
needs: {combat: symbol-dice}
rules:
  paragraphs:
    panic:
      name: Panic
      text: >-
        When a unit is eliminated by a close attack, the enemy rolls one die for each friend that was next to
        it, in the order that their owner picks. A flag makes that friend retreat by the usual rules, ignoring
        it if it may. Other faces do nothing, and a loss from this causes no further panic. This comes before
        taking ground.
  scripts:
    test-of-nerve:
      do:
        - {roll: 1, as: nerve, text: "the nerve of {unit}"}
        - retreat: showing(flag, nerve)
  triggers:
    panic:
      when: attack-resolved
      if: distance == 1 and not target.on_map
      do:
        - pick: units
          for: enemy
          among: other.side == enemy and distance(other, target) == 1
          least: 99  # all of them
          as: shaken
          text: "Panic: pick the order in which the units that were next to {target} are tested."
        - {run: test-of-nerve, for_each: shaken}
