kind: variant
format: 1
id: regrouping
name: Paratroops regroup
description: |
  Units that come by paradrop take no orders and spring no ambush for their first turns. Each side's turn counts as one.
needs: {command: cards, combat: symbol-dice}
parameters:
  turns: {name: Idle turns, type: number, default: 1, min: 0, max: 20, description: For those that drop before the first turn.}
  later_turns: {name: Idle turns of later drops, type: number, default: 1, min: 0, max: 20, description: The turn of the drop is the first.}
rules:
  paragraphs:
    regrouping:
      name: Paratroops regroup
      text: >-
        Paratroops take no orders and spring no ambush while they regroup.
        [if turns: Those that drop before play do so until turn {turns} is over.]
        [if later_turns: Any that drop later do so until turn {later_turns} is over, counting from their drop.]
        Each side's turn counts as one.
  counters:
    regrouping: {per: unit}
  modifiers:
    no-orders-yet: {name: Regrouping, changes: may-be-ordered, if: unit.regrouping > 0, at_most: 0}
    no-move-yet: {name: Regrouping, changes: move, if: unit.regrouping > 0, at_most: 0}
    no-fire-yet: {name: Regrouping, changes: range, if: unit.regrouping > 0, at_most: 0}
  triggers:
    dropped-in:
      when: unit-arrives
      if: unit.dropped
      quiet: true
      do: [{set: regrouping, to: $later_turns}]
    dropped-before-play:
      when: game-starts
      quiet: true
      do: [{set: regrouping, to: $turns, for_each: other.dropped}]
    regrouped:
      when: turn-ends
      quiet: true
      do: [{change: regrouping, by: -1, for_each: other.regrouping > 0}]
