"""The main board: power entry, the Pico, the two ribbons, and the leads to everything else."""

from firmware import layout
from hardware.electronics import catalogue as parts
from hardware.electronics.circuit import (
    ENABLE_LINES,
    GROUND,
    LOGIC_SUPPLY,
    POWER_NETS,
    RIBBON,
    SLOT_LINES,
    SUPPLY,
    Circuit,
    DesignError,
    decoder_nets,
    quad_buffer_nets,
)

PICO_PIN_NAMES = (
    *("GP0", "GP1", "GND", "GP2", "GP3", "GP4", "GP5", "GND", "GP6", "GP7"),
    *("GP8", "GP9", "GND", "GP10", "GP11", "GP12", "GP13", "GND", "GP14", "GP15"),
    *("GP16", "GP17", "GND", "GP18", "GP19", "GP20", "GP21", "GND", "GP22", "RUN"),
    *("GP26", "GP27", "AGND", "GP28", "ADC_VREF", "3V3", "3V3_EN", "GND", "VSYS", "VBUS"),
)
BUS_SUPPLY = "BUS_3V3"
CARRIER_LINES = tuple(f"CARRIER{bit}" for bit in range(len(layout.CARRIER_ADDRESS_PINS)))
RIBBON_HEADERS = dict(zip(layout.SIDES, ("J2", "J3"), strict=True))
RIBBON_SIGNALS = tuple(line for line in RIBBON if line not in POWER_NETS)

# Each lead's header, name and nets from pin 1. A net that ends in _IN reaches its GPIO through a resistor.
LEADS = {
    "J4": ("DISPLAY", (GROUND, LOGIC_SUPPLY, "SCL", "SDA")),
    "J5": ("CALL A", ("CALL_A_IN", GROUND)),
    "J6": ("CALL B", ("CALL_B_IN", GROUND)),
    "J7": ("KNOB", ("KNOB_A_IN", GROUND, "KNOB_B_IN", "OK_IN", GROUND)),
    "J8": ("START", ("START_IN", GROUND, LOGIC_SUPPLY, GROUND, LOGIC_SUPPLY)),
    "J9": ("FINISH", ("FINISH_IN", GROUND, LOGIC_SUPPLY, GROUND, LOGIC_SUPPLY)),
    "J10": ("LEDS", (SUPPLY, "LED_DATA", GROUND)),
}
INPUT_RESISTORS = {
    net.removesuffix("_IN"): f"R{number}"
    for number, net in enumerate(
        (net for _, nets in LEADS.values() for net in nets if net.endswith("_IN")), 13
    )
}

_GPIO_NETS = (
    (layout.DISPLAY_SDA, "SDA"),
    (layout.DISPLAY_SCL, "SCL"),
    *zip(layout.SLOT_ADDRESS_PINS, SLOT_LINES, strict=True),
    *zip(layout.CARRIER_ADDRESS_PINS, CARRIER_LINES, strict=True),
    *zip(layout.CALL_BUTTON_PINS, ("CALL_A", "CALL_B"), strict=True),
    (layout.ENCODER_A, "KNOB_A"),
    (layout.ENCODER_B, "KNOB_B"),
    (layout.OK_BUTTON, "OK"),
    (layout.PIEZO, "PIEZO"),
    (layout.START_BEAM, "START"),
    (layout.FINISH_BEAM, "FINISH"),
    (layout.READER_MISO, "MISO"),
    (layout.READER_STROBE, "STROBE"),
    (layout.READER_SCK, "SCK"),
    (layout.READER_MOSI, "MOSI"),
    (layout.READER_RESET, "RESET"),
    (layout.PIXEL_DATA, "PIXELS"),
    (layout.SUPPLY_SENSE, "SENSE"),
)
_BUS_BUFFER_GATES = ((2, 18), (4, 16), (6, 14), (8, 12), (17, 3), (15, 5), (13, 7), (11, 9))  # in, out


def ribbon_resistor(side: str, line: str) -> str:
    return f"R{20 + layout.SIDES.index(side) * len(RIBBON_SIGNALS) + RIBBON_SIGNALS.index(line)}"


def main_circuit() -> Circuit:
    circuit = Circuit("main", "Main board", 1)
    _add_pico(circuit)
    _add_power(circuit)
    _add_reader_bus(circuit)
    _add_leads(circuit)
    return circuit


def _add_pico(circuit: Circuit) -> None:
    nets = {"GND": GROUND, "AGND": GROUND, "3V3": LOGIC_SUPPLY, "VSYS": "VSYS"}
    for gpio, net in _GPIO_NETS:
        name = f"GP{gpio}"
        if name in nets or name not in PICO_PIN_NAMES:
            raise DesignError(f"firmware/layout.py puts {net} on {name}, which is taken or not on the header")
        nets[name] = net
    circuit.add("A1", parts.PICO, *map(nets.get, PICO_PIN_NAMES))


