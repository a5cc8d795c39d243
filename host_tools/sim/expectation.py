"""Compares a report with what a script expects of it."""

import json
from collections.abc import Iterator
from typing import Any


def _equal(expected: Any, actual: Any) -> bool:
    """JSON's equality, in which true is not 1."""
    if isinstance(expected, list) and isinstance(actual, list):
        return len(expected) == len(actual) and all(map(_equal, expected, actual))
    if isinstance(expected, dict) and isinstance(actual, dict):
        return expected.keys() == actual.keys() and all(
            _equal(expected[key], actual[key]) for key in expected
        )
    return isinstance(expected, bool) == isinstance(actual, bool) and bool(expected == actual)


def differences(expected: Any, actual: Any, path: str = "") -> Iterator[str]:
    """Yield each disagreement. Objects are compared on the keys named, and anything else must be equal."""
    if not (isinstance(expected, dict) and isinstance(actual, dict)):
        if not _equal(expected, actual):
            yield f"{path}: expected {json.dumps(expected)}, got {json.dumps(actual)}"
        return
    for key, value in expected.items():
        where = f"{path}.{key}" if path else key
        if key in actual:
            yield from differences(value, actual[key], where)
        else:
            known = ", ".join(sorted(actual)) or "nothing"
            yield f"{where}: expected {json.dumps(value)}, but the report has no such key (it has {known})"
