kind: variant
format: 1
id: permanent-medals
name: Permanent medals
description: |
  An objective that would be held only while it is occupied is kept for good once it is reached.
needs: {victory: medals}
rules:
  victory:
    with: {all_permanent: true}
