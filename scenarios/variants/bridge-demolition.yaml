kind: variant
format: 1
id: bridge-demolition
name: Blowing up bridges
description: |
  Instead of ordering units, one side may spend a section card on 2 dice at a bridge in that section. A star blows it up.
  The palette gets bridges that are mined, that are worth a medal, and that need a unit beside them.
applies_to: [card-battles]
needs: {command: cards, combat: symbol-dice}
parameters:
  who: {name: Who has the charges, type: side, default: second, description: The side that may blow up bridges.}
  any_bridge: {name: Every bridge is mined, type: yes-no, default: true, description: Otherwise only those placed as mined are.}
  need_unit: {name: Always needs a unit beside it, type: yes-no, default: false, description: Otherwise only a hand-fired bridge does.}
  medals: {name: Always gives a medal, type: yes-no, default: false, description: Otherwise only a key bridge does.}
  dice: {type: number, default: 2, min: 1, max: 10, description: How many are rolled.}
rules:
  paragraphs:
    bridge-demolition:
      name: Blowing up bridges
      text: >-
        Instead of ordering units with a section card, {who} may roll {dice} dice at
        [if any_bridge: any bridge] [unless any_bridge: a mined bridge] in that card's section.
        [if need_unit: A friendly unit must be next to it.] [unless need_unit: A hand-fired bridge needs a friendly unit next to it.]
        A star removes the bridge and eliminates any unit on it.
        [if medals: That gives a permanent medal.] [unless medals: A key bridge gives a permanent medal.]
  obstacles:
    broken-bridge: {look: broken-bridge}
    mined-bridge: {extends: bridge, tags: [mined]}
    key-mined-bridge: {extends: mined-bridge, tags: [mined, key]}
    hand-fired-mined-bridge: {name: Hand-fired mined bridge, extends: mined-bridge, tags: [mined, hand-fired]}
  triggers:
    demolition:
      name: Blowing up bridges
      when: before-orders
      side: $who
      if: card.sections
      do:
        - pick: hex
          among: >-
            hex in card.sections and (on_tagged(hex, mined) or ($any_bridge and on_a_kind_of(hex, bridge)))
            and (not ($need_unit or on_tagged(hex, hand-fired)) or friends(distance(other, hex) == 1))
          optional: true
          text: "Spend this card on blowing up a bridge? Pick it: a star on $dice dice brings it down."
          appeal: >-
            0 if hex.unit.side == side else 3 * (hex.unit.side == enemy) + 2 * ($medals or on_tagged(hex, key))
            + (count(other.side == enemy and distance(other, hex) <= 3) > count(other.side == side and distance(other, hex) <= 2))
        - {cancel: true}
        - {roll: $dice, as: blast, text: "the bridge at {picked}"}
        - {stop: true, if: star not in blast}
        - {let: prize, to: "$medals or on_tagged(picked, key)"}
        - {remove: bridge, any_kind: true, at: picked}
        - {lay: broken-bridge, at: picked}
        - {damage: other.figures, for_each: units_in(picked)}
        - {score: 1, text: blowing up a bridge, if: prize}
