kind: variant
format: 1
id: set-spears
name: Set spears
description: |
  Infantry rolls first against a mounted charge, once in each enemy turn.
applies_to: [card-battles, horse-and-musket]
needs: {combat: symbol-dice}
parameters:
  mounted:
    name: Who is mounted
    type: formula
    default: unit.class not in [infantry, artillery]
    description: What must be true of the attacker, such as “unit is cavalry”.
rules:
  paragraphs:
    set-spears:
      name: Set spears
      text: >-
        Infantry that mounted troops attack at close range rolls first, as a normal attack, once in each enemy
        turn. If the attacker is eliminated or leaves its hex, its attack is lost. A unit that has rolled first
        does not also battle back in that attack. An attacking unit counts as mounted if {mounted}.
  markers:
    spears-used: {until: turn-ends, seen_by: nobody}
  triggers:
    set-spears:
      when: unit-attacks
      if: >-
        distance == 1 and attack != reply and side == active and target is infantry and $mounted
        and not target.spears-used and dice_against(target, unit) > 0
      do:
        - {mark: spears-used, on: target}
        - {attack: unit, by: target}
