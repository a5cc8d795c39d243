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


def _play(game: Path, profile: bool, frozen: bool) -> Rig:
    with Rig(large_trie(), profile, in_play=True, frozen=frozen) as rig:
        try:
            rig.run(decode_script(game.read_bytes()))
            rig.wait(500)  # for the last tile's light
        except UserError as error:
            raise UserError(f"{game.name}: {error}") from None
    return rig


@functools.cache
def played(scripts: tuple[Path, ...], profile: bool, frozen: bool) -> Games:
    large_trie()
    # Threads will do, since the work is in each one's emulator.
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return dict(
            zip(scripts, pool.map(lambda script: _play(script, profile, frozen), scripts), strict=True)
        )


def longest_tick(games: Games) -> Figure:
    ticks = [(tick, game) for game in games for tick in games[game].ticks if not tick.answered_host]
    ticks.sort(key=lambda pair: -pair[0].length_ms)
    plain = [(tick, game) for tick, game in ticks if not tick.wrote_flash]
    over = ", ".join(f"{sum(t.length_ms > ms for t, _ in plain)} over {ms} ms" for ms in (20, 25))
    notes = [f"{len(plain):,} ticks in {len(games)} games; {over}"]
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
    landings = [landing for rig in games.values() for landing in rig.landings]
    by_game = {game: sorted(landing.delay_ms for landing in rig.landings) for game, rig in games.items()}
    delays_ms = sorted(landing.delay_ms for landing in landings)
    if not delays_ms:
        raise UserError("no tile lands in these games.")
    were_lit = sum(landing.was_lit for landing in landings)
    notes = [
        f"{len(delays_ms)} landings, of which {were_lit} swapped a tile so soon that its light never changed"
    ]
    if unlit := delays_ms.count(math.inf):
        notes.append(f"{unlit} had no light before the next tile took the square, and count as the slowest")
    slow = [landing for landing in landings if landing.delay_ms > _percentile(delays_ms, 95)]
    resets, saves = sum(landing.met_reset for landing in slow), sum(landing.met_save for landing in slow)
    notes.append(f"of the slowest {len(slow)}, {resets} met a reset of the readers and {saves} a save")
    for game, some_ms in by_game.items():
        if some_ms:
            notes.append(
                f"{game.stem}: {len(some_ms)} landings, median {_percentile(some_ms, 50):.0f} ms, "
                f"99th percentile {_percentile(some_ms, 99):.0f}, longest {some_ms[-1]:.0f}"
            )
    return Figure(_percentile(delays_ms, 99), notes)


def _percentile(ordered: list[float], percent: int) -> float:
    return ordered[math.ceil(percent * len(ordered) / 100) - 1]


def marble_error(games: Games) -> Figure:
    errors_ms = [error_ms for game in games for error_ms in games[game].marble_errors_ms]
    if not errors_ms:
        raise UserError("no roll was timed and then reported in these games.")
    return Figure(
        max(errors_ms),
        [f"{len(errors_ms)} of {sum(rig.rolls for rig in games.values())} rolls timed"],
    )
