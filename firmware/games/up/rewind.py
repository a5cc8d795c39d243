"""Guides the tiles back to where they stood when a round opened. Letters must match, in any order."""

from firmware.games.tiles import TileSet
from firmware.games.tracks import Tracks
from firmware.games.up.ledger import Ledger


class Rewind:
    def __init__(self, target: Ledger, tile_set: TileSet, tracks: Tracks) -> None:
        self.surplus: list[list[int]] = []  # by track: tiles that must leave it
        self.lacking: list[list[int]] = []  # by track: tiles that it needs, or their twins
        self._symbols = tile_set.symbols
        opening = []
        starters = list(target.starters)
        for side in (0, 1):
            stack = list(target.opening[side])
            surplus = [tile for tile in tracks.stacks[side] if tile not in stack]
            lacking = []
            for index, tile in enumerate(target.opening[side]):
                if tile in tracks.stacks[side]:
                    continue
                twin_at = tile_set.spell(surplus).find(tile_set.symbols[tile])
                if twin_at < 0:
                    lacking.append(tile)
                    continue
                stack[index] = surplus.pop(twin_at)
                if tile == starters[side]:
                    starters[side] = stack[index]
            opening.append(stack)
            self.surplus.append(surplus)
            self.lacking.append(lacking)
        clash = any([tile in opening[1] for tile in opening[0]])
        self.ledger = target if clash else Ledger(opening, starters)
        self.is_done = not (clash or self.surplus[0] or self.surplus[1]) and all(
            [len(self.lacking[side]) <= tracks.hidden[side] for side in (0, 1)]
        )

    def next_move(self) -> tuple[list[int], int | None]:
        """Return some tiles and the track that they should go to, or None for the pile."""
        symbols = self._symbols
        for side in (0, 1):
            wanted = [symbols[tile] for tile in self.lacking[1 - side]]
            across = []
            for tile in self.surplus[side]:
                if symbols[tile] in wanted:
                    wanted.remove(symbols[tile])
                    across.append(tile)
            if across:
                return across, 1 - side
        if self.surplus[0] or self.surplus[1]:
            return self.surplus[0] + self.surplus[1], None
        side = 0 if self.lacking[0] else 1
        return self.lacking[side], side
