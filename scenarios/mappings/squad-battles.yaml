# A hex is a few dozen metres across, so single buildings, lanes and brooks all count.
extends: card-battles
hex_size: 50
shares: {wood: 20, town: 15, hill: 22, open: 55}  # Squads need more cover.

areas:
  - {id: sea, terrain: ocean, share: 0.5, shores: natural=coastline}
  - {id: wide-rivers, terrain: river, share: 0.5, tags: [waterway=riverbank, water=river|canal]}
  - {id: ponds, terrain: pond, share: 0.4, tags: [natural=water, landuse=reservoir|basin]}
  - {id: churches, terrain: church, share: 0.08, tags: building=church|chapel|cathedral}
  - id: buildings
    terrain: town
    share: 0.25
    buildings: {tags: building=*, spread: 6}
    centres: place=city|town|village|hamlet|suburb
    village: 7
  - {id: woods, terrain: forest, share: 0.4, tags: [landuse=forest|orchard, natural=wood, landcover=trees]}
  - {id: marshes, terrain: stream, share: 0.4, tags: [natural=wetland|marsh|mud, wetland=*]}
  - {id: rough-ground, terrain: rough, share: 0.4, tags: [natural=scrub|heath|scree|bare_rock, landuse=quarry]}
  - {id: beaches, terrain: beach, share: 0.35, tags: natural=beach|sand|shingle}
  - {id: fields, terrain: fields, share: 0.6, tags: landuse=farmland|vineyard}

paths:
  - {id: rivers, path: river, tags: waterway=river|canal|tidal_channel}
  - {id: main-roads, path: road, tags: highway=motorway|trunk|primary|secondary|tertiary}
  - {id: lanes, path: road, tags: highway=unclassified|road, up_to: 150}
  - {id: streets, path: road, tags: highway=residential|living_street|track, used: false}

edges:
  - {id: brooks, edge: stream, tags: waterway=stream, up_to: 100}
  - {id: hedges, edge: hedge, tags: [barrier=hedge, natural=tree_row], up_to: 100}
  - {id: walls, edge: wall, tags: barrier=wall|city_wall, up_to: 100}

levels:
  - {open: hill, fields: hill, rough: hill, forest: wooded-hill, town: hill-town}
  - {open: summit, fields: summit, rough: summit, forest: wooded-summit, town: summit-town}

ratios: {men: 10, horses: 10, tanks: 1, guns: 1}

types:
  squad: [infantry, inf, rifle, rifleman, riflemen, grenadier, panzergrenadier, volksgrenadier, fusilier, marine, militia, section]
  squad + engineer: [pioneer, sapper]
  squad + anti-tank: [bazooka, piat, panzerschreck, panzerfaust]
  elite-squad: [elite, elite infantry, ranger, commando, paratrooper, airborne, fallschirmjager]
  command-squad: [command, officer, headquarters, hq]
  machine-gun-squad: [machine gun, mg, mg squad, mg section, machine gun section, hmg, lmg]
  german-machine-gun-squad: [mg 42, mg 34]
  mortar-squad: [mortar, mortar section, artillery, howitzer]
  sherman: [m 4, firefly, cromwell, t 34, tank (allies), armor (allies), armour (allies)]
  panzer-iii: [pz iii, pzkpfw iii, panzer 3]
  panzer-iv: [pz iv, pzkpfw iv, panzer 4, stug, assault gun, tank (axis), panzer (axis), armor (axis), armour (axis)]
  half-track: [halftrack]
  truck: [lorry]
  six-pounder: [6 pdr, anti tank gun, at gun, pak, gun (allies), gun (axis)]
