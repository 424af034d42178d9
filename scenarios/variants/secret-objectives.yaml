kind: variant
format: 1
id: secret-objectives
name: Secret objectives
description: |
  Each side has one hidden goal, worth 2 medals. The scenario needs four zones, one for each objective card.
  For a further card, add one that extends “objective-1” and names another zone.
needs: {command: cards}
parameters:
  zone_1: {name: First objective, type: zone, default: objective-1, description: The zone of the first card.}
  zone_2: {name: Second objective, type: zone, default: objective-2, description: The zone of the second card.}
  zone_3: {name: Third objective, type: zone, default: objective-3, description: The zone of the third card.}
  zone_4: {name: Fourth objective, type: zone, default: objective-4, description: The zone of the fourth card.}
  medals: {type: number, default: 2, min: 1, max: 9, description: What an objective scores.}
rules:
  paragraphs:
    secret-objectives:
      name: Secret objectives
      text: >-
        There is an objective card for each of {zone_1}, {zone_2}, {zone_3} and {zone_4}. Each side is dealt
        two, keeps one, and shows neither. At the start of its turn, a side with a unit in its card's zone may
        reveal the card for {medals} medals, which it keeps.
  decks:
    objectives: {name: Secret objectives, hand: 2, most: 1}
  cards:
    objective-1:
      name: Take $zone_1
      description: As your turn starts, reveal this for {medals} medals if you have a unit in its zone.
      zone: $zone_1
      deck: objectives
      when: turn-starts
      if: holds(side, card.zone) > 0
      leaves: true
      do:
        - {score: $medals, text: a secret objective}
    objective-2: {extends: objective-1, name: Take $zone_2, zone: $zone_2}
    objective-3: {extends: objective-1, name: Take $zone_3, zone: $zone_3}
    objective-4: {extends: objective-1, name: Take $zone_4, zone: $zone_4}
