# How map tags become terrain, and how the words of an order of battle become units.
# A list of names, such as [lake, river], means the first of them that the rules have.
borrows: card-battles-expanded  # Terrain that the rules lack, such as marsh, is copied from here.

areas:  # The first that covers its share of a hex takes the hex.
  - {id: sea, terrain: ocean, share: 0.5, shores: natural=coastline}
  - {id: wide-rivers, terrain: river, share: 0.5, tags: [waterway=riverbank, water=river|canal]}
  - id: lakes
    terrain: [lake, pond, river]
    share: 0.45
    tags: [natural=water, landuse=reservoir|basin]
  - id: towns
    terrain: town
    share: 0.35
    tags: landuse=residential|commercial|retail|industrial
    buildings: {tags: building=*, spread: 20, cluster: 4, count: 12}
    centres: place=city|town|village|hamlet|suburb
  - {id: woods, terrain: forest, share: 0.4, tags: [landuse=forest, natural=wood, landcover=trees]}
  - {id: marshes, terrain: marsh, share: 0.4, tags: [natural=wetland|marsh|mud, wetland=*]}
  - {id: beaches, terrain: beach, share: 0.35, tags: natural=beach|sand|shingle}

paths:
  - {id: rivers, path: river, tags: waterway=river|canal|tidal_channel}
  - id: main-roads
    path: road
    tags: highway=motorway|trunk|primary|secondary
  - {id: local-roads, path: road, tags: highway=tertiary, up_to: 800}
  - {id: lanes, path: road, tags: highway=unclassified|residential|road, used: false}
  - {id: railways, path: railway, tags: railway=rail|narrow_gauge|light_rail|preserved, unless: service=*, since: 1835}
  - {id: old-railways, path: railway, tags: railway=abandoned|disused|dismantled|razed, used: false}

edges:
  - {id: streams, edge: stream, tags: waterway=stream, used: false}
  - {id: hedges, edge: hedge, tags: [barrier=hedge, natural=tree_row], used: false}
  - {id: walls, edge: wall, tags: barrier=wall|city_wall, used: false}

labels:  # Where names would collide, the first listed is kept.
  - {id: town-names, tags: [place=city, place=town, place=village]}
  - {id: hamlet-names, tags: [place=suburb|hamlet, natural=peak|hill], up_to: 600}
  - {id: farm-names, tags: place=isolated_dwelling|farm|locality, up_to: 150}
  - {id: river-names, tags: waterway=river|canal}

# In percent of the land: the most wood, town and hill, and the least open ground. They follow published scenarios.
shares: {wood: 18, town: 10, hill: 15, open: 64}

heights: natural=peak|hill|ridge|arete  # These give hills where there is no elevation grid.

levels:  # What each terrain becomes on high ground.
  - {open: hill, forest: wooded-hill, town: hill-town}

modern:
  - highway=motorway|motorway_link
  - motorroad=yes
  - highspeed=yes
  - railway=light_rail
  - landuse=commercial|retail|industrial|reservoir|basin
  - water=reservoir|basin|wastewater
  - building=garage|garages|carport|retail|supermarket|industrial|warehouse|hangar

ratios: {men: 150, horses: 150, tanks: 15, guns: 6}

types:  # Words for each unit type. After a plus sign comes a badge.
  infantry: [inf, rifle, rifleman, riflemen, foot, grenadier, panzergrenadier, volksgrenadier, fusilier, marine,
    paratrooper, paratroop, parachute, airborne, glider, fallschirmjager, jager, engineer, pioneer, sapper,
    machine gun, militia, volkssturm, infanterie, schutzen]
  infantry + special-forces: [ranger, commando, elite infantry]
  infantry + resistance: [partisan, maquis, ffi]
  armor: [armour, armored, armoured, tank, panzer, char, blinde, sherman, cromwell, churchill, stuart, firefly,
    panther, t 34, stug, assault gun, tank destroyer, jagdpanzer, armoured car, armored car, greyhound, puma,
    matilda, valentine, crusader, comet, grant, chaffee, pershing, hellcat, wolverine, achilles, hetzer, marder,
    jagdpanther, sturmgeschutz, pzkpfw, kv]
  armor + elite-armor: [elite armour, heavy tank, tiger]
  artillery: [arty, gun, howitzer, battery, cannon, mortar, flak, pak, pounder, pdr, nebelwerfer, artillerie,
    priest, sexton, wespe, hummel, katyusha, 88s, 105s, 155s, long tom, bofors]

sides:  # Words for each side, by its id.
  allies: [allied, ally, us, usa, american, united states, uk, gb, british, britain, commonwealth, canadian, canada,
    french, france, polish, poland, soviet, ussr, russian, red army, alliierte]
  axis: [german, germany, de, wehrmacht, italian, italy, japanese, japan, axe, achse]
