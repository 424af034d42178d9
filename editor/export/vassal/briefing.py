"""The pages that players read in VASSAL. Its viewer knows little more than HTML 3.2."""

import html
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from hexwright.editor.art import ink
from hexwright.editor.export.publish import armies, content, knowledge
from hexwright.editor.export.publish.blocks import Block, Grid, Heading, Item, Paragraph, Subheading
from hexwright.editor.export.publish.subject import Subject
from hexwright.editor.export.vassal.cards import Deck
from hexwright.editor.export.vassal.images import Images
from hexwright.engine.rules.command.cards.generals import INITIATIVE
from hexwright.engine.text.describe import card_text
from hexwright.schema.model.features import has_squads

_WIDTH, _ICON = 680, 44


def _text(words: str) -> str:
    # The viewer knows few named entities, and no hexadecimal ones in old versions of Java.
    return html.escape(ink.printable(f"x{words}x")[1:-1]).replace("&#x27;", "&#39;")


def _tag(name: str, words: str) -> str:
    return f"<{name}>{_text(words)}</{name}>" * bool(words)


def _note(note: str) -> str:
    return _tag("i", f" ({note})" * bool(note))


def _words(paragraph: Paragraph) -> str:
    runs = []
    for words, bold, italic in paragraph.runs or ((paragraph.text, False, False),):
        run = _tag("i", words) if italic else _text(words)
        runs.append(f"<b>{run}</b>" if bold else run)
    return f"{_tag('b', paragraph.lead)} {''.join(runs)}{_note(paragraph.note)}".strip()


def _row(*cells: str) -> str:
    """The first cell is narrow, and the last has the rest."""
    return f'<tr valign="top"><td align="right">{cells[0]}</td><td width="100%">{cells[1]}</td></tr>'


def _block(block: Block, images: Images) -> str:
    match block:
        case Heading():
            return f'<h2 style="margin-top:18">{_text(block.text)}</h2>'
        case Subheading():
            return f"<h3>{_text(block.text)}{_note(block.note)}</h3>"
        case Paragraph() if block.marker:
            return _row(_text(block.marker), _words(block))
        case Paragraph():
            return f'<p style="margin-top:7">{_words(block)}</p>'
        case Item():
            icon = f'<img src="{images.icon(block.icon, _ICON).name}" width="{_ICON}" height="{_ICON}">'
            return _row(icon, f"{_tag('b', block.name)}{_note(block.note)}<br>{_text(block.text)}")
        case Grid():
            head = "".join(f'<th align="left">{_text(name)}</th>' for name in block.head)
            rows = ("".join(f'<td valign="top">{_text(cell)}</td>' for cell in row) for row in block.rows)
            body = "".join(f"<tr>{row}</tr>" for row in (head, *rows))
            return f'<table border="1" cellspacing="0" cellpadding="3" width="100%">{body}</table>'
    raise TypeError(block)


def _page(head: str, blocks: Iterable[Block], images: Images) -> bytes:
    lines = [
        f'<html><body style="font-family:sans-serif"><table width="{_WIDTH}" cellpadding="10"><tr><td>',
        head,
    ]
    for _, run in groupby(blocks, key=lambda block: (type(block), bool(getattr(block, "marker", "")))):
        parts = [_block(block, images) for block in run]
        lines += ['<table cellpadding="2">', *parts, "</table>"] if parts[0].startswith("<tr") else parts
    return "\n".join([*lines, "</td></tr></table></body></html>", ""]).encode("ascii", "xmlcharrefreplace")


def _by_heading(subject: Subject) -> dict[str, list[Block]]:
    found: dict[str, list[Block]] = {}
    for block in content.sections(subject):
        if isinstance(block, Heading):
            section = found.setdefault(block.text, [])
        section.append(block)
    return found


