kind: variant
format: 1
id: slow-landing
name: Slow landing
description: |
  Units that land or arrive can neither move nor battle in their side's first turns on the map.
parameters:
  turns: {name: Idle turns, type: number, default: 1, min: 1, max: 9, description: How many turns they need to form up.}
rules:
  counters:
    forming-up: {name: Forming up, per: unit}
  modifiers:
    not-yet-moving: {name: Forming up, changes: move, if: unit.forming_up > 0, at_most: 0}
    not-yet-firing: {name: Forming up, changes: range, if: unit.forming_up > 0 and side == active, at_most: 0}
  triggers:
    landed:
      when: unit-arrives
      do:
        - {set: forming-up, to: $turns}
    formed-up:
      when: turn-ends
      do:
        - {change: forming-up, by: -1, for_each: other.side == side and other.forming_up > 0}
