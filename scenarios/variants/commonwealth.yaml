kind: variant
format: 1
id: commonwealth
name: Commonwealth forces
description: |
  A British, Australian or New Zealand unit that a close assault leaves in its hex with one figure hits back with
  a die, which no cover lessens. Snipers do not, nor units in the ocean.
applies_to: [card-battles-expanded]
parameters:
  everyone:
    name: A whole side
    type: yes-no
    default: false
    description: Yes gives the rule to every unit of one side, whatever its nation.
  who: {name: Which side, type: side, default: first, description: "With “A whole side”: the side that has the rule."}
rules:
  modifiers:
    stiff-upper-lip:
      changes: reply
      if: >-
        unit.figures == 1 and unit is not sniper and not on(unit, ocean)
        and (side == $who if $everyone else unit.country in ["GB", "AU", "NZ"])
      at_least: 1
      description: >-
        A Commonwealth unit that a close assault leaves in its hex with 1 figure hits back with 1 die, which no cover
        lessens. Snipers do not, nor units in the ocean.
