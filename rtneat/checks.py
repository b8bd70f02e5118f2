"""Refusing bad arguments at once, in plain words."""

import operator
from typing import Any, Literal, get_args, get_origin

import msgspec
import numpy as np

LARGEST_FITNESS = 1e150  # so that sums and differences stay finite


def whole_number(name: str, value: Any, least: int, most: float = np.inf) -> int:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not hasattr(value, "__index__") or not least <= value <= most:
        limits = f"from {least}" + f" to {most:,}" * (most < np.inf)
        raise ValueError(f"{name} must be a whole number {limits}, not {value!r}")
    return operator.index(value)


def fitness_value(value: Any) -> float:
    if isinstance(value, str | bytes) or np.ndim(value) or not hasattr(value, "__float__"):
        raise TypeError(f"a fitness must be one number, not {value!r:.80}")
    try:
        fitness = float(value)
    except OverflowError:
        fitness = np.inf
    if not -LARGEST_FITNESS <= fitness <= LARGEST_FITNESS:
        raise ValueError(f"a fitness must be a number within {LARGEST_FITNESS:g}, not {fitness}")
    return fitness


def within_schema[T: msgspec.Struct](name: str, value: Any, schema: type[T]) -> T:
    """msgspec checks types and limits only as it decodes, so go through plain data."""
    if not isinstance(value, schema):
        raise TypeError(f"{name} must be an rtneat.{schema.__name__}, not {value!r:.80}")
    try:
        return msgspec.convert(msgspec.to_builtins(value, enc_hook=_plain), schema)
    except msgspec.ValidationError as error:
        message = f"in the {name}: {error}".replace("`$.", "`")
        for field in msgspec.structs.fields(schema):
            if "enum" in message and f"`{field.name}" in message:
                message += f"; the choices are {', '.join(_choices(field.type))}"
        raise ValueError(message) from None


def _choices(kind: Any) -> tuple[str, ...]:
    """Those of a Literal, or of the Literal that a sequence holds."""
    return get_args(kind) if get_origin(kind) is Literal else _choices(get_args(kind)[0])


def _plain(value: Any) -> Any:
    return value.tolist() if isinstance(value, np.generic | np.ndarray) else repr(value)
