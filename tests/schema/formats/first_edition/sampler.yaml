kind: scenario
format: 1
text:
  en:
    title: Mühle Crossing
    special_rules: Russian Command rules are in effect. All hills are steep. The mill is on fire.
    notes: A diary.
about: {date: '1944-09-17'}
ruleset: card-battles-expanded
variants:
  - {use: hit-back, with: {who: allies}}
  - one-deck
  - {use: night, with: {roller: allies}}
board: {size: breakthrough, face: countryside}
sides:
  - {id: allies, name: Allies, seat: bottom, cards: 5, medals: 1}
  - {id: axis, name: Axis, seat: top, cards: 4, medals: 2}
first: allies
map:
  legend:
    F: forest
    H: hill
    O: oasis
    h: headquarters
    W: wadi
    C: cemetery
    L: lighthouse
    c: cave
    B: barracks
    R: radar-station
    P: power-plant
    D: depot
    p: prison-camp
    o: hospital
    I: high-ground
    r: ravine
    d: dam
    f: fordable-river
    i: impassable-hill
    M: m44-cairfield
    m: m44-cravine
    A: m44-pmcave
    E: m44-ppier
    a: m44-ravine
    V: m44-volcano
    w: m44-wcastle
    S: sea-bluff
    T: town-hq
  rows:
    - "W C L c B R P D p o I r d"
    - " F h M a m A E w V O S T"
    - "i H f . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
paths:
  - {type: wadi, route: W A1 E}
  - {type: river, route: M1 W}
  - {type: river, route: W C3 E}
  - {type: railway, route: W M3 E}
  - {type: railway, route: W A4 E}
obstacles:
  - {at: D3, type: roadblock, m44: {orientation: 0, instead_of: 1}}
  - {at: E3, type: m44-abatis, m44: {name: abatis, layer: rect_terrain}}
  - at: F3
    type: m44-brkbridge
    m44: {name: brkbridge, orientation: 0, instead_of: 4, layer: rect_terrain}
  - {at: G3, type: m44-dragonteeth, m44: {name: dragonteeth, layer: rect_terrain}}
  - at: H3
    type: m44-wroadblock
    m44: {name: wroadblock, orientation: 0, instead_of: 1, layer: rect_terrain}
  - at: I3
    type: m44-pbridge
    m44: {name: pbridge, orientation: 0, instead_of: 4, layer: rect_terrain}
  - at: J3
    type: m44-wpontoon
    m44: {name: wpontoon, orientation: 0, instead_of: 1, layer: rect_terrain}
  - at: B4
    type: bridge
    m44: {name: bridge, behavior: BRIDGE_SECTION, orientation: 0, instead_of: 4}
  - at: C4
    type: bridge
    m44:
      name: bridge
      behavior: CAN_BE_BLOWN
      behavior2: ONE_MEDAL_IF_BLOWN
      orientation: 0
      instead_of: 4
  - at: D4
    type: field-bunker
    side: axis
    m44: {name: pbunker, orientation: 0, instead_of: 1}
  - {at: C5, type: m44-tag14, m44: {name: tag14, layer: tags}}
  - {at: D5, type: camouflage}
units:
  - {at: K3, side: allies, type: carrier, m44: {name: pcarrier}}
  - {at: L3, side: allies, type: landing-craft, m44: {name: barge}}
  - {at: M3, side: allies, type: locomotive, m44: {name: loco}}
  - {at: A4, side: allies, type: wagon, m44: {name: wagon}}
  - {at: E4, side: allies, type: infantry, badge: cavalry, m44: {badge: badge29}}
  - {at: F4, side: allies, type: infantry, badge: ski-troops, m44: {badge: badge30}}
  - {at: G4, side: allies, type: infantry, badge: m44-badge45, m44: {badge: badge45}}
  - {at: H4, side: allies, type: infantry, badge: anti-tank, m44: {badge: badge37}}
  - {at: J4, side: allies, type: m44-pln, m44: {name: plnus}}
  - {at: L4, side: allies, type: infantry, m44: {name: infbrit, equipment: boat}}
  - {at: I4, side: axis, type: truck, m44: {name: vehger}}
  - at: K4
    side: axis
    type: japanese-infantry
    badge: sniper
    m44: {name: infjp, badge: badge26}
  - at: A5
    side: axis
    type: armor
    badge: tiger
    figures: 1
    m44: {name: tank2ger, equipment: wittmann}
  - {at: B5, side: axis, type: infantry}
medals:
  - {at: E5, m44: {name: medal5}}
  - at: F5
    side: allies
    m44:
      name: medal1
      medal: {sole_control: true}
  - at: G5
    m44:
      name: medal0
      medal: {last_to_occupy: true}
rules:
  terrain:
    cave: {name: Cave, extends: hill}
    barracks: {name: Barracks, look: camp}
    radar-station: {name: Radar station, look: lighthouse}
    power-plant: {name: Power plant, look: factory}
    depot: {name: Supply depot, look: camp}
    prison-camp: {name: Prison camp, look: camp}
    hospital: {name: Field hospital, look: camp}
    high-ground: {name: High ground, look: fields}
    ravine: {name: Ravine, look: rough}
    dam: {name: Dam, look: rough}
    m44-cairfield: {name: cairfield, look: rough}
    m44-ravine: {name: ravine, look: rough}
    m44-cravine: {name: cravine, look: rough}
    m44-pmcave: {name: pmcave, look: rough}
    m44-ppier: {name: ppier, look: rough}
    m44-wcastle: {name: wcastle, look: rough}
    m44-volcano: {name: volcano, look: rough}
    town-hq: {name: Headquarters in the town, holds_cards: 1, extends: town}
    impassable-hill: {name: Impassable hill, impassable: true, extends: hill}
    fordable-river:
      name: Fordable river
      impassable: false
      stops: true
      penalty: {infantry: 1, armor: 1, artillery: 1}
      no_digging: true
      extends: river
  obstacles:
    roadblock: {name: Roadblock, look: roadblock}
    m44-abatis: {name: abatis, look: star}
    m44-brkbridge: {name: brkbridge, look: star}
    m44-dragonteeth: {name: dragonteeth, look: star}
    m44-wroadblock: {name: wroadblock, look: star}
    m44-pbridge: {name: pbridge, look: star}
    m44-wpontoon: {name: wpontoon, look: star}
    m44-tag14: {name: tag14, look: star}
    camouflage: {name: Camouflage, look: camouflage}
  badges:
    m44-badge45: {name: badge45, look: circle, colour: '#6b6b6b'}
  units:
    m44-pln: {name: pln, extends: infantry}
