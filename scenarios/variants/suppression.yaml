kind: variant
format: 1
id: suppression
name: Suppression
description: |
  A unit that ignores flags moves and shoots worse for two turns.
needs: {combat: symbol-dice}
parameters:
  turns: {type: number, default: 2, min: 1, max: 9, description: For how many of its side's turns a marker lasts.}
rules:
  paragraphs:
    suppression:
      name: Suppression
      text: >-
        A unit gets a marker for each flag that it ignores. Each marker costs it one die and one hex of movement,
        and lasts until its own side has had {turns} more turns.
  markers:
    suppression:
      until: next-turn-ends
      turns: $turns
      colour: "#b8860b"
      modifiers:
        fewer-dice: {name: Suppression, changes: dice, by: -1}
        slower: {name: Suppression, changes: move, by: -1}
  triggers:
    suppression:
      when: flags-ignored
      do:
        - {mark: suppression, by: amount}
