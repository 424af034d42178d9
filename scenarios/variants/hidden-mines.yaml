kind: variant
format: 1
id: hidden-mines
name: Hidden mines
description: |
  The defender lays five markers before play, and alone knows which three are live.
needs: {command: cards, combat: symbol-dice}
parameters:
  who: {name: Who defends, type: side, default: second, description: The side that lays them.}
  zone:
    name: Where
    type: formula
    default: within(edge(side), 4)
    description: The name of a zone, or a formula for some hexes. The default is the defender's five back rows.
  markers: {type: number, default: 5, min: 1, max: 30, description: How many markers are laid.}
  live: {type: number, default: 3, min: 1, max: 30, description: How many of them are live.}
  dice: {type: number, default: 3, min: 1, max: 12, description: The dice of a live one.}
rules:
  paragraphs:
    hidden-mines:
      name: Hidden mines
      text: >-
        Before play the defender ({who}) puts {markers} markers on empty hexes, one to a hex, and alone
        knows which {live} are live. An enemy unit that enters one stops, and the marker is shown
        and removed. A live one strikes it with {dice} dice. The defender's units pass freely. The
        markers go in {zone}.
  markers:
    possible-mines: {per: hex, colour: "#5c4033"}
    dummy-mines:
      per: hex
      disguise: possible-mines
      colour: "#8d8d7a"
      triggers:
        found:
          name: Hidden mines
          when: unit-steps
          if: side != owner
          do: [{cancel: true}, {reveal: dummy-mines}, {unmark: dummy-mines}]
    live-mines:
      per: hex
      disguise: possible-mines
      colour: "#8c2332"
      triggers:
        found:
          name: Hidden mines
          when: unit-steps
          if: side != owner
          do: [{cancel: true}, {reveal: live-mines}, {unmark: live-mines}, {strike: $dice}]
  triggers:
    lay-mines:
      name: Hidden mines
      when: game-starts
      side: $who
      do:
        - let: ground
          to: $zone
        - pick: hexes
          among: hex in ground and hex.empty
          least: $markers
          most: $markers
          as: field
          text: "Hidden mines: pick $markers empty hexes for your markers."
          appeal: hex in within(enemies(), 4)
        - pick: hexes
          among: field
          least: $live
          most: $live
          secret: true
          as: live
          text: "Hidden mines: pick, in secret, the $live markers that are live."
        - {mark: live-mines, at: live}
        - {mark: dummy-mines, at: field - live}
