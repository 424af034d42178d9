"""A reader of VASSAL modules, written from the format's description and sharing nothing with the writer.

Opening a module checks it. It knows only the classes, attributes and traits that were seen to work in VASSAL 3.7,
so anything else is a failure. Run it on a module to paint the opening position: `python vassal.py IN.vmod OUT.png`.
"""

import io
import re
import sys
import zipfile
from collections import Counter
from html.parser import HTMLParser
from xml.etree import ElementTree

from PIL import Image

MAP_PARTS = [
    "StackMetrics",
    "ForwardToKeyBuffer",
    "Scroller",
    "ForwardToChatter",
    "MenuDisplayer",
    "MapCenterer",
    "StackExpander",
    "PieceMover",
    "KeyBufferer",
]
CHAT = "markMoved moveWithinFormat moveToFormat createFormat"
SLOT = "entryName gpid# width# height#"
# A class, the classes that may hold it, and its attributes: # is a whole number, ? is true or false.
CLASSES = {
    "~BasicCommandEncoder": ("GameModule", ""),
    "~Chatter": ("GameModule", ""),
    "~KeyNamer": ("GameModule", ""),
    "~GlobalOptions": ("GameModule", "chatterHTMLSupport autoReport nonOwnerUnmaskable playerIdFormat"),
    "~PlayerRoster": ("GameModule", "buttonText"),
    "entry": ("PlayerRoster", ""),
    "~Documentation": ("GameModule", ""),
    "~documentation.HelpFile": ("Documentation", "title fileName fileType"),
    "~Map": ("GameModule", f"mapName {CHAT}"),
    "~PlayerHand": ("GameModule", f"mapName side visible? launch? buttonName {CHAT}"),
    **{f"~map.{part}": ("Map PlayerHand", "") for part in MAP_PARTS},
    "~map.BoardPicker": ("Map PlayerHand", ""),
    "~map.boardPicker.Board": ("BoardPicker", "name image reversible? width# height# color"),
    "~map.boardPicker.board.ZonedGrid": ("Board", ""),
    "~map.boardPicker.board.mapgrid.Zone": ("ZonedGrid", "name path useParentGrid? locationFormat"),
    "~map.boardPicker.board.RegionGrid": ("Zone", "snapto? visible?"),
    "~map.boardPicker.board.Region": ("RegionGrid", "name originx# originy#"),
    "~map.Zoomer": ("Map", "zoomLevels zoomStart#"),
    "~map.LayeredPieceCollection": ("Map", "property layerOrder"),
    "~map.SetupStack": ("Map", "name owningBoard x# y# useGridLocation?"),
    "~map.DrawPile": (
        "Map",
        "name owningBoard x# y# width# height# draw? color faceDown shuffle drawFaceUp? allowMultiple? "
        "allowSelect? reshufflable? reshuffleCommand reshuffleTarget reshuffleMessage",
    ),
    "^PieceSlot": ("SetupStack ListWidget", SLOT),
    "^CardSlot": ("DrawPile", SLOT),
    "~PieceWindow": ("GameModule", "name text hidden?"),
    "^ListWidget": ("PieceWindow", "entryName"),
    "~StartupGlobalKeyCommand": ("GameModule", "name whenToApply hotkey deckCount# filter"),
    "~GlobalKeyCommand": ("GameModule", "name hotkey filter deckCount# buttonText tooltip reportFormat"),
    "~SpecialDiceButton": (
        "GameModule",
        "name text resultChatter? format resultWindow? resultButton? windowTitleResultFormat windowX# windowY#",
    ),
    "~SpecialDie": ("SpecialDiceButton", "name format"),
    "~SpecialDieFace": ("SpecialDie", "text value# icon"),
    "~properties.GlobalProperties": ("GameModule", ""),
    "~properties.GlobalProperty": ("GlobalProperties", "name initialValue# isNumeric? min# max# wrap?"),
    "~properties.ChangePropertyButton": ("GlobalProperty", "text tooltip propChanger reportFormat"),
    "~DoActionButton": ("GameModule", "name doReport? text"),
    "~ChartWindow": ("GameModule", "name text"),
    "^TabWidget": ("ChartWindow", "entryName"),
    "^HtmlChart": ("TabWidget", "chartName fileName"),
}
# A trait's type, with capitals for what is filled in, and a pattern for its state.
TRAITS = {
    "piece": ("piece;;;IMAGE;NAME", r"null;0;0;\d+;0"),
    "delete": ("delete;MENU;KEY;", ""),
    "clone": ("clone;MENU;KEY;", ""),
    "mark": ("mark;Level", r"\w+"),
    "immob": ("immob;;N;R;", ""),
    "emb2": (
        "emb2;;2;;UPMENU;2;;DOWNMENU;2;;;;1;false;DX;DY;IMAGES;NAMES;false;LAYER;;;false;;1;1;true;;UPKEY;DOWNKEY;;1.0",
        r"[1-9]\d*",
    ),
    "report": ("report;KEYS;FORMAT;;;", "-1"),
    "obs": ("obs;KEY;BACKIMAGE;MENU;B;NAME;side:;;;false;;", ".+;"),
    "return": ("return;MENU;KEY;PILE;;;2;false;SAMEPILE", ""),
    "sendto": ("sendto;MENU;KEY;MAPNAME;BOARDNAME;ATX;ATY;;;0;0;0;0;;L;;;;", ";;"),
}
PROPERTIES = (
    "PlayerSide PlayerName pieceName newPieceName location previousLocation gridLocation name newValue result"
)
PAGE_TAGS = ["html", "body", "table", "tr", "td", "th", "h1", "h2", "h3", "p", "b", "i", "br", "img"]


