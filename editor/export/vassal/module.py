"""A whole module: its components, and the zip that holds them with their pictures and pages."""

import io
import zipfile
import zlib
from collections.abc import Iterable
from itertools import accumulate
from xml.etree.ElementTree import Element, SubElement, tostring

from PySide6.QtCore import QPoint, QRect, QSize

from hexwright.editor.export.publish.options import Options
from hexwright.editor.export.publish.subject import Subject
from hexwright.editor.export.vassal import briefing, setting_up, traits
from hexwright.editor.export.vassal.board import PLAIN, Table
from hexwright.editor.export.vassal.cards import decks_of
from hexwright.editor.export.vassal.commands import READY
from hexwright.editor.export.vassal.dice import add_dice
from hexwright.editor.export.vassal.images import Images
from hexwright.editor.export.vassal.pieces import Pieces
from hexwright.editor.export.vassal.piles import Piles
from hexwright.editor.export.vassal.seats import Seats
from hexwright.editor.export.vassal.text import inert, join
from hexwright.editor.export.vassal.tracks import add_tracks
from hexwright.editor.export.vassal.traits import Piece
from hexwright.editor.export.vassal.tree import BOARD, MAP, Tree, add, add_controls
from hexwright.engine.core.game import Game
from hexwright.schema.model.features import has_squads
from hexwright.schema.model.scenario import Scenario

_VASSAL = "3.7.0"
_ZOOMS = (0.15, 0.25, 0.35, 0.5, 0.65, 0.8, 1.0, 1.5, 2.0, 3.0)
_USUAL_ZOOM = 0.9
"""Screen pixels to a scene unit at the start."""
_LONGEST_FILE_NAME = 220
_PAGES = {"Briefing": "briefing.html", "Playing in VASSAL": "playing.html"}


def _polygon(box: QRect) -> str:
    left, top, right, bottom = box.x(), box.y(), box.x() + box.width(), box.y() + box.height()
    return f"{left},{top};{right},{top};{right},{bottom};{left},{bottom}"


def _module_name(title: str) -> str:
    """VASSAL names a file after it, with up to six characters for each that is not a plain letter."""
    name = inert(title)
    lengths = accumulate(1 if each.isascii() and each.isalnum() else 6 for each in name)
    return name[: sum(length <= _LONGEST_FILE_NAME for length in lengths)].strip()


