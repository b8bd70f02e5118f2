"""What a file really is, by its first bytes, for when its name doesn't tell or misleads."""

import contextlib
import re
import zlib
from pathlib import Path

_HEAD_BYTES = 2**16
_OURS = re.compile(rb'\{\s*(?:".{0,99}?)?"format"\s*:\s*"drillyard-([a-z]{1,20})"', re.DOTALL)
# The first that fits. Files of the later kinds may be quoted in those of the earlier.
_SIGNS = {
    rb"\APK\x03\x04.{26}run\.json": "run",
    rb"\APK\x03\x04|\A.{257}ustar": "archive; unpack it first",
    rb"\A(\xff\xfe|\xfe\xff)": "UTF-16 file; save it again with the encoding UTF-8",
    rb"\A\{\\rtf": "rich-text file; save it again as plain text",
    rb"\A\s*<(!doctype html|html)": "web page; download the raw file instead",
    rb"\A(\x89PNG|GIF8|\xff\xd8\xff)": "picture",
    rb"^\[\[conditions\]\]": "experiment",
    rb"^\[\[stages\]\]": "course",
    rb"^\[\[papers\]\]": "mission",
    rb"^\[\[?(walls|enemies|goal|fitness)\]|^(size|spawn) *=": "scenario",
    rb'genomestart[ \t]+\d|OpenNero::|"team_ai"': "team",
    rb"\A(\s|#[^\n]*|version[ =]+[0-9.]+)*+(if|always|forget)\s": "advice",
}


def real_kind(path: Path) -> str | None:
    """Such as "team". One that isn't the game's may be followed by what to do about it."""
    head = b""
    with contextlib.suppress(OSError, zlib.error), path.open("rb") as file:
        if (head := file.read(_HEAD_BYTES)).startswith(b"\x1f\x8b"):
            head = zlib.decompressobj(wbits=31).decompress(head, _HEAD_BYTES)
    head = head.removeprefix(b"\xef\xbb\xbf")
    if ours := _OURS.match(head.lstrip()):
        return ours[1].decode()
    flags = re.IGNORECASE | re.MULTILINE | re.DOTALL
    return next((kind for sign, kind in _SIGNS.items() if re.search(sign, head, flags)), None)
