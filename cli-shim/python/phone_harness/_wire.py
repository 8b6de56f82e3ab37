"""The agent socket, as lines of JSON. Each thread has a connection of its own, so phones can be driven side by side."""

from __future__ import annotations

import io
import os
import sys
import threading

from . import _errors, _files
from ._launch import settings
from ._values import Values

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_PIPE_WAIT_MS = 30_000
_LOST = (
    "Phone Harness stopped during the call, so its last action may or may not have happened. "
    "Look at the phone, then run the command again."
)


def _open(address: str) -> int:
    if sys.platform == "win32":
        import _winapi
        import errno

        # The host offers four instances of its pipe at a time. Losing one to another thread gives EINVAL.
        while True:
            _winapi.WaitNamedPipe(address, _PIPE_WAIT_MS)
            try:
                return os.open(address, os.O_RDWR | os.O_BINARY)
            except OSError as error:
                if error.errno != errno.EINVAL:
                    raise
    # The `socket` module takes longer to import than a call takes to run.
    import _socket

    line = _socket.socket(_socket.AF_UNIX)
    line.connect(address)
    return line.detach()


class Connection:
    def __init__(self) -> None:
        self.pid = os.getpid()
        number = _open(settings["address"])
        self._stream = io.BufferedRWPair(io.FileIO(number, "r"), io.FileIO(os.dup(number), "w"))
        self._last_id = 0
        self.request("join", {"key": settings["key"]})

    def request(self, method: str, params: dict[str, Any]) -> Any:
        self._last_id += 1
        own_id, values = self._last_id, Values()
        self._write(values.dumps({"id": own_id, "method": method, "params": params}))
        try:
            while True:
                line = self._stream.readline()
                if not line:
                    raise _errors.classes["SetupError"](_LOST)
                message = values.loads(line)
                if "method" in message:
                    self._serve(message, values)
                elif message.get("id", own_id) == own_id:
                    break
        except BaseException:
            self._write(values.dumps({"cancel": own_id}))
            raise
        if "error" in message:
            raise _errors.from_record(message["error"])
        return values.result(message.get("result"))

    def _write(self, data: bytes) -> None:
        try:
            self._stream.write(data)
            self._stream.flush()
        except OSError:
            raise _errors.classes["SetupError"](_LOST) from None

    def _serve(self, message: dict[str, Any], values: Values) -> None:
        method, params = message["method"], message.get("params", {})
        if method == "print":
            sys.stdout.write(params)
            return
        if method == "notice":
            print(params, file=sys.stderr)
            return
        result = None
        try:
            if method == "callback":
                result = values.returned(values.functions[params["fn"]](*params["args"]))
            elif method == "saveFile":
                result = _files.save_file(params)
            elif method == "readFile":
                result = _files.read_file(params)
        except BaseException as error:
            # The host's call ends with the failed request, and the script gets its own exception.
            self._write(values.dumps({"id": message["id"], "error": _errors.to_record(error)}))
            raise
        self._write(values.dumps({"id": message["id"], "result": result}))


_local = threading.local()


def call(name: str, args: dict[str, Any], selector: dict[str, str] | None) -> Any:
    connection: Connection | None = getattr(_local, "connection", None)
    if connection is None or connection.pid != os.getpid():
        try:
            connection = _local.connection = Connection()
        except OSError:
            raise _errors.classes["SetupError"](_LOST) from None
    return connection.request("call", {"name": name, "args": args, **({"selector": selector} if selector else {})})
