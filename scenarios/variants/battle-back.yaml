kind: variant
format: 1
id: battle-back
name: Battle back
description: |
  A unit that survives a close attack in its hex attacks at once.
needs: {combat: symbol-dice}
rules:
  triggers:
    battle-back:
      when: attack-resolved
      if: distance == 1 and held
      do:
        - {attack: unit, by: target}
