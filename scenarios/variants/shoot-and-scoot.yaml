kind: variant
format: 1
id: shoot-and-scoot
name: Shoot and scoot
description: |
  Armor that fires without moving may slip away by a hex.
applies_to: [card-battles]
needs: {combat: symbol-dice}
rules:
  paragraphs:
    shoot-and-scoot:
      name: Shoot and scoot
      text: >-
        Right after attacking from 2 or more hexes, armor that has not moved this turn may move 1 hex, to any
        hex that it could normally enter and that is not next to an enemy. Rules for entering a hex apply.
  triggers:
    shoot-and-scoot:
      when: attack-ends
      if: unit is armor and distance >= 2 and not unit.moved
      do:
        - move_to: reach(unit, 1) - within(enemies(), 1)
          optional: true
          text: "Shoot and scoot: {unit} may move 1 hex."
          appeal: hex.terrain != open and unit.terrain == open
