"""The `campaign` commands that start one and play it."""

import re
from collections.abc import Mapping, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

import click
from frozendict import frozendict

from hexwright.cli import campaign_balance
from hexwright.cli.arguments import PATH, hold, output_option, seed_option
from hexwright.cli.batches import paragraph
from hexwright.cli.campaign_balance import by_side, playable
from hexwright.cli.files import hold_new, yaml_name
from hexwright.cli.output import json_option, print_json, say, table
from hexwright.cli.rules import generated_option
from hexwright.engine.authoring.campaign_text import rules_of
from hexwright.engine.base.words import counted
from hexwright.engine.bots import DEFAULT_BOT
from hexwright.engine.play import match
from hexwright.engine.play.campaigns import tables
from hexwright.engine.play.campaigns.files import ProgressFile
from hexwright.engine.play.campaigns.progress import Progress
from hexwright.engine.play.campaigns.standing import Line, Result
from hexwright.engine.play.history import History
from hexwright.engine.play.playthrough import PERSON
from hexwright.schema.base.data import Data
from hexwright.schema.base.problems import HexwrightError, quoted, suggestion
from hexwright.schema.base.records import changed
from hexwright.schema.campaign_files import kits, open_campaign, save_campaign_as
from hexwright.schema.edits import campaigns as edits
from hexwright.schema.model.campaigns import DRAW
from hexwright.schema.opening import open_scenario, save_as

T = TypeVar("T")
_MOST_LISTED = 30
_progress_argument = click.argument("path", type=PATH, metavar="PROGRESS")


