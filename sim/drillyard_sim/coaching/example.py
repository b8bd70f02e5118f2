"""A recording of what a driven soldier sensed and did."""

import msgspec


class Example(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rules: str
