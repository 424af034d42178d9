kind: variant
format: 1
id: desert
name: Desert war
description: |
  Armor that has taken ground may move one more hex before its overrun.
needs: {combat: symbol-dice}
rules:
  modifiers:
    open-going: {changes: overrun-move, by: 1}
