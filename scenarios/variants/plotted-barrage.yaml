kind: variant
format: 1
id: plotted-barrage
name: Plotted barrage
description: |
  Three times in a game a side may plot a shoot in secret.
rules:
  markers:
    plot:
      per: hex
      seen_by: owner
      until: next-turn-starts
      triggers:
        shoot:
          when: turn-starts
          do:
            - {reveal: plot}
            - {strike: 4}
  triggers:
    plot-a-shoot:
      when: turn-ends
      once: per-side
      times: 3
      do:
        - {pick: hex, optional: true, secret: true, appeal: hex.unit.side == enemy}
        - {mark: plot, at: picked}