def _add_power(circuit: Circuit) -> None:
    circuit.add("J1", parts.JACK, "JACK", GROUND, GROUND)
    circuit.add("F1", parts.FUSE, "JACK", "FUSED")
    circuit.add("Q1", parts.POLARITY_GUARD, GROUND, "FUSED", SUPPLY)
    circuit.add("D1", parts.SURGE_CLAMP, SUPPLY, GROUND)
    circuit.add("C1", parts.RESERVOIR, SUPPLY, GROUND)
    circuit.add("D2", parts.SCHOTTKY, "VSYS", SUPPLY)
    # On USB alone D2 leaks backwards, and without this load the leak could read as a supply.
    circuit.add("R1", parts.resistor("1K"), SUPPLY, GROUND)
    circuit.add("R2", parts.resistor("2K2"), SUPPLY, "SENSE")
    circuit.add("R3", parts.resistor("3K3"), "SENSE", GROUND)
    circuit.add("R4", parts.resistor("1K"), SUPPLY, "LIGHT")
    circuit.add("D3", parts.POWER_LIGHT, GROUND, "LIGHT")
    # Idle enables are high. Run from the Pico's 3.3 V, they would feed the carriers whenever only USB is in.
    circuit.add("U4", parts.UPRIGHT_REGULATOR, SUPPLY, GROUND, BUS_SUPPLY)
    circuit.add("C2", parts.REGULATOR_CAPACITOR, SUPPLY, GROUND)
    circuit.add("C3", parts.REGULATOR_CAPACITOR, BUS_SUPPLY, GROUND)


def _add_reader_bus(circuit: Circuit) -> None:
    drivers = {(side, line): f"{line}_{side}_OUT" for side in layout.SIDES for line in RIBBON_SIGNALS}
    for side in layout.SIDES:
        # The slow lines share a gate between the ribbons.
        drivers |= {(side, line): f"{line}_OUT" for line in (*SLOT_LINES, "RESET")} | {(side, "MISO"): "MISO"}

    enables = [drivers[side, line] for side in layout.SIDES for line in ENABLE_LINES]
    circuit.add_by_pin(
        "U1", parts.CARRIER_DECODER, decoder_nets(BUS_SUPPLY, CARRIER_LINES, "STROBE", enables)
    )

    buffered = {
        drivers[side, line]: line for line in (*SLOT_LINES, "RESET", "MOSI", "SCK") for side in layout.SIDES
    }
    nets = {1: GROUND, 19: GROUND, 10: GROUND, 20: BUS_SUPPLY}
    for (input_pin, output_pin), (output, line) in zip(_BUS_BUFFER_GATES, buffered.items(), strict=True):
        nets |= {input_pin: line, output_pin: output}
    circuit.add_by_pin("U2", parts.BUS_BUFFER, nets)
    circuit.add("C4", parts.DECOUPLING, BUS_SUPPLY, GROUND)
    circuit.add("C5", parts.DECOUPLING, BUS_SUPPLY, GROUND)

    circuit.add("RN1", parts.resistor_network(8), GROUND, *CARRIER_LINES, *SLOT_LINES, "MOSI", "SCK")
    circuit.add("R5", parts.resistor("3K3"), LOGIC_SUPPLY, "STROBE")
    circuit.add("R6", parts.resistor("3K3"), "RESET", GROUND)
    circuit.add("R7", parts.resistor("3K3"), "MISO", GROUND)

    for side, header in RIBBON_HEADERS.items():
        circuit.add(header, parts.RIBBON_HEADER, *(n if n in POWER_NETS else f"{n}_{side}" for n in RIBBON))
        for line in RIBBON_SIGNALS:
            circuit.add(
                ribbon_resistor(side, line), parts.resistor("68R"), drivers[side, line], f"{line}_{side}"
            )


def _add_leads(circuit: Circuit) -> None:
    for header, (use, nets) in LEADS.items():
        circuit.add(header, parts.lead_header(len(nets), use), *nets)
    # Players touch the far ends of these leads: the resistors blunt a static discharge.
    for net, reference in INPUT_RESISTORS.items():
        circuit.add(reference, parts.resistor("1K"), net, f"{net}_IN")
    circuit.add("RN2", parts.resistor_network(8), LOGIC_SUPPLY, *(f"{net}_IN" for net in INPUT_RESISTORS))
    circuit.add("R8", parts.resistor("3K3"), LOGIC_SUPPLY, "SDA")
    circuit.add("R9", parts.resistor("3K3"), LOGIC_SUPPLY, "SCL")

    circuit.add("R10", parts.resistor("330R"), "PIEZO", "SOUNDER")
    circuit.add("BZ1", parts.PIEZO, "SOUNDER", GROUND)

    circuit.add("R11", parts.resistor("3K3"), "PIXELS", GROUND)
    circuit.add_by_pin("U3", parts.LEVEL_SHIFTER, quad_buffer_nets(SUPPLY, (GROUND, "PIXELS", "PIXELS_5V")))
    circuit.add("C6", parts.DECOUPLING, SUPPLY, GROUND)
    circuit.add("R12", parts.resistor("330R"), "PIXELS_5V", "LED_DATA")
