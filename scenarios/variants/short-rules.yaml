kind: variant
format: 1
id: short-rules
name: Short rules
description: |
  The card game as a common one-page summary gives it, for teaching or a quick game. Obstacles only limit
  movement, no flag is ever ignored, any enemy in range may be attacked, a corner blocks sight, a unit on
  a hill sees over hills, and every objective must be held.
applies_to: [card-battles]
needs: {combat: symbol-dice}
rules:
  combat:
    with: {grazing: either-side, hill_sight: attacker, adjacent_first: false, advance_limits: false, second_advance: false}
  victory:
    with: {all_temporary: true}
  terrain:
    ocean: {no_retreat: false}
  obstacles:
    bunker: {cover: {infantry: 0, armor: 0}, ignore_flags: 0}
    sandbag: {cover: {infantry: 0, armor: 0}, ignore_flags: 0}
    hedgehog: {ignore_flags: 0}
    wire: {penalty: {infantry: 0}}
  cards:
    recon-left: {draw: 1}
    recon-centre: {draw: 1}
    recon-right: {draw: 1}
