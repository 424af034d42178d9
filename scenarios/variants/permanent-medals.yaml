kind: variant
format: 1
id: permanent-medals
name: Permanent medals
description: |
  Objectives are kept once reached. Majorities must still be held.
needs: {victory: medals}
rules:
  victory:
    with: {all_permanent: true}
