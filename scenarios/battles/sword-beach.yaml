kind: scenario
format: 1

text:
  en:
    title: Sword Beach
    subtitle: Normandy, the morning of 6 June 1944
    background: >
      Sword is the easternmost of the five invasion beaches, a strip of sand and seaside villas beside the
      mouth of the Orne. The British 3rd Division is to cross it, join the airborne troops at the bridges
      and be in Caen by nightfall.


      The plan has swimming tanks go in first to silence the guns. The sea is rough, the tanks are slow,
      and the landing craft catch them up. Tanks, riflemen and commandos reach the surf together, with
      the tide rising behind them and every bunker still firing.
    setup: >
      The British hold 5 cards and move first. The Germans hold 4.
    special_rules: >
      The three units with a dagger badge are commandos. They may move 2 hexes and still battle.
    victory: >
      The first side with 5 medals wins. Each of the three towns is a medal for the British for as long
      as one of their units stands in it.
    notes: >
      Nobody can battle from the sea or retreat into it, so the waterline is the worst place to wait.
      Tanks crush wire but cannot pass hedgehogs: look for their lanes before you play a card.

about:
  author: Hexwright
  date: 1944-06-06

ruleset: card-battles
board: {size: standard, face: beach}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 5, medals: 5}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 4, medals: 5}
first: allies

# The beach face supplies the sand (rows 5 to 7) and the sea (rows 8 and 9).
map:
  legend: {F: forest, T: town}
  rows:
    - ". . F . . T . F . . . . ."
    - " . . F . . . . . . . T F"
    - ". T . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."
    - " . . . . . . . . . . . ."
    - ". . . . . . . . . . . . ."

paths:
  - {type: road, route: W A3 B3 C3 D3 E3 F3 F2 G2 H2 I2 J2 K2}
  - {type: road, route: F2 F1 NW}

obstacles:
  - {at: E4, type: bunker}
  - {at: I3, type: bunker}
  - {at: K4, type: bunker}
  - {at: B4, type: wire}
  - {at: E5, type: wire}
  - {at: F5, type: wire}
  - {at: H4, type: wire}
  - {at: K5, type: wire}
  - {at: L5, type: wire}
  - {at: B6, type: hedgehog}
  - {at: G6, type: hedgehog}
  - {at: K6, type: hedgehog}
  - {at: E7, type: hedgehog}
  - {at: I7, type: hedgehog}

labels:
  - {at: B3, text: Lion-sur-Mer}
  - {at: F1, text: Hermanville}
  - {at: K2, text: Ouistreham}

units:
  # The first wave
  - {at: B8, side: allies, type: infantry}
  - {at: C8, side: allies, type: armor}
  - {at: E8, side: allies, type: infantry}
  - {at: G8, side: allies, type: armor}
  - {at: H8, side: allies, type: infantry}
  - {at: J8, side: allies, type: armor}
  - {at: K8, side: allies, type: infantry}
  # The second wave
  - {at: C9, side: allies, type: infantry, badge: special-forces}
  - {at: F9, side: allies, type: infantry}
  - {at: H9, side: allies, type: infantry}
  - {at: J9, side: allies, type: infantry, badge: special-forces}
  - {at: L9, side: allies, type: infantry, badge: special-forces}
  # In the bunkers
  - {at: E4, side: axis, type: infantry}
  - {at: I3, side: axis, type: artillery}
  - {at: K4, side: axis, type: infantry}
  # Inland
  - {at: B3, side: axis, type: infantry}
  - {at: K2, side: axis, type: infantry}
  - {at: C2, side: axis, type: infantry}
  - {at: H1, side: axis, type: infantry}
  - {at: M1, side: axis, type: armor}

medals:
  - {at: B3, side: allies, name: Lion-sur-Mer}
  - {at: F1, side: allies, name: Hermanville}
  - {at: K2, side: allies, name: Ouistreham}
