"""Which alphabet a table is in. Excel's plain CSV uses the computer's own code page, and does not say which."""

import codecs
import re

WESTERN = "cp1252"
NAMES = {
    WESTERN: "Western European",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp866": "Cyrillic (DOS)",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gb18030": "Simplified Chinese",
    "big5": "Traditional Chinese",
}
_SAMPLE = 200_000
_FOREIGN_CELL = re.compile(rb"(?<![^,;\t\r\n])[^,;\t\r\n\x80-\xff]*+[\x80-\xff][^,;\t\r\n]*")
# What other alphabets' letters look like when they are read as Western: signs inside words, or runs of accents.
_SIGN = "£¥¦¬¯±¶¼¾¿ƒˆ‰†‡Ÿ"
_NOT_WESTERN = re.compile(
    rf"\ufffd|[¡-ÿ]{{4}}|[^\W\d_][{_SIGN}]|[^\W\d_][³¹][^\W\d_]|£[^\W\d_]|[^\W\d_]{{2}}[³¹]"
)


def code_page_of(content: bytes) -> str:
    """One of `NAMES`, or nothing for Unicode.

    A few names are too little to detect from reliably, so whatever can pass for Western is taken as that.
    """
    cells = b"\n".join(_FOREIGN_CELL.findall(content[:_SAMPLE]))
    as_utf8 = cells.decode("utf-8", "surrogateescape")
    strays, letters = (len(re.findall(kind, as_utf8)) for kind in ("[\udc80-\udcff]", "[\x80-\ud7ff]"))
    if (
        strays <= letters
        or b"\0" in content
        or content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    ):
        return ""
    if not _NOT_WESTERN.search(cells.decode(WESTERN, "replace")):
        return WESTERN
    import chardet

    found = chardet.detect_all(cells, ignore_threshold=True, include_encodings=list(NAMES))
    pages = (codecs.lookup(each["encoding"]).name for each in found if each["encoding"])
    return next((page for page in pages if page in NAMES), WESTERN)
