kind: variant
format: 1
id: evade
name: Evade
description: |
  Light troops may give ground before a close attack, and suffer less for it.
applies_to: [card-battles, horse-and-musket]
needs: {combat: symbol-dice}
parameters:
  who:
    name: Who may evade
    type: formula
    default: target is infantry
    description: What must be true of the target, such as “target.type in [infantry, armor]”.
  hexes: {name: Hexes back, type: number, default: 2, min: 1, max: 6, description: How far it falls back.}
rules:
  paragraphs:
    evade:
      name: Evade
      text: >-
        When a close attack is declared and {who}, its owner may say before the roll that it evades, if it
        has a free hex back. Only its own symbol then hits, and flags do nothing. If it survives, its owner
        moves it {hexes} hexes back, or as far as it can go. The attacker may not take ground, even if the
        unit is eliminated. A reply cannot be evaded.
  markers:
    evading:
      name: Evade
      until: attack-ends
      seen_by: nobody
      modifiers:
        own-symbol-only: {name: Evade, changes: hits, role: target, if: face != target.symbol, at_most: 0}
        no-flags: {name: Evade, changes: pushes, role: target, at_most: 0}
      triggers:
        fall-back:
          name: Evade
          when: attack-resolved
          role: target
          do:
            - cancel: true
            - move_to: back(target, $hexes)
              on: target
              text: "{target} evades. Pick where it falls back to."
  triggers:
    evade:
      when: unit-attacks
      if: distance == 1 and attack != reply and $who and back(target, 1)
      quiet: true
      do:
        - ask: "{target} is attacked by {unit}. Does it evade?"
          for: enemy
          appeal: target.figures <= 2
        - {mark: evading, on: target, for: enemy}
examples:
  - name: Infantry evades a roll of infantry, grenade and flag
    units:
      - {at: G5, side: allies, type: infantry}
      - {at: G4, side: axis, type: infantry}
    side: axis
    hands: {axis: [direct-from-hq]}
    dice: [infantry, grenade, flag]
    do: [play direct-from-hq, battle G4 G5, "Yes", Move to G7]
    expect: [G7.unit.figures == 3, G5.empty]
