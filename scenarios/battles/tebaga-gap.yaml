kind: scenario
format: 1

text:
  en:
    title: Tebaga Gap
    subtitle: Tunisia, the afternoon of 26 March 1943
    background: >
      The Eighth Army's attack on the Mareth Line has failed, but there is a way round. Freyberg's New
      Zealand Corps has crossed the desert behind the Matmata hills and reached the Tebaga Gap, a valley
      a few miles wide that leads to El Hamma and the rear of the Axis army. Montgomery sends the 1st
      Armoured Division after it.


      German infantry and the 21st Panzer Division now hold the valley. The attack goes in at four in
      the afternoon, with the sun and the blowing dust in the defenders' eyes. The New Zealanders are to
      open the gap, and the armour is to drive through it by moonlight.
    setup: >
      The Allies hold 6 cards and move first. The Axis hold 5.
    special_rules: >
      The Breakthrough deck is used. The Allies may play a Recon card as an air strike. The two guns with
      a diamond badge are heavy anti-tank guns.
    victory: >
      The Allies need 11 medals and the Axis 7. The Allies gain one for good on reaching Point 209, and two
      on reaching the head of the gap. El Hamma is worth three to them while they have a unit in it.
      Point 201 is a medal for the Axis while they hold it.
    notes: >
      The board is deep, and the second wave starts far back: bring it up with the units on the move. The
      defenders cannot hold the whole valley, and must choose where to stand.

about:
  author: Hexwright
  date: 1943-03-26

ruleset: breakthrough
variants:
  - use: air-strikes
    with: {who: allies}
board: {size: breakthrough, face: desert}

sides:
  - {id: allies, name: Allies, seat: bottom, country: GB, cards: 6, medals: 11}
  - {id: axis, name: Axis, seat: top, country: DE, cards: 5, medals: 7}
first: allies

map:
  legend: {M: mountain, H: hill, O: oasis, T: town}
  rows:
    - "M . . . . O T T O . . . ."
    - " M . . . . . . . . . H ."
    - "M M . . . . . . . . . . ."
    - " M . . H . . . . . . . ."
    - "M M . . . . . . H . . . M"
    - " M H . . . . . . . . M M"
    - "M M . . . . . . . . H M M"
    - " M . . . . . . . . H . M"
    - "M H . . . . . . . . H H M"
    - " H . . . . . . . . . . M"
    - "M . . . . . . . . . . . ."
    - " . . . . . . . . . . H ."
    - ". . . . . . H . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . H . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."

paths:
  - {type: road, route: SW F17 F16 F15 E14 F13 F12 F11 F10 G9 F8 G7 F6 G5 F4 G3 F2 G1}

obstacles:
  - {at: C9, type: sandbag}
  - {at: E10, type: sandbag}
  - {at: H10, type: sandbag}
  - {at: K9, type: sandbag}
  - {at: D11, type: wire}
  - {at: H11, type: wire}
  - {at: J11, type: wire}

labels:
  - {at: H2, text: El Hamma}
  - {at: B5, text: Djebel Tebaga}
  - {at: L7, text: Djebel Melab}
  - {at: K10, text: Point 209}
  - {at: G12, text: Point 201}

units:
  # The New Zealand infantry
  - {at: C13, side: allies, type: infantry}
  - {at: E13, side: allies, type: infantry}
  - {at: G13, side: allies, type: infantry}
  - {at: I13, side: allies, type: infantry}
  - {at: K13, side: allies, type: infantry}
  - {at: J14, side: allies, type: infantry}
  # The 8th Armoured Brigade, and the guns
  - {at: D14, side: allies, type: armor}
  - {at: F14, side: allies, type: armor}
  - {at: H14, side: allies, type: armor}
  - {at: E15, side: allies, type: artillery}
  - {at: I15, side: allies, type: artillery}
  # The 1st Armoured Division
  - {at: E17, side: allies, type: armor}
  - {at: G17, side: allies, type: armor}
  - {at: I17, side: allies, type: armor}
  - {at: F16, side: allies, type: infantry}
  # The 164th Light Division, across the valley
  - {at: C9, side: axis, type: infantry}
  - {at: E10, side: axis, type: infantry}
  - {at: H10, side: axis, type: infantry}
  - {at: K9, side: axis, type: infantry}
  - {at: J8, side: axis, type: infantry}
  - {at: E8, side: axis, type: artillery, badge: heavy-anti-tank}
  # The 21st Panzer Division
  - {at: E6, side: axis, type: armor}
  - {at: H6, side: axis, type: armor}
  - {at: G7, side: axis, type: infantry}
  - {at: I5, side: axis, type: artillery}
  # Before El Hamma
  - {at: G1, side: axis, type: infantry}
  - {at: H3, side: axis, type: artillery, badge: heavy-anti-tank}
  - {at: K1, side: axis, type: armor}

medals:
  - {at: K9, side: allies, kind: permanent, name: Point 209}
  - {at: F6 G6, side: allies, kind: permanent, worth: 2, name: the head of the gap}
  - {at: G1 H1, side: allies, worth: 3, name: El Hamma}
  - {at: G13, side: axis, name: Point 201}
