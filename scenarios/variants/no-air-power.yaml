kind: variant
format: 1
id: no-air-power
name: No air power
description: |
  Nothing is flying. Another Artillery Bombard takes the place of Air Power in the deck.
applies_to: [card-battles]
rules:
  cards:
    air-power: {replaced_by: artillery-bombard}
