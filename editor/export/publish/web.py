"""A collection as one HTML file. It holds its pictures and has no script, so it works anywhere, offline too."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from importlib import resources
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QImage

from hexwright.editor.art import ink
from hexwright.editor.export import pictures
from hexwright.editor.export.publish import content, sections
from hexwright.editor.export.publish.blocks import (
    Block,
    Box,
    Facts,
    Grid,
    Heading,
    Item,
    Key,
    Paragraph,
    Picture,
    Run,
    Subheading,
)
from hexwright.editor.export.publish.collection import Balance, Collection
from hexwright.editor.export.publish.flow import joined
from hexwright.editor.export.publish.lettering import plain
from hexwright.editor.export.publish.maps import HEX_WIDTH, MapArt
from hexwright.editor.export.publish.options import Options, require_suffix
from hexwright.editor.export.publish.pages import Progress
from hexwright.editor.export.publish.prose import paragraphs
from hexwright.editor.export.publish.subject import Subject, subjects_of, title_of
from hexwright.schema.catalog.outputs import Kind, write_output

SUFFIXES = (".html", ".htm")
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_ICON, _THUMBNAIL, _ENLARGED_HEX = QSize(112, 112), 520, 70


class Additions(NamedTuple):
    """What makes a page do more than be read."""

    policy: str = _POLICY
    style: str = ""
    before: str = ""
    after: str = ""
    map_in_pixels: bool = False


_NO_ADDITIONS = Additions()


def _text(words: str) -> str:
    return escape(plain(words))


def _tag(name: str, words: str, kind: str = "") -> str:
    """Nothing if there are no words."""
    return f"<{name}{f' class={kind}' * bool(kind)}>{_text(words)}</{name}>" * bool(words)


def _note(note: str) -> str:
    return _tag("span", f" ({note})" * bool(note), "note")


def _run(run: Run) -> str:
    words = _tag("em", run.text) if run.italic else _text(run.text)
    return f"<strong>{words}</strong>" if run.bold else words


def _picture(image: QImage, words: str, kind: str) -> str:
    address = _image_address(image, "png" if image.hasAlphaChannel() else "jpeg")
    return f'<img class={kind} alt="{_text(words)}" src="{address}">'


def _image_address(image: QImage, kind: str) -> str:
    return pictures.data_address(kind, pictures.encoded(image, kind, 85 if kind == "jpeg" else -1))


class _Writer:
    """Each different icon is in the file once, as a style."""

    def __init__(self, map_in_pixels: bool) -> None:
        self.map_in_pixels = map_in_pixels
        self.icons: dict[str, int] = {}

    def icon(self, icon: QIcon) -> str:
        address = _image_address(icon.pixmap(_ICON, 1.0).toImage(), "png")
        return f'<span class="icon i{self.icons.setdefault(address, len(self.icons))}"></span>'

    def item(self, item: Item) -> str:
        return f"{self.icon(item.icon)}<span><b>{_text(item.name)}{_note(item.note)}</b>{_text(item.text)}</span>"

    def block(self, block: Block) -> str:
        match block:
            case Subheading(text, note, ""):
                return f"<h4>{_text(text)}{_note(note)}</h4>"
            case Subheading(text, note, colour):
                style = f"background:{colour};color:{ink.legible_on(colour)}"
                return f'<h4 class=side style="{escape(style)}">{_text(text)} {_tag("small", note)}</h4>'
            case Paragraph():
                name, kind = "li" if block.marker else "p", " class=quiet" * block.quiet
                marker = f' data-marker="{_text(block.marker)}"' * bool(block.marker)
                runs = "".join(map(_run, block.runs or [Run(block.text)]))
                words = f"{_tag('b', block.lead)} {runs}{_note(block.note)}".strip()
                return f"<{name}{kind}{marker}>{words}</{name}>"
            case Item():
                return f"<div class=item>{self.item(block)}</div>"
            case Grid():
                return _table(block)
            case Key():
                return (
                    f"<ul class=legend>{''.join(f'<li>{self.item(item)}</li>' for item in block.items)}</ul>"
                )
            case Facts():
                facts = (f"<span>{_tag('b', number)} {_text(words)}</span>" for number, words in block.pairs)
                return f"<p class=facts>{' '.join(facts)}</p>"
            case Box():
                return f"<div class=box>{self.block(block.banner)}{''.join(self.blocks(block.blocks))}</div>"
            case Picture():
                words = f"{_tag('i', block.caption)} {_tag('small', block.credit)}"
                picture = _picture(block.image, block.caption, "picture")
                return f"<figure>{picture}<figcaption>{words}</figcaption></figure>"
            case Heading():
                return _tag("h3", block.text)
        raise TypeError(block)

    def blocks(self, blocks: Iterable[Block]) -> Iterator[str]:
        for in_list, run in groupby(
            blocks, key=lambda block: isinstance(block, Paragraph) and bool(block.marker)
        ):
            html = "\n".join(map(self.block, run))
            yield f"<ul class=list>{html}</ul>" if in_list else html


def _table(grid: Grid) -> str:
    widths = (f"{share / sum(grid.shares):.0%}" for share in grid.shares)
    head = "".join(
        f'<th style="width:{width}">{_text(name)}</th>' for name, width in zip(grid.head, widths, strict=True)
    )
    rows = ("".join(f"<td>{_text(cell)}</td>" for cell in row) for row in grid.rows)
    return f"<table><thead><tr>{head}</tr></thead>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _map(subject: Subject, art: MapArt, number: int, in_pixels: bool) -> Iterator[str]:
    extent = art.extent
    if art.is_huge or in_pixels:
        address = _image_address(art.picture, "jpeg")
    else:
        svg = pictures.map_svg(art.drawing, art.bordered, round(extent.width()), subject.title)
        address = pictures.data_address("svg+xml", svg.encode("utf-8", "replace"))
    yield f"<input type=checkbox id=zoom-{number}>"
    yield f"<label class=zoom for=zoom-{number}>{_text(subject.phrases['enlarge'])}</label>"
    yield (
        f'<div class=map tabindex=0 style="--large:{extent.width() * _ENLARGED_HEX / HEX_WIDTH:.0f}px">'
        f'<img alt="{_text(subject.title)}" width={art.bordered.width():.0f} '
        f'height={art.bordered.height():.0f} src="{address}"></div>'
    )


def _article(
    writer: _Writer, subject: Subject, art: MapArt, balance: Balance | None, number: int, alone: bool
) -> Iterator[str]:
    yield f'<article id=scenario-{number} lang="{_text(subject.language)}"><header>'
    if logo := subject.picture(subject.scenario.sheet.logo):
        yield _picture(logo, "", "logo")
    yield _tag("p", joined(subject.game, subject.date, subject.secret), "kicker")
    yield _tag("h1" if alone else "h2", subject.title) + _tag("p", subject.subtitle, "subtitle") + "</header>"
    # A page has no end, so it tells all unless the designer has chosen sections for the one-page sheet.
    is_brief = subject.is_brief and bool(subject.scenario.sheet.sections)
    names = sections.chosen(subject.scenario.sheet, is_brief) or sections.ALL
    parts = sections.filled(subject, names, is_brief, balance)
    for is_wide, run in groupby(parts, key=lambda name: name in ("map", "tiles", "sides")):
        yield "<div>" if is_wide else "<div class=text>"
        for name in run:
            if name == "map":
                yield from ("<figure>", *_map(subject, art, number, writer.map_in_pixels), "</figure>")
            else:
                yield from (f"<section class={name}>", *writer.blocks(parts[name]), "</section>")
        yield "</div>"
    back = f'<a href="#">↑ {_text(subject.phrases["contents"])}</a>' * (not alone)
    yield f"<footer>{back}{_text(joined(subject.title, *subject.credits, subject.phrases['english']))}"
    yield "</footer></article>"


def _campaigns(writer: _Writer, collection: Collection, options: Options) -> Iterator[str]:
    for plan in collection.campaigns:
        from hexwright.editor.export.publish.campaigns import rule_blocks

        yield '<article lang="en"><header>' + _tag("p", plan.campaign.title, "kicker")
        yield _tag("h2", "The campaign's rules") + "</header><div class=text><section>"
        yield from writer.blocks(list(rule_blocks(plan, options)))
        yield "</section></div></article>"


def _link(subject: Subject, art: MapArt, balance: Balance | None, number: int) -> str:
    width = min(_THUMBNAIL, pictures.widest_png(art.bordered))
    picture = _image_address(pictures.image_of(art.drawing, art.bordered, width), "jpeg")
    notes = _tag("small", content.summary(subject)) + _tag(
        "small", content.shares(subject, balance) if balance else ""
    )
    return f'<li><a href="#scenario-{number}"><img alt="" src="{picture}">{_tag("b", subject.title)}{notes}</a></li>'


def _cover(writer: _Writer, collection: Collection, subjects: Sequence[Subject]) -> Iterator[str]:
    terms = subjects[0].phrases["licence"].format(collection.terms) * bool(collection.terms)
    yield "<header class=cover><div class=page>"
    yield _tag("p", joined(*dict.fromkeys(subject.ruleset for subject in subjects)), "kicker")
    yield _tag("h1", title_of(collection, subjects))
    yield from writer.blocks(paragraphs(collection.description))
    yield _tag("p", joined(collection.credit, collection.edition, terms), "credit") + "</div></header>"


def web_page(
    collection: Collection,
    options: Options,
    progress: Progress | None = None,
    warn: Callable[[str], object] = lambda _: None,
    additions: Additions = _NO_ADDITIONS,
) -> str:
    """The options for paper are passed over. `progress` is told how many scenarios are done."""
    subjects = subjects_of(collection, replace(options, save_ink=False))
    writer, links, articles = _Writer(additions.map_in_pixels), [], list[str]()
    has_cover = any((collection.title, collection.authors, collection.licence, collection.description))
    alone = len(subjects) == 1 and not has_cover
    for number, (subject, entry) in enumerate(zip(subjects, collection.entries, strict=True), 1):
        art = MapArt(subject.scenario, subject.rules)
        articles += _article(writer, subject, art, entry.balance, number, alone)
        for warning in subject.warnings:
            warn(warning)
        if len(subjects) > 1:
            links.append(_link(subject, art, entry.balance, number))
        if progress:
            progress(number)
    articles[:0] = _campaigns(writer, collection, options)
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{_text(subjects[0].language)}"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{additions.policy}">',
        _tag("title", title_of(collection, subjects)),
        f"<style>\n{(resources.files(__package__) / 'web.css').read_text('utf-8')}",
        *(f".i{number} {{ background-image: url({address}); }}" for address, number in writer.icons.items()),
        f"{additions.style}</style></head><body>{additions.before}",
        *(() if alone else _cover(writer, collection, subjects)),
        "<div class=page>",
        f"<nav>{_tag('h3', subjects[0].phrases['contents'])}<ol>{''.join(links)}</ol></nav>" * bool(links),
        "<main>",
        *articles,
        f"</main></div>{additions.after}</body></html>",
        "",
    ]
    return "\n".join(lines)


def save_web_page(
    collection: Collection, options: Options, path: Path, progress: Progress | None = None
) -> list[str]:
    """Gives its warnings. Raises `FileError` on failure, and then any earlier file is whole."""
    require_suffix(path, *SUFFIXES)
    warnings: list[str] = []
    write_output(path, web_page(collection, options, progress, warnings.append), Kind.PAGE)
    return warnings
