kind: scenario
format: 1

text:
  en:
    title: Aldermill Ridge
    subtitle: An imagined battle of 1758
    background: >
      The Elector's army has marched all night to get between the Duke and his magazines. At dawn it finds
      him already drawn up on the ridge above Aldermill, with a battery dug in at his centre, the village
      on one hand and the water meadows on the other. The Elector has the better horse, and one day's bread.
    setup: >
      The Electorate attacks and moves first, with 8 command points. The Duchy has 5. Each general starts
      on the hex that is marked for him.
    special_rules: >
      Keep your line together: a group of touching units is ordered as one, and costs more the further it
      is from your general. Infantry that has not moved fires an extra die at two hexes, and holds better
      between two friends. Cavalry gains a die against a unit that stands alone.
    victory: >
      Each unit eliminated scores its value. Aldermill and the bridge are each worth a point to the
      Electorate for as long as it holds them. The first side to its target wins. If neither has by
      the end of round 40, the bread has run out and the Electorate loses.
    notes: >
      Nothing is hidden, so one person can play both sides. A side that attacks every turn runs out of
      command points: bombard or rest now and then, and keep your general close behind the line.

about:
  author: Hexwright
  date: "1758"

ruleset: horse-and-musket
variants: [command-points, attrition]
board: {size: standard, face: countryside}

sides:
  - {id: electorate, name: Electorate, seat: bottom, colour: "#2f4f8f"}
  - {id: duchy, name: Duchy, seat: top, colour: "#efe3c8"}
first: electorate

map:
  legend: {F: forest, T: town, H: hill, M: marsh, R: river, f: fields}
  rows:
    - "F F . . . . . . . . R . F"
    - " F . . . H H H . . R . ."
    - ". . T T . H H H . . R M ."
    - " . f T . . . . . . R M ."
    - ". f f . . . . . . . R . ."
    - " . f . . . . . . . M R F"
    - "F . . . . . . . . . . R F"
    - " F . . . H . . . . . R ."
    - "F F . . . . . . . . . R ."

paths:
  - {type: river, route: NE K1 J2 K3 J4 K5 K6 L7 K8 L9 SE}
  - {type: road, route: NW D1 C2 D3 C4 D5 D6 E7 D8 E9 SE}
  - {type: road, route: D5 E5 F5 G5 H5 I5 J5 K5 L5 M5 E}

obstacles:
  - {at: G3, type: redoubt}
  - {at: K5, type: bridge}

labels:
  - {at: B3, text: Aldermill}
  - {at: L4, text: Water meadows}

units:
  # On the ridge
  - {at: D3, side: duchy, type: light-infantry}
  - {at: E3, side: duchy, type: line}
  - {at: F3, side: duchy, type: line}
  - {at: G3, side: duchy, type: guns}
  - {at: F2, side: duchy, type: line, badge: grenadiers}
  - {at: G2, side: duchy, type: line}
  - {at: H1, side: duchy, type: cavalry}
  - {at: I1, side: duchy, type: hussars}
  - {at: C3, side: duchy, type: line}
  - {at: H3, side: duchy, type: line}
  # The attacking line, with the horse on its right
  - {at: D7, side: electorate, type: light-infantry}
  - {at: E7, side: electorate, type: line}
  - {at: F7, side: electorate, type: line, badge: grenadiers}
  - {at: G7, side: electorate, type: line}
  - {at: H7, side: electorate, type: line}
  - {at: I7, side: electorate, type: line}
  - {at: F8, side: electorate, type: line}
  - {at: G8, side: electorate, type: line}
  - {at: E8, side: electorate, type: guns}
  - {at: I8, side: electorate, type: cavalry, badge: cuirassiers}
  - {at: J8, side: electorate, type: cavalry}
  - {at: J9, side: electorate, type: hussars}

medals:
  - {at: D3, side: electorate, name: Aldermill}
  - {at: K5, side: electorate, name: the bridge}

zones:
  - {id: elector, name: The Elector, kind: general, side: electorate, hexes: G8}
  - {id: duke, name: The Duke, kind: general, side: duchy, hexes: G1}

rules:
  triggers:
    out-of-bread:
      when: round-ends
      if: round == 40
      do:
        - {end: lose, for: electorate}
