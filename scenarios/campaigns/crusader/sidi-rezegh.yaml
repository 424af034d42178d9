kind: scenario
format: 1

text:
  en:
    title: Sidi Rezegh
    subtitle: Libya, 22 November 1941
    background: >
      Twelve miles from Tobruk, a landing ground lies on a shelf between two escarpments. Whoever has it
      overlooks the only road round the fortress. The British took it in a rush, with the aircraft still
      parked on it.


      Now both panzer divisions are coming to take it back, and brigade after brigade is fed into the
      smoke. Nobody on either side can see more than a few hundred yards.
    setup: >
      The British hold 5 cards and move first. The Germans hold 5.
    victory: >
      The first side with 5 medals wins. The airfield and Point 175 are each a medal for whichever side
      has a unit there.
    notes: >
      Guns on an escarpment reach the airfield. Tanks that sit on it for the medal will not do so for
      long.

about:
  author: Hexwright
  date: 1941-11-22

ruleset: card-battles
board: {size: standard, face: desert}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 5, medals: 5}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 5, medals: 5}
first: allies

map:
  legend: {H: hill, T: town}
  rows:
    - ". . . . . . . . . . . . ."
    - " . . . . T . . . . . . ."
    - ". H H H . . H H . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . H . ."
    - " . . . . . . . . . . . ."
    - ". . H H . . H H . H H . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."

paths:
  - {type: road, route: W A2 B2 C2 D2 E2 F2 G2 H2 I2 J2 K2 L2 E}

labels:
  - {at: E2, text: Sidi Rezegh}
  - {at: E5, text: Airfield}
  - {at: K5, text: Point 175}
  - {at: K2, text: Trigh Capuzzo}

units:
  - {at: B8, side: allies, type: armor, name: 8th Hussars}
  - {at: F9, side: allies, type: armor, name: 3rd Royal Tanks}
  - {at: K9, side: allies, type: armor, name: 5th Royal Tanks}
  - {at: E8, side: allies, type: infantry, name: King's Royal Rifles}
  - {at: G8, side: allies, type: artillery, name: Horse Artillery}
  - {at: B1, side: axis, type: armor, name: 5th Panzers}
  - {at: F1, side: axis, type: armor, name: 8th Panzers}
  - {at: K1, side: axis, type: armor, name: 3rd Scouts}
  - {at: E2, side: axis, type: infantry, name: 8th Machine Gunners}
  - {at: G2, side: axis, type: artillery, name: 33rd Flak}
  - {at: C8, side: allies, type: infantry}
  - {at: J8, side: allies, type: infantry}
  - {at: H8, side: allies, type: infantry}
  - {at: C2, side: axis, type: infantry}
  - {at: J2, side: axis, type: infantry}
  - {at: H2, side: axis, type: infantry}

medals:
  - {at: E5, name: the airfield}
  - {at: K5, name: Point 175}
