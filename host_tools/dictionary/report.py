"""What was done to a list, so that no decision about it is silent."""

from collections.abc import Sequence
from dataclasses import dataclass, field

_EXAMPLES = 4
_EXAMPLE_CHARACTERS = 40


def printable(text: str, limit: int | None = None) -> str:
    """Return text that cannot steer a terminal, cut to a length."""
    if limit and len(text) > limit:
        text = text[: limit - 3] + "..."
    return "".join(char if char.isprintable() else " " if char.isspace() else "?" for char in text)


def quoted(text: str) -> str:
    """Return a short piece of a user's file, for a message."""
    return f'"{printable(text, _EXAMPLE_CHARACTERS)}"'


def examples(items: Sequence[str]) -> str:
    """Return a few items from all through the sequence."""
    shown = items[:: max(1, len(items) // _EXAMPLES)][:_EXAMPLES]
    return ", ".join(map(quoted, shown)) + (", ..." if len(items) > len(shown) else "")


def counted(number: int, one: str, many: str = "") -> str:
    """Return "1 word" or "2,000 words"."""
    return f"{number:,} {one if number == 1 else many or one + 's'}"


@dataclass
class Report:
    """How one file was read, and a line for each rule that touched it."""

    label: str
    read_as: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def tally(self, verb: str, items: Sequence[str], why: str, override: str = "") -> None:
        """Note, for instance, that these items were "dropped" for being "capitalised"."""
        if items:
            self.notes.append(
                f"{verb} {len(items):,} {why}: {examples(items)}" + (f" ({override})" if override else "")
            )

    def text(self) -> str:
        return "\n".join([f"{self.label}: {', '.join(self.read_as)}", *(f"  {note}" for note in self.notes)])
