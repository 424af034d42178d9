kind: scenario
format: 1

text:
  en:
    title: Gabr Saleh
    subtitle: Libya, 19 November 1941
    background: >
      The British armour has crossed the frontier unseen, in a rainstorm, and halted at a tomb beside a
      camel track. The idea is that the Germans will come and attack it there. For a whole day they do not
      notice.


      By the time that they do, two of the three British brigades have gone off to look for them. The
      third is alone, in light tanks that have never been in action, when dust appears in the north.
    setup: >
      The Germans hold 5 cards and move first. The British hold 5.
    victory: >
      The first side with 4 medals wins. The tomb is a medal for whichever side has a unit on it.
    notes: >
      A meeting in the open. In the campaign, a worn unit that is pulled back is worth more than the medal
      that it might have won.

about:
  author: Hexwright
  date: 1941-11-19

ruleset: card-battles
board: {size: standard, face: desert}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 5, medals: 4}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 5, medals: 4}
first: axis

map:
  legend: {H: hill, T: town}
  rows:
    - "H H . . . . . . . . . H ."
    - " H . . . . . . . . . . ."
    - ". . . . . . . . . . H . ."
    - " . . H . . . . . . . . ."
    - ". . . . . . H . . . . . ."
    - " . . . . . . . . . H . ."
    - ". . H . . . . . . . . . ."
    - " . . . . . . . . . . . H"
    - ". H . . . . . . . . . H H"

paths:
  - {type: road, route: W A5 B5 C5 D5 E5 F5 F6 G6 H5 I5 J5 K5 L5 M5 E}

labels:
  - {at: G5, text: The tomb}
  - {at: L5, text: Trigh el Abd}

units:
  - {at: D8, side: allies, type: armor, name: 8th Hussars}
  - {at: G8, side: allies, type: armor, name: 3rd Royal Tanks}
  - {at: J8, side: allies, type: armor, name: 5th Royal Tanks}
  - {at: F8, side: allies, type: infantry, name: King's Royal Rifles}
  - {at: G9, side: allies, type: artillery, name: Horse Artillery}
  - {at: C1, side: axis, type: armor, name: 5th Panzers}
  - {at: H1, side: axis, type: armor, name: 8th Panzers}
  - {at: K1, side: axis, type: armor, name: 3rd Scouts}
  - {at: F2, side: axis, type: infantry, name: 8th Machine Gunners}
  - {at: G1, side: axis, type: artillery, name: 33rd Flak}
  - {at: C8, side: allies, type: infantry}
  - {at: I8, side: allies, type: infantry}
  - {at: D2, side: axis, type: infantry}
  - {at: I2, side: axis, type: infantry}

medals:
  - {at: G5, name: the tomb}