unenforced:
  - 'Note: This Breakthrough board plays with the standard deck and its rules for orders.'
  - 'In words only: Special rules that the briefing gives are not enforced.'
  - 'Only kept: Recon cards cannot be played as air strikes.'
  - 'Only kept: Smoke screens cannot be laid.'
  - 'Only kept: The option “night_visibility_reverse_rule” does nothing.'
  - 'Only kept: The option “moon” does nothing.'
  - 'Approximated: Every Allied unit hits back with its last figure, not only the British ones.'
  - 'No known rule: A wadi plays as open ground.'
  - 'No known rule: A cemetery plays as open ground.'
  - 'No known rule: A lighthouse plays as open ground.'
  - 'No known rule: A cave plays as a plain hill.'
  - 'No known rule: Barracks play as open ground.'
  - 'No known rule: A radar station plays as open ground.'
  - 'No known rule: A power plant plays as open ground.'
  - 'No known rule: A supply depot plays as open ground.'
  - 'No known rule: A prison camp plays as open ground.'
  - 'No known rule: A field hospital plays as open ground.'
  - 'No known rule: High ground plays as open ground.'
  - 'No known rule: A ravine plays as open ground.'
  - 'No known rule: A dam plays as open ground.'
  - 'No known rule: “cairfield” plays as open ground.'
  - 'No known rule: “ravine” plays as open ground.'
  - 'No known rule: “cravine” plays as open ground.'
  - 'No known rule: “pmcave” plays as open ground.'
  - 'No known rule: “ppier” plays as open ground.'
  - 'No known rule: “wcastle” plays as open ground.'
  - 'No known rule: “volcano” plays as open ground.'
  - 'Only kept: Units do not recover figures at an oasis.'
  - 'No known rule: A roadblock is drawn but stops nothing.'
  - 'No known rule: “abatis” is drawn as a star and has no effect.'
  - 'No known rule: “brkbridge” is drawn as a star and has no effect.'
  - 'No known rule: “dragonteeth” is drawn as a star and has no effect.'
  - 'No known rule: “wroadblock” is drawn as a star and has no effect.'
  - 'No known rule: “pbridge” is drawn as a star and has no effect.'
  - 'No known rule: “wpontoon” is drawn as a star and has no effect.'
  - 'No known rule: An aircraft carrier sails but launches no planes.'
  - 'No known rule: A landing craft sails but carries no troops.'
  - 'No known rule: A locomotive moves 2 along the railway and does not fire.'
  - 'No known rule: A railway wagon moves 2 along the railway and does not fire.'
  - 'Only kept: A long bridge can be entered from any side, not only at its ends.'
  - 'Only kept: No bridge can be blown up, unless you switch on the variant “Bridges can be blown”.'
  - 'Only kept: No medal is won for blowing up a bridge.'
  - 'No known rule: Cavalry plays as infantry.'
  - 'No known rule: Ski troops play as infantry.'
  - 'No known rule: “badge45” is drawn but changes nothing.'
  - 'No known rule: Trucks play as infantry.'
  - 'No known rule: “pln” plays as infantry.'
  - 'Only kept: Units with the equipment “boat” play as if they had none.'
  - 'Only kept: Units with the equipment “wittmann” play as if they had none.'
  - 'No known rule: “tag14” is drawn as a star and has no effect.'
  - 'No known rule: Camouflage is drawn but hides nothing.'
  - 'No known rule: “medal5” is an objective for either side.'
  - 'Only kept: The medal at F5 has a term “sole_control” that does nothing.'
  - 'Only kept: The medal at G5 has a term “last_to_occupy” that does nothing.'
m44:
  meta_data: {scenario_id: '900001'}
  game_info:
    date_begin: '1944-09-17'
    options:
      british_commonwealth: true
      deck_reshuffling: false
      air_strikes_rules: AXIS
      smoke_screen: {side: ALLIES}
      night_visibility_rules: true
      night_visibility_reverse_rule: true
      moon: 1
    type: HISTORICAL
  nations: {allies: us, axis: ger}
  tiles:
    - {name: buildings, behavior: HEADQUARTER, hexes: L2}
    - {name: cairfield, hexes: C2}
    - {name: cravine, hexes: E2}
    - {name: dam, hexes: M1}
    - {name: hills, behavior: BLUFF, hexes: K2}
    - {name: hills, behavior: IMPASSABLE_HILL, hexes: A3}
    - {name: oasis, behavior: OASIS_RECOVERY, hexes: J2}
    - {name: pmcave, hexes: F2}
    - {name: ppier, hexes: G2}
    - {name: ravine, hexes: D2}
    - {name: river, orientation: 1, behavior: FORD, hexes: C3}
    - {name: volcano, hexes: I2}
    - {name: wadi, hexes: A1}
    - {name: wcastle, hexes: H2}
