kind: variant
format: 1
id: armor-breakthrough
name: Armor breakthrough
description: |
  Once in a game, a card that can order armor brings new units onto the enemy's back row, for an order each.
  One side can have them, or both.
applies_to: [card-battles]
needs: {command: cards, combat: symbol-dice}
parameters:
  who: {name: Who breaks through, type: side, default: first, description: The side that has the units.}
  units: {type: number, default: 2, min: 0, max: 12, description: The most that it brings on.}
  unit: {name: Their type, type: unit, default: armor, description: What they are.}
  badge: {name: Their badge, type: badge, default: "", description: Any badge that they wear.}
  may_exit: {name: They may leave the board, type: yes-no, default: true, description: Whether they can use the side's exits.}
  enemy_units: {name: Units of the other side, type: number, default: 0, min: 0, max: 12, description: The most that it brings on.}
  enemy_unit: {name: Type of the other side's, type: unit, default: armor, description: What they are.}
  enemy_badge: {name: Badge of the other side's, type: badge, default: "", description: Any badge that they wear.}
  enemy_may_exit: {name: The other side's may leave, type: yes-no, default: true, description: Whether they can use its exits.}
rules:
  paragraphs:
    armor-breakthrough:
      name: Armor breakthrough
      text: >-
        Once in the game, {who} may use a card that can order {unit} to bring up to {units} such units onto free, passable
        hexes of the enemy's back row, in the card's sections, for an order each. In that turn they stay there. They may
        battle, if the terrain lets a unit that enters it, and take ground, but not overrun.
        [if badge: They have the {badge} badge.] [unless may_exit: They may never leave the board.]
        [if enemy_units: The other side may do the same with up to {enemy_units} of its {enemy_unit} units.]
        [if enemy_badge: Those have the {enemy_badge} badge.] [unless enemy_may_exit: Those may never leave the board.]
  counters:
    broken-through: {name: Units that have broken through, per: side, seen_by: nobody}
  markers:
    breaking-through:
      until: turn-ends
      seen_by: nobody
      modifiers:
        no-overrun: {name: Armor breakthrough, changes: overrun, at_most: 0}
    cannot-exit:
      seen_by: nobody
      modifiers:
        no-exit: {name: Armor breakthrough, changes: may-exit, at_most: 0}
  triggers:
    break-through:
      name: Armor breakthrough
      when: before-orders
      if: side.broken_through == 0 and ($units if side == $who else $enemy_units) > 0
      do: [{run: break-through}]
  scripts:
    break-through:
      name: Armor breakthrough
      do:
        - &arriving
          recruit: $unit
          badge: $badge
          if: side == $who
          at: edge(enemy)
          optional: true
          as: newcomer
          text: "Armor breakthrough, once in the game: bring a unit onto the enemy's back row, for one of this card's orders?"
          appeal: >-
            2 * (count(other.side == enemy and distance(other, hex) <= 3) > 0) + (round > 3 or side.broken_through > 0)
            - count(other.side == enemy and distance(other, hex) == 1)
        - {<<: *arriving, recruit: $enemy_unit, badge: $enemy_badge, if: side != $who}
        - {spend: move, on: newcomer}
        - {mark: breaking-through, on: newcomer}
        - {mark: cannot-exit, on: newcomer, if: not ($may_exit if side == $who else $enemy_may_exit)}
        - {change: broken-through}
        - {run: break-through, if: side.broken_through < ($units if side == $who else $enemy_units)}
