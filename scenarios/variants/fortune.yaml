kind: variant
format: 1
id: fortune
name: Fortune
description: |
  Each side has a few tokens that buy a second roll.
applies_to: [card-battles, horse-and-musket]
needs: {combat: symbol-dice}
parameters:
  tokens: {type: number, default: 3, min: 1, max: 20, description: How many each side starts with.}
rules:
  paragraphs:
    fortune:
      name: Fortune
      text: >-
        Each side has {tokens} tokens. Once in each of its attacks, after seeing the dice and before anything
        is lost, it may spend one to roll any of those dice again. The new faces stand.
  counters:
    fortune: {per: side, start: $tokens}
  triggers:
    fortune:
      when: dice-rolled
      if: side.fortune > 0
      do:
        - pick: dice
          optional: true
          text: "You rolled {dice} at {target}. Pick any to roll again, for a token. Tokens left: {side.fortune}."
          appeal: face == star or (face == infantry and face != target.symbol)
        - {change: fortune, by: -1}
        - reroll: picked
examples:
  - name: A star and a flag are rolled again
    units:
      - {at: G6, side: allies, type: infantry}
      - {at: G5, side: axis, type: infantry}
    hands: {allies: [direct-from-hq]}
    dice: [grenade, star, flag, infantry, armor]
    do: [play direct-from-hq, battle G6 G5, pick star, pick flag, done]
    expect: [G5.unit.figures == 2, allies.fortune == 2]
