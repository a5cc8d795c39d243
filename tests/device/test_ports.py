import errno
import os
import threading
import time
from types import SimpleNamespace

import pytest
import serial

from host_tools.device import link, ports
from host_tools.errors import UserError
from host_tools.sim.board.port import Port

ARDUINO = ("/made-up/ttyACM0", 0x2341, 0x0043, "A1")
FIRST, SECOND = ("/made-up/ttyACM1", 0x2E8A, 0x0005, "e66111"), ("/made-up/ttyACM2", 0x2E8A, 0x0005, "e66222")


@pytest.fixture
def usb(monkeypatch):
    devices = []
    keys = ("device", "vid", "pid", "serial_number")
    listed = lambda: [SimpleNamespace(**dict(zip(keys, device, strict=True))) for device in devices]  # noqa: E731
    monkeypatch.setattr(ports.list_ports, "comports", listed)
    monkeypatch.setattr(ports, "_bootsel_drive_is_mounted", lambda: False)
    return devices


@pytest.fixture
def dead_port(monkeypatch):
    monkeypatch.setattr(link, "GREETING_PATIENCES_S", (0.05, 0.05))
    port = Port()
    yield port
    port.close()


def test_the_only_pico_is_chosen_though_another_device_sorts_first(usb):
    usb += [ARDUINO, FIRST]
    assert ports.choose(None).name == FIRST[0]


def test_two_picos_must_be_told_apart_by_name_or_serial_number(usb):
    usb += [ARDUINO, SECOND, FIRST]
    with pytest.raises(UserError, match=r"(?s)2 Picos.*ttyACM1.*e66111.*ttyACM2.*e66222"):
        ports.choose(None)
    assert {ports.choose(asked).name for asked in ("E66222", "id:e66222", SECOND[0])} == {SECOND[0]}
    with pytest.raises(UserError, match="no Pico has the serial number"):
        ports.choose("id:e66333")


def test_a_board_is_followed_to_its_new_name_and_a_stranger_at_its_old_one_is_refused(usb):
    usb += [FIRST]
    port = ports.choose(None)
    usb[:] = [(FIRST[0], *SECOND[1:]), (SECOND[0], *FIRST[1:])]
    assert port.present_name() == SECOND[0]
    usb.pop()
    with pytest.raises(UserError, match="different board"):
        port.present_name()


def test_a_command_waits_for_its_board_to_be_back_on_the_bus(usb, monkeypatch):
    arrivals = [FIRST, SECOND, ARDUINO]
    monkeypatch.setattr(ports.time, "sleep", lambda _: usb.append(arrivals.pop(0)))
    ports.Port(SECOND[0], SECOND[3]).await_return()
    assert usb == [FIRST, SECOND]


def test_a_pico_without_micropython_gets_instructions(usb, cli, monkeypatch):
    usb += [ARDUINO]
    assert "no board found" in cli("install", status=1).stderr
    usb += [("/made-up/ttyACM3", 0x239A, 0x80F4, "C1")]
    assert "does not run MicroPython" in cli("install", status=1).stderr
    monkeypatch.setattr(ports, "_bootsel_drive_is_mounted", lambda: True)
    assert "in BOOTSEL mode" in cli("install", status=1).stderr


@pytest.mark.parametrize("command", ["install", "status", "backup", "games", "selftest"])
def test_a_missing_port(cli, tmp_path, command):
    assert "does not exist" in cli(command, "--port", tmp_path / "none", status=1).stderr


def test_a_busy_port_is_sent_nothing(cli, dead_port):
    with serial.Serial(dead_port.name, exclusive=True):
        assert "is busy" in cli("install", "--port", dead_port.name, status=1).stderr
    assert not dead_port.receive(0)


def test_a_forbidden_port(cli, dead_port, monkeypatch):
    # Injected, as file modes do not stop root.
    def refuse(path, *arguments, open_file=os.open, **named):
        if path == dead_port.name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return open_file(path, *arguments, **named)

    monkeypatch.setattr(os, "open", refuse)
    assert "dialout" in cli("install", "--port", dead_port.name, status=1).stderr


def test_on_windows_access_denied_means_busy():
    error = serial.SerialException(
        "could not open port 'COM3': PermissionError(13, 'Access is denied.', None, 5)"
    )
    assert "is busy" in str(ports.explain("COM3", error))


def test_a_file_is_not_a_port_and_is_left_alone(cli, tmp_path):
    (tmp_path / "words.txt").write_text("cat")
    assert "not a serial port" in cli("status", "--port", tmp_path / "words.txt", status=1).stderr
    assert (tmp_path / "words.txt").read_text() == "cat"


def test_a_silent_port(cli, dead_port):
    result = cli("status", "--json", "--port", dead_port.name, status=1)
    assert "is silent" in result.stderr
    assert not result.stdout


def test_a_device_that_talks_without_end_is_given_up_on(cli, dead_port):
    done = threading.Event()

    def chatter():
        while not done.is_set():
            dead_port.send(b"$GPGGA,,,,,,0,00,,,M,,M,,*66\r\n")

    thread = threading.Thread(target=chatter)
    thread.start()
    try:
        assert "does not answer" in cli("status", "--port", dead_port.name, status=1).stderr
    finally:
        done.set()
        thread.join()


def running(plug_in, before, loop):
    """Return a board whose main.py has done one thing, and has reached the next."""
    pico = plug_in({"/main.py": b"import micropython, time\n%s\nprint('ready')\n%s" % (before, loop)})
    while b"ready" not in pico.target.output:
        assert not pico.errors
        time.sleep(0.01)
    return pico


def test_a_board_that_ignores_the_first_try_is_tried_again(plug_in, monkeypatch):
    monkeypatch.setattr(link, "GREETING_PATIENCES_S", (0.2, *link.GREETING_PATIENCES_S))
    pico = running(plug_in, b"", b"try:\n time.sleep(999)\nexcept KeyboardInterrupt:\n time.sleep(999)")
    assert "not installed" in pico.do("status").stdout


def test_a_program_that_swallows_every_ctrl_c_gets_the_recovery_instruction(plug_in, monkeypatch):
    monkeypatch.setattr(link, "GREETING_PATIENCES_S", (0.1, 0.1))
    pico = running(plug_in, b"micropython.kbd_intr(-1)", b"time.sleep(999)")
    assert "safe mode" in pico.do("status", status=1).stderr
