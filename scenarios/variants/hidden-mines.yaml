kind: variant
format: 1
id: hidden-mines
name: Hidden mines
description: |
  Five markers, of which three are live.
needs: {combat: symbol-dice}
rules:
  markers:
    mines: {per: hex}
    dummy-mines:
      per: hex
      disguise: mines
      triggers:
        found: {when: unit-steps, if: side != owner, do: [{cancel: true}, {reveal: dummy-mines}, {unmark: dummy-mines}]}
    live-mines:
      per: hex
      disguise: mines
      triggers:
        found: {when: unit-steps, if: side != owner, do: [{cancel: true}, {reveal: live-mines}, {unmark: live-mines}, {strike: 3}]}
  triggers:
    lay-mines:
      when: game-starts
      side: second
      do:
        - {pick: hexes, among: "hex.empty and hex.terrain != ocean", least: 5, most: 5, as: field}
        - {pick: hexes, among: field, least: 3, most: 3, secret: true, as: live}
        - {mark: live-mines, at: live}
        - {mark: dummy-mines, at: field - live}
