# What each name in a .m44 file stands for.
#
# `names` are a piece's names in the file, the usual one first. `rules` define it in the scenario's own
# rules, unless the card-battles ruleset has it. `unenforced` is what the designer is told that it lacks.

terrain:
  open: {}
  forest: {names: [woods, wforest, palmtrees]}
  town: {names: [buildings, wvillage, bled, pvillage]}
  hedgerow: {names: [hedgerow]}
  hill: {names: [hills, whill, dhill, hillroad, hillcurve]}
  beach: {names: [pbeach, coast, coastcurve]}
  river: {names: [river, curve, riverFL, riverFR, riverX, riverY, pond, pmouth]}
  church:
    names: [church, wchurch]
    rules: {name: Church, extends: town, look: church, ignore_flags: 1}
  factory:
    names: [factory, wfactory]
    rules: {name: Factory, extends: town, look: factory}
  station:
    names: [station]
    rules: {name: Station, extends: town}
  ruins:
    names: [wruins]
    rules:
      name: Ruins
      look: ruins
      only: [infantry]
      stops: true
      no_battle_on_entry: true
      cover: {infantry: 1, armor: 2}
      ignore_flags: 1
      blocks_sight: true
  fortress:
    names: [fortress]
    rules:
      name: Fortress
      look: fortress
      only: [infantry]
      cover: {infantry: 1, armor: 2}
      ignore_flags: 30
      blocks_sight: true
  oasis:
    names: [oasis]
    rules:
      name: Oasis
      look: oasis
      stops: true
      cover: {infantry: 1, armor: 1}
      ignore_flags: 1
      blocks_sight: true
  ridge:
    names: [dridge]
    rules: {name: Ridge, extends: hill, look: ridge, stops: true}
  escarpment:
    names: [descarpment]
    rules: {name: Escarpment, extends: hill, look: cliff, impassable: true}
  airfield:
    names: [airfield, airfieldX, pairfield, pairfieldX, dairfield, dairfieldX, wairfield, wairfieldX]
    rules: {name: Airfield, look: airfield}
  jungle:
    names: [pjungle]
    rules: {name: Jungle, extends: forest, look: jungle, no_battle_on_entry: false}
    unenforced: A unit may battle after entering jungle however far it moved, not only after a move of one hex.
  marsh:
    names: [marshes, wmarshes]
    rules: {name: Marsh, look: marsh, only: [infantry, armor], stops: true, leave_limit: 1}
    unenforced: Armor may still battle on the turn it enters or leaves a marsh.
  paddy:
    names: [price]
    rules: {name: Rice paddy, look: paddy, only: [infantry, armor], stops: true, leave_limit: 1}
    unenforced: Armor may still battle on the turn it enters or leaves a rice paddy.
  mountain:
    names: [mountain]
    rules:
      name: Mountain
      look: mountain
      only: [infantry]
      fixes: [artillery]
      height: 2
      cover: {infantry: 2, armor: 2}
    unenforced: Infantry may climb or leave a mountain without a hill as a step, and a gun on one gains no range.
  trench:
    names: [ptrenches, wtrenches]
    rules:
      name: Trench
      look: trench
      only: [infantry, armor]
      stops: true
      cover: {infantry: 1, armor: 1}
      ignore_flags: 1
    unenforced: Armor in a trench may still battle and ignore a flag.
  lake:
    names: [lakeA, lakeB, lakeC]
    rules: {name: Lake, look: lake, impassable: true}
    unenforced: Two lake hexes in a row do not block sight.
  frozen-river:
    names: [wriver, wcurved, wriverFL, wriverFR]
    rules: {name: Frozen river, look: frozen-river}
    unenforced: Units cross a frozen river without rolling for thin ice.
  headquarters:
    names: [pheadquarter, dcamp]
    rules: {name: HQ tents, look: camp, blocks_sight: true}
    unenforced: Capturing HQ tents does not cost their owner a card.
  wooded-hill:
    names: [whillforest]
    rules: {name: Wooded hill, extends: forest, look: wooded-hill}
    unenforced: A wooded hill plays as a forest, with no height.
  hill-town:
    names: [whillvillage]
    rules: {name: Hill town, extends: town, look: hill-town}
    unenforced: A hill town plays as a town, with no height.
  cave:
    names: [pcave]
    rules: {name: Cave, extends: hill}
    unenforced: A hill with a cave plays as a plain hill.
  barracks:
    names: [barracks]
    rules: {name: Barracks, extends: town}
    unenforced: Barracks play as a town.
  wadi:
    names: [wadi, wcurve]
    rules: {name: Wadi, look: wadi}
    unenforced: A wadi plays as open ground.
  cemetery:
    names: [cemetery]
    rules: {name: Cemetery, look: cemetery}
    unenforced: A cemetery plays as open ground.
  lighthouse:
    names: [lighthouse]
    rules: {name: Lighthouse, look: lighthouse}
    unenforced: A lighthouse plays as open ground.
  radar-station:
    names: [radar]
    rules: {name: Radar station, look: lighthouse}
    unenforced: A radar station plays as open ground.
  power-plant:
    names: [powerplant]
    rules: {name: Power plant, look: factory}
    unenforced: A power plant plays as open ground.
  depot:
    names: [depot]
    rules: {name: Supply depot, look: camp}
    unenforced: A supply depot plays as open ground.
  prison-camp:
    names: [camp]
    rules: {name: Prison camp, look: camp}
    unenforced: A prison camp plays as open ground.
  hospital:
    names: [phospital]
    rules: {name: Field hospital, look: camp}
    unenforced: A field hospital plays as open ground.
  high-ground:
    names: [highground]
    rules: {name: High ground, look: fields}
    unenforced: High ground plays as open ground.
  ravine:
    names: [wravine]
    rules: {name: Ravine, look: rough}
    unenforced: A ravine plays as open ground.
  dam:
    names: [dam]
    rules: {name: Dam, look: rough}
    unenforced: A dam plays as open ground.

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

