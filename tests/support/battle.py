"""Positions for engine tests, with chosen hands and dice.

    battle = Battle(
        allies={(6, 12): "armor"},
        axis={(6, 14): "infantry 1/4", (0, 0): "infantry resistance"},
        ground={(6, 14): "hill bunker:axis"},
        hand="armor-assault",
    )
    battle.play("armor-assault").attack((6, 12), (6, 14), "grenade flag")

Hexes are (row, col), with columns doubled. The Allies sit at the bottom and move first. A unit is its type,
then any badge, then any strength: `2` if it starts with two figures, `1/4` if it has lost three.
"""

from hexwright.api import Game
from hexwright.engine.core.actions import DONE, Action
from hexwright.engine.core.pieces import PLAIN_ORDERS
from hexwright.engine.core.referee import supply_dice
from hexwright.engine.rules.assemble import assemble
from hexwright.engine.rules.command.cards import deck
from hexwright.schema.base.hexes import Hex
from hexwright.schema.base.records import read_record
from hexwright.schema.catalog.rulebook import rules_for
from hexwright.schema.model.board import UNPAINTED, VOID, Board
from hexwright.schema.model.scenario import read_scenario

ALLIES, AXIS = 0, 1
SIDE_IDS = ("allies", "axis")
ANY_FOUR = "direct-from-hq"
"""The card that each side holds unless it is given others."""
MISSES = ("star",) * 40


def labels(*places):
    """Hexes as a file names them."""
    return " ".join(Hex(*place).label for place in places)


def position(
    allies=None, axis=None, ground=None, *, paths=None, edges=None, targets=(99, 99), draws=(), **more
):
    """A scenario. `paths` is `{"road": [hex, ...]}` and `edges` is `{(hex, hex): "wall"}`.

    `targets` are the medals to win, `draws` is the Allies' growing hand, and `more` is written as in a file.
    """
    data = {
        "sides": [
            {"id": "allies", "seat": "bottom", "cards": 1, "medals": targets[0], "draws": list(draws)},
            {"id": "axis", "seat": "top", "cards": 1, "medals": targets[1]},
        ],
        "units": [
            _unit(side, place, words)
            for side, units in zip(SIDE_IDS, (allies, axis), strict=True)
            for place, words in (units or {}).items()
        ],
        "paths": [{"type": kind, "route": labels(*route)} for kind, route in (paths or {}).items()],
        "edges": [{"type": kind, "between": labels(*pair)} for pair, kind in (edges or {}).items()],
        **more,
    }
    return read_scenario({**_ground(data, ground or {}), **data})


def _unit(side, place, words):
    kind, *rest = words.split()
    unit = {"at": labels(place), "side": side, "type": kind}
    for word in rest:
        unit |= {"figures": int(word.split("/")[-1])} if word[0].isdigit() else {"badge": word}
    return unit


def _ground(data, ground):
    rules = rules_for(
        read_scenario({key: data[key] for key in ("ruleset", "rules", "variants") if key in data})
    )
    painted, obstacles = {}, []
    for place, words in ground.items():
        for name, _, owner in (word.partition(":") for word in words.split()):
            if name in rules.obstacles:
                obstacles.append({"at": labels(place), "type": name} | ({"side": owner} if owner else {}))
            else:
                assert name in (*rules.terrain, VOID), f"no such ground: {name}"
                painted[place] = name
    symbols = {name: chr(ord("a") + number) for number, name in enumerate(sorted(set(painted.values())))}
    board = read_record(Board, data.get("board"))
    rows = [
        " ".join(symbols.get(painted.get(place), UNPAINTED) for place in board.row_hexes(row))
        for row in range(board.rows)
    ]
    legend = {symbol: name for name, symbol in symbols.items()}
    return {"map": {"legend": legend, "rows": rows}, "obstacles": obstacles}


def facts(game):
    """All that a game's future depends on, as a value to compare."""
    units = [(p.status, p.hex, p.figures, p.orders, p.may_move, p.battles, p.moved) for p in game.pieces]
    ground = [tile.layers for tile in game.ground.tiles.values()]
    chance = game.seed, game.dice.state, game.shuffler.state, game.supplied
    progress = game.turns, tuple(game.scores), tuple(game.occupied), len(game.stack), game.outcome()
    return units, ground, chance, progress, dict(game.state), game.legal_actions()


