"""An art set: a style of drawing, and a designer's pictures that take the place of ours."""

from dataclasses import field
from pathlib import Path
from typing import Literal

from hexwright.schema.base.migrations import FORMAT
from hexwright.schema.base.records import Record, entry, record
from hexwright.schema.model.board import Face

ART_SET = "art-set"
USUAL_ART = "illustrated"
CARD_BACK = "back"
MAX_PICTURES = 500

ArtTable = Literal["terrain", "obstacles", "units", "badges", "cards", "faces", "markers"]
Style = Literal["illustrated", "map"]


@record
class ArtPicture(Record):
    file: str = entry("", "The picture's file, from the art set's folder.", required=True)
    table: ArtTable = entry(
        "terrain", "The table of the rules that has its type.", key="of", required=True, always=True
    )
    type: str = entry(
        "",
        "What it shows: the id of a type, or a look that several types have. For units, also a badge or a "
        f"class. For cards, `{CARD_BACK}` is their back.",
        required=True,
        refers="id",
    )
    side: str = entry("", "For units: only those of the side with this id.", refers="id")
    nation: str = entry("", "For units: only those of this nation, such as `US` or `DE`.")
    board: Face | None = entry(None, "Only on a board with this face.")
    shown_as: Literal["figure", "whole"] | None = entry(
        None,
        "figure: it stands on our ground, counter, badge, card or die. whole: it is the whole tile, counter, "
        "badge, card or face. Left out, a picture with a clear background is a figure.",
        key="as",
        title="Shown as",
    )


@record
class ArtSet(Record):
    kind: Literal["art-set"] = entry("art-set", "What the file holds.", always=True)
    format: int = entry(FORMAT, "The version of the file format.", always=True, low=1, high=FORMAT)
    name: str = entry("", "Its name, for people.", required=True)
    description: str = entry("", "What it is, in a few lines.", long=True)
    credit: str = entry("", "Whose pictures they are. Pictures of the map show this.")
    style: Style = entry(
        "illustrated",
        "How whatever has no picture is drawn. illustrated: trees, roofs and figures. map: map signs and NATO "
        "symbols.",
        always=True,
    )
    pictures: tuple[ArtPicture, ...] = entry(
        (), "The pictures. Of those that fit, the most particular is used."
    )

    folder: str = field(default="", repr=False)
    """Where to look for its pictures. It is not saved."""

    def path_of(self, picture: ArtPicture) -> Path:
        return Path(self.folder, picture.file.replace("\\", "/"))
