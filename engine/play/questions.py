"""What a player is told at each moment, beside the engine's own prompt."""

from collections.abc import Sequence
from itertools import takewhile

from hexwright.engine.base.words import counted
from hexwright.engine.board.tiles import DiceTerm
from hexwright.engine.core.actions import Outcome
from hexwright.engine.core.game import SWAPPED, Game
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.play import event_text
from hexwright.engine.play.choices import Choices, has_stacks
from hexwright.engine.play.playthrough import OPPONENT, Playthrough
from hexwright.engine.rules.hosted import roster
from hexwright.engine.text.narration import tell


def heading(play: Playthrough) -> str:
    """Where the game has got to, and whose choice it is."""
    facts, number = play.facts, play.game.round
    turn = f"{'Round' if facts.phase else 'Turn'} {number}" if number else "Set-up"
    if number and facts.last_round:
        turn += f" of {facts.last_round}"
    parts = [turn, f"{facts.phase} phase" * bool(number and facts.phase)]
    if play.is_event:
        parts = [turn if number else "Signing up"]
        if play.player and (play.player.name or play.chooser):
            parts += [play.player.name, play.player.title]
    elif play.player:
        status = facts.statuses[play.player.side] if number and facts.phase else {}
        left, points = int(status.get("Actions left", "0").split()[0]), status.get("Command points", "0")
        actions_left = f"{counted(left, 'action')} left" * bool(left)
        parts += [play.player.title, actions_left, f"{points} CP" * (points != "0")]
    return " · ".join(filter(None, parts))


def advice(choices: Choices) -> str:
    odds, able = choices.odds(), choices.attack_from()
    if able is not None:
        ends = (at for at, each in choices.spots().items() if any(choices.goes_to(a, at) for a in each))
        kept = {able >> at & 1 for at in ends}
        key = {
            "Blue: it can still attack.": 1 in kept,
            "Amber: it only moves.": 0 in kept,
            "Red: a target.": odds,
        }
        lines = [" ".join(words for words, applies in key.items() if applies)]
    elif odds:
        lines = [odds_line(choices.game, place, each) for place, each in odds.items()]
    else:
        lines = [_by_shape(choices) if choices.display.advice is None else choices.display.advice]
    if choices.piece and not has_stacks(choices.game) and choices.actor_at(choices.here) >= 0:
        lines.append(f"{choices.piece.name} is selected. For the other in its hex, click again.")
    elif len(choices.actors) > 1:
        lines.append("For another unit, click it or press N.")
    return "\n".join(filter(None, lines))


def about_held(choices: Choices) -> tuple[str, str]:
    """The question and the advice while a card is picked up."""
    name = choices.game.setup.rules.cards[choices.held].name
    if any(map(choices.area, choices.cards[choices.held])):
        return f"Where does {name} go?", "Click the map there, or the card again to put it back."
    return f"What will you do with {name}?", "Click the card again to put it back."


def recap(play: Playthrough) -> str:
    """At a real table: what the player who is up has rolled in this go, and must now carry out."""
    events = takewhile(lambda event: event.kind != "called", play.recent_events())
    told = [tell(play.game, event) for event in events if event.kind in ("landed", "spent", "supply-rolled")]
    return " ".join(reversed(told))


def _by_shape(choices: Choices) -> str:
    actions = [action for each in choices.spots().values() for action in each]
    ways = {
        "a glowing unit": bool(choices.picks),
        "a unit ringed in red": any(action.target >= 0 for action in actions),
        "a blue hex": any(action.hex >= 0 for action in actions),
    }
    offered = [way for way, applies in ways.items() if applies]
    return f"Click {' or '.join(offered)}." if offered else ""


def verdict(play: Playthrough, outcome: Outcome) -> tuple[str, str]:
    """How a game ended, as a headline and a line. A match's last game ends with the result of the whole."""
    game = play.game
    if overall := play.match and play.match.verdict(game, play.seats):
        return overall[0], f"{overall[1]}\nGame 2: {outcome.reason}"
    if roster.is_event(game) and outcome.finished and any(each.points for each in roster.entrants(game)):
        return event_text.result(game)
    winner = game.setup.scenario.side(outcome.winner or "")
    headline = f"Victory: {winner.title}" if winner else "A draw" if outcome.finished else "Unfinished"
    if winner and SWAPPED in game.state:
        headline += f" ({_player_of(play, game.setup.side_numbers[winner.id])})"
    scores = ", ".join(
        f"{side.title} {score}" for side, score in zip(game.setup.sides, game.scores, strict=True)
    )
    length = counted(game.rounds_played, game.command.round_name)
    return headline, f"{outcome.reason}\n{scores}, after {length}."


def _player_of(play: Playthrough, side: int) -> str:
    setup = play.setup
    own, other = (play.playing[setup.teams[each][0].id] for each in (side, 1 - side))
    if own == other:
        began = setup.sides[play.game.first_side_of(side)].title
        return f"the {'bot that' if own else 'player who'} began as {began}"
    return own if own == OPPONENT else f"the {own} bot" if own else "you"


def odds_line(game: Game, place: int, odds: Odds) -> str:
    """`D4: 3 − 1 bunker = 2 dice · 75% to hit`."""
    dice = f"{odds.working} {'die' if odds.dice == 1 else 'dice'}"
    kill = f", {odds.kill_chance:.0%} to eliminate" if odds.kill_chance >= 0.005 else ""
    return f"{game.grid.label(place)}: {dice} · {odds.chance} to hit{kill}"


def _reasons(terms: Sequence[DiceTerm]) -> str:
    parts = (f"{'−' if amount < 0 else '+'} {abs(amount)} {cause}".strip() for amount, cause in terms)
    return " ".join(parts).removeprefix("+ ")


def dice_words(odds: Odds) -> str:
    """`4 dice on 5+`."""
    return counted(odds.dice, "die") + f" on {odds.needs}{'+' * (odds.needs < 6)}" * bool(odds.needs)


def odds_lines(odds: Odds) -> list[str]:
    defence = max(0, sum(term.amount for term in odds.defence))
    attack = f"Attack: {dice_words(odds)}" + f" ({_reasons(odds.terms)})" * (len(odds.terms) > 1)
    if not odds.defence:
        return [attack, "No defence dice"]
    return [attack, f"Defence: {counted(defence, 'die')} ({_reasons(odds.defence)})"]
