# How test_every_key.py stages each word, on the battle in support/probes.py.
# In a staging, `value` is what to try, a key with a dot is a path to set first, and any other goes beside the word.

not played: [
  # Words and pictures for people.
  name, description, look, colour, m44, Briefing, About, Label, Paragraph, Face, Site, Tracing, Version, Example,
  Counter.labels, Side.country, Fielding.division, Staging.division, Choice.ask, Effect.text, GroundType.bridge,
  SheetDesign, MapSource, Shares,
  # Only bots go by these.
  Option.appeal, Effect.appeal,
  # What a file is made of, and what other checks hold it to.
  extends, Scenario, Board, TerrainMap, VariantUse, Seam, Path, Edge, Obstacle, Side.id, Zone.id, Group.id, Badge.classes,
  # Every scenario has these, whatever its rules.
  Side.cards, Side.medals,
  # Drop-in events, which no ruleset has by itself. tests/engine/rules/hosted plays them.
  Faction, Gives, Zone.number,
]

# The kernel and the combat model read these records, so they are tried once with each model, but for the `keys`.
by combat model:
  records:
    [UnitType, Knack, GroundType, Slope, Hazard, Barrier, Badge, Modifier, Counter, Die, Marker, Script, Table, Row,
     Choice, Option]
  keys: [medals, value, holds_cards, belongs_to]

names:
  {class: infantry, face: star, terrain: ground, obstacle: junk, side: axis, zone: middle, badge: swift, unit: tank,
   figure: other, trait: quick, tag: armor, card: all, deck: spares, strategy-card: spare, operation: zeal, group: late}

# Where one of each is, and what it always needs.
records:
  Rules: [rules]
  Players: [rules.players]
  UnitType: [rules.units.foot]
  Knack: [rules.units.foot.knacks.probe]
  UnitStats: [rules.units.tank.stats]
  Weapon: [rules.units.tank.stats.against_squads]
  Badge: [rules.badges.mark]
  Abilities: [rules.badges.mark.abilities]
  Trait: [rules.traits.probe, {rules.figures.man.traits: [probe]}]
  Figure: [rules.figures.man]
  GroundType: [rules.terrain.ground rules.obstacles.thing rules.paths.way]
  GroundStats: [rules.terrain.ground.stats rules.obstacles.thing.stats]
  Slope: [rules.terrain.high.slope]
  Hazard: [rules.terrain.ground.hazard, {dice: [3]}]
  Barrier: [rules.edges.line]
  Card: [rules.cards.card]
  StrategyCard: [rules.strategy.plan]
  Barrage: [rules.strategy.plan.barrage, {rules.strategy.plan.effect: artillery, dice: 6}]
  Recruit: [rules.strategy.plan.brings.1, {rules.strategy.plan: {effect: reinforce, brings: [tank, {type: foot}]}}]
  Deck: [rules.decks.plans]
  Operation: [rules.operations.drill]
  Modifier: [rules.modifiers.probe, {by: 1}]
  Trigger: [rules.triggers.probe, {do: [score: 1]}]
  Terms: [rules.triggers.probe.do.0.with, {rules.triggers.probe: {when: turn-starts, do: [order: 2]}}]
  Counter:
    - rules.counters.n
    - &counted
      rules.counters.n: {start: 1}
      rules.triggers.probe: {do: [{change: n, by: roll(1) - 3}, score: n]}
  Die: [rules.dice.d, {faces: [x, y, z], rules.triggers.probe.do: [{roll: 1, die: d}]}]
  Marker:
    - rules.markers.m
    - {per: hex, rules.triggers.probe: {when: unit-enters, do: [mark: m]}}
  Script: [rules.scripts.s, {do: [score: 1], rules.triggers.probe.do: [run: s]}]
  Table:
    - rules.tables.t
    - &rolled
      rules.tables.t.rows: [{roll: 1-3, do: [score: 1]}, {roll: 4+, do: [score: 2]}]
      rules.triggers.probe.do: [roll_on: t]
  Row: [rules.tables.t.rows.0, *rolled]
  Choice:
    - rules.choices.c
    - &offered
      rules.choices.c.options: [do: [score: 1], do: [score: 2]]
      rules.triggers.probe.do: [offer: c]
  Option: [rules.choices.c.options.0, *offered]
  Side: [sides.0]
  Headquarters: [sides.0.headquarters]
  OperationUse: [sides.0.headquarters.operations.0, {card: zeal}]
  Unit: [units.0]
  Troops: [reinforcements.0.units.0, {reinforcements.0.units: [{type: foot}]}]
  Fielding: [units.0.squad]
  Medal: [medals.0]
  Control: [medals.0.control]
  Zone: [zones.3]
  Group: [reinforcements.0]
  Staging: [reinforcements.0.staging]
  Token: [tokens.0, {badge: swift, side: allies}]

