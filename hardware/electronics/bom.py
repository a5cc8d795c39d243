"""The bill of materials: what the circuits use, what plugs into them, and what the mechanics need."""

import csv
import io
import math
from collections.abc import Iterator
from dataclasses import dataclass

from firmware import layout
from hardware.electronics import cables
from hardware.electronics.catalogue import Item
from hardware.electronics.circuit import Circuit
from hardware.mechanics.parts import PARTS

_BOARDS_PER_ORDER = 5
_BOARD_COST_USD = {"carrier": 1.60, "main": 1.00}  # each, without postage
_TAGS = 100 + 6  # the tiles and the name tokens


@dataclass(frozen=True)
class Line:
    group: str
    item: Item
    quantity: int
    references: str = ""

    @property
    def cost_usd(self) -> float:
        return self.quantity * self.item.unit_cost_usd


def _board_lines(circuit: Circuit) -> Iterator[Line]:
    group = f"{circuit.title} x {circuit.copies}"
    bare = Item(
        "Circuit board, 2 layers, 1.6 mm", f"{circuit.name}-gerbers.zip", _BOARD_COST_USD[circuit.name]
    )
    yield Line(group, bare, math.ceil(circuit.copies / _BOARDS_PER_ORDER) * _BOARDS_PER_ORDER)
    uses: dict[Item, list[str]] = {}
    for reference, component in circuit.components.items():
        for item in component.part.items:
            uses.setdefault(item, []).append(reference)
    for item in sorted(uses, key=lambda item: item.name):
        references = sorted(set(uses[item]), key=lambda reference: (len(reference), reference))
        yield Line(group, item, len(uses[item]) * circuit.copies, " ".join(references))


def _plug_in_lines() -> Iterator[Line]:
    tracks = len(layout.SIDES)
    wire_mm = (
        sum(len(end.terminals) * end.length_mm for end in cables.FAR_ENDS.values()) + 3 * cables.STRIP_LINK_MM
    )
    for name, part_number, cost_usd, quantity in (
        ("Reader module with a straight 8-pin header, two spare", "RC522 Mini", 1.80, layout.SQUARES + 2),
        ("Tag sticker, 18 mm, ten spare", "NTAG213", 0.18, _TAGS + 10),
        ("LED strip, 30 a metre, 5 V, bare, per metre", "WS2812B", 4.00, math.ceil(layout.SQUARES / 30)),
        ("Display, 0.96 inch, 128 x 64, I2C", "SSD1306 module", 3.50, 1),
        ("Rotary encoder with switch and bush", "Bourns PEC11R-4220F-S0024", 1.80, 1),
        ("Knob for a 6 mm D shaft, up to 20 mm across", "generic", 0.80, 1),
        ("Arcade button, 30 mm, snap-in", "Sanwa OBSF-30", 2.50, tracks),
        ("Infrared break-beam pair, 3 mm", "Adafruit 2167", 2.95, 2),
        ("Supply, 5 V 3 A, 5.5 x 2.1 mm plug, centre positive", "Mean Well GST18U05-P1J (US plug)", 14.00, 1),
        (
            "Ribbon, 20-way, 28 AWG, per metre",
            "3M 3365/20",
            2.00,
            math.ceil(tracks * cables.RIBBON_LENGTH_MM / 1000),
        ),
        ("Stranded wire, 24 AWG, per metre", "generic", 0.20, math.ceil(wire_mm / 1000)),
        ("Heat-shrink sleeve, assorted", "generic", 2.00, 1),
        ("Micro-USB data cable", "generic", 2.00, 1),
    ):
        yield Line("Plug-in parts", Item(name, part_number, cost_usd), quantity)


def bill(circuits: list[Circuit]) -> list[Line]:
    return [
        *(line for circuit in circuits for line in _board_lines(circuit)),
        *_plug_in_lines(),
        *(
            Line("Mechanics", Item(part.name, part.part_number, part.unit_cost_usd), part.quantity)
            for part in PARTS
        ),
    ]


def as_csv(lines: list[Line]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(
        ("Group", "Item", "Part number", "References", "Quantity", "Each (USD, estimate)", "Cost (USD)")
    )
    for line in lines:
        item = line.item
        costs = (f"{item.unit_cost_usd:.2f}", f"{line.cost_usd:.2f}")
        writer.writerow((line.group, item.name, item.part_number, line.references, line.quantity, *costs))
    writer.writerow(("Total", "", "", "", "", "", f"{sum(line.cost_usd for line in lines):.2f}"))
    return text.getvalue()
