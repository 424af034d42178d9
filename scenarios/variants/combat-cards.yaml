kind: variant
format: 1
id: combat-cards
name: Combat cards
description: |
  A second deck of small favours.
needs: {command: cards, combat: symbol-dice}
rules:
  decks:
    combat: {name: Combat cards, hand: 2, most: 3, plays: 1}
  cards:
    grit: {deck: combat, count: 4, when: flags-rolled, do: [{adjust: -1}]}
    extra-rounds: {deck: combat, count: 4, when: unit-attacks, modifiers: {extra: {changes: dice, by: 1}}}
    runner: {deck: combat, count: 4, when: orders-given, do: [{order: 1}]}
  triggers:
    resupply:
      when: card-played
      if: card in [recon-left, recon-centre, recon-right]
      do: [{draw: 1, deck: combat}]
