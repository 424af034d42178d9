kind: scenario
format: 1

text:
  en:
    title: The Bridges of Lindenfurt
    subtitle: An imagined rearguard action of 1758
    background: >
      A week after Aldermill Ridge the Duke is in full retreat, and his baggage is crawling north on bad
      roads. He has left a brigade at Lindenfurt, with a battery, a cartload of damp powder and orders to
      hold the river until dark.


      The Elector's advance guard comes in sight at four in the afternoon. If even a few squadrons get across
      and away up the north roads, the war is over. The town is named for a ford, but nobody there can seem to
      remember where it is.
    setup: >
      The Electorate holds 5 cards and moves first. The Duchy holds 4. This battle has a deck of its own, in
      place of command points.
    special_rules: >
      At the end of its turn, the Duchy may try to blow an empty bridge that one of its units is next to. It
      has powder for 2 tries.


      Hussars that end a move beside the river, and not beside a bridge, roll to look for the ford. If they
      find it, it is in each river hex next to them, and there is no other.
    victory: >
      The Electorate needs 6 medals and the Duchy 5. Each unit eliminated is a medal, and so is each of the
      Electorate's units that leaves by the north roads. If neither side has won when night falls after
      round 12, the Duchy wins.
    notes: >
      A bridge blown early strands the men beyond it, and one blown late is not blown at all. The ford is
      made of a trigger, a table and a counter: copy them for anything that troops must search for.

about:
  author: Hexwright
  date: "1758"

ruleset: horse-and-musket
variants:
  - use: blown-bridge
    with: {who: duchy}
board: {size: standard, face: countryside}

sides:
  - {id: electorate, name: Electorate, seat: bottom, colour: "#2f4f8f", cards: 5, medals: 6}
  - {id: duchy, name: Duchy, seat: top, colour: "#efe3c8", cards: 4, medals: 5}
first: electorate

map:
  legend: {F: forest, T: town, H: hill, M: marsh, R: river, f: fields}
  rows:
    - "F F . f . . . . . . F F F"
    - " F . f f . . H H . . . F"
    - ". . . T T . . . H . . . ."
    - " R R . T . R R R . . R R"
    - "M . R R R R M . R R R . M"
    - " . . . T . . . . . . . ."
    - "F . f . . . . F . . f f ."
    - " F f f . . . F F . . f ."
    - "F . . . . . . . . . . . F"

paths:
  - {type: river, route: W A4 B4 C5 D5 E5 F5 F4 G4 H4 I5 J5 K5 K4 L4 E}
  - {type: road, route: SE F9 E8 E7 D6 E5 D4 E3 E2 F2 G1 NE}
  - {type: road, route: SW I9 I8 J7 I6 J5 J4 J3 I2 I1 NE}

obstacles:
  - {at: E5, type: bridge}
  - {at: J5, type: bridge}
  - {at: J4, type: redoubt}

labels:
  - {at: C3, text: Lindenfurt}
  - {at: G4, text: The Linde}

units:
  # The rearguard
  - {at: D6, side: duchy, type: light-infantry}
  - {at: D4, side: duchy, type: line}
  - {at: E3, side: duchy, type: line, badge: grenadiers}
  - {at: J4, side: duchy, type: line}
  - {at: I3, side: duchy, type: guns}
  - {at: G3, side: duchy, type: line}
  - {at: F2, side: duchy, type: cavalry}
  # The advance guard
  - {at: E8, side: electorate, type: light-infantry}
  - {at: E9, side: electorate, type: line, badge: grenadiers}
  - {at: F9, side: electorate, type: line}
  - {at: D9, side: electorate, type: line}
  - {at: F8, side: electorate, type: guns}
  - {at: I9, side: electorate, type: cavalry}
  - {at: J9, side: electorate, type: cavalry, badge: cuirassiers}
  - {at: H9, side: electorate, type: hussars}
  - {at: K9, side: electorate, type: hussars}

medals:
  - {at: G1 H1 I1, kind: exit, side: electorate, name: the north roads}

rules:
  command: cards
  victory: {use: formula, with: {last_round: 12, final: 0, tie: duchy}}
  cards:
    left-wing: {name: The Left Wing, count: 5, sections: {left: 3}}
    main-body: {name: The Main Body, count: 6, sections: {centre: 3}}
    right-wing: {name: The Right Wing, count: 5, sections: {right: 3}}
    whole-line: {name: The Whole Line, count: 3, sections: {left: 2, centre: 2, right: 2}}
    galloper: {name: Send a Galloper, count: 3, units: 2, draw: 2}
    quick-march: {name: Quick March, count: 2, units: 4, classes: [infantry], fallback: true, move_and_battle: 2}
    sound-the-charge: {name: Sound the Charge, count: 3, units: 3, classes: [cavalry], fallback: true, bonus: 1}
    give-fire: {name: Give Fire, count: 2, units: 4, classes: [infantry, artillery], fallback: true, move: 0, bonus: 1}
    to-the-colours: {name: To the Colours, effect: heal, wild: [star]}
  counters:
    ford-found: {max: 1, labels: [not yet, found]}
  triggers:
    sound-the-river:
      when: unit-enters
      side: electorate
      if: unit.type == hussars and next_to(unit, river) and not next_to(unit, bridge) and ford-found == 0
      do:
        - {roll_on: looking-for-the-ford}
  tables:
    looking-for-the-ford:
      rows:
        - {roll: 1-4, name: Too deep}
        - roll: 5-6
          name: The ford is here
          do:
            - {lay: ford, around: 1, where: river, empty: true}
            - {set: ford-found, to: 1}
