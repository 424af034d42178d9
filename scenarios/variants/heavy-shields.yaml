kind: variant
format: 1
id: heavy-shields
name: Heavy shields
description: |
  A badge that cancels a grenade in a close attack from one side. Give it to the units that carry them.
applies_to: [card-battles]
needs: {combat: symbol-dice}
rules:
  paragraphs:
    heavy-shields:
      name: Heavy shields
      text: >-
        A unit with this badge cancels one grenade in each close attack on it, unless another enemy unit is also
        next to it. A cancelled hit never happened: it sets off no rule about damage.
  badges:
    heavy-shields:
      name: Heavy shields
      look: shield
      colour: "#4a5560"
      triggers:
        heavy-shields:
          when: dice-rolled
          role: target
          if: distance == 1 and near(target, side, 1) == 1
          do:
            - drop_dice: some(1, grenade)
examples:
  - name: A last figure lives through one grenade
    units:
      - {at: G6, side: allies, type: infantry}
      - {at: G5, side: axis, type: infantry, badge: heavy-shields, lost: 3}
    hands: {allies: [direct-from-hq]}
    dice: [grenade, star, armor]
    do: [play direct-from-hq, battle G6 G5]
    expect: [G5.unit.figures == 1, allies.score == 0]
