kind: variant
format: 1
id: bidding
name: Bidding for sides
description: |
  The players bid medals for the side that they want, which evens out a one-sided battle.
needs: {command: cards}
parameters:
  highest: {name: Highest bid, type: number, default: 3, min: 1, max: 9, description: The most medals that can be bid.}
rules:
  paragraphs:
    bidding:
      name: Bidding for sides
      text: >-
        Before cards are dealt, each player secretly names a side and a bid of 0 to {highest}, and both are
        shown together. If they name different sides, each gets theirs, free. Otherwise the higher bidder gets
        it, and the other player starts with that many medals. Equal bids are settled by lot, and paid in the
        same way.
  triggers:
    bidding:
      name: Bidding for sides
      when: before-deal
      do:
        # Until the players change places, `first` and `second` stand for who is sitting there.
        - {pick: side, for: first, as: wish_1, secret: true, text: "Which side do you want to play?"}
        - pick: number
          for: first
          most: $highest
          as: bid_1
          secret: true
          text: "How many medals do you bid for {wish_1}?"
          appeal: bid_1 <= 1
        - {pick: side, for: second, as: wish_2, secret: true, text: "Which side do you want to play?"}
        - pick: number
          for: second
          most: $highest
          as: bid_2
          secret: true
          text: "How many medals do you bid for {wish_2}?"
          appeal: bid_2 <= 1
        - say: >-
            The player seated as {first} bids {bid_1} for {wish_1}, and the player seated as {second} bids
            {bid_2} for {wish_2}.
        - {let: first_wins, to: wish_1 != wish_2 or bid_1 > bid_2 or (bid_1 == bid_2 and roll(1) <= 3)}
        - {swap_sides: true, if: wish_1 != first if first_wins else wish_2 != second}
        - {score: "max(bid_1, bid_2)", for: wish_1.opponent, if: wish_1 == wish_2, text: the winning bid}
