kind: scenario
format: 1

text:
  en:
    title: The Raate Road
    subtitle: Finland, before dawn on 5 January 1940
    background: >
      The Soviet 44th Rifle Division set out to cut Finland in two, and has stopped on a single forest road
      short of Suomussalmi. Its tanks, guns and lorries stand nose to tail for some twenty kilometres. The
      frost is past thirty below, and the men keep close to their fires and field kitchens.


      Colonel Hjalmar Siilasvuo has no tanks and few guns, but his men can ski. They have ploughed a road of
      their own across the lakes to the south, and slept in heated tents. Now they mean to chop the column
      into pieces, and take the pieces one at a time.
    setup: >
      The Finns hold 5 cards and move first. The Soviets hold 5.
    special_rules: >
      It is dark, and at first a unit can fire only at its neighbours. The light grows as the Finns roll for it.


      No Soviet order goes out until the commissar has signed it: they choose each card a turn before they
      play it.


      Ski troops are few and lightly armed, but they move 3 hexes and still battle, even on entering a forest.
      The lakes are frozen hard, and count as open ground.
    victory: >
      The Finns need 6 medals and the Soviets 5. The field kitchens are a medal for the Finns once they have
      reached them, and their capture costs the Soviets a card. The roadblock is a medal for the Soviets for
      as long as one of their units stands on it.
    notes: >
      The Finns have the first hour and the Soviets have the day, so strike where the tanks are not. The map
      is an impression of the road round Haukila, much shortened, and not a survey.
  ru:
    title: Раатская дорога
    subtitle: Финляндия, перед рассветом 5 января 1940 года
    background: >
      Советская 44-я стрелковая дивизия должна была рассечь Финляндию надвое, но остановилась на единственной
      лесной дороге, не дойдя до Суомуссалми. Её танки, орудия и грузовики растянулись километров на двадцать.
      Мороз за тридцать, и бойцы жмутся к кострам и полевым кухням.


      У полковника Ялмара Сииласвуо нет танков и мало орудий, зато его люди умеют ходить на лыжах. Они
      проложили по льду озёр к югу собственную дорогу и выспались в тёплых палатках. Теперь они собираются
      разрубить колонну на части и покончить с каждой по очереди.
    setup: >
      У финнов 5 карт, они ходят первыми. У советской стороны 5 карт.
    special_rules: >
      Ещё темно, и поначалу отряд может стрелять только по соседним гексам. Финны бросают кубики, и
      постепенно светает.


      Ни один советский приказ не уходит без подписи комиссара: каждую карту выбирают за ход до того, как
      её сыграть.


      Лыжники малочисленны и легко вооружены, но могут пройти 3 гекса и вступить в бой, даже войдя в лес.
      Озёра прочно замёрзли и считаются открытой местностью.
    victory: >
      Финнам нужно 6 медалей, советской стороне — 5. Дойдя до полевых кухонь, финны получают медаль, а
      захватив их, лишают противника одной карты. Завал на дороге приносит медаль советской
      стороне, пока на нём стоит её отряд.
    notes: >
      Первый час принадлежит финнам, а день — Красной армии, поэтому бейте там, где нет танков. Карта лишь
      в общих чертах передаёт дорогу у Хаукилы и сильно её сокращает.

about:
  author: Hexwright
  date: 1940-01-05

ruleset: card-battles-expanded
variants:
  - use: night
    with: {dice: 3}
board: {size: standard, face: winter}

sides:
  - {id: finns, name: Finns, seat: bottom, country: FI, colour: "#24508f", cards: 5, medals: 6}
  - {id: soviets, name: Soviets, seat: top, country: SU, colour: "#d9a08a", cards: 5, medals: 5}
first: finns

map:
  legend: {F: forest, W: wooded-hill, T: town, L: frozen-lake, K: field-kitchens}
  rows:
    - "F F . F F . . F F . F F F"
    - " F . . . F . . . F . . F"
    - ". . F . . . . . . T . . ."
    - " L . . T . K . F . . . ."
    - "L L F . . . . . . F . F F"
    - " L . F . F . W F . . F ."
    - ". F . . F . F . . L L . F"
    - " F F . W . . . L L L . F"
    - "F F . F . F . L L . . F F"

paths:
  - {type: road, route: W A3 B3 B4 C4 D4 E4 F3 G3 H3 I3 J3 J4 K4 L4 M3 E}

obstacles:
  - {at: L4, type: roadblock}
  - {at: C4, type: sandbag}

labels:
  - {at: D5, text: Haukila}
  - {at: J2, text: Tyynelä}
  - {at: A6, text: Kuivasjärvi}
  - {at: I8, text: The ice road}

units:
  # Holding the road at each end
  - {at: A3, side: finns, type: infantry}
  - {at: L4, side: finns, type: infantry}
  # In the forest
  - {at: C6, side: finns, type: infantry}
  - {at: E7, side: finns, type: infantry}
  - {at: G7, side: finns, type: infantry}
  - {at: K6, side: finns, type: infantry}
  - {at: D8, side: finns, type: infantry, badge: mortar}
  # On skis
  - {at: D7, side: finns, type: infantry, badge: ski-troops}
  - {at: F7, side: finns, type: infantry, badge: ski-troops}
  - {at: H7, side: finns, type: infantry, badge: ski-troops}
  - {at: J7, side: finns, type: infantry, badge: ski-troops}
  # The column, from its head to its tail
  - {at: C4, side: soviets, type: infantry}
  - {at: D4, side: soviets, type: infantry}
  - {at: E4, side: soviets, type: armor}
  - {at: F4, side: soviets, type: infantry}
  - {at: F3, side: soviets, type: artillery}
  - {at: G3, side: soviets, type: infantry}
  - {at: H3, side: soviets, type: armor}
  - {at: I3, side: soviets, type: infantry}
  - {at: J3, side: soviets, type: infantry}
  - {at: J4, side: soviets, type: infantry}

medals:
  - {at: F4, side: finns, kind: permanent, name: the field kitchens}
  - {at: L4, side: soviets, name: the roadblock}

rules:
  command:
    with: {picks_ahead: soviets}  # The commissar
  terrain:
    frozen-lake: {name: Frozen lake, look: frozen-lake}
    field-kitchens: {name: Field kitchens, extends: headquarters}
