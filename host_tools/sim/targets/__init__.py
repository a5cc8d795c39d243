"""The interpreters that can run the firmware against a Circuit."""

import importlib

from host_tools.sim.circuit import Circuit
from host_tools.sim.flash import Flash
from host_tools.sim.targets.base import Target

# Name -> (module, class, options). Imported on demand, as most runs need only the first.
_TARGETS: dict[str, tuple[str, str, dict[str, bool]]] = {
    "cpython": ("cpython", "CPythonTarget", {}),
    "micropython": ("unix", "UnixTarget", {}),
    "rp2040": ("rp2040", "Rp2040Target", {"frozen": False}),
    "rp2040-frozen": ("rp2040", "Rp2040Target", {"frozen": True}),
}
TARGET_NAMES = tuple(_TARGETS)


def make_target(name: str, circuit: Circuit, flash: Flash) -> Target:
    """Return the target with this name, switched off."""
    module, class_name, options = _TARGETS[name]
    target_class = getattr(importlib.import_module(f"{__name__}.{module}"), class_name)
    target: Target = target_class(circuit, flash, **options)
    return target
