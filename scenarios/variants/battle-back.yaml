kind: variant
format: 1
id: battle-back
name: Battle back
description: |
  A unit that survives a close attack in its hex attacks its attacker at once.
applies_to: [card-battles, horse-and-musket]
needs: {combat: symbol-dice}
rules:
  paragraphs:
    battle-back:
      name: Battle back
      text: >-
        A unit that survives a close attack and is still in its hex attacks its attacker at once. This is a
        normal attack, with its usual dice and the usual cover, but no card's bonus. It cannot be answered,
        and takes no ground.
  triggers:
    battle-back:
      when: attack-resolved
      if: distance == 1 and held
      do:
        - {attack: unit, by: target}
