"""What the command hands this process: the script, the host's address and the session to join."""

from __future__ import annotations

import json
import os
import signal
import sys
import threading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

settings: dict[str, Any] = {}


def receive(descriptor: int) -> bool:
    """Reads the launch line, then ends this process if the command dies. False if it has died already."""
    lifeline = os.fdopen(os.dup(descriptor), "rb")
    # The script gets an empty stream in the pipe's place, so that it cannot block on it or pass it on.
    os.dup2(os.open(os.devnull, os.O_RDONLY), descriptor)
    line = lifeline.readline()
    if not line:
        return False
    settings.update(json.loads(line))
    threading.Thread(target=_end_with, args=(os.dup(lifeline.fileno()),), daemon=True).start()
    lifeline.close()
    return True


def _end_with(lifeline: int) -> None:
    try:
        os.read(lifeline, 1)
    finally:
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