# By record and key, or by key alone.
keys:
  modifiers: {value: {probe: {changes: move, by: 1}}}
  triggers: {value: {probe: {when: unit-enters, do: [score: 1]}}}
  if: {value: round > 1}
  medals: {value: 3, <<: &frail {rules.units.foot.hit_by: [hit, star, miss], rules.units.tank.dice: [9, 9, 9]}}
  value: {value: 3, <<: *frail}
  at: {value: C5}
  bonus_close_only: {value: true, bonus: 2}
  bonus_on_overrun: {value: false, bonus: 2, <<: &overrunning {rules.units.foot.overruns: true, rules.units.foot.dice: [9], rules.units.foot.hit_by: [hit, star, miss]}}
  Rules.die: {value: [hit, flag], rules.triggers.probe: {when: turn-starts, do: [{roll: 3}]}, die: [star, miss]}
  Players.top: {value: 3, .first: axis}
  Side.draws: {value: [3]}
  country: {value: GB, rules.modifiers.probe: {changes: move, by: 1, if: 'unit.country == "GB"'}}
  Unit.medals: {value: 3, units.0.figures: 1, <<: *frail, .first: axis}
  Unit.value: {value: 3, units.0.figures: 1, <<: *frail, .first: axis}
  Troops.medals: {value: 3, rules.triggers.probe: &struck {when: unit-arrives, do: [damage: 9]}}
  Troops.value: {value: 3, rules.triggers.probe: *struck}
  OperationUse.zone: {value: middle, card: drill, rules.operations.drill.refills: 1, units.0.squad.figures: [man]}
  Operation.refills: {sides.0.headquarters.operations: [{card: drill, zone: middle}], units.0.squad.figures: [man]}
  Fielding.aboard: {units.0.at: E4, rules.units.tank.stats.carries: 1}
  Fielding.fortification:
    value: junk
    obstacles.5.at: D4
    rules.obstacles: {thing: {stats: {fortification: true, cover: 5}}, junk: {stats: {fortification: true}}}
  Medal.at: {value: A1}
  Medal.side: {value: allies}
  Zone.hexes: {value: C5 D5}
  Group.zone: {value: out}
  Group.dice: {arrives: roll}
  Group.needs: {arrives: roll}
  Group.scatter: {arrives: paradrop}
  Group.taken: {value: hq, arrives: zone-taken}
  Staging.roll: {value: x, <<: &rivals {reinforcements.0.arrives: roll, reinforcements.1: {id: later, side: allies, arrives: roll, staging: {roll: x}, units: [foot]}}}
  Staging.one_at_a_time: {roll: x, <<: *rivals, reinforcements.0.needs: 1, reinforcements.1.needs: 1, reinforcements.1.staging.one_at_a_time: true}
  Token.cards: {value: 1, deck: spares}
  Token.free_plays: {value: 0, deck: spares}
  Die.faces: {value: [p, q], faces: [x, y]}

  UnitType.class: {value: armor, rules.obstacles.junk.only: [armor]}
  UnitType.figures: {value: 6, rules.triggers.probe: {when: unit-ordered, do: [{score: unit.full}, heal: 1]}}
  UnitType.die: {value: d, rules.dice.d.faces: [hit]}
  UnitType.symbol: {rules.modifiers.probe: {by: 1, if: unit.symbol == star}, rules.dice.d.faces: [star]}
  UnitType.takes_ground: {takes_ground: false, dice: [9]}
  UnitType.overruns: {dice: [9], hit_by: [hit, star, miss]}
  UnitType.battles_on_entry: {rules.terrain.ground.no_battle_on_entry: true}
  UnitType.battles_on_any_entry: {rules.terrain.ground.no_battle_on_entry: true}
  UnitType.clears: {value: [junk, thing]}
  UnitStats.vehicle: {value: false, figures: [man]}
  UnitStats.figures: {value: [other], home: rules.units.foot.stats}
  UnitStats.armor: {value: 6, rules.figures.man.against_vehicles: &gun {range: 6, firepower: 2}}
  UnitStats.carries: {units.0.at: E4}
  Recruit.aboard: {rules.units.tank.stats.carries: 1}
  Knack.close: &knack {dice: 2}
  Knack.unmoved: *knack
  Knack.full_strength: *knack
  Knack.against: {value: [armor], dice: 2}
  Knack.ranged_in: *knack
  Knack.cover: {value: 0, rules.terrain.open: &covered {cover: {infantry: 1}, stats: {cover: 2}}}
  Knack.wild: {value: [star, "1", "2", "3"]}
  Knack.range: {value: 6, rules.units.foot.dice: [3]}
  Figure.suppressive: {value: 9}

  Abilities.specialization: {.tokens: [{badge: swift, side: allies}], rules.badges.swift.abilities.specialization: true}
  Abilities.close_cover: {rules.terrain.open: *covered}
  Abilities.assault_firepower: {}
  Abilities.building_range: &indoors {rules.terrain.open.stats.building: true, rules.terrain.ground.stats.building: true}
  Abilities.building_firepower: *indoors
  Abilities.crew_firepower: {units.1.at: E4, rules.units.tank.stats.traits: [gun], rules.traits.gun.equipment: true}
  Abilities.penetration:
    rules.figures.man.against_vehicles: *gun
    units.6.at: C3
    rules.triggers.probe: {when: unit-ordered, do: [{shoot: 2, by: unit, for_each: other.vehicle}]}
  Abilities.thick_armor: {home: rules.traits.probe, rules.units.tank.stats.traits: [probe], rules.figures.man.against_vehicles: *gun}
  Abilities.leads: {units.1.squad.shaken: 1}
  Abilities.lends_steadiness: {leads: true}
  Abilities.voice: {leads: true, units.3.squad.shaken: 1}
  Abilities.heals_on: {units.1.squad.figures: [man]}
  Abilities.fragile:
    home: rules.traits.probe
    rules.units.tank.stats.traits: [probe]
    rules.triggers.probe: {when: turn-starts, do: [{shoot: 8, for_each: other.vehicle}]}
  Abilities.elusive: {rules.figures.man.against_squads.range: 1}
  Abilities.observer: {rules.strategy.plan: {effect: artillery, barrage: {dice: 2}}}
  Abilities.shifts_losses: {units.3.at: B4, rules.triggers.probe: {when: turn-starts, do: [{shoot: 4, for_each: other.badge == mark}]}}
  Abilities.takes_over: {units.1: {type: tank, squad: {shaken: 2}}, value: 9, rules.units.tank.stats.traits: [big], rules.traits.big.heavy: true}

  GroundType.may_take_ground: {stops: true, rules.units.foot.dice: [9]}
  GroundType.opens: {rules.terrain.ground.impassable: true, rules.terrain.open.only: [armor]}
  GroundType.owned: {cover: {infantry: 2}}
  GroundType.no_digging:
    units.3.at: B4
    units.1.at: C3
    rules.triggers.probe: {when: turn-starts, do: [{order: 9, with: {digs: junk}}]}
  GroundType.battle_within: {value: 0}
  GroundType.advance_unmoved: {value: [infantry, armor], rules.units.foot: {dice: [9], move_and_battle: 3}, units.5.at: B2}
  GroundType.flags_for: {value: [armor], ignore_flags: 2}
  GroundType.cover_from_above: {height: 1, cover: {infantry: 2}, rules.terrain.open.height: 1}
  GroundType.ranges: {value: {infantry: 6}, rules.units.foot.dice: [3], rules.figures.man.against_squads.range: 1}
  GroundType.blocks_sight_from: {value: 1, rules.combat: {with: {adjacent_first: false}}}
  GroundType.home_of: {value: [infantry]}
  GroundType.belongs_to: {value: allies, holds_cards: 1, obstacles.0.side: axis}
  GroundType.open_at_ends: {obstacles.0.ends: [e], map.rows.3: " . G G H . G"}
  GroundType.level_crossing: {stops: true, move_bonus: 1}
  GroundType.towed: {rules.paths.way.home_of: [armor], obstacles.0.at: F3, units.7.at: G3}
  Slope.one_way: {impassable: true, units.0.at: D2}
  Hazard.pool: {value: shared, dice: [1, 4], rules.obstacles.thing.hazard: {dice: [1, 4], pool: shared}}
  GroundType.if_bare: {value: high}
  GroundType.tags:
    value: [wet]
    rules.terrain.spare.tags: [wet]
    rules.modifiers.probe: {changes: move, at_most: 0, if: "on_tagged(unit, wet)"}
  GroundType.lays: {stops: true}
  Slope.foot: {impassable: true}
  Slope.take_ground: {rules.units.foot.dice: [9], rules.terrain.open.height: 0, units.5.at: D2, units.3.at: C2}
  Hazard.decoy_medals: {dice: [0]}
  GroundStats.cover: {value: 5, obstacles.0.at: D3}
  GroundStats.squad_cover: {obstacles.0.at: D3}
  GroundStats.open_to_shells: {cover: 5, units.4.at: C3, rules.triggers.probe.do: [{shell: 4, at: C3}]}
  GroundStats.building: {units.4.at: C3, rules.figures.man.traits: [big], rules.traits.big.building_firepower: 3}
  GroundStats.gun_cover:
    fortification: true
    home: rules.obstacles.thing.stats
    units.6.at: E3
    rules.units.tank.stats.traits: [gun]
    rules.traits.gun.equipment: true
    rules.triggers.probe.do: [{shoot: 1, for_each: other.vehicle}]
  GroundStats.most: {rules.triggers.probe.do: [{lay: thing, at: middle}]}
  GroundStats.blown_by: {value: 1, rules.triggers.probe.do: [{shell: 9, at: C3}]}

  Card.deck: {value: d, when: turn-ends, rules.decks.d.hand: 1}
  Card.role: {when: unit-attacks, do: [score: 1]}
  Card.until: {value: next-turn-ends, modifiers: {probe: {changes: move, by: 1}}}
  Card.zone: {if: "holds(side, card.zone) > 0"}
  Card.sections: {value: {left: 1}}
  Card.units: {value: 1}
  Card.among: {value: other is armor}
  Card.fallback: {among: other.lost > 2}
  Card.dice: {effect: strike}
  Card.dice_for: {value: {allies: 3}, effect: strike}
  Card.wild: {value: [star, miss], bonus: 2}
  Card.obstacle: {effect: dig-in}
  Card.including: {value: other is armor, effect: strike, dice: 1}
  Card.redraw_if: {value: side == allies}
  Card.at_once: {rules.command: {with: {picks_ahead: 1}}}
  Card.takes: {rules.command: {with: {generals: true}}}
  Terms.exact: {home: rules.cards.card.do.0.with, rules.cards.card: {units: 0, do: [order: 1]}, rules.modifiers.more: {changes: orders, by: 1}}
  Card.played_as_if: {value: round > 1, played_as: all}
  Terms.move_and_battle: {value: 0}
  Terms.plain: {home: rules.cards.card.do.0.with, rules.cards.card: {units: 0, do: [order: 1], modifiers: {probe: {changes: move, by: 1}}}}
  StrategyCard.spotter: {do: [score: 1], rules.badges.mark.abilities.observer: 1}
  Barrage.suppressive: {radius: 2}
  Deck.hand: &dealt {home: rules.decks.d, hand: 1, rules.cards.c: {deck: d, count: 9, when: turn-starts, do: [score: 1]}}
  Deck.most: {<<: *dealt, hand: 3}
  Deck.plays: {<<: *dealt, hand: 3}
  Deck.side: {<<: *dealt, value: axis}

  Modifier.role: {home: rules.units.tank.modifiers.probe}
  Modifier.to: {value: 9}
  Modifier.at_least: {value: 9}
  Modifier.after_limits: {at_most: 1}
  Modifier.sees_through: {changes: sight, by: null, at_most: 9, rules.terrain.open.blocks_sight: true}
  Trigger.when: {value: turn-ends}
  Trigger.role: {home: rules.units.tank.triggers.probe, when: unit-damaged}
  Trigger.side: {value: axis}
  Trigger.zone: {when: unit-enters, value: out}
  Trigger.times: {once: per-game}
  Counter.per: {value: side, rules.triggers.probe.do: [change: n]}
  Counter.max: {value: 1, rules.triggers.probe.do: [change: n]}
  Counter.reset: {rules.triggers.probe.do: [change: n, score: n]}
  Marker.turns: {until: turn-ends}
  Marker.stacks: {per: side, triggers: {probe: {when: turn-ends, do: [score: 1]}}, rules.triggers.probe.do: [mark: m, mark: m]}
  Marker.disguise: {value: decoy, rules.markers.decoy.per: hex}
  Marker.triggers: {value: {probe: {when: turn-ends, do: [score: 1]}}}
  Row.roll: {value: 1-5}

