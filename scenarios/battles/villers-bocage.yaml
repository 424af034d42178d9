kind: scenario
format: 1

text:
  en:
    title: Villers-Bocage
    subtitle: Normandy, 13 June 1944
    background: >
      A week after the landings, the British 7th Armoured Division has found a gap beside Panzer Lehr and
      driven through it. By nine in the morning its leading tanks stand on Point 213, the rise that commands
      the road to Caen. Behind them the column has stopped nose to tail, all the way back into the little
      town of Villers-Bocage. Nobody has fired a shot, and the crews are brewing tea.


      A field away, behind a hedge, Michael Wittmann is watching from a Tiger. More Tigers are coming up
      from the east, Panzer Lehr is turning to face its flank, and there are Germans in the town itself.
    setup: >
      The British deploy first: their four groups, each in its own zone. Then the Germans deploy, with
      Panzer Lehr and the garrison concealed. Each side gives out its hero and its tokens, draws 3 cards
      from its hero's deck and 3 from its other decks. The Germans act first. A turn is 3 actions.
    special_rules: >
      Sergeant Stanley's squad adds 3 to the firepower of a 6-pounder that it serves, and its losses may fall
      on another squad in its hex. Wittmann rerolls 2 attack dice. If his tank is heavily damaged he may, as
      an action, take over a fresh German tank within 4 hexes, which fatigues both. Each hero plays one card
      of his deck free every round, and the deck is lost with him.


      In the status phase, from round 2 for the Germans and round 3 for the British, a side rolls as many
      dice as the round's number. On any 5 or 6 the Germans bring on one group of their choice, and the
      British all of theirs. Each unit arrives with an advance, or with fire and movement.


      A Honey or an observer tank can be fatigued to spot for artillery: the card costs 1 less, and the
      contact roll has +1. Nothing can be seen across the missing corners of the map.
    victory: >
      Point 213 and the town square are the victory objectives. The British start with both, and each gives
      3 command points a round. After round 12, the side with more of them wins. If each has one, the side
      with more command objectives wins. If those are level too, the battle is drawn.
    notes: >
      The account that this follows has lost its map and parts of its tables. These figures could be read,
      and are kept: 12 rounds, 3 actions, the heroes, the reinforcement rolls and the four derived tanks. For
      the British: 4 Cruisers, 2 half-tracks, 2 more Cruisers, and 2 Cruisers with a Firefly to come. For the
      Germans: Panzer Lehr's 4 squads and 2 observer tanks, the garrison's 4 squads and Panther, and two
      companies of 3 Tigers and 3 squads, the second with its figures and 3 half-tracks.


      Filled in: the whole map, with its zones, entries and five command objectives. The unnamed British
      tanks are Fireflies and Honeys. All British squads, both 6-pounders and the Queen's group are ours, as
      are the figures of the other German squads and Panzer Lehr's own reinforcements. The 14 figures
      of Panzer Lehr whose kind is lost are taken to be regulars.


      House rules: the Germans act first. Both sides have the Artillery deck. The Bronze Star gives +1 cover
      against suppression, the Silver Star +1 firepower as well, and the Medal of Honor also keeps a squad
      from being routed. Who gets which token is our choice. The observer tanks, like the Panther, are
      concealed only in cover. A unit that arrives stays fatigued for the round that follows.

about:
  author: Hexwright
  date: 1944-06-13

ruleset: squad-battles
board: {size: 24x17, face: countryside}

sides:
  - id: allies
    name: British
    seat: bottom
    country: GB
    cards: 3
    headquarters:
      decks: [allied-reserves, artillery]
      operations: [carrying-voice, {card: aid-post, zone: aid-post}, {card: drilled-crew, bearer: elite-crew}]
  - id: axis
    name: Germans
    seat: top
    country: DE
    cards: 3
    headquarters:
      decks: [german-reserves, artillery]
      operations: [{card: master-gunner, bearer: wittmann}]
first: axis

