kind: scenario
format: 1

text:
  en:
    title: Périers Ridge
    subtitle: Normandy, the afternoon of 6 June 1944
    background: >
      The 21st Panzer Division has spent the day driving to and fro on contradictory orders. At four in
      the afternoon it is at last pointed at the sea, where three miles of coast between the British and
      Canadian beaches are still in German hands.


      Its way lies over a long, low ridge of standing wheat. The Staffordshire Yeomanry have got there
      first, and are waiting just behind the crest.
    setup: >
      The Germans hold 5 cards and move first. The British hold 4.
    victory: >
      The first side with 5 medals wins. Périers and the coast road at Lion are each a medal for the
      Germans for as long as one of their units stands there.
    notes: >
      The ridge can be stormed or turned. The way round by the wood is longer, and thinly held.

about:
  author: Hexwright
  date: 1944-06-06

ruleset: card-battles
board: {size: standard, face: countryside}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 4, medals: 5}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 5, medals: 5}
first: axis

map:
  legend: {F: forest, T: town, H: hill, h: hedgerow}
  rows:
    - "F . . . . . T . . . . F F"
    - " F . . . . . . . . . . ."
    - ". . . T . . . . . . h . ."
    - " . . . . . . . . . . h ."
    - ". h . . . . . . . . . F ."
    - " . . . . H H H . H H . ."
    - ". . F . H . T . . H . T ."
    - " . . F . . . . . . . . ."
    - "T . . . . . . F . . . . ."

paths:
  - {type: road, route: NW G1 F2 G3 F4 G5 G6 G7 F8 G9 SE}
  - {type: road, route: W A9 B9 C9 D9 E9 F9 G9}

obstacles:
  - {at: F6, type: sandbag}
  - {at: I6, type: sandbag}

labels:
  - {at: G7, text: Périers}
  - {at: D3, text: Mathieu}
  - {at: L7, text: Biéville}
  - {at: A9, text: Lion}

units:
  - {at: C2, side: axis, type: armor}
  - {at: E2, side: axis, type: armor}
  - {at: G2, side: axis, type: armor}
  - {at: I2, side: axis, type: armor}
  - {at: H1, side: axis, type: armor}
  - {at: D3, side: axis, type: infantry}
  - {at: F3, side: axis, type: infantry}
  - {at: H3, side: axis, type: infantry}
  - {at: J2, side: axis, type: infantry}
  - {at: F6, side: allies, type: infantry}
  - {at: I6, side: allies, type: infantry}
  - {at: G7, side: allies, type: infantry}
  - {at: L7, side: allies, type: infantry}
  - {at: C7, side: allies, type: infantry}
  - {at: E8, side: allies, type: armor}
  - {at: I8, side: allies, type: armor}
  - {at: G8, side: allies, type: armor}
  - {at: J7, side: allies, type: artillery}

medals:
  - {at: G7, side: axis, name: Périers}
  - {at: A9, side: axis, name: the coast road}
