kind: scenario
format: 1

text:
  en:
    title: Mill Lane
    subtitle: A first squad battle, in ten minutes
    background: >
      Normandy, July 1944. A German outpost holds a mill where two lanes meet. An American platoon, with
      one tank to help it, has five rounds to turn them out.
    setup: >
      The units are in place. The Americans act first, and a turn is 2 actions. As round 4 ends, two more German
      squads come down the north lane, in time to counter-attack.
    special_rules: >
      Pick a fresh unit, and then a hex or a target. A unit that stands still fires with all its dice. One
      that moves a little can still fire with half.


      The German machine gun starts in op-fire mode: it can shoot at anything that moves in its sight, again
      and again. Keep behind the hedges, or pin it first with suppressive fire. A pinned squad neither moves
      nor fires until the round ends.


      Rifles do little against a building, but the tank has 3 more dice against one. To take the mill, move
      next to it and assault, with other squads beside it to help. Beware the squad with the anti-tank badge.
    victory: >
      The side that controls the mill after round 5 wins. A unit captures it by standing on it as a round ends.
    notes: >
      An invented skirmish. It teaches actions, cover, suppression, op fire and assault, and leaves out cards,
      command points and concealment.

about:
  author: Hexwright

ruleset: squad-battles
board: {size: 10x9, face: countryside}

sides:
  - {id: allies, name: Americans, seat: bottom, country: US, cards: 0}
  - {id: axis, name: Germans, seat: top, country: DE, cards: 0}
first: allies

map:
  legend: {F: forest, H: hedgerow, T: town, f: fields, r: rough, h: hill, p: pond}
  rows:
    - "F F . . . . . . F F"
    - " F . . p . . T . F"
    - ". . . . T . . . . ."
    - " . H . . . . F . ."
    - ". . H f . . f H . ."
    - " . H f r . f H . h"
    - ". F . . . . . . h h"
    - " F . H H . H . . ."
    - ". . . . . . . . . ."

paths:
  - {type: road, route: SW E9 E8 F7 E6 F5 E4 F3 E2 F1 NE}
  - {type: road, route: F3 G3 H3 I3 J3 E}

obstacles:
  - {at: F4, type: entrenchment}

labels:
  - {at: D3, text: The mill}

units:
  - {at: C9, side: allies, type: command-squad}
  - {at: D9, side: allies, type: squad}
  - {at: G9, side: allies, type: squad}
  - {at: H8, side: allies, type: machine-gun-squad}
  - {at: E9, side: allies, type: sherman}
  - {at: F4, side: axis, type: german-machine-gun-squad, squad: {stance: op-fire}}
  - {at: E3, side: axis, type: squad}
  - {at: G2, side: axis, type: squad, badge: anti-tank}
  - {at: C1, side: axis, type: command-squad}

medals:
  - {at: E3, name: the mill, control: {owner: axis}}

zones:
  - {id: north-lane, name: North lane, kind: entry, side: axis, hexes: E1 F1 G1}

reinforcements:
  - {id: relief, name: The relief, side: axis, arrives: turn, turn: 4, zone: north-lane, units: [squad, squad]}

rules:
  command: {use: actions, with: {actions: 2}}
  victory: {use: objectives, with: {rounds: 5}}
