"""Which of a designer's pictures a type is drawn with, if any."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from hexwright.editor.art import photos
from hexwright.editor.art.photos import Photo
from hexwright.schema.model.art_sets import ArtPicture
from hexwright.schema.model.named import Named
from hexwright.schema.model.nations import nation_code
from hexwright.schema.model.rules import Rules


def from_art_set(
    rules: Rules, table: str, *names: str, side: str = "", nation: str = "", board: str = "", variant: int = 0
) -> Photo | None:
    """The picture for the first of some names that has one, and of those, one with the most conditions."""
    art = rules.art
    fitting = [
        each
        for each in art.pictures
        if each.type in names
        and each.table == table
        and each.side in ("", side)
        and each.board in (None, board)
        and (not each.nation or nation_code(each.nation) == nation)
    ]

    def rank(picture: ArtPicture) -> tuple[int, ...]:
        return names.index(picture.type), not picture.nation, not picture.side, not picture.board

    for _, equals in groupby(sorted(fitting, key=rank), rank):
        read = (photos.from_file(art.path_of(each), each.shown_as, table == "cards") for each in equals)
        if found := list(filter(None, read)):
            return found[variant % len(found)]
    return None


def names_of(types: Mapping[str, Named], key: str, look: str) -> Iterator[str]:
    """What an art set may call a type: its id, those of the types whose look it has inherited, and its look."""
    for _ in types:
        if key not in types or types[key].look != look:
            break
        yield key
        key = types[key].extends
    yield look


def photo_of(rules: Rules, table: str, key: str, board: str = "", variant: int = 0) -> Photo | None:
    """That of the art set, or else the one in the type's own look."""
    types: Mapping[str, Named] = getattr(rules, table)
    look = types[key].look if key in types else ""
    found = None
    if rules.art.pictures:
        found = from_art_set(rules, table, key, *names_of(types, key, look), board=board, variant=variant)
    return found or photos.from_look(look, table == "terrain")


def key_of(types: Mapping[str, Named], kind: Named) -> str:
    """The id of a card or a marker. Play knows them only as records."""
    return next((key for key, each in types.items() if each is kind or each == kind), "")
