kind: variant
format: 1
id: growing-hand
name: Growing hand
description: |
  One side starts with a small hand, which grows. It draws two cards after each of its first turns.
needs: {command: cards}
parameters:
  who: {name: Who is surprised, type: side, default: second, description: The side whose hand grows.}
  start: {name: Cards at the start, type: number, default: 2, min: 1, max: 12, description: Its hand at the start.}
  turns: {name: Turns of growth, type: number, default: 2, min: 1, max: 12, description: The turns after which it draws two.}
rules:
  command:
    with:
      hand: cards + $who * ($start - cards)
      growth: $who * $turns
