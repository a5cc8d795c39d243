"""Versioned, checksummed files on the board's flash."""
