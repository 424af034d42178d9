kind: scenario
format: 1

text:
  en:
    title: Sainte-Mère-Église
    subtitle: A round-robin event. Normandy, 6 June 1944
    background: >
      Whoever has Sainte-Mère-Église has the highway from Cherbourg to Carentan, and any German column that
      means to reach Utah Beach must come through it. So the town is to be taken from the air, in the dark,
      hours before the first boat touches sand.


      The drop goes astray. A house on the square is burning, the garrison is already out in the street to
      watch the bucket line, and some of the first paratroopers come down in the glare among them. The rest
      are strewn over miles of orchards, hedgerows and flooded meadow. They gather in fours, and walk towards
      the church tower. From every road, German squads are doing the same.
    setup: >
      This is one long game that people join and leave. There are 8 seats, and each player commands one unit.
      Sign up on the roster. When a seat is free, the player at the top joins the side with fewer units, rolls
      a squad on that side's table, and sits down as the next turn starts. Nothing is set up on the map but 3
      rally points, which are placed at random.
    special_rules: >
      Each turn the players go in a freshly drawn order, and each takes one action. A new unit comes on first.
      Americans roll a d12, pick one of the two boards with that number, and drift from its middle hex.
      Germans pick one of their 4 spawn hexes. A new squad is fatigued unless it has an officer; a vehicle is
      fresh. As the turn ends, units refresh and pins lift.


      An American squad that ends its go on a rally point may spend 1 point on one roll for supplies, and take
      what it finds or leave it. A squad may have one specialization, or one machine gun, or up to two mortars.
      For 15 points, all its lost figures are replaced.


      A player whose unit is eliminated keeps their points, and may sign up again.
    victory: >
      Score 1 point for each objective that your unit holds as a turn ends, 1 for each enemy figure that it
      eliminates, and 1 for each hit on an enemy vehicle. All of these are doubled within 2 hexes of a friendly
      unit. When the referee ends the event, the player with the most points wins the day.
    notes: >
      The account that this follows gives the tables and the scoring, and has no map. The map, its five
      objectives and its spawn hexes are ours. On a real table, lay 24 boards in four rows of six, and number
      the western twelve and the eastern twelve alike.


      The account rolls a d6 on a German table that runs to 12; here it is a d12. It names no German
      specializations, so engineer, medic and anti-tank are equally likely. It limits officers only for the
      Americans, and so do we. The other house choices are in the description of the round-robin variant.


      With no referee, as in a balance run, 12 bots play for 20 turns and the side that has earned more wins.

about:
  author: Hexwright
  date: 1944-06-06

ruleset: squad-battles
variants: [round-robin]
board: {size: 30x20, face: countryside}

sides:
  - {id: allies, name: Americans, seat: bottom, country: US, cards: 0}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 0}
first: allies

map:
  legend:
    F: forest
    H: hedgerow
    T: town
    C: church
    R: river
    m: stream
    f: fields
    r: rough
    p: pond
    h: hill
    w: wooded-hill
  rows:
    - ". m R m . . F F . . H . . . . . f f . . F F . . . H f f . ."
    - " m R . . . F F . . H H . T . . . f f . H F . . H H . f f ."
    - ". R m m . . F . f f . . . T . . H . . H H . . H . . . . F ."
    - " . R m m . . H . f f H . . . . H H . . . . . f f . . F F ."
    - ". m R m m . H H . . H H . . . . . . T . . H f f . . . . . ."
    - " . m R m . . . H . . . . f . . H H . f f . H H . . p . H ."
    - ". m R m . F F . . f . f f . . f . H f f . . . . . . H H . ."
    - " m R m . . F . . H H . . . T . T T . H . . F . . T T . f ."
    - ". m R . T . . . . H . . T T . T . T . . . F . . . . . f f ."
    - " . . R . . . . . H . . T T T . C . T f . H . . . . H H . ."
    - ". m R . T . H H . . . . . . . . . . . . . . . . . . . . . ."
    - " m m R . . . H f f . . T T T . T T T f H H . . f f . H . ."
    - ". m m R . . . f f . . . f T . T . . . . H . . f f . H . . ."
    - " . m R m . H . . . . H . . . . T . . f . . . H H . . . . ."
    - ". . m R m . H H . . H H . F F . . . f f . . . . . F F F . ."
    - " . m R m . . T . . . . . F F . . . . . h h . . H . . F F ."
    - ". . m R m . . . f f H . . . H H . . h h w h . H H . . . . ."
    - " . . m R m T . . f f H H . f . . . . . h h . . f f . H . ."
    - ". . m R m . F F . . . . . f f . . . T . . H . f f . H H p ."
    - " . m R m . . F F F . H H . . . H . . F . H H . . . . . . ."

