"""What to buy for the mechanics, for the bill of materials. Prices are estimates.

`python -m hardware.mechanics` fails if the design needs more screws, nuts, feet or filament than this.
"""

from typing import NamedTuple


class Purchase(NamedTuple):
    name: str
    part_number: str
    quantity: int
    unit_cost_usd: float


PARTS = (
    Purchase("PLA filament, 1 kg, white (tiles and light bars)", "1.75 mm PLA", 1, 18.0),
    Purchase("PLA filament, 1 kg, any colour (groove and mounts)", "1.75 mm PLA", 1, 18.0),
    Purchase("PETG filament, 1 kg, no carbon or metal filling (tracks)", "1.75 mm PETG", 1, 20.0),
    Purchase(
        "Plywood, 6 mm, 900 x 600 mm (one each: panel, base, two ribs)",
        "laser-grade poplar or birch",
        3,
        10.0,
    ),
    Purchase("Clear acrylic, 3 mm, at least 620 x 160 mm (groove cover)", "cast PMMA", 1, 8.0),
    Purchase("M3 x 8 pan-head screw", "ISO 7045 M3x8", 10, 0.04),
    Purchase("M3 x 16 pan-head screw", "ISO 7045 M3x16", 25, 0.05),
    Purchase("M3 x 20 pan-head screw", "ISO 7045 M3x20", 75, 0.05),
    Purchase("M3 x 35 pan-head screw", "ISO 7045 M3x35", 15, 0.10),
    Purchase("M3 nut", "ISO 4032 M3", 70, 0.02),
    Purchase("Rubber foot, self-adhesive, 12 mm across and 5 mm high", "generic", 14, 0.12),
    Purchase("Steel ball, 16 mm (the marble, and a spare)", "AISI 52100, 16 mm", 2, 0.80),
    Purchase("Cable tie, 2.5 mm", "generic", 12, 0.02),
    Purchase("Cable-tie mount, self-adhesive", "generic", 8, 0.08),
    Purchase("Foam tape, 1.5 mm thick, 100 mm (display)", "generic", 1, 0.50),
    Purchase("Hot-melt glue stick (beam sensors)", "generic", 1, 0.30),
    Purchase("Dark acrylic paint, small pot (lettering)", "generic", 1, 2.0),
)
