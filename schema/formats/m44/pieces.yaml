# What each name in a .m44 file stands for.
#
# `names` are a piece's names in the file, the usual one first. Its key is its id in the rulesets; `rules` define
# one that they lack. A name that is not here, but for a w, d or p at its start, is a winter, desert or Pacific form.

terrain:
  open: {}
  forest: {names: [woods, wforest, palmtrees]}
  town: {names: [buildings, wvillage, bled, pvillage]}
  hedgerow: {names: [hedgerow]}
  hill: {names: [hills, whill, dhill, hillroad, hillcurve]}
  beach: {names: [pbeach, coast, coastcurve]}
  river: {names: [river, curve, riverFL, riverFR, riverX, riverY, pond, pmouth]}
  church: {names: [church, wchurch]}
  factory: {names: [factory, wfactory]}
  station: {names: [station]}
  ruins: {names: [wruins]}
  fortress: {names: [fortress]}
  oasis: {names: [oasis]}
  ridge: {names: [dridge]}
  escarpment: {names: [descarpment]}
  airfield: {names: [airfield, airfieldX, pairfield, pairfieldX, dairfield, dairfieldX, wairfield, wairfieldX, cairfield]}
  jungle: {names: [pjungle]}
  marsh: {names: [marshes, wmarshes]}
  paddy: {names: [price]}
  mountain: {names: [mountain]}
  trench: {names: [ptrenches, wtrenches]}
  lake: {names: [lakeA, lakeB, lakeC]}
  frozen-river: {names: [wriver, wcurved, wriverFL, wriverFR, wriverX, wriverY]}
  tents: {names: [pheadquarter, dcamp]}
  wooded-hill: {names: [whillforest]}
  hill-town: {names: [whillvillage]}
  wadi: {names: [wadi, wcurve]}
  gully: {names: [ravine, cravine]}
  cemetery: {names: [cemetery]}
  lighthouse: {names: [lighthouse]}
  cave: {names: [pcave]}
  mountain-cave: {names: [pmcave]}
  barracks: {names: [barracks]}
  radar-station: {names: [radar]}
  power-plant: {names: [powerplant]}
  depot: {names: [depot]}
  prison-camp: {names: [camp]}
  hospital: {names: [phospital]}
  high-ground: {names: [highground]}
  ravine: {names: [wravine]}
  dam: {names: [dam]}
  pier: {names: [ppier]}
  castle: {names: [wcastle]}

# The sides of its hex that each tile's path leaves by, at orientation 1.
courses:
  river:
    E W: [river, wriver, pmouth]
    NE SE: [curve, wcurved]
    E W NE: [riverFL, wriverFL]
    E W SE: [riverFR, wriverFR]
    E W NE SW: [riverX, wriverX]
    E NW SW: [riverY, wriverY]
    W: [pond, dam, lakeC]
  road:
    E W: [road, droad, wroad, hillroad]
    NE SE: [roadcurve, droadcurve, wroadcurve, hillcurve]
    E W NE: [roadFL, droadFL, wroadFL]
    E W SE: [roadFR, droadFR, wroadFR]
    E W NE SW: [roadX, droadX, wroadX]
    E NW SW: [roadY, droadY, wroadY]
    NE SW: [railroad, wrailroad]
  railway:
    E W: [rail, wrail, station, railroad, wrailroad]
    NE SE: [railcurve, wrailcurve]
    E W NE: [railFL, wrailFL]
    E W SE: [railFR, wrailFR]
    E W NE SW: [railX, wrailX]
    E NW SW: [railY, wrailY]
  wadi:
    E W: [wadi]
    NE SE: [wcurve]
  gully:
    E W: [ravine]
    NE SE: [cravine]

paths: {river: {}, road: {}, railway: {}, wadi: {}, gully: {}}

# Names, or how they start, that suit one face of the board. A tile of no face comes before one of another.
faces:
  winter: [wforest, wvillage, whill, wchurch, wfactory, wairfield, wmarshes, wtrenches, wroad, wrail, wbridge, wbunker,
    wpontoon]
  desert: [palmtrees, bled, dhill, dairfield, dcamp, droad, dbunker]

