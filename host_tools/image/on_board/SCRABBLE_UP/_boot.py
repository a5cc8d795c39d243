"""Mounts the filesystem as a stock image does, and lets the frozen game win over files from an installation."""

import sys

import _rp2
import vfs

flash = _rp2.Flash()
try:
    filesystem = vfs.VfsLfs2(flash, progsize=256)
except OSError:
    vfs.VfsLfs2.mkfs(flash, progsize=256)
    filesystem = vfs.VfsLfs2(flash, progsize=256)
vfs.mount(filesystem, "/")

# MicroPython prefers a frozen main.py to a file, but a /firmware folder to a frozen package.
sys.path.remove(".frozen")
sys.path.insert(0, ".frozen")

del _rp2, filesystem, flash, sys, vfs
