kind: variant
format: 1
id: general-winter
name: General Winter
description: |
  As each of its turns starts, one side rolls 2 dice and loses a figure of its choice for each grenade.
applies_to: [card-battles]
needs: {combat: symbol-dice}
parameters:
  who: {name: Who suffers, type: side, default: top, description: The side that is not ready for the cold.}
  dice: {type: number, default: 2, min: 1, max: 10, description: How many it rolls.}
rules:
  paragraphs:
    general-winter:
      name: General Winter
      text: >-
        At the start of each of its own turns, one side ({who}) rolls {dice} dice, and removes a figure of its choice for each grenade.
        A unit that is lost so gives the enemy a medal.
  triggers:
    frost:
      name: General Winter
      when: turn-starts
      side: $who
      do:
        - {roll: $dice, as: cold}
        - {let: frozen, to: "showing(grenade, cold)"}
        - {run: frostbite, if: frozen > 0}
  scripts:
    frostbite:
      name: General Winter
      do:
        - pick: unit
          among: other.side == side
          text: "General Winter: pick a unit to lose a figure."
          appeal: 1 + other.figures - near(other, enemy, 3) / 10
        - {damage: 1, on: picked}
        - {let: frozen, to: frozen - 1}
        - {run: frostbite, if: frozen > 0}
