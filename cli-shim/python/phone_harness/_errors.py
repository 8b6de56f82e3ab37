"""The host's errors as exception classes: the builtin that fits, or else a RuntimeError of the same name."""

from __future__ import annotations

from ._launch import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class HarnessError(RuntimeError):
    """A call failed. The error's data, such as `reason` or `exit_code`, is in its attributes."""


_BUILTINS: dict[str, type[Exception]] = {
    "BadArgument": ValueError,
    "IndexOutOfRange": IndexError,
    "FileNotFound": FileNotFoundError,
}

classes: dict[str, type[Exception]] = {
    name: _BUILTINS.get(name) or type(name, (HarnessError,), {"__module__": "builtins"})
    for name in settings.get("errors", [])
}


def from_record(record: dict[str, Any]) -> Exception:
    error = classes.get(record["name"], HarnessError)(record["message"])
    vars(error).update(record["data"])
    return error


def to_record(error: BaseException) -> dict[str, Any]:
    name = next((name for name, kind in classes.items() if type(error) is kind), "StoreError")
    return {"name": name, "message": str(error), "data": {}}
