kind: variant
format: 1
id: seize-the-moment
name: Seize the moment
description: |
  A star in a close attack lets a friend join in.
applies_to: [card-battles, horse-and-musket]
needs: {command: cards, combat: symbol-dice}
rules:
  paragraphs:
    seize-the-moment:
      name: Seize the moment
      text: >-
        Once in a turn, if a close attack shows a star, the attacker's owner may order one friend next to the
        attacker that has had no order this turn. When that attack is over, the friend may move 1 hex and
        battle, with no card's bonus.
  markers:
    moment-seized: {per: side, until: turn-ends, seen_by: nobody}
    seizing:
      until: turn-ends
      seen_by: nobody
      modifiers:
        one-hex: {name: Seize the moment, changes: may-pass, at_most: 0}  # even along a road
      triggers:
        join-in:
          name: Seize the moment
          when: attack-ends
          role: placer
          once: per-unit-turn
          do:
            - {order: 1, among: here.unit, with: {move: 1, move_and_battle: 1}}
  triggers:
    seize-the-moment:
      when: attack-rolled
      if: distance == 1 and showing(star) > 0 and not side.moment-seized
      do:
        - pick: unit
          among: other.side == side and not other.ordered and distance(other, unit) == 1
          optional: true
          as: friend
          text: "Seize the moment: pick a friend next to {unit} to order when this attack is over."
          appeal: other.figures
        - mark: moment-seized
        - {mark: seizing, on: friend}
