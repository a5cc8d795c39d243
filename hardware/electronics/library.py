"""KiCad's symbols and footprints, and the few of our own that its libraries lack."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import sexpdata

from hardware.electronics.catalogue import OWN_LIBRARY
from hardware.electronics.circuit import READER_HEADER, Circuit
from hardware.electronics.main_circuit import PICO_PIN_NAMES

SYMBOL_FOLDER = Path(os.environ.get("KICAD6_SYMBOL_DIR", "/usr/share/kicad/symbols"))
FOOTPRINT_FOLDER = Path(os.environ.get("KICAD6_FOOTPRINT_DIR", "/usr/share/kicad/footprints"))
PIN_PITCH_MM = 2.54
PICO_ROW_SPACING_MM = 17.78
FONT = "(font (size 1.27 1.27))"

Node = list[Any]


@dataclass(frozen=True)
class SymbolPin:
    number: int
    unit: int
    x_mm: float
    y_mm: float  # up
    inward_degrees: int


def children(node: Node, tag: str) -> list[Node]:
    return [child for child in node if isinstance(child, list) and child[0] == sexpdata.Symbol(tag)]


def _box_symbol(name: str, half_width: int, pins: list[tuple[str, str, int, int]]) -> str:
    """Pins are (name, electrical type, side: -1 left or 1 right, row), from pin 1 up."""
    edge = half_width * PIN_PITCH_MM
    bottom = -(max(row for *_, row in pins) + 1) * PIN_PITCH_MM
    drawn = "\n".join(
        f"(pin {kind} line (at {side * (edge + PIN_PITCH_MM):.2f} {-row * PIN_PITCH_MM:.2f} {90 + 90 * side})"
        f' (length {PIN_PITCH_MM}) (name "{label}" (effects {FONT})) (number "{number}" (effects {FONT})))'
        for number, (label, kind, side, row) in enumerate(pins, 1)
    )
    return f"""  (symbol "{name}" (in_bom yes) (on_board yes)
(property "Reference" "A" (id 0) (at 0 6.35 0) (effects {FONT}))
(property "Value" "{name}" (id 1) (at 0 3.81 0) (effects {FONT}))
(symbol "{name}_1_1" (rectangle (start {-edge:.2f} {PIN_PITCH_MM}) (end {edge:.2f} {bottom:.2f})
(stroke (width 0.254) (type default) (color 0 0 0 0)) (fill (type background)))
{drawn}))"""


def _own_symbols() -> str:
    supplies = {"GND": "power_in", "AGND": "power_in", "VSYS": "power_in", "3V3": "power_out"}
    pico = [
        (name, supplies.get(name, "bidirectional"), *((-1, index) if index < 20 else (1, 39 - index)))
        for index, name in enumerate(PICO_PIN_NAMES)
    ]
    kinds = {"MISO": "tri_state", "IRQ": "output", "GND": "power_in", "3V3": "power_in"}
    reader = [(name, kinds.get(name, "input"), -1, row) for row, name in enumerate(READER_HEADER)]
    symbols = f"{_box_symbol('Pico', 4, pico)}\n{_box_symbol('RC522', 2, reader)}"
    return f"(kicad_symbol_lib (version 20211014) (generator {OWN_LIBRARY})\n{symbols}\n)\n"


def _pico_footprint() -> str:
    pads = "\n".join(
        f'(pad "{index + 1}" thru_hole {"circle" if index else "rect"}'
        f" (at {PICO_ROW_SPACING_MM * (index >= 20)} {min(index, 39 - index) * PIN_PITCH_MM:.2f})"
        " (size 1.7 1.7) (drill 1) (layers *.Cu *.Mask))"
        for index in range(len(PICO_PIN_NAMES))
    )
    return f"""(footprint "Pico" (version 20211014) (generator {OWN_LIBRARY})
(layer "F.Cu") (attr through_hole)
(fp_text reference "REF**" (at 8.89 20) (layer "F.SilkS") (effects {FONT}))
(fp_text value "Pico" (at 8.89 24) (layer "F.Fab") (effects {FONT}))
(fp_rect (start -1.61 -1.37) (end 19.39 49.63) (layer "F.SilkS") (width 0.15))
(fp_rect (start 4.89 -1.37) (end 12.89 4.3) (layer "F.SilkS") (width 0.15))
(fp_rect (start -1.9 -1.6) (end 19.7 49.9) (layer "F.CrtYd") (width 0.05))
{pads})
"""


@cache
def symbol(library_id: str) -> Node:
    """The symbol's definition, with that of the symbol it extends folded in."""
    library, name = library_id.split(":")
    text = _own_symbols() if library == OWN_LIBRARY else (SYMBOL_FOLDER / f"{library}.kicad_sym").read_text()
    # Parsing a whole library takes seconds, so cut out the one definition.
    definition = next(
        part for part in text.rstrip()[:-1].split("\n  (symbol ") if part.startswith(f'"{name}"')
    )
    node: Node = sexpdata.loads(f"(symbol {definition}")
    for _, parent in children(node, "extends"):
        inherited = sexpdata.dumps(symbol(f"{library}:{parent}")).replace(f'"{parent}_', f'"{name}_')
        body = sexpdata.loads(inherited)
        node = [part for part in body if part not in children(body, "property")] + children(node, "property")
    node[1] = library_id
    return node


def symbol_pins(library_id: str) -> list[SymbolPin]:
    pins = []
    for drawing in children(symbol(library_id), "symbol"):
        unit, style = map(int, drawing[1].split("_")[-2:])
        if style < 2:  # style 2 is the De Morgan twin
            for pin in children(drawing, "pin"):
                _, x_mm, y_mm, degrees = children(pin, "at")[0]
                pins.append(SymbolPin(int(children(pin, "number")[0][1]), unit or 1, x_mm, y_mm, degrees))
    return pins


def footprint_folder(library: str, project: Path) -> Path:
    return (project if library == OWN_LIBRARY else FOOTPRINT_FOLDER) / f"{library}.pretty"


def write_project_libraries(circuit: Circuit, project: Path) -> None:
    """Write our own library, and tables that name every library in use, so the project opens anywhere."""
    (project / f"{OWN_LIBRARY}.kicad_sym").write_text(_own_symbols())
    footprint_folder(OWN_LIBRARY, project).mkdir()
    (footprint_folder(OWN_LIBRARY, project) / "Pico.kicad_mod").write_text(_pico_footprint())
    parts = [component.part for component in circuit.components.values()]
    for table, variable, suffix, used in (
        ("sym", "KICAD6_SYMBOL_DIR", "kicad_sym", ["power", *(part.symbol for part in parts)]),
        ("fp", "KICAD6_FOOTPRINT_DIR", "pretty", ["MountingHole", *(part.footprint for part in parts)]),
    ):
        rows = "".join(
            f'  (lib (name "{name}")(type "KiCad")'
            f'(uri "${{{"KIPRJMOD" if name == OWN_LIBRARY else variable}}}/{name}.{suffix}")'
            '(options "")(descr ""))\n'
            for name in sorted({library_id.split(":")[0] for library_id in used})
        )
        (project / f"{table}-lib-table").write_text(f"({table}_lib_table\n{rows})\n")
