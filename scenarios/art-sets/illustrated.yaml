kind: art-set
format: 1
name: Illustrated
description: Woods, roofs and figures, as on a board game's table. Each nation has its own colour, emblem, helmets and tanks.
style: illustrated
