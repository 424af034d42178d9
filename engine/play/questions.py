"""What a player is told at each moment, beside the engine's own prompt."""

from itertools import takewhile

from hexwright.engine.base.words import counted
from hexwright.engine.core.actions import Outcome
from hexwright.engine.core.game import Game
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.play.choices import Choices
from hexwright.engine.play.playthrough import Playthrough
from hexwright.engine.rules.hosted import roster
from hexwright.engine.text.narration import tell

_ADVICE = {
    "card": "Point at a card to see the units that it can order. Click it, or press its number.",
    "order": "Click the glowing units. Click one again to change your mind.",
    "move": "On a blue hex it can still battle.\nOn an amber hex it gives up its attack.",
    "retreat": "Click a blue hex.",
    "take-ground": "It may step into the hex that it has emptied.",
    "ambush": "Your unit rolls first. An attacker that retreats or is eliminated loses its attack.",
    "stand-in": "You are asked all the same, so that your opponent cannot tell.",
    "place": "Click a blue hex.",
    "drop": "The dashed line shows how far they may drift. One that cannot land is lost.",
    "section": "Left and right are as seen from your own edge. You can also click the map.",
    "declare": "Point at an action to see the units that can take it. The map shows what each group costs.",
    "group": "Click a glowing unit. Its whole group gets the order.",
    "discard": "Click the card to give up.",
    "action": "Click a glowing unit. Grey ones have acted; an orange sight means op-fire mode.",
    "support": "Click a glowing unit to add its fire.",
    "assault-support": "Click a glowing squad to add it.",
    "op-fire": "For any other shot, click the mover or a glowing unit.",
    "regroup": "A unit in op-fire mode fires at enemies that move, but takes no action of its own.",
    "artillery": "Click a blue hex.",
    "spend": "To buy a card's units, click it.",
    "casualties": "",
    "move-in": "",
    "lobby": "Type each player's name on the left, and press Enter. Bots can fill the empty seats.",
    "dice": "",
    "board": "Click a blue hex, or its button.",
    "spawn": "Click a blue hex, or its button.",
    "table-go": "They take one action on the table. Tally whatever it scores.",
    "take-stock": "Players who sign up now can be seated in the coming turn.",
}


def heading(play: Playthrough) -> str:
    """Where the game has got to, and whose choice it is."""
    facts, number = play.facts, play.game.round
    turn = f"{'Round' if facts.phase else 'Turn'} {number}" if number else "Set-up"
    if number and facts.last_round:
        turn += f" of {facts.last_round}"
    parts = [turn, f"{facts.phase} phase" * bool(number and facts.phase)]
    if play.is_event:
        parts = [turn if number else "Signing up"]
        if play.player and (facts.entrant or play.chooser):
            parts += [facts.entrant.name if facts.entrant else "", play.player.title]
    elif play.player:
        status = facts.statuses[play.player.side] if number and facts.phase else {}
        left, points = int(status.get("Actions left", "0").split()[0]), status.get("Command points", "0")
        parts += [
            play.player.title,
            f"{counted(left, 'action')} left" * bool(left),
            f"{points} CP" * (points != "0"),
        ]
    return " · ".join(filter(None, parts))


def advice(choices: Choices) -> str:
    kind, game = choices.decision.kind, choices.game
    if kind == "act":
        lines = [_act_advice(choices)]
    elif kind != "move" and (odds := choices.odds()):
        lines = [odds_line(game, place, each) for place, each in odds.items()]
    elif kind in _ADVICE and (kind != "move" or (choices.piece and choices.piece.battles)):
        lines = [_ADVICE[kind]]
    else:
        lines = [_by_shape(choices)]
    if len(choices.actors) > 1:
        lines.append("For another unit, click it or press N.")
    return "\n".join(filter(None, lines))


def table_news(play: Playthrough) -> str:
    """At a real table: what the player who is up has rolled in this go, and must now carry out."""
    if not (play.game.decision and play.game.decision.kind == "table-go"):
        return ""
    events = takewhile(lambda event: event.kind != "called", play.recent_events())
    told = [tell(play.game, event) for event in events if event.kind in ("landed", "spent", "supply-rolled")]
    return " ".join(reversed(told))


def _act_advice(choices: Choices) -> str:
    moves = [action.hex for action in choices.labels if action.verb == "move"]
    keeps = {choices.keeps_attack() >> place & 1 for place in moves}
    ways = {
        "Blue: it can still attack.": 1 in keeps,
        "Amber: it only moves.": 0 in keeps,
        "Red: a target.": bool(choices.odds()),
    }
    return " ".join(way for way, applies in ways.items() if applies)


def _by_shape(choices: Choices) -> str:
    actions = [action for each in choices.spots().values() for action in each]
    ways = {
        "a glowing unit": bool(choices.picks),
        "a unit ringed in red": any(action.target >= 0 for action in actions),
        "a blue hex": any(action.hex >= 0 for action in actions),
    }
    offered = [way for way, applies in ways.items() if applies]
    return f"Click {' or '.join(offered)}." if offered else ""


def verdict(game: Game, outcome: Outcome) -> tuple[str, str]:
    """How a game ended, as a headline and a line."""
    if roster.is_event(game) and outcome.finished and any(each.points for each in roster.entrants(game)):
        from hexwright.engine.play.event_text import result

        return result(game)
    winner = game.setup.scenario.side(outcome.winner or "")
    headline = f"Victory: {winner.title}" if winner else "A draw" if outcome.finished else "Unfinished"
    scores = ", ".join(
        f"{side.title} {score}" for side, score in zip(game.setup.sides, game.scores, strict=True)
    )
    length = counted(game.rounds_played, game.command.round_name)
    return headline, f"{outcome.reason}\n{scores}, after {length}."


def odds_line(game: Game, place: int, odds: Odds) -> str:
    """`D4: 3 − 1 bunker = 2 dice · 75% to hit`."""
    dice = f"{odds.working} {'die' if odds.dice == 1 else 'dice'}"
    kill = f", {odds.kill_chance:.0%} to eliminate" if odds.kill_chance >= 0.005 else ""
    return f"{game.grid.label(place)}: {dice} · {odds.hit_chance:.0%} to hit{kill}"
