kind: ruleset
format: 1
id: card-battles-expanded
name: Card battles, expanded
description: |
  Card battles with the ground and troops of every front: jungle, marsh, mountains, thin ice and minefields;
  engineers, snipers, mortars, Tigers and destroyers.
extends: card-battles
rules:
  units:
    japanese-infantry:
      name: Japanese infantry
      extends: infantry
      charge: 2
      must_ignore_flags: 1
      knacks:
        fresh-assault: {close: true, full_strength: true, dice: 1}
    destroyer:
      name: Destroyer
      class: ship
      look: ship
      figures: 3
      move: 2
      move_and_battle: 2
      dice: [3, 3, 2, 2, 1, 1, 1, 1]
      hit_by: [grenade]
      needs_sight: false
      ignore_flags: 1
      knacks:
        ranged-in: {ranged_in: 3, dice: 1}
    # The rest have house values: they move and can be fought over, and no more.
    carrier: {name: Aircraft carrier, extends: destroyer, dice: []}
    landing-craft: &unarmed
      name: Landing craft
      class: boat
      look: ship
      figures: 3
      move: 2
      move_and_battle: 0
      dice: []
      hit_by: [grenade]
    locomotive: {<<: *unarmed, name: Locomotive, class: train, look: train}
    wagon: {name: Railway wagon, extends: locomotive}
    truck: {name: Trucks, extends: infantry, look: truck}

  badges:
    engineers:
      name: Engineers
      look: castle
      colour: "#a3541d"
      classes: [infantry]
      changes:
        clears: [minefield]
        clears_in_battle: [wire]
        knacks:
          demolitions: {close: true, cover: 0}
    sniper:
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
        battles_on_entry: [forest, town, hedgerow, jungle, ruins]
        medals: 0
        knacks:
          marksman: {cover: 0, wild: [star]}
          rifle-only: {against: [armor], forbidden: true}
    anti-tank:
      name: Anti-tank infantry
      look: diamond
      colour: "#b0701c"
      classes: [infantry]
      changes:
        takes_ground: false
        knacks:
          tank-hunters: {unmoved: true, against: [armor], wild: [star]}
    early-anti-tank: {name: Early anti-tank infantry, extends: anti-tank, changes: {move_and_battle: 0}}
    early-mortar:
      name: Early mortar infantry
      look: circle
      colour: "#5d4a86"
      classes: [infantry]
      changes:
        move_and_battle: 0
        takes_ground: false
        knacks:
          mortar: {unmoved: true, indirect: true, cover: 0}
    mortar:
      name: Mortar infantry
      look: circle
      colour: "#5d4a86"
      classes: [infantry]
      changes:
        takes_ground: false
        knacks:
          mortar: {unmoved: true, indirect: true, cover: 0, range: 4}
    big-gun:
      name: Big gun
      look: crosshair
      colour: "#8c2332"
      classes: [artillery]
      changes:
        dice: [3, 3, 2, 2, 1, 1, 1, 1]
        knacks:
          ranged-in: {ranged_in: 3, dice: 1}
    mobile-artillery:
      name: Mobile artillery
      look: chevrons
      colour: "#3f5a36"
      classes: [artillery]
      changes: {move: 2, move_and_battle: 1}
    heavy-anti-tank:
      name: Heavy anti-tank gun
      look: diamond
      colour: "#2b2b2b"
      classes: [artillery]
      changes:
        dice: [2, 2, 2, 2]
        needs_sight: true
        knacks:
          tank-hunters: {against: [armor], wild: [star]}
    flame-tank:
      name: Flame tank
      look: flame
      colour: "#c2481b"
      classes: [armor]
      changes:
        knacks:
          flames: {close: true, cover: 1}
    tiger:
      name: Tiger
      look: shield
      colour: "#2b2b2b"
      classes: [armor]
      changes: {figures: 1, confirmed_by: [grenade]}
    italians: {name: Italians, look: shield, colour: "#2f7d4f"}
    cavalry: {name: Cavalry, look: shield, colour: "#7a4b22", classes: [infantry], changes: {look: cavalry}}
    ski-troops: {name: Ski troops, look: diamond, colour: "#5b8db8", classes: [infantry]}

  terrain:
    beach: {keeps_away: [ship]}
    ocean: {home_of: [ship, boat]}
    church: {name: Church, extends: town, look: church, ignore_flags: 1}
    factory: {name: Factory, extends: town, look: factory}
    station: {name: Station, extends: town}
    hill-town: {name: Hill town, extends: town, look: hill-town, height: 1, cover_from_above: true}
    wooded-hill: {name: Wooded hill, extends: forest, look: wooded-hill, height: 1, cover_from_above: true}
    jungle:
      name: Jungle
      look: jungle
      stops: true
      may_take_ground: true
      battle_within: 1
      advance_unmoved: [armor]
      cover: {infantry: 1, armor: 2}
      blocks_sight: true
    marsh: {name: Marsh, look: marsh, only: [infantry, armor], stops: true, leave_limit: 1, bogs: [armor]}
    paddy: {name: Rice paddy, extends: marsh, look: paddy}
    mountain:
      name: Mountain
      look: mountain
      only: [infantry]
      fixes: [artillery]
      height: 2
      cover: {infantry: 2, armor: 2}
      ranges: {artillery: 7}
      slope: {impassable: true}
    ridge: {name: Ridge, extends: hill, look: ridge, stops: true}
    steep-hill: {name: Steep hill, extends: hill, slope: {slow_up: true}}
    sea-bluff:
      name: Sea bluff
      extends: hill
      look: cliff
      slope: {foot: [beach], only: [infantry], slow_up: true, slow_down: true}
    cliff: {name: Cliff, extends: sea-bluff, slope: {take_ground: false}}
    escarpment: {name: Escarpment, extends: hill, look: cliff, impassable: true}
    ruins:
      name: Ruins
      look: ruins
      only: [infantry]
      stops: true
      no_battle_on_entry: true
      cover: {infantry: 1, armor: 2}
      ignore_flags: 1
      blocks_sight: true
    fortress:
      name: Fortress
      look: fortress
      only: [infantry]
      cover: {infantry: 1, armor: 2}
      ignore_flags: 30
      blocks_sight: true
    trench:
      name: Trench
      look: trench
      only: [infantry, armor]
      stops: true
      no_battle_for: [armor]
      cover: {infantry: 1, armor: 1}
      ignore_flags: 1
      flags_for: [infantry]
    oasis: {name: Oasis, look: oasis, stops: true, cover: {infantry: 1, armor: 1}, ignore_flags: 1, blocks_sight: true}
    headquarters: {name: HQ tents, look: camp, blocks_sight: true, holds_cards: 1}
    lake: {name: Lake, look: lake, impassable: true, blocks_sight_from: 2}
    frozen-river: {name: Frozen river, look: frozen-river, hazard: {dice: [2], hits: [star], in_retreat: true}}
    fordable-stream: {name: Fordable stream, extends: river, impassable: false, stops: true, may_take_ground: true}
    wide-river: {name: Wide river, extends: river, screens: [infantry]}
    airfield: {name: Airfield, look: airfield}
    # Scenery, to which a scenario can give rules of its own.
    wadi: {name: Wadi, look: wadi}
    cemetery: {name: Cemetery, look: cemetery}
    lighthouse: {name: Lighthouse, look: lighthouse}

  obstacles:
    field-bunker: {name: Field bunker, extends: bunker, owned: false}
    seawall: {name: Seawall, extends: sandbag, look: seawall, leaves_with_unit: false, owned: true}
    pontoon: {name: Pontoon bridge, extends: bridge, look: pontoon}
    ford: {name: Ford, look: ford, opens: true, stops: true, penalty: {infantry: 1, armor: 1, artillery: 1}, no_digging: true}
    minefield: {name: Minefield, look: minefield, stops: true, hazard: {dice: [0, 0, 0, 1, 1, 2, 2, 3, 4]}}
    star-marker: {name: Star marker, look: star}
    arrow: {name: Arrow, look: arrow}

  paths:
    railway: {home_of: [train]}
    wadi: {name: Wadi, look: wadi, lays: wadi}
