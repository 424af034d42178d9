"""Pictures as they are shared: the pixels, their colours and which way is up, and nothing else.

A PNG or JPEG is copied part by part. Pillow would compress it again, which blurs a JPEG, takes seconds for a
scan, and gives different bytes on different computers.
"""

import base64
import io
import re
import struct
import warnings
import zlib
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from hexwright.schema.base.problems import FileError, HexwrightError
from hexwright.schema.storage.files import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

NOT_A_PICTURE = "It is not a PNG, JPEG, GIF, BMP, TIFF or WebP picture. Save it as PNG or JPEG."
ADDRESS_START = "data:image/"
MAX_PICTURE_BYTES, MAX_PICTURE_PIXELS = 30_000_000, 52_000_000
"""The limits of a picture for an art set or a sheet. They let in a phone's photographs."""
MAX_LOOK_BYTES, MAX_LOOK_PIXELS = 4 << 20, 2048 * 2048
ART_SIDE = 1024
"""The pixels that are kept along the longer side of an art set's picture: enough to print a card."""

_DAMAGED = "It is damaged. Save it again as PNG or JPEG."
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
# These are grids of pixels, which can name no other file and run nothing.
_OPENINGS = {
    _PNG: (".png",),
    _JPEG: (".jpg", ".jpeg"),
    rb"GIF8[79]a": (".gif",),
    rb"BM.{12}[\x0c-\x7c]\0\0\0": (".bmp",),
    rb"II\*\0|MM\0\*": (".tif", ".tiff"),
    rb"RIFF....WEBP": (".webp",),
}
_PNG_LOOK = re.compile(rb"IHDR|PLTE|IDAT|IEND|tRNS|gAMA|cHRM|sRGB|iCCP|cICP|sBIT|bKGD|pHYs")
_JPEG_MARKER = re.compile(rb"\xff([\xc0-\xcf\xd9-\xfe])")
_JPEG_COLOURS = re.compile(rb"\xff\xe2..ICC_PROFILE\0|\xff\xee..Adobe", re.DOTALL)
_JFIF, _APP_1, _SCAN, _END = 0xE0, 0xE1, 0xDA, 0xD9
_EXIF, _ORIENTATION = b"Exif\0\0", 0x0112
_ADDRESS = re.compile(r"(data:image/[\w.+-]+;base64,)([A-Za-z0-9+/]*)=*")


def suffixes_for(content: bytes) -> tuple[str, ...]:
    """How the name of such a picture ends. None, if it is not one."""
    return next((ends for opening, ends in _OPENINGS.items() if re.match(opening, content, re.DOTALL)), ())


def read_picture(path: Path, longest_side: int) -> "Image":
    """Its pixels alone, upright and no larger than asked, as RGB or RGBA. Raises `FileError`."""
    try:
        is_file = path.is_file()
    except OSError:
        is_file = False
    if not is_file:
        raise FileError(path, "There is no such file.")
    return _decoded(read_bytes(path, MAX_PICTURE_BYTES), path, longest_side, MAX_PICTURE_PIXELS)


def read_look(look: str, longest_side: int) -> "Image":
    """The same, for a picture that a look holds as a `data:` address."""
    if len(look) > MAX_LOOK_BYTES * 4 / 3:
        raise FileError("", f"It is larger than the limit of {MAX_LOOK_BYTES // 1_000_000} MB.")
    try:
        content = base64.b64decode(look.partition(",")[2] + "==")
    except ValueError:
        raise FileError("", _DAMAGED) from None
    return _decoded(content, "", longest_side, MAX_LOOK_PIXELS)


def _decoded(content: bytes, path: object, longest_side: int, most_pixels: int) -> "Image":
    from PIL import Image, ImageOps

    if not suffixes_for(content):
        raise FileError(path, NOT_A_PICTURE)
    too_large = FileError(path, f"It has more than {most_pixels // 1_000_000} million pixels. Scale it down.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content)) as opened:
            if opened.width * opened.height > most_pixels:
                raise too_large
            opened.draft(None, (longest_side, longest_side))
            image = ImageOps.exif_transpose(opened)
            if image.mode.startswith("I;16"):
                image = image.convert("I").point(lambda level: level / 256)
            image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):
        raise FileError(path, _DAMAGED) from None
    image.thumbnail((longest_side, longest_side))
    image.info.clear()
    return image


