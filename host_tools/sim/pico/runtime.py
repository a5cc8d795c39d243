"""The `time`, `gc` and `select` modules, and the USB console."""

from host_tools.sim.pico.cpu import INJECTED, TICKS_PERIOD, Cpu
from host_tools.sim.pico.machine import Machine

BOOT_US = 200_000

_TICKS_US = 5
_POLL_US = 30
_COLLECTION_US = 11_000
_HEAP_BYTES = 229 * 1024
_USB_BUFFER_BYTES = 256
_USB_TIMEOUT_US = 500_000
_TICKS_MASK = TICKS_PERIOD - 1
_HALF_PERIOD = TICKS_PERIOD // 2


def flash_read_us(size: int) -> int:
    """Estimate a read through the flash cache, with the call that asks for it."""
    return 20 + size // 8


class Time:
    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu

    def ticks_us(self) -> int:
        cpu = self._cpu
        cpu.now_us += _TICKS_US
        if cpu.now_us >= cpu.due_us:
            cpu.attend()
        return (cpu.now_us + cpu.ticks_offset_us) & _TICKS_MASK

    def ticks_ms(self) -> int:
        self.sleep_us(_TICKS_US)
        return (self._cpu.now_us + self._cpu.ticks_offset_us) // 1000 & _TICKS_MASK

    @staticmethod
    def ticks_diff(later: int, earlier: int) -> int:
        return ((later - earlier + _HALF_PERIOD) & _TICKS_MASK) - _HALF_PERIOD

    @staticmethod
    def ticks_add(ticks: int, delta: int) -> int:
        if not -_HALF_PERIOD < delta < _HALF_PERIOD:
            raise OverflowError("ticks interval overflow")
        return (ticks + delta) & _TICKS_MASK

    def sleep_us(self, span_us: int) -> None:
        cpu = self._cpu
        cpu.spend(span_us if span_us > _TICKS_US else _TICKS_US)
        if cpu.injected:
            cpu.meet_injected()

    def sleep_ms(self, span_ms: int) -> None:
        self.sleep_us(1000 * span_ms)


class Gc:
    """A collection takes its time, but the heap is not modelled: only the RP2040 image gives true figures."""

    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu

    def collect(self) -> None:
        self._cpu.spend(_COLLECTION_US)

    def mem_free(self) -> int:
        return _HEAP_BYTES

    def mem_alloc(self) -> int:
        return 0

    def threshold(self, amount: int = -1) -> int:
        return -1


class Stdio:
    """Standard input and output, as text or (`.buffer`) as bytes."""

    def __init__(self, cpu: Cpu, text: bool = True) -> None:
        self._cpu = cpu
        self._text = text
        self._unread_bytes = 0
        if text:
            self.buffer = Stdio(cpu, False)

    def read(self, count: int) -> "str | bytes":
        cpu = self._cpu
        cpu.spend(_POLL_US)
        while len(cpu.typed) < count:
            cpu.spend(1000)
        data, cpu.typed = cpu.typed[:count], cpu.typed[count:]
        return "".join([chr(byte) for byte in data]).replace("\r", "\n") if self._text else data

    def readinto(self, buffer: bytearray) -> int:
        data = self.read(len(buffer))
        buffer[:] = data.encode() if isinstance(data, str) else data
        return len(buffer)

    def write(self, content: "str | bytes") -> int:
        cpu = self._cpu
        data = content.encode() if isinstance(content, str) else bytes(content)
        cpu.spend(_POLL_US)
        if cpu.console_unread:
            self._unread_bytes += len(data)
            if self._unread_bytes > _USB_BUFFER_BYTES:
                cpu.spend(_USB_TIMEOUT_US)
        else:
            self._unread_bytes = 0
            cpu.host.emit(data.replace(b"\n", b"\r\n") if self._text else data)
        return len(data)

    def print(self, *values: object, sep: str = " ", end: str = "\n") -> None:
        self.write(sep.join([str(value) for value in values]) + end)


class _Poll:
    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu
        self._events: list[tuple[Stdio, int]] = []

    def register(self, stream: Stdio, mask: int = 5) -> None:
        self._events.append((stream, mask))

    def poll(self, timeout_ms: int = -1) -> "list[tuple[Stdio, int]]":
        cpu = self._cpu
        cpu.spend(_POLL_US)
        while True:
            can_write = not cpu.console_unread
            ready = (Select.POLLIN if cpu.typed else 0) | (Select.POLLOUT if can_write else 0)
            events = [(stream, mask & ready) for stream, mask in self._events if mask & ready]
            if events or not timeout_ms:
                return events
            cpu.spend(1000)
            timeout_ms -= 1

    ipoll = poll


class Select:
    POLLIN = 1
    POLLOUT = 4

    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu

    def poll(self) -> _Poll:
        return _Poll(self._cpu)


class BrokenApp:
    """Stands in for the app's module, and goes wrong as soon as anything is taken from it."""

    def __init__(self, cpu: Cpu, how: str) -> None:
        self._cpu = cpu
        self._how = how

    def __getattr__(self, name: str) -> None:
        if self._how == "reset":
            self._cpu.host.reset(False)
        while self._how == "loop":
            Time(self._cpu).sleep_ms(1)
        raise ImportError(INJECTED)


def built_in_modules(cpu: Cpu) -> "dict[str, object]":
    """Return the stand-ins that both interpreters share, by name."""
    return {"machine": Machine(cpu), "time": Time(cpu), "gc": Gc(cpu), "select": Select(cpu)}
