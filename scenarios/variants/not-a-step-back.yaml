kind: variant
format: 1
id: not-a-step-back
name: Not a step back
description: |
  A badge whose units may lose figures instead of retreating. Give it to those that will not give ground.
needs: {combat: symbol-dice}
rules:
  paragraphs:
    not-a-step-back:
      name: Not a step back
      text: >-
        After hits are taken, the owner of a unit with this badge may turn any of its flags into lost figures,
        one for one, but may not give up its last figure so.
  badges:
    not-a-step-back:
      name: Not a step back
      look: star
      colour: "#a3202a"
      triggers:
        not-a-step-back:
          when: flags-rolled
          if: unit.figures > 1
          do:
            - pick: number
              most: min(amount, unit.figures - 1)
              as: given
              text: "{unit} may lose a figure in place of each flag. Flags: {amount}. How many figures does it give up?"
              appeal: -given
            - adjust: -given
            - damage: given
