"""The board's end of a pseudo-terminal."""

import os
import select
import tempfile
import tty
from pathlib import Path

# As on a Pico, output waits this long for a reader and is then dropped.
_WRITE_PATIENCE_S = 0.5


class Port:
    def __init__(self) -> None:
        # The far end stays open here too, so that the terminal outlives each client.
        self.descriptor, self._far_end = os.openpty()
        tty.setraw(self._far_end)
        os.set_blocking(self.descriptor, False)
        self._folder = tempfile.TemporaryDirectory(prefix="scrabble-up-")
        # Given a name in /dev/pts, mpremote reads with no time limit.
        self.name = str(Path(self._folder.name, "pico"))
        Path(self.name).symlink_to(os.ttyname(self._far_end))
        self._is_unread = False

    def receive(self, patience_s: float) -> bytes:
        if not select.select([self.descriptor], [], [], max(0, patience_s))[0]:
            return b""
        try:
            return os.read(self.descriptor, 65536)
        except BlockingIOError:
            return b""  # a client that opened the port has flushed it

    def send(self, data: bytes) -> None:
        while data:
            try:
                data = data[os.write(self.descriptor, data) :]
                self._is_unread = False
            except BlockingIOError:
                if self._is_unread or not select.select([], [self.descriptor], [], _WRITE_PATIENCE_S)[1]:
                    self._is_unread = True
                    return

    def close(self) -> None:
        self._folder.cleanup()
        os.close(self.descriptor)
        os.close(self._far_end)
