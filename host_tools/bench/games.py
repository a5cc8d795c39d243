"""The figures that are taken over whole games."""

import functools
import math
import os
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from host_tools import board_files
from host_tools.bench.figure import Figure
from host_tools.bench.large_list import large_trie
from host_tools.bench.rig import Rig, describe
from host_tools.errors import UserError
from host_tools.sim.script_file import decode_script

# Every table script here is played, so a new game needs only its script.
SCENES = board_files.ROOT / "tests" / "scenes"
WHOLE_GAMES = "whole-*.table"

Games = dict[Path, Rig]


def whole_games() -> tuple[Path, ...]:
    games = tuple(sorted(SCENES.glob(WHOLE_GAMES)))
    if not games:
        raise UserError(f"there is no {WHOLE_GAMES} in {SCENES}. Run this in a checkout, or name a script.")
    return games


def _play(game: Path, profile: bool) -> Rig:
    with Rig(large_trie(), profile, watch_heap=True) as rig:
        try:
            rig.run(decode_script(game.read_bytes()))
        except UserError as error:
            raise UserError(f"{game.name}: {error}") from None
    return rig


@functools.cache
def played(scripts: tuple[Path, ...], profile: bool) -> Games:
    large_trie()
    # Threads will do, since the work is in each one's emulator.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(zip(scripts, pool.map(lambda script: _play(script, profile), scripts), strict=True))


def longest_tick(games: Games) -> Figure:
    ticks = [(tick, game) for game in games for tick in games[game].ticks if not tick.answered_host]
    ticks.sort(key=lambda pair: -pair[0].length_ms)
    plain = [(tick, game) for tick, game in ticks if not tick.wrote_flash]
    notes = [
        f"{len(plain):,} ticks in {len(games)} games; {sum(t.length_ms > 25 for t, _ in plain)} over 25 ms"
    ]
    for tick, game in plain[:3] + [pair for pair in ticks if pair[0].wrote_flash][:1]:
        kind = "excepted, as it wrote flash: " if tick.wrote_flash else ""
        where = f"{game.stem} at {tick.start_us / 1e6:.1f} s"
        notes.append(f"{kind}{tick.length_ms:.1f} ms in {where} ({describe(tick.stages_us)})")
    worst: Counter[str] = Counter()
    for tick, _ in plain:
        worst |= tick.stages_us
    return Figure(plain[0][0].length_ms, [*notes, f"longest of each stage: {describe(worst)}"])


def free_heap(games: Games) -> Figure:
    least = {game: min(games[game].free_bytes) for game in games}
    notes = [f"{game.stem}: {free:,} bytes at {at_us / 1e6:.1f} s" for game, (free, at_us) in least.items()]
    return Figure(
        min(least.values())[0] / 1024, [f"with a dictionary of {len(large_trie()):,} bytes", *notes]
    )


def tile_to_light(games: Games) -> Figure:
    # Speedy Scrabble's scripts swap a whole word within one scan, so a square's pixel has no cause to change.
    rigs = [rig for rig in games.values() if rig.settings["game"] != "speedy"]
    delays_ms = sorted(delay_ms for rig in rigs for delay_ms in rig.light_delays_ms)
    if not delays_ms:
        raise UserError("no tile changed its pixel in these games.")
    landings = sum(rig.landings for rig in rigs)
    longest = ", ".join(f"{delay_ms:.0f}" for delay_ms in delays_ms[-4:])
    notes = [
        f"{len(delays_ms)} of {landings} landings changed their pixel within a second",
        f"median {delays_ms[len(delays_ms) // 2]:.0f} ms; longest {longest}",
    ]
    return Figure(delays_ms[math.ceil(0.99 * len(delays_ms)) - 1], notes)


def marble_error(games: Games) -> Figure:
    errors_ms = [error_ms for game in games for error_ms in games[game].marble_errors_ms]
    if not errors_ms:
        raise UserError("no roll was timed and then reported in these games.")
    return Figure(
        max(errors_ms),
        [f"{len(errors_ms)} of {sum(rig.rolls for rig in games.values())} rolls timed"],
    )
