kind: variant
format: 1
id: fighting-mad
name: Fighting mad
description: |
  A squad that rolls well against suppression closes on its attacker instead of going to ground.
applies_to: [squad-battles]
needs: {combat: firepower}
parameters:
  sixes: {type: number, default: 2, min: 1, max: 12, description: How many defence dice must show 6.}
rules:
  paragraphs:
    fighting-mad:
      name: Fighting mad
      text: >-
        When a suppressive attack would pin or disrupt a squad, and at least {sixes} of its defence dice show 6,
        the attack does not suppress it. It moves at once 1 hex nearer to the attacker, as its owner picks, if it
        can. That draws no op fire and does not fatigue it.
  triggers:
    fighting-mad:
      name: Fighting mad
      when: unit-would-be-suppressed
      if: suppressive and result in [pinned, disrupted] and showing(6) >= $sixes
      do:
        - cancel: true
        - move_to: hexes(hex in next_steps(unit) and distance(hex, attacker) < distance)
          if: not unit.suppressed
          text: "Fighting mad: pick a hex nearer to the attacker for {unit}."
          appeal: 1 if on(hex, minefield) else 2
