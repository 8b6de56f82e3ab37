"""Python values to and from the wire, for the span of one call."""

from __future__ import annotations

import binascii
import json
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

_PLAIN = (str, int, float, bool, type(None))


class Values:
    """Functions, and a callback's results that JSON would change, cross as numbers and come back as they were."""

    def __init__(self) -> None:
        self.functions: list[Callable[..., Any]] = []
        self._objects: list[Any] = []
        self._numbers: dict[Any, int] = {}
        self._last: tuple[Any, Any] | None = None

    def dumps(self, message: dict[str, Any]) -> bytes:
        return json.dumps(message, default=self._tag, allow_nan=False).encode() + b"\n"

    def loads(self, line: bytes) -> Any:
        return json.loads(line, object_hook=self._untag)

    def returned(self, value: Any) -> Any:
        """A callback's result. The host needs only its truth, its items and which of them are equal."""
        if isinstance(value, _PLAIN):
            return value
        is_items = hasattr(value, "__iter__") and not isinstance(value, (dict, bytes))
        items = list(value) if is_items else None
        self._last = (items, value)
        if items is not None:
            return [self._refer(item) for item in items]
        return self._refer(value) if value else None

    def result(self, value: Any) -> Any:
        """Gives back a callback's own tuple or set where the host returns that callback's value."""
        if self._last and isinstance(value, list) and value == self._last[0] and hasattr(self._last[1], "__len__"):
            return self._last[1]
        return value

    def _refer(self, value: Any) -> Any:
        if isinstance(value, _PLAIN):
            return value
        try:
            number = self._numbers.setdefault(value, len(self._objects))
        except TypeError:
            number = self._numbers.setdefault(repr(value), len(self._objects))
        if number == len(self._objects):
            self._objects.append(value)
        # A box goes along whole, so that the host can tell which row of a list it came from.
        is_box = isinstance(value, dict) and "source" in value and all(isinstance(v, _PLAIN) for v in value.values())
        return {**(value if is_box else {}), "$ref": number}

    def _tag(self, value: Any) -> Any:
        if isinstance(value, (bytes, bytearray)):
            return {"$bytes": binascii.b2a_base64(value, newline=False).decode()}
        if isinstance(value, os.PathLike):
            return os.fspath(value)
        if callable(value):
            self.functions.append(value)
            return {"$fn": len(self.functions) - 1}
        if hasattr(value, "__iter__"):
            return list(value)
        if hasattr(value, "__float__"):
            return float(value)
        raise TypeError(f"a {type(value).__name__} cannot be passed to a phone helper")

    def _untag(self, item: dict[str, Any]) -> Any:
        if "$bytes" in item:
            return binascii.a2b_base64(item["$bytes"])
        if "$set" in item:
            return frozenset(item["$set"])
        if "$ref" in item:
            return self._objects[item["$ref"]]
        if "confidence" in item:
            item["confidence"] = float(item["confidence"])
        return item
