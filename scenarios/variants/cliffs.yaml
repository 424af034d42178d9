kind: variant
format: 1
id: cliffs
name: Cliffs
description: |
  Hills beside a beach are cliffs. Only infantry can go up or down them there, and that takes 2 hexes of
  its move.
applies_to: [card-battles]
parameters:
  take_ground:
    name: Ground can be taken up them
    type: yes-no
    default: false
    description: Yes makes them sea bluffs, up which infantry may take ground.
rules:
  terrain:
    hill:
      slope: {foot: [beach], only: [infantry], slow_up: true, slow_down: true, take_ground: $take_ground}
