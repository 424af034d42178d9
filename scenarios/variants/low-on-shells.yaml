kind: variant
format: 1
id: low-on-shells
name: Low on shells
description: |
  A gun that rolls too many stars fires with a die fewer until it has rested.
applies_to: [card-battles, horse-and-musket]
needs: {command: cards, combat: symbol-dice}
parameters:
  stars: {type: number, default: 2, min: 1, max: 6, description: The stars in one attack that run it low.}
rules:
  paragraphs:
    low-on-shells:
      name: Low on shells
      text: >-
        After rolling {stars} or more stars in one attack, a gun has one die fewer until it rests. It rests when
        it is ordered and neither moves nor battles.
  markers:
    low-on-shells:
      colour: "#6b4f1d"
      modifiers:
        low-on-shells: {changes: dice, by: -1}
      triggers:
        stands-easy: {when: unit-ordered, do: [{mark: resting}]}
    resting:
      until: turn-ends
      seen_by: nobody
      triggers:
        moves: {when: unit-enters, do: [{unmark: resting}]}
        battles: {when: attack-rolled, do: [{unmark: resting}]}
        rested: {name: Low on shells, when: turn-ends, do: [{unmark: low-on-shells}]}
  triggers:
    low-on-shells:
      when: attack-rolled
      if: unit is artillery and showing(star) >= $stars and not unit.low-on-shells
      do:
        - mark: low-on-shells
