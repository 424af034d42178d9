"""The pictures that a pack can hold: grids of pixels, which can name no other file and run nothing."""

import re

NOT_A_PICTURE = "It is not a PNG, JPEG, GIF, BMP, TIFF or WebP picture. Save it as PNG or JPEG."

_OPENINGS = {
    rb"\x89PNG\r\n\x1a\n": (".png",),
    rb"\xff\xd8\xff": (".jpg", ".jpeg"),
    rb"GIF8[79]a": (".gif",),
    rb"BM.{12}[\x0c-\x7c]\0\0\0": (".bmp",),
    rb"II\*\0|MM\0\*": (".tif", ".tiff"),
    rb"RIFF....WEBP": (".webp",),
}


def suffixes_for(content: bytes) -> tuple[str, ...]:
    """How the name of such a picture ends. None, if it is not one."""
    return next((ends for opening, ends in _OPENINGS.items() if re.match(opening, content, re.DOTALL)), ())
