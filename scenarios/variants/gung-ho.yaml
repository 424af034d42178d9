kind: variant
format: 1
id: gung-ho
name: Gung-ho
description: |
  One side's cards order one more unit than they say, as the Marines' do. A card for several sections
  gives one more order in all, and Medics & Mechanics tends two units. Their Finest Hour, Air Power and Barrage
  gain nothing.
needs: {command: cards}
parameters:
  who: {name: Who is gung-ho, type: side, default: first, description: The side that orders more units.}
rules:
  command:
    with: {extra_orders: $who}