def is_cut_out(image: "Image") -> bool:
    """Whether it is a figure on a clear background. A hex covers three quarters of its box, and a disc more."""
    if image.mode != "RGBA":
        return False
    levels = image.getchannel("A").crop(image.getbbox()).histogram()
    return sum(levels[128:]) < 0.72 * sum(levels)


def without_metadata(content: bytes) -> bytes:
    """A JPEG as a JPEG, and any other picture as a PNG. Raises `HexwrightError` if it cannot be read."""
    if content.startswith(_JPEG):
        return b"".join(_jpeg_parts(content))
    return b"".join(_png_parts(content if content.startswith(_PNG) else _as_png(content)))


def text_without_metadata(text: str) -> str:
    """Text with the same done to each picture that it holds as a `data:` address."""
    return _addresses_cleaned(text) if ADDRESS_START in text else text


@lru_cache(maxsize=256)
def _addresses_cleaned(text: str) -> str:
    # An editor may have wrapped the line.
    joined = "".join(text.split()) if text.lstrip().startswith("data:") else text
    cleaned = _ADDRESS.sub(_address_cleaned, joined)
    return text if cleaned == joined else cleaned


def _address_cleaned(address: re.Match[str]) -> str:
    try:
        content = base64.b64decode(address[2] + "==")
    except ValueError:
        content = b""
    # Hexwright shows no other kind from an address, so nothing is lost with it.
    cleaned = without_metadata(content) if content.startswith((_PNG, _JPEG)) else b""
    return address[1] + base64.b64encode(cleaned).decode()


def _orientation_only(exif: bytes) -> bytes:
    """EXIF data that says only which way is up. None, if the picture is upright as it is."""
    from PIL import Image

    read, kept = Image.Exif(), Image.Exif()
    try:
        with warnings.catch_warnings(action="ignore"):
            read.load(exif)
            turn = read.get(_ORIENTATION)
    except (SyntaxError, ValueError, OSError, struct.error):
        return b""
    if not isinstance(turn, int) or turn not in range(2, 9):
        return b""
    kept[_ORIENTATION] = turn
    return kept.tobytes()


def _jpeg_parts(content: bytes) -> Iterator[bytes]:
    def segment(code: int, body: bytes) -> bytes:
        return struct.pack(">BBH", 0xFF, code, len(body) + 2) + body

    yield content[:2]
    at = 2
    # Phones put further pictures, and films, after the end marker.
    while (marker := _JPEG_MARKER.search(content, at)) and (code := marker[1][0]) != _END:
        at = marker.end() + int.from_bytes(content[marker.end() : marker.end() + 2])
        body = content[marker.end() + 2 : at]
        if code == _SCAN:
            following = _JPEG_MARKER.search(content, at)
            at = following.start() if following else len(content)
        if code < _JFIF or _JPEG_COLOURS.match(content, marker.start()):
            yield content[marker.start() : at]
        elif code == _JFIF and body.startswith(b"JFIF\0"):
            yield segment(code, body[:12] + b"\0\0")  # With a thumbnail of no size.
        elif code == _APP_1 and body.startswith(_EXIF) and (exif := _orientation_only(body)):
            yield segment(code, exif)
    yield bytes((0xFF, _END))


def _png_parts(content: bytes) -> Iterator[bytes]:
    yield _PNG
    at, name = len(_PNG), b""
    while name != b"IEND" and at + 12 <= len(content):
        size, name = struct.unpack_from(">I4s", content, at)
        chunk, at = content[at : at + size + 12], at + size + 12
        if _PNG_LOOK.match(name):
            yield chunk
        elif name == b"eXIf" and (exif := _orientation_only(chunk[8:-4]).removeprefix(_EXIF)):
            yield len(exif).to_bytes(4) + name + exif + zlib.crc32(name + exif).to_bytes(4)


def _as_png(content: bytes) -> bytes:
    from PIL import Image

    if not suffixes_for(content):
        raise HexwrightError(NOT_A_PICTURE)
    saved = io.BytesIO()
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(content)) as image:
            image.load()  # This turns a TIFF upright.
            fits = image.mode in ("1", "L", "LA", "I;16", "I;16B", "P", "RGB", "RGBA")
            (image if fits else image.convert("RGBA" if image.has_transparency_data else "RGB")).save(
                saved,
                "PNG",
                compress_level=3,
                exif=image.info.get("exif"),
                icc_profile=image.info.get("icc_profile") if fits else None,
            )
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise HexwrightError("It is damaged, or too large to read. Save it as PNG or JPEG.") from None
    return saved.getvalue()