def _sections(subject: Subject) -> Iterator[Block]:
    """Both sides read it, so it does not say where or what any concealed unit is."""
    sections, phrases = _by_heading(subject), subject.phrases
    sections.pop(phrases["pieces"], None)
    if knowledge.has_secrets(subject.setup):
        public = subject.scenario
        for side in public.sides[:2]:
            public = knowledge.known_to(public, side)
        known = _by_heading(Subject(public, subject.options))
        for key in ("forces", "reinforcements", "notes"):
            sections[phrases[key]] = known.get(phrases[key], [])
    return (block for section in sections.values() for block in section)


def _carried_out(subject: Subject) -> Iterator[Paragraph]:
    """What another card can be played as, and what a general with no card does."""
    cards = subject.rules.command_cards if subject.setup.command.uses_cards else {}
    named = {INITIATIVE, *(card.played_as for card in cards.values() if card.count)}
    for card in (card for key, card in cards.items() if key in named and not card.count):
        yield Paragraph(card_text(card, subject.context), lead=f"{card.name}.")


def briefing(subject: Subject, decks: Sequence[Deck], images: Images) -> bytes:
    about = " · ".join(filter(None, (subject.date, subject.game, *subject.credits)))
    first = (side for side in subject.setup.sides if armies.moves_first(subject, side))
    blocks: list[Block] = [Paragraph(subject.phrases["first"], lead=f"{side.title}:") for side in first]
    blocks += _sections(subject)
    for deck in (deck for deck in decks if any(card.text for card in deck.cards)):
        rows = tuple((str(card.copies), card.name, card.text) for card in deck.cards)
        blocks += Heading(deck.title), Grid(("Copies", "Card", "What it does"), rows, ())
    if others := [*_carried_out(subject)]:
        blocks += Heading("Cards that are in no deck"), *others
    return _page(_tag("h1", subject.title) + _tag("h3", subject.subtitle) + _tag("p", about), blocks, images)


def instructions(subject: Subject, decks: Sequence[Deck], has_masks: bool, images: Images) -> bytes:
    """How to work this module, with only what it has."""
    has_hands = any(deck.dealt for deck in decks)
    topics = {
        "Rules": "VASSAL enforces none. Play by the briefing, as you would at a table.",
        "Units": "Drag a unit, and it snaps to a hex. Right-click it for its menu, or select it and press Ctrl+L to "
        "lose a figure, Ctrl+G to regain one, or Ctrl+D to remove it. On a Mac, use Cmd. Double-click a stack to "
        "spread it out.",
        "Squads": "Ctrl+F fatigues a unit, Ctrl+O puts it in op-fire mode, and Ready all ends both. Ctrl+P suppresses "
        "a squad or damages a vehicle, and Ctrl+U undoes a step of that. A squad loses its plainest figures "
        "first: to show any other make-up, put figures from Spares on it." * has_squads(subject.rules),
        "Concealment": "Only the side that concealed a piece sees what it is. Ctrl+R reveals it. To play alone, use "
        "Change side to look at each side's pieces." * has_masks,
        "Cards": "Your side's button opens your hand, and Draw takes a card into it. Right-click a card to play, "
        "discard or pass it, or to turn it over before you lay it on the table. "
        "Right-click the discards to shuffle them back into the deck." * has_hands,
        "First cards": "A side with several strategy decks draws its first cards itself, from those that it chooses."
        * any(len(set(side.hq.decks)) > 1 and side.cards for side in subject.setup.sides),
        "Decks with no hand": "Turn up lays the top card in the open."
        * any(not deck.dealt for deck in decks),
        "Dice": "Each button rolls as many dice as it says. For more, roll twice.",
        "Score": "Keep it, and the turn, with the + and − buttons. Right-click an objective to show who holds it.",
        "Beside the map": "Units that arrive or are deployed wait there. Put eliminated units there too.",
        "Spares": "This window has more units, obstacles and markers, without limit. Drag them onto the map.",
    }
    blocks = [Paragraph(words, lead=f"{topic}.") for topic, words in topics.items() if words]
    return _page("<h1>Playing in VASSAL</h1>", blocks, images)
