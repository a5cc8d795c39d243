"""Runs KiCad's schematic editor on a virtual screen: KiCad 6 has no command line of its own."""

import os
import re
import subprocess
import sys
from pathlib import Path

import sexpdata

from hardware.electronics.circuit import Circuit, DesignError
from hardware.electronics.library import children


def _run(schematic: Path, *command: str) -> Path:
    """Return the folder that holds the command's output."""
    output = schematic.parent.with_name(f"{schematic.stem}-output")
    output.mkdir(exist_ok=True)
    # KiAuto rewrites KiCad's settings while it runs, so keep it away from the user's own.
    environment = os.environ | {"KICAD_CONFIG_HOME": str(output / "settings"), "LANG": "C.UTF-8"}
    tool = Path(sys.executable).with_name("eeschema_do")
    result = subprocess.run(
        [str(tool), "--time_out_scale", "5", "--wait_start", "300", *command, str(schematic), str(output)],
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    if result.returncode:
        raise DesignError(f"KiCad's {command[0]} failed on {schematic}:\n{result.stdout}{result.stderr}")
    return output


def check_electrical_rules(schematic: Path) -> None:
    _run(schematic, "run_erc", "--warnings_as_errors")


def export_pdf(schematic: Path) -> bytes:
    pdf = (
        _run(schematic, "export", "--file_format", "pdf", "--all_pages") / f"{schematic.stem}.pdf"
    ).read_bytes()
    # The same length, so that the file's table of offsets stays right.
    return re.sub(rb"(?<=/CreationDate \(D:)\d{14}", b"19800101000000", pdf)


def export_netlist(schematic: Path, circuit: Circuit) -> str:
    """Return the netlist that KiCad reads from the drawing, having checked that it is the circuit's."""
    text = (_run(schematic, "netlist") / f"{schematic.stem}.net").read_text()
    drawn = {
        children(net, "name")[0][1].removeprefix("/"): {
            (children(node, "ref")[0][1], int(children(node, "pin")[0][1])) for node in children(net, "node")
        }
        for net in children(children(sexpdata.loads(text), "nets")[0], "net")
    }
    meant = circuit.pins_by_net()
    names = {name for name in drawn if not name.startswith("unconnected-")} | set(meant)
    if wrong := sorted(name for name in names if drawn.get(name) != meant.get(name)):
        raise DesignError(f"the {circuit.name} schematic differs from the circuit in {', '.join(wrong)}")
    text = re.sub(r'\(date "[^"]*"\)', '(date "")', text)
    return re.sub(r'(?<=\(source ")[^"]*/|(?<=\(uri ")[^"]*/', "", text) + "\n"
