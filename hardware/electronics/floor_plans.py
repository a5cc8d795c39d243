"""Where each part and each word of silkscreen lies on the two boards, in the coordinates of outlines.py."""

from dataclasses import dataclass

from hardware.electronics import outlines
from hardware.electronics.carrier_circuit import SLOTS, socket_reference
from hardware.electronics.circuit import ENABLE_LINES, GROUND, LOGIC_SUPPLY, READER_HEADER, SUPPLY
from hardware.electronics.main_circuit import (
    BUS_SUPPLY,
    INPUT_RESISTORS,
    LEADS,
    PICO_PIN_NAMES,
    RIBBON_HEADERS,
    RIBBON_SIGNALS,
    ribbon_resistor,
)

Point = tuple[float, float]
_ROW_MM = 3.175  # resistors side by side


@dataclass(frozen=True)
class Spot:
    centre: Point  # of the part's pads
    degrees: int = 0
    caption: Point = (0, 0)  # where its reference and value are printed, from the centre
    caption_degrees: int = 0
    on_back: bool = False
    exact: bool = False  # otherwise it moves to the nearest place on the routing grid


@dataclass(frozen=True)
class Text:
    words: str
    at: Point
    height_mm: float = 1.0
    degrees: int = 0
    on_back: bool = False


@dataclass(frozen=True)
class FloorPlan:
    size: Point
    holes: tuple[Point, ...]
    spots: dict[str, Spot]
    pin_captions: dict[str, tuple[dict[int, str], Point]]  # words by pin, and their offset from the pad
    texts: list[Text]
    trunks: list[
        tuple[str, float, str]
    ]  # net, width, and the parts or pins that it joins, in order of laying
    bare_metal: tuple[tuple[Point, Point], ...] = ()  # centre and half size: no track on the front under it


def carrier_plan() -> FloorPlan:
    ribbon_x, middle = outlines.CARRIER_RIBBON_CENTRE_MM
    sockets = {
        socket_reference(slot): Spot((outlines.SOCKET_X_MM, y), 180, (-3, 11.6), exact=True)
        for slot, y in zip(SLOTS, outlines.SOCKET_CENTRES_Y_MM, strict=True)
    }
    return FloorPlan(
        size=(outlines.CARRIER_WIDTH_MM, outlines.CARRIER_LENGTH_MM),
        holes=outlines.CARRIER_HOLES_MM,
        spots={
            **sockets,
            "J6": Spot((ribbon_x, middle), 270, (0, 6.5), on_back=True),
            "JP1": Spot((24, middle + 10), 90, (0, 5.6)),
            "R1": Spot((9, middle + 10)),
            "U1": Spot((8.5, middle + 29), caption_degrees=90),
            "U2": Spot((22.5, middle + 29), caption_degrees=90),
            "C1": Spot((11, middle + 42), 180, (0, 2.4)),
            "C2": Spot((25, middle + 42), 180, (0, 2.4)),
            "RN1": Spot((20, middle + 49), 0, (0, 2.5)),
            "R2": Spot((23.5, middle - 8)),
            "U3": Spot((22.5, middle - 27), caption_degrees=90),
            "C3": Spot((25, middle - 15.5), 180, (0, 2.4)),
            "U4": Spot((8.5, middle - 16), 180, (0, -21.2)),
            "C4": Spot((12.5, middle - 12), 180, (0, 2.4)),
            "C5": Spot((6, middle - 12), 0, (0, 2.4)),
        },
        pin_captions={
            **dict.fromkeys(sockets, (dict(enumerate(READER_HEADER, 1)), (-3.7, 0))),
            "JP1": ({2 * index + 2: str(index + 1) for index in range(len(ENABLE_LINES))}, (0, 2.4)),
        },
        texts=[
            Text("SCRABBLE UP", (15, 33), 2),
            Text("Reader carrier, rev 1", (15, 29.5), 1.2),
            Text("BOTTOM", (16, 4.5), 1.5),
            Text("TOP", (16, outlines.CARRIER_LENGTH_MM - 4.5), 1.5),
            Text(
                "This face to the tiles.\nRibbon header on the back.\nReaders overhang to the right.",
                (15.5, 21),
            ),
            Text("One jumper on JP1:\n1 = lowest carrier\n4 = highest", (15, middle + 60)),
            Text("red stripe", (7, middle - 6.5), on_back=True),
            Text("TOP", (16, outlines.CARRIER_LENGTH_MM - 4.5), 1.5, on_back=True),
        ],
        trunks=[
            (SUPPLY, 1.2, "J6 C4 U4"),
            (LOGIC_SUPPLY, 1.0, f"U4 C5 {' '.join(sockets)}"),
            (LOGIC_SUPPLY, 0.6, "C1 C2 C3 U1.16 U2 U3"),
            (GROUND, 0.8, "J6.4 U4 C4 C5"),
        ],
        bare_metal=(((8.5, middle - 28), (5.5, 8)),),
    )