class Battle:
    """A game that is driven by hexes. Whatever acts returns the battle, so that calls can be chained.

    `hand`, `their_hand` and `top` (the next cards to be drawn) are card ids with spaces between. They are
    taken from the real deck. The other arguments are those of `position`, or a whole `scenario`.
    """

    def __init__(self, allies=None, axis=None, ground=None, *, scenario=None, seed=0, **more):
        piles = [more.pop("hand", ANY_FOUR), more.pop("their_hand", ANY_FOUR), more.pop("top", "")]
        self.scenario = scenario or position(allies, axis, ground, **more)
        self.game = Game(assemble(self.scenario), seed)
        self.events = list(self.game.events)
        """Every event so far."""
        for place, words in {**(allies or {}), **(axis or {})}.items():
            if "/" in words:
                self.unit(place).figures = int(words.split()[-1].split("/")[0])
        if scenario is None and deck.DECK in self.game.state:
            self._deal(*(tuple(pile.split()) for pile in piles))

    def _deal(self, hand, their_hand, top):
        state = self.game.state
        rest = [*state[deck.DECK], *state[deck.HANDS[ALLIES]], *state[deck.HANDS[AXIS]]]
        for card in hand + their_hand + top:
            rest.remove(card)
        # An ambush that nobody asked for would interrupt the test.
        rest.sort(key=lambda card: card == "ambush")
        state[deck.HANDS[ALLIES]], state[deck.HANDS[AXIS]], state[deck.DECK] = hand, their_hand, (*top, *rest)

    # What there is to see.

    def hex(self, place):
        """The engine's number for a hex."""
        return self.game.grid.numbers[Hex(*place)]

    def places(self, mask):
        return set(self.game.grid.places(mask))

    def unit(self, place):
        """The unit in a hex, or None."""
        number = self.hex(place)
        return next((p for p in self.game.pieces if p.status == "on-map" and p.hex == number), None)

    def figures(self, place):
        return unit.figures if (unit := self.unit(place)) else 0

    def army(self, side):
        """The hexes that a side's units are on."""
        return {self.game.grid.hexes[piece.hex] for piece in self.game.army[side]}

    def ground(self, place):
        """The terrain of a hex, and then whatever lies on it."""
        return [layer.id for layer in self.game.ground.tiles[self.hex(place)].layers]

    def hand(self, side=ALLIES):
        return sorted(self.game.view(self.game.setup.sides[side].id).hand)

    @property
    def asking(self):
        """Who must choose, and what: `allies move`. Empty once the game is over."""
        return f"{self.game.to_act} {self.game.decision.kind}" if self.game.decision else ""

    @property
    def scores(self):
        return tuple(self.game.scores)

    @property
    def winner(self):
        return outcome.winner if (outcome := self.game.outcome()) else None

    @property
    def ordered(self):
        """The hexes of the units that have orders."""
        return {self.game.grid.hexes[p.hex] for army in self.game.army for p in army if p.orders}

    @property
    def rolled(self):
        """How many dice were thrown in each roll so far."""
        return [len(event.words) for event in self.events if event.kind in ("attacked", "struck", "rolled")]

    def options(self, verb, place=None):
        """The hexes that the legal actions with a verb lead to, aim at or pick. `place` is the unit's."""
        game, found = self.game, set()
        for action in game.legal_actions():
            if action.verb == verb and (place is None or action.unit == self.unit(place).number):
                unit = action.target if action.target >= 0 else action.unit
                found.add(game.grid.hexes[action.hex if action.hex >= 0 else game.pieces[unit].hex])
        return found

    def odds(self, place, target):
        """An attack under the unit's present orders, or plain ones if it has none."""
        unit = self.unit(place)
        return self.game.combat.odds(self.game, unit, self.unit(target), unit.orders or PLAIN_ORDERS)

    def reach(self, place):
        """Where a unit could move, and whether it could then battle."""
        unit = self.unit(place)
        reach = self.game.combat.reach(self.game, unit, unit.orders or PLAIN_ORDERS)
        battles = self.places(reach.battle)
        return {end: end in battles for end in self.places(reach.hexes)}

    def sees(self, start, end):
        return self.game.combat.sight(self.game, self.hex(start), self.hex(end)).clear

    # What players do.

    def do(self, action):
        self.events += self.game.apply(action)
        return self

    def done(self):
        return self.do(DONE)

    def dice(self, faces=""):
        """The next dice show these faces, and stars after them."""
        return self.do(supply_dice(*faces.split(), *MISSES))

    def play(self, card=ANY_FOUR, *places):
        """Play a card, and name the units to order if any are given."""
        return self.do(Action("play", option=card)).order(*places)

    def order(self, *places):
        """Name these units and no more. The engine does not ask when there are orders enough for all."""
        for place in places:
            if place not in self.ordered:
                self.do(Action("order", self.unit(place).number))
        return self.finish("order") if places else self

    def finish(self, *kinds):
        """Say "done" for as long as the choice is of one of these kinds."""
        while self.game.decision and self.game.decision.kind in kinds:
            self.done()
        return self

    def move(self, place, end):
        return self.finish("order").do(Action("move", self.unit(place).number, self.hex(end)))

    def to_battle(self):
        """Make no more moves."""
        self.finish("order")
        return self.done() if self.asking.endswith(" move") else self

    def attack(self, place, target, faces=""):
        action = Action("battle", self.unit(place).number, target=self.unit(target).number)
        return self.to_battle().dice(faces).do(action)

    def choose(self, verb, place=None, option=""):
        """Take the one legal action with this verb that leads to, aims at or picks a hex."""
        game = self.game

        def fits(action):
            unit = action.target if action.target >= 0 else action.unit
            return place is None or self.hex(place) == (
                action.hex if action.hex >= 0 else game.pieces[unit].hex
            )

        found = [a for a in game.legal_actions() if a.verb == verb and option in ("", a.option) and fits(a)]
        assert len(found) == 1, f"{len(found)} ways to {verb} {place or option} when asked: {self.asking}"
        return self.do(found[0])

    def end_turn(self):
        """Do nothing more this turn."""
        turn = self.game.turns
        while self.game.decision and self.game.turns == turn:
            actions = self.game.legal_actions()
            self.do(DONE if DONE in actions else actions[0])
        return self

    def idle(self, turns=1):
        """Let whole turns go by in which a card is played and no unit moves or battles."""
        cards = self.game.setup.rules.cards
        for _ in range(turns):
            turn = self.game.turns
            self.do(min(self.game.legal_actions(), key=lambda action: cards[action.option].effect != "order"))
            if self.game.turns == turn:
                self.end_turn()
        return self
