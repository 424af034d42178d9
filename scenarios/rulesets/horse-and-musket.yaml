kind: ruleset
format: 1
id: horse-and-musket
name: Horse and musket
description: |
  Eighteenth-century battles of line infantry, cavalry and guns, commanded by points and won by attrition.
  It is made of data alone, so it is also an example to copy for a period of your own.
rules:
  command: command-points
  combat: {use: symbol-dice, with: {second_advance: false}}
  victory: attrition
  die: [infantry, infantry, cavalry, sabre, star, flag]

  units:
    line:
      name: Line infantry
      class: infantry
      look: musketeer
      figures: 4
      move: 2
      move_and_battle: 1
      dice: [3, 1]
      hit_by: [infantry, sabre]
      symbol: infantry
      takes_ground: true
    light-infantry:
      extends: line
      figures: 3
      move_and_battle: 2
      dice: [2, 2]
      retreat: 2
      battles_on_entry: [forest, town]
    cavalry:
      name: Cavalry
      class: cavalry
      look: cavalry
      figures: 3
      move: 3
      move_and_battle: 3
      dice: [3]
      hit_by: [cavalry, sabre]
      symbol: cavalry
      takes_ground: true
      overruns: true
      retreat: 2
    hussars: {extends: cavalry, move: 4, move_and_battle: 4, dice: [2], value: 1}
    guns:
      name: Guns
      class: artillery
      look: cannon
      figures: 2
      move: 1
      move_and_battle: 0
      dice: [4, 3, 2, 1, 1]
      hit_by: [sabre, star]

  badges:
    grenadiers: {name: Grenadiers, look: flame, colour: "#8c2332", classes: [infantry], changes: {dice: [4, 1], ignore_flags: 1, value: 2}}
    cuirassiers: {name: Cuirassiers, look: shield, colour: "#2b2b2b", classes: [cavalry], changes: {figures: 4, value: 3}}

  terrain:
    open: {name: Open ground, look: open}
    fields: {name: Fields, look: fields}
    forest: {name: Wood, look: forest, stops: true, no_battle_on_entry: true, cover: {infantry: 1, cavalry: 2, artillery: 1}, penalty: {cavalry: 2}, blocks_sight: true}
    town: {extends: forest, name: Village, look: town, ignore_flags: 1}
    hill: {name: Hill, look: hill, height: 1, cover: {infantry: 1, cavalry: 1}}
    marsh: {name: Marsh, look: marsh, only: [infantry], stops: true, penalty: {infantry: 1}}
    river: {name: River, look: river, impassable: true}
    beach: {name: Sand, look: beach, move_limit: 2}
    ocean: {name: Sea, look: ocean, impassable: true}

  obstacles:
    bridge: {name: Bridge, look: bridge, opens: true}
    ford: {name: Ford, look: ford, opens: true, stops: true, penalty: {infantry: 1, cavalry: 1, artillery: 1}}
    redoubt: {name: Redoubt, look: sandbag, only: [infantry, artillery], cover: {infantry: 1, cavalry: 2, artillery: 1}, ignore_flags: 1}

  paths:
    river: {name: River, look: river, lays: river}
    road: {name: Road, look: road, move_bonus: 1, bridge: bridge}

  edges:
    wall: {name: Wall, look: wall, only: [infantry], cover: {infantry: 1, cavalry: 2}}
    hedge: {name: Hedge, look: hedge, stops: true, cover: {infantry: 1, cavalry: 1}, blocks_sight: true}
    stream: {name: Stream, look: stream, stops: true}

  modifiers:
    steady-volley:
      changes: dice
      if: unit.class == infantry and distance == 2 and not unit.moved
      by: 1
    ridden-down:
      changes: dice
      if: unit.class == cavalry and distance == 1 and near(target, enemy, 1) == 0
      by: 1
    shoulder-to-shoulder:
      changes: flags
      if: unit.class == infantry and near(unit, side, 1) >= 2
      by: 1
