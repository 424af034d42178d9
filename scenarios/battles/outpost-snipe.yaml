kind: scenario
format: 1

text:
  en:
    title: Outpost Snipe
    subtitle: El Alamein, 27 October 1942
    background: >
      On the fourth night of the battle, the 2nd Rifle Brigade drives out past the minefields with nineteen
      of the new 6-pounder guns. In the dark and the dust it stops short of its objective, and digs in round
      a shallow dip full of scrub. Daylight shows where it is: alone, among the Axis armour, and across the
      line of Rommel's counter-attack.


      The guns sit so low that a tank commander seldom sees one before it fires. But nothing can reach them
      from the rear, and every shell must count. By the afternoon Lieutenant-Colonel Victor Turner is loading
      one of them himself. He will live to receive the Victoria Cross.
    setup: >
      The units are in place, and the British are concealed. The Axis act first, and a turn is 3 actions. At
      a table, print each player's own copy of this sheet.
    special_rules: >
      A gun needs a fresh squad in its hex to serve it, and has only 3 shells. It uses none if it only joins in
      another's attack. As each round ends, the British roll to see whether the jeep gets round with more.


      West is at the top of the map. The Italians attack first. The panzers arrive from the north-west at the end
      of round 2. As round 6 ends, the British bring their last men across from the east face of the position.
    victory: >
      The side that controls the dugout after round 7 wins. A unit captures it by standing on it as a round ends.
    notes: >
      A gun that fires gives itself away, so wait for a close shot. The attacker should lead with what can
      best be spared. The real day had several attacks, and each piece here stands for four or five. The
      Italian vehicles have house values.

about:
  author: Hexwright
  date: 1942-10-27

ruleset: squad-battles
board: {size: 12x10, face: desert}

sides:
  - {id: allies, name: British, seat: bottom, country: GB, cards: 0}
  - {id: axis, name: Axis, seat: top, country: DE, cards: 0}
first: axis

map:
  legend: {s: scrub, h: hill, d: soft-sand}
  rows:
    - "h h . . . . . s . . . ."
    - " h h . . . . . . . . ."
    - ". . . . . d d . . . . s"
    - " s . . . . d . . . h ."
    - ". . . s . . . . . h h ."
    - " . . . . . . . s . . ."
    - ". d . . s s s . . . . ."
    - " d d . s s s s s . . ."
    - ". d . . s s s s . . h h"
    - " . . . . . s . . . h h"

paths:
  - {type: road, route: W A3 B3 C3 C2 D2 E2 F2 G2 H2 I2 J2 K2 L1 E}

obstacles:
  - {at: I7, type: minefield}

labels:
  - {at: F10, text: Snipe}
  - {at: K9, text: Kidney Ridge}
  - {at: F2, text: Rahman track}

units:
  # Each gun has a squad to serve it.
  - {at: E8, side: allies, type: six-pounder, squad: {concealed: true}}
  - {at: E8, side: allies, type: squad, squad: {concealed: true}}
  - {at: G7, side: allies, type: six-pounder, squad: {concealed: true}}
  - {at: G7, side: allies, type: squad, squad: {concealed: true}}
  - {at: H8, side: allies, type: six-pounder, squad: {concealed: true}}
  - {at: H8, side: allies, type: squad, squad: {concealed: true}}
  - {at: F8, side: allies, type: machine-gun-squad, squad: {concealed: true}}
  - {at: F9, side: allies, type: command-squad, squad: {concealed: true}}
  # The Italians
  - {at: C1, side: axis, type: m13}
  - {at: D1, side: axis, type: m13}
  - {at: B1, side: axis, type: semovente}
  - {at: B2, side: axis, type: squad}
  - {at: C2, side: axis, type: squad}
  - {at: D2, side: axis, type: command-squad}

medals:
  - {at: F9, name: the dugout, control: {owner: allies}}

zones:
  - {id: north-west, name: North-west, kind: entry, side: axis, hexes: J1 K1 L1}
  - {id: east-face, name: East face, kind: entry, side: allies, hexes: E10 F10 G10}

reinforcements:
  - id: panzers
    name: The panzers
    side: axis
    arrives: turn
    turn: 2
    zone: north-west
    units: [panzer-iii, panzer-iv, sdkfz-251, {type: elite-squad, squad: {aboard: true}}]
  - {id: east-company, name: The east company, side: allies, arrives: turn, turn: 6, zone: east-face, units: [squad, {type: squad, badge: anti-tank}]}

rules:
  victory: {use: objectives, with: {rounds: 7}}
  terrain:
    scrub: {name: Scrub, extends: rough, stats: {cover: 2}}
    soft-sand: {name: Soft sand, look: dunes, stats: {squad_cost: 2, vehicle_cost: 3}}
  units:
    m13: {name: M13/40, extends: panzer-iii, move: 5, stats: {against_vehicles: {range: 5, firepower: 5}}}
    semovente: {name: Semovente, extends: m13, stats: {against_squads: {range: 6, firepower: 7}}}
  counters:
    shells: {per: unit, start: 3, max: 3}
  modifiers:
    out-of-shells: {changes: range, if: unit.type == six-pounder and unit.shells == 0, at_most: 0}
  triggers:
    shell-fired:
      when: attack-rolled
      if: unit.type == six-pounder
      do:
        - {change: shells, by: -1}
    ammunition-run:
      when: round-ends
      do:
        - {roll_on: the-jeep}
  tables:
    the-jeep:
      rows:
        - {roll: 1-4, name: It cannot get through}
        - roll: 5-6
          name: It gets round the guns
          do:
            - {change: shells, by: 1, for_each: other.type == six-pounder}
