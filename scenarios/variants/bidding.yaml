kind: variant
format: 1
id: bidding
name: Bidding for sides
description: |
  The players bid medals for the side that they want.
rules:
  counters:
    bid: {per: side, max: 3, seen_by: owner}
    wants-other: {per: side, max: 1, seen_by: owner}
  scripts:
    name-a-bid:
      do:
        - {pick: side, as: wanted, secret: true, text: Which side do you want to play?}
        - {pick: number, most: 3, as: medals, secret: true, text: How many medals do you bid for it?}
        - {set: wants-other, to: wanted != side}
        - {set: bid, to: medals}
  triggers:
    bidding:
      when: before-deal
      do:
        - {run: name-a-bid, for: first}
        - {run: name-a-bid, for: second}
        - {swap_sides: true, if: first.wants_other and second.wants_other}
        - {stop: true, if: first.wants_other == second.wants_other}
        - {let: prize, to: second if first.wants_other else first}
        - {let: winner, to: first if first.bid > second.bid or (first.bid == second.bid and roll(1) <= 3) else second}
        - {swap_sides: true, if: winner != prize}
        - {score: winner.bid, for: prize.opponent}
