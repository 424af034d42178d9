kind: scenario
format: 1

text:
  en:
    title: The Trebia
    subtitle: Northern Italy, December 218 BC
    background: >
      Hannibal has crossed the Alps, and needs a victory to keep the Gauls on his side. The consul Scipio lies
      wounded and advises waiting. His colleague Sempronius Longus, whose year of office is running out, wants
      a battle.


      At dawn, in falling snow, Numidian horsemen ride up to the Roman camp and ride away again. Sempronius sends
      the whole army after them with no breakfast, through a river that is breast high. Hannibal's men have
      eaten, and oiled themselves at their fires. His brother Mago has lain all night in an overgrown
      watercourse, with a thousand foot and a thousand horse.


      The Roman wings were swept away, and Mago fell on the rear. Ten thousand men of the centre cut their way
      through to Placentia. Most of the rest died by the river.
    setup: >
      The Romans hold 4 cards and move first. The Carthaginians hold 6.
    special_rules: >
      The Trebia can be crossed only at the fords. A unit that must retreat and cannot loses a block for
      each hex, so the Romans have little room to give.
    victory: >
      The first side to 6 medals wins. Each enemy unit or leader eliminated is one.
    notes: >
      The legions are stronger than anything in front of them, and should get there before the wings give way.
      Hannibal's elephants are counted in with his heavy cavalry. West is at the top. The map is an impression,
      and even the bank on which the battle was fought is disputed: this follows the usual reading of Polybius.

about:
  author: Hexwright
  date: 218 BC

ruleset: ancients
board: {size: standard, face: winter}

sides:
  - {id: romans, name: Romans, seat: bottom, colour: "#9c2a22", cards: 4, medals: 6}
  - {id: carthaginians, name: Carthaginians, seat: top, colour: "#cdb8e0", cards: 6, medals: 6}
first: romans

map:
  legend: {F: forest, H: hill, B: broken-ground, R: river}
  rows:
    - "H H . . . . . . . . . . F"
    - " H . . . . . . . . . . ."
    - "F . . . . . . . . . . . ."
    - " B B . . . . . . . . . ."
    - "F . . . . . . . . . . . ."
    - " B . . . . . . . . . . B"
    - "F . . . . . . . . . . . F"
    - " B . . . . . . . . R R R"
    - "R R R R R R R R R R . . R"

paths:
  - {type: river, route: W A9 B9 C9 D9 E9 F9 G9 H9 I9 J9 J8 K8 L8 M9 E}

obstacles:
  - {at: C9, type: ford}
  - {at: F9, type: ford}
  - {at: G9, type: ford}
  - {at: H9, type: ford}
  - {at: K8, type: ford}

labels:
  - {at: D9, text: Trebia}
  - {at: B4, text: The watercourse}
  - {at: L9, text: Roman camp}

units:
  # The Carthaginian line, with the horse on both wings
  - {at: C2, side: carthaginians, type: light-cavalry, name: Numidians}
  - {at: D2, side: carthaginians, type: heavy-cavalry}
  - {at: E2, side: carthaginians, type: heavy-infantry, name: Libyans}
  - {at: F2, side: carthaginians, type: warriors, name: Gauls}
  - {at: G2, side: carthaginians, type: warriors}
  - {at: G2, side: carthaginians, type: leader, name: Hannibal}
  - {at: H2, side: carthaginians, type: medium-infantry, name: Iberians}
  - {at: J2, side: carthaginians, type: heavy-cavalry}
  - {at: K2, side: carthaginians, type: light-cavalry, name: Numidians}
  - {at: E3, side: carthaginians, type: slingers, name: Balearics}
  - {at: I3, side: carthaginians, type: light-infantry}
  # The ambush
  - {at: A5, side: carthaginians, type: auxilia}
  - {at: A6, side: carthaginians, type: medium-cavalry}
  - {at: A6, side: carthaginians, type: leader, name: Mago}
  # The Romans, just out of the river
  - {at: F5, side: romans, type: light-infantry, name: Velites}
  - {at: H5, side: romans, type: light-infantry, name: Velites}
  - {at: D7, side: romans, type: medium-cavalry}
  - {at: D6, side: romans, type: auxilia, name: Latins}
  - {at: E6, side: romans, type: medium-infantry}
  - {at: F6, side: romans, type: medium-infantry}
  - {at: G6, side: romans, type: medium-infantry}
  - {at: G6, side: romans, type: leader, name: Sempronius}
  - {at: H6, side: romans, type: medium-infantry}
  - {at: I6, side: romans, type: warriors, name: Cenomani}
  - {at: K7, side: romans, type: medium-cavalry}
  - {at: F7, side: romans, type: heavy-infantry, name: Triarii}
  - {at: H7, side: romans, type: heavy-infantry, name: Triarii}
