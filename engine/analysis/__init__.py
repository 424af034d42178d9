"""Many games between bots, and what they say about a scenario.

A `Trial` is what gets played, `Workers` fill a `Batch` with its games, and a `Study`, a `Comparison` or a
`Tuner` decides which batches to fill. Worker processes import this package, so it imports nothing itself.
"""
