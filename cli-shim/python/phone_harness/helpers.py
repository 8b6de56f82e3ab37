"""Every helper by name. A script has them all without an import, along with those of its `agent_helpers.py`."""

import hashlib as hashlib
import importlib as importlib
import time as time
from pathlib import Path as Path

from . import _launch

if not _launch.settings:
    raise ImportError("These helpers work in a script that phone-harness runs. Use `phone-harness run FILE`.")

from . import _bind, _errors

globals().update({_name: _bind.bind(_name) for _name in _bind.CALLS})
globals().update({_name: _kind for _name, _kind in _errors.classes.items() if _kind.__name__ == _name})

phone = _bind.Phone()
AGENT_WORKSPACE = Path(_launch.settings["workspace"])
REPO_ROOT = Path(_bind.ROOT)
CORE_DIR = Path(__file__).parent
