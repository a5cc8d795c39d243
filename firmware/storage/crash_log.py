"""The last few crashes, as text for `scrabble-up status`."""

from firmware import VERSION
from firmware.storage.store import FALSE_STARTS_PATH, FOLDER, size_of, write_whole

PATH = FOLDER + "/crash.log"
_LARGEST_BYTES = 3000


def append(text: str) -> None:
    old = b""
    size = size_of(PATH)
    if size:
        with open(PATH, "rb") as file:
            file.seek(max(0, size - _LARGEST_BYTES))
            old = file.read()
    log = old + ("--- firmware %s\n%s\n" % (VERSION, text.strip())).encode()
    if len(log) > _LARGEST_BYTES:
        log = log[-_LARGEST_BYTES:]
        log = log[log.find(b"\n") + 1 :]
    write_whole(PATH, [log])


def count_false_start() -> int:
    """Return how many crashes there have been since the board last ran for a while, this one included."""
    count = (size_of(FALSE_STARTS_PATH) or 0) + 1
    write_whole(FALSE_STARTS_PATH, [b"x" * min(count, 9)])
    return count
