"""Where each symbol stands on the two schematics, in pin pitches."""

from hardware.electronics.carrier_circuit import SLOTS, socket_reference
from hardware.electronics.circuit import GROUND, RIBBON, SUPPLY
from hardware.electronics.main_circuit import (
    INPUT_RESISTORS,
    LEADS,
    RIBBON_HEADERS,
    RIBBON_SIGNALS,
    ribbon_resistor,
)
from hardware.electronics.schematic import ACROSS, Block, Symbol

CARRIER_SHEET = [
    Block(
        "Ribbon",
        "Header on the back of the board.\nEN1 to EN4 are active low.",
        (6, 6, 19, 34),
        [Symbol("J6", 11, 20)],
        (SUPPLY, GROUND),
    ),
    Block(
        "Position and chip select",
        "One jumper: 1 is a track's lowest carrier, 4 its highest.\nWith none, R1 keeps the carrier off.",
        (26, 6, 28, 34),
        [Symbol("JP1", 8, 9), Symbol("R1", 22, 8.5), Symbol("U1", 16, 21)],
    ),
    Block(
        "Reply multiplexer",
        "Readers never share MISO: some hold it while deselected.\nRN1 makes an empty socket read as zeros.",
        (55, 6, 29, 34),
        [Symbol("U2", 10, 16), Symbol("RN1", 20, 22, 180)],
    ),
    Block(
        "Buffers",
        "Only the enabled carrier drives MISO.\nR2 limits the current if two jumpers match.",
        (85, 6, 26, 52),
        [
            *(Symbol("U3", 8, 7 + 10 * gate, unit=gate + 1) for gate in range(3)),
            Symbol("U3", 8, 38, unit=4),
            Symbol("R2", 19, 38, ACROSS),
        ],
    ),
    Block(
        "Reader sockets",
        "J1 is slot 0, at the bottom. The modules' pin SDA is their chip select.",
        (6, 41, 78, 17),
        [Symbol(socket_reference(slot), 12 + 15 * slot, 6) for slot in SLOTS],
    ),
    Block(
        "3.3 V",
        "C1 to C3 stand at U1 to U3.",
        (6, 59, 60, 18),
        [
            *(Symbol("C4", 4, 9.5), Symbol("U4", 13, 7), Symbol("C5", 21, 9.5)),
            *(Symbol(f"C{number}", 22 + 5 * number, 9.5) for number in (1, 2, 3)),
            Symbol("U3", 50, 9, unit=5),
        ],
    ),
]


def _ribbon_block(side: str, left: int) -> Block:
    resistors = [
        Symbol(ribbon_resistor(side, line), 10, 6 + RIBBON.index(line), ACROSS) for line in RIBBON_SIGNALS
    ]
    return Block(
        f"Ribbon to track {side}",
        "The resistors damp the ribbon's edges.",
        (left, 61, 27, 29),
        [Symbol(RIBBON_HEADERS[side], 23, 15), *resistors],
    )


def _input_symbols() -> list[Symbol]:
    symbols = []
    top = 6
    for header, (_, nets) in LEADS.items():
        inputs = [(row, net.removesuffix("_IN")) for row, net in enumerate(nets) if net.endswith("_IN")]
        if inputs:
            symbols.append(Symbol(header, 23, top + (len(nets) - 1) // 2))
            symbols += [Symbol(INPUT_RESISTORS[net], 8, top + row, ACROSS) for row, net in inputs]
            top += len(nets) + 5
    return symbols


MAIN_SHEET = [
    Block(
        "Power entry",
        "Q1 blocks a reversed supply. D1 clamps spikes.\n"
        "D2 keeps USB power off the 5 V rail, and R1 drains its leakage.",
        (6, 6, 72, 19),
        [
            *(Symbol("J1", 4, 9), Symbol("F1", 16, 8, ACROSS), Symbol("Q1", 26, 9, 90)),
            *(Symbol("D1", 34, 10.5, 270), Symbol("C1", 40, 10.5), Symbol("R1", 46, 10.5)),
            Symbol("D2", 53, 8, 180),
        ],
        ("VSYS", SUPPLY, GROUND),
    ),
    Block(
        "Supply sense and light",
        "SENSE is high only while the 5 V supply is in.",
        (79, 6, 32, 19),
        [
            Symbol("R2", 8, 5, ACROSS),
            Symbol("R3", 18, 7.5),
            Symbol("R4", 8, 14, ACROSS),
            Symbol("D3", 23, 14, 180),
        ],
    ),
    Block(
        "3.3 V for the reader bus",
        "Dies with the carriers, so that USB power never drives the ribbons. C4 and C5 stand at U1 and U2.",
        (112, 6, 48, 19),
        [
            *(Symbol("C2", 4, 10.5), Symbol("U4", 13, 8), Symbol("C3", 24, 10.5)),
            *(Symbol("C4", 30, 10.5), Symbol("C5", 36, 10.5)),
        ],
    ),
    Block(
        "Pico",
        "Pins come from firmware/layout.py.\n+3V3 is the Pico's own.",
        (6, 26, 29, 34),
        [Symbol("A1", 15, 8)],
    ),
    Block(
        "Carrier select",
        "Carriers 0-3 are on track A, 4-7 on B.\nAHC, not HC: no input diode to the supply.",
        (36, 26, 27, 34),
        [Symbol("U1", 14, 16)],
    ),
    Block("Bus buffer", "AHC, not HC, likewise.", (64, 26, 27, 34), [Symbol("U2", 12, 16)]),
    Block(
        "Levels while the Pico starts",
        "No reader is selected, and all are held in reset.",
        (92, 26, 25, 34),
        [Symbol("RN1", 11, 9, 180), Symbol("R5", 5, 24), Symbol("R6", 12, 24), Symbol("R7", 19, 24)],
    ),
    Block(
        "Buttons, knob and beams",
        "All read low when pressed or blocked.\nBeams: pins 1-3 receiver, 4-5 emitter.",
        (118, 26, 42, 52),
        [*_input_symbols(), Symbol("RN2", 33, 24)],
    ),
    _ribbon_block("A", 6),
    _ribbon_block("B", 34),
    Block(
        "LED strip",
        "U3 lifts the data to 5 V. Its spare gates are off.",
        (62, 61, 55, 29),
        [
            *(Symbol("R11", 4, 9.5), Symbol("U3", 15, 7), Symbol("R12", 28, 7, ACROSS), Symbol("J10", 42, 7)),
            *(Symbol("U3", 8 + 12 * spare, 19, unit=spare + 2) for spare in range(3)),
            *(Symbol("U3", 43, 19, unit=5), Symbol("C6", 51.5, 19)),
        ],
    ),
    Block(
        "Display",
        "SSD1306 at I2C address 0x3C.",
        (6, 91, 40, 18),
        [Symbol("R8", 6, 9), Symbol("R9", 12, 9), Symbol("J4", 30, 8)],
    ),
    Block(
        "Sound",
        "R10 limits the current into the piezo's capacitance.",
        (47, 91, 32, 18),
        [Symbol("R10", 8, 8, ACROSS), Symbol("BZ1", 21, 9)],
    ),
]