quantities:
  sight: {value: {at_most: 1}}
  charge: {value: {by: 3}, rules.units.foot.move_and_battle: 0}
  may-enter: &never {value: {at_most: 0}}
  may-pass: *never
  may-battle: *never
  may-act: *never
  may-be-ordered: *never
  may-exit: {<<: *never, zones.3.hexes: A5 B5 C5 D5 E5 A4 B4 C4 D4 E4 A3 B3}
  may-be-struck: {value: {at_most: 0}, rules.cards.card: {effect: strike, dice: 1}}
  may-heal: {value: {at_most: 0}, rules.triggers.probe: {when: unit-damaged, do: [heal: 1]}}
  may-strike: {value: {at_most: 0}, rules.cards.card: {effect: strike, dice: 1}}
  take-ground:
    value: {at_most: 0}
    rules.units.foot.dice: [9]
    rules.modifiers.other: {changes: reply, at_most: 0}
    rules.modifiers.storm: {by: 20, if: distance == 1}
    rules.modifiers.no-fire: {at_most: 0, if: attack != assault and attack != ordered}
  overrun: {rules.units.foot: {dice: [9], hit_by: [hit, star, miss]}}
  overrun-move: *overrunning
  reply: {value: {by: 4}}
  armor: {rules.figures.man.against_vehicles: *gun}
  saves-on: {value: {to: 1}, rules.terrain.open: *covered}
  sure-saves: {value: {by: 5}, rules.terrain.open: *covered}