paths:
  - {type: road, route: NW O1 N2 O3 N4 O5 N6 O7 O8 O9 O10 O11 O12 O13 O14 P15 Q15 P16 Q17 Q18 R19 R20 SE}
  - {type: road, route: W A10 B10 C10 D10 E10 F10 G10 H10 I11 J11 K11 L11 M11 N11 O11}
  - {type: road, route: O11 P11 Q11 R11 S11 T11 U11 V11 W11 X11 Y11 Z11 AA11 AB11 AC11 AD11 E}
  - {type: road, route: K11 J12 J13 I14 I15 H16 G16 G17 F17}
  - {type: road, route: T11 T10 T9 T8 U7 U6 U5 U4 V3 V2 W1 NE}
  - {type: river, route: NE C1 B2 B3 B4 C5 C6 C7 B8 C9 C10 C11 C12 D13 C14 D15 C16 D17 D18 D19 C20 SW}

obstacles:
  - {at: C10, type: bridge}

labels:
  - {at: R14, text: Sainte-Mère-Église}
  - {at: P10, text: Church}
  - {at: O11, text: Crossroads}
  - {at: Q8, text: Burning house}
  - {at: L12, text: Town hall}
  - {at: R12, text: Hospice}
  - {at: L2, text: Neuville}
  - {at: E8, text: La Fière}
  - {at: F19, text: Chef-du-Pont}
  - {at: T20, text: Fauville}
  - {at: Z9, text: Beuzeville}
  - {at: B15, text: Merderet}

medals:
  - {at: P10, name: the church}
  - {at: O11, name: the crossroads}
  - {at: Q8, name: the burning house}
  - {at: L12, name: the town hall}
  - {at: R12, name: the hospice}

