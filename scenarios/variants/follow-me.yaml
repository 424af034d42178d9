kind: variant
format: 1
id: follow-me
name: Follow me
description: |
  When an officer advances, a squad that was beside him may come along for nothing.
applies_to: [squad-battles]
needs: {combat: firepower}
rules:
  paragraphs:
    follow-me:
      name: Follow me
      text: >-
        Once in a round for each officer, when his squad ends an Advance, one fresh squad in or next to the hex
        that it started from may Advance at once. It must end in or next to the officer's hex. This costs no
        action, fatigues the follower, and draws op fire as usual. A follower that is stopped stays there.
  counters:
    followers: {name: Followers, per: unit, reset: round, seen_by: nobody}
  scripts:
    call-a-follower:
      name: Follow me
      do:
        - {stop: true, if: "unit.followers >= figures_of(unit, officer)"}
        - pick: unit
          among: >-
            other.side == side and other.squad and other.fresh and distance(other, start) <= 1
            and moves(other) - (moves(other) - within(unit, 1))
          optional: true
          as: follower
          text: "Follow me: pick a squad to follow {unit}."
          appeal: distance(other, unit) - 1
        - change: followers
        - advance: within(unit, 1)
          on: follower
          text: "Follow me: pick where {follower} goes, in or next to the officer's hex."
          appeal: 1 if on(hex, minefield) else 2
        - run: call-a-follower
  triggers:
    follow-me:
      name: Follow me
      when: action-ends
      if: action == advance and figures_of(unit, officer) > 0
      do:
        - run: call-a-follower
