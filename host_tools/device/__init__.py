"""Looks after a board on a USB cable. link.py is the only caller of mpremote."""
