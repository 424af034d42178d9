kind: variant
format: 1
id: infantry-exits
name: Infantry exits count double
description: |
  Infantry that leaves the board wins a second medal.
applies_to: [card-battles, horse-and-musket]
rules:
  triggers:
    infantry-exits:
      name: Infantry exits
      when: unit-exits
      if: unit.class == infantry
      do: [{score: 1, text: infantry leaving the board}]
