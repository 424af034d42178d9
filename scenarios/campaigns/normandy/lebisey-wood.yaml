kind: scenario
format: 1

text:
  en:
    title: Lébisey Wood
    subtitle: Normandy, the evening of 6 June 1944
    background: >
      The plan had the Shropshire Light Infantry riding into Caen on the backs of tanks. The tanks are
      stuck in the traffic behind the beach, so the battalion has walked, and a squadron has only now
      caught it up.


      One wooded ridge is left between it and the city. It was empty this morning. Since then, panzer
      grenadiers have been filing in among the trees.
    setup: >
      The British hold 5 cards and move first. The Germans hold 4.
    victory: >
      The first side with 5 medals wins. Lébisey is a medal for the British, and Biéville for the Germans,
      for as long as one of their units stands in it.
    notes: >
      Tanks are of little use against the wood. Send them round by the open ground on the right, and let
      the infantry work up the hedges.

about:
  author: Hexwright
  date: 1944-06-06

ruleset: card-battles
board: {size: standard, face: countryside}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 5, medals: 5}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 4, medals: 5}
first: allies

map:
  legend: {F: forest, T: town, H: hill, h: hedgerow}
  rows:
    - ". . H H . . . T . . . F ."
    - " . H F F . T F F . . . ."
    - ". . F . . F . F . . H . ."
    - " . . . . . . . . . . . ."
    - "h . . h . . . . h . . . ."
    - " . h . . . . T . . h . ."
    - ". . h . . . T . . . . . F"
    - " F . . . . . . . . . . F"
    - "F F . . . T . . . . . . ."

paths:
  - {type: road, route: NE G1 F2 G3 F4 G5 G6 G7 F8 F9 SW}

obstacles:
  - {at: E3, type: sandbag}
  - {at: I3, type: sandbag}

labels:
  - {at: F2, text: Lébisey}
  - {at: G6, text: Biéville}
  - {at: F9, text: Beuville}
  - {at: H1, text: Caen}

units:
  - {at: C3, side: axis, type: infantry}
  - {at: E3, side: axis, type: infantry}
  - {at: F2, side: axis, type: infantry}
  - {at: H3, side: axis, type: infantry}
  - {at: I3, side: axis, type: infantry}
  - {at: D2, side: axis, type: infantry}
  - {at: K1, side: axis, type: armor}
  - {at: J1, side: axis, type: armor}
  - {at: D1, side: axis, type: artillery}
  - {at: C7, side: allies, type: infantry}
  - {at: D7, side: allies, type: infantry}
  - {at: E7, side: allies, type: infantry}
  - {at: G7, side: allies, type: infantry}
  - {at: H7, side: allies, type: infantry}
  - {at: E8, side: allies, type: infantry}
  - {at: G8, side: allies, type: infantry}
  - {at: J8, side: allies, type: armor}
  - {at: K8, side: allies, type: armor}
  - {at: I8, side: allies, type: armor}

medals:
  - {at: F2, side: allies, name: Lébisey}
  - {at: G6, side: axis, name: Biéville}
