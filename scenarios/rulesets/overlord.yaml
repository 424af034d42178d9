kind: ruleset
format: 1
id: overlord
name: Overlord
description: |
  Card battles on the wide board of six sections. Each side's commander hands up to three cards a turn to three
  field generals, who each command two of the sections.
extends: card-battles-expanded
rules:
  command:
    with: {generals: true, initiative: true}

  cards:
    medics-and-mechanics: {dice: 4}
    their-finest-hour: {dice: 4, takes: turn}
    initiative:
      name: Initiative
      description: >-
        A general with no card may roll a die, for one unit in his command. A unit symbol orders a unit of that kind,
        and a star any. On a flag one retreats, and on a grenade one loses a figure.
      count: 0
      do:
        - ask: >-
            You have no card. Roll for initiative? A unit symbol or a star orders one of your units. On a flag one
            retreats, and on a grenade one loses a figure.
          appeal: 1 if friends(other.figures > 1) else 0
        - {roll: 1, as: faces}
        - order: 1
          among: star in faces or other.symbol in faces
          if: not flag in faces and not grenade in faces
          text: "The die shows {faces}: order one such unit."
          with: {exact: true}
          stop: true
        - pick: unit
          among: other.side == side
          text: "The die shows {faces}: pick the unit that suffers."
          appeal: other.figures - near(other, enemy, 3) / 10 + (10 if flag in faces and back(other, 1) else 1)
        - {retreat: 1, on: picked, if: flag in faces}
        - {damage: 1, on: picked, if: grenade in faces}
