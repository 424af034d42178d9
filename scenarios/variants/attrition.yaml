kind: variant
format: 1
id: attrition
name: Attrition victory
description: |
  Units are worth points in place of medals, and each side's target comes from the size of the enemy's
  force, so games last longer and more of each army gets into the fight. A unit type or a single unit
  may have a value of its own.

  House choices, each a parameter: elite units count as their class; cavalry and vehicles as armor, guns as
  artillery, squads as infantry; reinforcements and paradrops count towards a side's total.

  After a rule by Marcin "TranceAtlantic".
parameters:
  infantry: {type: number, default: 1, description: What infantry or a squad is worth.}
  armor: {type: number, default: 2, description: What armor or a vehicle is worth.}
  cavalry: {type: number, default: 2, description: What cavalry is worth.}
  artillery: {type: number, default: 3, description: What artillery or a gun is worth.}
  target:
    type: formula
    default: ceil(total / 2) + 1
    description: A side's target, from its opponent's “total” and its “own”.
  count_reinforcements:
    type: yes-no
    default: true
    description: Reinforcements and paradrops count towards a side's total.
rules:
  victory:
    use: attrition
    with:
      values: {infantry: $infantry, armor: $armor, cavalry: $cavalry, artillery: $artillery}
      target: $target
      count_reinforcements: $count_reinforcements
