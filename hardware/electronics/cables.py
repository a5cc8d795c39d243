"""The ribbons and leads between the boards and the rest, and their WireViz diagram."""

import math
from dataclasses import dataclass
from typing import Any

from firmware import layout
from hardware.electronics.circuit import GROUND, POWER_NETS, RIBBON
from hardware.electronics.main_circuit import LEADS, RIBBON_HEADERS

RIBBON_TAIL_MM = 350  # from the main board to the lowest carrier
# A little more than the carriers' spacing, so that the ribbon never pulls on a plug.
RIBBON_HOP_MM = math.ceil(layout.SLOTS_PER_CARRIER * layout.PITCH_MM / 10) * 10 + 10
RIBBON_LENGTH_MM = RIBBON_TAIL_MM + (layout.CARRIERS_PER_TRACK - 1) * RIBBON_HOP_MM
STRIP_LINK_MM = 400


@dataclass(frozen=True)
class FarEnd:
    device: str
    terminals: tuple[str, ...]  # in the order of the header's pins
    length_mm: int


_BEAM = ("receiver white or yellow", "receiver black", "receiver red", "emitter black", "emitter red")
FAR_ENDS = {
    "J4": FarEnd("SSD1306 display", ("GND", "VCC", "SCL", "SDA"), 300),
    "J5": FarEnd("Call button A", ("either tag", "other tag"), 800),
    "J6": FarEnd("Call button B", ("either tag", "other tag"), 800),
    "J7": FarEnd("Encoder", ("A", "C (middle of three)", "B", "switch", "other switch tag"), 300),
    "J8": FarEnd("Start beam", _BEAM, 900),
    "J9": FarEnd("Finish beam", _BEAM, 350),
    "J10": FarEnd("Strip A, at square 1", ("5V", "DIN", "GND"), 400),
}


def _colour(net: str) -> str:
    return "BK" if net == GROUND else "RD" if net in POWER_NETS else "YE"


def harness() -> dict[str, Any]:
    """Return the wiring in WireViz's input format."""
    connectors: dict[str, Any] = {}
    cables: dict[str, Any] = {}
    connections: list[list[dict[str, list[int]]]] = []

    def join(start: str, cable: str, end: str, colours: list[str], length_mm: int) -> None:
        cables[cable] = {
            "colors": colours,
            "length": f"{length_mm} mm",
            "show_name": False,
            "show_wirecount": False,
        }
        connections.append([{name: list(range(1, len(colours) + 1))} for name in (start, cable, end)])

    plugs = "\n".join(
        f"plug at {RIBBON_TAIL_MM + carrier * RIBBON_HOP_MM} mm: jumper on {carrier + 1}"
        for carrier in range(layout.CARRIERS_PER_TRACK)
    )
    for side, header in RIBBON_HEADERS.items():
        carriers = f"Track {side} carriers"
        connectors[f"Main {header}"] = {"style": "simple", "show_name": True, "type": f"TRACK {side}"}
        connectors[carriers] = {
            "style": "simple",
            "show_name": True,
            "type": "from the bottom",
            "notes": plugs,
        }
        join(f"Main {header}", f"to {carriers}", carriers, ["GY"], RIBBON_LENGTH_MM)
        cables[f"to {carriers}"] |= {"type": f"{len(RIBBON)}-way ribbon", "show_wirenumbers": False}

    for header, (use, nets) in LEADS.items():
        end = FAR_ENDS[header]
        connectors[f"Main {header}"] = {"type": use, "pinlabels": [net.removesuffix("_IN") for net in nets]}
        connectors[end.device] = {"pinlabels": list(end.terminals), "show_pincount": False}
        join(f"Main {header}", f"to {end.device}", end.device, [_colour(net) for net in nets], end.length_mm)

    top_a, top_b = (f"Strip {side}, at square {layout.ROWS}" for side in layout.SIDES)
    connectors[top_a] = {"pinlabels": ["5V", "DOUT", "GND"], "show_pincount": False}
    connectors[top_b] = {"pinlabels": ["5V", "DIN", "GND"], "show_pincount": False}
    join(top_a, "across the top", top_b, [_colour(net) for net in LEADS["J10"][1]], STRIP_LINK_MM)
    return {
        "options": {"fontname": "DejaVu Sans"},
        "connectors": connectors,
        "cables": cables,
        "connections": connections[::-1],  # Graphviz stacks them from the bottom up
    }
