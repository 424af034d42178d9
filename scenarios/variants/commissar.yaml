kind: variant
format: 1
id: commissar
name: Commissar
description: |
  Orders must be approved, so one side picks each card a turn before it plays it. A Recon or a Counter-Attack may be
  played straight from the hand instead, and an Ambush is played as usual.
needs: {command: cards}
parameters:
  who: {name: Who has the commissar, type: side, default: first, description: The side that picks its cards ahead.}
rules:
  command:
    with: {picks_ahead: $who}
