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
examples:
  - name: Armor replies into a forest with one die
    units:
      - {at: G6, side: allies, type: infantry}
      - {at: G5, side: axis, type: armor}
    ground: {G6: forest}
    hands: {allies: [direct-from-hq]}
    dice: [star, star, star, infantry]
    do: [play direct-from-hq, battle G6 G5]
    expect: [dice_rolled == 4, G6.unit.figures == 3]
