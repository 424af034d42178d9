kind: campaign
format: 1
name: Reserve rolls and victory events
description: |
  Rules for a campaign of card battles, compatible with those of Memoir '44. Each side has reserve tokens to spend on
  what two dice offer it, and before every battle but the first it rolls two dice against the enemy, and one more for
  each battle that it has won.
notes: |
  A reserve in staging comes on as its side plays a card, and may then be ordered. An air token is used as a turn
  starts, and does not take the place of that turn's card.

counters:
  tokens: {name: Reserve tokens, per: side, start: 2, max: 20}
  special: {name: Special, per: side, max: 1, labels: [advance, wire]}
  air: {name: Air tokens, per: side, max: 9}
  short: {name: Cards to regain, per: side, max: 20}
  waiting-infantry: {name: Infantry in staging, per: side, max: 9}
  waiting-elite-infantry: {name: Elite infantry in staging, per: side, max: 9}
  waiting-armor: {name: Armor in staging, per: side, max: 9}
  waiting-elite-tanks: {name: Elite armor in staging, per: side, max: 9}
  waiting-artillery: {name: Artillery in staging, per: side, max: 9}

triggers:
  victory-events:
    description: >
      Before each battle but the first, each side rolls 2 dice, and 1 more for each battle that it has won. The side
      that moves first does so first. The dice fall on its enemy in this order: infantry, armor, stars, flags, grenades.
      Each star is a card fewer at the start, but leaves at least one.
    when: before-battle
    side: each
    if: battles > 0
    do:
      - {roll: 2 + side.wins, as: events, text: events}
      - {let: left, to: "showing(infantry, events)"}
      - {run: infantry-event}
      - {let: left, to: "showing(armor, events)"}
      - {run: armor-event}
      - {let: left, to: "max(0, min(showing(star, events), enemy.cards - 1))"}
      - {draw: -left, for: enemy}
      - {change: short, by: left, for: enemy}
      - {let: left, to: "showing(flag, events)"}
      - {run: flag-event}
      - {let: left, to: "showing(grenade, events)"}
      - {run: grenade-event}
  reserve-roll:
    description: >
      Before each battle, each side rolls 2 dice. Each infantry or armor offers such a unit for a token, and each grenade
      infantry, armor or artillery. With a star, that one unit is elite. Each flag gives sandbags, a star and a flag the
      side's special, and two stars an elite unit or an air token: these are free.
    when: before-battle
    side: each
    do:
      - {roll: 2, as: both, text: reserves}
      - {offer: two-stars, if: "showing(star, both) == 2"}
      - {run: advance, if: star in both and flag in both and side.special == 0}
      - {run: wire, if: star in both and flag in both and side.special == 1}
      - {let: die, to: "some(1, both)"}
      - {run: one-die}
      - {let: die, to: both - die}
      - {run: one-die}
  stand-down:
    description: After each battle, its winner gets back a token for each of its units that is still in staging. Air tokens lapse.
    when: after-battle
    side: each
    do:
      - change: tokens
        if: side == winner
        by: side.waiting-infantry + side.waiting-elite-infantry + side.waiting-armor + side.waiting-elite-tanks + side.waiting-artillery
      - {set: air, to: 0}
      - {set: short, to: 0}
      - {set: waiting-infantry, to: 0}
      - {set: waiting-elite-infantry, to: 0}
      - {set: waiting-armor, to: 0}
      - {set: waiting-elite-tanks, to: 0}
      - {set: waiting-artillery, to: 0}

