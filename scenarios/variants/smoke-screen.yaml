kind: variant
format: 1
id: smoke-screen
name: Smoke screen
description: |
  Before the first turn, one side may lay smoke on a few connected hexes. It blocks sight through them until it lifts.
parameters:
  who: {name: Who lays it, type: side, default: first, description: The side that has the smoke.}
  hexes: {type: number, default: 3, min: 1, max: 12, description: How many hexes it covers.}
  turns: {name: Lifts after turn, type: number, default: 3, min: 1, max: 20, description: Each side's turn counts as one.}
rules:
  paragraphs:
    smoke-screen:
      name: Smoke screen
      text: >-
        Before the first turn, {who} may lay smoke on {hexes} connected hexes. It blocks sight through them, but not
        into or out of them. It lifts after turn {turns}, counting each side's turn as one.
  markers:
    smoke-screen: {per: hex, until: turn-ends, turns: $turns, blocks_sight: true, look: smoke, colour: "#9aa0a6"}
  triggers:
    lay-the-screen:
      name: Smoke screen
      when: game-starts
      side: $who
      do:
        - pick: hexes
          among: joins(hex, picked)
          least: $hexes
          most: $hexes
          optional: true
          text: "Smoke screen: pick $hexes connected hexes to cover."
          appeal: >-
            1 + hex.empty * min(count(other.side == side and distance(other, hex) <= 2),
            count(other.side == enemy and distance(other, hex) <= 3))
        - {mark: smoke-screen, at: picked}
