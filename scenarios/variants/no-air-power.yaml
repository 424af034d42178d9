kind: variant
format: 1
id: no-air-power
name: No air power
description: |
  Nothing is flying. A second Artillery Bombard takes the place of Air Power in the deck.
applies_to: [card-battles]
rules:
  cards:
    air-power: {count: 0}
    artillery-bombard: {count: 2}