scripts:
  infantry-event:
    description: For each infantry rolled, the enemy picks one of its infantry units, which loses a figure.
    name: Infantry event
    do:
      - {stop: true, if: left < 1}
      - pick: unit
        for: enemy
        among: other.side == enemy and other is infantry
        appeal: 10 * other.figures - other.rows_forward
        text: Pick the infantry unit that loses a figure.
      - {damage: 1, on: picked}
      - {let: left, to: left - 1}
      - {run: infantry-event}
  armor-event:
    description: For each armor rolled, the enemy picks one of its armor units, which loses a figure.
    name: Armor event
    do:
      - {stop: true, if: left < 1}
      - pick: unit
        for: enemy
        among: other.side == enemy and other is armor
        appeal: 10 * other.figures - other.rows_forward
        text: Pick the armor unit that loses a figure.
      - {damage: 1, on: picked}
      - {let: left, to: left - 1}
      - {run: armor-event}
  flag-event:
    description: For each flag, the enemy picks one of its units. It retreats 1 hex, or loses a figure if it cannot.
    name: Flag event
    do:
      - {stop: true, if: left < 1}
      - pick: unit
        for: enemy
        among: other.side == enemy
        appeal: (50 if back(other, 1) else 0) + other.figures - other.height
        text: Pick the unit that retreats a hex, or loses a figure if it cannot.
      - {let: stuck, to: "not back(picked, 1)"}
      - {damage: 1, on: picked, if: stuck}
      - {move_to: "back(picked, 1)", on: picked, if: not stuck}
      - {let: left, to: left - 1}
      - {run: flag-event}
  grenade-event:
    description: For each grenade, the roller picks an enemy unit at full strength, of 2 figures or more. It loses one.
    name: Grenade event
    do:
      - {stop: true, if: left < 1}
      - pick: unit
        among: other.side == enemy and other.lost == 0 and other.full > 1
        appeal: 50 - 10 * other.figures + other.rows_forward
        text: Pick the full-strength enemy unit that loses a figure.
      - {damage: 1, on: picked}
      - {let: left, to: left - 1}
      - {run: grenade-event}
  one-die:
    description: A flag with no star gives sandbags. Any unit that the die offers may be called up for a token.
    do:
      - {run: sandbags, if: flag in die and star not in both}
      - {offer: call-up, if: side.tokens > 0 and (infantry in die or armor in die or grenade in die)}
  sandbags:
    do:
      - pick: unit
        among: other.side == side and not on(other, sandbag)
        appeal: 1 + other.rows_forward - 5 * (other is armor)
        text: Pick the unit that gets sandbags.
      - {lay: sandbag, on: picked}
  advance:
    do:
      - {pick: unit, among: friends(), appeal: other.figures, text: Pick a unit to move up to 2 hexes.}
      - {move_to: "reach(picked, 2)", on: picked, optional: true}
  wire:
    do:
      - {pick: unit, among: friends(), appeal: 1 + other.rows_forward, as: guard, text: Pick the unit that gets wire.}
      - pick: hexes
        most: 2
        among: distance(hex, guard) == 1 and hex.empty and not on(hex, wire)
        text: Pick up to two hexes for the wire.
      - {lay: wire, at: picked}