paths:
  river: {}
  road: {}
  railway: {}
  wadi:
    rules: {name: Wadi, look: wadi, lays: wadi}

obstacles:
  sandbag: {names: [sand]}
  wire: {names: [wire]}
  hedgehog: {names: [hedgehog]}
  bunker: {names: [bunker]}
  bridge: {names: [bridge, wbridge, railbridge, wrailbridge]}
  field-bunker:
    names: [casemate, pbunker, wbunker, dbunker]
    rules: {name: Field bunker, extends: bunker, owned: false}
  pontoon:
    names: [pontoon]
    rules: {name: Pontoon bridge, extends: bridge, look: pontoon}
  ford:
    names: [ford]
    rules:
      name: Ford
      look: ford
      opens: true
      stops: true
      penalty: {infantry: 1, armor: 1, artillery: 1}
      no_digging: true
  roadblock:
    names: [roadblock]
    rules: {name: Roadblock, look: roadblock}
    unenforced: A roadblock is drawn but stops nothing.
  minefield:
    names: [tag3]
    rules: {name: Minefield, look: minefield, stops: true}
    unenforced: A minefield ends a move but never explodes.
  star-marker:
    names: [tag1]
    rules: {name: Star marker, look: star}
    unenforced: Star markers are drawn, but what the briefing says of them is not enforced.
  camouflage:
    names: [tag15]
    rules: {name: Camouflage, look: camouflage}
    unenforced: Camouflage is drawn but hides nothing.
  arrow:
    names: [tag4, tag5]
    rules: {name: Arrow, look: arrow}

