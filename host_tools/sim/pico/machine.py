"""The `machine` module. Costs are those measured for MicroPython on an emulated RP2040, rounded."""

from host_tools.sim import wiring
from host_tools.sim.pico.cpu import FALLING, RISING, Cpu, Interrupt

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

_PIN_US = 10
_MEMORY_US = 9
_SPI_CALL_US = 14  # with both edges of the strobe, which is free by itself
_I2C_CALL_US = 50
_LED_CALL_US = 400
_PWM_US = 20
_EIO = 5
_MAX_WATCHDOG_MS = 8388

_GPIO_IN = 0xD0000004
_GPIO_OUT = 0xD0000010
_GPIO_OUT_SET = 0xD0000014
_GPIO_OUT_CLR = 0xD0000018
_GPIO_OUT_XOR = 0xD000001C
_ALL_PINS = (1 << 30) - 1
_WATCHDOG_CTRL = 0x40058000
_WATCHDOG_CTRL_CLR = 0x4005B000
_WATCHDOG_ENABLE = 1 << 30
# The Pico SDK writes this when it starts the watchdog, and clears it for a deliberate reboot.
_WATCHDOG_SCRATCH_4 = 0x4005801C
_WATCHDOG_STARTED = 0x6AB73121


def _gpio_of(pin: "Pin | int") -> int:
    gpio = pin.gpio if isinstance(pin, Pin) else pin
    if not 0 <= gpio < 30:
        raise ValueError("invalid pin")
    return gpio


class _Peripheral:
    # Set on a subclass made for each boot.
    cpu: Cpu

    def _check_wiring(self, name: str, given: "Sequence[Pin | int]", wired: "Sequence[int]") -> None:
        numbers = [_gpio_of(item) for item in given]
        if numbers != list(wired):
            self.cpu.host.fail(f"{name} are {numbers}, but the board is wired for {list(wired)}")


class Pin(_Peripheral):
    IN = 0
    OUT = 1
    PULL_UP = 1
    PULL_DOWN = 2
    IRQ_FALLING = FALLING
    IRQ_RISING = RISING

    def __init__(self, gpio: "Pin | int", *settings: "Any", **named: "Any") -> None:
        self.gpio: int = _gpio_of(gpio)
        self._cpu = self.cpu  # quicker to find on the instance
        self._is_strobe = self.gpio == wiring.STROBE
        if settings or named:
            self.init(*settings, **named)

    def init(self, mode: "int | None" = None, pull: "int | None" = None, value: object = None) -> None:
        cpu = self.cpu
        cpu.spend(_PIN_US)
        bit = 1 << self.gpio
        cpu.pulled_up = cpu.pulled_up | bit if pull == Pin.PULL_UP else cpu.pulled_up & ~bit
        if value is not None:
            cpu.drive(bit, bit if value else 0)
        if mode is not None:
            cpu.set_direction(self.gpio, mode == Pin.OUT)

    def value(self, level: object = None) -> "int | None":
        cpu = self._cpu
        if level is None:
            cpu.spend(_PIN_US)
            return cpu.levels() >> self.gpio & 1
        if self._is_strobe and cpu.drives_strobe:
            if level:
                cpu.bus.deselect()
            else:
                cpu.bus.select()
        else:
            cpu.spend(_PIN_US)
            cpu.drive(1 << self.gpio, _ALL_PINS if level else 0)
        return None

    __call__ = value

    def on(self) -> None:
        self.value(1)

    def off(self) -> None:
        self.value(0)

    high = on
    low = off

    def irq(
        self,
        handler: "Callable[[Any], object] | None" = None,
        trigger: int = FALLING | RISING,
        hard: bool = False,
    ) -> "Interrupt | None":
        if handler is None:
            return self.cpu.interrupts.pop(self.gpio, None)
        interrupt = self.cpu.interrupts[self.gpio] = Interrupt(self, handler, trigger, hard)
        return interrupt


class SPI(_Peripheral):
    MSB = 1

    def __init__(
        self,
        bus: int,
        baudrate: int = 1_000_000,
        *,
        polarity: int = 0,
        phase: int = 0,
        sck: "Pin | int" = 18,
        mosi: "Pin | int" = 19,
        miso: "Pin | int" = 16,
    ) -> None:
        wired = (wiring.SPI_BUS, wiring.SCK, wiring.MOSI, wiring.MISO)
        self._check_wiring("the SPI bus, SCK, MOSI and MISO", (bus, sck, mosi, miso), wired)
        self._cpu = cpu = self.cpu
        self.init(baudrate, polarity=polarity, phase=phase)
        # On this port only the constructor takes the pins: init and deinit leave them as they are.
        for gpio in wired[1:]:
            cpu.set_direction(gpio, False)
        cpu.spi_bus = cpu.bus

    def init(self, baudrate: int = 1_000_000, *, polarity: int = 0, phase: int = 0) -> None:
        self._byte_us = max(1, round(8_000_000 / baudrate))
        self.cpu.spend(_SPI_CALL_US)
        self.cpu.circuit.configure_spi(baudrate, polarity, phase)

    def deinit(self) -> None:
        self.cpu.spend(_SPI_CALL_US)

    # These two are a third of all the calls in a run, so they keep the clock themselves.

    def write(self, data: bytes) -> None:
        cpu = self._cpu
        now_us = cpu.now_us = cpu.now_us + _SPI_CALL_US + self._byte_us * len(data)
        if now_us >= cpu.due_us:
            cpu.attend()
        cpu.spi_bus.transfer(data, now_us)

    def write_readinto(self, data: bytes, reply: bytearray) -> None:
        cpu = self._cpu
        length = len(data)
        now_us = cpu.now_us = cpu.now_us + _SPI_CALL_US + self._byte_us * length
        if now_us >= cpu.due_us:
            cpu.attend()
        if len(reply) != length:
            raise ValueError("buffers must be the same length")
        reply[:] = cpu.spi_bus.transfer(data, now_us)

    def readinto(self, reply: bytearray, write: int = 0) -> None:
        self.write_readinto(bytes([write]) * len(reply), reply)


