"""Stand-ins for MicroPython's built-in modules on a Pico, in virtual time.

The CPython and the unix MicroPython targets both run these files, so they keep to MicroPython's subset.
"""
