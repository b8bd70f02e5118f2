"""JSON files that name their format and version, around their content."""

from typing import Any, Generic, NamedTuple, TypeVar

import msgspec

from drillyard_sim.files.disk import check_version
from drillyard_sim.files.schema import plainly

T = TypeVar("T")


class Envelope(NamedTuple, Generic[T]):
    noun: str  # the format is "drillyard-" and this, and the content is under this key
    version: int
    schema: type[T]

    def wrap(self, content: T) -> bytes:
        head: dict[str, Any] = {"format": f"drillyard-{self.noun}", "version": self.version}
        return msgspec.json.encode(head | {self.noun: content}) + b"\n"

    def unwrap(self, text: str) -> T:
        """Or ValueError. A newer file is refused for its version, and not for its content."""
        foreign = ValueError(f"this isn't a Drillyard {self.noun}")
        if not text.lstrip().startswith("{"):
            raise foreign
        try:
            parts = msgspec.json.decode(text, type=dict[str, msgspec.Raw])
            name, version = (msgspec.json.decode(parts.get(key, "null")) for key in _HEAD)
            if name != f"drillyard-{self.noun}":
                raise foreign
            check_version(version, self.version)
            return msgspec.json.decode(parts.get(self.noun, "null"), type=self.schema)
        except msgspec.ValidationError as error:
            raise ValueError(f"the {self.noun} is damaged: {plainly(error)}") from None
        except msgspec.DecodeError as error:
            raise ValueError(f"the {self.noun} is damaged or cut short: {error}") from None


_HEAD = ("format", "version")
