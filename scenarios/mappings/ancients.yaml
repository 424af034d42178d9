# Only the lie of the land: no roads, and no towns, which have moved or grown since.
extends: card-battles
keep_modern: false

areas:
  - {id: sea, terrain: lake, share: 0.5, shores: natural=coastline}
  - {id: wide-rivers, terrain: river, share: 0.5, tags: [waterway=riverbank, water=river]}
  - {id: lakes, terrain: lake, share: 0.45, tags: natural=water}
  - {id: woods, terrain: forest, share: 0.4, tags: [landuse=forest, natural=wood, landcover=trees]}
  - id: broken-ground
    terrain: broken-ground
    share: 0.4
    tags: [natural=scrub|heath|scree|bare_rock|wetland|marsh, wetland=*]

paths:
  - {id: rivers, path: river, tags: waterway=river}

edges: []

levels:
  - {open: hill}

ratios: {men: 2500, horses: 1500}

types:
  light-infantry: [light foot, skirmisher, javelin, javelinmen, velite, velites, psiloi, akontistai]
  bowmen: [bowman, archer, bow, toxotai, sagittarii]
  slingers: [sling, funditores]
  auxilia: [auxiliary, auxiliaries, peltast, thureophoroi, caetrati]
  warriors: [warband, tribesmen, gaul, celt, galatian]
  medium-infantry: [infantry, inf, foot, medium foot, legion, legionary, legionaries, cohort, hastati, principes,
    swordsmen, spearmen, scutarii]
  heavy-infantry: [heavy foot, phalanx, phalangite, hoplite, pike, pikemen, triarii, hypaspist]
  light-cavalry: [light horse, horse archer, mounted archer, numidian, tarentine, prodromoi]
  medium-cavalry: [cavalry, cav, horse, horsemen, medium horse, equites]
  heavy-cavalry: [heavy horse, cataphract, companion, hetairoi]
  leader: [general, commander, king, consul, legate, tribune, chief, chieftain, strategos]

sides: {}