def split(delimiter, text):
    items = re.split(rf"(?<!\\){re.escape(delimiter)}", text)
    items = [item.replace(f"\\{delimiter}", delimiter) for item in items]
    return [item[1:-1] if len(item) > 1 and item[0] == item[-1] == "'" else item for item in items]


def unnest(text):
    first, *rest = split("\t", text)
    assert len(rest) <= 1
    return [first, *(unnest(rest[0]) if rest else ())]


def short(element):
    return element.tag.rpartition(".")[2]


class Trait(dict):
    def __init__(self, written, state):
        fields = split(";", written)
        self.kind, self.state = fields[0], state
        template, pattern = TRAITS[self.kind]
        assert re.fullmatch(pattern, state), (written, state)
        for wanted, field in zip(template.split(";"), fields, strict=True):
            if wanted.isupper() and wanted.isalpha() and len(wanted) > 1:
                self[wanted] = field
            else:
                assert field == wanted, written


class Piece:
    def __init__(self, text, at=None):
        assert text.startswith("+/")
        identity, types, states = split("/", text[2:])
        self.traits = [Trait(*pair) for pair in zip(unnest(types), unnest(states), strict=True)]
        assert identity == "null" and self.of("piece") == self.traits[-1:]
        self.name, self.image, self.at = self.traits[-1]["NAME"], self.traits[-1]["IMAGE"], at
        self.level = next((trait.state for trait in self.of("mark")), None)
        owner = next((split(";", trait.state)[0] for trait in self.of("obs")), "null")
        self.masked_by = None if owner == "null" else owner

    def of(self, kind):
        return [trait for trait in self.traits if trait.kind == kind]

    def layer(self, name):
        """The level that it starts at, and how many there are."""
        (trait,) = (trait for trait in self.of("emb2") if trait["LAYER"] == name)
        return int(trait.state), len(split(",", trait["IMAGES"]))

    @property
    def keys(self):
        return [
            value for trait in self.traits for name, value in trait.items() if name.endswith("KEY") and value
        ]

    def drawn_for(self, side):
        """Its pictures from the bottom up, each with its offset."""
        shown = []
        for trait in self.traits[::-1]:
            if trait.kind == "piece":
                shown = [(self.image, 0, 0)]
            elif trait.kind == "emb2":
                image = split(",", trait["IMAGES"])[int(trait.state) - 1]
                shown.append((image, int(trait["DX"]), int(trait["DY"])))
            elif trait.kind == "obs" and self.masked_by not in (None, side):
                shown = [(trait["BACKIMAGE"], 0, 0)]
        return shown


