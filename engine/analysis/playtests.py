"""People's results, to set beside the bots'."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, get_args

from hexwright.engine.analysis.batches import Batch, Score
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.stats import with_span
from hexwright.engine.analysis.tally import Heat, Tally
from hexwright.engine.analysis.trials import Trial
from hexwright.engine.base.words import does
from hexwright.engine.board.grid import OFF
from hexwright.engine.checks import Unplayable, prepare
from hexwright.engine.play.codes import version_of
from hexwright.engine.play.history import History
from hexwright.schema.base.hexes import Hex
from hexwright.schema.edits import versions
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.versions import Playtest
from hexwright.schema.storage.packed import packed, unpacked

VERSION_GAMES = 300
"""Games for the bots' figure beside a version."""


def table_score(scenario: Scenario, playtests: Sequence[Playtest], bots: Sequence[str] = ()) -> Score:
    """Of the games in which bots had just these sides: by default, those between people.

    A game won by a side that the scenario lacks, as after a slip in the file, is counted apart.
    """
    winners = [playtest.winner for playtest in playtests if set(playtest.bots) == set(bots)]
    first, second = ([winners.count(side.id) for side in scenario.sides] + [0, 0])[:2]
    draws = winners.count("")
    return Score((first, second), draws, len(winners) - first - second - draws)


class Showing(NamedTuple):
    """How a side did in one kind of game."""

    against_bot: bool
    side: int
    score: Score

    def in_words(self, scenario: Scenario) -> str:
        won, rate = self.score.wins[self.side], with_span(self.score.win_rate(self.side))
        title = scenario.sides[self.side].title
        lead = f"As {title} against a bot:" if self.against_bot else f"Between people: {title}"
        return f"{lead} won {won} of {self.score.finished}, {rate}"


def showings(scenario: Scenario, playtests: Sequence[Playtest]) -> list[Showing]:
    """Between people, and then of a person on each side against a bot. Only those that have games."""
    sides = scenario.sides[:2]
    found = [Showing(False, 0, table_score(scenario, playtests))]
    for number, bot in enumerate(reversed(sides)):
        found.append(Showing(True, number, table_score(scenario, playtests, [bot.id])))
    return [each for each in found if each.score.finished and sides]


def packed_heat(history: History) -> str:
    """It is kept with a game, since the rules that could play it again may change."""
    tally, hexes = Tally(), history.setup.grid.hexes
    tally.count(history.game, [event for step in history.steps for event in step.events])
    return packed([[kind, side, *hexes[at], n] for (kind, side, at), n in tally.heat.items() if at != OFF])


class PeoplesHeat(NamedTuple):
    heat: dict[tuple[Heat, int], dict[Hex, float]]
    """Times in a game, as `Figures` has the bots'."""
    games: tuple[int, int]
    """In which people played each side. What a bot did on the other is left out."""


def peoples_heat(scenario: Scenario, playtests: Sequence[Playtest]) -> PeoplesHeat:
    totals: dict[tuple[Heat, int], Counter[Hex]] = {(k, s): Counter() for k in get_args(Heat) for s in (0, 1)}
    games = Counter[int]()
    for playtest in playtests:
        if not isinstance(rows := unpacked(playtest.heat), list):
            continue
        people = [n for n, side in enumerate(scenario.sides[:2]) if side.id not in playtest.bots]
        games.update(people)
        for each in rows:
            match each:
                case ["go" | "fire" | "die" as kind, side, int(row), int(col), int(times)] if (
                    side in people and 0 < times < 10**6
                ):
                    totals[kind, side][Hex(row, col)] += times
    heat = {key: {at: n / games[key[1]] for at, n in sums.items()} for key, sums in totals.items()}
    return PeoplesHeat(heat, (games[0], games[1]))


def record_in_words(scenario: Scenario, score: Score) -> str:
    """`Allies 3, Axis 1, drawn 1`."""
    counts = [f"{side.title} {wins}" for side, wins in zip(scenario.sides, score.wins, strict=False)]
    rest = (("drawn", score.draws), ("unknown winner", score.unfinished))
    return ", ".join(counts + [f"{name} {count}" for name, count in rest if count]) if score.games else ""


def game_in_words(scenario: Scenario, game: Playtest) -> str:
    """`Allies won 5–3, 2026-03-14, Ann and Bo`, with any notes below."""
    result = f"{scenario.side_title(game.winner)} won" if game.winner else "Drawn"
    scores = "–".join(
        str(game.scores[id_]) for id_ in sorted(game.scores, key=lambda id_: id_ != game.winner)
    )
    who = game.players
    if len(game.bots) > 1:
        who = "between bots"
    elif game.bots:
        [(taken, bot)] = game.bots.items()
        side = next((each.title for each in scenario.sides if each.id != taken), "")
        who = f"{who or 'a person'} as {side} against the {bot} bot"
    facts = ", ".join(filter(None, (f"{result} {scores}".strip(), game.date, who)))
    return f"{facts}\n{game.notes}".strip()


def leader_of(scores: Mapping[str, int]) -> str:
    """The id of the side with the higher score. Nothing if they are level, or one was not noted."""
    return max(scores, key=scores.__getitem__) if len(set(scores.values())) > 1 else ""


def doubt_about(scenario: Scenario, game: Playtest) -> str:
    """A winner with the lower score may be right, as after sudden death, but is more often a slip."""
    leader = leader_of(game.scores)
    if not (leader and game.winner) or leader == game.winner:
        return ""
    winner = does(scenario.side_title(game.winner), "win")
    scores = f"{game.scores[game.winner]} against {game.scores[leader]}"
    return f"{winner} with the lower score, {scores}. Check that this is right."


def playtests_of(scenario: Scenario) -> list[Playtest]:
    """The recorded games of every version that plays just as the scenario now does."""
    tested = [(scenario.versions[n].playtests, each) for n, each in versions.readable(scenario).items()]
    return [
        game for games, each in tested if games and version_of(each) == version_of(scenario) for game in games
    ]


def version_scores(
    workers: Workers, scenarios: Sequence[Scenario], games: int = VERSION_GAMES
) -> Iterator[dict[Scenario, Score | None]]:
    """The bots' figure for each scenario, as they come in. One that has errors gets None."""
    found: dict[Scenario, Score | None] = {}
    for scenario in scenarios:
        try:
            prepare(scenario)
        except Unplayable:
            found[scenario] = None
            yield dict(found)
            continue
        batch = Batch(Trial(scenario))
        for _ in workers.fill({batch: games}):
            yield {**found, scenario: batch.score}
        found[scenario] = batch.score
        if workers.stop.is_set():
            return
