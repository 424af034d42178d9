import base64
import io
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader

from hexwright.editor.export.publish.booklet import booklet
from hexwright.editor.export.publish.collection import Balance, Collection, Entry
from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.pages import pdf_of
from hexwright.editor.export.publish.web import web_page
from hexwright.engine.analysis.batches import Score
from hexwright.schema.base.problems import HexwrightError
from support.printing import MM_PER_POINT, Pdf

BALANCE = Balance(Score(wins=(60, 40), unfinished=2), "11 turns", ("greedy", "greedy"), 7)
# Wilson's interval for 60 of 100 is 50.2% to 69.1%.
FIGURES = (
    "Allies 60 60% 50–69%",
    "102 games from seed 7, with the greedy bot on both sides",
    "2 did not finish",
)
MARKUP = '</title></style><script>x</script>"><img src=x onerror=y>&lt;'


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self._words = [], []
        self.feed(html)
        self.text = " ".join(" ".join(self._words).split())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        if self.lasttag != "style":
            self._words.append(data)

    def values(self, name):
        return [attributes[name] for _, attributes in self.tags if name in attributes]


@pytest.fixture
def collection(skirmish):
    long = skirmish(text={"en": {"title": "First", "background": "word " * 2000}})
    entries = Entry(long), Entry(skirmish(title="Прохоровка"), BALANCE)
    return Collection(entries, "Two Days", ("Ann", "Bo"), "CC BY 4.0", "For two\nplayers.")


def test_a_booklet_has_a_cover_and_true_contents(collection):
    pdf = Pdf(booklet(collection, Options("a4")))
    cover, contents = pdf.texts[:2]
    assert [words for words in ("Two Days", "Ann, Bo", "CC BY 4.0") if words not in cover] == []
    assert "For two players." in contents
    starts = [n for n, text in enumerate(pdf.texts, 1) if n > 2 and text.startswith("CARD BATTLES")]
    assert starts[1] > starts[0] + 1
    assert f"1 First {starts[0]} " in contents
    assert f"2 Прохоровка {starts[1]} Allies – Axis · Card battles Allies 60% · Axis 40%" in contents
    assert [text.split()[-1] for text in pdf.texts[1:]] == [str(n) for n in range(2, len(pdf) + 1)]
    assert [pdf.text.count(words) for words in FIGURES] == [1, 1, 1]


def test_a_booklet_has_bookmarks_and_its_contents_link_to_the_pages(collection):
    reader = PdfReader(io.BytesIO(pdf_of(booklet(collection, Options("a4")))))
    starts = [n for n, page in enumerate(reader.pages) if n > 1 and "TILES" in page.extract_text()]
    marks = [
        (each.title, reader.get_destination_page_number(each))
        for each in reader.outline
        if each and not isinstance(each, list)
    ]
    assert marks == [("Contents", 1), ("First", starts[0]), ("Прохоровка", starts[1])]
    assert "Background" in [each.title for each in reader.outline[2]]
    links = [each.get_object() for each in reader.pages[1]["/Annots"]]
    assert [reader.get_page_number(link["/A"]["/D"][0].get_object()) for link in links] == starts
    _, y = Pdf(booklet(collection, Options("a4"))).place_of("First", 1)
    assert links[0]["/Rect"][1] < (297 - y) / MM_PER_POINT < links[0]["/Rect"][3]


def test_long_contents_run_on(skirmish):
    printout = booklet(Collection((Entry(skirmish(".", size="2x2", units=[])),) * 18), Options("a4"))
    pdf = Pdf(printout._replace(pages=printout.pages[1:4]))
    assert "Contents1Skirmish4" in pdf.texts[0].replace(" ", "")
    assert "18 Skirmish 21 " in pdf.texts[1]
    assert pdf.texts[2].startswith("CARD BATTLES Skirmish")


def test_a_collection_has_limits(skirmish):
    for count in (0, 101):
        with pytest.raises(HexwrightError, match=f"from 1 to 100 scenarios, not {count}"):
            Collection((Entry(skirmish()),) * count)


def test_a_web_page_needs_nothing_else(collection):
    html = web_page(collection, Options())
    page = Page(html)
    assert [
        words
        for words in ("Two Days", "For two players.", "2 × Armor C3, E3", *FIGURES)
        if words not in page.text
    ] == []
    assert all(source.startswith("data:image/") for source in page.values("src"))
    assert html.count("url(") == html.count("url(data:image/png") > 0
    assert {link[1:] for link in page.values("href")} == {"", "scenario-1", "scenario-2"}
    assert {"scenario-1", "scenario-2"} <= set(page.values("id"))
    assert html == web_page(collection, Options())


def test_markup_stays_text_on_the_web(skirmish):
    def page(words):
        text = {
            words: dict.fromkeys(("title", "subtitle", "background", "victory"), words)
            | {"setup": f"- {words}"}
        }
        scenario = skirmish(
            text=text,
            about=dict.fromkeys(("author", "licence", "date", "sources"), words),
            sides=[{"id": "allies", "name": words, "colour": words}, {"id": "axis", "seat": "top"}],
            labels=[{"at": "A1", "text": words[:22]}],
            medals=[{"at": "A1", "name": words}],
            rules={
                "units": {"armor": {"name": words}},
                "tables": {"t": {"name": words, "rows": [{"roll": words}]}},
            },
        )
        return Page(
            web_page(Collection((Entry(scenario, BALANCE),) * 2, words, (words,), words, words), Options())
        )

    hostile, plain = page(MARKUP), page("plain")
    assert [(tag, set(names)) for tag, names in hostile.tags] == [
        (tag, set(names)) for tag, names in plain.tags
    ]
    assert hostile.text.count(MARKUP) > 20
    drawing = next(source for source in hostile.values("src") if "svg" in source[:20])
    root = ElementTree.fromstring(base64.b64decode(drawing.partition(",")[2]))
    assert root.find("{*}title").text == MARKUP
    assert not root.findall(".//{*}script")


def test_a_sides_web_page_keeps_the_secrets(ambush):
    page = Page(web_page(Collection((Entry(ambush),)), Options(side="allies")))
    drawing = base64.b64decode(page.values("src")[0].partition(",")[2]).decode()
    assert "Matilda" in page.text
    assert [word for word in ("Panther", "Rudi", "Tiger") if word in page.text + drawing] == []


@pytest.mark.parametrize(
    ("description", "front"), [("For the club.", 1), ("For the club. " * 30, 2)], ids=["short", "long"]
)
def test_one_scenario_has_contents_only_to_hold_a_long_description(skirmish, description, front):
    entry = Entry(skirmish(".", size="2x2", units=[]))
    texts = Pdf(booklet(Collection((entry,), description=description), Options("a4"))).texts
    assert description.strip() in texts[front - 1]
    assert texts[front].startswith("CARD BATTLES Skirmish")
    assert texts[front].split()[-1] == str(front + 1)
