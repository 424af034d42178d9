kind: variant
format: 1
id: resistance-fighters
name: Resistance fighters
description: |
  One side's infantry are the Resistance: 3 figures, able to battle on entering
  any terrain, and to retreat up to 3 hexes for a flag.
applies_to: [card-battles]
parameters:
  who: {name: Whose infantry, type: side, default: first, description: The side that has the fighters.}
  everyone:
    name: Plain infantry too
    type: yes-no
    default: true
    description: No leaves plain infantry as it is, and changes only the special forces.
rules:
  triggers:
    take-up-arms:
      when: game-starts
      do:
        - give_badge: resistance
          for_each: >-
            other.side == $who and other.type == infantry
            and (other.badge == special_forces or $everyone and other.badge == "")
