kind: campaign
format: 1
name: "Normandy: the eastern flank"
description: >
  For a week in June 1944 the whole invasion hangs on its left-hand end. The British must seize the Orne bridges,
  get ashore, and close the ring round both before the only panzer division within reach can find the gap.


  Each player keeps one side through four battles. Every medal counts at the end, so a battle that is lost is still
  worth fighting to the last. Reserves are few: a unit that is called up now cannot be called up later.
notes: >
  A short campaign of the usual sort: units do not carry over, and what lasts is medals, objectives and reserve
  tokens. The first battle favours the British, so its loser gets a token, and the German track pays for ground
  that is taken back.
about:
  author: Hexwright
  date: 1944-06-06

sides:
  - {id: allies, name: British, counters: {reserves: 2}, track: [-1, -1, 0, 0, 1, 1, 2]}
  - {id: axis, name: Germans, counters: {reserves: 3}, track: [0, 1, 2, 3]}

battles:
  - id: pegasus
    scenario: pegasus-bridge
    text: Six gliders cast off over the coast. Nobody on the ground has heard them.
    after:
      - {change: reserves, for: loser}
    next:
      - winner: allies
        to: sword
        text: Both bridges are whole, and the word goes out by radio. Now somebody must come up from the sea.
      - winner: axis
        to: sword
        text: The alarm has run the length of the coast. The men in the bunkers have had all night to get ready.
        do:
          - {run: dig-in, for: axis}

  - id: sword
    scenario: sword-beach
    next:
      - winner: allies
        margin: 2
        to: lebisey
        text: The beach is open by noon, and Caen is nine miles off. The order is to go for it.
      - winner: allies
        chosen_by: allies
        name: Push on for Caen
        appeal: side.reserves
        to: lebisey
        text: It has cost too much, but the road is open. One battalion goes on without waiting for its tanks.
      - winner: allies
        chosen_by: allies
        name: Dig in on the ridge
        appeal: 1
        to: periers
        text: Tanks are reported north of Caen. The brigadier stops on the first high ground, and sites his guns.
      - winner: axis
        to: periers
        text: The exits are jammed and the tide is in. The 21st Panzer Division has its chance.

  - id: lebisey
    scenario: normandy/lebisey-wood.yaml
    next:
      - winner: allies
        to: breville
        text: From the edge of the wood the spires of Caen are in plain sight. One gap is left, across the river.
      - winner: axis
        to: breville
        text: Caen will not fall this week. The Germans turn on the paratroops across the river.

  - id: periers
    scenario: normandy/periers-ridge.yaml
    next:
      - winner: allies
        to: breville
        text: Gliders come in over the burning tanks, and the panzers turn back. One gap is left, across the river.
      - winner: axis
        to: breville
        text: There are Germans on the shore between the beaches. Only the bridges still hold the flank together.

  - id: breville
    scenario: normandy/breville.yaml
    before:
      - {change: reserves, for: allies}
      - {change: reserves, for: axis}

victory:
  tie: axis
  grades:
    - {margin: 1, name: A minor victory}
    - {margin: 6, name: A major victory}

counters:
  reserves: {name: Reserve tokens, per: side, max: 9}
  cut-off: {name: Cards to regain, per: side, max: 9}

triggers:
  events:
    name: Event roll
    when: before-battle
    side: each
    if: battles > 0
    do:
      - {roll_on: fortunes-of-war}
      - {roll_on: fortunes-of-war, if: side == winner}
  reserve-roll:
    when: before-battle
    side: each
    if: battles > 0 and side.reserves > 0
    do:
      - {roll_on: what-can-be-spared}
  signals-mended:
    when: after-battle
    side: each
    do:
      - {set: cut-off, to: 0}

tables:
  fortunes-of-war:
    rows:
      - {roll: 1-2, name: A quiet night}
      - roll: "3"
        name: Snipers
        do:
          - {pick: unit, for: enemy, among: other.side == enemy and other is infantry and other.figures > 1,
             appeal: 10 * other.figures - other.rows_forward, text: Pick the infantry unit that loses a figure.}
          - {damage: 1, on: picked}
      - roll: "4"
        name: A lucky shell
        do:
          - {pick: unit, among: other.side == enemy and other.lost == 0 and other.figures > 1,
             appeal: 50 - 10 * other.figures + other.rows_forward, text: Pick the enemy unit that loses a figure.}
          - {damage: 1, on: picked}
      - roll: "5"
        name: Lines cut
        do:
          - {draw: -1, for: enemy}
          - {change: cut-off, for: enemy}
      - {roll: "6", name: Time to dig, do: [{run: dig-in}]}
  what-can-be-spared:
    rows:
      - {roll: "1", name: Nothing}
      - {roll: 2-4, name: Infantry, do: [{offer: call-up}]}
      - {roll: "5", name: Infantry or artillery, do: [{offer: call-up}]}
      - {roll: "6", name: Infantry or armor, do: [{offer: call-up}]}

choices:
  call-up:
    ask: Spend a reserve token? You have {side.reserves}.
    options:
      - {name: Call up infantry, appeal: 1, do: [{change: reserves, by: -1}, {recruit: infantry, at: edge(side)}]}
      - name: Call up artillery
        if: rolled == 5
        appeal: 2
        do: [{change: reserves, by: -1}, {recruit: artillery, at: edge(side)}]
      - name: Call up armor
        if: rolled == 6
        appeal: 3
        do: [{change: reserves, by: -1}, {recruit: armor, at: edge(side)}]
      - {name: Keep the token}

scripts:
  dig-in:
    do:
      - pick: unit
        among: other.side == side and other is infantry and other.terrain != ocean and not on(other, sandbag) and not on(other, bunker)
        appeal: 1 + other.rows_forward
        text: Pick the infantry unit that gets sandbags.
      - {lay: sandbag, on: picked}

rules:
  triggers:
    lines-mended:
      description: A side that starts short of cards draws one more after each of its turns, until it has regained them.
      when: turn-ends
      if: side.cut-off > 0
      do:
        - {draw: 1}
        - {change: cut-off, by: -1}
