kind: variant
format: 1
id: fortune
name: Fortune
description: |
  Tokens that buy a second roll.
rules:
  counters:
    fortune: {per: side, start: 3}
  triggers:
    fortune:
      when: dice-rolled
      if: side.fortune > 0
      do:
        - {pick: dice, optional: true, text: "You rolled {dice}. Spend a token to roll some again?", appeal: face == star}
        - {change: fortune, by: -1}
        - {reroll: picked}
