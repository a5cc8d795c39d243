"""Mounts the filesystem, and lets the frozen game win over files left by an installation."""

import sys

# MicroPython prefers a frozen main.py to a file, but a /firmware folder to a frozen package.
sys.path.remove(".frozen")
sys.path.insert(0, ".frozen")

import _word_zone

_word_zone.mount()

del _word_zone, sys
