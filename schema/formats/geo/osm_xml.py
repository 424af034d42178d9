"""What JOSM and Overpass add to OpenStreetMap's XML, which osmium would miss or refuse."""

import io
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from xml.etree import ElementTree

from hexwright.schema.formats.geo.extract import check_remark
from hexwright.schema.storage.files import text_of

_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_USUAL_START = re.compile(rb"""(<\?xml version=.1\.0.( encoding=.utf-8.)?\?>\s*)?<osm """, re.IGNORECASE)
_OTHER_ENCODING = re.compile(rb"<\?xml[^>]* encoding=.(?!utf)([\w-]+)", re.IGNORECASE)
_ADDITIONS = (b"<remark", b"<error", b"<center", b"<area", b"<count", b"</member>", b'"delete"', b"'delete'")
_BEAT = 20_000


def plain_xml(content: bytes, file: Path, heartbeat: Callable[[], object]) -> bytes:
    """The same data in UTF-8, as openstreetmap.org would give it. Raises `SyntaxError` if it is not XML."""
    if not _USUAL_START.match(content):
        # A program that saves it again in another encoding leaves UTF-8 declared, so only another name is believed.
        declared = _OTHER_ENCODING.match(content)
        text = content.decode(declared[1].decode()) if declared else text_of(content, file)
        content = _DECLARATION.sub("", text).encode()
    if not any(addition in content for addition in _ADDITIONS):
        return content
    parts = [b'<osm version="0.6">']
    for number, thing in enumerate(_top_elements(content)):
        if number % _BEAT == 0:
            heartbeat()
        if thing.tag in ("remark", "error"):
            check_remark(thing.text or "", file)
        elif thing.tag in ("bounds", "node", "way", "relation") and thing.get("action") != "delete":
            parts += (ElementTree.tostring(each, "unicode").encode() for each in _plain(thing))
    return b"".join([*parts, b"</osm>"])


def _top_elements(content: bytes) -> Iterator[ElementTree.Element]:
    """One at a time, so that a big file is never a tree in memory."""
    parents = []
    for event, element in ElementTree.iterparse(io.BytesIO(content), ("start", "end")):
        if event == "start":
            parents.append(element)
            continue
        parents.pop()
        if len(parents) == 1:
            yield element
            parents[0].clear()


def _plain(thing: ElementTree.Element) -> Iterator[ElementTree.Element]:
    """Overpass's `out geom` puts the points of a relation's ways in its members. They become ways again."""
    thing[:] = [child for child in thing if child.tag in ("tag", "nd", "member")]
    for child in thing:
        if points := child.findall("nd"):
            way = ElementTree.Element("way", id=child.get("ref", "0"))
            way.extend(ElementTree.Element("nd", point.attrib) for point in points)
            yield way
        del child[:]
    yield thing