map:
  legend:
    "#": void
    F: forest
    H: hedgerow
    T: town
    C: church
    R: river
    f: fields
    r: rough
    p: pond
    h: hill
    w: wooded-hill
    S: summit
  rows:
    - "# # # # . . . . . . # # # # # # . . . . . . . ."
    - " # # # . . . . F . . # # # # F . F . . . . . ."
    - "# # . . . . . . H H r r . . . F . . h w h . . ."
    - " # . . . r . . . . . T . H H . H . w h S h . ."
    - ". . . . . . . . F F . . . . . . . h h S S h F ."
    - " . . . H H f . . . . . . f f f p r h h h h w ."
    - ". . F . . f . . . H H f H H H H . . r h w . H ."
    - " . F F f H H . . . H f H . . . . . . H . . r ."
    - "R . . . H f . . T . f T . . . H H H . H H . . ."
    - " R . H H . . . T T T . . H H . . f T f . . H ."
    - ". R f f . . T . . . . . H f . . f H H H F F F ."
    - " . R . . T . . . T T T F . f . . . . . . . F ."
    - ". R . . . . T C . . . . H H f . . . . . . . . ."
    - " . R . . T T T . . . . H H . f . H H . . . . ."
    - ". . R F . . f r . . H f . F F H . . . # # # # #"
    - " . R . . F F f . . . . f p F . . # # # # # # #"
    - ". . R . . . . . . . . . . # # # # # # # # # # #"

paths:
  - {type: road, route: W A13 B13 C13 D13 E13 F13 F12 G12 H11 I11 J11 K11 K10 L10 M9 N9 N8 O8 P8 Q8 R7 R6 S5 T5 U5 V5 V4 W4 X3 NE}
  - {type: road, route: NW F1 F2 G3 G4 H5 G6 H7 G8 H9 G10 H11}
  - {type: road, route: H11 H12 I13 I14 J15 I16 J17 SE}
  - {type: road, route: N8 O9 O10 P11 P12 Q12 R12 S13 T13 U13 V13 V14 W14 E}
  - {type: road, route: H7 I7 I6 J6 K5 L5 M5 N5 O5 P5 Q5 R5 S5}
  - {type: river, route: W A9 A10 B11 B12 B13 B14 C15 B16 C17 SE}

obstacles:
  - {at: B13, type: bridge}

labels:
  - {at: E11, text: Villers-Bocage}
  - {at: U3, text: Point 213}
  - {at: W2, text: To Caen}
  - {at: G1, text: To Tilly}
  - {at: C16, text: The Seulles}

medals:
  - {at: T5, name: Point 213, control: {owner: allies, points: 3}}
  - {at: H11, name: the town square, control: {owner: allies, points: 3}}
  - {at: B13, name: the bridge, control: {role: command, points: 1}}
  - {at: H7, name: the Tilly fork, control: {role: command, points: 1}}
  - {at: K4, name: the north farm, control: {role: command, points: 2}}
  - {at: N8, name: the lane end, control: {role: command, points: 1}}
  - {at: R10, name: the south farm, control: {role: command, points: 2}}

zones:
  - {id: hill, name: Leading squadron, kind: deployment, side: allies, hexes: S4 T4 S5 T5 U5 R6 S6 T6}
  - {id: road, name: Motor company, kind: deployment, side: allies, hexes: M9 N9 N8 O8 P8 Q8 R7}
  - {id: east-end, name: Headquarters, kind: deployment, side: allies, hexes: H11 I11 J11 K11 K10 I10 J10 I12}
  - {id: west-end, name: Rear squadron, kind: deployment, side: allies, hexes: A13 B13 C13 D13 C12 D12}
  - {id: north, name: Panzer Lehr, kind: deployment, side: axis, hexes: H2 H3 I3 J3 K3 L3 H4 I4 K4}
  - {id: garrison, name: Garrison, kind: deployment, side: axis, hexes: E14 F14 G14 F15 G15 H15 E16 F16}
  - {id: ambush, name: 2. Kompanie, kind: deployment, side: axis, hexes: R11 S11 T11 Q12 R12 S12 T12 S13}
  - {id: west-road, name: West road, kind: entry, side: allies, hexes: A12 A13 A14}
  - {id: tilly-road, name: Tilly road, kind: entry, side: axis, hexes: E1 F1 F2}
  - {id: east-lane, name: East lane, kind: entry, side: axis, hexes: X13 W14 W13}
  - {id: aid-post, name: Aid post, side: allies, hexes: I10}