def _lead_captions(header: str) -> dict[int, str]:
    short = {
        "KNOB_A": "A",
        "KNOB_B": "B",
        "CALL_A": "SW",
        "CALL_B": "SW",
        "START": "OUT",
        "FINISH": "OUT",
        "LED_DATA": "DIN",
    }
    nets = (net.removesuffix("_IN").removeprefix("+") for net in LEADS[header][1])
    return {pin: short.get(net, net) for pin, net in enumerate(nets, 1)}


def main_plan() -> FloorPlan:
    left_leads = {"J5": 85.5, "J6": 75.5, "J7": 62, "J8": 45, "J9": 28}
    spots = {
        "A1": Spot((outlines.MAIN_USB_X_MM, 73.66), 0, (0, 17)),
        # The jack's switch pin lies to one side, 4.7 mm off the axis.
        "J1": Spot((outlines.MAIN_JACK_X_MM - 2.35, 88.8), 180, (8.6, -0.5), 90, exact=True),
        "F1": Spot((80, 77.5), 0, (0, -3)),
        "Q1": Spot((92, 66.5), 180, (0, 3.6)),
        "D1": Spot((75.5, 67), 180, (-0.8, 4)),
        "C1": Spot((93, 57), 180, (0, -5.4)),
        "D2": Spot((66.5, 91), 270, (2.8, 0), 90),
        **{ref: Spot((69.5, 61 - row * _ROW_MM)) for row, ref in enumerate(("R2", "R3", "R11", "R6", "R5"))},
        "R1": Spot((81, 61), 180),
        "R4": Spot((81, 61 - _ROW_MM), 180),
        "D3": Spot((81, 53.3), 180, (0, -3.2)),
        "U3": Spot((77.5, 34.5), caption_degrees=90),
        "C6": Spot((80, 46.5), 180, (5.8, 0)),
        "R12": Spot((91, 31)),
        "J10": Spot((95.5, 41), 90, (-9.3, -1.5), 90),
        "U4": Spot((93.5, 21.5), 180, (-1.5, 5)),
        "C2": Spot((96.5, 14), 270, (-2.3, 0), 90),
        "C3": Spot((91, 14), 270, (-2.3, -0.5), 90),
        "U1": Spot((29, 32.5), 90),
        "C4": Spot((21.5, 40), 0, (6.2, 0)),
        "U2": Spot((56, 32.5), 90),
        "C5": Spot((45.7, 40), 0, (6.2, 0)),
        "R7": Spot((63.5, 40), 180),
        "RN1": Spot((52, 44.5), 0, (-15.5, 0)),
        **{header: Spot((5, y), 270, (11, 0), 90) for header, y in left_leads.items()},
        **{ref: Spot((34.5, 79.4 - row * _ROW_MM), 180) for row, ref in enumerate(INPUT_RESISTORS.values())},
        "RN2": Spot((24, 70), 270, (-2.6, 0), 90),
        "R10": Spot((34.5, 57.2), 180),
        "BZ1": Spot((25, 49.5), 180, (10.8, 0)),
        "J4": Spot((22, 95.5), 0, (12.2, 0)),
        "R8": Spot((34.5, 89)),
        "R9": Spot((34.5, 89 - _ROW_MM)),
    }
    texts = [
        Text("SCRABBLE UP  Main board, rev 1", (52, 70), 1.3, 90),
        Text("USB", (outlines.MAIN_USB_X_MM, 96), 1.2),
        Text("5 V ONLY\ncentre +", (94.3, 87.5)),
    ]
    for (side, header), (x, y) in zip(RIBBON_HEADERS.items(), outlines.MAIN_RIBBON_CENTRES_MM, strict=True):
        spots[header] = Spot((x, y), 90, (-8.5, 18))
        texts.append(Text(f"TRACK {side}", (x - 2, y + 18)))
        for column, line in enumerate(RIBBON_SIGNALS):
            spots[ribbon_resistor(side, line)] = Spot(
                (round(x / _ROW_MM + column - 5) * _ROW_MM, y + 11.5), 270, caption_degrees=90
            )
    pico_names = {
        pin: name for pin, name in enumerate(PICO_PIN_NAMES, 1) if pin > 3 and pin < 38 and len(name) < 5
    }
    return FloorPlan(
        size=outlines.MAIN_SIZE_MM,
        holes=outlines.MAIN_HOLES_MM,
        spots=spots,
        pin_captions={
            **{header: (_lead_captions(header), (6, 0)) for header in left_leads},
            "J4": (_lead_captions("J4"), (0, -5.6)),
            "J10": (_lead_captions("J10"), (-4.6, 0)),
            "A1": (pico_names, (3.2, 0)),
        },
        texts=texts,
        trunks=[
            ("JACK", 2.5, "J1 F1"),
            ("FUSED", 2.0, "F1 Q1"),
            (SUPPLY, 2.0, "Q1 D1 C1 J10"),
            (BUS_SUPPLY, 0.6, "U4 C3 C4 C5 U1.16 U2"),
            (SUPPLY, 1.5, "J2 J3"),
            (GROUND, 1.5, "J1 D1 C1 J10 J3.19 J2.19"),
            (SUPPLY, 0.6, "D2 U3.14 C6 U4 C2"),
            ("VSYS", 0.8, "D2 A1"),
            (LOGIC_SUPPLY, 0.5, "A1 J4 J8 J9"),
        ],
    )
