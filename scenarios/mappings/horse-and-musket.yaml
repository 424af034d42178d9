# No railways, and nothing modern unless it is asked for.
extends: card-battles
keep_modern: false

areas:
  - {id: sea, terrain: ocean, share: 0.5, shores: natural=coastline}
  - {id: water, terrain: river, share: 0.45, tags: [natural=water, waterway=riverbank, landuse=reservoir|basin]}
  - id: villages
    terrain: town
    share: 0.5  # They have grown since.
    village: 3
    tags: landuse=residential
    buildings: {tags: building=*, spread: 15, cluster: 4, count: 25}
    centres: place=city|town|village|hamlet|suburb
  - {id: woods, terrain: forest, share: 0.4, tags: [landuse=forest, natural=wood, landcover=trees]}
  - {id: marshes, terrain: marsh, share: 0.4, tags: [natural=wetland|marsh|mud, wetland=*]}
  - {id: beaches, terrain: beach, share: 0.35, tags: natural=beach|sand|shingle}
  - {id: fields, terrain: fields, share: 0.6, tags: landuse=farmland|vineyard}

paths:
  - {id: rivers, path: river, tags: waterway=river|canal|tidal_channel}
  - {id: main-roads, path: road, tags: highway=motorway|trunk|primary|secondary}
  - {id: local-roads, path: road, tags: highway=tertiary, up_to: 800}
  - {id: lanes, path: road, tags: highway=unclassified|road, used: false}

levels:
  - {open: hill, fields: hill}

ratios: {men: 600, horses: 400, tanks: 15, guns: 8}

types:
  line: [infantry, inf, foot, musketeer, fusilier, militia, guard, infanterie]
  light-infantry: [jager, chasseur, skirmisher, rifle, riflemen, grenzer, croat, voltigeur, ranger]
  cavalry: [cav, horse, dragoon, carabinier, kavallerie, cavalerie]
  hussars: [husaren, light cavalry, light horse, light dragoon, lancer, uhlan, cossack]
  cavalry + cuirassiers: [heavy cavalry, heavy horse, kurassier]
  guns: [artillery, arty, cannon, battery, howitzer, pounder, pdr, artillerie]

sides: {}
