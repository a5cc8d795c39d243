"""Every part that is soldered to a board. Prices are rough one-off estimates in US dollars."""

from dataclasses import dataclass

OWN_LIBRARY = "scrabble_up"


@dataclass(frozen=True)
class Item:
    """Something to buy."""

    name: str
    part_number: str
    unit_cost_usd: float


@dataclass(frozen=True)
class Part:
    """A KiCad symbol and footprint, and what to buy for them."""

    value: str
    symbol: str
    footprint: str
    items: tuple[Item, ...]


def resistor(value: str) -> Part:
    """`value` is written as on a parts list: 68R, 3K3, 10K."""
    return Part(
        value,
        "Device:R",
        "Resistor_THT:R_Axial_DIN0207_L6.3mm_D2.5mm_P7.62mm_Horizontal",
        (Item(f"Resistor {value}, 1%, 0.25 W", f"Yageo MFR-25FBF52-{value}", 0.04),),
    )


def resistor_network(count: int) -> Part:
    return Part(
        "10K",
        f"Device:R_Network{count:02}",
        f"Resistor_THT:R_Array_SIP{count + 1}",
        (Item(f"Resistor network, {count} x 10K, bussed", f"Bourns 46{count + 1:02}X-101-103LF", 0.35),),
    )


def lead_header(ways: int, use: str) -> Part:
    return Part(
        use,
        f"Connector_Generic:Conn_01x{ways:02}",
        f"Connector_JST:JST_XH_B{ways}B-XH-A_1x{ways:02}_P2.50mm_Vertical",
        (
            Item(f"XH header, {ways}-way", f"JST B{ways}B-XH-A", 0.15),
            Item(f"XH plug with leads, {ways}-way", f"JST XHP-{ways}, ready crimped", 0.40),
        ),
    )


def _logic(value: str, symbol: str, legs: int, job: str) -> Part:
    # KiCad draws one symbol for all the families that share a pinout.
    return Part(
        value,
        f"74xx:{symbol}",
        f"Package_DIP:DIP-{legs}_W7.62mm_Socket",
        (
            Item(f"{value} {job}, DIP", f"TI SN{value}N", 0.60),
            Item(f"DIP socket, {legs}-way", f"Assmann A {legs}-LC-TT", 0.15),
        ),
    )


def _ceramic(value: str, part_number: str, cost_usd: float) -> Part:
    return Part(
        value,
        "Device:C",
        "Capacitor_THT:C_Disc_D5.0mm_W2.5mm_P2.50mm",
        (Item(f"Ceramic capacitor {value}, 2.5 mm leads", part_number, cost_usd),),
    )


SLOT_DECODER = _logic("74HC138", "74LS138", 16, "decoder")
MULTIPLEXER = _logic("74HC151", "74LS151", 16, "multiplexer")
CARRIER_BUFFER = _logic("74HC125", "74LS125", 14, "buffer")
# AHC inputs have no diode to the supply, so the Pico cannot feed these three while they are unpowered.
CARRIER_DECODER = _logic("74AHC138", "74LS138", 16, "decoder (not HC)")
BUS_BUFFER = _logic("74AHC244", "74AHC244", 20, "buffer (not HC)")
LEVEL_SHIFTER = _logic("74AHCT125", "74LS125", 14, "level shifter")

DECOUPLING = _ceramic("100n", "Vishay K104K15X7RF5TL2", 0.08)
REGULATOR_CAPACITOR = _ceramic("4u7", "TDK FG14X5R1E475KRT06", 0.25)
RESERVOIR = Part(
    "470u",
    "Device:C_Polarized",
    "Capacitor_THT:CP_Radial_D8.0mm_P3.50mm",
    (Item("Electrolytic capacitor 470u, 16 V, 8 mm", "Panasonic EEU-FR1C471", 0.50),),
)

