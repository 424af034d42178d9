kind: scenario
format: 1

text:
  en:
    title: Bréville
    subtitle: Normandy, the night of 12 June 1944
    background: >
      The paratroops east of the Orne hold a wooded ridge, all but one village in the middle of it. From
      Bréville the Germans look straight down on the bridges, and for four days they have attacked out of
      it.


      Both sides are nearly spent. General Gale judges that the enemy is the more tired, and sends in what
      he has left: one weak battalion, a company of glider men and a squadron of tanks. They start at ten
      at night.
    setup: >
      The British hold 5 cards and move first. The Germans hold 5.
    special_rules: >
      The two units with a dagger badge are paratroops. They may move 2 hexes and still battle.
    victory: >
      The first side with 5 medals wins. The crossroads at Bréville is a medal for the British, and
      Amfreville for the Germans. The château is one for whichever side has a unit in it.
    notes: >
      Whoever goes for the château weakens the centre, and whoever does not gives a medal away.

about:
  author: Hexwright
  date: 1944-06-12

ruleset: card-battles
board: {size: standard, face: countryside}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 5, medals: 5}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 5, medals: 5}
first: allies

map:
  legend: {F: forest, T: town, h: hedgerow, R: river}
  rows:
    - "F . . h . . . . . . F F F"
    - " . h . . . T . . . . . F"
    - ". . h . T T . . F . . . ."
    - " . . . . . . . . F . F ."
    - "F . h . . . . . . . T . F"
    - " . h . . . . . . F . F ."
    - ". . . . T . . . F . . . ."
    - " R R . . T . . . . . . F"
    - ". . R . . . . . . . F . F"

paths:
  - {type: road, route: NE G1 F2 F3 E4 E5 D6 E7 E8 E9 SW}
  - {type: road, route: F3 G3 G4 H4 I5 J5 K5 L5 L6 M7 E}
  - {type: river, route: W A8 B8 C9 SE}

obstacles:
  - {at: G3, type: sandbag}
  - {at: D4, type: wire}

labels:
  - {at: F3, text: Bréville}
  - {at: E7, text: Amfreville}
  - {at: K5, text: Château}
  - {at: B8, text: River Orne}

units:
  - {at: E3, side: axis, type: infantry}
  - {at: F3, side: axis, type: infantry}
  - {at: G3, side: axis, type: infantry}
  - {at: C3, side: axis, type: infantry}
  - {at: I3, side: axis, type: infantry}
  - {at: J2, side: axis, type: infantry}
  - {at: L2, side: axis, type: infantry}
  - {at: H1, side: axis, type: armor}
  - {at: E1, side: axis, type: artillery}
  - {at: C7, side: allies, type: infantry}
  - {at: E7, side: allies, type: infantry}
  - {at: G7, side: allies, type: infantry}
  - {at: I7, side: allies, type: infantry}
  - {at: K7, side: allies, type: infantry}
  - {at: F7, side: allies, type: infantry, badge: special-forces}
  - {at: D7, side: allies, type: infantry, badge: special-forces}
  - {at: G8, side: allies, type: armor}
  - {at: H8, side: allies, type: armor}

medals:
  - {at: F3, side: allies, name: the crossroads}
  - {at: E7, side: axis, name: Amfreville}
  - {at: K5, name: the château}
