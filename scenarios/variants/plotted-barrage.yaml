kind: variant
format: 1
id: plotted-barrage
name: Plotted barrage
description: |
  Three times in a game a side may plot a shoot in secret, which lands a turn later.
needs: {command: cards, combat: symbol-dice}
parameters:
  times: {type: number, default: 3, min: 1, max: 20, description: How many shoots each side has in a game.}
  dice: {type: number, default: 4, min: 1, max: 12, description: The dice of a shoot.}
rules:
  paragraphs:
    plotted-barrage:
      name: Plotted barrage
      text: >-
        Up to {times} times in a game, as its turn ends, a side may secretly pick any hex. The enemy is told only that
        a shoot is plotted. As the side's next turn starts the hex is shown, and any unit there, of either side,
        is struck with {dice} dice. The plot then lapses.
  markers:
    plot:
      name: Plotted shoot
      per: hex
      seen_by: owner
      until: next-turn-starts
      colour: "#b3541e"
      triggers:
        shoot:
          name: Plotted barrage
          when: turn-starts
          do:
            - reveal: plot
            - {strike: $dice, for_each: units_in(here)}
  triggers:
    plot-a-shoot:
      name: Plotted barrage
      when: turn-ends
      once: per-side
      times: $times
      do:
        - pick: hex
          optional: true
          secret: true
          text: "Plotted barrage: pick a hex in secret. It is shelled as your next turn starts."
          appeal: hex.unit.side == enemy and not near(hex.unit, side, 2)
        - {mark: plot, at: picked}
