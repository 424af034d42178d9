kind: ruleset
format: 1
id: ancients
name: Ancient battles
description: |
  Lines of foot, horse and skirmishers under their leaders, who evade, battle back and press on. It plays in the
  style of Commands & Colors: Ancients, and is written in the rule language alone, so any of it can be changed.
rules:
  command: cards
  combat: {use: symbol-dice, with: {adjacent_first: false, advance_limits: false}}
  victory: medals
  die: [light, medium, heavy, helmet, swords, flag]
  faces:
    light: {look: circle, colour: "#2e8b3d"}
    medium: {look: triangle, colour: "#2358b8"}
    heavy: {look: square, colour: "#c62f26"}
    helmet: {look: helmet}
    swords: {look: swords}

  units:
    light-infantry:
      class: foot
      look: javelin
      symbol: light
      hit_by: [light]
      figures: 4
      move: 2
      move_and_battle: 2
      dice: [2, 2]
      retreat: 2
      takes_ground: true
      battles_on_entry: [forest]
    bowmen: {extends: light-infantry, look: archer, dice: [2, 2, 2]}
    slingers: {extends: bowmen, look: slinger}
    auxilia: {extends: light-infantry, look: spearman, move_and_battle: 1, dice: [3, 2], retreat: 1}
    medium-infantry:
      class: foot
      look: swordsman
      symbol: medium
      hit_by: [medium]
      figures: 4
      move: 1
      move_and_battle: 1
      dice: [4]
      takes_ground: true
    heavy-infantry: {extends: medium-infantry, look: phalanx, symbol: heavy, hit_by: [heavy], dice: [5]}
    warriors:
      extends: medium-infantry
      look: warrior
      charge: 2
      dice: [3]
      retreat: 2
      overruns: true
      battles_on_entry: [forest]
      modifiers:
        fury: {name: Full strength, changes: dice, if: unit.lost == 0 or unit.unbloodied, by: 1}
        nerve: {name: Full strength, changes: flags, if: unit.lost == 0 or unit.unbloodied, by: 1}
      triggers:
        attacking: {when: unit-attacks, if: unit.lost == 0, quiet: true, do: [{mark: unbloodied}]}
        defending:
          when: unit-attacks
          role: target
          if: target.lost == 0
          quiet: true
          do: [{mark: unbloodied, on: target}]
        charging: {when: unit-enters, if: how == move and steps >= 2, quiet: true, do: [{mark: charging}]}
    light-cavalry:
      class: mounted
      look: horse-archer
      symbol: light
      hit_by: [light]
      figures: 3
      move: 4
      move_and_battle: 4
      dice: [2, 2]
      retreat: 4
      takes_ground: true
      overruns: true
    medium-cavalry:
      extends: light-cavalry
      look: horseman
      symbol: medium
      hit_by: [medium]
      move: 3
      move_and_battle: 3
      dice: [3]
      retreat: 3
    heavy-cavalry:
      extends: light-cavalry
      look: cataphract
      symbol: heavy
      hit_by: [heavy]
      move: 2
      move_and_battle: 2
      dice: [4]
      retreat: 2
    leader:
      class: leader
      look: standard
      hit_by: [helmet]
      figures: 1
      move: 3
      move_and_battle: 0
      dice: []
      joins: true
      modifiers:
        through-friends: {changes: may-pass, if: here.unit.side == side, to: 1}
        no-flags: {changes: pushes, role: target, at_most: 0}
      triggers:
        attacked-alone:
          when: attack-resolved
          role: target
          if: target.on_map
          do:
            - {cancel: true}
            - {run: flee, on: target, for: enemy}

  terrain:
    open: {name: Open ground, look: open}
    forest:
      look: forest
      stops: true
      no_battle_on_entry: true
      blocks_sight: true
      modifiers:
        close: {changes: dice, role: either, if: distance == 1, at_most: 2}
        fire: {changes: dice, role: target, if: distance > 1, at_most: 1}
    hill:
      look: hill
      height: 1
      modifiers:
        uphill: {name: Uphill, changes: dice, role: target, if: distance == 1 and unit.height == 0, at_most: 2}
        foot: {changes: dice, if: distance == 1 and unit is foot, at_most: 3}
        mounted: {changes: dice, if: distance == 1 and unit is mounted, at_most: 2}
    broken-ground:
      look: rocks
      stops_classes: [mounted, leader]
      modifiers:
        close: {changes: dice, role: either, if: distance == 1, at_most: 2}
        disorder: {changes: may-battle, if: unit is mounted, at_most: 0}
    river: {look: river, impassable: true}
    lake: {look: lake, impassable: true}

  obstacles:
    bridge: {look: bridge, opens: true}
    ford:
      look: ford
      opens: true
      stops: true
      modifiers:
        close: {changes: dice, role: either, if: distance == 1, at_most: 2}
        fire: {changes: dice, if: distance > 1, at_most: 1}

  paths:
    river: {look: river, lays: river}

  modifiers:
    fire-on-the-move: {changes: dice, if: distance > 1 and unit.moved, at_most: 1}
    engaged:
      changes: dice
      if: distance > 1 and (attack == overrun or enemies(other is not leader and distance(other, unit) == 1))
      at_most: 0
    swords:
      changes: hits
      if: face == swords and distance == 1 and target is not leader and (unit.symbol != light or unit is auxilia)
      by: 1
    helmets:
      changes: hits
      if: >-
        face == helmet and distance == 1 and target is not leader
        and friends(other is leader and distance(other, unit) <= 1)
      by: 1
    full-retreat: {changes: must-retreat, to: unit.retreat}
    led: {changes: flags, if: unit.attached, by: 1}
    supported:
      changes: flags
      if: friends(distance(other, unit) == 1 and not (other is leader and other.attached)) >= 2
      by: 1
    led-on: {changes: overrun, if: unit.attached, to: 1}
    horse-rides-on: {changes: overrun-move, if: unit is mounted, by: 1}

  triggers:
    evade:
      when: unit-attacks
      if: >-
        distance == 1 and attack != reply
        and (target in [light-infantry, bowmen, slingers, light-cavalry]
        or (target is mounted and unit is foot) or (target is medium-cavalry and unit is heavy-cavalry))
        and back(target, 1)
      do:
        - ask: "{target} is attacked by {unit}. Does it evade?"
          for: enemy
        - {mark: evading, on: target, for: enemy}
    leader-at-risk:
      when: unit-damaged
      if: unit is not leader and unit.attached and not unit.leader_checked
      do:
        - {mark: leader-checked}
        - {roll: 2, as: check, for: enemy, text: "the leader at {unit.hex}"}
        - {damage: 1, on: unit.partner, if: "showing(helmet, check) == 2"}
    leader-left-alone:
      when: unit-destroyed
      if: unit is not leader and unit.hex.unit is leader and unit.hex.unit.side == side
      do:
        - {let: general, to: unit.hex.unit}
        - {roll: 1, as: check, for: enemy, text: "the leader at {unit.hex}"}
        - {damage: 1, on: general, if: "showing(helmet, check)", stop: true}
        - {run: flee, on: general}
    battle-back:
      when: attack-resolved
      if: distance == 1 and held and not target.evading
      do:
        - {attack: unit, by: target}

  markers:
    evading:
      until: attack-ends
      seen_by: nobody
      modifiers:
        own-class-only: {changes: hits, role: target, if: face != target.symbol, at_most: 0}
        no-flags: {changes: pushes, role: target, at_most: 0}
      triggers:
        falls-back:
          when: attack-resolved
          role: target
          quiet: true
          do:
            - {cancel: true}
            - {move_to: "back(target, 2)", on: target, text: "Pick where {target} evades to."}
    unbloodied: {until: attack-ends, seen_by: nobody}
    leader-checked: {until: attack-ends, seen_by: nobody}
    charging:
      until: turn-ends
      seen_by: nobody
      modifiers:
        must-attack: {changes: must-battle, to: 1}

  scripts:
    flee:
      name: The leader flees
      do:
        # Where he can be after each step and still have somewhere to end.
        - {let: third-step, to: room_for(unit)}
        - {let: dry, to: "hexes(hex.terrain not in [river, lake] or on(hex, ford))"}
        - {let: second-step, to: "third_step + hexes(hex in dry and hex in edge(side) + behind(third_step, enemy))"}
        - {let: first-step, to: "third_step + hexes(hex in dry and hex in edge(side) + behind(second_step, enemy))"}
        - {let: spot, to: unit.hex}
        - {let: gone, to: 0}
        - {run: flee-on}
    flee-on:
      name: The leader flees
      do:
        - {let: safe, to: first_step if gone == 0 else second_step if gone == 1 else third_step}
        - {let: onward, to: "hexes(gone < 3 and hex in behind(spot, side) and hex in safe)"}
        - {damage: 1, if: gone == 0 and not onward and spot not in edge(side), stop: true}
        - {offer: flight}
    leadership:
      do:
        - pick: unit
          among: other in chiefs or (other.side == side and other is not leader)
          as: head
          text: Pick a leader, or else any one unit.
          appeal: "1 + near(other, side, 1) if other is leader else 1"
        - {order: 1, among: head, if: head is not leader, stop: true}
        - pick: units
          among: other.side == side and other is not leader and other != head.partner and joins(other, linked + head)
          least: 0
          most: followers
          as: linked
          text: Pick up to {followers} units that are linked to him.
        - {order: 99, among: linked + (head.partner if head.attached else head)}
    rally:
      do:
        - pick: unit
          among: >-
            worn.side == side and worn.lost > 0 and friends(other is leader and distance(other, worn) <= 1)
            and helmets + (lights if worn.symbol == light else mediums if worn.symbol == medium else heavies) > 0
          as: worn
          text: Pick a unit to get a block back.
        - {let: own, to: (lights if worn.symbol == light else mediums if worn.symbol == medium else heavies) > 0}
        - {let: helmets, to: helmets - (not own)}
        - {let: lights, to: lights - (own and worn.symbol == light)}
        - {let: mediums, to: mediums - (own and worn.symbol == medium)}
        - {let: heavies, to: heavies - (own and worn.symbol == heavy)}
        - {heal: 1, on: worn}
        - {order: 1, among: worn}
        - {run: rally}

  choices:
    flight:
      name: The leader flees
      ask: "The leader flees towards his own edge, and is at {spot}."
      options:
        - name: Go on
          if: onward
          appeal: 1
          do:
            - {pick: hex, among: onward, as: spot, text: Pick his next hex., appeal: 2 + (hex.unit.side == side) - (hex.unit.side == enemy)}
            - {let: gone, to: gone + 1}
            - {roll: spot.unit.close_dice * (spot.unit.side == enemy), as: blows, for: enemy, text: "the leader passing {spot}"}
            - {damage: 1, if: "showing(helmet, blows)", stop: true}
            - {run: flee-on}
        - name: Stop at {spot}
          if: gone > 0 and spot in third_step
          appeal: 0.5 if spot.empty else 2
          do: [{move_to: spot}]
        - name: Leave the field
          if: gone < 3 and spot in edge(side)
          do: [{withdraw: unit}]

  cards:
    two-left: {name: Two units left, count: 3, sections: {left: 2}}
    two-centre: {name: Two units centre, count: 4, sections: {centre: 2}}
    two-right: {name: Two units right, count: 3, sections: {right: 2}}
    three-left: {name: Three units left, count: 3, sections: {left: 3}}
    three-centre: {name: Three units centre, count: 4, sections: {centre: 3}}
    three-right: {name: Three units right, count: 3, sections: {right: 3}}
    four-left: {name: Four units left, sections: {left: 4}}
    four-centre: {name: Four units centre, sections: {centre: 4}}
    four-right: {name: Four units right, sections: {right: 4}}
    outflanked: {count: 2, sections: {left: 2, right: 2}}
    coordinated-attack: {name: Coordinated Attack, count: 2, sections: {left: 1, centre: 1, right: 1}}
    light-troops:
      name: Light Troops
      count: 4
      description: >-
        Order as many light units as you hold cards, counting this one. Light foot may pass through friends.
        With none, order any one unit.
      do:
        - {order: 1, among: other is not leader, if: not friends(other.symbol == light), with: {plain: true}, stop: true}
        - {order: side.cards + 1, among: other.symbol == light}
      modifiers:
        through-friends: &through-friends
          changes: may-pass
          if: unit is foot and here.unit.side == side and here.unit is not leader
          to: 1
    medium-troops:
      name: Medium Troops
      count: 3
      description: Order as many medium units as you hold cards, counting this one. With none, order any one unit.
      do:
        - {order: 1, among: other is not leader, if: not friends(other.symbol == medium), stop: true}
        - {order: side.cards + 1, among: other.symbol == medium}
    heavy-troops:
      name: Heavy Troops
      count: 2
      description: Order as many heavy units as you hold cards, counting this one. With none, order any one unit.
      do:
        - {order: 1, among: other is not leader, if: not friends(other.symbol == heavy), stop: true}
        - {order: side.cards + 1, among: other.symbol == heavy}
    order-mounted:
      name: Order Mounted
      description: >-
        Order as many mounted units or leaders as you hold cards, counting this one. With none, order any one unit.
      do:
        - {order: 1, if: not friends(other is not foot), stop: true}
        - {order: side.cards + 1, among: other is not foot}
    inspired-left:
      name: Inspired Leadership left
      description: Order a leader on the left, his unit and up to 4 units linked to him. Or order any one unit.
      do:
        - {let: chiefs, to: "friends(other is leader and in_section(other, left))"}
        - {let: followers, to: 4}
        - {run: leadership}
    inspired-centre:
      name: Inspired Leadership centre
      description: Order a leader in the centre, his unit and up to 4 units linked to him. Or order any one unit.
      do:
        - {let: chiefs, to: "friends(other is leader and in_section(other, centre))"}
        - {let: followers, to: 4}
        - {run: leadership}
    inspired-right:
      name: Inspired Leadership right
      description: Order a leader on the right, his unit and up to 4 units linked to him. Or order any one unit.
      do:
        - {let: chiefs, to: "friends(other is leader and in_section(other, right))"}
        - {let: followers, to: 4}
        - {run: leadership}
    leadership:
      count: 3
      description: Order any leader, his unit and up to 3 units linked to him. Or order any one unit.
      do:
        - {let: chiefs, to: friends(other is leader)}
        - {let: followers, to: 3}
        - {run: leadership}
    line-command:
      name: Line Command
      count: 4
      description: >-
        Order any number of linked foot units. Each moves at most 1, and may fight. With none, order any one unit.
      do:
        - {order: 1, among: other is not leader, if: not friends(other is foot), stop: true}
        - pick: units
          among: other.side == side and other is foot and joins(other, linked)
          as: linked
          text: Pick foot units, each next to one that you have picked.
        - {order: 99, among: linked, with: {move: 1, move_and_battle: 1}}
    double-time:
      name: Double Time
      count: 2
      description: >-
        Order up to 4 linked foot units. Each may move 2 and attack, and none may fire. Warriors may move 3, and
        must attack after 2 or 3. With no foot, order any one unit.
      do:
        - {order: 1, among: other is not leader, if: not friends(other is foot), with: {plain: true}, stop: true}
        - pick: units
          among: other.side == side and other is foot and joins(other, linked)
          most: 4
          as: linked
          text: Pick up to 4 foot units, each next to one that you have picked.
        - {order: 99, among: linked}
      modifiers:
        pace: {changes: move, to: "max(usual, 2)"}
        attack: {changes: battle-move, to: 2}
        warriors: {changes: charge, if: unit is warriors, to: 3}
        no-fire: &no-fire {changes: dice, if: distance > 1, at_most: 0}
    mounted-charge:
      name: Mounted Charge
      count: 2
      description: >-
        Order as many mounted units as you hold cards, counting this one. Each has +1 die in close combat, and none
        may fire. Heavy cavalry may move 3. With none, order any one unit.
      do:
        - {order: 1, among: other is not leader, if: not friends(other is mounted), with: {plain: true}, stop: true}
        - {order: side.cards + 1, among: other is mounted}
      modifiers:
        charge: {changes: dice, if: distance == 1, by: 1, after_limits: true}
        gallop: {changes: move, if: unit is heavy-cavalry, to: 3}
        no-fire: *no-fire
    move-fire-move:
      name: Move, Fire, Move
      count: 2
      description: >-
        Order as many light units as you hold cards, counting this one. All move, all fire, and all move again,
        with no close combat. Light foot may pass through friends. With none, order any one unit.
      do:
        - {order: 1, among: other is not leader, if: not friends(other.symbol == light), with: {plain: true}, stop: true}
        - {order: side.cards + 1, among: other.symbol == light, with: {move_after: 9}}
      modifiers:
        own-pace: {changes: move, at_most: unit.move}
        no-close-combat: &no-close-combat {changes: dice, if: distance == 1, at_most: 0}
        through-friends: *through-friends
    darken-the-sky:
      name: Darken the Sky
      description: Every unit with a range fires twice, and does not move. With none, order any one unit.
      do:
        - {order: 1, among: other is not leader, if: not friends(other.range > 1), with: {plain: true}, stop: true}
        - {order: 99, among: other.range > 1, with: {move: 0, battles: 2}}
      modifiers:
        no-close-combat: *no-close-combat
    clash-of-shields:
      name: Clash of Shields
      description: >-
        Every unit next to an enemy unit attacks with +2 dice, and does not move first. Bonus combat has no extra dice.
      do:
        - {let: foes, to: enemies(other is not leader)}
        - {order: 99, among: "other is not leader and other in within(foes, 1)", with: {move: 0}}
      modifiers:
        clash: {changes: dice, if: attack == ordered, by: 2, after_limits: true}
    rally:
      description: >-
        Roll a die for each card that you hold, counting this one. Each class face gives a block back to a unit of
        that class with or next to a leader, and a helmet to any such unit. Those units are ordered. With no leader,
        order one unit.
      do:
        - {order: 1, if: not friends(other is leader), stop: true}
        - {roll: side.cards + 1, as: faces}
        - {let: lights, to: "showing(light, faces)"}
        - {let: mediums, to: "showing(medium, faces)"}
        - {let: heavies, to: "showing(heavy, faces)"}
        - {let: helmets, to: "showing(helmet, faces)"}
        - {run: rally}
    spartacus:
      description: >-
        Roll a die for each card that you hold, counting this one. Each class face orders a unit of that class, and a
        helmet any unit or leader. They have +1 die. Then the deck is reshuffled.
      effect: roll-orders
      wild: [helmet]
      reshuffle: true
      modifiers:
        fury: {changes: dice, by: 1, after_limits: true}
    counter-attack: {name: Counter-Attack, count: 2, effect: copy}
    first-strike:
      name: First Strike
      description: >-
        Play as your unit is attacked in close combat, and does not evade. It rolls first. An attacker that is still
        in its hex then rolls, and there is no battle back.
      when: unit-attacks
      role: target
      if: distance == 1 and not target.evading and dice_against(target, unit) > 0
      do:
        - {attack: unit, by: target}

  paragraphs:
    firing:
      name: Ranged combat
      covers: [fire-on-the-move, engaged]
      text: >-
        A unit with an enemy unit next to it cannot fire. One that has moved fires with only 1 die. Only the target's
        own symbol hits, and flags count.
    close-combat:
      name: Close combat
      covers: [swords, helmets, battle-back]
      text: >-
        The target's own symbol hits. So do swords, unless the attacker is a light unit other than auxilia, and so do
        helmets if a friendly leader is in or next to the attacker's hex. A target that is still in its hex, and did not
        evade, then battles back in the same way. That cannot be evaded or answered.
    evade:
      name: Evade
      covers: [evade, evading]
      text: >-
        Before the roll in close combat, a unit with a free hex towards its own edge may evade. Light infantry, bowmen,
        slingers and light cavalry evade anyone; other cavalry evades foot; medium cavalry also evades heavy cavalry.
        Only its own symbol then hits, and flags do nothing. It moves 2 hexes back, or 1 if it cannot go 2. It does not
        battle back, and the attacker takes no ground.
    flags:
      name: Flags
      covers: [full-retreat, led, supported]
      text: >-
        For each flag a unit goes back its full retreat, and loses a figure for each hex that it cannot go. It may ignore
        one flag for a leader in its hex, and one for having friendly units or lone leaders in two of the hexes next to it.
    momentum:
      name: Momentum
      covers: [led-on, horse-rides-on]
      text: >-
        Mounted units, warriors and any unit with a leader may attack once more after taking ground. Mounted units may
        first move one more hex.
    warriors:
      name: Warriors
      covers: [units.warriors, unbloodied, charging]
      text: >-
        Warriors that start a combat at full strength have one more die in it, battling back too, and may ignore a flag.
        Warriors that moved 2 hexes must attack if they can.
    leaders:
      name: Leaders
      covers: [units.leader, leader-at-risk, leader-left-alone, leader-checked, flee, flee-on, flight]
      text: >-
        A leader may pass through friends, and ignores flags. If his unit loses figures and survives, the enemy rolls 2
        dice, and he dies on 2 helmets. If it is eliminated, the enemy rolls 1 die, and he dies on a helmet or else flees.
        Attacked alone, he dies on any helmet or else flees, and the attacker takes no ground. He flees 1 to 3 hexes towards
        his own edge, as his owner picks, and may leave by it for no medal. Each enemy unit that he passes through rolls
        its close dice, and any helmet kills him. With no hex to end on, he dies.
