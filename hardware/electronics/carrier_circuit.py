"""The carrier: five reader sockets and the logic that picks one of them."""

from firmware import layout
from hardware.electronics import catalogue as parts
from hardware.electronics.circuit import (
    ENABLE_LINES,
    GROUND,
    LOGIC_SUPPLY,
    RIBBON,
    SLOT_LINES,
    SUPPLY,
    Circuit,
    decoder_nets,
    quad_buffer_nets,
)

SLOTS = range(layout.SLOTS_PER_CARRIER)
_MULTIPLEXER_INPUT_PINS = (4, 3, 2, 1, 15, 14, 13, 12)
_MULTIPLEXER_ADDRESS_PINS = (11, 10, 9)


def socket_reference(slot: int) -> str:
    return f"J{slot + 1}"


def carrier_circuit() -> Circuit:
    circuit = Circuit("carrier", "Reader carrier", len(layout.SIDES) * layout.CARRIERS_PER_TRACK)
    selects = [f"CS{slot}" for slot in SLOTS]
    replies = [f"MISO{slot}" for slot in SLOTS]
    for slot in SLOTS:
        header = (selects[slot], "R_SCK", "R_MOSI", replies[slot], None, GROUND, "R_RESET", LOGIC_SUPPLY)
        circuit.add(socket_reference(slot), parts.READER_SOCKET, *header)

    circuit.add("J6", parts.RIBBON_HEADER, *RIBBON)
    circuit.add("JP1", parts.POSITION_JUMPER, *(net for line in ENABLE_LINES for net in (line, "ENABLE")))
    circuit.add("R1", parts.resistor("10K"), LOGIC_SUPPLY, "ENABLE")
    circuit.add_by_pin("U1", parts.SLOT_DECODER, decoder_nets(LOGIC_SUPPLY, SLOT_LINES, "ENABLE", selects))

    multiplexer = dict.fromkeys((*_MULTIPLEXER_INPUT_PINS, 7, 8), GROUND) | {5: "REPLY", 16: LOGIC_SUPPLY}
    multiplexer.update(zip(_MULTIPLEXER_INPUT_PINS, replies, strict=False))
    multiplexer.update(zip(_MULTIPLEXER_ADDRESS_PINS, SLOT_LINES, strict=True))
    circuit.add_by_pin("U2", parts.MULTIPLEXER, multiplexer)
    circuit.add("RN1", parts.resistor_network(len(replies)), GROUND, *replies)

    outward = [(GROUND, line, f"R_{line}") for line in ("SCK", "MOSI", "RESET")]
    buffers = quad_buffer_nets(LOGIC_SUPPLY, *outward, ("ENABLE", "REPLY", "REPLY_OUT"))
    circuit.add_by_pin("U3", parts.CARRIER_BUFFER, buffers)
    circuit.add("R2", parts.resistor("68R"), "REPLY_OUT", "MISO")

    circuit.add("U4", parts.FLAT_REGULATOR, SUPPLY, GROUND, LOGIC_SUPPLY)
    for reference in ("C1", "C2", "C3"):
        circuit.add(reference, parts.DECOUPLING, LOGIC_SUPPLY, GROUND)
    circuit.add("C4", parts.REGULATOR_CAPACITOR, SUPPLY, GROUND)
    circuit.add("C5", parts.REGULATOR_CAPACITOR, LOGIC_SUPPLY, GROUND)
    return circuit