# Other than those with a course, the names that the editor always gives an orientation.
turnable: [airfield, lake, coast, trenches, sand, wire, bridge, bunker, pontoon, ford, roadblock, loco, wagon]

# `layer` is where the file has it, if not under `rect_terrain`. `equipment` is that of the unit on its hex.
obstacles:
  sandbag: {names: [sand], layer: obstacle}
  wire: {names: [wire], layer: obstacle}
  hedgehog: {names: [hedgehog], layer: obstacle}
  bunker: {names: [bunker]}
  bridge: {names: [bridge, wbridge]}
  rail-bridge: {names: [railbridge, wrailbridge]}
  rope-bridge: {names: [pbridge]}
  broken-bridge: {names: [brkbridge]}
  field-bunker: {names: [casemate, pbunker, wbunker, dbunker]}
  pontoon: {names: [pontoon, wpontoon]}
  ford: {names: [ford]}
  minefield: {names: [tag3], layer: tags}
  arrow: {names: [tag4, tag5], layer: tags}
  star-marker: {names: [tag1], layer: tags}
  roadblock: {names: [roadblock, droadblock, wroadblock]}
  abatis: {names: [abatis]}
  dragons-teeth: {names: [dragonteeth]}
  camouflage: {names: [tag15, tag14], layer: tags}
  boat: {names: [boat], layer: equipment}
  landing-craft: {names: [barge]}
  towed-wagon: {names: [wagon]}
  aircraft: {names: [pln], layer: unit}

# A `behavior` makes a new type out of the piece that it is `on`, whose id or name replaces {}. It has `rules`,
# or is `like` a type of the rulesets.
behaviors:
  HILL: {}
  MINE_FIELD: {}
  FORDABLE_STREAM: {on: terrain, like: fordable-stream}
  WIDE_RIVER: {on: terrain, like: wide-river}
  BLUFF: {on: terrain, like: sea-bluff}
  CLIFF: {on: terrain, like: cliff}
  STEEP_HILL: {on: terrain, like: steep-hill}
  FORD:
    on: terrain
    id: fordable-{}
    rules:
      name: Fordable {}
      impassable: false
      stops: true
      penalty: {infantry: 1, armor: 1, artillery: 1}
      no_digging: true
  IMPASSABLE_HILL:
    on: terrain
    id: impassable-{}
    rules: {name: "Impassable {}", impassable: true}
  IMPASSABLE_BLOCKING_HILL:
    on: terrain
    id: towering-{}
    rules: {name: "Towering {}", impassable: true, screens: [artillery]}
  HEADQUARTER:
    on: terrain
    id: "{}-hq"
    rules: {name: "Headquarters in the {}", holds_cards: 1}
  SEAWALL: {on: obstacles, like: seawall}
  DECOY_MEDAL_MINE_FIELD:
    on: obstacles
    id: prize-{}
    rules: {name: "Prize {}", hazard: {decoy_medals: 1}}
  ARMOR_MOVE_TWO: &slow
    on: units
    id: slow-{}
    rules: {name: "Slow {}", move: 2, move_and_battle: 2}
  ELITE_ARMOR_MOVE_TWO: *slow
  CAN_IGNORE_ONE_FLAG:
    on: units
    id: steadfast-{}
    rules: {name: "Steadfast {}", ignore_flags: 1}
  BRIDGE_SECTION: {on: obstacles, like: long-bridge}
  CAN_BE_BLOWN: {on: obstacles, id: "mined-{}", rules: {name: "Mined {}", tags: [mined]}}
  ONE_MEDAL_IF_BLOWN: {on: obstacles, id: "key-{}", rules: {name: "Key {}", tags: [key]}}
  NEED_NEIGHBOUR_UNIT: {on: obstacles, id: "hand-fired-{}", rules: {name: "Hand-fired {}", tags: [hand-fired]}}
  CANNOT_EXIT:
    on: units
    id: confined-{}
    rules: {name: "Confined {}", modifiers: {no-exit: {changes: may-exit, at_most: 0}}}
  OASIS_RECOVERY: {on: terrain, like: healing-oasis}
  IS_WITTMANN: {}

