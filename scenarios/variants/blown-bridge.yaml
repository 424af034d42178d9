kind: variant
format: 1
id: blown-bridge
name: Bridges can be blown
description: |
  At the end of its turn, a side may try to blow any bridge that one of its units is next to and nobody is
  on. A blown bridge leaves the river impassable.
parameters:
  who: {name: Who has the charges, type: side, default: second, description: The side that may blow bridges.}
  bonus: {name: Bonus to the roll, type: number, default: 0, min: -2, max: 3, description: Added to the d6. A total of 4 brings the bridge down.}
  charges: {type: number, default: 2, min: 1, description: How many tries the side has in the whole game.}
rules:
  obstacles:
    broken-bridge: {name: Blown bridge, look: broken-bridge}
  counters:
    charges: {name: Demolition charges, start: $charges}
  triggers:
    sappers:
      when: turn-ends
      side: $who
      do:
        - offer: blow-the-bridge
          for_each: other.side == side and next_to(other, bridge) and not on(other, bridge)
  choices:
    blow-the-bridge:
      ask: "{unit} is beside a bridge. Blow it?"
      options:
        - {name: Leave it standing}
        - name: Blow the bridge
          if: charges > 0 and empty_next_to(unit, bridge)
          appeal: near(unit, enemy, 4) - near(unit, side, 3) - 0.5
          do:
            - {change: charges, by: -1}
            - {roll_on: demolition}
  tables:
    demolition:
      plus: $bonus
      rows:
        - {roll: 1-3, name: The charge fails}
        - roll: 4+
          name: The bridge goes down
          do:
            - {lay: broken-bridge, around: 1, where: bridge, empty: true}
            - {remove: bridge, around: 1, empty: true}
