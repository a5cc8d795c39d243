"""The page of computed figures that stands beside the fabrication files."""

from collections.abc import Iterable, Sequence

from hardware.electronics import bom, budget
from hardware.electronics.circuit import Circuit


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in (heading, ["---"] * len(heading), *rows))


def page(carrier: Circuit, main: Circuit, lines: list[bom.Line], coil_gap_mm: float) -> str:
    cases = (budget.TYPICAL, budget.WORST, budget.ALL_FIELDS)
    power = _table(
        ["", *(case.name for case in cases), "Limit"],
        (
            [f"{row[0].name} ({row[0].unit})", *map(str, row), row[0].limit]
            for row in zip(*map(budget.power, cases), strict=True)
        ),
    )
    signals = _table(
        ["", "Computed", "Limit"],
        (
            [f"{figure.name} ({figure.unit})", str(figure), figure.limit]
            for figure in budget.signals(carrier, main)
        ),
    )
    costs: dict[str, float] = {}
    for line in lines:
        costs[line.group] = costs.get(line.group, 0) + line.cost_usd
    costs["Total"] = sum(costs.values())
    return f"""# Circuit boards: files and figures

Written by `make hardware`. Nothing has been built, and no figure here is measured.

| | Carrier | Main board |
| --- | --- | --- |
| Gerber and drill files, for a board house | [zip](carrier-gerbers.zip) | [zip](main-gerbers.zip) |
| Schematic | [PDF](carrier-schematic.pdf) | [PDF](main-schematic.pdf) |
| Front | [PNG](carrier-front.png) | [PNG](main-front.png) |
| Back | [PNG](carrier-back.png) | [PNG](main-back.png) |
| KiCad 6 project | [zip](carrier-kicad.zip) | [zip](main-kicad.zip) |
| Netlist | [carrier.net](carrier.net) | [main.net](main.net) |

[wiring.png](wiring.png) shows the cables. KiCad's electrical and design rule checks give no error, warning or
unconnected pad on either board.
The carrier's copper ends at least {coil_gap_mm:.1f} mm short of where a coil may lie.

## Power

Computed by [budget.py](../../electronics/budget.py), which lists its inputs.
The LEDs are at the firmware's cap, the fields crowd the top of one ribbon, and the air is at 40 °C.
The supply is 5% low for voltages and 5% high for heat.
The firmware never allows the last case; a stock RC522 driver, which leaves each field on, would cause it.

{power}

## Signals

{signals}

## Cost

Rough estimates without postage or tax, summed from [bom.csv](../bom.csv). No seller was asked for a price.

{_table(["", "US dollars"], ([group, f"{cost:.0f}"] for group, cost in costs.items()))}
"""
