kind: ruleset
format: 1
id: card-battles
name: Card battles
description: |
  Second World War battles on a board of three sections. A card orders units, and dice with symbols
  settle their fights. Compatible with Memoir '44 scenarios.
rules:
  command: cards
  combat: symbol-dice
  victory: medals
  die: [infantry, infantry, armor, grenade, star, flag]

  units:
    infantry:
      name: Infantry
      class: infantry
      look: infantry
      figures: 4
      move: 2
      move_and_battle: 1
      dice: [3, 2, 1]
      hit_by: [infantry, grenade]
      symbol: infantry
      takes_ground: true
    armor:
      name: Armor
      class: armor
      look: tank
      figures: 3
      move: 3
      move_and_battle: 3
      dice: [3, 3, 3]
      hit_by: [armor, grenade]
      symbol: armor
      takes_ground: true
      overruns: true
    artillery:
      name: Artillery
      class: artillery
      look: gun
      figures: 2
      move: 1
      move_and_battle: 0
      dice: [3, 3, 2, 2, 1, 1]
      hit_by: [grenade]
      needs_sight: false

  badges:
    special-forces:
      name: Special forces
      look: dagger
      colour: "#8c2332"
      classes: [infantry]
      changes: {move_and_battle: 2}
    resistance:
      name: Resistance
      look: cross
      colour: "#27488f"
      classes: [infantry]
      changes: {figures: 3, retreat: 3, battles_on_any_entry: true}
    elite-armor:
      name: Elite armor
      look: chevrons
      colour: "#2b2b2b"
      classes: [armor]
      changes: {figures: 4}
    star: {name: Star insignia, look: star, colour: "#a9781a"}
    wings: {name: Wings insignia, look: wings, colour: "#3d7ea6"}

  terrain:
    open: {name: Open ground, look: open}
    forest:
      name: Forest
      look: forest
      stops: true
      no_battle_on_entry: true
      cover: {infantry: 1, armor: 2}
      blocks_sight: true
    town:
      name: Town
      look: town
      stops: true
      no_battle_on_entry: true
      cover: {infantry: 1, armor: 2}
      penalty: {armor: 2}
      blocks_sight: true
    hedgerow:
      name: Hedgerow
      look: hedgerow
      stops: true
      first_step_only: true
      leave_limit: 1
      no_battle_on_entry: true
      cover: {infantry: 1, armor: 2}
      blocks_sight: true
    hill: {name: Hill, look: hill, height: 1, cover: {infantry: 1, armor: 1}}
    river: {name: River, look: river, impassable: true}
    beach: {name: Beach, look: beach, move_limit: 2}
    ocean: {name: Ocean, look: ocean, stops: true, no_battle: true, no_retreat: true, no_digging: true}

  obstacles:
    bridge: {name: Bridge, look: bridge, opens: true}
    bunker:
      name: Bunker
      look: bunker
      only: [infantry]
      fixes: [artillery]
      owned: true
      cover: {infantry: 1, armor: 2}
      ignore_flags: 1
      blocks_sight: true
    sandbag: {name: Sandbags, look: sandbag, cover: {infantry: 1, armor: 1}, ignore_flags: 1, leaves_with_unit: true}
    wire: {name: Wire, look: wire, stops: true, penalty: {infantry: 1}, cleared_by: [infantry], crushed_by: [armor]}
    hedgehog: {name: Hedgehog, look: hedgehog, only: [infantry], ignore_flags: 1}

  paths:
    river: {name: River, look: river, lays: river}
    road: {name: Road, look: road, move_bonus: 1, bridge: bridge}
    railway: {name: Railway, look: railway, stops_classes: [armor, artillery], may_take_ground: true, level_crossing: true, bridge: bridge}

  # The board game has nothing between hexes, so these are house values.
  edges:
    wall: {name: Wall, look: wall, only: [infantry], cover: {infantry: 1, armor: 1}}
    hedge: {name: Hedge, look: hedge, stops: true, cover: {infantry: 1, armor: 1}, blocks_sight: true}
    stream: {name: Stream, look: stream, stops: true}

  cards:
    recon-left: {name: Recon left, count: 2, sections: {left: 1}, draw: 2, at_once: true}
    recon-centre: {name: Recon centre, count: 2, sections: {centre: 1}, draw: 2, at_once: true}
    recon-right: {name: Recon right, count: 2, sections: {right: 1}, draw: 2, at_once: true}
    probe-left: {name: Probe left, count: 4, sections: {left: 2}}
    probe-centre: {name: Probe centre, count: 5, sections: {centre: 2}}
    probe-right: {name: Probe right, count: 4, sections: {right: 2}}
    attack-left: {name: Attack left, count: 3, sections: {left: 3}}
    attack-centre: {name: Attack centre, count: 4, sections: {centre: 3}}
    attack-right: {name: Attack right, count: 3, sections: {right: 3}}
    assault-left: {name: Assault left, count: 2, sections: {left: 99}}
    assault-centre: {name: Assault centre, count: 2, sections: {centre: 99}}
    assault-right: {name: Assault right, count: 2, sections: {right: 99}}
    recon-in-force: {name: Recon in Force, count: 3, sections: {left: 1, centre: 1, right: 1}}
    pincer-move: {name: Pincer Move, count: 1, sections: {left: 2, right: 2}}
    general-advance: {name: General Advance, count: 1, sections: {left: 2, centre: 2, right: 2}}
    direct-from-hq: {name: Direct from HQ, count: 2, units: 4}
    move-out: {name: Move Out, count: 2, units: 4, classes: [infantry], fallback: true}
    infantry-assault:
      name: Infantry Assault
      count: 2
      units: 99
      one_section: true
      classes: [infantry]
      fallback: true
      move: 3
      move_and_battle: 2
    armor-assault:
      name: Armor Assault
      count: 2
      units: 4
      classes: [armor]
      fallback: true
      bonus: 1
      bonus_close_only: true
    artillery-bombard:
      name: Artillery Bombard
      units: 99
      classes: [artillery]
      fallback: true
      move: 3
      move_and_battle: 0
      battles: 2
    close-assault:
      name: Close Assault
      units: 99
      classes: [infantry, armor]
      where: next-to-enemy
      move: 0
      bonus: 1
      bonus_on_overrun: false
    firefight: {name: Firefight, units: 4, where: away-from-enemy, move: 0, bonus: 1}
    dig-in: {name: Dig In, effect: dig-in, units: 4, classes: [infantry], fallback: true, obstacle: sandbag}
    behind-enemy-lines:
      name: Behind Enemy Lines
      units: 1
      classes: [infantry]
      fallback: true
      move: 3
      move_and_battle: 3
      move_after: 3
      ignores_terrain: true
      bonus: 1
    medics-and-mechanics: {name: Medics & Mechanics, effect: heal, wild: [star]}
    their-finest-hour: {name: Their Finest Hour, effect: roll-orders, wild: [star], bonus: 1, reshuffle: true}
    barrage: {name: Barrage, effect: strike, units: 1, dice: 4}
    air-power: {name: Air Power, effect: strike, units: 4, dice: 2, dice_for: {axis: 1}, wild: [star]}
    counter-attack: {name: Counter-Attack, count: 2, effect: copy, at_once: true}
    ambush: {name: Ambush, effect: ambush}
