kind: variant
format: 1
id: combat-cards
name: Combat cards
description: |
  A second deck of small favours, with secret hands of its own.
applies_to: [card-battles]
needs: {command: cards, combat: symbol-dice}
parameters:
  hand: {type: number, default: 2, min: 0, max: 6, description: How many each side starts with.}
  most: {type: number, default: 3, min: 1, max: 6, description: The most that a side may hold.}
  copies: {type: number, default: 4, min: 1, max: 12, description: How many of each card are in the deck.}
rules:
  paragraphs:
    combat-cards:
      name: Combat cards
      text: >-
        There is a second deck, shared, with its own discards and its own secret hands. Each side starts with
        {hand}, draws one after playing a Recon card, and holds at most {most}, discarding as it likes. A side may
        play one in each turn of either side, besides the command card. There are {copies} copies of each: Grit
        (when flags are rolled at your unit: ignore one), Extra rounds (before you roll: one more die) and Runner
        (after ordering: order one more unit anywhere). They do not count towards the command hand.
  decks:
    combat: {name: Combat cards, hand: $hand, most: $most, plays: 1}
  markers:
    showing-grit:
      until: attack-ends
      seen_by: nobody
      modifiers:
        grit: {changes: flags, by: 1}
  cards:
    grit:
      description: When flags are rolled at your unit, ignore one.
      deck: combat
      count: $copies
      when: flags-rolled
      do:
        # In an attack it is ignored as any flag is, for the rules that count those. A strike allows no such thing.
        - {mark: showing-grit, if: attacker.on_map}
        - {adjust: -1, if: not attacker.on_map}
    extra-rounds:
      description: Before you roll an attack, add one die.
      deck: combat
      count: $copies
      when: unit-attacks
      modifiers:
        extra-rounds: {changes: dice, by: 1}
    runner:
      description: After ordering, order one more unit anywhere.
      deck: combat
      count: $copies
      when: orders-given
      if: friends(not other.ordered)
      do: [{order: 1}]
  triggers:
    resupply:
      name: Combat cards
      when: card-played
      if: card in [recon-left, recon-centre, recon-right]
      do: [{draw: 1, deck: combat}]
