"""People's results, to set beside the bots'."""

from collections.abc import Iterator, Mapping, Sequence

from hexwright.engine.analysis.batches import Batch, Score
from hexwright.engine.analysis.pool import Workers
from hexwright.engine.analysis.trials import Trial, gameplay_of
from hexwright.engine.base.words import does
from hexwright.engine.checks import Unplayable, prepare
from hexwright.schema.edits import versions
from hexwright.schema.model.scenario import Scenario
from hexwright.schema.model.versions import Playtest

VERSION_GAMES = 300
"""Games for the bots' figure beside a version."""


def table_score(scenario: Scenario, playtests: Sequence[Playtest]) -> Score:
    """A game won by a side that the scenario lacks, as after a slip in the file, is counted apart."""
    winners = [playtest.winner for playtest in playtests]
    first, second = ([winners.count(side.id) for side in scenario.sides] + [0, 0])[:2]
    draws = winners.count("")
    return Score((first, second), draws, len(winners) - first - second - draws)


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
    facts = ", ".join(filter(None, (f"{result} {scores}".strip(), game.date, game.players)))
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
    """The table games of every version that plays just as the scenario now does."""
    tested = [(scenario.versions[n].playtests, each) for n, each in versions.readable(scenario).items()]
    return [
        game
        for games, each in tested
        if games and gameplay_of(each) == gameplay_of(scenario)
        for game in games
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
