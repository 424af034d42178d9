kind: art-set
format: 1
name: Map and NATO symbols
description: A staff map with contours and map signs, and square counters with NATO symbols. It takes little ink.
style: map
