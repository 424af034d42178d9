# What a file's medals and options mean in Hexwright.

# The side that scores each medal; the usual name of each comes first. Any other is for the Axis.
medals: {medal0: "", medal1: allies, medal2: axis, medal4: allies, medal6: allies, medal7: axis}

# The variant that each option switches on, with the settings `with`.
#   value       the only value that switches it on
#   side        the setting that takes the option's value, a side. With `both`, that may be ALL, which sets `both`
#   fields      for an option that is an object: the setting that each of its keys gives
#   ticks       for its keys that list numbers from 0: the yes-or-no setting that each number ticks
#   marks       the yes-or-no setting that a word switches on, under whichever key. It is written under `option`
#   country     `who` is the side of that country, if there is one
#   zone        the zone that the option's hexes become
#   sets, of    it has no variant, but gives a side to a setting of others
#   words_only  no file has it: only a briefing gives it
#   title       gives it a cue, "TITLE rules are in effect" or what it `says`, if briefings.yaml has none
options:
  russian_commissar_rule: {use: commissar, with: {who: allies}, side: who}
  blitz_rules: {use: blitz, with: {who: axis}}
  partial_blitz_rules: {use: slow-armor, with: {who: allies}, side: who, both: true}
  air_strikes_rules: {use: air-strikes, with: {who: allies}, side: who, both: true}
  british_commonwealth: {use: commonwealth}
  commonwealth_for_all: {use: commonwealth, with: {everyone: true, who: allies}, words_only: true}
  north_african_desert_rules: {use: desert}
  gung_ho: {use: gung-ho, with: {who: allies}, country: US}
  night_visibility_rules: {use: night, with: {roller: allies}}
  night_visibility_reverse_rule: {use: nightfall, with: {roller: allies}}
  night_visibility_team_turn: {sets: roller, of: [night, nightfall]}
  italy_royal_army: {use: italian-army}
  italy_high_command: {use: italian-command, with: {who: axis}}
  deck_name: {use: no-air-power, value: AIR_POWER_AS_ARTILLERY_BOMBARD_DECK}
  deck_reshuffling: {use: one-deck, with: {winner: axis}, value: false}
  mine_deck_name: {}
  smoke_screen: {use: smoke-screen, with: {who: allies}, fields: {side: who}}
  blowbridge_opt2:
    use: bridge-demolition
    with: {who: axis, any_bridge: false}
    fields: {side: who}
    marks: {NEED_NEIGHBOUR_UNIT: need_unit}
  # reserves.py has the settings of these two.
  armor_breakthrough_rules: {use: armor-breakthrough}
  supply_train_rules: {use: supply-train}
  hill317: {use: air-observers, with: {who: allies, posted: "holds(side, hill-317) > 0"}, zone: hill-317}
  air_power_as_artillery: {use: air-power-as-artillery, side: who, words_only: true}
  air_power_barred: {use: grounded, side: who, both: true, words_only: true}
  infantry_exit_counts_2: {use: infantry-exits}
  must_have_unit_exit: {use: must-exit, fields: {side: who, min_nbr_units: units}}
  empty_section_medals:
    use: empty-section
    fields: {side: who, count_for: medals}
    ticks: {sections: [left, centre, right]}
  growing_hand: {use: growing-hand, side: who, words_only: true}
  fog: {use: thick-fog, words_only: true}
  general_winter: {use: general-winter, with: {who: axis}, words_only: true}
  flooded_fields: {use: flooded-fields, words_only: true}
  winter_weather: {use: winter-weather, words_only: true}

# Variants that clash, and what options that give them together become.
together:
  nightfall:
    given: [{use: night}, {use: nightfall}]
    become: [{use: nightfall, with: {roller: allies}}]
  blitz:
    given: [{use: blitz}, {use: air-strikes, with: {who: axis}}]
    become: [{use: blitz, with: {who: axis}}]
  strikes-for-both:
    given: [{use: blitz}, {use: air-strikes}]
    become: [{use: slow-armor, with: {who: allies}}, {use: air-strikes, with: {both: true}}]