zones:
  - {id: north-road, name: North road, kind: entry, side: axis, hexes: W1}
  - {id: causeway, name: Causeway, kind: entry, side: axis, hexes: B10}
  - {id: coast-road, name: Coast road, kind: entry, side: axis, hexes: AC11}
  - {id: carentan-road, name: Carentan road, kind: entry, side: axis, hexes: R20}
  - id: west-1
    name: Board 1 west
    kind: board
    number: 1
    hexes: A1 B1 C1 D1 E1 A2 B2 C2 D2 E2 A3 B3 C3 D3 E3 A4 B4 C4 D4 E4 A5 B5 C5 D5 E5
  - id: west-2
    name: Board 2 west
    kind: board
    number: 2
    hexes: F1 G1 H1 I1 J1 F2 G2 H2 I2 J2 F3 G3 H3 I3 J3 F4 G4 H4 I4 J4 F5 G5 H5 I5 J5
  - id: west-3
    name: Board 3 west
    kind: board
    number: 3
    hexes: K1 L1 M1 N1 O1 K2 L2 M2 N2 O2 K3 L3 M3 N3 O3 K4 L4 M4 N4 O4 K5 L5 M5 N5 O5
  - id: west-4
    name: Board 4 west
    kind: board
    number: 4
    hexes: A6 B6 C6 D6 E6 A7 B7 C7 D7 E7 A8 B8 C8 D8 E8 A9 B9 C9 D9 E9 A10 B10 C10 D10 E10
  - id: west-5
    name: Board 5 west
    kind: board
    number: 5
    hexes: F6 G6 H6 I6 J6 F7 G7 H7 I7 J7 F8 G8 H8 I8 J8 F9 G9 H9 I9 J9 F10 G10 H10 I10 J10
  - id: west-6
    name: Board 6 west
    kind: board
    number: 6
    hexes: K6 L6 M6 N6 O6 K7 L7 M7 N7 O7 K8 L8 M8 N8 O8 K9 L9 M9 N9 O9 K10 L10 M10 N10 O10
  - id: west-7
    name: Board 7 west
    kind: board
    number: 7
    hexes: A11 B11 C11 D11 E11 A12 B12 C12 D12 E12 A13 B13 C13 D13 E13 A14 B14 C14 D14 E14 A15 B15 C15 D15 E15
  - id: west-8
    name: Board 8 west
    kind: board
    number: 8
    hexes: F11 G11 H11 I11 J11 F12 G12 H12 I12 J12 F13 G13 H13 I13 J13 F14 G14 H14 I14 J14 F15 G15 H15 I15 J15
  - id: west-9
    name: Board 9 west
    kind: board
    number: 9
    hexes: K11 L11 M11 N11 O11 K12 L12 M12 N12 O12 K13 L13 M13 N13 O13 K14 L14 M14 N14 O14 K15 L15 M15 N15 O15
  - id: west-10
    name: Board 10 west
    kind: board
    number: 10
    hexes: A16 B16 C16 D16 E16 A17 B17 C17 D17 E17 A18 B18 C18 D18 E18 A19 B19 C19 D19 E19 A20 B20 C20 D20 E20
  - id: west-11
    name: Board 11 west
    kind: board
    number: 11
    hexes: F16 G16 H16 I16 J16 F17 G17 H17 I17 J17 F18 G18 H18 I18 J18 F19 G19 H19 I19 J19 F20 G20 H20 I20 J20
  - id: west-12
    name: Board 12 west
    kind: board
    number: 12
    hexes: K16 L16 M16 N16 O16 K17 L17 M17 N17 O17 K18 L18 M18 N18 O18 K19 L19 M19 N19 O19 K20 L20 M20 N20 O20
  - id: east-1
    name: Board 1 east
    kind: board
    number: 1
    hexes: P1 Q1 R1 S1 T1 P2 Q2 R2 S2 T2 P3 Q3 R3 S3 T3 P4 Q4 R4 S4 T4 P5 Q5 R5 S5 T5
  - id: east-2
    name: Board 2 east
    kind: board
    number: 2
    hexes: U1 V1 W1 X1 Y1 U2 V2 W2 X2 Y2 U3 V3 W3 X3 Y3 U4 V4 W4 X4 Y4 U5 V5 W5 X5 Y5
  - id: east-3
    name: Board 3 east
    kind: board
    number: 3
    hexes: Z1 AA1 AB1 AC1 AD1 Z2 AA2 AB2 AC2 Z3 AA3 AB3 AC3 AD3 Z4 AA4 AB4 AC4 Z5 AA5 AB5 AC5 AD5
  - id: east-4
    name: Board 4 east
    kind: board
    number: 4
    hexes: P6 Q6 R6 S6 T6 P7 Q7 R7 S7 T7 P8 Q8 R8 S8 T8 P9 Q9 R9 S9 T9 P10 Q10 R10 S10 T10
  - id: east-5
    name: Board 5 east
    kind: board
    number: 5
    hexes: U6 V6 W6 X6 Y6 U7 V7 W7 X7 Y7 U8 V8 W8 X8 Y8 U9 V9 W9 X9 Y9 U10 V10 W10 X10 Y10
  - id: east-6
    name: Board 6 east
    kind: board
    number: 6
    hexes: Z6 AA6 AB6 AC6 Z7 AA7 AB7 AC7 AD7 Z8 AA8 AB8 AC8 Z9 AA9 AB9 AC9 AD9 Z10 AA10 AB10 AC10
  - id: east-7
    name: Board 7 east
    kind: board
    number: 7
    hexes: P11 Q11 R11 S11 T11 P12 Q12 R12 S12 T12 P13 Q13 R13 S13 T13 P14 Q14 R14 S14 T14 P15 Q15 R15 S15 T15
  - id: east-8
    name: Board 8 east
    kind: board
    number: 8
    hexes: U11 V11 W11 X11 Y11 U12 V12 W12 X12 Y12 U13 V13 W13 X13 Y13 U14 V14 W14 X14 Y14 U15 V15 W15 X15 Y15
  - id: east-9
    name: Board 9 east
    kind: board
    number: 9
    hexes: Z11 AA11 AB11 AC11 AD11 Z12 AA12 AB12 AC12 Z13 AA13 AB13 AC13 AD13 Z14 AA14 AB14 AC14 Z15 AA15 AB15 AC15 AD15
  - id: east-10
    name: Board 10 east
    kind: board
    number: 10
    hexes: P16 Q16 R16 S16 T16 P17 Q17 R17 S17 T17 P18 Q18 R18 S18 T18 P19 Q19 R19 S19 T19 P20 Q20 R20 S20 T20
  - id: east-11
    name: Board 11 east
    kind: board
    number: 11
    hexes: U16 V16 W16 X16 Y16 U17 V17 W17 X17 Y17 U18 V18 W18 X18 Y18 U19 V19 W19 X19 Y19 U20 V20 W20 X20 Y20
  - id: east-12
    name: Board 12 east
    kind: board
    number: 12
    hexes: Z16 AA16 AB16 AC16 Z17 AA17 AB17 AC17 AD17 Z18 AA18 AB18 AC18 Z19 AA19 AB19 AC19 AD19 Z20 AA20 AB20 AC20
