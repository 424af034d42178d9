kind: variant
format: 1
id: winter-weather
name: Winter Weather
description: |
  Snow slows all armor to 2 hexes. Our sources do not settle this rule, so the distance is a setting.
applies_to: [card-battles]
parameters:
  hexes: {name: Armor moves, type: number, default: 2, min: 1, max: 9, description: In hexes.}
rules:
  modifiers:
    snow: {name: Winter Weather, changes: move, if: unit.class == armor, at_most: $hexes}
