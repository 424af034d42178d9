kind: scenario
format: 1

text:
  en:
    title: Ed Duda
    subtitle: Libya, 29 November 1941
    background: >
      The garrison of Tobruk has fought its way out to a bare hump beside the bypass road, and the New
      Zealanders have reached it from the east. For the first time in seven months, a lorry can drive into
      the fortress.


      The corridor is two miles wide. Rommel has brought his tanks back from the frontier to cut it, and
      what is left of the British armour is coming up to stop him.
    setup: >
      The Germans hold 5 cards and move first. The British hold 5.
    victory: >
      The first side with 5 medals wins. Ed Duda and Belhamed are each a medal for the Germans for as long
      as one of their units stands there.
    notes: >
      The two hills are too far apart to help each other. The tanks must choose.

about:
  author: Hexwright
  date: 1941-11-29

ruleset: card-battles
board: {size: standard, face: desert}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 5, medals: 5}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 5, medals: 5}
first: axis

map:
  legend: {H: hill, T: town}
  rows:
    - ". . . . H H . . H H . . ."
    - " . . . . . . . . . . . ."
    - "H . . . . . . . . . . . ."
    - " . . . . . . T . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . H H . . . . H H . ."
    - ". . . H . . . . . H . . ."
    - " . . . . . . . . . . . ."
    - "T . . . . . . . . . . . ."

paths:
  - {type: road, route: W A5 B5 C5 D5 E5 F5 G5 H5 I5 J5 K5 L5 M5 E}

obstacles:
  - {at: D6, type: sandbag}
  - {at: I6, type: sandbag}

labels:
  - {at: D6, text: Ed Duda}
  - {at: I6, text: Belhamed}
  - {at: A9, text: Tobruk}
  - {at: G4, text: Blockhouse}

units:
  - {at: C9, side: allies, type: armor, name: 8th Hussars}
  - {at: G9, side: allies, type: armor, name: 3rd Royal Tanks}
  - {at: K9, side: allies, type: armor, name: 5th Royal Tanks}
  - {at: D6, side: allies, type: infantry, name: King's Royal Rifles}
  - {at: G8, side: allies, type: artillery, name: Horse Artillery}
  - {at: C2, side: axis, type: armor, name: 5th Panzers}
  - {at: G2, side: axis, type: armor, name: 8th Panzers}
  - {at: J2, side: axis, type: armor, name: 3rd Scouts}
  - {at: E2, side: axis, type: infantry, name: 8th Machine Gunners}
  - {at: F1, side: axis, type: artillery, name: 33rd Flak}
  - {at: I6, side: allies, type: infantry}
  - {at: J7, side: allies, type: infantry}
  - {at: D3, side: axis, type: infantry}
  - {at: I3, side: axis, type: infantry}
  - {at: H2, side: axis, type: infantry}

medals:
  - {at: D6, side: axis, name: Ed Duda}
  - {at: I6, side: axis, name: Belhamed}
