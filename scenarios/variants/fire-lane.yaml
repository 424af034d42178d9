kind: variant
format: 1
id: fire-lane
name: Fire lane
description: |
  A machine gun may sweep a straight row of hexes for the rest of the round.
applies_to: [squad-battles]
needs: {combat: firepower}
parameters:
  dice: {type: number, default: 2, min: 1, max: 12, description: The dice against a squad that enters the lane.}
  needs: {type: number, default: 5, min: 1, max: 6, description: What each of those dice must show.}
  gunners:
    type: formula
    default: figures_of(unit, machine-gun) + figures_of(unit, german-machine-gun) > 0
    description: Which squads have a machine gun.
rules:
  paragraphs:
    fire-lane:
      name: Fire lane
      text: >-
        As its action, a machine-gun squad may pick a hex in its sight, in a straight row of hexes from it and
        within normal range. Each hex of that row, up to the one picked, is marked. Any squad that enters one,
        friend or enemy, takes a suppressive attack of {dice} dice that succeed on {needs}+, with its usual cover.
        The marks go as the round ends, or at once if the gunners move, are suppressed or die.
  markers:
    fire-lane:
      name: Fire lane
      per: hex
      until: round-ends
      colour: "#b3541e"
      triggers:
        gunners-move: {when: unit-enters, role: placer, quiet: true, do: [{unmark: fire-lane}]}
        gunners-suppressed: {when: unit-suppressed, role: placer, quiet: true, do: [{unmark: fire-lane}]}
        gunners-hit: {when: unit-damaged, role: placer, if: not $gunners, quiet: true, do: [{unmark: fire-lane}]}
        squad-dies: {when: unit-destroyed, role: placer, quiet: true, do: [{unmark: fire-lane}]}
        squad-leaves: {when: unit-exits, role: placer, quiet: true, do: [{unmark: fire-lane}]}
        sweep:
          when: unit-enters
          if: unit.squad and not unit.riding
          do:
            - {shoot: $dice, needs: $needs, suppressive: true, by: placer}
  triggers:
    fire-lane:
      name: Lay a fire lane
      when: instead-of-battle
      if: $gunners and not unit.suppressed and not unit.riding
      do:
        - pick: hex
          among: line(unit, hex) and distance(unit, hex) <= range_to(unit, hex) and sees(unit, hex)
          text: "Fire lane: pick the last hex of a straight row from {unit}."
          appeal: >-
            count(units_in(within(line(unit, hex), 3)) - friends())
            - count(units_in(within(line(unit, hex), 1)) - enemies()) + distance(unit, hex) / 10
        - {mark: fire-lane, at: "line(unit, picked)"}
