kind: scenario
format: 1

text:
  en:
    title: Sidi Omar
    subtitle: The Egyptian frontier, 25 November 1941
    background: >
      Rommel has gathered up his tanks and driven sixty miles east, through the middle of the British
      rear, scattering headquarters and supply columns as he goes. Beyond the frontier wire there is next
      to nothing between him and the railhead.


      At a gap in the wire, Indian infantry and a regiment of field guns are waiting in the open. The
      gunners have been told to hold their fire until they can hardly miss.
    setup: >
      The Germans hold 5 cards and move first. The British hold 5.
    victory: >
      The first side with 5 medals wins. Sidi Omar and the supply dump are each a medal for the Germans
      for as long as one of their units stands there.
    notes: >
      Tanks crush the wire, but it stops them for a turn under the guns. Infantry can find the gaps.

about:
  author: Hexwright
  date: 1941-11-25

ruleset: card-battles
board: {size: standard, face: desert}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 5, medals: 5}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 5, medals: 5}
first: axis

map:
  legend: {H: hill, T: town}
  rows:
    - ". . H . . . . . . . . . ."
    - " . . . . . . . . . H H ."
    - ". . . . . . . . . . . . ."
    - " H . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . T . . . . . . H . ."
    - ". . . . . . . H . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . T . . . H"

paths:
  - {type: road, route: NW F1 F2 G3 F4 G5 F6 G7 G8 H9 I9}

obstacles:
  - {at: A5, type: wire}
  - {at: B5, type: wire}
  - {at: D5, type: wire}
  - {at: E5, type: wire}
  - {at: H5, type: wire}
  - {at: I5, type: wire}
  - {at: K5, type: wire}
  - {at: L5, type: wire}
  - {at: H7, type: sandbag}

labels:
  - {at: C6, text: Sidi Omar}
  - {at: I9, text: Supply dump}
  - {at: L5, text: The wire}

units:
  - {at: B9, side: allies, type: armor, name: 8th Hussars}
  - {at: E9, side: allies, type: armor, name: 3rd Royal Tanks}
  - {at: L9, side: allies, type: armor, name: 5th Royal Tanks}
  - {at: J6, side: allies, type: infantry, name: King's Royal Rifles}
  - {at: H7, side: allies, type: artillery, name: Horse Artillery}
  - {at: D2, side: axis, type: armor, name: 5th Panzers}
  - {at: G2, side: axis, type: armor, name: 8th Panzers}
  - {at: I2, side: axis, type: armor, name: 3rd Scouts}
  - {at: E3, side: axis, type: infantry, name: 8th Machine Gunners}
  - {at: G1, side: axis, type: artillery, name: 33rd Flak}
  - {at: C6, side: allies, type: infantry}
  - {at: E7, side: allies, type: infantry}
  - {at: B3, side: axis, type: infantry}
  - {at: H3, side: axis, type: infantry}
  - {at: K3, side: axis, type: infantry}

medals:
  - {at: C6, side: axis, name: Sidi Omar}
  - {at: I9, side: axis, name: the supply dump}
