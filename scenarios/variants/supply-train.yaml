kind: variant
format: 1
id: supply-train
name: Supply train
description: |
  The first time that a train moves into a station, each of its surviving cars unloads a unit beside it.
applies_to: [card-battles-expanded]
needs: {combat: symbol-dice}
parameters:
  unit: {name: What it carries, type: unit, default: infantry, description: The type of the unit in each car.}
  badge: {name: Their badge, type: badge, default: "", description: Any badge that they wear.}
rules:
  paragraphs:
    supply-train:
      name: Supply train
      text: >-
        The first time that a locomotive moves into a station, each surviving car puts a new {unit} unit on a free hex
        next to the train. [if badge: They have the {badge} badge.] They take orders from their side's next turn.
  triggers:
    unloading:
      name: Supply train
      when: unit-enters
      if: how == move and based_on(unit, locomotive) and on_a_kind_of(unit, station)
      once: per-unit
      do:
        - {let: cars, to: "hexes(distance(hex, unit) == 0 or (distance(hex, unit) == 1 and on(hex, towed-wagon)))"}
        - {run: unload, for_each: cars}
  scripts:
    unload:
      name: Supply train
      do:
        - {recruit: $unit, badge: $badge, at: "within(cars, 1) - cars", text: "Supply train: pick a hex to unload a unit on."}
