# The rules that a briefing can name, and what a transcribed file would have for each.
#
# Patterns are regular expressions for whole words. They meet the text in lower case, with numbers as digits, and
# without HTML, dashes, quotation marks or 's. {side} is any word for a side, and `~` a gap of a few words.

sides:
  allies: |-
    all(?:ied|ies)|americans?|u\.?s\.?(?:a|mc)?|marines?|british|commonwealth|english|canadians?|australians?|anzacs?|
    new zealand(?:ers?)?|russians?|soviets?|red army|french|poles|polish|greeks?|chinese|belgians?|dutch|partisans?
  axis: axis|germans?|wehrmacht|afrika korps|japanese|italians?|finn(?:s|ish)|ro?umanians?|romanians?|hungarians?|vichy

# Words that change what a sentence means.
words:
  optional: optional(?:ly)?|if (?:\w+ ){0,3}(?:used|using)|if (?:you|both players|the players) (?:wish|agree|use|have|own)
  not_in_effect: |-
    (?:not|never|no longer|\w+n't) (?:be )?in (?:effect|force|play|use)|rules? ~ (?:not|\w+n't) (?:be )?(?:apply|used)|
    (?:ignore|without|not use|don't use) ~ rules?|^(?:there are )?(?:no|neither) ~ rules?|rules? (?:is|are) (?:ignored|suspended)
  in_effect: |-
    in (?:effect|force|play|use)|appl(?:y|ies)|(?:is|are) (?:used|active)|
    (?:uses?|using|follows?|play with|under) ~ rules?|rules?(?::|$)
  another_rule_off: '(?<=\S)[;,( ]+(?:but |and |while )?(?:the )?\w+(?: \w+)? rules? (?:is|are) optional|(?<=\S)(?:,| \(| and| while) ?(?:and )?(?:the )?\w+(?: \w+)? rules? (?:is|are) not in'
  both: (?:both|either|each|neither) (?:sides?|players?)
  denial: not|no|never|cannot|neither|none|\w+n't
  # A sentence with one of these is understood only in part.
  limit: until|unless|except|(?:from|after|before|on) (?:turn|round) \d+|for the first|only (?:if|when|once|during)|once per
  # All that may stand in a list of rules beside their names.
  filler: |-
    {side}|the|and|&|both|all|for|of|an?|is|are|rules?|command|special|players?|forces?|units?|sides?|army|also|
    in|this|scenario|battle|game|note|standard|air ?strikes?|will|be|remains?|to|see
  # A sentence of the set-up text with none of these is story.
  ruling: may|must|can|cannot|rolls?|dice|die|hex(?:es)?|rules?|cards?|medals?|turns?|figures?|wins?|flags?
  only_some: |-
    (?:hills?|rivers?|bunkers?|bridges?)(?: hex(?:es)?)? (?:at|near|marked|with|between|next|beside|north|south|east|west|
    (?:in|on) the (?!board|map|battlefield))\w*|(?:\d+|some|(?:nor|sou)thern|(?:ea|we)stern|central) (?:hills?|rivers?)
  at_the_pieces: (?:at|by) the (?:\w+ )?fords?|ford hex(?:es)?

# What a sentence may call the places that it is about, and the pieces that those are.
places:
  bridges?: .*bridge|.*pontoon
  towns?|villages?|city|cities|buildings?|houses?|hamlets?: buildings|.village|bled|whillvillage|wruins
  hills?|hilltops?|heights?|ridges?: .?hills?|dridge|hillroad|hillcurve
  bunkers?|casemates?: .?bunker|casemate
  church(?:es)?: w?church
  factory|factories: w?factory
  airfields?|airstrips?|runways?: .?airfieldX?
  forests?|woods?: woods|wforest|palmtrees|pjungle
  fort(?:ress)?(?:es)?: fortress
  stations?: station
  oasis|oases: oasis
  mountains?: mountain
  stars?|starred: tag1

# A cue is met by a sentence that puts its `name` in effect, refers to its summary `card`, or `says` one of some
# things. Once it is met, sentences that match `explained` count as understood.
#   side      the side that it is for unless the sentence names one. `named`: it must name one or both. `one`: just one.
#             `any`: both unless it names one
#   denies    it is worded with a "not"
#   count     where the briefing gives $count, and `usually` what that is otherwise
#   options   what it adds to `game_info.options`. $SIDE and $nation are those of its side
#   pieces    the names that it is for, `of` its side or its enemy, and `beside` some ground. It can `set` their keys,
#             `rename` them, or put a `tag` on their hexes. `local`: the sentence may be about only some of them
#   needs     names of which the map must have one. With `unless`, the map needs nothing more if it has one of those
#   like      variants that do the same job
cues:
  commissar:
    title: Russian Command
    name: '(?:russian|soviet|red army)(?: rkka)? command|red army|rkka|(?:political )?commissars?'
    card: nations? 2
    explained: commissar|cards? ~ (?:turn ahead|in advance)
    options: {russian_commissar_rule: ALLIES}
  marines:
    title: US Marine Corps Command
    name: (?:u\.?s\.? |united states )?(?:marines? corps|marines?(?= command| rules?)|usmc)|gung ho
    card: nations? 4
    explained: marines? ~ orders? 1 (?:more|additional|extra)
    options: {gung_ho: true}
  japanese:
    title: Imperial Japanese Army
    name: '(?:imperial japanese|japanese imperial)(?: army)?|japanese (?:army|command)|ija'
    card: nations? 3
    explained: yamato|seishin|banzai
    needs: .*jp
  commonwealth:
    title: British Commonwealth Forces
    name: '(?:british )?commonwealth(?: forces?)?|bcf|stiff upper lip'
    card: nations? 5
    explained: stiff upper lip
    unless: .*brit
    options: {commonwealth_for_all: true}
  italians:
    title: Italian Royal Army
    name: (?:italian royal|royal italian) army|regio esercito
    card: nations? 6
    options: {italy_royal_army: true}
  all-italian:
    title: All Axis units are Italian
    says: ["(?:all|every) (?:the )?axis (?:units?|troops|forces) (?:are|is) italians?"]
    pieces: {names: '(?:inf|tank|gun)2?ger', set: {badge: badge38}}
  italian-command:
    title: Italian High Command
    name: italian high command
    options: {italy_high_command: true}
  resistance:
    title: French Resistance
    says:
      - '(?:all|every|each) (?:of )?(?:the )?(?:allied|french)(?: infantry)?(?: units?| troops| forces)? (?:are|is|count|fight) ~ resistance'
      - 'the (?:allies|allied (?:infantry|units|forces)(?: units)?) (?:are|is) (?:all )?(?:french )?resistance'
    explained: (?:resistance|they|these units) ~ (?:battle|retreat|3 figures)|no (?:need|badges?) ~ (?:badges?|needed|required)
    like: [resistance-fighters]
    pieces: {names: 'inf(?:us|brit|ru)', set: {behavior: FRENCH_RESISTANCE}}
  special-forces:
    title: All infantry are special forces
    side: named
    says:
      - >-
        (?:all|every|each) (?:of )?(?:the )?{side} (?:player )?(?:(?:tanks?|armor) and )?infantry(?: and (?:tanks?|armor))?(?: units?)?
        (?:are|is|counts?) ~ (?:elites?|special(?:ized)? (?:forces?|units?)|rangers?|para(?:troop(?:er)?|chutist)?s?|commandos?|(?:panzer ?)?grenadiers?|airborne)
      - (?:all|every|each) (?:of )?(?:the )?{side} units? (?:are|is|counts?) ~ (?:elites?|special forces?|rangers?|paratroop(?:er)?s?|commandos?|grenadiers?)
      - 'the {side} infantry(?: units)? (?:are|is) (?:all )?(?:elite|special forces|rangers|paratroop(?:er)?s|grenadiers)'
    explained: move (?:1 or |up to )?2 hexes and (?:still )?battle|no (?:need|badges?) ~ (?:badges?|needed|required)
    pieces: {names: "inf.+", of: side, rename: {inf: inf2}}
  elite-armor:
    title: All armor is elite
    side: named
    says:
      - >-
        (?:all|every|each) (?:of )?(?:the )?{side} (?:player )?(?:infantry and )?(?:tanks?|armor(?:ed)?|panzers?)(?: and infantry)?(?: units?)?
        (?:are|is|counts?) ~ (?:elites?|special forces?)
      - 'the {side} (?:tanks?|armor)(?: units)? (?:are|is) (?:all )?elite'
    explained: (?:have|has|with) 4 (?:tank )?figures|no (?:need|badges?) ~ (?:badges?|needed|required)
    pieces: {names: "tank.+", of: side, rename: {tank: tank2}}
  blitz:
    title: Blitz
    name: blitz(?:krieg)?
    card: actions? 15
    explained: recon ~ as ~ air power
    replaces: ["slow-armor:allies", "air-strikes:axis"]
    options: {blitz_rules: true}
  air-strikes:
    title: Air strikes
    side: named
    name: air ?strikes?
    says:
      - "(?:{side}|both|either) ~ (?:can|may|able to|capable of|allowed to) (?:also )?(?:call|conduct|launch|make|carry|perform|order|use)(?:ing)? ~ air ?strikes?"
      - "{side} ~ ha(?:s|ve) (?:an? |the )?air ?strikes?"
      - "{side} (?:player |side )?(?:can|may) play (?:a |any )?recon(?: 1)?(?: command)?(?: cards?)? as (?:an? )?air power"
    explained: recon ~ as ~ air power|target ~ section
    options: {air_strikes_rules: $SIDE}
  slow-armor:
    title: Armor moves 2
    side: any
    says:
      - >-
        (?:(?:{side} and )?{side}|all|both sides?|both players?) (?:player )?(?:armor(?:ed)?|tanks?)(?: units?)?
        (?:(?:can|may) )?(?:only )?(?:moves?|movement is (?:limited|reduced|restricted) to|(?:is|are) (?:limited|restricted) to(?: moving)?)
        (?:only |just |up to |at most |a maximum of |1 or |1 to )*2 hexes
      - '^(?:armor|tanks?)(?: units?)? (?:(?:can|may) )?(?:only )?(?:moves?|movement is (?:limited|reduced) to) (?:only |up to )*2 hexes'
    options: {partial_blitz_rules: $SIDE}
  desert:
    title: North African Desert
    name: (?:north africa(?:n)? )?desert(?= (?:rules?|and|war)|,)|north africa(?:n)? desert
    card: actions? 9
    explained: overrun ~ (?:additional|extra|more) hex|(?:additional|extra|more) hex ~ (?:overrun|battle again)
    options: {north_african_desert_rules: true}
  night:
    title: Night Attack
    name: night(?:s|time)? (?:attacks?|combat|fighting|visibility)|night(?= rules?|(?:,| and) [a-z ,]+ rules?| is in effect)
    card: actions? 19
    explained: visibility|night chart|daylight
    options: {night_visibility_rules: true}
  nightfall:
    title: Nightfall
    name: nightfall(?= rules?)
    says: ["(?:night|visibility|chart) ~ ~ (?:in reverse|reversed|backwards?)", "reversed? ~ (?:night|visibility)"]
    explained: visibility|night chart|daylight
    replaces: [night]
    options: {night_visibility_rules: true, night_visibility_reverse_rule: true}
  air-power-as-artillery:
    title: Air Power is played as Artillery Bombard
    says: &bombard
      - air power ~ (?:as|becomes?|replaced (?:by|with)|for) (?:if it were )?(?:an? |the )?artillery bombard(?:ment)?
      - replace ~ air power ~ with ~ artillery bombard(?:ment)?
    explained: artillery bombard
    options: {deck_name: AIR_POWER_AS_ARTILLERY_BOMBARD_DECK}
  own-air-power-as-artillery:
    title: One side plays Air Power as Artillery Bombard
    side: one
    says: *bombard
    replaces: [air-power-as-artillery, air-power-barred]
    options: {air_power_as_artillery: $SIDE}
  air-power-barred:
    title: Air Power cannot be played
    side: named
    denies: true
    says:
      - "{side} ~ (?:cannot|can not|can't|may not|must not|not allowed to|unable to) (?:play|use) (?:the |an? |any )?air power"
      - (?:neither|no) (?:side|player) (?:can|may) (?:play|use) (?:the |an? )?air power
      - air power ~ (?:cannot|can not|may not) be (?:played|used) by (?:the )?{side}
    explained: discards? ~ draws?
    options: {air_power_barred: $SIDE}
  one-deck:
    title: The deck is not reshuffled
    denies: true
    says:
      - '(?:deck|cards|pile|discards) ~ (?:not|never)(?: to)?(?: be)? (?:re ?)?shuffled'
      - (?:not|never|don't|no) re ?shuffl(?:e|ing)
    explained: (?:deck|pile|cards) ~ (?:runs? out|exhausted|empty) ~ (?:axis|germans?) ~ wins?
    options: {deck_reshuffling: false}
  paradrop:
    title: Paradrop
    side: allies
    name: (?:para|air) ?drops?
    card: actions? 20
    says: ["drop(?:s|ped)? ~ (?:figures?|them) ~ ~ (?:from a height|above the (?:board|battlefield|map))",
           "figures? ~ ~ dropped ~ (?:height|above)", "figures? ~ ~ (?:height|inches|above the board) ~ ~ drops?"]
    count: (\d+) (?:\w+ ){0,3}(?:figures?|paratroop\w*)|drops? (\d+) (?:\w+ ){0,2}units?
    usually: 4
    explained: |-
      figures? ~ (?:lands?|falls?|bounces?|ends? up)|drop(?:s|ped)?|(?:fill|complete|add) ~ (?:units?|figures)|
      (?:no|not) ~ medal ~ (?:lost|loss|these|this)|hold ~ figures
    options: {airdrop: {side: $SIDE, range: 4, nbr_units: $count, unit: {name: inf$nation}}}
  oasis-recovery:
    title: Oasis Recovery
    name: oas[ie]s recovery
    card: actions? 10
    pieces: {names: oasis, set: {behavior: OASIS_RECOVERY}}
  capture-hq:
    title: Capture HQ
    name: 'captur(?:e|ing) (?:the )?(?:hqs?|headquarters?)(?:(?: and | & |/| )supply tents?)?|(?:hq|headquarters?) capture'
    card: actions? 17
    pieces: {names: pheadquarter|dcamp, set: {original_owner: $HOLDER}}
  camouflaged-army:
    title: All units are camouflaged
    side: named
    says: ["(?:all|every) (?:of )?(?:the )?{side} units? ~ camouflaged"]
    replaces: [camouflage]
    pieces: {names: '(?:inf|tank|gun).+', of: side, tag: tag15}
  camouflage:
    title: Camouflage
    name: camouflage
    card: actions? 16
    explained: camouflaged?
    unless: tag1[45]
    pieces: {names: tag1, of: any-unit, rename: {tag1: tag15}}
  smoke-screen:
    title: Smoke Screen
    side: allies
    name: smoke ?screens?
    card: actions? 21
    says: ["{side} ~ (?:can|may) (?:lay|place|put) ~ smoke ?screen"]
    explained: smoke
    options: {smoke_screen: {side: $SIDE}}
  armor-breakthrough:
    title: Armor Breakthrough
    side: allies
    name: armor(?:ed)? break ?throughs?
    card: actions? 22
    count: '(\d+) (?:\w+ ){0,2}(?:armor|tank)s?(?: units?)? ~ break ?through|break ?through ~ ~ (?<!action )(?<!actions )(\d+) (?:\w+ ){0,2}(?:armor units|tank)'
    usually: 2
    options: {armor_breakthrough_rules: {$SIDE: {name: tank$nation, nbr_units: $count}}}
  blown-bridges:
    title: Blowing Up Bridges
    side: axis
    name: blow(?:ing)? (?:up )?(?:the |a )?bridges?|bridge demolitions?
    card: actions? 2
    says: ["{side} ~ (?:can|may) (?:attempt to |try to )?(?:blow(?: up)?|destroy|demolish) ~ bridges?"]
    explained: option (?:no\.? )?2|star ~ bridge|bridge ~ (?:blown|destroyed|removed)
    like: [blown-bridge]
    options: {blowbridge_opt2: {side: $SIDE}}
    pieces: {names: "(?:w|p|rail|wrail)?bridge|w?pontoon", set: {behavior: CAN_BE_BLOWN}, local: true}
  mines:
    title: Lays the mines
    side: named
    says:
      - "{side} ~ (?:lays?|places?|sets?|puts?|deploys?)(?: out| down| up)? (?:all )?(?:the |his |their |its |\\d+ )*mine(?:s| ?fields?)"
      - 'mine(?:s| ?fields?) (?:are|is) (?:laid|placed|set)(?: out)? by (?:the )?{side}'
    pieces: {names: tag3, set: {side: $SIDE}}
  field-bunkers:
    title: Field Bunkers
    says:
      - bunkers? (?:\w+ ){0,4}(?:are|is|as) (?:all |a )?field bunkers?
      - (?:either|both|any) (?:sides?|players?) ~ (?:claim|use) (?:the |all )*bunkers?
      - bunkers? ~ (?:claimed|used) ~ by (?:either|both)
    explained: (?:either|both) (?:sides?|players?) ~ defensive
    unless: "[pwd]bunker|casemate"
    pieces: {names: bunker, rename: {bunker: casemate}, local: true}
  bunkers:
    title: Controls the bunkers
    side: named
    says:
      - "{side} (?:\\w+ ){0,2}(?:controls?|owns?|(?:is|are) in control of|has control of) (?:all )?(?:of )?(?:the |both |\\d+ )*bunkers?"
      - bunkers? (?:(?:are|is) (?:controlled|owned) by|belongs? to) (?:the )?{side}
    explained: claim ~ defensive position
    unless: "[pwd]bunker|casemate"
    pieces: {names: bunker, set: {original_owner: $SIDE}, local: true}
  bluff:
    title: Sea bluffs
    says: ["hills? ~ ~ (?:is|are|as|forms?) (?:an? )?(?:sea )?bluffs?"]
    explained: (?:up|down) ~ bluffs?|bluffs? ~ (?:normal|regular|ordinary) hill
    like: [cliffs]
    pieces: {names: &hills ".?hills?|hillroad|hillcurve", beside: beach, set: {behavior: BLUFF}}
  cliff:
    title: Cliffs
    says: ["hills? ~ ~ (?:is|are|as|forms?) (?:an? )?(?:sea |steep )?cliffs?"]
    explained: (?:up|down) ~ cliffs?|cliffs? ~ (?:normal|regular|ordinary) hill
    like: [cliffs]
    pieces: {names: *hills, beside: beach, set: {behavior: CLIFF}}
  steep-hills:
    title: Steep hills
    name: steep hills?
    says:
      - hills? ~ (?:is|are) (?:all |very |considered )*steep(?! cliff| bluff)
      - hills? ~ (?:takes?|costs?|requires?|is|counts as) (?:a )?2 (?:hex(?:es)? )?(?:moves?|hexes|movement)
      - (?:takes?|costs?) 2 (?:moves|hexes) ~ (?:climb|up) ~ hills?
    pieces: {names: *hills, set: {behavior: STEEP_HILL}, local: true}
  impassable-hills:
    title: Impassable hills
    says: ["hills? ~ (?:is|are|as) (?:all |considered )*impassable(?! (?:to|for|by) (?!all))"]
    pieces: {names: *hills, set: {behavior: IMPASSABLE_HILL}, local: true}
  fordable-stream:
    title: Fordable Stream
    name: fordable streams?
    card: terrain 61
    says: ["(?:is|are|as) (?:an? |all )?fordable streams?"]
    replaces: [fordable-river]
    pieces: {names: &rivers "river(?:FL|FR|X|Y)?|curve|pond|pmouth", set: {behavior: FORDABLE_STREAM}, local: true}
  fordable-river:
    title: Fordable river
    name: fordable rivers?
    says: ["(?:rivers?|streams?|creek|canal) ~ (?:(?:is|are|as) (?:all |considered )*fordable|(?:can|may) be forded)", "(?:is|are|as) (?:an? )?fordable(?: rivers?)?"]
    unless: ford
    pieces: {names: *rivers, set: {behavior: FORD}, local: true}
  frozen-river:
    title: Frozen river
    name: frozen rivers?
    card: terrain 47
    says: ["(?:rivers?|streams?|canal) ~ (?:is|are|has|have) (?:all |completely )?frozen", "(?:is|are) (?:a )?frozen rivers?"]
    unless: wriver.*|wcurved
    pieces: {names: "river(?:FL|FR)?|curve", rename: {river: wriver, curve: wcurved}, local: true}
  permanent:
    title: Permanent medal
    side: any
    says:
      - 'permanent(?: \w+){0,3} (?:medals?|objectives?)'
      - (?:medals?|objectives?) (?:is|are) permanent
      - (?:medals?|it|they) ~ (?:still counts?|continues? to count|(?:is|are) kept|stays?|remains?) ~ (?:even (?:if|after|when)|after) ~ (?:moves? (?:off|away)|leaves?|vacate[sd]|eliminated)
      - (?:keeps?|retains?) ~ medals? ~ even (?:if|after|when)
    like: [permanent-medals]
    pieces: {names: &medals "medal\\d+", of: side, set: {medal.permanent: true}}
  majority:
    title: Majority medal
    side: any
    says: ["majority(?: \\w+){0,3} (?:medals?|objectives?)", "(?:medals?|objectives?) ~ ~ majority", "majority ~ ~ medals?"]
    explained: majority|more units
    pieces: {names: *medals, of: side, grouped: true, set: {medal.majority: true}}
  worth:
    title: Objective worth several medals
    side: any
    says: ["(?:objectives?|bridges?|towns?|villages?|hills?|airfields?) ~ (?:worth|counts? (?:as|for)) [2-9] (?:victory )?medals"]
    count: (?:worth|counts? (?:as|for)) (\d+)
    usually: 2
    pieces: {names: *medals, of: side, set: {medal.counts_for: $count}}
  turn-start:
    title: Medal counted at turn start
    side: any
    says: ["turn start", "start of turn (?:medals?|objectives?)"]
    explained: (?:start|beginning) of ~ turn
    pieces: {names: *medals, of: side, set: {medal.turn_start: true}}
  sole-control:
    title: Sole control medal
    side: any
    says: [sole control]
    pieces: {names: *medals, of: side, grouped: true, set: {medal.sole_control: true}}
  last-to-occupy:
    title: Medal for the last to occupy
    side: any
    says: ["last (?:side |player )?to occupy"]
    pieces: {names: *medals, of: side, set: {medal.last_to_occupy: true}}
  sudden-death:
    title: Sudden death
    side: named
    says:
      - (?:occup|hold|control|captur)\w* ~ ~ ~ (?:wins?|victory) (?:the (?:game|battle) )?(?:immediately|at once|instantly|outright)
      - (?:occup|hold|control|captur)\w* ~ ~ ~ (?:(?:immediate|instant)(?:ly)? (?:wins?|victory)|sudden death)
      - (?:(?:immediate|instant)ly wins?|wins? (?:immediately|at once|instantly)|sudden death) ~ ~ (?:occup|hold|control|captur)\w*
    count: (?:occup|hold|control|captur)\w* (?:any |at least |all |the )*(\d+)
    wins: true
  tank-medals:
    title: Tanks are worth 2 medals
    side: axis
    says:
      - (?:kill|destroy|eliminat)\w* (?:an? |any |each |the )?(?:{side} |enemy )?(?:tanks?|armor|panzers?) ~ (?:worth|counts?|gives?|scores?|earns?) (?:as |for )?2 (?:victory )?medals
      - '(?:{side} )?(?:tanks?|armor|panzers?)(?: units?)? (?:\w+ ){0,2}(?:killed|destroyed|eliminated) ~ (?:worth|counts?|gives?|scores?|earns?) (?:as |for )?2 (?:victory )?medals'
      - '(?:{side} )?(?:tanks?|armor)(?: units?)? (?:is|are) (?:each )?worth 2 (?:victory )?medals'
      - 2 (?:victory )?medals for (?:each|every) (?:{side} |enemy )?(?:tank|armor)
    by_enemy: true
    pieces: {names: tank.+, of: side, set: {behavior: GERMAN_2VICTANK}}
  growing-hand:
    title: Growing hand
    side: axis
    scenario_id: "2"
    says: ["(?:draws?|takes?) 2 ~ ~ first 2 turns", "first 2 turns ~ ~ draws? 2"]
    explained: draws? (?:2|1)|(?:hand of|hold|have) 4|surprised?|rest of the (?:game|battle|scenario)
    options: {growing_hand: $SIDE}
  fog:
    title: Fog
    name: fog(?= rules?| is in effect|(?:,| and) [a-z ,]+ rules?)
    says: ["(?:fog|mist) ~ ~ ~ only (?:\\w+ ){0,2}grenades?", "(?:beyond|more than|over) (?:a )?(?:range (?:of )?1|1 hex) ~ only grenades?"]
    explained: only (?:\w+ ){0,2}grenades?|grenades? only
    options: {fog: true}
  general-winter:
    title: General Winter
    name: general winter
    says: ["general winter ~ ~ ~ (?:2 dice|grenades?)"]
    explained: rolls? 2 (?:battle )?dice|grenade ~ ~ figure|unit ~ (?:lost|eliminated) ~ medal
    options: {general_winter: true}
  flooded-fields:
    title: Flooded fields
    name: flooded fields?
    card: terrain 23
    says: ["(?:is|are|as) (?:all |considered )*flooded fields?", "fields are flooded"]
    explained: flooded
    options: {flooded_fields: true}
  winter-weather:
    title: Winter Weather
    name: winter weather
    card: actions? 26
    options: {winter_weather: true}

# Sentences that only repeat what the file gives anyway, each with what the map must then have.
repeats:
  "": |-
    ^(?:none|n/a|no special rules?.*|(?:the )?(?:standard|normal|usual) ~ rules? appl(?:y|ies))$|
    ^(?:special rules?|conditions of victory|victory(?: conditions)?|briefing|set ?up|notes?):?$|
    ^(?:the )?{side}(?: player| side| forces| commander)?:?(?: \[?[a-z /]{0,25}\]?)?:$|^{side}(?: player)?$|
    ^(?:(?:the )?{side}(?: player)?:? )?\d+ (?:victory )?medals?(?: each| to win| for .*)?$|
    (?:first ~ (?:to|with)|needs?) ~ \d+ medals?(?: wins?| to win|$)|
    (?:takes?|gets?|receives?|holds?|starts? with|:) \d+ (?:command )?cards?(?: each)?(?:$|,? (?:and )?(?:you )?(?:moves?|go|plays?))|^\d+ command cards$|
    (?:moves?|go(?:es)?|plays?) (?:first|second)$|(?:overlord|breakthrough) (?:command )?(?:rules|deck|cards)|
    needs? \d+ medals and (?:the )?{side} \d+$|air sortie|shuffle the other|rivers? ~ (?:impassable|only be crossed ~ bridges?)|
    (?:is|are) explained (?:on|in)|^(?:see|refer to|read) (?:the )?(?:p\.|page|rule)
  medals: |-
    (?:captures?|occup(?:y|ies)|holds?) ~ ~ (?:counts? as|is worth|gains?|scores?) (?:1|an?) (?:victory )?medal|
    (?:place|put) ~ (?:objective|victory) medals?|(?:as long as|while) ~ (?:remains?|stays?|occupie[sd]|holds?|stands?)|
    no longer counts?|temporary(?: \w+){0,2} (?:medals?|objectives?)|(?:is|are) (?:each )?(?:an? )?(?:medal objectives?|objective medals?)
  badges: |-
    (?:place|put|use) ~ (?:badges?|tokens?) ~ (?:units?|hex)|(?:with|marked by|wearing) ~ badges? (?:is|are)|
    move (?:1 or |up to )?2 hexes and (?:still )?battle|(?:have|has) 4 (?:tank )?figures|troops \d+|special weapons? assets?|swas? \d+
