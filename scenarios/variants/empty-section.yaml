kind: variant
format: 1
id: empty-section
name: Medal for an empty section
description: |
  One side holds a medal while any of some sections has no enemy unit in it. It counts once, however many are empty.
applies_to: [card-battles, horse-and-musket, ancients]
parameters:
  who: {name: Who wins it, type: side, default: first, description: The side that must clear a section.}
  medals: {type: number, default: 1, min: 1, max: 9, description: What it is worth.}
  left: {name: Left section, type: yes-no, default: true, description: The section at the left of the map counts.}
  centre: {name: Centre section, type: yes-no, default: true, description: The centre counts.}
  right: {name: Right section, type: yes-no, default: true, description: The section at the right of the map counts.}
rules:
  paragraphs:
    empty-section:
      name: Medal for an empty section
      text: >-
        {who}: a medal worth {medals} while any section that counts has no enemy unit in it, and no more for
        several. Whether each counts, as the map is drawn: left {left}, centre {centre}, right {right}.
  counters:
    section-cleared: {name: Section cleared, per: game, max: 1}
  scripts:
    count-sections:
      do:
        - let: is_clear
          to: >-
            ($centre and not units(other.side != $who and in_section(other, centre)))
            or (($right if $who == bottom else $left) and not units(other.side != $who and in_section(other, left)))
            or (($left if $who == bottom else $right) and not units(other.side != $who and in_section(other, right)))
        - {score: $medals, for: $who, if: is_clear and section-cleared == 0, text: an empty section}
        - {score: -$medals, for: $who, if: not is_clear and section-cleared == 1, text: an empty section}
        - {set: section-cleared, to: 1 if is_clear else 0}
  triggers:
    empty-at-first: {when: game-starts, quiet: true, do: [{run: count-sections}]}
    empty-on-moving: {when: unit-enters, if: side != $who, quiet: true, do: [{run: count-sections}]}
    empty-on-a-loss: {when: unit-destroyed, if: side != $who, quiet: true, do: [{run: count-sections}]}
    empty-on-leaving: {when: unit-exits, if: side != $who, quiet: true, do: [{run: count-sections}]}
