"""Makes a Python function of each call in the catalogue."""

from __future__ import annotations

import json
import os

from . import _wire

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable

ROOT = os.path.abspath(os.path.join(__file__, "..", "..", "..", ".."))

with open(os.path.join(ROOT, "dist", "catalogue.json"), "rb") as _file:
    CALLS: dict[str, dict[str, Any]] = {
        name: call for call in json.load(_file) if call["helper"] for name in [call["name"], *call["aliases"]]
    }


def _name_arguments(call: dict[str, Any], args: tuple[Any, ...], keywords: dict[str, Any]) -> dict[str, Any]:
    names = list(call["args"].get("properties", {}))
    takes = f"It takes {', '.join(names) or 'no arguments'}."
    if "kw" in names:
        rest = {key: value for key, value in keywords.items() if key not in names}
        keywords = {**{key: keywords[key] for key in keywords if key in names}, "kw": rest}
    if len(args) > len(names):
        raise TypeError(f"{call['name']}() was given {len(args)} arguments. {takes}")
    named = dict(zip(names, args))
    for key, value in keywords.items():
        if key in named or key not in names:
            problem = "multiple values for" if key in named else "an unexpected keyword"
            raise TypeError(f"{call['name']}() got {problem} argument {key!r}. {takes}")
        named[key] = value
    for key in call["args"].get("required", []):
        if key not in named:
            raise TypeError(f"{call['name']}() is missing its argument {key!r}. {takes}")
    return named


def _shape(call: dict[str, Any], named: dict[str, Any], result: Any) -> Any:
    if call["name"] == "connect":
        return Phone(result["selector"], result["name"])
    if call["name"] == "send" and named["op"] in ("screen.capture", "focus.probe"):
        return tuple(result)
    items = call["result"].get("prefixItems")
    if not items or not isinstance(result, list):
        return result
    return tuple(map(float, result)) if all(item.get("type") == "number" for item in items) else tuple(result)


def bind(name: str, selector: dict[str, str] | None = None) -> Callable[..., Any]:
    call = CALLS[name]

    def helper(*args: Any, **keywords: Any) -> Any:
        named = _name_arguments(call, args, keywords)
        return _shape(call, named, _wire.call(call["name"], named, selector))

    helper.__name__ = helper.__qualname__ = name
    helper.__doc__ = f"{name}({', '.join(call['args'].get('properties', {}))})\n\n{call['description']}"
    return helper


class Phone:
    """One phone, with every helper as a method."""

    def __init__(self, selector: dict[str, str] | None = None, name: str | None = None) -> None:
        self._selector = selector
        self._name = name

    @property
    def name(self) -> str:
        return self._name or str(bind("connect")().name)

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name not in CALLS:
            raise AttributeError(f"a phone has no helper {name!r}. `phone-harness skill` lists them.")
        return bind(name, self._selector)
