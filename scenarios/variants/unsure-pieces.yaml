kind: variant
format: 1
id: unsure-pieces
name: Rulings on unsure pieces
description: |
  Our sources do not settle how these pieces play. The defaults are what they do without this variant.
applies_to: [card-battles-expanded]
parameters:
  gully: {name: A gully plays as, type: choice, default: wadi, choices: [wadi, ravine, open], description: The terrain whose rules it has.}
  castle: {name: A castle plays as, type: choice, default: church, choices: [church, town, fortress], description: The terrain whose rules it has.}
  abatis:
    name: An abatis plays as
    type: choice
    default: roadblock
    choices: [roadblock, dragons-teeth, hedgehog]
    description: The obstacle whose rules it has.
  trucks: {name: Trucks move, type: number, default: 2, min: 0, max: 9, description: In hexes.}
  landing_craft: {name: Landing craft move, type: number, default: 2, min: 1, max: 9, description: In hexes.}
  carrier: {name: A carrier moves, type: number, default: 2, min: 0, max: 9, description: In hexes.}
rules:
  units:
    truck: {move: $trucks}
    carrier: {move: $carrier}
    landing-craft: {move: $landing_craft}
  terrain:
    gully: {extends: $gully}
    castle: {extends: $castle}
  obstacles:
    abatis: {extends: $abatis}
    landing-craft:
      modifiers:
        speed: {to: $landing_craft}