# A `behavior` with `rules` makes a new type out of the piece that it is on, whose id or name replaces {}.
behaviors:
  HILL: {}
  MINE_FIELD: {}
  FORDABLE_STREAM:
    id: fordable-stream
    rules: {name: Fordable stream, impassable: false, stops: true}
  FORD:
    id: fordable-{}
    rules:
      name: Fordable {}
      impassable: false
      stops: true
      penalty: {infantry: 1, armor: 1, artillery: 1}
      no_digging: true
  WIDE_RIVER:
    unenforced: A wide river does not block infantry’s sight.
  BLUFF:
    id: sea-bluff
    rules: {name: Sea bluff, look: cliff}
    unenforced: A sea bluff plays as a hill, which any unit can climb from the beach in one step.
  CLIFF:
    id: cliff
    rules: {name: Cliff, look: cliff}
    unenforced: A cliff plays as a hill, which any unit can climb from the beach in one step.
  STEEP_HILL:
    id: steep-{}
    rules: {name: "Steep {}"}
    unenforced: Climbing a steep hill takes one move, not two.
  IMPASSABLE_HILL:
    id: impassable-{}
    rules: {name: "Impassable {}", impassable: true}
  IMPASSABLE_BLOCKING_HILL:
    id: impassable-{}
    rules: {name: "Impassable {}", impassable: true}
    unenforced: Artillery can fire over the impassable heights that should block it.
  SEAWALL:
    id: seawall
    rules: {name: Seawall, look: seawall, leaves_with_unit: false, owned: true}
  BRIDGE_SECTION:
    unenforced: A long bridge can be entered from any side, not only at its ends.
  CAN_BE_BLOWN:
    unenforced: Bridges cannot be blown up.
  ONE_MEDAL_IF_BLOWN:
    unenforced: No medal is won for blowing up a bridge.
  OASIS_RECOVERY:
    unenforced: Units do not recover figures at an oasis.
  HEADQUARTER:
    unenforced: Capturing a headquarters does not cost its owner a card.
  DECOY_MEDAL_MINE_FIELD:
    unenforced: No medal is won for finding a decoy minefield.
  IS_WITTMANN:
    unenforced: The starred tank ace fights as an ordinary unit of its type.
  ARMOR_MOVE_TWO: &slow
    id: slow-{}
    rules: {name: "Slow {}", move: 2, move_and_battle: 2}
  ELITE_ARMOR_MOVE_TWO: *slow
  CAN_IGNORE_ONE_FLAG:
    id: steadfast-{}
    rules: {name: "Steadfast {}", ignore_flags: 1}
  CANNOT_BE_ACTIVATED_TILL_TURN:
    unenforced: Paratroops can be ordered as soon as they land, with no idle turn.

units:
  infantry: {names: [inf, inf2]}
  armor: {names: [tank, tank2]}
  artillery: {names: [gun]}
  truck:
    names: [veh]
    rules: {name: Trucks, extends: infantry, look: truck}
    unenforced: Trucks play as infantry.
  destroyer:
    names: [pdestroyer]
    rules: &vessel
      name: Destroyer
      class: ship
      look: ship
      figures: 3
      move: 0
      move_and_battle: 0
      dice: [3, 3, 2, 2, 1, 1, 1, 1]
      hit_by: [grenade]
      needs_sight: false
      ignore_flags: 1
    unenforced: A destroyer lies at anchor and, like any unit in the ocean, cannot fire.
  carrier:
    names: [pcarrier]
    rules: {<<: *vessel, name: Aircraft carrier, dice: []}
    unenforced: An aircraft carrier lies at anchor and launches no planes.
  landing-craft:
    names: [barge]
    rules: {<<: *vessel, name: Landing craft, dice: []}
    unenforced: A landing craft lies at anchor and carries no troops.
  locomotive:
    names: [loco]
    rules: {<<: *vessel, name: Locomotive, class: train, look: train, dice: []}
    unenforced: A locomotive neither moves nor fires.
  wagon:
    names: [wagon]
    rules: {<<: *vessel, name: Railway wagon, class: train, look: train, dice: []}
    unenforced: A railway wagon neither moves nor fires.

