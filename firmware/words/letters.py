"""The standard English tiles."""

BLANK = "?"
ALPHABET = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"

STANDARD_SET = (
    "AAAAAAAAABBCCDDDDEEEEEEEEEEEEFFGGGHHIIIIIIIIIJKLLLLMMNNNNNNOOOOOOOOPPQRRRRRRSSSSTTTTTTUUUUVVWWXYYZ??"
)

# In the order of ALPHABET.
VALUES = bytes((1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10))


def value_of(letter: str) -> int:
    """Return the points printed on a tile: 0 for the blank."""
    return VALUES[ord(letter) - ord("A")] if "A" <= letter <= "Z" else 0
