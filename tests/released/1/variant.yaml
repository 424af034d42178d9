kind: variant
format: 1
id: dust
name: Dust storms
description: Each round the wind may rise, and shorten all fire.
applies_to: [card-battles]
parameters:
  reach: {name: Range in a storm, type: number, default: 2, min: 1, max: 3, description: How far units then fire.}
rules:
  counters:
    storm: {max: 1, labels: [calm, storm]}
  tables:
    wind:
      rows:
        - {roll: 1-4, name: Calm, do: [{set: storm, to: 0}]}
        - {roll: 5+, name: Storm, do: [{set: storm, to: 1}]}
  triggers:
    weather: {when: round-starts, do: [{roll_on: wind}]}
  modifiers:
    blinded: {changes: range, if: storm == 1, at_most: $reach}
