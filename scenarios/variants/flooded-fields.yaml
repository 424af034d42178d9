kind: variant
format: 1
id: flooded-fields
name: Flooded fields
description: |
  Open ground is under water, but for roads and railways. Units cross it a hex at a time, and armor cannot battle as it does.
applies_to: [card-battles]
needs: {combat: symbol-dice}
rules:
  paragraphs:
    flooded-fields:
      name: Flooded fields
      text: >-
        Every open hex with no road, railway or bridge is flooded. A unit enters one only as the first step of its
        move, and stops there. A unit that leaves one moves only 1 hex. Armor cannot battle after entering or leaving one.
  terrain:
    open: {if_bare: flooded-field}
    flooded-field: {look: flooded-field, first_step_only: true, stops: true, leave_limit: 1, bogs: [armor]}
