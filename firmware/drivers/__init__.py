"""Bytes and pins. Nothing here knows about letters or games."""
