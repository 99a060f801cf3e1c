"""Reads JSON that anyone may have written: an edit from a browser, a workspace file, a link."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from beliefscope.core.arrays import Bools, Floats, Ints
from beliefscope.core.errors import InputError


def checked_text(value: object, what: str) -> str:
    """JSON can spell half of a surrogate pair, which no file or page can hold."""
    try:
        if isinstance(value, str):
            value.encode("utf-8")
            return value
    except UnicodeEncodeError:
        pass
    raise InputError(f"{what} must be text.")


class Fields:
    """A JSON object. Each method gives one field as the type that it names, or raises `InputError`."""

    def __init__(self, data: object, owner: str) -> None:
        if not isinstance(data, Mapping):
            raise InputError(f"{owner} must be a JSON object.")
        self.data: Mapping[str, Any] = data
        self._owner = owner

    def has(self, key: str) -> bool:
        return self.data.get(key) is not None

    def value(self, key: str) -> Any:
        if key not in self.data:
            raise InputError(f"{self._owner} has no '{key}'.")
        return self.data[key]

    def refusal(self, key: str, wanted: str) -> InputError:
        return InputError(f"{self._named(key)} must be {wanted}.")

    def part(self, key: str) -> Fields:
        return Fields(self.value(key), self._named(key))

    def text(self, key: str) -> str:
        return checked_text(self.value(key), self._named(key))

    def flag(self, key: str) -> bool:
        return bool(self._array(key, [self.value(key)], {bool}, bool, "true or false")[0])

    def number(self, key: str) -> float:
        return float(self._array(key, [self.value(key)], {int, float}, float, "a finite number")[0])

    def count(self, key: str) -> int:
        value = self.value(key)
        if type(value) is not int or not 0 <= value < 2**53:
            raise self.refusal(key, "a whole number, 0 or more")
        return value

    def texts(self, key: str, length: int | None = None) -> tuple[str, ...]:
        values = self._list(key, length)
        if not set(map(type, values)) <= {str}:
            raise self.refusal(key, "a list of texts")
        checked_text("".join(values), self._named(key))
        return tuple(values)

    def flags(self, key: str, length: int) -> Bools:
        return self._array(key, self._list(key, length), {bool}, bool, "a list of true and false")

    def numbers(self, key: str, length: int) -> Floats:
        return self._array(key, self._list(key, length), {int, float}, float, "a list of finite numbers")

    def indices(self, key: str, length: int | None, allowed: range) -> Ints:
        wanted = f"a list of whole numbers from {allowed.start} to {allowed.stop - 1}"
        values = self._array(key, self._list(key, length), {int}, np.int64, wanted)
        if ((values < allowed.start) | (values >= allowed.stop)).any():
            raise self.refusal(key, wanted)
        return values

    def _named(self, key: str) -> str:
        return f"{self._owner}'s '{key}'" if not self._owner.endswith("'") else f"{self._owner[:-1]}.{key}'"

    def _list(self, key: str, length: int | None) -> list[Any]:
        values = self.value(key)
        if not isinstance(values, list) or length not in (None, len(values)):
            raise self.refusal(key, "a list" if length is None else f"a list of {length:,} entries")
        return values

    def _array(self, key: str, values: list[Any], types: set[type], dtype: type, wanted: str) -> NDArray[Any]:
        if not set(map(type, values)) <= types:
            raise self.refusal(key, wanted)
        try:
            array: NDArray[Any] = np.array(values, dtype=dtype)
        except OverflowError:
            raise self.refusal(key, wanted) from None
        if not np.isfinite(array).all():
            raise self.refusal(key, wanted)
        return array