moments:
  unit-retreats: {rules.triggers.other: {when: unit-ordered, do: [retreat: 1]}}
  flags-ignored: {rules.units.foot.must_ignore_flags: 1}
  unit-destroyed: {rules.triggers.other: {when: unit-ordered, do: [damage: 9]}}
  unit-exits: {zones.3.hexes: A5 B5 C5 D5 E5 A4 B4 C4 D4 E4 A3 B3}
  medal-lost: {medals.0: {at: D4, control: {owner: axis}}}
  counter-changes: {rules.counters.n: {}, rules.triggers.other.do: [change: n]}

# An effect, under `do`, that has the key. The script then scores 1, or does what `then` says.
effects:
  pick: {do: {pick: unit}}
  ask: {do: {ask: Well}}
  offer: {do: {offer: c}, rules.choices.c.options: [do: [score: 1], do: [score: 2]]}
  let: {do: {let: n, to: 3}, rules.counters.n: {}, then: {score: n}}
  roll: {do: {roll: 1, die: d}, rules.dice.d.faces: [x, y]}
  roll_on: {do: {roll_on: t}, rules.tables.t.rows: [roll: 1+]}
  run: {do: {run: s}, rules.scripts.s.do: [score: 1]}
  say: {do: {say: Hello}}
  order: {do: {order: 1}, when: turn-starts}
  move_to: {do: {move_to: middle}, when: unit-ordered}
  retreat: {do: {retreat: 1}, when: unit-ordered}
  attack: {do: {attack: unit, by: target}, when: attack-resolved}
  attach:
    do: {attach: unit, on: last(friends(other.type == foot))}
    when: unit-ordered
    rules.units.tank.joins: true
  spend: {do: {spend: move}, when: unit-ordered}
  damage: {do: {damage: 1}}
  strike: {do: {strike: 3}, when: unit-ordered}
  heal: {do: {heal: 1}, when: unit-damaged}
  give_badge: {do: {give_badge: swift}}
  withdraw: {do: {withdraw: unit}}
  recruit: {do: {recruit: foot, at: middle}, when: turn-starts}
  bring_on: {do: {bring_on: late}, reinforcements.0.arrives: called}
  advance: {do: {advance: middle}, when: unit-ordered}
  shoot: {do: {shoot: 6}, when: unit-ordered}
  shell: {do: {shell: 6, at: D3}, when: turn-starts}
  suppress: {do: {suppress: 1}}
  rally: {do: {rally: 1}, when: unit-ordered, units.0.squad.shaken: 1}
  fatigue: {do: {fatigue: unit}, when: unit-ordered}
  refresh: {do: {refresh: other, for_each: other.fatigued}, when: turn-ends}
  prepare: {do: {prepare: other, for_each: other.fresh}, when: turn-ends}
  reinforce: {do: {reinforce: [foot]}, when: turn-starts, once: per-game}
  keep_card: {do: {keep_card: true}, home: rules.strategy.plan}
  order_groups: {do: {order_groups: 1}, when: turn-starts}
  mislead: {do: {mislead: march}, when: turn-starts}
  cancel: {do: {cancel: true}, when: unit-attacks}
  adjust: {do: {adjust: -1}, when: unit-would-lose}
  reroll: {do: {reroll: dice}, when: dice-rolled}
  drop_dice: {do: {drop_dice: dice}, when: dice-rolled}
  turn_dice: {do: {turn_dice: dice, to: 6}, when: dice-rolled}
  add_dice: {do: {add_dice: 1}, when: dice-rolled}
  change: {do: {change: n}, rules.counters.n: {}}
  set: {do: {set: n, to: 2}, rules.counters.n: {}}
  mark: {do: {mark: m}, rules.markers.m: {}}
  unmark: &marked
    do: {unmark: m}
    rules.markers.m: {seen_by: owner}
    rules.triggers.marking: {when: unit-ordered, do: [mark: m]}
  reveal: {<<: *marked, do: {reveal: m}}
  lay: {do: {lay: junk}}
  remove: {do: {remove: thing, at: middle}}
  draw: {do: {draw: 1}, when: turn-starts}
  turn_up: {do: {turn_up: d}, rules.decks.d: {}, rules.cards.c: {deck: d, do: [score: 1]}}
  repeat: {do: {repeat: true}, home: rules.cards.card}
  score: {do: {score: 1}}
  extra_turn: {do: {extra_turn: true}, when: turn-starts, once: per-game}
  swap_sides: {do: {swap_sides: true}}
  end: {do: {end: win}}

  among: {do: {pick: unit, among: other.side == side}}
  section: {do: {order: 1, section: left}, when: turn-starts}
  including: {do: {pick: units, most: 1, including: other is armor}}
  least: {do: {pick: number, least: 2, most: 5}}
  most: {do: {pick: units, most: 1}}
  optional: {do: {pick: unit, optional: true}}
  secret: {do: {say: Hush, secret: true}}
  quiet: {do: {roll: 1, die: d, quiet: true}, rules.dice.d.faces: [x, y]}
  step: {do: {pick: unit, step: target}}
  as: {do: {pick: number, most: 5, as: n}, rules.counters.n: {}, then: {score: n}}
  with: {do: {order: 1, with: {move: 0}}, when: turn-starts}
  badge: {do: {recruit: foot, badge: swift, at: middle}, when: turn-starts}
  any_kind: {do: {remove: junk, any_kind: true, at: middle}, rules.obstacles.thing.extends: junk}
  surprise: {do: {attack: unit, by: target, surprise: true}, when: attack-resolved}
  wild: {do: {strike: 3, wild: [star]}, when: unit-ordered}
  die: {do: {roll: 1, die: d}, rules.dice.d.faces: [x, y], rules.die: [hit, flag]}
  deck: {do: {draw: 1, deck: d}, rules.decks.d: {}, rules.cards.c: {deck: d, when: turn-ends, do: [score: 1]}}
  needs: {do: {shoot: 6, needs: 1}, when: unit-ordered}
  suppressive: {do: {shoot: 6, suppressive: true}, when: unit-ordered}
  drift: {do: {shell: 6, at: D3, drift: high}, when: turn-starts}
  lays: {do: {shell: 6, at: C3, lays: junk}, when: turn-starts}
  only: {do: {order_groups: 1, only: [rally]}, when: turn-starts}
  within: {do: {order_groups: 1, within: 0}, when: turn-starts}
  by: {do: {change: n, by: 2}, rules.counters.n: {}}
  to: {do: {let: n, to: 3}, then: {score: n}, rules.counters.n: {}}
  at: {do: {lay: junk, at: middle}}
  around: {do: {lay: junk, around: 1}}
  where: {do: {lay: junk, where: ground}}
  empty: {do: {lay: junk, around: 1, empty: true}}
  for: {do: {score: 1, for: enemy}}
  on: {do: {damage: 1, on: last(enemies())}}
  for_each: {do: {damage: 1, for_each: other.side == enemy}}
  if: {do: {score: 1, if: round > 1}}
  stop: {do: {score: 1, stop: true, if: round > 0}}
