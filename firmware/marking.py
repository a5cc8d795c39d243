"""Leads the garbage collector through the heap in an order that nearly halves its time.

MicroPython marks live objects depth first, on a stack of 64. If that overflows, it scans the whole heap a
second time. It starts from the globals of whoever called it, and never stacks what it has marked already. So
chains in this module's globals can show it the leaves first, a few at a time. Only speed depends on this.
"""

import gc
import sys

from micropython import const

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

_BATCH = const(32)

# Of two neighbours, the collector follows the later one first.
_DATA = const(0)
_CODE = const(1)
_chains: "list[object]" = [None, None]


def collect() -> None:
    gc.collect()


def forget() -> None:
    """The chains keep alive all that they hold."""
    _chains[_DATA] = _chains[_CODE] = None


def order_code() -> None:
    """Have each loaded module marked after those that it has imported from."""
    ordered: list[object] = []
    unvisited = dict(sys.modules)
    for name in sys.modules:
        if name in unvisited:
            _visit(name, unvisited, ordered)
    _chains[_CODE] = _chain(ordered)


def order_data(long_lists: "tuple[list[Any], ...]", then: "list[object]") -> None:
    """Have these lists' items marked a batch at a time, and then these objects in turn."""
    batches = [items[at : at + _BATCH] for items in long_lists for at in range(0, len(items), _BATCH)]
    _chains[_DATA] = _chain(batches + then)


def _chain(items: "list[Any]") -> object:
    link: object = None
    for item in reversed(items):
        link = (link, item)
    return link


def _visit(name: str, unvisited: "dict[str, Any]", ordered: "list[object]") -> None:
    module = unvisited.pop(name)
    function_type, module_type = type(_visit), type(module)
    for value in getattr(module, "__dict__", {}).values():
        kind = type(value)
        if kind is function_type:
            home = value.__globals__["__name__"]
        elif kind is type:
            home = getattr(value, "__module__", "")
        elif kind is module_type:
            home = value.__name__
        else:
            continue
        if home in unvisited:
            _visit(home, unvisited, ordered)
    ordered.append(module)
