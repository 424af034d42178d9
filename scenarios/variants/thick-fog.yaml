kind: variant
format: 1
id: thick-fog
name: Thick fog
description: |
  Beyond range 1, only grenades hit. Flags count as usual.
applies_to: [card-battles]
needs: {combat: symbol-dice}
parameters:
  clear: {name: Clear up to range, type: number, default: 1, min: 1, max: 6, description: How far dice hit as usual.}
rules:
  paragraphs:
    fog: {name: Fog, text: "Beyond range {clear}, only grenades hit. Flags count as usual."}
  modifiers:
    thick-fog: {name: Fog, changes: hits, if: distance > $clear and face != grenade, at_most: 0}
