"""Turns the files that people bring into entries. `sources.read_sources` is the way in."""
