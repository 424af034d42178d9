kind: variant
format: 1
id: evade
name: Evade
description: |
  Light troops may give ground before a close attack, and suffer less for it.
needs: {combat: symbol-dice}
parameters:
  who: {name: Who may evade, type: formula, default: "target.type in [infantry]", description: Which targets may evade.}
rules:
  markers:
    evading:
      until: attack-ends
      modifiers:
        own-symbol-only: {changes: hits, role: target, if: face != target.symbol, at_most: 0}
        no-flags: {changes: pushes, role: target, at_most: 0}
      triggers:
        fall-back:
          when: attack-resolved
          role: target
          do:
            - {cancel: true}
            - {move_to: "back(target, 2)", on: target}
  triggers:
    evade:
      when: unit-attacks
      if: distance == 1 and attack != reply and $who and back(target, 1)
      do:
        - {ask: "{target} is attacked. Does it evade?", for: enemy, appeal: target.figures <= 2}
        - {mark: evading, on: target, for: enemy}
