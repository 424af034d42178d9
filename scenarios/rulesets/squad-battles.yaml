kind: ruleset
format: 1
id: squad-battles
name: Squad battles
description: |
  Second World War firefights between squads and single vehicles. The sides take a few actions in turn,
  firepower is rolled against cover, and a waiting unit can fire at one that moves. Compatible with
  Tide of Iron scenarios.
rules:
  command: {use: actions, with: {actions: 3}}
  combat:
    use: firepower
    with:
      close_roll: 4
      normal_roll: 5
      long_roll: 6
      defence_roll: 5
      assault_roll: 4
      shell_roll: 4
      hit_steps: [1, 3, 4]
      high_ground_range: 1
      climb_cost: 1
      squad_fire_cost: 1
      vehicle_fire_cost: 2
      assault_cost: 1
      overrun_cost: 1
      fortification_cost: 1
      transport_cost: 2
      clearing_cost: 2
      stacking: 3
      vehicle_stacking: 2
      assault_support: 2
      replacement: regular
      drift_from: ne
  victory: {use: objectives, with: {rounds: 8}}

  figures:
    regular:
      name: Regular
      against_squads: {range: 4, firepower: 1}
      against_vehicles: {range: 1, firepower: 1}
    elite: {name: Elite, extends: regular, against_squads: {firepower: 2}, steadiness: 1}
    officer: {name: Officer, extends: regular, traits: [officer]}
    machine-gun:
      name: Machine-gun crew
      slots: 2
      against_squads: {range: 5, firepower: 3}
      against_vehicles: {range: 3, firepower: 2}
      heavy_weapon: true
      sustained: true
    german-machine-gun: {name: German machine-gun crew, extends: machine-gun, against_squads: {firepower: 4}}
    mortar:
      name: Mortar crew
      slots: 2
      against_squads: {range: 8, firepower: 2}
      against_vehicles: {range: 8, firepower: 2}
      suppressive: 4
      heavy_weapon: true
      area: true
      min_range: 2

  traits:
    officer: {name: Officer, squad_move: 1, leads: true, lends_steadiness: 1}
    tank: {name: Tank, traits: [heavy, overrun, concussive], clears: [wire]}
    heavy: {name: Heavy, heavy: true}
    overrun: {name: Overrun, overruns: true}
    concussive: {name: Concussive, building_range: 3, building_firepower: 3}
    thick-armor: {name: Thick armor, thick_armor: 1}
    penetration: {name: Penetration, penetration: 1}
    fragile: {name: Fragile, fragile: true}
    equipment: {name: Equipment, equipment: true}
    wheeled: {name: Wheeled, road_hexes: 3}
    recon: {name: Recon, elusive: true, squad_move: 1}
    observer: {name: Observer, observer: 1}

  # For a squad, “figures” is its slots and “move” its movement points.
  units:
    squad:
      name: Rifle squad
      class: infantry
      look: infantry
      figures: 4
      move: 4
      stats: {figures: [regular, regular, regular, regular]}
    elite-squad: {name: Elite squad, extends: squad, stats: {figures: [elite, elite, elite, elite]}}
    command-squad: {name: Command squad, extends: squad, stats: {figures: [officer, elite, regular, regular]}}
    machine-gun-squad: {name: Machine-gun squad, extends: squad, stats: {figures: [machine-gun, regular, regular]}}
    german-machine-gun-squad:
      name: MG 42 squad
      extends: squad
      stats: {figures: [german-machine-gun, regular, regular]}
    mortar-squad: {name: Mortar squad, extends: squad, stats: {figures: [mortar, regular, regular]}}

    sherman:
      name: M4A1 Sherman
      class: armor
      look: tank
      figures: 1
      move: 6
      stats:
        vehicle: true
        armor: 4
        against_squads: {range: 5, firepower: 6}
        against_vehicles: {range: 6, firepower: 8}
        traits: [tank]
    m10:
      name: M10
      extends: sherman
      stats: {against_vehicles: {range: 7, firepower: 10}, traits: [tank, penetration]}
    crusader:
      name: Crusader
      class: armor
      look: tank
      figures: 1
      move: 7
      stats:
        vehicle: true
        armor: 3
        against_squads: {range: 5, firepower: 5}
        against_vehicles: {range: 6, firepower: 6}
        traits: [tank]
    matilda: {name: Matilda, extends: crusader, move: 4, stats: {armor: 5, traits: [tank, thick-armor]}}
    panzer-iii:
      name: Panzer III
      class: armor
      look: tank
      figures: 1
      move: 6
      stats:
        vehicle: true
        armor: 3
        against_squads: {range: 5, firepower: 6}
        against_vehicles: {range: 6, firepower: 6}
        traits: [tank]
    panzer-iv: {name: Panzer IV, extends: panzer-iii, stats: {armor: 4, against_vehicles: {range: 8, firepower: 10}}}
    panther:
      name: Panther
      extends: panzer-iv
      move: 7
      stats: {armor: 5, against_vehicles: {firepower: 12}, traits: [tank, thick-armor]}
    tiger:
      name: Tiger I
      extends: panzer-iv
      move: 5
      stats: {armor: 6, against_vehicles: {firepower: 13}, traits: [tank, thick-armor]}
    half-track:
      name: M3 half-track
      class: armor
      look: half-track
      figures: 1
      move: 7
      stats:
        vehicle: true
        armor: 1
        against_squads: {range: 5, firepower: 4}
        against_vehicles: {range: 3, firepower: 2}
        carries: 1
    sdkfz-251: {name: SdKfz 251, extends: half-track}
    truck:
      name: Truck
      class: armor
      look: truck
      figures: 1
      move: 4
      stats: {vehicle: true, armor: 0, carries: 2, traits: [fragile, wheeled]}
    six-pounder:
      name: 6-pounder
      class: artillery
      look: gun
      figures: 1
      move: 1
      stats:
        vehicle: true
        armor: 2
        against_squads: {range: 5, firepower: 4}
        against_vehicles: {range: 7, firepower: 9}
        traits: [equipment, fragile]

  badges:
    engineer:
      name: Engineer
      look: castle
      colour: "#8c2332"
      classes: [infantry]
      abilities: {specialization: true, digs: [entrenchment], ignores: [wire, minefield], clears: [wire]}
    medic:
      name: Medic
      look: cross
      colour: "#b02a2a"
      classes: [infantry]
      abilities: {specialization: true, lends_cover: 1, heals_on: 4}
    anti-tank:
      name: Anti-tank
      look: crosshair
      colour: "#2b2b2b"
      classes: [infantry]
      abilities: {specialization: true, vehicle_range: 3, vehicle_firepower: 3}
    flamethrower:
      name: Flamethrower
      look: flame
      colour: "#c2571a"
      classes: [infantry]
      abilities: {specialization: true, close_firepower: 2, close_cover: 5, assault_firepower: 2}
    recon: {name: Recon, look: wings, colour: "#3d7ea6", abilities: {traits: [recon]}}
    camouflage: {name: Concealed, look: diamond, colour: "#4c6b35", abilities: {conceals: true}}
    bronze-star: {name: Bronze Star, look: star, colour: "#8a5a2b", classes: [infantry], abilities: {steadiness: 1}}
    silver-star: {name: Silver Star, extends: bronze-star, colour: "#7d8791", abilities: {firepower: 1}}
    medal-of-honor: {name: Medal of Honor, extends: silver-star, colour: "#3d7ea6", abilities: {never_routed: true}}

  # Ground at another level is the same terrain with a “height”.
  terrain:
    open: {name: Clear, look: open, stats: {squad_cost: 1, vehicle_cost: 1}}
    fields: {name: Fields, extends: open, look: fields}
    beach: {name: Beach, extends: open, look: beach}
    rough: {name: Rough, look: rough, stats: {squad_cost: 2, vehicle_cost: 2, cover: 1}}
    forest: {name: Woods, look: forest, blocks_sight: true, stats: {squad_cost: 2, vehicle_cost: 3, cover: 2}}
    town:
      name: Building
      look: town
      only: [infantry]
      blocks_sight: true
      no_digging: true
      stats: {squad_cost: 2, cover: 3, building: true}
    church: {name: Church, extends: town, look: church}
    hedgerow:
      name: Hedgerow
      look: hedgerow
      only: [infantry]
      blocks_sight: true
      stats: {squad_cost: 2, cover: 3, open_to_shells: true}
    stream: {name: Shallow stream, look: fordable-stream, no_digging: true, stats: {squad_cost: 2, vehicle_cost: 4}}
    river: {name: Deep stream, look: river, only: [infantry], no_digging: true, stats: {squad_cost: 3}}
    pond: {name: Pond, extends: open, look: lake, impassable: true, no_digging: true}
    ocean: {name: Sea, extends: pond, look: ocean}
    hill: {name: Hill, extends: open, look: hill, height: 1}
    wooded-hill: {name: Wooded hill, extends: forest, look: wooded-hill, height: 1}
    hill-town: {name: Hill building, extends: town, look: hill-town, height: 1}
    summit: {name: Summit, extends: open, look: ridge, height: 2}
    wooded-summit: {name: Wooded summit, extends: wooded-hill, height: 2}
    summit-town: {name: Summit building, extends: hill-town, height: 2}

  obstacles:
    bridge: {name: Bridge, look: bridge, opens: true, stats: {squad_cost: 1, vehicle_cost: 1}}
    entrenchment: {name: Entrenchment, look: sandbag, stats: {fortification: true, cover: 2, gun_cover: 1, most: 3}}
    pillbox: {name: Pillbox, look: bunker, stats: {fortification: true, cover: 6, building: true, most: 3}}
    wire: {name: Wire, look: wire, stats: {entangles: true, blown_by: 3}}
    tank-trap: {name: Tank trap, look: hedgehog, stats: {traps_vehicles: true, squad_cover: 1}}
    minefield: {name: Minefield, look: minefield, stats: {mine_dice: 4}}
    smoke: {name: Smoke, look: smoke, blocks_sight: true, stats: {cover: 2, lifts: true}}

  edges:
    wall: {name: Wall, look: wall, only: [infantry], cover: {infantry: 2, armor: 1, artillery: 1}}
    hedge: {name: Hedge, look: hedge, stops: true, cover: {infantry: 1, armor: 1, artillery: 1}, blocks_sight: true}
    stream: {name: Brook, look: stream, stops: true}

  # A road opens what it runs through, but only to a unit that follows it.
  paths:
    river: {name: Deep stream, look: river, lays: river}
    road:
      name: Road
      description: A unit that follows it pays as for clear ground, whatever it runs through.
      look: road
      opens: true
      bridge: bridge
      stats: {squad_cost: 1, vehicle_cost: 1}

  strategy:
    steady-aim: {name: Steady Aim, cost: 1, may_move: false, at_vehicles: true, abilities: {vehicle_firepower: 2}}
    lie-in-wait: {name: Lie in Wait, cost: 1, effect: prepare, units: 2}
    side-plate: {name: Side Plate, cost: 2, may_move: false, at_vehicles: true, abilities: {penetration: 1}}
    next-shell: {name: Next Shell, cost: 3, effect: refresh, who: [anti-tank, equipment]}

    open-throttle: {name: Open Throttle, cost: 1, who: [armor], may_fire: false, abilities: {move: 2}}
    rolling-shot: {name: Rolling Shot, cost: 2, who: [tank], abilities: {fires_on_the_move: true}}
    wingman: {name: Wingman, cost: 2, who: [armor], units: 2}
    once-more: {name: Once More, cost: 3, effect: refresh, who: [tank]}

    rifle-draft: {name: Rifle Draft, cost: 2, plus: true, effect: reinforce, brings: [squad]}
    gun-group: {name: Gun Group, cost: 3, effect: reinforce, brings: [machine-gun-squad]}
    stalking-party: {name: Stalking Party, cost: 3, effect: reinforce, brings: [{type: squad, badge: anti-tank}]}
    spare-tank: {name: Spare Tank, cost: 5, effect: reinforce, brings: [sherman]}

    alarm-unit: {name: Alarm Unit, cost: 2, plus: true, effect: reinforce, brings: [squad]}
    old-sweats: {name: Old Sweats, cost: 3, effect: reinforce, brings: [command-squad]}
    riding-section: {name: Riding Section, cost: 4, effect: reinforce, brings: [sdkfz-251, {type: squad, aboard: true}]}
    out-of-the-workshop: {name: Out of the Workshop, cost: 5, effect: reinforce, brings: [panzer-iv]}

    nuisance-rounds:
      name: Nuisance Rounds
      cost: 1
      effect: artillery
      barrage: {contact: 2, drift: low, dice: 4, suppressive: true}
    troop-shoot: {name: Troop Shoot, cost: 3, effect: artillery, barrage: {contact: 3, drift: low, dice: 6}}
    flatten-the-grid:
      name: Flatten the Grid
      cost: 4
      effect: artillery
      barrage: {contact: 4, drift: high, radius: 1, dice: 5}
    white-curtain:
      name: White Curtain
      cost: 1
      effect: artillery
      barrage: {contact: 2, drift: low, radius: 1, lays: smoke}

  decks:
    tank-buster: {name: Tank-buster, copies: 2, cards: [steady-aim, lie-in-wait, side-plate, next-shell]}
    blitz: {name: Blitz, copies: 2, cards: [open-throttle, rolling-shot, wingman, once-more]}
    allied-reserves: {name: Allied reserves, copies: 2, cards: [rifle-draft, gun-group, stalking-party, spare-tank]}
    german-reserves:
      name: German reserves
      copies: 2
      cards: [alarm-unit, old-sweats, riding-section, out-of-the-workshop]
    artillery: {name: Artillery, copies: 2, cards: [nuisance-rounds, troop-shoot, flatten-the-grid, white-curtain]}

  operations:
    master-gunner: {name: Master Gunner, abilities: {rerolls: 2}}
    drilled-crew: {name: Drilled Crew, abilities: {keeps_pace: true}}
    carrying-voice: {name: Carrying Voice, abilities: {voice: 1}}
    aid-post: {name: Aid Post, refills: 1}

  # Used only if a scenario or variant swaps the command system for cards.
  cards:
    probe-left: {name: Probe left, count: 4, sections: {left: 3}}
    probe-centre: {name: Probe centre, count: 5, sections: {centre: 3}}
    probe-right: {name: Probe right, count: 4, sections: {right: 3}}
    assault-left: {name: Assault left, count: 2, sections: {left: 99}}
    assault-centre: {name: Assault centre, count: 2, sections: {centre: 99}}
    assault-right: {name: Assault right, count: 2, sections: {right: 99}}
    general-advance: {name: General Advance, count: 3, sections: {left: 2, centre: 2, right: 2}}
    direct-from-hq: {name: Direct from HQ, count: 4, units: 5}
    firefight: {name: Firefight, count: 2, units: 5, move: 0, bonus: 1}
    dig-in: {name: Dig In, effect: dig-in, units: 4, classes: [infantry], fallback: true, obstacle: entrenchment}
    barrage: {name: Barrage, effect: strike, units: 1, dice: 4}
    counter-attack: {name: Counter-Attack, count: 2, effect: copy}
    ambush: {name: Ambush, effect: ambush}