class _Module:
    """The components are added in the order that VASSAL needs, which is also that of its toolbar."""

    def __init__(self, subject: Subject) -> None:
        self.subject, self.images, self.tree = subject, Images(), Tree()
        self.game = Game(subject.setup, started=False)
        self.game.command.start(self.game)
        self.game.victory.start(self.game)
        self.seats, self.table = Seats(subject.setup), Table(subject)
        self.pieces = Pieces(subject, self.game, self.seats, self.images, self.table.zoom)
        self.decks = decks_of(subject, self.game, self.images, self.seats.event_seats)

    def files(self) -> dict[str, bytes]:
        self._add_basics()
        field = self._add_map()
        piles = Piles(self.tree, self.decks)
        piles.add_piles(field, self.table)
        self._add_set_up(field)
        piles.add_hands(self.seats)
        if has_squads(self.subject.rules):
            tip = "End fatigue and op-fire mode"
            self.tree.add_button("Ready all", tip, "makes every unit fresh", READY, '{Level=="Units"}')
        add_dice(self.tree.root, self.subject.setup, self.images)
        add_tracks(self.tree.root, self.game)
        self._add_windows()
        self._add_board(field)
        has_masks = self.pieces.has_masks
        # A move is told to everybody, so it gives no name where some are secret.
        piece = "a piece" if has_masks else "$pieceName$"
        field.set("moveWithinFormat", f"$PlayerSide$ moves {piece}: $previousLocation$ to $location$")
        field.set("createFormat", f"$PlayerSide$ adds {piece}: $location$")
        files = {
            "briefing.html": briefing.briefing(self.subject, self.decks, self.images),
            "playing.html": briefing.instructions(self.subject, self.decks, has_masks, self.images),
        }
        files = self._described(files) | files
        return files | self.images.named_in(files.values())

    def _described(self, files: dict[str, bytes]) -> dict[str, bytes]:
        """The version follows the content, so VASSAL warns players whose modules differ."""
        subject, data = self.subject, Element("data", version="1")
        checksum = zlib.crc32(tostring(self.tree.root) + files["briefing.html"])
        about = {
            "version": f"1.{checksum % 100_000}",
            "VassalVersion": _VASSAL,
            "name": _module_name(subject.title) or "Untitled",
            "description": inert(subject.subtitle or subject.game),
        }
        self.tree.root.attrib |= about | {"nextPieceSlotId": str(next(self.tree.ids))}
        for key, value in about.items():
            SubElement(data, key).text = value
        trees = {"buildFile.xml": self.tree.root, "moduledata": data}
        return {name: tostring(tree, "UTF-8", xml_declaration=True) for name, tree in trees.items()}

    def _add_basics(self) -> None:
        for kind in ("~BasicCommandEncoder", "~Chatter", "~KeyNamer"):
            add(self.tree.root, kind)
        add(
            self.tree.root,
            "~GlobalOptions",
            chatterHTMLSupport="Never",
            autoReport="Always",
            nonOwnerUnmaskable="Never",
            playerIdFormat="$PlayerName$",
        )
        roster = add(self.tree.root, "~PlayerRoster", buttonText="Change side")
        for name in self.seats.all:
            SubElement(roster, "entry").text = name
        documentation = add(self.tree.root, "~Documentation")
        for title, page in _PAGES.items():
            add(documentation, "~documentation.HelpFile", title=title, fileName=page, fileType="archive")

    def _add_map(self) -> Element:
        moved = "$PlayerSide$ lays down $pieceName$"
        field = add(self.tree.root, "~Map", mapName=MAP, markMoved="Never", moveToFormat=moved)
        add(field, "~map.BoardPicker")
        add_controls(field, stacks=True)
        start = min(_ZOOMS, key=lambda zoom: abs(zoom * self.table.zoom - _USUAL_ZOOM))
        add(field, "~map.Zoomer", zoomLevels=join(",", _ZOOMS), zoomStart=len(_ZOOMS) - _ZOOMS.index(start))
        add(field, "~map.LayeredPieceCollection", property="Level", layerOrder=join(",", traits.LEVELS))
        return field

    def _add_board(self, field: Element) -> None:
        """A point for each hex: VASSAL's own hex grid offers hexes that are not there, and names them otherwise."""
        table, scenario = self.table, self.subject.scenario
        image = self.images.add("board", table.picture())
        board = add(field[0], "~map.boardPicker.Board", name=BOARD, image=image.name, reversible=False)
        zones = add(board, "~map.boardPicker.board.ZonedGrid")

        def add_zone(name: str, box: QRect, shown: str) -> Element:
            kind = "~map.boardPicker.board.mapgrid.Zone"
            return add(zones, kind, name=name, path=_polygon(box), useParentGrid=False, locationFormat=shown)

        left = table.field.width()
        hexes = add_zone("Field", QRect(0, 0, left, image.height), "$gridLocation$")
        grid = add(hexes, "~map.boardPicker.board.RegionGrid", snapto=True, visible=False)
        for place in filter(scenario.on_map, scenario.board.hexes()):
            at = table.centre(place)
            add(grid, "~map.boardPicker.board.Region", name=place.label, originx=at.x(), originy=at.y())
        add_zone("Beside the map", QRect(left, 0, image.width - left, image.height), "$name$")

    def _add_stacks(self, field: Element, placed: Iterable[tuple[str, QPoint, Piece]]) -> None:
        stacks: dict[object, Element] = {}
        for number, (name, at, piece) in enumerate(placed):
            key = number if traits.NEVER_STACKS in piece.traits else (at.x(), at.y(), piece.level)
            if key not in stacks:
                where = {"owningBoard": BOARD, "x": at.x(), "y": at.y(), "useGridLocation": False}
                stacks[key] = add(field, "~map.SetupStack", name=name, **where)
            self.tree.add_slot(stacks[key], piece)

    def _add_set_up(self, field: Element) -> None:
        subject, table = self.subject, self.table
        placed = setting_up.on_the_map(self.pieces)
        self._add_stacks(field, ((place.label, table.centre(place), piece) for place, piece in placed))
        for group in setting_up.beside_the_map(self.pieces, self.seats.event_seats):
            if group.pieces:
                cell = QSize(84, 80) * table.zoom
                colour = subject.colour(group.side) if group.side else PLAIN
                spots = table.add_panel(group.title, group.note, colour, cell, [""] * len(group.pieces))
                waiting = zip(spots, group.pieces, strict=True)
                self._add_stacks(field, (("Waiting", at - QPoint(*each.shift), each) for at, each in waiting))
        table.add_panel("Eliminated", "", PLAIN, QSize(300, 110), [""])

    def _add_windows(self) -> None:
        charts = add(self.tree.root, "~ChartWindow", name="Briefing", text="Briefing")
        tabs = add(charts, "^TabWidget", entryName="Pages")
        for title, page in _PAGES.items():
            add(tabs, "^HtmlChart", chartName=title, fileName=page)
        if spares := [*setting_up.spares(self.pieces, self.seats.event_seats)]:
            window = add(self.tree.root, "~PieceWindow", name="Spares", text="Spares", hidden=False)
            listed = add(window, "^ListWidget", entryName="Spares")
            for entry, piece in spares:
                self.tree.add_slot(listed, piece, entry=entry)


def module_of(scenario: Scenario, options: Options) -> bytes:
    """The content of a `.vmod` file. Any draft will do, and the same one always gives the same bytes."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in _Module(Subject(scenario, options)).files().items():
            entry = zipfile.ZipInfo(name, (2020, 1, 1, 12, 0, 0))
            entry.create_system = 0
            archive.writestr(
                entry, data, zipfile.ZIP_STORED if name.endswith(".png") else zipfile.ZIP_DEFLATED
            )
    return content.getvalue()