class Page(HTMLParser):
    def __init__(self, content):
        super().__init__()
        self.text, self.images, self._open = "", [], []
        self.feed(content.decode("ascii"))
        assert not self._open

    def handle_starttag(self, tag, attrs):
        assert tag in PAGE_TAGS
        self.images += [value for name, value in attrs if name == "src"]
        self._open += [tag] * (tag not in ("br", "img"))

    def handle_endtag(self, tag):
        assert self._open.pop() == tag

    def handle_data(self, data):
        self.text += data


class Module:
    def __init__(self, content):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
            assert len(self.files) == len(archive.namelist())
        self.root = ElementTree.fromstring(self.files["buildFile.xml"])
        self.sides = [entry.text for entry in self.all("entry")]
        (self.map,) = self.all("Map")
        self.board = self.picture(self.all("Board", self.map)[0].get("image"))
        self.points = {
            r.get("name"): (int(r.get("originx")), int(r.get("originy"))) for r in self.all("Region")
        }
        self.piles = {pile.get("name"): [Piece(slot.text) for slot in pile] for pile in self.all("DrawPile")}
        self.placed = [Piece(slot.text, _at(stack)) for stack in self.all("SetupStack") for slot in stack]
        self.spares = {
            slot.get("entryName"): Piece(slot.text) for each in self.all("ListWidget") for slot in each
        }
        self.hands = {hand.get("mapName"): hand for hand in self.all("PlayerHand")}
        self.values = {each.get("name"): int(each.get("initialValue")) for each in self.all("GlobalProperty")}
        self.pages = {name: Page(data) for name, data in self.files.items() if name.endswith(".html")}
        self.pieces = [Piece(each.text) for each in self.root.iter() if "gpid" in each.attrib]
        self._check_tree(self.root)
        for check in (
            self._check_files,
            self._check_maps,
            self._check_pieces,
            self._check_toolbar,
            self._check_text,
        ):
            check()

    def all(self, name, within=None):
        return [each for each in (self.root if within is None else within).iter() if short(each) == name]

    def picture(self, name):
        return Image.open(io.BytesIO(self.files[f"images/{name}"]))

    # Playing

    def location(self, point):
        """What VASSAL calls the place that a piece dropped at a point goes to, and where that is."""
        for zone in self.all("Zone"):
            xs, ys = zip(
                *(map(int, corner.split(",")) for corner in zone.get("path").split(";")), strict=True
            )
            if min(xs) <= point[0] < max(xs) and min(ys) <= point[1] < max(ys):
                if zone.get("locationFormat") == "$name$":
                    return zone.get("name"), point
                assert zone.get("locationFormat") == "$gridLocation$" and zone[0].get("snapto") == "true"
                return min(
                    self.points.items(), key=lambda p: (p[1][0] - point[0]) ** 2 + (p[1][1] - point[1]) ** 2
                )
        raise AssertionError(f"{point} is in no zone")

    def on_map(self, *levels):
        """Each piece of some levels, with the name of its hex."""
        names = {point: name for name, point in self.points.items()}
        return [(names[p.at], p) for p in self.placed if p.level in levels and p.at in names]

    @property
    def waiting(self):
        return [piece for piece in self.placed if piece.at not in self.points.values()]

    def drawn(self, command):
        """The pile that a command draws from, and the map that it sends those cards to."""
        pile = re.fullmatch(r'\{DeckName=="([A-Za-z0-9 ]+)"\}', command.get("filter"))[1]
        ends = [
            [t["MAPNAME"] for t in card.of("sendto") if t["KEY"] == command.get("hotkey")]
            for card in self.piles[pile]
        ]
        assert ends and all(end == ends[0] and len(end) == 1 for end in ends)
        return pile, ends[0][0]

    @property
    def dealt(self):
        """How many cards of each pile a new game gives to each hand, by the hand's first owner."""
        found = Counter()
        for command in self.all("StartupGlobalKeyCommand"):
            pile, hand = self.drawn(command)
            assert command.get("whenToApply") == "startOfGameOnly" and int(command.get("deckCount")) > 0
            found[pile, split(",", self.hands[hand].get("side"))[0]] += int(command.get("deckCount"))
        return dict(found)

    @property
    def dice(self):
        """The faces of the dice under each button."""
        buttons = self.all("SpecialDiceButton")
        return {each.get("name"): [[face.get("text") for face in die] for die in each] for each in buttons}

    def opening_position(self, side=None):
        table, order = (
            self.board.convert("RGBA"),
            self.all("LayeredPieceCollection")[0].get("layerOrder").split(","),
        )

        def paint(name, x, y):
            image = self.picture(name).convert("RGBA")
            table.paste(image, (x - image.width // 2, y - image.height // 2), image)

        under = Counter()
        for piece in sorted(self.placed, key=lambda piece: order.index(piece.level)):
            depth = under[piece.at, piece.level] * (not piece.of("immob"))
            under[piece.at, piece.level] += 1
            for name, x, y in piece.drawn_for(side):
                paint(name, piece.at[0] + x + 2 * depth, piece.at[1] + y - 4 * depth)
        for pile in self.all("DrawPile"):
            for card in self.piles[pile.get("name")][:1]:
                paint(card.of("obs")[0]["BACKIMAGE"], *_at(pile))
        return table.convert("RGB")

    # Checks

    def _check_tree(self, parent):
        for child in parent:
            name = child.tag.replace("VASSAL.build.module.", "~").replace("VASSAL.build.widget.", "^")
            parents, attributes = CLASSES[name]
            assert short(parent) in parents.split(), name
            kinds = {each.rstrip("#?"): each[-1] for each in attributes.split()}
            for key, value in child.attrib.items():
                pattern = (
                    r"\d+,\d+,\d+"
                    if key == "color"
                    else {"#": r"-?\d{1,9}", "?": "true|false"}.get(kinds[key], ".*")
                )
                assert re.fullmatch(pattern, value), (name, key, value)
            self._check_tree(child)

    def _check_files(self):
        assert self.root.tag == "VASSAL.build.GameModule" and self.root.get("VassalVersion") == "3.7.0"
        data = ElementTree.fromstring(self.files["moduledata"])
        assert (data.tag, data.attrib) == ("data", {"version": "1"})
        about = ("version", "VassalVersion", "name", "description")
        assert {each.tag: each.text or "" for each in data} == {key: self.root.get(key) for key in about}
        assert [short(each) for each in self.root[:7]] == [
            *(
                "BasicCommandEncoder",
                "Chatter",
                "KeyNamer",
                "GlobalOptions",
                "PlayerRoster",
                "Documentation",
                "Map",
            )
        ]
        named = {each.get(key) for each in self.root.iter() for key in ("image", "icon")} - {None}
        named.update(name for page in self.pages.values() for name in page.images)
        for trait in (trait for piece in self.pieces for trait in piece.traits):
            named.update(name for key, value in trait.items() if "IMAGE" in key for name in split(",", value))
        assert all(re.fullmatch(r"[a-z0-9_-]+\.png", name) for name in named)
        pages = {each.get("fileName") for each in self.root.iter()} - {None}
        assert set(self.files) == {
            "buildFile.xml",
            "moduledata",
            *pages,
            *(f"images/{name}" for name in named),
        }
        for name in named:
            self.picture(name).verify()

    def _check_maps(self):
        assert len({side.casefold() for side in self.sides}) == len(self.sides) and "null" not in self.sides
        assert len(self.hands) == len(self.all("PlayerHand")) and self.map.get("mapName") not in self.hands
        for each in (self.map, *self.hands.values()):
            wanted = [part for part in MAP_PARTS if each is self.map or not part.startswith("Stack")]
            assert [short(child) for child in each if short(child) in MAP_PARTS] == wanted
            assert len(self.all("Board", each)) == 1
        for hand in self.hands.values():
            assert set(split(",", hand.get("side"))) <= set(self.sides)
            assert "ieceName" not in "".join(hand.attrib[key] for key in CHAT.split())
        zoomer = self.all("Zoomer")[0]
        assert 1 <= int(zoomer.get("zoomStart")) <= len([*map(float, zoomer.get("zoomLevels").split(","))])
        assert len(set(self.points.values())) == len(self.all("Region")) == len(self.points)
        assert len(self.piles) == len(self.all("DrawPile"))
        for each in (*self.all("SetupStack"), *self.all("DrawPile")):
            assert each.get("owningBoard") == self.all("Board", self.map)[0].get("name")
            assert self.location(_at(each))[1] == _at(each)
            assert each.get("reshuffleTarget") in (None, *self.piles)
        for pile in self.all("DrawPile"):
            assert self.location(_at(pile))[0] not in self.points
            assert not len(pile) or [pile.get(k) for k in ("faceDown", "shuffle", "drawFaceUp")] == [
                "Always",
                "Always",
                "true",
            ]

    def _check_pieces(self):
        slots = [each for each in self.root.iter() if "gpid" in each.attrib]
        assert sorted(int(slot.get("gpid")) for slot in slots) == list(
            range(1, int(self.root.get("nextPieceSlotId")))
        )
        assert all(slot.text.endswith(f"null;0;0;{slot.get('gpid')};0") for slot in slots)
        levels = self.all("LayeredPieceCollection")[0].get("layerOrder").split(",")
        boards = {
            each.get("mapName"): self.all("Board", each)[0] for each in (self.map, *self.hands.values())
        }
        for piece in self.pieces:
            assert piece.level in (None, *levels) and piece.masked_by in (None, *self.sides)
            assert all(re.fullmatch(r"(6[5-9]|[78]\d|90),130|574\d\d,0,\w+", key) for key in piece.keys)
            for trait in piece.of("emb2"):
                names = split(",", trait["NAMES"])
                assert int(trait.state) <= len(split(",", trait["IMAGES"])) == len(names)
                assert all(name.rfind("+") == 0 for name in names)
            assert all(key in piece.keys for trait in piece.of("report") for key in split(",", trait["KEYS"]))
            assert all(trait["PILE"] == trait["SAMEPILE"] in self.piles for trait in piece.of("return"))
            for trait in piece.of("sendto"):
                board = boards[trait["MAPNAME"]]
                width, height = (
                    self.board.size
                    if board.get("image")
                    else map(int, (board.get("width"), board.get("height")))
                )
                assert board.get("name") == trait["BOARDNAME"]
                assert 0 < int(trait["ATX"]) < width and 0 < int(trait["ATY"]) < height
        named = {tuple(key.split(",0,")) for piece in self.pieces for key in piece.keys if ",0," in key}
        assert len(named) == len(dict(named)) == len({name for _, name in named})

    def _check_toolbar(self):
        for command in (*self.all("StartupGlobalKeyCommand"), *self.all("GlobalKeyCommand")):
            assert command.get("filter") == '{Level=="Units"}' or self.drawn(command)
        assert len(self.dice) == len(self.all("SpecialDiceButton"))
        for button in self.all("SpecialDiceButton"):
            assert re.findall(r"\$result(\d+)\$", button.get("format")) == [
                str(n + 1) for n in range(len(button))
            ]
        assert len(self.values) == len(self.all("GlobalProperty"))
        for each in self.all("GlobalProperty"):
            assert int(each.get("min")) <= int(each.get("initialValue")) <= int(each.get("max"))
            assert [button.get("propChanger") for button in each] == ["I,1", "I,-1"]

    def _check_text(self):
        """Nothing but the module's own properties is looked up, and nothing is run or read as HTML."""
        texts = [value for each in self.root.iter() for key, value in each.attrib.items() if key != "filter"]
        texts += [
            value
            for piece in self.pieces
            for trait in piece.traits
            for key, value in trait.items()
            if key != "KEYS"
        ]
        own = "|".join([*PROPERTIES.split(), r"result\d+", *self.values])
        for text in {*texts, *self.sides}:
            plain = re.sub(rf"\$({own})\$", "", text.replace("\\,", ","))
            assert not re.search(r"[${}<>\\\x00-\x1f]|&(lt|gt|amp|#)", plain) and not re.match(
                "[|`~!?]", text
            ), text


def _at(element):
    return int(element.get("x")), int(element.get("y"))


if __name__ == "__main__":
    with open(sys.argv[1], "rb") as source:  # noqa: PTH123
        Module(source.read()).opening_position(*sys.argv[3:]).save(sys.argv[2])
