"""Runs a script with the helpers in scope, and reports its failure in its own lines alone."""

from __future__ import annotations

import io
import os
import sys

from . import _launch

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_OURS = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))


def _public(names: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in names.items() if not name.startswith("_")}


def _scope() -> dict[str, Any]:
    from . import helpers

    workspace = _launch.settings["workspace"]
    if os.path.isfile(os.path.join(workspace, "agent_helpers.py")):
        sys.path.insert(1, workspace)
        vars(helpers).update(_public(vars(__import__("agent_helpers"))))
    return _public(vars(helpers))


def _hint(error: BaseException, source: str, known: list[str]) -> str:
    import difflib
    import re

    if isinstance(error, SyntaxError) and re.search(r"^\s*(await|const|let|console\.)", source, re.MULTILINE):
        return "This ran as Python. A TypeScript script starts with a `//` line.\n"
    missing = re.match(r"name '(\w+)' is not defined", str(error)) if isinstance(error, NameError) else None
    if not missing:
        return ""
    nearest = difflib.get_close_matches(missing[1], known, 1)
    return "".join(f"Did you mean {name}? " for name in nearest) + "`phone-harness skill` lists the helpers.\n"


def _report(error: BaseException, filename: str, source: str, known: list[str]) -> None:
    import linecache
    import traceback

    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    report = traceback.TracebackException.from_exception(error)
    link: traceback.TracebackException | None = report
    while link:
        link.stack[:] = [frame for frame in link.stack if not frame.filename.startswith((_OURS, "<frozen"))]
        link = link.__cause__ or link.__context__
    sys.stderr.write("".join(report.format()) + _hint(error, source, known))


def main(lifeline: int) -> int:
    if not _launch.receive(lifeline):
        return 1
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    source, path = _launch.settings["source"], _launch.settings["path"]
    filename = "<script>" if path == "-" else path
    script = type(sys)("__main__")
    sys.argv = [path, *_launch.settings["args"]]
    if path != "-":
        script.__file__ = path
        sys.path.insert(1, os.path.dirname(os.path.abspath(path)))
    try:
        code = compile(source, filename, "exec", dont_inherit=True)
        vars(script).update(_scope())
        sys.modules["__launch__"], sys.modules["__main__"] = sys.modules["__main__"], script
        exec(code, vars(script))
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        _report(error, filename, source, list(vars(script)))
        return 3 if type(error).__name__ == "ConsentDenied" else 1
    return 0
