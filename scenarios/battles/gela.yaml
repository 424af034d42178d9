kind: scenario
format: 1

text:
  en:
    title: Gela
    subtitle: Sicily, the morning of 11 July 1943
    background: >
      The Americans have been ashore for a day, and the surf has kept most of their tanks on the ships.
      General Guzzoni means to throw them back before that changes. Two divisions converge on the beaches.


      In the west the Livorno Division marches on Gela, where Darby's Rangers hold the streets. In the
      centre the tanks of the Hermann Göring Division roll across the plain at the 1st Infantry Division
      and its supply dumps. In the east a second German column, with Tigers, runs into Colonel Gavin and
      a few hundred paratroopers on Biazza Ridge.
    setup: >
      The Axis commander holds 8 cards and moves first. The American commander holds 8.
    special_rules: >
      The Overlord rules are used: each commander hands up to three cards a turn to three field generals.
      The Rangers and paratroopers, with a dagger badge, may move 2 hexes and still battle. The gun on the
      beach stands for the warships offshore, and is a big gun.
    victory: >
      The Americans need 9 medals and the Axis 13. While the Axis hold them, Gela and the supply dumps are worth two
      medals each, and Piano Lupo and Biazza Ridge one each. Ponte Olivo airfield is worth two to the
      Americans, and Abbio Priolo one.
    notes: >
      Each general has a battle of his own, and there are never cards enough for all three. The map
      shortens the distances, most of all in the east.

about:
  author: Hexwright
  date: 1943-07-11

ruleset: overlord
board: {size: overlord, face: countryside, sections: [7, 17, 25, 33, 43]}

sides:
  - {id: allies, name: Americans, seat: bottom, country: US, cards: 8, medals: 9}
  - {id: axis, name: Axis, seat: top, country: DE, cards: 8, medals: 13}
first: axis

map:
  legend: {T: town, H: hill, F: forest, A: airfield, B: beach}
  rows:
    - "H H . . . . H . . A A . . . . . T H . . . . . F T ."
    - " H . . . . H . . . . . . H . . . . . F . . . . . ."
    - ". . . . . . . . . . . . . . H F . . . . F . . . . F"
    - " . F . . . . . . . . . . . . . . H . . F . . . . ."
    - ". . . . . . . . . . . . . . . . . F . . . . . . F ."
    - " . . . . . . . . . . . . . . H H . . . . . H H . ."
    - ". . . T T . . . . . . . . . . . . . . F . . . H . ."
    - " . . T T T . . . . . F . . . . . F . . . . . . . ."
    - "B B B B B B B B B B B B B B B B B B B B B B B B B B"

paths:
  - {type: road, route: W A7 B7 C7 C8 D8 E8 F8 G8 H8 I8 J8 K7 L7 M7 N7 O7 P7 Q7 R7 S7 S8 T8 U8 V8 W8 X8 Y8 E}
  - {type: road, route: E7 E6 F5 F4 G3 H3 H2 I1}
  - {type: road, route: Q1 P2 Q3 P4 Q5 P6 P7}

obstacles:
  - {at: D7, type: sandbag}
  - {at: I6, type: sandbag}
  - {at: O6, type: sandbag}

labels:
  - {at: B8, text: Gela}
  - {at: J2, text: Ponte Olivo}
  - {at: R2, text: Niscemi}
  - {at: N3, text: Abbio Priolo}
  - {at: Q6, text: Piano Lupo}
  - {at: X5, text: Biazza Ridge}
  - {at: N9, text: Supply dumps}

units:
  # Darby's Rangers, in Gela
  - {at: D7, side: allies, type: infantry, badge: special-forces}
  - {at: E7, side: allies, type: infantry, badge: special-forces}
  - {at: C8, side: allies, type: infantry}
  - {at: F8, side: allies, type: artillery}
  # The 1st Infantry Division
  - {at: I6, side: allies, type: infantry}
  - {at: K6, side: allies, type: infantry}
  - {at: M7, side: allies, type: infantry}
  - {at: O6, side: allies, type: infantry}
  - {at: P6, side: allies, type: infantry}
  - {at: R6, side: allies, type: infantry}
  - {at: J8, side: allies, type: artillery}
  - {at: L9, side: allies, type: artillery, badge: big-gun}
  - {at: P9, side: allies, type: armor}
  # Gavin's paratroopers, and the 45th Division
  - {at: V6, side: allies, type: infantry, badge: special-forces}
  - {at: W6, side: allies, type: infantry, badge: special-forces}
  - {at: U8, side: allies, type: infantry}
  - {at: X8, side: allies, type: artillery}
  - {at: Y9, side: allies, type: armor}
  # The Livorno Division
  - {at: A3, side: axis, type: infantry, badge: italians}
  - {at: C3, side: axis, type: infantry, badge: italians}
  - {at: D2, side: axis, type: infantry, badge: italians}
  - {at: E3, side: axis, type: infantry, badge: italians}
  - {at: G2, side: axis, type: infantry, badge: italians}
  - {at: C1, side: axis, type: artillery, badge: italians}
  # The Hermann Göring Division's tanks
  - {at: I3, side: axis, type: armor}
  - {at: K3, side: axis, type: armor}
  - {at: L2, side: axis, type: armor}
  - {at: J1, side: axis, type: infantry}
  - {at: O3, side: axis, type: infantry}
  - {at: P2, side: axis, type: armor}
  - {at: Q3, side: axis, type: armor}
  - {at: N1, side: axis, type: artillery}
  # Its eastern column
  - {at: U2, side: axis, type: infantry}
  - {at: V3, side: axis, type: infantry}
  - {at: X3, side: axis, type: infantry}
  - {at: Y2, side: axis, type: infantry}
  - {at: W2, side: axis, type: armor, badge: tiger}
  - {at: W1, side: axis, type: artillery}

medals:
  - {at: D7 E7 D8, side: axis, worth: 2, name: Gela}
  - {at: L9 M9, side: axis, worth: 2, name: the supply dumps}
  - {at: O6 P6, side: axis, name: Piano Lupo}
  - {at: V6 W6, side: axis, name: Biazza Ridge}
  - {at: J1 K1, side: allies, worth: 2, name: Ponte Olivo airfield}
  - {at: O3, side: allies, name: Abbio Priolo}
