# The headings and fixed words of a sheet. A language that is not here gets the English.
# `|` parts the forms that go with one, with two to four, and with more.
en:
  tiles: Tiles needed
  board: "{} board"
  straight: straight
  curve: curve
  bend: sharp bend
  end: end
  fork: fork
  crossing: crossing
  pond: pond
  hand: card|cards
  pool: command point|command points
  actions: action a turn|actions a turn
  medals: medal to win|medals to win
  points: point to win|points to win
  rounds: round|rounds
  continued: Continued on the next page
  background: Background
  briefing: Briefing
  forces: Forces
  reinforcements: Reinforcements
  victory: Victory
  special: Special rules
  units: Units
  terrain: Terrain
  cards: Cards
  rules: Rules of play
  pieces: What you need
  notes: Design notes
  sources: Sources
  balance: Balance
  contents: Contents
  scenarios: Scenarios
  first: moves first
  top: top of the map
  bottom: bottom of the map
  secret: "For one side only: {}"
  by: "Design: {}"
  licence: "Licence: {}"
  enlarge: Enlarge the map
  english: ""
fr:
  tiles: Tuiles
  board: "plateau {}"
  straight: droite
  curve: courbe
  bend: coude
  end: fin
  fork: fourche
  crossing: croisement
  pond: étang
  hand: carte|cartes
  pool: point de commandement|points de commandement
  actions: action par tour|actions par tour
  medals: médaille pour gagner|médailles pour gagner
  points: point pour gagner|points pour gagner
  rounds: manche|manches
  continued: Suite à la page suivante
  background: Contexte historique
  briefing: Briefing
  forces: Forces en présence
  reinforcements: Renforts
  victory: Conditions de victoire
  special: Règles spéciales
  units: Unités
  terrain: Terrain
  cards: Cartes
  rules: Règles du jeu
  pieces: Matériel nécessaire
  notes: Notes de conception
  sources: Sources
  balance: Équilibre
  contents: Sommaire
  scenarios: Scénarios
  first: joue en premier
  top: haut de la carte
  bottom: bas de la carte
  secret: "Réservé à un seul camp : {}"
  by: "Conception : {}"
  licence: "Licence : {}"
  enlarge: Agrandir la carte
  english: Les règles générées par Hexwright sont en anglais.
de:
  tiles: Geländeteile
  board: "Spielplan {}"
  straight: gerade
  curve: Kurve
  bend: Knick
  end: Ende
  fork: Gabelung
  crossing: Kreuzung
  pond: Teich
  hand: Karte|Karten
  pool: Befehlspunkt|Befehlspunkte
  actions: Aktion je Zug|Aktionen je Zug
  medals: Medaille zum Sieg|Medaillen zum Sieg
  points: Punkt zum Sieg|Punkte zum Sieg
  rounds: Runde|Runden
  continued: Fortsetzung auf der nächsten Seite
  background: Historischer Hintergrund
  briefing: Einsatzbesprechung
  forces: Streitkräfte
  reinforcements: Verstärkungen
  victory: Siegbedingungen
  special: Sonderregeln
  units: Einheiten
  terrain: Gelände
  cards: Karten
  rules: Spielregeln
  pieces: Benötigtes Material
  notes: Anmerkungen zum Entwurf
  sources: Quellen
  balance: Ausgewogenheit
  contents: Inhalt
  scenarios: Szenarien
  first: beginnt
  top: oberer Kartenrand
  bottom: unterer Kartenrand
  secret: "Nur für eine Seite: {}"
  by: "Entwurf: {}"
  licence: "Lizenz: {}"
  enlarge: Karte vergrößern
  english: Die von Hexwright erzeugten Regeln sind auf Englisch.
es:
  tiles: Losetas
  board: "tablero {}"
  straight: recta
  curve: curva
  bend: codo
  end: final
  fork: bifurcación
  crossing: cruce
  pond: estanque
  hand: carta|cartas
  pool: punto de mando|puntos de mando
  actions: acción por turno|acciones por turno
  medals: medalla para ganar|medallas para ganar
  points: punto para ganar|puntos para ganar
  rounds: ronda|rondas
  continued: Continúa en la página siguiente
  background: Contexto histórico
  briefing: Preparación
  forces: Fuerzas
  reinforcements: Refuerzos
  victory: Condiciones de victoria
  special: Reglas especiales
  units: Unidades
  terrain: Terreno
  cards: Cartas
  rules: Reglas del juego
  pieces: Material necesario
  notes: Notas de diseño
  sources: Fuentes
  balance: Equilibrio
  contents: Índice
  scenarios: Escenarios
  first: juega primero
  top: parte superior del mapa
  bottom: parte inferior del mapa
  secret: "Solo para un bando: {}"
  by: "Diseño: {}"
  licence: "Licencia: {}"
  enlarge: Ampliar el mapa
  english: Las reglas generadas por Hexwright están en inglés.
it:
  tiles: Tessere
  board: "mappa {}"
  straight: dritto
  curve: curva
  bend: gomito
  end: fine
  fork: bivio
  crossing: incrocio
  pond: stagno
  hand: carta|carte
  pool: punto comando|punti comando
  actions: azione per turno|azioni per turno
  medals: medaglia per vincere|medaglie per vincere
  points: punto per vincere|punti per vincere
  rounds: round
  continued: Continua alla pagina seguente
  background: Contesto storico
  briefing: Preparazione
  forces: Forze in campo
  reinforcements: Rinforzi
  victory: Condizioni di vittoria
  special: Regole speciali
  units: Unità
  terrain: Terreno
  cards: Carte
  rules: Regole del gioco
  pieces: Materiale necessario
  notes: Note dell’autore
  sources: Fonti
  balance: Bilanciamento
  contents: Indice
  scenarios: Scenari
  first: muove per primo
  top: lato superiore della mappa
  bottom: lato inferiore della mappa
  secret: "Solo per uno schieramento: {}"
  by: "Ideazione: {}"
  licence: "Licenza: {}"
  enlarge: Ingrandisci la mappa
  english: Le regole generate da Hexwright sono in inglese.
ru:
  tiles: Тайлы
  board: "поле {}"
  straight: прямая
  curve: поворот
  bend: излом
  end: конец
  fork: развилка
  crossing: перекрёсток
  pond: пруд
  hand: карта|карты|карт
  pool: очко приказов|очка приказов|очков приказов
  actions: действие за ход|действия за ход|действий за ход
  medals: медаль для победы|медали для победы|медалей для победы
  points: очко для победы|очка для победы|очков для победы
  rounds: раунд|раунда|раундов
  continued: Продолжение на следующей странице
  background: Историческая справка
  briefing: Вводная
  forces: Силы сторон
  reinforcements: Подкрепления
  victory: Условия победы
  special: Особые правила
  units: Отряды
  terrain: Местность
  cards: Карты
  rules: Правила игры
  pieces: Что понадобится
  notes: Заметки автора
  sources: Источники
  balance: Баланс
  contents: Содержание
  scenarios: Сценарии
  first: первый ход
  top: верх карты
  bottom: низ карты
  secret: "Только для одной стороны: {}"
  by: "Автор: {}"
  licence: "Лицензия: {}"
  enlarge: Увеличить карту
  english: Правила, составленные Hexwright, даны на английском.
