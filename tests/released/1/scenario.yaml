kind: scenario
format: 1

text:
  en: {title: Fort Sélune, background: A relief column rides for the fort.}
  ru: {title: Форт Селюн}
about: {author: Hexwright, licence: MIT, date: 1871-05-02}

ruleset: ruleset.yaml
variants:
  - {use: variant.yaml, with: {reach: 1}}
  - use: attrition
    enabled: false
  - embedded:
      id: stubborn
      name: Stubborn foot
      rules: {units: {infantry: {ignore_flags: 1}}}

board: {size: 7x5, face: desert}
sides:
  - {id: allies, name: Relief, seat: bottom, country: NO, cards: 4, medals: 3}
  - {id: axis, name: Garrison, seat: top, colour: '#804020', cards: 2, draws: [2, 2], medals: 3}
first: allies

map:
  legend: {S: stockade, F: forest, R: river, X: void}
  rows:
    - "X . . S . . F"
    - " . . . . . ."
    - "R R R R R R R"
    - " . . . . F ."
    - ". . . . . . ."
paths:
  - {type: river, route: W A3 B3 C3 D3 E3 F3 G3 E}
  - {type: road, route: D5 D4 D3 D2}
edges:
  - {type: wall, between: B1 B2}
obstacles:
  - {at: D3, type: bridge}
  - {at: B3, type: bridge}
  - {at: E2, type: sandbag, side: axis}
labels:
  - {at: D1, text: The fort}
units:
  # The column
  - {at: C5, side: allies, type: infantry, badge: special-forces, name: Scouts}
  - {at: E5, side: allies, type: rider}
  - {at: D1, side: axis, type: infantry}
  - {at: E2, side: axis, type: infantry, figures: 3}
  - {at: G1, side: axis, type: artillery}
medals:
  - {at: D1, side: allies, kind: permanent, name: the fort}
zones:
  - {id: south-road, kind: entry, side: allies, hexes: A5 B5}
reinforcements:
  - {id: reserve, side: allies, arrives: roll, turn: 2, needs: 4, zone: south-road, units: [infantry]}
rules:
  triggers:
    bounty: {when: unit-destroyed, if: unit.class == artillery, do: [{score: 1, for: enemy}]}
locks: [first]
versions:
  - name: First draft
    date: '2026-12-25'
    playtests:
      - {winner: axis, date: '2026-12-25'}
    snapshot: eNp9VWFP2zAQ/SuW97Wt2qYVDIkPlFK2D9skijSkDU1Ock0tHLuyHVpA/PfdXZ01ZRtESu34/O753fnxIh+0LeWZDAVY5bWTPblyvlZRno16MsIOBy8SLL2jjgYwduF8FMufzXAIH01jAffkqniovGsY60J4MBpWonCmqa3wuoQgEFbENdBvHMjXnvRNFxThJuMJvTOg92TI77HghREvTPmd8wIHZaV8RSSVu4Z5qiaunUe0T7Dbel2tI3IzGs9WUI4vn29xXqpIk9Hpyag/nPaH4z0ZAwEQpB0NnlRtMPoRVVE2Bnn240U2gXamT23EVsc1JfegChyMkFEbqWL0OmpnMQz1zQ2gPitlAlAM1DmUJX166YquuR6xyXPnaaNVNWEt0xcU0NGxUuESGZmOQFiN1ZEH2q5wyT/xuLLOw6+VUVVgkvh3j4VzyjOBoJ8py8luSi2gWC8sG/hI8gQqIUvA7JTB+oYDtxuuN84D0CEQNUZX47zAlmAC8us3mmIyhJn0ZA0lyiDPMhJij7nTHcRr5b0OLFzCjG7DgMY1VOEPp8PJcDw8gI6xsl5tieW4N77vpsDJSvsQu8xrtaFjG6jAsgBLVt0VD6qkjl7gFIsCgaS9ob7Qj+BxfEeiO6RMXeM4n7wTA3yW/F5gDA/SQ9tF5+kuL3h5cBR+j7gbFdd7uePTBjrJ8Ypx834XF5mYZeIyE/NMXGVikYlrHEiSs93jVNnZMp+K+YSi59jwqAiUFRzl2KI2dJUhboEuvJyNxGwf6/IQVWFSPJdjnmFs2pnjDa+Ac/Pa7J21q/FhLShb5qqS+/5qe4ASGpWD6WYbydaN5G0yEQ5Mvd7GXU47YG2pU7Y/t4HsijghgQ0UWpk+whXdfl5i3yLsgfQ7sORu/hDKTLvH+Tv/sRbvx1LnVo2H9qrwvuv/5lA+amOAknRuwJGKyTc2gIZjgZ3j7cmSCrEr9LOzXQcIKNC6n1osQUJi/BZuDTvaKi+mYjZlMA94QNK8htZaGdWT4TzCPzDIDh4ZxTtu09igOdKlJ2JvCVmA5DNtfxwUvWcCrVeiP1cVeB7nZFZslts1XwDa3Efji949AeHqVfo6KIwKQZyfi4Pi6D+OjxIK9A228hX/MwILNRWELPc36WhQVA==
