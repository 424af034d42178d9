kind: ruleset
format: 1
id: frontier
name: Frontier battles
description: Card battles with riders and stockades.
extends: card-battles
rules:
  units:
    rider: {name: Riders, extends: armor, look: cavalry, figures: 2, move: 4, dice: [2, 1]}
  terrain:
    stockade: {name: Stockade, extends: town, ignore_flags: 1}
  cards:
    ride-out: {name: Ride Out, count: 2, units: 2, classes: [armor], bonus: 1, fallback: true}
