kind: variant
format: 1
id: italian-army
name: Italian army
description: |
  Units with the Italians badge may retreat up to 3 hexes for each flag. Their artillery may also ignore a flag.
applies_to: [card-battles-expanded]
rules:
  badges:
    italians:
      changes: {retreat: 3}
      modifiers:
        brave-gunners: {changes: flags, if: unit is artillery, at_least: 1}