choices:
  call-up:
    description: A side may spend a token on the unit that a die offers, which goes into staging.
    ask: Call up a reserve for a token? You have {side.tokens}.
    options:
      - name: Infantry
        if: (infantry in die or grenade in die) and star not in both
        appeal: 1
        do: [{change: tokens, by: -1}, {change: waiting-infantry}, {offer: bring-on}]
      - name: Elite infantry
        if: (infantry in die or grenade in die) and star in both
        appeal: 2
        do: [{change: tokens, by: -1}, {change: waiting-elite-infantry}, {offer: bring-on}]
      - name: Armor
        if: (armor in die or grenade in die) and star not in both
        appeal: 3
        do: [{change: tokens, by: -1}, {change: waiting-armor}, {offer: bring-on}]
      - name: Elite armor
        if: (armor in die or grenade in die) and star in both
        appeal: 4
        do: [{change: tokens, by: -1}, {change: waiting-elite-tanks}, {offer: bring-on}]
      - name: Artillery
        if: grenade in die
        appeal: 2
        do: [{change: tokens, by: -1}, {change: waiting-artillery}, {offer: bring-on}]
      - {name: Keep the token}
  two-stars:
    description: A side takes a free elite infantry or elite armor on its own edge, or else an air token.
    ask: Two stars. Which will you have, free?
    options:
      - {name: Elite infantry, appeal: 1, do: [{recruit: elite-infantry, at: edge(side)}]}
      - {name: Elite armor, appeal: 2, do: [{recruit: elite-tanks, at: edge(side)}]}
      - {name: An air token, appeal: 2, do: [{change: air}]}
  bring-on:
    description: A unit in staging may be put on an empty hex of its own edge, or be left to wait.
    ask: Bring a reserve on to your own edge?
    options:
      - name: Bring on the infantry
        if: side.waiting-infantry > 0
        appeal: 1
        do: [{change: waiting-infantry, by: -1}, {recruit: infantry, at: edge(side)}]
      - name: Bring on the elite infantry
        if: side.waiting-elite-infantry > 0
        appeal: 1
        do: [{change: waiting-elite-infantry, by: -1}, {recruit: elite-infantry, at: edge(side)}]
      - name: Bring on the armor
        if: side.waiting-armor > 0
        appeal: 1
        do: [{change: waiting-armor, by: -1}, {recruit: armor, at: edge(side)}]
      - name: Bring on the elite armor
        if: side.waiting-elite-tanks > 0
        appeal: 1
        do: [{change: waiting-elite-tanks, by: -1}, {recruit: elite-tanks, at: edge(side)}]
      - name: Bring on the artillery
        if: side.waiting-artillery > 0
        appeal: 1
        do: [{change: waiting-artillery, by: -1}, {recruit: artillery, at: edge(side)}]
      - {name: Leave it in staging}

rules:
  units:
    elite-infantry: {extends: infantry, move_and_battle: 2}
    elite-tanks: {extends: armor, name: Elite armor, figures: 4}
  triggers:
    regain-cards:
      description: A side that starts short of cards draws one more after each of its turns, until it has regained them.
      when: turn-ends
      if: side.short > 0
      do: [{draw: 1}, {change: short, by: -1}]
    leave-staging:
      description: As it plays a card, a side may bring a unit from staging on to its own edge.
      when: card-played
      if: side.waiting-infantry + side.waiting-elite-infantry + side.waiting-armor + side.waiting-elite-tanks + side.waiting-artillery > 0
      do: [{offer: bring-on}]
    air-token:
      description: As its turn starts, a side may spend an air token to roll 2 dice at each of up to 4 enemy units in a chain.
      when: turn-starts
      if: side.air > 0
      do:
        - pick: units
          most: 4
          optional: true
          among: other.side == enemy and joins(other, picked)
          appeal: 20 + 3 * near(other, enemy, 1) - other.figures + other.rows_forward / 10
          text: Use your air token? Pick up to four enemy units in a chain.
        - {change: air, by: -1}
        - {strike: 2, wild: [star], for_each: picked}
  choices:
    bring-on:
      ask: Bring a reserve on to your own edge?
      options:
        - name: Bring on the infantry
          if: side.waiting-infantry > 0
          appeal: 1
          do: [{change: waiting-infantry, by: -1}, {recruit: infantry, at: edge(side)}]
        - name: Bring on the elite infantry
          if: side.waiting-elite-infantry > 0
          appeal: 1
          do: [{change: waiting-elite-infantry, by: -1}, {recruit: elite-infantry, at: edge(side)}]
        - name: Bring on the armor
          if: side.waiting-armor > 0
          appeal: 1
          do: [{change: waiting-armor, by: -1}, {recruit: armor, at: edge(side)}]
        - name: Bring on the elite armor
          if: side.waiting-elite-tanks > 0
          appeal: 1
          do: [{change: waiting-elite-tanks, by: -1}, {recruit: elite-tanks, at: edge(side)}]
        - name: Bring on the artillery
          if: side.waiting-artillery > 0
          appeal: 1
          do: [{change: waiting-artillery, by: -1}, {recruit: artillery, at: edge(side)}]
        - {name: Leave it in staging}
