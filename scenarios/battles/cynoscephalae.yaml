kind: scenario
format: 1

text:
  en:
    title: Cynoscephalae
    subtitle: Thessaly, 197 BC
    background: >
      For two days Philip V of Macedon and the Roman general Flamininus have marched on either side of a line of
      hills, each unaware of the other. On the third, in thick mist, their scouts meet on the ridges called the
      Dogs' Heads. Each side sends help, and a skirmish becomes a battle on ground that neither would have chosen.


      Philip reaches the crest with the right half of his phalanx. The left half, under Nicanor, has been out
      foraging, and is still climbing in column.


      Philip charged downhill and drove the Roman left before him. Flamininus attacked with his right, and
      scattered Nicanor's men before they could form. Then a tribune, whose name is lost, turned twenty maniples
      on Philip's rear. The pikemen could not face about, and some eight thousand Macedonians died.
    setup: >
      Each side holds 5 cards. The Macedonians move first.
    special_rules: >
      A unit rolls at most 2 dice uphill, and foot on a hill at most 3. Broken ground allows only 2, in or out.
      The phalanx has its 5 dice only on the level.
    victory: >
      The first side to 6 medals wins. Each enemy unit or leader eliminated is one. The eastern summit is a
      medal for the Romans for as long as they hold it.
    notes: >
      Each side is strong on its own right, so the battle is a race. The Romans should reach the summit before
      Nicanor does. Their few elephants are counted as heavy cavalry. North is at the top, and the map is an
      impression, not a survey.

about:
  author: Hexwright
  date: 197 BC

ruleset: ancients
board: {size: standard, face: countryside}

sides:
  - {id: romans, name: Romans, seat: bottom, colour: "#9c2a22", cards: 5, medals: 6}
  - {id: macedonians, name: Macedonians, seat: top, colour: "#a9c6e8", cards: 5, medals: 6}
first: macedonians

map:
  legend: {F: forest, H: hill, B: broken-ground}
  rows:
    - "F . . . . . . . . . . . F"
    - " . . . . . B . . . . . ."
    - "H H H H H H H B H H H H B"
    - " B . . . . H B . . H . ."
    - ". . . . . . B . . . . . B"
    - " . . . . . . . . . . . ."
    - "F . . . . . . . . . . . ."
    - " F . . . . . . . . . . F"
    - "F . . . . . . . . . . F F"

labels:
  - {at: L3, text: The Dogs' Heads}
  - {at: G9, text: To the Roman camp}

units:
  # Philip's wing, formed on the crest
  - {at: B3, side: macedonians, type: medium-cavalry, name: Thessalians}
  - {at: C3, side: macedonians, type: medium-infantry, name: Peltasts}
  - {at: D3, side: macedonians, type: heavy-infantry}
  - {at: D3, side: macedonians, type: leader, name: Philip}
  - {at: E3, side: macedonians, type: heavy-infantry}
  - {at: F3, side: macedonians, type: heavy-infantry}
  - {at: C4, side: macedonians, type: auxilia, name: Mercenaries}
  - {at: E4, side: macedonians, type: light-infantry, name: Illyrians}
  - {at: F4, side: macedonians, type: auxilia, name: Thracians}
  # Nicanor's column
  - {at: K2, side: macedonians, type: heavy-infantry}
  - {at: K2, side: macedonians, type: leader, name: Nicanor}
  - {at: K1, side: macedonians, type: heavy-infantry, figures: 3}
  - {at: I1, side: macedonians, type: heavy-infantry, figures: 3}
  # The Roman left, and the skirmishers who have been driven off the ridge
  - {at: B6, side: romans, type: light-cavalry, name: Aetolians}
  - {at: D6, side: romans, type: light-infantry, name: Velites}
  - {at: F6, side: romans, type: bowmen, name: Cretans}
  - {at: C7, side: romans, type: auxilia, name: Aetolians}
  - {at: D7, side: romans, type: medium-infantry}
  - {at: E7, side: romans, type: medium-infantry}
  - {at: E8, side: romans, type: heavy-infantry, name: Triarii}
  # The Roman right
  - {at: H6, side: romans, type: medium-infantry}
  - {at: H6, side: romans, type: leader, name: Tribune}
  - {at: I6, side: romans, type: medium-infantry}
  - {at: J6, side: romans, type: medium-infantry}
  - {at: J6, side: romans, type: leader, name: Flamininus}
  - {at: K7, side: romans, type: heavy-cavalry}
  - {at: I7, side: romans, type: heavy-infantry, name: Triarii}

medals:
  - {at: J3, side: romans, name: the eastern summit}
