# What each name in a .m44 file stands for.
#
# `names` are a piece's names in the file, the usual one first. Its key is its id in the rulesets; `rules` define
# one that they lack. `no_rule` is what the designer is told of a piece whose rule the format does not give.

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
  airfield: {names: [airfield, airfieldX, pairfield, pairfieldX, dairfield, dairfieldX, wairfield, wairfieldX]}
  jungle: {names: [pjungle]}
  marsh: {names: [marshes, wmarshes]}
  paddy: {names: [price]}
  mountain: {names: [mountain]}
  trench: {names: [ptrenches, wtrenches]}
  lake: {names: [lakeA, lakeB, lakeC]}
  frozen-river: {names: [wriver, wcurved, wriverFL, wriverFR]}
  headquarters: {names: [pheadquarter, dcamp]}
  wooded-hill: {names: [whillforest]}
  hill-town: {names: [whillvillage]}
  wadi: {names: [wadi, wcurve], no_rule: A wadi plays as open ground.}
  cemetery: {names: [cemetery], no_rule: A cemetery plays as open ground.}
  lighthouse: {names: [lighthouse], no_rule: A lighthouse plays as open ground.}
  cave:
    names: [pcave]
    rules: {name: Cave, extends: hill}
    no_rule: A cave plays as a plain hill.
  barracks:
    names: [barracks]
    rules: {name: Barracks, look: camp}
    no_rule: Barracks play as open ground.
  radar-station:
    names: [radar]
    rules: {name: Radar station, look: lighthouse}
    no_rule: A radar station plays as open ground.
  power-plant:
    names: [powerplant]
    rules: {name: Power plant, look: factory}
    no_rule: A power plant plays as open ground.
  depot:
    names: [depot]
    rules: {name: Supply depot, look: camp}
    no_rule: A supply depot plays as open ground.
  prison-camp:
    names: [camp]
    rules: {name: Prison camp, look: camp}
    no_rule: A prison camp plays as open ground.
  hospital:
    names: [phospital]
    rules: {name: Field hospital, look: camp}
    no_rule: A field hospital plays as open ground.
  high-ground:
    names: [highground]
    rules: {name: High ground, look: fields}
    no_rule: High ground plays as open ground.
  ravine:
    names: [wravine]
    rules: {name: Ravine, look: rough}
    no_rule: A ravine plays as open ground.
  dam:
    names: [dam]
    rules: {name: Dam, look: rough}
    no_rule: A dam plays as open ground.

# The sides of its hex that each tile's path leaves by, at orientation 1.
courses:
  river:
    E W: [river, wriver, pmouth]
    NE SE: [curve, wcurved]
    E W NE: [riverFL, wriverFL]
    E W SE: [riverFR, wriverFR]
    E W NE SW: [riverX]
    E NW SW: [riverY]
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

paths: {river: {}, road: {}, railway: {}, wadi: {}}

# Names, or how they start, that suit one face of the board. A tile of no face comes before one of another.
faces:
  winter: [wforest, wvillage, whill, wchurch, wfactory, wairfield, wmarshes, wtrenches, wroad, wrail, wbridge, wbunker]
  desert: [palmtrees, bled, dhill, dairfield, dcamp, droad, dbunker]

# Other than those with a course, the names that the editor always gives an orientation.
turnable: [airfield, lake, coast, trenches, sand, wire, bridge, bunker, pontoon, ford, roadblock, loco, wagon]

# `layer` is where the file has it, if not under `rect_terrain`.
obstacles:
  sandbag: {names: [sand], layer: obstacle}
  wire: {names: [wire], layer: obstacle}
  hedgehog: {names: [hedgehog], layer: obstacle}
  bunker: {names: [bunker]}
  bridge: {names: [bridge, wbridge, railbridge, wrailbridge]}
  field-bunker: {names: [casemate, pbunker, wbunker, dbunker]}
  pontoon: {names: [pontoon]}
  ford: {names: [ford]}
  minefield: {names: [tag3], layer: tags}
  arrow: {names: [tag4, tag5], layer: tags}
  star-marker: {names: [tag1], layer: tags}
  roadblock:
    names: [roadblock]
    rules: {name: Roadblock, look: roadblock}
    no_rule: A roadblock is drawn but stops nothing.
  camouflage:
    names: [tag15]
    layer: tags
    rules: {name: Camouflage, look: camouflage}
    no_rule: Camouflage is drawn but hides nothing.
  aircraft:
    names: [pln]
    layer: unit
    rules: {name: Aircraft, look: aircraft}

# A `behavior` makes a new type out of the piece that it is `on`, whose id or name replaces {}. It has `rules`,
# or is `like` a type of the rulesets. `kept` is what the designer is told of one that does nothing.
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
  BRIDGE_SECTION: {kept: "A long bridge can be entered from any side, not only at its ends."}
  CAN_BE_BLOWN: {kept: "No bridge can be blown up, unless you switch on the variant “Bridges can be blown”."}
  ONE_MEDAL_IF_BLOWN: {kept: No medal is won for blowing up a bridge.}
  OASIS_RECOVERY: {kept: Units do not recover figures at an oasis.}
  IS_WITTMANN: {kept: The starred tank ace fights as an ordinary unit of its type.}

# Ships and trains lie under `rect_terrain`, and belong to the player at the bottom.
units:
  infantry: {names: [inf, inf2]}
  armor: {names: [tank, tank2]}
  artillery: {names: [gun]}
  japanese-infantry: {}
  truck: {names: [veh], no_rule: Trucks play as infantry.}
  destroyer: {names: [pdestroyer], layer: rect_terrain}
  carrier: {names: [pcarrier], layer: rect_terrain, no_rule: An aircraft carrier sails but launches no planes.}
  landing-craft: {names: [barge], layer: rect_terrain, no_rule: A landing craft sails but carries no troops.}
  locomotive: {names: [loco], layer: rect_terrain, no_rule: A locomotive moves 2 along the railway and does not fire.}
  wagon: {names: [wagon], layer: rect_terrain, no_rule: A railway wagon moves 2 along the railway and does not fire.}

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
  cavalry: {names: [badge29], no_rule: Cavalry plays as infantry.}
  ski-troops: {names: [badge30], no_rule: Ski troops play as infantry.}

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