# Groups deploy in this order.
reinforcements:
  - id: leading-squadron
    name: Leading squadron
    side: allies
    arrives: deploy
    zone: hill
    staging: {division: Division 1}
    units: [firefly, firefly, cruiser, cruiser, cruiser, cruiser, command-squad, squad]
  - id: motor-company
    name: Motor company
    side: allies
    arrives: deploy
    zone: road
    staging: {division: Division 1}
    units:
      - six-pounder
      - six-pounder
      - half-track
      - half-track
      - squad
      - squad
      - machine-gun-squad
      - {type: squad, badge: anti-tank}
  - id: headquarters
    name: Headquarters
    side: allies
    arrives: deploy
    zone: east-end
    staging: {division: Division 2}
    units: [honey, honey, command-squad, mortar-squad, {type: squad, badge: anti-tank}]
  - id: rear-squadron
    name: Rear squadron
    side: allies
    arrives: deploy
    zone: west-end
    staging: {division: Division 2}
    units: [firefly, cruiser, cruiser, {type: squad, badge: engineer}]

  - id: panzer-lehr
    name: Panzer Lehr outposts
    side: axis
    arrives: deploy
    zone: north
    staging: {division: Division 1}
    units:
      - {type: observer-tank, squad: {concealed: true}}
      - {type: observer-tank, squad: {concealed: true}}
      - {type: german-machine-gun-squad, squad: {concealed: true}}
      - {type: squad, squad: {concealed: true}}
      - {type: squad, squad: {concealed: true}}
      - {type: squad, squad: {concealed: true}}
  - id: garrison
    name: Village garrison
    side: axis
    arrives: deploy
    zone: garrison
    staging: {division: Division 1}
    units:
      - {type: panther, squad: {concealed: true}}
      - {type: command-squad, squad: {concealed: true}}
      - {type: german-machine-gun-squad, squad: {concealed: true}}
      - {type: squad, badge: anti-tank, squad: {concealed: true}}
      - {type: squad, squad: {concealed: true}}
  - id: second-company
    name: 2. Kompanie
    side: axis
    arrives: deploy
    zone: ambush
    staging: {division: Division 2}
    units: [tiger, tiger, tiger, command-squad, squad, squad]

  - id: first-company
    name: 1. Kompanie
    side: axis
    arrives: roll
    turn: 2
    dice: 0
    zone: east-lane
    staging: {division: Division 2, roll: reinforcements, one_at_a_time: true, moves_on: true}
    units:
      - tiger
      - tiger
      - tiger
      - sdkfz-251
      - {type: german-machine-gun-squad, squad: {figures: [german-machine-gun, officer, regular], aboard: true}}
      - sdkfz-251
      - {type: german-machine-gun-squad, squad: {aboard: true}}
      - sdkfz-251
      - {type: elite-squad, badge: anti-tank, squad: {aboard: true}}
  - id: lehr-column
    name: Panzer Lehr column
    side: axis
    arrives: roll
    turn: 2
    dice: 0
    zone: tilly-road
    staging: {division: Division 1, roll: reinforcements, one_at_a_time: true, moves_on: true}
    units: [panzer-iv, squad]
  - id: reserve-troop
    name: Reserve troop
    side: allies
    arrives: roll
    turn: 3
    dice: 0
    zone: west-road
    staging: {division: Division 1, roll: reinforcements, moves_on: true}
    units: [cruiser, cruiser, firefly]
  - id: queens
    name: The Queen's
    side: allies
    arrives: roll
    turn: 3
    dice: 0
    zone: west-road
    staging: {division: Division 2, roll: reinforcements, moves_on: true}
    units:
      - truck
      - {type: command-squad, squad: {aboard: true}}
      - {type: squad, badge: anti-tank, squad: {aboard: true}}

tokens:
  - {badge: stanley, side: allies, who: [infantry], group: motor-company, deck: tank-buster}
  - {badge: elite-crew, side: allies, who: [tank]}
  - {badge: medic, side: allies}
  - {badge: camouflage, side: allies, who: [infantry]}
  - {badge: bronze-star, side: allies}
  - {badge: medal-of-honor, side: allies}
  - {badge: wittmann, side: axis, who: [tiger], deck: blitz}
  - {badge: medic, side: axis}
  - {badge: silver-star, side: axis}

rules:
  victory: {use: objectives, with: {rounds: 12}}
  units:
    firefly: {name: Firefly, extends: sherman, stats: {against_vehicles: {firepower: 10}, traits: [tank, penetration]}}
    cruiser: {name: Cruiser, extends: sherman, move: 7}
    honey: {name: Honey, extends: matilda, move: 7, stats: {armor: 3, traits: [tank, thick-armor, recon, observer]}}
    observer-tank: {name: Panzer III observer, extends: panzer-iii, stats: {traits: [tank, recon, observer]}}
  badges:
    stanley:
      name: Sergeant Stanley
      description: Give him to a squad that shares a hex with a 6-pounder.
      look: chevrons
      colour: "#27488f"
      abilities: {crew_firepower: 3, shifts_losses: true}
    wittmann:
      name: Wittmann
      description: The tank ace. If his Tiger is crippled he can change to another tank.
      look: shield
      colour: "#2b2b2b"
      abilities: {takes_over: 4}
    elite-crew:
      name: Elite crew
      description: Its tank loses no movement by firing on the move.
      look: circle
      colour: "#a9781a"
