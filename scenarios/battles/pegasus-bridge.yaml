kind: scenario
format: 1

text:
  en:
    title: Pegasus Bridge
    subtitle: Normandy, the first minutes of 6 June 1944
    background: >
      One road crosses the Caen Canal and the river Orne between the city and the sea. Whoever holds its
      two bridges holds the eastern flank of the invasion: with them, the paratroops beyond the river can
      be reached from the beaches; without them, German tanks can drive straight along the coast.


      Shortly after midnight, gliders carrying Major John Howard's company of the Oxfordshire and
      Buckinghamshire Light Infantry skid to a halt in the meadows between the two waterways. Most of the
      garrison is asleep. The attackers have a few minutes before it wakes.
    setup: >
      The British hold 6 cards and move first. The Germans hold 2.
    special_rules: >
      The garrison is waking up. After each of their first two turns the Germans draw 2 cards instead of
      1, so their hand grows to 4.
    victory: >
      The first side with 4 medals wins. Each bridge is a medal for the British for as long as one of
      their units stands on it.
    notes: >
      A short first game, with infantry only. It favours the British, as the night did: play it twice,
      change sides, and add up the medals.

about:
  author: Hexwright
  date: 1944-06-06

ruleset: card-battles
board: {size: standard, face: countryside}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 6, medals: 4}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 2, draws: [2, 2], medals: 4}
first: allies

map:
  legend: {F: forest, T: town, R: river}
  rows:
    - ". . . . R . F F . . . R ."
    - " . T T R . . . . . . R ."
    - ". T . R . . . . . . R . ."
    - " . T R . . . . . F . R ."
    - "F . R . . . R R . F . R F"
    - " . R . . . R R . . . R F"
    - ". R . . . . . . . . R . ."
    - " R . F . . . F . . . R ."
    - "R . . . . . . . . . . R ."

# The four river hexes in the middle have no path, so they are a pond.
paths:
  - {type: river, route: NE E1 D2 D3 C4 C5 B6 B7 A8 A9 SW}
  - {type: river, route: NE L1 K2 K3 K4 L5 K6 K7 K8 L9 SE}
  - {type: road, route: W A3 B3 C3 D3 E3 F3 F2 G2 H3 I3 J3 K3 L3 M3 E}

obstacles:
  - {at: D3, type: bridge}
  - {at: K3, type: bridge}
  - {at: E3, type: sandbag}
  - {at: E2, type: wire}
  - {at: F3, type: wire}
  - {at: D4, type: wire}
  - {at: E4, type: wire}

labels:
  - {at: B4, text: Bénouville}
  - {at: B6, text: Caen Canal}
  - {at: K7, text: River Orne}
  - {at: E8, text: Landing zone}

units:
  # Making for the canal bridge
  - {at: D6, side: allies, type: infantry}
  - {at: E6, side: allies, type: infantry}
  - {at: D7, side: allies, type: infantry}
  - {at: E7, side: allies, type: infantry}
  - {at: F7, side: allies, type: infantry}
  - {at: E8, side: allies, type: infantry}
  # Making for the river bridge
  - {at: I7, side: allies, type: infantry}
  - {at: J7, side: allies, type: infantry}
  - {at: I8, side: allies, type: infantry}
  # The sentries
  - {at: E3, side: axis, type: infantry}
  - {at: J3, side: axis, type: infantry}
  # In their billets
  - {at: C2, side: axis, type: infantry}
  - {at: B3, side: axis, type: infantry}
  - {at: G1, side: axis, type: infantry}
  - {at: L2, side: axis, type: infantry}

medals:
  - {at: D3, side: allies, name: the canal bridge}
  - {at: K3, side: allies, name: the river bridge}