badges:
  special-forces: {names: [inf2]}
  elite-armor: {names: [tank2]}
  resistance: {names: [badge3, FRENCH_RESISTANCE]}
  engineers:
    names: [badge6, badge8, badge12, badge28, badge31]
    rules: {name: Engineers, look: castle, colour: "#a3541d", classes: [infantry]}
    unenforced: Engineers play as infantry, so cover counts against them and they clear no mines.
  sniper:
    names: [badge26, badge27]
    rules:
      name: Sniper
      look: crosshair
      colour: "#3f5a36"
      classes: [infantry]
      changes:
        look: sniper
        figures: 1
        move_and_battle: 2
        dice: [1, 1, 1, 1, 1]
        hit_by: [grenade]
        retreat: 3
        battles_on_entry: [forest, town, hedgerow]
        medals: 0
    unenforced: A sniper’s die is lost to cover like any other, its stars miss, and it may fire at armor.
  cavalry:
    names: [badge29]
    rules: {name: Cavalry, look: shield, colour: "#7a4b22", classes: [infantry], changes: {look: cavalry}}
    unenforced: Cavalry plays as infantry.
  ski-troops:
    names: [badge30]
    rules: {name: Ski troops, look: diamond, colour: "#5b8db8", classes: [infantry]}
    unenforced: Ski troops play as infantry.
  anti-tank:
    names: [badge37]
    rules:
      name: Anti-tank infantry
      look: diamond
      colour: "#b0701c"
      classes: [infantry]
      changes: {takes_ground: false}
    unenforced: Anti-tank infantry does not hit armor with stars, and may move and battle in any year of the war.
  mortar:
    names: [badge41]
    rules:
      name: Mortar infantry
      look: circle
      colour: "#5d4a86"
      classes: [infantry]
      changes: {takes_ground: false}
    unenforced: Mortar infantry fires as ordinary infantry does, so sight and cover count against it.
  big-gun:
    names: [badge5]
    rules:
      name: Big gun
      look: crosshair
      colour: "#8c2332"
      classes: [artillery]
      changes: {dice: [3, 3, 2, 2, 1, 1, 1, 1]}
    unenforced: A big gun gains no extra die against a unit that it has already hit.
  mobile-artillery:
    names: [badge35]
    rules:
      name: Mobile artillery
      look: chevrons
      colour: "#3f5a36"
      classes: [artillery]
      changes: {move: 2, move_and_battle: 1}
  heavy-anti-tank:
    names: [badge46]
    rules:
      name: Heavy anti-tank gun
      look: diamond
      colour: "#2b2b2b"
      classes: [artillery]
      changes: {dice: [2, 2, 2, 2], needs_sight: true}
    unenforced: A heavy anti-tank gun does not hit armor with stars.
  flame-tank:
    names: [badge33]
    rules: {name: Flame tank, look: flame, colour: "#c2481b", classes: [armor]}
    unenforced: A flame tank plays as armor, so cover counts in full against it.
  tiger:
    rules:
      name: Tiger
      look: shield
      colour: "#2b2b2b"
      classes: [armor]
      changes: {figures: 1, hit_by: [grenade]}
    unenforced: Any grenade destroys a Tiger, where the full rule rerolls each hit and needs a grenade then.
  italians:
    names: [badge38]
    rules: {name: Italians, look: shield, colour: "#2f7d4f"}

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

# The side that scores each medal; the usual name of each comes first.
medals: {medal0: "", medal1: allies, medal2: axis, medal4: allies, medal6: allies, medal7: axis}

# What the designer is told of each option that the engine does not apply in full.
options:
  russian_commissar_rule: The commissar rule is not enforced, so no side picks its card a turn ahead.
  blitz_rules: Under the blitz rules Allied armor moves 2, but the Axis cannot play Recon as Air Power.
  british_commonwealth: A Commonwealth unit left with one figure does not hit back after a close assault.
  north_african_desert_rules: Armor does not get the desert’s extra hex of movement before an overrun.
  gung_ho: The Marines’ cards do not order an extra unit.
  night_visibility_rules: Night is not enforced, so units see and fire as by day.
  italy_royal_army: Italian units retreat one hex for each flag, not up to three.
  deck_reshuffling: The discards are shuffled into a new deck when it runs out, though this scenario forbids it.
  smoke_screen: Smoke screens cannot be laid.
  armor_breakthrough_rules: The armor that may break through from off the board never arrives.
  must_have_unit_exit: A side can win without the unit that must leave the board.
  air_strikes_rules: Recon cards cannot be played as air strikes.