class I2C(_Peripheral):
    def __init__(
        self,
        bus: int,
        *,
        sda: "Pin | int" = 4,
        scl: "Pin | int" = 5,
        freq: int = 400_000,
        timeout: int = 50_000,
    ) -> None:
        wired = (wiring.I2C_BUS, wiring.DISPLAY_SDA, wiring.DISPLAY_SCL)
        self._check_wiring("the I2C bus, SDA and SCL", (bus, sda, scl), wired)
        self._hz = freq

    def writeto(self, address: int, data: bytes) -> int:
        cpu = self.cpu
        cpu.spend(_I2C_CALL_US)
        if not cpu.circuit.i2c_write(address, bytes(data), cpu.now_us):
            raise OSError(_EIO)
        cpu.spend(9_000_000 * (1 + len(data)) // self._hz)
        return len(data)

    def writevto(self, address: int, pieces: "Sequence[bytes]") -> int:
        return self.writeto(address, b"".join([bytes(piece) for piece in pieces]))


class PWM(_Peripheral):
    def __init__(self, pin: "Pin | int", *, freq: int = 0, duty_u16: int = 0) -> None:
        self._gpio = _gpio_of(pin)
        self._hz = freq
        self.duty_u16(duty_u16)

    def freq(self, hz: int) -> None:
        if hz < 8:
            raise ValueError("freq too small")
        self._hz = hz
        self.duty_u16(self._duty_u16)

    def duty_u16(self, duty_u16: int) -> None:
        self._duty_u16 = duty_u16
        self.cpu.spend(_PWM_US)
        self.cpu.circuit.set_pwm(self._gpio, self._hz, duty_u16, self.cpu.now_us)

    def deinit(self) -> None:
        self.duty_u16(0)


class WDT(_Peripheral):
    def __init__(self, id: int = 0, timeout: int = 5000) -> None:
        if timeout > _MAX_WATCHDOG_MS:
            raise ValueError("timeout exceeds 8388")
        self.cpu.set_watchdog(timeout * 1000)

    def feed(self) -> None:
        self.cpu.set_watchdog(self.cpu.watchdog_us)


class _Memory:
    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu

    def __getitem__(self, address: int) -> int:
        cpu = self._cpu
        cpu.spend(_MEMORY_US)
        address &= 0xFFFFFFFF
        if address == _GPIO_IN:
            return cpu.levels()
        if address == _GPIO_OUT:
            return cpu.outputs()
        if address == _WATCHDOG_SCRATCH_4:
            return _WATCHDOG_STARTED if cpu.watchdog_us or cpu.boot_cause == "watchdog" else 0
        if address != _WATCHDOG_CTRL:
            cpu.host.fail(f"mem32[{address:#x}] was read, and the simulator has no such register")
        return _WATCHDOG_ENABLE if cpu.watchdog_us else 0

    def __setitem__(self, address: int, value: int) -> None:
        cpu = self._cpu
        cpu.spend(_MEMORY_US)
        address &= 0xFFFFFFFF
        if address == _GPIO_OUT_XOR:
            cpu.toggle(value)
        elif address == _GPIO_OUT_SET:
            cpu.drive(value, _ALL_PINS)
        elif address == _GPIO_OUT_CLR:
            cpu.drive(value, 0)
        elif address == _GPIO_OUT:
            cpu.drive(value ^ cpu.outputs(), value)
        elif address == _WATCHDOG_SCRATCH_4 and not value:
            cpu.boot_cause = "reset" if cpu.boot_cause == "watchdog" else cpu.boot_cause
        elif address not in (_WATCHDOG_CTRL, _WATCHDOG_CTRL_CLR):
            cpu.host.fail(f"mem32[{address:#x}] was written, and the simulator has no such register")
        elif bool(value & _WATCHDOG_ENABLE) == (address == _WATCHDOG_CTRL_CLR):
            cpu.set_watchdog(0)


class Machine:
    PWRON_RESET = 1
    WDT_RESET = 3

    def __init__(self, cpu: Cpu) -> None:
        self._cpu = cpu
        self.mem32 = _Memory(cpu)
        for peripheral in (Pin, SPI, I2C, PWM, WDT):
            setattr(self, peripheral.__name__, type(peripheral.__name__, (peripheral,), {"cpu": cpu}))

    def bitstream(self, pin: Pin, encoding: int, timing_ns: "Sequence[int]", data: bytes) -> None:
        cpu = self._cpu
        cpu.spend(_LED_CALL_US)
        if cpu.output_enable >> pin.gpio & 1:
            cpu.circuit.bitstream(pin.gpio, bytes(data), cpu.now_us, timing_ns)
        cpu.stall(8 * len(data) * sum(timing_ns) // 2000)

    def reset(self) -> None:
        self._cpu.host.reset(False)

    def reset_cause(self) -> int:
        # This port's machine.reset() also goes through the watchdog.
        return self.PWRON_RESET if self._cpu.boot_cause == "power" else self.WDT_RESET

    def disable_irq(self) -> int:
        was_masked, self._cpu.masked = self._cpu.masked, True
        return int(was_masked)

    def enable_irq(self, state: int) -> None:
        self._cpu.set_masked(bool(state))
