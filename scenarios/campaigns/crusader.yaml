kind: campaign
format: 1
name: Crusader
description: >
  In November 1941 the Eighth Army drives into Libya to relieve Tobruk, and meets the Afrika Korps on ground as bare
  as a table. For three weeks the same few regiments fight each other again and again, with fewer tanks each morning.


  Each side has five named units, which go through all three battles. They keep their losses, and they learn: a unit
  that comes through a battle gains experience, and one that is wiped out starts again with raw crews. At the end,
  each unit with 2 Experience or more is worth a point.
notes: >
  The named units are in each scenario under their own names, so every battle can also be played by itself. The
  loser's workshops get more to do than the winner's, which keeps one bad day from settling everything.
about:
  author: Hexwright
  date: 1941-11-18

sides:
  - {id: allies, name: British}
  - {id: axis, name: Germans}

units:
  - {id: hussars, side: allies, type: armor, name: 8th Hussars, rebuilt: 2}
  - {id: third-tanks, side: allies, type: armor, name: 3rd Royal Tanks, rebuilt: 2}
  - {id: fifth-tanks, side: allies, type: armor, name: 5th Royal Tanks, rebuilt: 2}
  - {id: rifles, side: allies, type: infantry, name: King's Royal Rifles, rebuilt: 3}
  - {id: horse-artillery, side: allies, type: artillery, name: Horse Artillery, rebuilt: 1}
  - {id: fifth-panzers, side: axis, type: armor, name: 5th Panzers, rebuilt: 2}
  - {id: eighth-panzers, side: axis, type: armor, name: 8th Panzers, rebuilt: 2}
  - {id: scouts, side: axis, type: armor, name: 3rd Scouts, rebuilt: 2}
  - {id: gunners, side: axis, type: infantry, name: 8th Machine Gunners, rebuilt: 3}
  - {id: flak, side: axis, type: artillery, name: 33rd Flak, rebuilt: 1}

battles:
  - id: gabr-saleh
    scenario: crusader/gabr-saleh.yaml
    next:
      - to: sidi-rezegh
        text: Night leaves the field to {winner}. Both armies turn towards the airfield below Tobruk.

  - id: sidi-rezegh
    scenario: crusader/sidi-rezegh.yaml
    next:
      - winner: allies
        to: ed-duda
        text: The escarpment is held, and the garrison of Tobruk comes out to meet its rescuers.
      - winner: axis
        to: sidi-omar
        text: Rommel takes the British for beaten, and leads all that will still run in a dash for Egypt.

  - {id: ed-duda, scenario: crusader/ed-duda.yaml}
  - {id: sidi-omar, scenario: crusader/sidi-omar.yaml}

victory:
  score: side.total_medals + count(other.side == side and other.experience >= 2)
  tie: winner

counters:
  experience: {per: unit, max: 3}

triggers:
  lessons:
    when: after-battle
    do:
      - {change: experience, for_each: survivors}
  badges:
    description: Between battles, a unit with 1 Experience gets the Blooded badge, and one with 2 the veteran badge of its arm.
    when: after-battle
    if: battles < 3
    do:
      - {give_badge: blooded, for_each: other.experience == 1}
      - {give_badge: veteran-armor, for_each: other.experience == 2 and other is armor}
      - {give_badge: veteran-infantry, for_each: other.experience == 2 and other is infantry}
      - {give_badge: veteran-artillery, for_each: other.experience == 2 and other is artillery}
  replacements:
    when: after-battle
    if: battles < 3
    do:
      - {heal: 1, for_each: survivors}
  workshops:
    when: after-battle
    side: loser
    if: battles < 3
    do:
      - {pick: units, most: 3, among: other.side == side and other.lost > 0,
         appeal: other.lost + other.experience + (other is armor),
         text: "Pick up to three units, which each regain a figure."}
      - {heal: 1, for_each: picked}

rules:
  badges:
    blooded: {name: Blooded, look: star, colour: "#a9781a", changes: {ignore_flags: 1}}
    veteran-armor: {extends: blooded, look: chevrons, colour: "#8c2332", classes: [armor], changes: {dice: [4, 3, 3]}}
    veteran-infantry: {extends: veteran-armor, classes: [infantry], changes: {dice: [4, 2, 1]}}
    veteran-artillery: {extends: veteran-armor, classes: [artillery], changes: {dice: [4, 3, 2, 2, 1, 1]}}
