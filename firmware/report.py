"""What the firmware believes, for the console. docs/table-scripts.md lists the keys."""

from micropython import const

from firmware.views.frame import Frame, square_name

TYPE_CHECKING = const(False)
if TYPE_CHECKING:
    from typing import Any

    from firmware.activities.shell import Shell


def report(shell: "Shell", frame: Frame) -> "dict[str, Any]":
    fields: dict[str, Any] = {
        "game": shell.settings.game,
        "screen": frame.text(),
        "clipped": frame.is_clipped(),
        "advice": {"kind": frame.advice[0], "text": frame.advice[1]} if frame.advice else None,
        "menu": None,
        "fault": shell.senses.tracks.fault,
        "dead": sorted([square_name(square) for square in shell.tracks.dead]),
        "tiles": len(shell.tile_set.uids),
        "kept_aside": sorted([name for name, _ in shell.store.set_aside]),
    }
    fields.update(shell.game.report())
    for overlay in shell.overlays:
        fields.update(overlay.report())
    return fields