_REGULATOR = (Item("3.3 V 1 A low-dropout regulator, TO-220", "Microchip MCP1826S-3302E/AB", 1.10),)
_REGULATOR_SYMBOL = "Regulator_Linear:MCP1826S"
_UPRIGHT_TO_220 = "Package_TO_SOT_THT:TO-220-3_Vertical"
FLAT_REGULATOR = Part(
    "MCP1826S-33", _REGULATOR_SYMBOL, "Package_TO_SOT_THT:TO-220-3_Horizontal_TabDown", _REGULATOR
)
UPRIGHT_REGULATOR = Part("MCP1826S-33", _REGULATOR_SYMBOL, _UPRIGHT_TO_220, _REGULATOR)
POLARITY_GUARD = Part(
    "SUP53P06",
    "Device:Q_PMOS_GDS",
    _UPRIGHT_TO_220,
    (Item("P-channel MOSFET, logic level, TO-220", "Vishay SUP53P06-20-E3", 2.20),),
)
SURGE_CLAMP = Part(
    "1N5908",
    "Device:D_Zener",
    "Diode_THT:D_DO-201AE_P15.24mm_Horizontal",
    (Item("Transient suppressor, 5 V, one-way", "ST 1N5908", 0.70),),
)
SCHOTTKY = Part(
    "1N5817",
    "Device:D_Schottky",
    "Diode_THT:D_DO-41_SOD81_P10.16mm_Horizontal",
    (Item("Schottky diode, 1 A", "onsemi 1N5817G", 0.20),),
)
POWER_LIGHT = Part(
    "POWER", "Device:LED", "LED_THT:LED_D3.0mm", (Item("LED, green, 3 mm", "Kingbright WP710A10GD", 0.15),)
)
FUSE = Part(
    "T3.15A",
    "Device:Fuse",
    "Fuse:Fuseholder_Cylinder-5x20mm_Schurter_0031_8201_Horizontal_Open",
    (
        Item("Fuse holder, 5 x 20 mm", "Schurter 0031.8201", 1.00),
        Item("Fuse, 3.15 A slow, 5 x 20 mm", "Littelfuse 02183.15MXP", 0.60),
    ),
)
JACK = Part(
    "5V 3A",
    "Connector:Barrel_Jack_Switch",
    "Connector_BarrelJack:BarrelJack_CUI_PJ-102AH_Horizontal",
    (Item("Barrel jack, 5.5 x 2.1 mm, 5 A", "Same Sky PJ-102AH", 0.80),),
)
PIEZO = Part(
    "PIEZO",
    "Device:Buzzer",
    "Buzzer_Beeper:Buzzer_TDK_PS1240P02BT_D12.2mm_H6.5mm",
    (Item("Piezo sounder, passive", "TDK PS1240P02BT", 0.60),),
)
PICO = Part(
    "Pico",
    f"{OWN_LIBRARY}:Pico",
    f"{OWN_LIBRARY}:Pico",
    (
        Item("Raspberry Pi Pico with headers", "Raspberry Pi SC0917", 5.00),
        *[Item("Socket strip, 20-way", "Sullins PPTC201LFBN-RC", 1.00)] * 2,
    ),
)
READER_SOCKET = Part(
    "RC522",
    f"{OWN_LIBRARY}:RC522",
    "Connector_PinSocket_2.54mm:PinSocket_1x08_P2.54mm_Vertical",
    (Item("Socket strip, 8-way, 8.5 mm tall", "Sullins PPTC081LFBN-RC", 0.35),),
)
RIBBON_HEADER = Part(
    "RIBBON",
    "Connector_Generic:Conn_01x20",
    "Connector_IDC:IDC-Header_2x10_P2.54mm_Vertical",
    (
        Item("Box header, 2 x 10", "On Shore 302-S201", 0.45),
        Item("Ribbon plug, 2 x 10", "On Shore 101-206", 0.45),
    ),
)
POSITION_JUMPER = Part(
    "POSITION",
    "Connector_Generic:Conn_02x04_Odd_Even",
    "Connector_PinHeader_2.54mm:PinHeader_2x04_P2.54mm_Vertical",
    (Item("Pin header, 2 x 4", "Sullins PREC004DAAN-RC", 0.20), Item("Jumper", "Sullins QPC02SXGN-RC", 0.10)),
)
