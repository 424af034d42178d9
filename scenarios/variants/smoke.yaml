kind: variant
format: 1
id: smoke
name: Smoke
description: |
  Twice in a game a side may lay smoke, which blocks sight until its next turn.
needs: {command: cards, combat: symbol-dice}
parameters:
  times: {type: number, default: 2, min: 1, max: 20, description: How often each side may lay it in a game.}
  hexes: {type: number, default: 3, min: 1, max: 12, description: How far from an ordered unit it can be laid.}
rules:
  paragraphs:
    smoke:
      name: Smoke
      text: >-
        Up to {times} times in a game, after playing its card and giving its orders, a side may pick a hex within
        {hexes} of one of its ordered units, and in that unit's sight. Smoke there blocks sight through the hex,
        and attacks into or out of it lose a die. It lifts as that side's next turn starts. Each marker keeps
        its own time.
  markers:
    smoke: {per: hex, until: next-turn-starts, blocks_sight: true, look: smoke, colour: "#9aa0a6"}
  modifiers:
    into-smoke: {name: Smoke, changes: dice, if: target in marked(smoke), by: -1}
    out-of-smoke: {name: Smoke, changes: dice, if: unit in marked(smoke), by: -1}
  triggers:
    lay-smoke:
      name: Smoke
      when: orders-given
      once: per-side
      times: $times
      do:
        - pick: hex
          among: friends(other.ordered and distance(other, hex) <= $hexes and sees(other, hex))
          optional: true
          text: "Smoke: pick a hex to lay it on, near one of your ordered units and in its sight."
          appeal: hex.unit.side == side and hex.unit.lost >= 2 and not hex.unit.ordered
        - {mark: smoke, at: picked}