class _InOrder(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


@click.group(cls=_InOrder)
def campaign() -> None:
    """Make, play and balance campaigns. A FILE is a campaign's file, or an id that “hexwright list” shows."""


@campaign.command()
@click.argument("out", type=PATH)
@click.argument("scenarios", nargs=-1, required=True, metavar="SCENARIO...")
@click.option("--title", default="", help="The campaign's name, if not that of its file.")
@click.option(
    "--rules",
    "kit",
    metavar="FILE",
    help="Copy the rules of another campaign, or the kit reserves-and-events.",
)
@click.option("--force", is_flag=True, help="Replace the campaign at OUT, and keep a backup of it.")
def new(out: Path, scenarios: tuple[str, ...], title: str, kit: str | None, force: bool) -> None:
    """Write a campaign of these scenarios, one after another, in which most medals wins."""
    out = hold_new(yaml_name(out, "campaign"), force)
    draft = edits.new_campaign(
        title or re.sub("[-_]", " ", out.stem).capitalize(), str(out.absolute().parent)
    )
    for opened in map(open_scenario, scenarios):
        draft = edits.add_battle(draft, edits.name_for(opened.path, draft.folder), opened.scenario)
        if draft.battles[1:]:
            draft = edits.add_link(draft, draft.battles[-2].id, draft.battles[-1].id)
    if kit:
        draft = edits.with_rules_of(draft, open_campaign(kits().get(kit, kit)).campaign)
    save_campaign_as(draft, out)
    say(f"Started {draft.title} in {out}, with {counted(len(draft.battles), 'battle')}.")


@campaign.command()
@click.argument("file")
@generated_option
@json_option
def rules(file: str, generated: bool, as_json: bool) -> None:
    """Print a campaign's battles, links and rules in plain sentences."""
    plan = playable(file)
    lines = rules_of(plan, generated=generated)
    if as_json:
        print_json({"rules": [{"heading": line.heading, "text": line.text} for line in lines]})
        return
    for heading, group in groupby(lines, lambda line: line.heading):
        say(heading, bold=True)
        for line in group:
            paragraph(line.text, bullet="  - ")


campaign.add_command(campaign_balance.simulate)


@campaign.command()
@click.argument("file")
@output_option(".json")
@seed_option("The same seed and choices give the same dice. Left out, a new one is drawn.")
@click.option(
    "--players",
    default="person",
    show_default=True,
    metavar="A,B",
    help="For each side, “person” or a bot: person,greedy or allies=person,axis=greedy.",
)
@click.option(
    "--force", is_flag=True, help="Replace the campaign in progress at OUT, and keep a backup of it."
)
@json_option
def start(file: str, out: Path, seed: int, players: str, force: bool, as_json: bool) -> None:
    """Begin to play a campaign. OUT keeps its progress, with its own copy of every battle."""
    plan = playable(file)
    hold_new(out, force)
    seats = by_side(players, plan, "--players", "person")
    progress = Progress.start(plan, seed, [PERSON if seat == "person" else seat for seat in seats])
    ProgressFile(out).save(progress)
    _report(out, progress, None, as_json, [])


@campaign.command()
@_progress_argument
@click.option("--story", is_flag=True, help="Tell the whole story so far.")
@json_option
def status(path: Path, story: bool, as_json: bool) -> None:
    """Show the score, and what the campaign is waiting for."""
    progress, game = ProgressFile(path).open()
    _report(path, progress, game, as_json, [] if story else None, in_full=True)


@campaign.command()
@_progress_argument
@click.argument("answers", nargs=-1, required=True, metavar="ANSWER...")
@json_option
def choose(path: Path, answers: tuple[str, ...], as_json: bool) -> None:
    """Answer the question that is waiting: by its number, its words or a hex. “auto” lets a bot answer them all."""
    file = ProgressFile(hold(path))
    before = progress = file.open()[0]
    for answer in answers:
        if answer.lower() == "auto" and progress.question:
            progress = progress.answered_by([seat or DEFAULT_BOT for seat in progress.seats])
        else:
            progress = progress.answered(_meant(progress, answer))
    file.save(progress)
    _report(path, progress, None, as_json, _story(before))


def _meant(progress: Progress, answer: str) -> int:
    options, word = progress.question.options if progress.question else [], answer.strip().lower()
    labels = [option.label.lower() for option in options]
    for found in (
        [
            n
            for n, option in enumerate(options)
            if word in (labels[n], option.hex and option.hex.label.lower())
        ],
        [int(word) - 1] if word.isdecimal() and len(word) < 9 else [],
        [n for n, label in enumerate(labels) if word in label] if options else [-1],
    ):
        if len(found) == 1:
            return found[0]
    raise HexwrightError(
        f"{quoted(answer)} is not one answer. {suggestion(answer, [it.label for it in options])}"
    )


@campaign.command("next")
@_progress_argument
@output_option(".yaml")
def next_(path: Path, out: Path) -> None:
    """Write the coming battle as a scenario, with all that is carried over. “render” then prints its sheet."""
    progress = ProgressFile(path).open()[0]
    save_as(progress.ready_scenario(), out := hold(yaml_name(out)))
    say(f"Wrote {progress.plan.title(progress.battle)} to {out}.")


@campaign.command()
@_progress_argument
@click.option(
    "--all", "to_the_end", is_flag=True, help="Go on to the end, with bots making every choice too."
)
@json_option
def play(path: Path, to_the_end: bool, as_json: bool) -> None:
    """Let bots fight the coming battle, or finish it. The file is saved after every turn."""
    file = ProgressFile(hold(path))
    progress, game = file.open()
    before, bots = _story(progress), [seat or DEFAULT_BOT for seat in progress.seats]
    while True:
        if to_the_end and progress.question:
            file.save(progress := progress.answered_by(bots))
        if to_the_end and progress.ending:
            break
        progress, game = _fought(file, progress, game or progress.new_game(), bots), None
        if not to_the_end:
            break
    _report(path, progress, None, as_json, before)


def _fought(file: ProgressFile, progress: Progress, game: History, bots: Sequence[str]) -> Progress:
    seats = game.seats
    lent = game.seats = {player.id: bots[player.side] for player in game.setup.players.values()}

    def saved() -> bool:
        game.seats = seats
        file.save(progress, game)
        game.seats = lent
        return True

    if not game.game.outcome():
        match.play_on(game, saved)
    file.save(onward := progress.recorded(progress.result_of(game.game)))
    return onward


@campaign.command()
@_progress_argument
@click.option("--winner", required=True, metavar="SIDE", help="The side that won, or “draw”.")
@click.option("--medals", "--score", "medals", required=True, metavar="A,B", help="6,4 or allies=6,axis=4.")
@click.option("--objectives", default="0", metavar="A,B", help="Those of the medals that were not for kills.")
@click.option(
    "--losses", metavar="A,B", help="Units lost. Left out, one for each of the enemy's other medals."
)
@click.option("--rounds", type=click.IntRange(0, 9999), default=0, metavar="N", help="How long it lasted.")
@click.option(
    "--unit",
    "units",
    multiple=True,
    metavar="ID=FIGURES",
    help="What a named unit has left. May be repeated.",
)
@click.option(
    "--counter",
    "counters",
    multiple=True,
    metavar="[WHOSE.]ID=N",
    help="A counter that changed in play, such as allies.air=0. May be repeated.",
)
@json_option
def result(path: Path, as_json: bool, **typed: Any) -> None:
    """Record a battle that was fought at a table."""
    file = ProgressFile(hold(path))
    before = file.open()[0]
    file.save(progress := before.recorded(_typed(before, **typed)))
    _report(path, progress, None, as_json, _story(before))


def _typed(
    progress: Progress,
    winner: str,
    medals: str,
    objectives: str,
    losses: str | None,
    rounds: int,
    units: Sequence[str],
    counters: Sequence[str],
) -> Result:
    blank, plan = progress.blank_result(), progress.plan
    sides = {name.lower(): n for n, side in enumerate(plan.campaign.sides) for name in (side.title, side.id)}
    named = {
        name.lower(): it.id
        for it in progress.standing.units
        if it.id in blank.units
        for name in (it.name, it.id)
    }

    def pair(text: str, option: str) -> tuple[int, ...]:
        text = re.sub(r"(?<=\d)\s*[-–:]\s*(?=\d)", ",", text)
        return tuple(_number(each or "0", option) for each in by_side(text, plan, option, None))

    fates, shared = dict(blank.units), {name: list(values) for name, values in blank.counters.items()}
    changing = [*shared, *(name for fate in fates.values() for name in fate.counters)]
    for text in units:
        name, _, figures = text.rpartition("=")
        id_ = _known(name, named, "named unit in this battle")
        fates[id_] = changed(fates[id_], figures=_number(figures, "--unit"))
    for text in counters:
        whose, _, name = text.rpartition("=")[0].rpartition(".")
        name = _known(name, {each: each for each in changing}, "counter that play changes")
        value, per = _number(text.rpartition("=")[2], "--counter"), plan.campaign.counters[name].per
        if per == "unit":
            id_ = _known(whose, named, "named unit in this battle")
            fates[id_] = changed(fates[id_], counters=frozendict({**fates[id_].counters, name: value}))
        else:
            shared[name][_known(whose, sides, "side") if per == "side" else 0] = value
    scores, held = pair(medals, "--medals"), pair(objectives, "--objectives")
    return changed(
        blank,
        winner=_known(winner, sides | {DRAW: -1}, "side"),
        medals=scores,
        objectives=held,
        losses=pair(losses, "--losses") if losses else tuple(max(0, scores[n] - held[n]) for n in (1, 0)),
        rounds=rounds,
        units=frozendict(fates),
        counters=frozendict({name: tuple(values) for name, values in shared.items()}),
    )


def _number(text: str, option: str) -> int:
    if not re.fullmatch(r"\s*-?[0-9]{1,6}\s*", text):
        raise click.BadParameter(f"{quoted(text)} is not a whole number.", param_hint=option)
    return int(text)


def _known(name: str, known: Mapping[str, T], noun: str) -> T:
    if (word := name.strip().lower()) not in known:
        raise HexwrightError(f"There is no {noun} called {quoted(name)}. {suggestion(name, known)}")
    return known[word]


@campaign.command()
@_progress_argument
@json_option
def undo(path: Path, as_json: bool) -> None:
    """Take back a person's last answer, or else the last result. The dice will fall the same again."""
    file = ProgressFile(hold(path))
    file.save(progress := file.open()[0].undone())
    _report(path, progress, None, as_json, None)


def _readers(progress: Progress) -> list[int]:
    """Two people at one screen see only the secrets of the one who is asked."""
    people = [side for side, seat in enumerate(progress.seats) if not seat]
    return people if len(people) < 2 else [progress.question.side] if progress.question else []


def _story(progress: Progress) -> list[Line]:
    return progress.story(_readers(progress))


def _report(
    path: Path,
    progress: Progress,
    game: History | None,
    as_json: bool,
    told: list[Line] | None,
    in_full: bool = False,
) -> None:
    """Of the story, it tells what comes after the lines that are `told`, or with None nothing."""
    if as_json:
        print_json(_data(progress, game))
        return
    plan, readers, question = progress.plan, _readers(progress), progress.question
    public = [number for number, line in enumerate(_story(progress)) if line.secret_of < 0]
    heard = sum(line.secret_of < 0 for line in told or ())
    for line in _story(progress)[public[heard - 1] + 1 if heard else 0 :] if told is not None else ():
        if line.kind == "heading":
            say(f"\n{line.text}", bold=True)
        else:
            paragraph(line.text, bullet="    " if line.kind == "event" else "  ")
    if in_full or progress.ending:
        say(f"\n{plan.campaign.title}", bold=True)
        for rows in filter(None, (tables.score(progress, readers), tables.named_units(progress, readers))):
            table(rows)
            say()
    name = f'"{path}"' if " " in str(path) else path
    if question:
        say(f"\n{plan.campaign.sides[question.side].title}: {question.prompt}", bold=True)
        if len(question.options) > _MOST_LISTED:
            paragraph(", ".join(option.label for option in question.options), bullet="  ")
        else:
            table([(str(number), option.label) for number, option in enumerate(question.options, 1)])
        say(f"Answer with: hexwright campaign choose {name} ANSWER")
    elif progress.ending:
        say(progress.ending.text, bold=True)
    else:
        state = f"under way, in turn {game.game.rounds_played}" if game else "ready"
        say(f"\n{plan.title(progress.battle)} is {state}.", bold=True)
        table(
            [
                ("To let bots fight it:", f"hexwright campaign play {name}"),
                ("To print it:", f"hexwright campaign next {name} -o battle.yaml"),
                ("After a game at a table:", f"hexwright campaign result {name} --winner SIDE --medals A,B"),
            ]
        )


def _data(progress: Progress, game: History | None) -> dict[str, Data]:
    ids, standing = [*(side.id for side in progress.plan.campaign.sides), None], progress.standing
    question, ending, readers = progress.question, progress.ending, _readers(progress)

    def pair(values: Sequence[Data]) -> Data:
        return dict(zip(ids, values, strict=False)) if values[1:] else values[0]

    counters = progress.plan.campaign.counters
    return {
        "waiting_for": "answer" if question else None if ending else "battle",
        "battle": progress.battle or None,
        "turns_played": game.game.turns if game else 0,
        "question": question
        and {
            "side": ids[question.side],
            "prompt": question.prompt,
            "options": [it.label for it in question.options],
        },
        "finished": bool(ending),
        "winner": ending and ids[ending.winner],
        "points": pair(progress.points),
        "battles": [
            {
                "id": it.battle,
                "winner": ids[it.winner],
                "medals": pair(it.medals),
                "objectives": pair(it.objectives),
            }
            for it in standing.results
        ],
        "counters": {
            name: pair(
                [
                    None if counters[name].seen_by == "owner" and n not in readers else v
                    for n, v in enumerate(values)
                ]
            )
            for name, values in standing.counters.items()
        },
        "units": [
            {
                "id": it.id,
                "name": it.name,
                "side": it.side,
                "figures": it.left,
                "badge": it.badge,
                "counters": dict(it.counters),
            }
            for it in standing.units
        ],
        "story": [line.text for line in _story(progress)],
        "seed": progress.seed,
    }
