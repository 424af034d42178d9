kind: variant
format: 1
id: weather
name: Changing weather
description: |
  The weather is rolled for every few rounds. Rain shortens all fire to 3 hexes, fog to 1, and mud slows
  whatever moves more than 2.
parameters:
  every: {name: Rounds between rolls, type: number, default: 2, min: 1, max: 12, description: How long the weather holds.}
  harshness: {type: number, default: 0, min: -3, max: 3, description: Added to the roll. Higher is worse.}
rules:
  counters:
    weather: {max: 3, labels: [clear, rain, mud, fog]}
  tables:
    weather:
      dice: 2
      plus: $harshness
      rows:
        - {roll: 2-7, name: Clear, do: [{set: weather, to: 0}]}
        - {roll: 8-9, name: Rain, do: [{set: weather, to: 1}]}
        - {roll: 10-11, name: Mud, do: [{set: weather, to: 2}]}
        - {roll: "12", name: Fog, do: [{set: weather, to: 3}]}
  modifiers:
    rain: {changes: range, if: weather == 1, at_most: 3}
    mud: {changes: move, if: weather == 2, at_most: 2}
    fog: {changes: range, if: weather == 3, at_most: 1}
  triggers:
    forecast:
      when: round-starts
      if: (round - 1) % $every == 0
      do:
        - {roll_on: weather}
