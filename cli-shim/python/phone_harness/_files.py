"""Files that the host asks this process to read or write, so that they have the caller's own rights."""

from __future__ import annotations

import os

from ._errors import classes
from ._launch import settings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def save_file(file: dict[str, Any]) -> str:
    import tempfile

    path = file.get("path") or os.path.join(tempfile.mkdtemp(prefix="phone-harness-"), os.path.basename(file["name"]))
    path = os.path.abspath(os.path.expanduser(path))
    partial = f"{path}.{os.getpid()}.partial"
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(partial, "wb") as out:
            out.write(file["bytes"])
        os.replace(partial, path)
    except OSError as error:
        if os.path.exists(partial):
            os.remove(partial)
        problem = f"Could not save {path} ({error.strerror}). Choose a folder that you can write to."
        raise classes["StoreError"](problem) from None
    return str(path)


def read_file(path: str) -> dict[str, Any]:
    path = os.path.abspath(os.path.expanduser(path))
    if not os.path.isfile(path):
        raise FileNotFoundError(f"There is no file {path}. Check the path.")
    if os.path.getsize(path) > settings["maxFileBytes"]:
        raise classes["LimitExceeded"](f"{path} is larger than 45 MB, the most that can be sent.")
    with open(path, "rb") as source:
        return {"name": os.path.basename(path), "bytes": source.read()}
