"""What lies round the map: the question, the cards, the scores and the log."""

import re
from collections.abc import Iterable, Iterator, Sequence

from hexwright.editor.export.playable.worker.board import Board
from hexwright.editor.export.playable.worker.nodes import Command, Node, node, painted
from hexwright.editor.export.playable.worker.pictures import Pictures, key
from hexwright.engine.core.seams.combat import Odds
from hexwright.engine.language.formulas.nouns import Context
from hexwright.engine.play import scores
from hexwright.engine.play.cards import ShownCard, cards_on_show, last_played, side_on_show
from hexwright.engine.play.controls import Controls, Question
from hexwright.engine.play.playthrough import OPPONENT, PERSON, Playthrough
from hexwright.engine.play.questions import odds_lines
from hexwright.engine.play.story import Line
from hexwright.engine.play.tokens import Token, describe_token
from hexwright.engine.text.describe import card_text
from hexwright.engine.text.paragraphs import describe_paragraph, title_of

_BY_TOUCH = (
    (r"(order\.) Click it, or press its number", r"\1 Tap it again to play it"),
    (r",? or press (N|its number)", ""),
    (r"\b(Click|Point at)\b", "Tap"),
    (r"\bclick\b", "tap"),
)
_KEY = re.compile(r"^\d( · |$)")
_MOST_OUTCOMES = 5


def button(text: str, do: Command, *, primary: bool = False, point: Command = ()) -> Node:
    return node("button", "primary" * primary, text, do=do, point=point)


def asked(question: Question, board: Board, ways_on: Iterable[Node], *, by_touch: bool) -> list[Node]:
    advice = question.advice
    for pattern, words in _BY_TOUCH if by_touch else ():
        advice = re.sub(pattern, words, advice)
    dice = (
        node("button", "pick", board.die(die.face), do=("die", n), aria_pressed=str(die.is_picked).lower())
        for n, die in enumerate(question.dice)
    )
    numbers = (node("option", "", str(each.amount), value=n) for n, each in enumerate(question.numbers))
    box = node(
        "select", "", node("option", "", "Pick…", value=""), *numbers, aria_label="Number", data_pick="number"
    )
    answers = (
        button(
            each.text,
            ("answer", n),
            primary=each.primary,
            point=("point_at_action", *each.action) if each.action else (),
        )
        for n, each in enumerate(question.answers)
    )
    told = (
        node("b", "", question.heading),
        node("div", "prompt", question.text),
        node("div", "advice", advice),
    )
    return [
        node("div", "words", *told),
        node("div", "answers", *dice, box if question.numbers else None, *answers, *ways_on),
    ]


def card_words(play: Playthrough, card: ShownCard) -> str:
    if card.face_up:
        return f"{card.face_up.name} ({card.face_up.cost} CP)\n{card.face_up.text}"
    found = play.setup.rules.cards.get(card.id)
    return f"{found.name}\n{card_text(found, Context(play.setup.rules))}" if found else "A card, face down"


def hand(controls: Controls, pictures: Pictures, lifted: int, *, by_touch: bool) -> Iterator[Node]:
    play = controls.play

    def shown(card: ShownCard, side: int, kind: str, do: Command, point: Command) -> Node:
        owner = play.setup.sides[side]
        name = key("card", card.id, owner.seat) if card.id else key("back", owner.id)
        name = key("face-up", card.id, card.face_up.deck, card.face_up.cost) if card.face_up else name
        title = (
            card.face_up.name
            if card.face_up
            else play.setup.rules.cards[card.id].name
            if card.id
            else "Face down"
        )
        words = _KEY.sub("", card.tag) if by_touch and card.playable else card.tag
        tag = node("span", "tag", words, style=painted(pictures.art["colours"][key("side", owner.id)]))
        kind += " playable" * card.playable + " faded" * card.faded
        return node("button", kind, pictures.in_text(name, title), tag if words else None, do=do, point=point)

    side = side_on_show(play, controls.open_sides)
    if play.game.outcome() or (controls.choices and controls.choices.display.wordy):
        return
    if last := last_played(play):
        card = ShownCard(
            last.words[0],
            tag=f"{play.setup.sides[last.side].title} played" if last.kind == "played" else "Turned up",
        )
        tell = ("tell", card_words(play, card))
        yield shown(card, last.side if last.side >= 0 else side, "card played", tell, tell)
    for number, card in enumerate(cards_on_show(controls)):
        yield shown(
            card, side, "card" + " lifted" * (number == lifted), ("card", number), ("point_at_card", number)
        )