# Ships and trains lie under `rect_terrain`, and belong to the player at the bottom.
units:
  infantry: {names: [inf, inf2]}
  armor: {names: [tank, tank2]}
  artillery: {names: [gun]}
  japanese-infantry: {}
  truck: {names: [veh]}
  destroyer: {names: [pdestroyer], layer: rect_terrain}
  carrier: {names: [pcarrier], layer: rect_terrain}
  landing-craft: {names: [barge], layer: rect_terrain}
  locomotive: {names: [loco], layer: rect_terrain}
  wagon: {names: [wagon], layer: rect_terrain}

# `early` is what a badge is in a battle of 1942 or before.
badges:
  special-forces: {names: [inf2]}
  elite-armor: {names: [tank2]}
  resistance: {names: [badge3, FRENCH_RESISTANCE]}
  engineers: {names: [badge12, badge6, badge8, badge28, badge31]}
  sniper: {names: [badge26, badge27]}
  anti-tank: {names: [badge37], early: early-anti-tank}
  mortar: {names: [badge41], early: early-mortar}
  big-gun: {names: [badge5]}
  mobile-artillery: {names: [badge35]}
  heavy-anti-tank: {names: [badge46]}
  flame-tank: {names: [badge33]}
  italians: {names: [badge38]}
  tiger: {}
  cavalry: {names: [badge29]}
  ski-troops: {names: [badge30]}
  machine-gun: {names: [badge45], early: early-machine-gun}
  elite-italians: {}
  elite-italian-armor: {}
  wittmann: {names: [wittmann], layer: equipment}
  motorized: {names: [motorized], layer: equipment}

# Badges that carry no rule.
insignia:
  badge1: {look: wings, colour: "#7a1f3d"}
  badge2: {look: diamond, colour: "#27488f"}
  badge4: {look: shield, colour: "#4a4f55"}
  badge9: {look: wings, colour: "#3d7ea6"}
  badge10: {look: circle, colour: "#a9781a"}
  badge22: {look: chevrons, colour: "#3f5a36"}
  badge24: {look: circle, colour: "#8c2332"}
  badge25: {look: star, colour: "#b3261e"}

nations: {ger: axis, jp: axis, us: allies, ru: allies, brit: allies}

# What the first edition took some tiles for, in the words of these tables.
formerly:
  railbridge: {name: bridge}
  wrailbridge: {name: wbridge}
  pheadquarter: {behavior: HEADQUARTER}
  dcamp: {behavior: HEADQUARTER}

# What the first edition of these tables knew. Scenarios that it imported are read by this: never change it.
first_edition:
  behaviors: [HILL, MINE_FIELD, FORDABLE_STREAM, WIDE_RIVER, BLUFF, CLIFF, STEEP_HILL, FORD, IMPASSABLE_HILL,
    IMPASSABLE_BLOCKING_HILL, HEADQUARTER, SEAWALL, DECOY_MEDAL_MINE_FIELD, ARMOR_MOVE_TWO, ELITE_ARMOR_MOVE_TWO,
    CAN_IGNORE_ONE_FLAG, FRENCH_RESISTANCE, GERMAN_2VICTANK, EXIT_MARKER, CANNOT_BE_ACTIVATED_TILL_TURN]
  medals: [medal0, medal1, medal2, medal4, medal6, medal7]
  medal_terms: [counts_for, nbr_hex, permanent, majority, turn_start, side, any_hex]
  options:
    russian_commissar_rule: commissar
    blitz_rules: blitz
    partial_blitz_rules: slow-armor
    british_commonwealth: hit-back
    north_african_desert_rules: desert
    gung_ho: gung-ho
    night_visibility_rules: night
    italy_royal_army: italian-army
    deck_name: no-air-power
    deck_reshuffling: one-deck
    hill317: air-observers
