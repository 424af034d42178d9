kind: ruleset
format: 1
id: breakthrough
name: Breakthrough
description: |
  Card battles on the deep board, with its deck of 80 cards. The smaller section cards also put units on the move:
  they may be anywhere, and move but do not battle.
extends: card-battles-expanded
rules:
  cards:
    recon-left: {on_the_move: 2}
    recon-centre: {on_the_move: 2}
    recon-right: {on_the_move: 2}
    probe-left: {count: 5, on_the_move: 2}
    probe-centre: {count: 6, on_the_move: 2}
    probe-right: {count: 5, on_the_move: 2}
    attack-left: {count: 4, on_the_move: 1}
    attack-centre: {count: 5, on_the_move: 1}
    attack-right: {count: 4, on_the_move: 1}
    assault-left: {count: 3}
    assault-centre: {count: 3}
    assault-right: {count: 3}
    recon-in-force: {count: 4}
    armor-assault: {count: 3}
    counter-attack: {count: 3}
    direct-from-hq: {count: 3}
    move-out: {count: 3}
    ambush: {count: 2}
    artillery-bombard: {count: 2}
    firefight: {count: 2}
    general-advance: {count: 2}
    pincer-move: {count: 2}
    their-finest-hour: {count: 2}
    air-power: {dice_for: {axis: 2}}
    barrage: {wild: [star]}
    dig-in: {classes: [infantry, artillery]}
    medics-and-mechanics:
      description: >-
        Roll 4 dice and share them out. Each unit symbol restores a figure of that kind, and each star any figure.
        Every unit that gains one is ordered.
      do:
        - {stop: true, if: not friends(other.lost > 0 and may_heal(other))}
        - {roll: 4, as: faces}
        - {let: for_infantry, to: "showing(infantry, faces)"}
        - {let: for_armor, to: "showing(armor, faces)"}
        - {let: for_any, to: "showing(star, faces)"}
        - {run: share-out}

  scripts:
    share-out:
      name: Medics & Mechanics
      do:
        - pick: unit
          among: >-
            other.side == side and other.lost > 0 and may_heal(other)
            and (for_any or other.symbol == infantry and for_infantry or other.symbol == armor and for_armor)
          as: worn
          text: "Pick a unit to regain a figure. Dice left: {for_infantry} infantry, {for_armor} armor, {for_any} for any."
          appeal: other.lost + 3 * (not other.ordered)
          step: heal
        - {heal: 1, on: worn}
        - {order: 1, among: worn, with: {exact: true}}
        # A star is used only where the unit's own symbol is not left.
        - {let: by_infantry, to: worn.symbol == infantry and for_infantry > 0}
        - {let: by_armor, to: worn.symbol == armor and for_armor > 0}
        - {let: for_infantry, to: for_infantry - by_infantry}
        - {let: for_armor, to: for_armor - by_armor}
        - {let: for_any, to: for_any - (not by_infantry and not by_armor)}
        - {run: share-out}
