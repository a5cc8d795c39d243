"""The simulator: the unmodified firmware, played against models of the board's chips in virtual time."""
