kind: variant
format: 1
id: must-exit
name: Must break out
description: |
  One side's medals do not win until some of its units have left the board.
applies_to: [card-battles, horse-and-musket, ancients]
parameters:
  who: {name: Who must leave, type: side, default: first, description: The side that must break out.}
  units: {type: number, default: 1, min: 1, max: 20, description: How many of its units must leave.}
rules:
  paragraphs:
    must-exit:
      name: Must break out
      text: >-
        {who}: medals do not win the game until at least {units} of their units have left the board.
        Eliminating every enemy unit still wins.
  victory:
    use: formula
    with:
      wins: side.score >= side.needs and (side != $who or side.exited >= $units)
