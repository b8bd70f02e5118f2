"""JSON files that name their format and version, around their content."""

import contextlib
import re
from functools import cache
from typing import Any, NamedTuple

import msgspec

from drillyard_sim.errors import UserError
from drillyard_sim.files.disk import MAX_FILE_BYTES, check_version
from drillyard_sim.files.schema import BadKeyError, normalised, plainly
from drillyard_sim.files.wording import spot

_MOST_TYPED = 2**20  # bytes in which letter case is forgiven, as that is slow


class Envelope[T](NamedTuple):
    noun: str  # the format is "drillyard-" and this
    version: int
    schema: type[T]
    key: str = ""  # that of the content, if it isn't the noun

    def wrap(self, content: T, **beside: object) -> bytes:
        head = {"format": f"drillyard-{self.noun}", "version": self.version, **beside}
        data = msgspec.json.encode(head | {self.key or self.noun: content}) + b"\n"
        if len(data) > MAX_FILE_BYTES:
            limit = MAX_FILE_BYTES // 2**20
            raise UserError(f"The {self.noun} can't be saved: it is larger than {limit} MB.")
        return data

    def unwrap(self, text: str) -> T:
        """Or ValueError. A newer file is refused for its version, and not for its content."""
        foreign = ValueError(f"this isn't a Drillyard {self.noun}")
        if not looks_like_json(text):
            raise foreign
        try:
            parts = _parts_decoder(self.key or self.noun).decode(text)
            name, version = (_short_value(part) for part in (parts.format, parts.version))
            if str(name).lower() != f"drillyard-{self.noun}":
                raise foreign
            check_version(version, self.version)
            return _decoded(parts.content, self.schema)
        except msgspec.ValidationError as error:
            raise ValueError(f"the {self.noun} is damaged: {plainly(error)}") from None
        except BadKeyError as error:
            raise ValueError(f"the {self.noun} is damaged: {error}") from None
        except msgspec.DecodeError as error:
            raise ValueError(f"the {self.noun} is damaged{_flaw(text, error)}") from None


def looks_like_json(text: str) -> bool:
    return bool(re.match(r"\s*+\{", text))


@cache
def _parts_decoder(key: str) -> msgspec.json.Decoder[Any]:
    """It builds nothing, so a file of another kind costs no memory."""
    fields = [
        (name, msgspec.Raw, msgspec.Raw(b"null")) for name in ("format", "version", "content")
    ]
    return msgspec.json.Decoder(msgspec.defstruct("Parts", fields, rename={"content": key}))


def _short_value(part: msgspec.Raw) -> Any:
    return msgspec.json.decode(part) if len(part) < 100 else None


def _decoded[T](content: msgspec.Raw, schema: type[T]) -> T:
    """Not strictly, so that `12.0` is a whole number."""
    try:
        return msgspec.json.decode(content, type=schema, strict=False)
    except msgspec.ValidationError:
        if len(content) <= _MOST_TYPED:
            with contextlib.suppress(msgspec.ValidationError):
                data = normalised(msgspec.json.decode(content), schema, is_toml=False)
                return msgspec.convert(data, schema, strict=False)
        raise


def _flaw(text: str, error: msgspec.DecodeError) -> str:
    if not (found := re.search(r"malformed: (.*) \(byte (\d+)\)", str(error))):
        return " or cut short: it ends before its brackets close"
    offset = len(text.encode()[: int(found[2])].decode(errors="ignore"))
    offset -= text[offset - 1 : offset + 2] == "nan"  # which was taken for the start of `null`
    is_no_number = re.match("nan|inf", text[offset : offset + 3], re.IGNORECASE)
    cause = "NaN and infinity aren't numbers that the game can use" if is_no_number else found[1]
    return f": {spot(text, offset)}: {cause}"
