kind: ruleset
format: 1
id: card-battles-expanded
name: Card battles, expanded
description: |
  Card battles with the ground and troops of every front: jungle, wadis, caves, thin ice, minefields and bridges;
  engineers, snipers, cavalry, ski troops, Tigers, trains, boats and destroyers.
extends: card-battles
rules:
  units:
    japanese-infantry:
      name: Japanese infantry
      extends: infantry
      charge: 2
      must_ignore_flags: 1
      knacks:
        fresh-assault: {close: true, full_strength: true, dice: 1}
    destroyer:
      name: Destroyer
      class: ship
      look: ship
      figures: 3
      move: 2
      move_and_battle: 2
      dice: [3, 3, 2, 2, 1, 1, 1, 1]
      hit_by: [grenade]
      needs_sight: false
      ignore_flags: 1
      knacks:
        ranged-in: {ranged_in: 3, dice: 1}
      modifiers:
        no-repairs: {changes: may-heal, at_most: 0, description: It is never healed.}
    carrier:
      name: Aircraft carrier
      extends: destroyer
      look: carrier
      move_and_battle: 0
      needs_sight: true
      dice: []
      knacks:
        ranged-in: {ranged_in: 0, dice: 0}
    landing-craft: &unarmed
      name: Empty landing craft
      class: boat
      look: landing-craft
      figures: 3
      move: 2
      move_and_battle: 0
      dice: []
      hit_by: [grenade]
    locomotive:
      <<: *unarmed
      name: Train
      class: train
      look: train
      figures: 4
      move: 3
      ignore_flags: 1
      modifiers:
        no-new-wagon: {changes: may-heal, if: unit.figures == 1, at_most: 0, description: A lost wagon is not replaced.}
      triggers:
        wagon-hit:
          when: unit-damaged
          if: unit.figures <= 1
          quiet: true
          description: It retreats backwards along the track. The third hit removes the wagon behind it.
          do: &uncoupling [{remove: towed-wagon, around: 1}]
        leaving: {when: unit-exits, quiet: true, description: The wagon leaves the board with it., do: *uncoupling}
    wagon: {<<: *unarmed, name: Lone wagon, class: train, look: wagon}
    truck: {name: Trucks, extends: infantry, look: truck, move_and_battle: 0, dice: [], takes_ground: false}

  badges:
    engineers:
      name: Engineers
      look: castle
      colour: "#a3541d"
      classes: [infantry]
      changes:
        clears: [minefield, roadblock, abatis]
        clears_in_battle: [wire]
        knacks:
          demolitions: {close: true, cover: 0}
    sniper:
      name: Sniper
      look: crosshair
      colour: "#3f5a36"
      classes: [infantry]
      changes:
        look: sniper
        figures: 1
        move_and_battle: 2
        dice: [1, 1, 1, 1, 1]
        hit_by: [grenade]
        retreat: 3
        battles_on_any_entry: true
        medals: 0
        # A Japanese sniper has none of the infantry's bonuses.
        charge: 0
        must_ignore_flags: 0
        knacks:
          marksman: {cover: 0, wild: [star]}
          rifle-only: {against: [armor, ship], forbidden: true}
          fresh-assault: {dice: 0}
    anti-tank:
      name: Anti-tank infantry
      look: rocket
      colour: "#b0701c"
      classes: [infantry]
      changes:
        look: bazooka
        takes_ground: false
        knacks:
          tank-hunters: {unmoved: true, against: [armor], wild: [star]}
    early-anti-tank: {name: Early anti-tank infantry, extends: anti-tank, changes: &early {move_and_battle: 0, charge: 0}}
    machine-gun:
      name: Machine gun
      look: bullets
      colour: "#4a4f55"
      classes: [infantry]
      changes:
        look: machine-gun
        takes_ground: false
        knacks:
          sustained-fire: {unmoved: true, against: [infantry], wild: [star]}
    early-machine-gun: {name: Early machine gun, extends: machine-gun, changes: *early}
    early-mortar:
      name: Early mortar infantry
      look: bomb
      colour: "#5d4a86"
      classes: [infantry]
      changes:
        look: mortar
        <<: *early
        takes_ground: false
        knacks:
          mortar: {unmoved: true, indirect: true, cover: 0}
    mortar:
      name: Mortar infantry
      look: bomb
      colour: "#5d4a86"
      classes: [infantry]
      changes:
        look: mortar
        takes_ground: false
        knacks:
          mortar: {unmoved: true, indirect: true, cover: 0, range: 4}
    big-gun:
      name: Big gun
      look: shell
      colour: "#8c2332"
      classes: [artillery]
      changes:
        look: big-gun
        dice: [3, 3, 2, 2, 1, 1, 1, 1]
        knacks:
          ranged-in: {ranged_in: 3, dice: 1}
    mobile-artillery:
      name: Mobile artillery
      look: track
      colour: "#3f5a36"
      classes: [artillery]
      changes: {look: self-propelled-gun, move: 2, move_and_battle: 1}
    heavy-anti-tank:
      name: Heavy anti-tank gun
      look: diamond
      colour: "#2b2b2b"
      classes: [artillery]
      changes:
        look: anti-tank-gun
        dice: [2, 2, 2, 2]
        needs_sight: true
        knacks:
          tank-hunters: {against: [armor], wild: [star]}
    flame-tank:
      name: Flame tank
      look: flame
      colour: "#c2481b"
      classes: [armor]
      changes:
        look: flame-tank
        knacks:
          flames: {close: true, cover: 1}
    tiger:
      name: Tiger
      look: claws
      colour: "#2b2b2b"
      classes: [armor]
      changes: {look: heavy-tank, figures: 1, confirmed_by: [grenade]}
    wittmann:
      name: Tiger ace (Wittmann)
      extends: tiger
      look: crown
      changes:
        knacks:
          ace: {unmoved: true, dice: 1}
    italians: {name: Italians, look: shield, colour: "#2f7d4f"}
    elite-italians: {name: Italian special forces, extends: italians, look: dagger, classes: [infantry], changes: {move_and_battle: 2}}
    elite-italian-armor: {name: Italian elite armor, extends: italians, look: chevrons, classes: [armor], changes: {figures: 4}}
    cavalry:
      name: Cavalry
      look: horseshoe
      colour: "#7a4b22"
      classes: [infantry]
      changes: {look: cavalry, move: 3, move_and_battle: 3, dice: [2, 1], overruns: true}
      modifiers:
        no-dash: {changes: overrun-move, at_most: 0, description: It makes no further move before an overrun.}
    ski-troops:
      name: Ski troops
      look: skis
      colour: "#5b8db8"
      classes: [infantry]
      changes: {look: skier, figures: 3, move: 3, move_and_battle: 3, dice: [3, 2], retreat: 3, battles_on_any_entry: true}
    motorized: {name: Motorized, look: wheel, colour: "#4a4f55"}

  terrain:
    beach: {keeps_away: [ship]}
    ocean: {home_of: [ship, boat]}
    church: {name: Church, extends: town, look: church, ignore_flags: 1}
    factory: {name: Factory, extends: town, look: factory}
    station: {name: Station, extends: town, look: station}
    castle: {name: Castle, extends: church, look: castle}
    barracks: {name: Barracks, extends: town, look: barracks}
    lighthouse: {name: Lighthouse, extends: town, look: lighthouse}
    power-plant: {name: Power plant, extends: town, look: power-plant}
    prison-camp: {name: Prison camp, extends: town, look: prison-camp, ignore_flags: 1}
    radar-station: {name: Radar station, extends: town, look: radar, no_battle_on_entry: false, ignore_flags: 1}
    hill-town: {name: Hill town, extends: town, look: hill-town, height: 1, cover_from_above: true}
    wooded-hill: {name: Wooded hill, extends: forest, look: wooded-hill, height: 1, cover_from_above: true}
    jungle:
      name: Jungle
      look: jungle
      stops: true
      may_take_ground: true
      battle_within: 1
      advance_unmoved: [armor]
      cover: {infantry: 1, armor: 2}
      blocks_sight: true
    marsh: {name: Marsh, look: marsh, only: [infantry, armor], stops: true, leave_limit: 1, bogs: [armor]}
    paddy: {name: Rice paddy, extends: marsh, look: paddy}
    mountain:
      name: Mountain
      look: mountain
      only: [infantry]
      fixes: [artillery]
      height: 2
      cover: {infantry: 2, armor: 2}
      ranges: {artillery: 7}
      slope: {impassable: true}
    ridge: {name: Ridge, extends: hill, look: ridge, stops: true}
    steep-hill: {name: Steep hill, extends: hill, look: steep-hill, slope: {slow_up: true}}
    sea-bluff:
      name: Sea bluff
      extends: hill
      look: bluff
      slope: {foot: [beach], only: [infantry], slow_up: true, slow_down: true}
    cliff: {name: Cliff, extends: sea-bluff, look: cliff, slope: {take_ground: false}}
    impassable-hill: {name: Impassable hill, extends: hill, look: crags, impassable: true}
    towering-hill: {name: Towering hill, extends: hill, look: crags, impassable: true, screens: [artillery]}
    escarpment: {name: Escarpment, look: escarpment, impassable: true, blocks_sight: true}
    cave:
      name: Cave
      extends: hill
      look: cave
      only: [infantry]
      modifiers: &cave-modifiers
        dug-deep:
          changes: cover
          role: target
          if: based_on(target, japanese-infantry) and unit.class in [infantry, armor]
          at_least: 2
          description: Against Japanese infantry in it, infantry and armor lose 2 dice from any height.
        no-way-back:
          changes: must-ignore
          if: based_on(unit, japanese-infantry)
          at_least: 30
          description: Japanese infantry in it must ignore all flags.
      triggers:
        tunnels: &tunnels
          name: Move through the caves
          when: instead-of-move
          if: based_on(unit, japanese-infantry) and hexes(hex.empty and hex.terrain in [cave, mountain-cave])
          description: It may go to any empty cave as its whole move, and battle.
          do:
            - move_to: hexes(hex.terrain in [cave, mountain-cave])
              text: "Pick the cave where {unit} comes out."
              appeal: 1 + count(other.side == enemy and distance(other, hex) <= 2)
        sealing: &sealing
          name: Seal the cave
          when: instead-of-battle
          if: >-
            unit is infantry and unit.close_dice > 0 and not near(unit, enemy, 1)
            and not friends(based_on(other, japanese-infantry))
          description: >-
            The other side's infantry on it, next to no enemy, may roll its dice for range 1 instead of battling.
            A star seals the cave.
          do:
            - &sealing-roll {roll: unit.close_dice, as: charges, text: sealing the cave}
            - {lay: hill, if: star in charges}
    mountain-cave:
      name: Mountain cave
      extends: mountain
      look: mountain-cave
      modifiers: *cave-modifiers
      triggers:
        tunnels: *tunnels
        sealing: {<<: *sealing, do: [*sealing-roll, {lay: mountain, if: star in charges}]}
    ruins:
      name: Ruins
      look: ruins
      only: [infantry]
      stops: true
      no_battle_on_entry: true
      cover: {infantry: 1, armor: 2}
      ignore_flags: 1
      blocks_sight: true
    fortress:
      name: Fortress
      look: fortress
      only: [infantry]
      cover: {infantry: 1, armor: 2}
      ignore_flags: 30
      blocks_sight: true
    trench:
      name: Trench
      look: trench
      only: [infantry, armor]
      stops: true
      no_battle_for: [armor]
      cover: {infantry: 1, armor: 1}
      ignore_flags: 1
      flags_for: [infantry]
    oasis: {name: Oasis, look: oasis, stops: true, cover: {infantry: 1, armor: 1}, ignore_flags: 1, blocks_sight: true}
    healing-oasis:
      name: Healing oasis
      extends: oasis
      triggers:
        recovery: &recovery
          name: Recover
          when: instead-of-move
          if: unit is infantry and unit.lost > 0 and not near(unit, enemy, 1)
          description: >-
            Ordered infantry in it, next to no enemy, may recover instead of moving and battling. It rolls a die for
            each card held, counting the one played. Each infantry face or star restores a figure.
          do:
            - {roll: side.cards + 1, as: faces, text: recovery}
            - &healing {heal: "showing(infantry, faces) + showing(star, faces)"}
            - {spend: orders}
    hospital:
      name: Field hospital
      look: hospital
      blocks_sight: true
      triggers:
        recovery:
          <<: *recovery
          description: >-
            Ordered infantry in it, next to no enemy, may recover instead of moving and battling. It rolls 6 dice.
            Each infantry face or star restores a figure.
          do: [{roll: 6, as: faces, text: recovery}, *healing, {spend: orders}]
    headquarters: {name: HQ tents, look: camp, blocks_sight: true, holds_cards: 1}
    tents: {name: Supply tents, look: camp, blocks_sight: true}
    town-hq: {name: Headquarters in the town, extends: town, holds_cards: 1}
    depot: {name: Supply depot, look: depot, blocks_sight: true}
    cemetery: {name: Cemetery, look: cemetery, ignore_flags: 1}
    dam: {name: Dam, look: dam, only: [infantry], ignore_flags: 1, blocks_sight: true}
    ravine: {name: Ravine, look: ravine, only: [infantry], ignore_flags: 1}
    wadi:
      name: Wadi
      look: wadi
      open_at_ends: true
      modifiers:
        banks:
          changes: cover
          role: target
          if: unit.class in [infantry, armor] and not on_a_kind_of(unit, wadi)
          at_least: 1
          description: Infantry and armor that attack into it from outside lose a die.
        firing-in:
          changes: dice
          role: target
          if: distance > 1 and unit.class in [infantry, armor] and not on_a_kind_of(unit, wadi)
          at_most: 0
          description: They must be next to it.
        firing-out:
          changes: dice
          if: distance > 1 and not on_a_kind_of(target, wadi)
          at_most: 0
          description: A unit in it attacks other ground only at range 1.
    gully: {name: Gully, extends: wadi, look: gully}
    pier: {name: Pier, look: pier, slope: {foot: [ocean], impassable: true, one_way: true}}
    lake: {name: Lake, look: lake, impassable: true, blocks_sight_from: 2}
    frozen-river: {name: Frozen river, look: frozen-river, hazard: {dice: [2], hits: [star], in_retreat: true}}
    fordable-stream: {name: Fordable stream, extends: river, look: fordable-stream, impassable: false, stops: true, may_take_ground: true}
    wide-river: {name: Wide river, extends: river, look: wide-river, screens: [infantry]}
    airfield: {name: Airfield, look: airfield}
    high-ground: {name: High ground, look: high-ground}

  obstacles:
    field-bunker: {name: Field bunker, extends: bunker, look: field-bunker, owned: false}
    seawall: {name: Seawall, extends: sandbag, look: seawall, leaves_with_unit: false, owned: true}
    pontoon: {name: Pontoon bridge, extends: bridge, look: pontoon}
    rope-bridge: {name: Rope bridge, extends: bridge, look: rope-bridge}
    rail-bridge:
      name: Railway bridge
      extends: bridge
      look: rail-bridge
      stops_classes: [armor, artillery]
      may_take_ground: true
      home_of: [train]
    long-bridge: {name: Long bridge section, extends: bridge, look: long-bridge, open_at_ends: true}
    broken-bridge: {name: Broken bridge, look: broken-bridge}
    roadblock: {name: Roadblock, look: roadblock, only: [infantry], stops: true, cover: {infantry: 1, armor: 1}, ignore_flags: 1}
    abatis: {name: Abatis, extends: roadblock, look: abatis}
    dragons-teeth: {name: Dragon's teeth, look: dragons-teeth, only: [infantry], stops: true}
    ford: {name: Ford, look: ford, opens: true, stops: true, penalty: {infantry: 1, armor: 1, artillery: 1}, no_digging: true}
    minefield: {name: Minefield, look: minefield, stops: true, hazard: {dice: [0, 0, 0, 1, 1, 2, 2, 3, 4], pool: minefield}}
    prize-minefield: {name: Prize minefield, extends: minefield, hazard: {decoy_medals: 1}}
    camouflage:
      name: Camouflage
      look: camouflage
      leaves_with_unit: true
      modifiers:
        unseen: {changes: dice, role: target, if: distance > 1, at_most: 0, description: Its unit can be attacked only at range 1.}
        no-strikes: {changes: may-be-struck, at_most: 0, description: Air Power and Barrage cannot hit it.}
      triggers:
        opening-fire:
          when: attack-rolled
          quiet: true
          description: It is also lost when its unit battles.
          do: [{remove: camouflage}]
        walking-in:
          when: unit-enters
          if: how != arrive
          quiet: true
          description: It hides no unit that moves in.
          do: [{remove: camouflage}]
    boat:
      name: Boats
      look: boat
      carried: true
      modifiers:
        launching:
          changes: may-enter
          if: here.terrain in [river, wide-river]
          at_least: 1
          description: The unit may enter a river.
        embarking:
          changes: may-pass
          if: >-
            here.terrain in [river, wide-river] and not bridged(here)
            and (start.terrain not in [river, wide-river] or bridged(start))
          at_most: 0
          description: It stops on doing so from land.
        unsteady:
          changes: dice
          if: &afloat unit.terrain in [river, wide-river] and not bridged(unit)
          by: -1
          description: On the river it has 1 die fewer.
      triggers:
        no-way-back:
          when: flags-rolled
          if: *afloat
          description: There, each flag costs it a figure instead of a retreat.
          do: [{let: flags, to: amount}, {adjust: -amount}, {damage: flags}]
        landing:
          when: unit-enters
          if: >-
            how != arrive and start.terrain in [river, wide-river] and not bridged(start)
            and (unit.terrain not in [river, wide-river] or bridged(unit))
          quiet: true
          description: The boats are lost on landing.
          do: [{remove: boat}]
    landing-craft:
      name: Landing craft
      look: landing-craft
      carried: true
      modifiers:
        speed: {changes: move, to: 2}
        under-way:
          changes: may-pass
          if: on(here, ocean) and here.empty
          at_least: 1
          description: The ocean does not stop it.
      triggers:
        landing:
          when: unit-enters
          if: not on(unit, ocean)
          quiet: true
          description: The craft is gone once it lands.
          do: [{remove: landing-craft}]
    towed-wagon:
      name: Train wagon
      look: wagon
      towed: true
      blocks_sight: true
      modifiers:
        coupled: {changes: may-enter, if: unit is not train, at_most: 0, description: No other unit may enter it.}
    aircraft: {name: Aircraft, look: aircraft}
    star-marker: {name: Star marker, look: star}
    arrow: {name: Arrow, look: arrow}

  paths:
    railway: {home_of: [train]}
    wadi: {name: Wadi, look: wadi, lays: wadi}
    gully: {name: Gully, look: gully, lays: gully}