def scoreboard(controls: Controls, pictures: Pictures, tokens: Sequence[Token]) -> Iterator[Node]:
    play, game = controls.play, controls.play.game

    def told(words: str, picture: Node | None, rule: str) -> Node:
        return node("button", "told", picture, words, do=("tell", rule), point=("tell", rule))

    def markers(per: str, side: int = -1) -> Iterator[Node]:
        for each in (each for each in tokens if each.kind.per == per and side in (-1, each.side)):
            words = each.kind.name + f" × {each.count}" * (each.count > 1) + " (secret)" * bool(each.secrecy)
            yield told(words, pictures.in_text(key("marker", each.id, each.side)), describe_token(game, each))

    for side in scores.top_first(play):
        seat, target = play.playing[play.setup.teams[side][0].id], play.facts.targets[side]
        who = {PERSON: "you" * (len(play.sides_with_people) == 1), OPPONENT: OPPONENT}.get(seat, "bot")
        status = "\n".join(filter(None, scores.status_of(play, side, is_open=side in controls.open_sides)))
        is_laid_out = side == side_on_show(play, controls.open_sides)
        cards = (each for each in play.facts.face_up[side] if each.cost is None or not is_laid_out)
        yield node(
            "div",
            "army" + " asked" * bool(play.player and play.player.side == side),
            node("div", "name", node("b", "", play.setup.sides[side].title), node("small", "", who)),
            node("b", "score", scores.score_of(play, side)),
            node("progress", "", max=target, value=max(0, game.scores[side])) if target else None,
            node("div", "status", status, do=("tell", f"{play.setup.sides[side].title}\n{status}")),
            node(
                "div",
                "marks",
                *markers("side", side),
                *(told(c.name, None, f"{c.name}\n{c.text}") for c in cards),
            ),
            style=painted(pictures.art["colours"][key("side", play.setup.sides[side].id)]),
        )
    shared = " · ".join(f"{name}: {text}" for name, text in play.facts.shared.items())
    yield node("div", "shared", shared, *markers("game"))


def log_line(line: Line, board: Board, colours: Sequence[str]) -> Node:
    dice = node("span", "dice", *(board.die(*die) for die in line.dice)) if line.dice else None
    style = painted(colours[line.side]) if line.tone == "turn" else None
    return node("div", line.tone, line.text, dice, style=style, data_step=line.step)


def told_of(words: str) -> Iterator[Node]:
    """The first line is a heading."""
    heading, _, rest = words.partition("\n")
    if words:
        yield node("div", "", node("b", "", heading), f" {rest}")


def paragraphs_named(play: Playthrough, words: str) -> Iterator[Node]:
    """Those that some words send their reader to."""
    context = Context(play.setup.rules, play.setup.scenario)
    for paragraph in play.setup.rules.paragraphs.values():
        if f"“{(title := title_of(paragraph, context))}”" in words:
            text = describe_paragraph(paragraph, context)
            yield from told_of(f"{title}\n{text}")


def odds_in_full(title: str, odds: Odds) -> Iterator[Node]:
    yield node("div", "", node("b", "", title))
    yield from (node("div", "", line) for line in odds_lines(odds))
    likely = sorted(odds.outcomes, key=lambda outcome: -outcome[1])[:_MOST_OUTCOMES]
    for words, chance in (outcome for outcome in odds.outcomes if outcome in likely):
        share = f"{chance:.0%}" if not 0 < chance < 0.005 else "<1%"
        yield node(
            "div",
            "outcome",
            node("span", "", words.capitalize()),
            share,
            node("progress", value=f"{chance:.3f}"),
        )
