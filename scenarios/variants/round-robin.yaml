kind: variant
format: 1
id: round-robin
name: Round-robin event
description: |
  One long game for a club or a convention. Players sign up on a roster, roll a squad, command it until it is
  knocked out, and sign up again. Each scores their own points, and the referee says when the day is over.

  The first side is the Americans, who parachute onto the scenario's numbered boards. The second is the
  Germans, who come on at their entry zones. The scenario needs no units of its own.

  House choices: a player keeps their points when knocked out. A tie between the sides is drawn by lot. The
  German table takes a d12, and the three specializations are equally likely. A crew fills two of a squad's
  four slots, so a squad is rolled until it is full. A crew from the supply table replaces figures of the
  player's choice. Units refresh and pins lift as the turn ends. Players do not combine their fire.

  To change a table or a limit, embed the variant and edit its Tables and Factions.
applies_to: [squad-battles]
needs: {command: drawn-order}
parameters:
  seats: {type: number, default: 8, min: 1, max: 40, description: Players at the table at once.}
  objective_points:
    name: Points for an objective
    type: number
    default: 1
    description: For each objective held as a turn ends.
  figure_points:
    name: Points for a figure
    type: number
    default: 1
    description: For each enemy figure eliminated.
  hit_points:
    name: Points for a vehicle hit
    type: number
    default: 1
    description: For each hit on an enemy vehicle.
  support_range:
    type: number
    default: 2
    max: 20
    description: How near a friendly unit must be for the bonus, in hexes.
  support_factor:
    type: number
    default: 2
    min: 1
    max: 9
    description: What points are multiplied by near a friend.
  rally_points: {type: number, default: 3, max: 20, description: Rally points that are placed at random.}
  supply_cost: {type: number, default: 1, description: Points for a roll on the supply table.}
  replacement_cost:
    type: number
    default: 15
    max: 999
    description: Points to replace all of a squad's lost figures.
  combined_fire:
    type: yes-no
    default: false
    description: Fresh friends may join in an attack, and lose their own action by it.
  bots:
    name: Bots in a test game
    type: number
    default: 12
    min: 1
    max: 200
    description: How many bots play a game that has no referee.
  turns:
    name: Turns in a test game
    type: number
    default: 20
    min: 1
    max: 100
    description: A game that has no referee ends after this turn.
rules:
  command:
    use: drawn-order
    with:
      seats: $seats
      bots: $bots
      combined_fire: $combined_fire
      rally_points: $rally_points
      supply_cost: $supply_cost
      replacement_cost: $replacement_cost
  victory:
    use: points
    with:
      objective: $objective_points
      figure: $figure_points
      hit: $hit_points
      support_range: $support_range
      support_factor: $support_factor
      turns: $turns

  factions:
    americans:
      name: Americans
      table: american-squad
      limits: {officer: 1, machine-gun: 1, mortar: 2}
      arrives: drop
      board_die: 12
      supply: american-supply
    germans:
      name: Germans
      table: german-squad
      limits: {german-machine-gun: 1, mortar: 2}
      arrives: entry

  tables:
    american-squad:
      name: American squad
      die: 6
      rows:
        - {roll: 1-5, name: Elite, gives: {figures: [elite]}}
        - {roll: "6", name: Officer, gives: {figures: [officer]}}
    german-squad:
      name: German squad
      die: 12
      rows:
        - {roll: 1-4, name: Regular, gives: {figures: [regular]}}
        - {roll: 5-6, name: Elite, gives: {figures: [elite]}}
        - {roll: "7", name: Officer, gives: {figures: [officer]}}
        - {roll: "8", name: Mortar, gives: {figures: [mortar]}}
        - {roll: "9", name: Machine gun, gives: {figures: [german-machine-gun]}}
        - {roll: "10", name: Double mortar, gives: {figures: [mortar, mortar]}}
        - {roll: "11", name: Specialization, gives: {table: german-specialization}}
        - {roll: "12", name: Vehicle, gives: {table: german-vehicle}}
    german-specialization:
      name: German specialization
      die: 6
      rows:
        - {roll: 1-2, name: Engineer, gives: {badge: engineer}}
        - {roll: 3-4, name: Medic, gives: {badge: medic}}
        - {roll: 5-6, name: Anti-tank, gives: {badge: anti-tank}}
    german-vehicle:
      name: German vehicle
      die: 6
      rows:
        - {roll: 1-3, name: SdKfz 251, gives: {unit: sdkfz-251}}
        - {roll: 4-5, name: Panzer IV, gives: {unit: panzer-iv}}
        - {roll: "6", name: Tiger I, gives: {unit: tiger}}
    american-supply:
      name: American supply
      die: 6
      rows:
        - {roll: "1", name: Engineer, gives: {badge: engineer}}
        - {roll: "2", name: Medic, gives: {badge: medic}}
        - {roll: "3", name: Bazooka, gives: {badge: anti-tank}}
        - {roll: "4", name: Mortar, gives: {figures: [mortar]}}
        - {roll: "5", name: Double mortar, gives: {figures: [mortar, mortar]}}
        - {roll: "6", name: Machine gun, gives: {figures: [machine-gun]}}
